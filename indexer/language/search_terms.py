"""Turning text into search terms. It is done here, so that both engines hold the same terms."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from xxhash import xxh3_64_hexdigest

from indexer.language.compounds import MIN_PART, split_compound
from indexer.language.stopwords import stop_words
from indexer.language.tokens import WORD, fold, stem, words_in_pieces

STEMMED_LANGUAGES = ("en", "de")
NEUTRAL = "neutral"
ANALYSES = (*STEMMED_LANGUAGES, NEUTRAL)
# Stands between values in one field, so that no phrase runs from one into the next.
GAP = " | "
EXCLUSION = re.compile(r'(?<!\S)-(?=[^\W\d_]|["“„«»])')

_MAX_WORD = 60
_MAX_CACHED_WORDS = 300_000
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "æ": "ae", "œ": "oe"})
_PLAIN = str.maketrans({"ł": "l", "đ": "d", "ı": "i", "ς": "σ"})
_ACCENT = re.compile(r"[\u0300-\u036f]")
# Scripts without spaces between words are indexed character by character.
_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"
UNSPACED = re.compile(f"[{_UNSPACED}]")
_PIECE = re.compile(rf"[{_UNSPACED}]|[^\s'_{_UNSPACED}]+")


def analysis_of(lang: str) -> str:
    return lang if lang in STEMMED_LANGUAGES else NEUTRAL


def plain_spelling(text: str) -> str:
    """Lower the case and drop accents. Umlauts are spelled out, so Müller is Mueller."""
    if text.isascii():
        return text.lower()
    spelled = unicodedata.normalize("NFKC", text).casefold().translate(_SPELLED_OUT)
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", spelled))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN)


def word_terms(word: str, analysis: str) -> str:
    """Give a word's term or, as for "O'Neill", its terms with spaces between them."""
    folded = fold(word[:_MAX_WORD])
    pieces = _PIECE.findall(plain_spelling(folded))
    if analysis != NEUTRAL and folded not in stop_words(analysis):
        pieces = [stem(piece, analysis) for piece in pieces]
    return " ".join(pieces)


class TermCache(dict[str, str]):
    """`word_terms`, remembered."""

    def __init__(self, analysis: str) -> None:
        self.analysis = analysis

    def __missing__(self, word: str) -> str:
        if len(self) > _MAX_CACHED_WORDS:
            self.clear()
        self[word] = found = word_terms(word, self.analysis)
        return found

    def of_words(self, words: Iterable[str]) -> str:
        return " ".join(map(self.__getitem__, words))

    def of_text(self, text: str) -> str:
        return self.of_words(WORD.findall(text))


@cache
def terms_for(analysis: str) -> TermCache:
    return TermCache(analysis)


def index_terms(text: str, analysis: str) -> str:
    """Give the terms in order, stop words too, then the further terms that words are found by."""
    in_order, further = [], []
    for words in words_in_pieces(text):
        in_order.append(terms_for(analysis).of_words(words))
        if terms := _further_terms(words, analysis):
            further.append(terms)
    return GAP.join(map(" ".join, [in_order, further] if further else [in_order]))


def _further_terms(words: list[str], analysis: str) -> str:
    if analysis == "de":
        terms = [_compound_parts(word) for word in words if len(word) >= 2 * MIN_PART]
    else:
        terms = [_without_umlauts(word, analysis) for word in words if not word.isascii()]
    return " ".join(filter(None, terms))


def _without_umlauts(word: str, analysis: str) -> str:
    """Outside German, Müller is often typed as Muller."""
    terms = terms_for(analysis)
    bare = terms[_ACCENT.sub("", unicodedata.normalize("NFD", word))]
    return bare if bare != terms[word] else ""


@lru_cache(_MAX_CACHED_WORDS)
def _compound_parts(word: str) -> str:
    parts = split_compound(fold(word), _is_german_word)
    if len(parts) == 1:
        return ""
    inner = [_compound_parts(part) for part in parts if len(part) >= 2 * MIN_PART]
    return " ".join(filter(None, [terms_for("de").of_words(parts), *inner]))


def _is_german_word(word: str) -> bool:
    import simplemma

    return word not in stop_words("de") and simplemma.is_known(word, "de")


def title_key(title: str) -> str:
    """Give a key that is the same however a title is cased, spaced and punctuated."""
    words = terms_for(NEUTRAL).of_text(title).split()
    # The query "phones -mobile" must not find the title "Phones, mobile".
    exclusions = "-" * len(EXCLUSION.findall(title))
    return short_key((" ".join(words) or title.strip()) + exclusions)


def short_key(text: str) -> str:
    """Give any text as one term."""
    return xxh3_64_hexdigest(text.encode("utf-8", "surrogatepass"))
