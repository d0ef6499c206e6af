"""Turning words into search terms. It is done here, so that both engines hold the same terms."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from xxhash import xxh3_64_hexdigest

from indexer.language.search_stems import STEMMED_LANGUAGES, search_stem
from indexer.language.stopwords import FUNCTION_WORDS, stop_words
from indexer.language.tokens import WORD, fold

NEUTRAL = "neutral"
ANALYSES = (*STEMMED_LANGUAGES, NEUTRAL)
HYPHENS = "-\u2010\u2011"
# Words tied by hyphens. The last may have an ending, as in "e-mail's".
HYPHENATED = re.compile(rf"(?<!\w)\w++(?:[{HYPHENS}]\w++)+")
MAX_WORD = 60
MAX_CACHED_WORDS = 150_000

_MAX_TITLE = 300  # as long as a filter's value may be
_ANALYSIS_OF = {lang: lang for lang in STEMMED_LANGUAGES} | {"nb": "no", "nn": "no"}
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe"})
_PLAIN = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ħ": "h", "ı": "i"}
)
_NO_HYPHENS = str.maketrans("", "", HYPHENS)
_ACCENT = re.compile(r"[\u0300-\u036f]")
# Scripts without spaces between words are indexed character by character.
_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"
UNSPACED = re.compile(f"[{_UNSPACED}]")
_PIECE = re.compile(rf"[{_UNSPACED}]|[^\s'_{_UNSPACED}]+")
_EXCLUSION = re.compile(r'(?<!\S)-(?=[\w"“„«»(])')


def analysis_of(lang: str) -> str:
    return _ANALYSIS_OF.get(lang, NEUTRAL)


def plain_spelling(text: str) -> str:
    """Lower the case and drop accents. Umlauts are spelled out, so Müller is mueller."""
    if text.isascii():
        return text.lower()
    return bare_spelling(unicodedata.normalize("NFKC", text).casefold().translate(_SPELLED_OUT))


def bare_spelling(text: str) -> str:
    """Lower the case and drop accents, umlauts too, so Müller is muller."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFD", unicodedata.normalize("NFKC", text).casefold())
    return unicodedata.normalize("NFC", _ACCENT.sub("", letters)).translate(_PLAIN)


def without_hyphens(text: str) -> str:
    return text.translate(_NO_HYPHENS)


def word_pieces(word: str) -> list[str]:
    """Give a word in lower case or, as for "O'Neill", its pieces."""
    if word.isascii() and word.isalnum():
        return [word[:MAX_WORD].lower()]
    folded = fold(word[:MAX_WORD])
    return [folded] if folded.isascii() and folded.isalnum() else _PIECE.findall(folded)


def word_terms(word: str, analysis: str) -> str:
    """Give a word's term or, as for "O'Neill", its terms with spaces between them."""
    if word.isascii() and word.isalnum() and analysis in FUNCTION_WORDS:  # most, and much quicker
        lower = word[:MAX_WORD].lower()
        return lower if lower in stop_words(analysis) else search_stem(lower, analysis)
    pieces = word_pieces(word)
    if analysis == NEUTRAL or fold(word) in stop_words(analysis):
        return " ".join(map(plain_spelling, pieces))
    if analysis in FUNCTION_WORDS:
        return " ".join([search_stem(plain_spelling(piece), analysis) for piece in pieces])
    # The other stemmers know an ending by its accents.
    return " ".join([plain_spelling(search_stem(piece, analysis) or piece) for piece in pieces])


class TermCache(dict[str, str]):
    """`word_terms`, remembered."""

    def __init__(self, analysis: str) -> None:
        self.analysis = analysis

    def __missing__(self, word: str) -> str:
        if len(self) > MAX_CACHED_WORDS:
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


def title_key(title: str) -> str:
    """Give a key that is the same however a title is cased, spaced and punctuated."""
    words = terms_for(NEUTRAL).of_text(title[:_MAX_TITLE]).split()
    # The query "phones -mobile" must not find the title "Phones, mobile".
    exclusions = "-" * len(_EXCLUSION.findall(title[:_MAX_TITLE]))
    return short_key((" ".join(words) or title.strip()) + exclusions)


def short_key(text: str) -> str:
    """Give any text as one term."""
    return xxh3_64_hexdigest(text.encode("utf-8", "surrogatepass"))
