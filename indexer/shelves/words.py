"""The words of a batch of documents, counted. Each is looked up once, for features and names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from typing import NamedTuple

import numpy as np

from indexer.arrays import Ints, Keys, group, lengths_of, with_room
from indexer.batches import batches
from indexer.language.keys import word_keys
from indexer.language.stopwords import stop_words
from indexer.language.tokens import is_term, stemmer
from indexer.store.entry import Entry

_LETTERS = re.compile(r"[^\s!-@\[-`{-¿\u2000-\u206f]{2,}")
_MAX_CHARACTERS, _PIECES = 40_000, 40
_BATCH, _BATCH_CHARACTERS = 250, 2_000_000
_SPREAD = np.uint64(0x9E3779B97F4A7C15)  # numbers sort fastest if they differ in their high bits


def reading_batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    return batches(entries, _BATCH, lambda entry: len(entry.document.text), _BATCH_CHARACTERS)


def words_of(entry: Entry) -> list[str]:
    """Give the words, the title's twice. A book is read in evenly spread pieces."""
    title, text = entry.document.title, entry.document.text
    if len(text) > _MAX_CHARACTERS:
        starts = range(0, len(text), len(text) // _PIECES)
        text = " ".join(text[at : at + _MAX_CHARACTERS // _PIECES] for at in starts)
    return _LETTERS.findall(f"{title} {title} {text}")


class Counts(NamedTuple):
    """Parallel arrays, in the order of the documents, which `rows` numbers."""

    rows: Ints
    items: Keys
    counts: Ints

    def take(self, places: Ints) -> "Counts":
        return Counts(self.rows[places], self.items[places], self.counts[places])

    def summed(self) -> "Counts":
        """Give each document's items once, in the order of their first use."""
        pairs = (self.rows.astype(np.uint64) << np.uint64(32)) + self.items
        groups, firsts, _ = group(pairs * _SPREAD)
        firsts.sort()
        sums = np.bincount(groups, self.counts).astype(np.int32)
        return Counts(self.rows[firsts], self.items[firsts], sums[groups[firsts]])

    def commonest(self, limit: int) -> "Counts":
        """Keep so many items of each document. Of equally common ones, the earlier count."""
        sizes, places = np.bincount(self.rows), np.arange(len(self.rows))
        for size, end in zip(sizes[sizes > limit], sizes.cumsum()[sizes > limit], strict=True):
            own = slice(end - size, end)
            places[own] = places[own][(-self.counts[own]).argsort(kind="stable")]
            places[own][limit:] = -1
        return self.take(places[places >= 0])


class Words:
    """Numbers the words of all languages as it meets them. Not thread-safe."""

    def __init__(self) -> None:
        self.stem_keys: Keys = np.zeros(0, np.uint64)  # by number; 0 for a word that says nothing
        self._next_number = count().__next__
        self._numbers: dict[str, defaultdict[str, int]] = {}  # by language

    def __len__(self) -> int:
        return sum(map(len, self._numbers.values()))

    def count(self, entries: Sequence[Entry]) -> Counts:
        """The items are the words' numbers."""
        langs, words = [entry.tagging.lang for entry in entries], list(map(words_of, entries))
        for lang in set(langs).difference(self._numbers):
            self._numbers[lang] = defaultdict(self._next_number)
        known = {lang: len(numbers) for lang, numbers in self._numbers.items()}
        pairs = zip(langs, words, strict=True)
        found = chain.from_iterable(map(self._numbers[x].__getitem__, own) for x, own in pairs)
        numbers = np.fromiter(found, np.int64).view(np.uint64)
        self.stem_keys = with_room(self.stem_keys, len(self))
        for lang, size in known.items():
            self._stem_new_words(lang, size)
        rows = np.arange(len(entries)).repeat(lengths_of(words))
        return Counts(rows, numbers, np.ones(len(rows), np.int32)).summed()

    def items(self) -> Iterator[tuple[int, str, str]]:
        """Give each word's number, text and language."""
        for lang, numbers in self._numbers.items():
            yield from ((number, word, lang) for word, number in numbers.items())

    def _stem_new_words(self, lang: str, known: int) -> None:
        numbers, stops = self._numbers[lang], stop_words(lang)
        new = islice(reversed(numbers.items()), len(numbers) - known)
        terms = {n: folded for word, n in new if is_term(folded := word.lower(), stops)}
        self.stem_keys[list(terms)] = word_keys(list(map(stemmer(lang), terms.values())))
