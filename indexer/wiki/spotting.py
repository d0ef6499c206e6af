"""Finding every name of a knowledge base in a run of tokens."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Ints, Keys
from indexer.language.keys import MAX_NAME_TOKENS, extend_keys
from indexer.wiki.tables import KeyTable

Tokens = NDArray[Any] | Mapping[str, Keys]  # with the columns "exact" and "base"


class Names(Protocol):
    """The part of a knowledge base that spotting needs."""

    @property
    def exact_names(self) -> KeyTable: ...
    @property
    def base_names(self) -> KeyTable: ...
    @property
    def name_prefixes(self) -> KeyTable: ...


class Matches(NamedTuple):
    starts: Ints
    lengths: Ints  # in tokens
    exact_rows: Ints  # -1 where only another case or inflection is a name
    base_rows: Ints


def find_names(names: Names, tokens: NDArray[Any]) -> Matches:
    """Give all matches, overlapping ones too, by length and then by start.

    `tokens` holds a row of a Vocabulary's table for each token: `table[scan(text)]`.
    """
    starts, exact, base = np.arange(len(tokens)), tokens["exact"], tokens["base"]
    growing = (names.name_prefixes.find(base) >= 0).nonzero()[0]
    return _matches(names, [_Runs(1, starts, exact, base), *_longer_runs(names, tokens, growing)])


def find_longer_names(names: Names, tokens: Tokens, starts: Ints) -> Matches:
    """Give the matches of two or more tokens that begin at these places, which are in order."""
    return _matches(names, list(_longer_runs(names, tokens, starts)))


class _Runs(NamedTuple):
    length: int
    starts: Ints
    exact: Keys
    base: Keys


def _longer_runs(names: Names, tokens: Tokens, starts: Ints) -> Iterator[_Runs]:
    """Add a token at a time, for as long as a name begins so."""
    exact_words, base_words = tokens["exact"], tokens["base"]
    exact, base = exact_words[starts], base_words[starts]
    growing = np.arange(len(starts))
    for length in range(1, MAX_NAME_TOKENS):
        growing = growing[: starts[growing].searchsorted(len(base_words) - length)]
        starts = starts[growing]
        exact = extend_keys(exact[growing], exact_words[starts + length])
        base = extend_keys(base[growing], base_words[starts + length])
        yield _Runs(length + 1, starts, exact, base)
        if not len(growing := (names.name_prefixes.find(base) >= 0).nonzero()[0]):
            break


def _matches(names: Names, levels: list[_Runs]) -> Matches:
    lengths = np.repeat([it.length for it in levels], [len(it.starts) for it in levels])
    starts, exact, base = map(np.concatenate, zip(*(it[1:] for it in levels), strict=True))
    base_rows = names.base_names.find(base)
    found = (base_rows >= 0).nonzero()[0]
    exact_rows = names.exact_names.find(exact[found])
    return Matches(starts[found], lengths[found], exact_rows, base_rows[found])
