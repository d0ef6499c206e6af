"""All the terms by which a text is found."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from indexer.language.compounds import MIN_PART, split_compound
from indexer.language.german_nouns import listed_lemma
from indexer.language.german_words import german_words
from indexer.language.search_stems import search_stem
from indexer.language.search_terms import (
    HYPHENATED,
    MAX_CACHED_WORDS,
    MAX_WORD,
    bare_spelling,
    plain_spelling,
    terms_for,
    without_hyphens,
    word_pieces,
    word_terms,
)
from indexer.language.shortened_words import implied_words
from indexer.language.tokens import WORD, fold

# Stands between values in one field, so that no phrase runs from one into the next.
GAP = " | "
# A longer text is split a piece at a time: all its words would take ten times its memory.
_PIECE_LENGTH = 500_000
_PIECE = re.compile(rf".{{1,{_PIECE_LENGTH}}}\S{{0,1000}}", re.DOTALL)
_PARTICIPLE_ENDING = re.compile(r"ende[mnrs]?")


class TextTerms(NamedTuple):
    """Each field has spaces between its items."""

    in_order: str  # stop words too
    further: str  # of compounds' parts, hyphenated words as one, and words without their accents
    spellings: str  # the distinct words, unstemmed and in lower case

    @property
    def terms(self) -> str:
        return GAP.join([self.in_order, self.further]) if self.further else self.in_order


def text_terms(text: str, analysis: str) -> TextTerms:
    if len(text) <= _PIECE_LENGTH:
        in_order, further, spellings = _piece_terms(text, analysis)
        return TextTerms(in_order, further, " ".join(dict.fromkeys(spellings)))
    own, others, distinct = list[str](), list[str](), dict[str, None]()
    for piece in _PIECE.finditer(text):
        in_order, further, spellings = _piece_terms(piece[0], analysis)
        own.append(in_order)
        others.append(further)
        distinct.update(dict.fromkeys(spellings))
    return TextTerms(_spaced(own), _spaced(others), " ".join(distinct))


def _piece_terms(text: str, analysis: str) -> tuple[str, str, list[str]]:
    cells = "\t".join(map(_chunks_for(analysis).__getitem__, text.split())).split("\t")
    further = cells[1::3]
    if analysis == "de":
        further += map(terms_for(analysis).__getitem__, implied_words(text))
    return _spaced(cells[::3]), _spaced(further), cells[2::3]


def _spaced(items: Iterable[str]) -> str:
    return " ".join(filter(None, items))


class _ChunkCache(dict[str, str]):
    """The `TextTerms` of what stands between two spaces, which no word spans.

    They are one string with tabs between them, which takes a third of a tuple's memory.
    """

    def __init__(self, analysis: str) -> None:
        self._analysis, self._terms = analysis, terms_for(analysis)

    def __missing__(self, chunk: str) -> str:
        if len(self) > MAX_CACHED_WORDS:
            self.clear()
        if chunk.isalpha():
            found = self._of_word(chunk)
        elif len(words := WORD.findall(chunk)) == 1 and words[0].isalpha():
            found = self[words[0]]
        else:
            rows = [self[x] if x.isalpha() else self._of_word(x) for x in words]
            for run in HYPHENATED.findall(chunk) if words[1:] else ():
                joined = without_hyphens(run)
                rows.append(f"\t{word_terms(joined, self._analysis)}\t{_spellings(joined)}")
            cells = "\t".join(rows).split("\t")
            found = f"{_spaced(cells[::3])}\t{_spaced(cells[1::3])}\t{_spaced(cells[2::3])}"
        if len(chunk) <= MAX_WORD:
            self[chunk] = found
        return found

    def _of_word(self, word: str) -> str:
        analysis = self._analysis
        own, further = word_terms(word, analysis), []
        if not word.isascii() and (bare := word_terms(bare_spelling(word), analysis)) != own:
            further.append(bare)
        if analysis == "de" and 2 * MIN_PART <= len(word) <= MAX_WORD:
            further += map(self._terms.__getitem__, _inner_words(fold(word), word.islower()))
        return f"{own}\t{' '.join(further)}\t{_spellings(word)}"


@cache
def _chunks_for(analysis: str) -> _ChunkCache:
    return _ChunkCache(analysis)


def _spellings(word: str) -> str:
    written = " ".join(word_pieces(word))
    if written.isascii():
        return written
    return " ".join(dict.fromkeys([written, plain_spelling(written), bare_spelling(written)]))


def _inner_words(compound: str, is_lower: bool) -> Iterator[str]:
    """Yield each run of a German compound's parts: Klima, Klimaschutz, Schutz, Schutzgesetz, ..."""
    if len(parts := _parts(compound)) == 1:
        return
    starts = list(accumulate((length for _, length in parts), initial=0))
    # "umfass-enden" only has an ending. The stemmer also cuts into nouns, which have a capital.
    if is_lower and len(search_stem(bare_spelling(compound), "de")) < starts[-2] + MIN_PART - 1:
        return
    for first in range(len(parts)):
        for last in range(first, len(parts) - (first == 0)):
            yield compound[starts[first] : starts[last]] + parts[last][0]


def _is_ending(last: str, word: str) -> bool:
    """Tell whether a word's seeming last part only inflects it: "Funkt-ionen", "Studier-ende"."""
    if _PARTICIPLE_ENDING.fullmatch(last) and word.removesuffix(last) + "en" in german_words():
        return True
    lemmas = (listed_lemma(word), listed_lemma(word.removesuffix("s")))
    return any(0 < len(it) < len(word) and len(_parts(it)) == 1 for it in lemmas)


@lru_cache(20_000)  # for the parts; whole words are cached above
def _parts(word: str) -> tuple[tuple[str, int], ...]:
    """Give the smallest parts, each with the letters that it takes up, linking ones included."""
    parts = split_compound(word, german_words().__contains__)
    if len(parts) == 1 or _is_ending(parts[-1], word):
        return ((word, len(word)),)
    found: list[tuple[str, int]] = []
    start = 0
    for part, following in zip(parts, [*parts[1:], ""], strict=True):
        # A part may have lost its last letter, as in "Schulbuch".
        end = word.find(following[:-1], start + len(part) - 1) if following else len(word)
        *front, (last, _) = _parts(part)
        found += [*front, (last, end - start - sum(length for _, length in front))]
        start = end
    return tuple(found)
