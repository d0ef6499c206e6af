"""All the terms by which a text is found."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from indexer.language.compounds import MIN_PART, split_compound
from indexer.language.search_terms import (
    HYPHENATED,
    MAX_CACHED_WORDS,
    MAX_WORD,
    bare_spelling,
    plain_spelling,
    terms_for,
    without_hyphens,
    word_pieces,
)
from indexer.language.shortened_words import implied_words
from indexer.language.stopwords import stop_words
from indexer.language.tokens import WORD, fold

# Stands between values in one field, so that no phrase runs from one into the next.
GAP = " | "
# A longer text is split a piece at a time: all its words would take ten times its memory.
_PIECE = re.compile(r".{1,500000}\S{0,1000}", re.DOTALL)


class TextTerms(NamedTuple):
    """Each field has spaces between its items."""

    in_order: str  # stop words too
    further: str  # of compounds' parts, hyphenated words as one, and words without their accents
    spellings: str  # the distinct words, unstemmed and in lower case

    @property
    def terms(self) -> str:
        return GAP.join([self.in_order, self.further]) if self.further else self.in_order


def text_terms(text: str, analysis: str) -> TextTerms:
    in_order, further, spellings = list[str](), list[str](), dict[str, None]()
    for piece in _PIECE.finditer(text):
        if chunks := piece[0].split():
            own, others, words = zip(*map(_chunks_for(analysis).__getitem__, chunks), strict=True)
            in_order.append(" ".join(filter(None, own)))
            further += filter(None, [" ".join(filter(None, others))])
            spellings.update(dict.fromkeys(words))
            if analysis == "de":
                further += map(terms_for(analysis).__getitem__, implied_words(piece[0]))
    return TextTerms(" ".join(in_order), " ".join(further), " ".join(spellings))


class _ChunkCache(dict[str, tuple[str, str, str]]):
    """The `TextTerms` of what stands between two spaces, which no word spans."""

    def __init__(self, analysis: str) -> None:
        self._analysis, self._terms = analysis, terms_for(analysis)

    def __missing__(self, chunk: str) -> tuple[str, str, str]:
        if len(self) > MAX_CACHED_WORDS:
            self.clear()
        if chunk.isalpha():
            found = self._of_word(chunk)
        elif len(words := WORD.findall(chunk)) == 1 and words[0].isalpha():
            found = self[words[0]]
        else:
            rows = [self[x] if x.isalpha() else self._of_word(x) for x in words]
            for run in HYPHENATED.findall(chunk) if words[1:] else ():
                rows.append(("", self._terms[joined := without_hyphens(run)], _spellings(joined)))
            own, further, spellings = (
                " ".join(filter(None, [x[n] for x in rows])) for n in range(3)
            )
            found = own, further, spellings
        if len(chunk) <= MAX_WORD:
            self[chunk] = found
        return found

    def _of_word(self, word: str) -> tuple[str, str, str]:
        own, further = self._terms[word], []
        if not word.isascii() and (bare := self._terms[bare_spelling(word)]) != own:
            further.append(bare)
        if self._analysis == "de" and 2 * MIN_PART <= len(word) <= MAX_WORD:
            further += map(self._terms.__getitem__, _inner_words(fold(word)))
        return own, " ".join(further), _spellings(word)


@cache
def _chunks_for(analysis: str) -> _ChunkCache:
    return _ChunkCache(analysis)


def _spellings(word: str) -> str:
    written = " ".join(word_pieces(word))
    if written.isascii():
        return written
    return " ".join(dict.fromkeys([written, plain_spelling(written), bare_spelling(written)]))


def _inner_words(compound: str) -> Iterator[str]:
    """Yield each run of a German compound's parts: Klima, Klimaschutz, Schutz, Schutzgesetz, ..."""
    parts = _parts(compound)
    starts = list(accumulate((length for _, length in parts), initial=0))
    for first in range(len(parts)):
        for last in range(first, len(parts) - (first == 0)):
            yield compound[starts[first] : starts[last]] + parts[last][0]


@lru_cache(20_000)  # for the parts; whole words are cached above
def _parts(word: str) -> tuple[tuple[str, int], ...]:
    """Give the smallest parts, each with the letters that it takes up, linking ones included."""
    parts = split_compound(word, _german_words()) if len(word) >= 2 * MIN_PART else [word]
    if len(parts) == 1:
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


@cache
def _german_words() -> Callable[[str], object]:
    """Give a test for German words, several times as quick as `simplemma.is_known`."""
    from simplemma.strategies.dictionaries.dictionary_factory import DEFAULT_DICTIONARY_FACTORY

    lemma_of, stops = DEFAULT_DICTIONARY_FACTORY.get_dictionary("de").get, stop_words("de")
    return lambda word: (lemma_of(word.capitalize()) or lemma_of(word)) and word not in stops
