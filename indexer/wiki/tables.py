"""A knowledge base's tables of names, terms and phrases, all looked up by 64-bit keys."""

from bisect import bisect_left
from functools import cached_property

import numpy as np

from indexer.arrays import Bools, Floats, Ints, Keys, find_sorted
from indexer.wiki.store import Store

_WORTH_SORTING = 5000
_WORTH_BUCKETS, _BUCKET_BITS = 500, 16


def find_keys(table: Keys, keys: Keys) -> Ints:
    """`find_sorted`. Many keys are sorted first, which saves most of the cache misses."""
    if len(keys) < _WORTH_SORTING:
        return find_sorted(table, keys)
    # Sorting numbers that carry their places in their low bits is far quicker than argsort.
    places = np.uint64(2 ** len(keys).bit_length() - 1)
    order = (np.sort(keys & ~places | np.arange(len(keys), dtype=np.uint64)) & places).view(
        np.int64
    )
    keys = keys[order]
    firsts = np.append(True, keys[1:] != keys[:-1]).nonzero()[0]
    rows = np.empty(len(keys), np.intp)
    rows[order] = find_sorted(table, keys[firsts]).repeat(np.diff(firsts, append=len(keys)))
    return rows


class KeyTable:
    """Sorted keys. Once many are looked up at a time, their first bits say where to search."""

    def __init__(self, store: Store, name: str, suffix: str = ".keys") -> None:
        self.keys: Keys = store.array(name + suffix)
        self._plain_keys = self.keys.data
        self._plain_bounds: memoryview | None = None

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, keys: Keys) -> Ints:
        """Give each key's row, or -1."""
        if len(keys) < _WORTH_BUCKETS or not len(self.keys):
            return find_sorted(self.keys, keys)
        bounds, steps = self._buckets
        keys = np.ascontiguousarray(keys)
        rows = bounds.take((keys >> np.uint64(64 - _BUCKET_BITS)).view(np.int64))
        # All keys take each step of a binary search together, so that their cache misses overlap.
        for step in steps:
            rows += (self.keys[step - 1 :].take(rows, mode="clip") < keys) * step
        return np.where(self.keys.take(rows, mode="clip") == keys, rows, -1)

    def row(self, key: int) -> int:
        """`find` for one key, without the cost of making arrays."""
        keys, bounds, bucket = self._plain_keys, self._plain_bounds, key >> 64 - _BUCKET_BITS
        start, end = (bounds[bucket], bounds[bucket + 1]) if bounds else (0, len(keys))
        row = bisect_left(keys, key, start, end)
        return row if row < end and keys[row] == key else -1

    @cached_property
    def _buckets(self) -> tuple[Ints, list[int]]:
        """The first row for each value of the first bits, and the steps that search any bucket."""
        firsts = np.arange(1 << _BUCKET_BITS, dtype=np.uint64) << np.uint64(64 - _BUCKET_BITS)
        bounds = np.append(self.keys.searchsorted(firsts), len(self.keys))
        self._plain_bounds = bounds.data
        return bounds, [1 << it for it in range(int(np.diff(bounds).max()).bit_length())][::-1]


class NameTable(KeyTable):
    """Anchors, titles, redirects and disambiguation entries, with what they can mean."""

    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store, name)
        self.link_articles: Ints = store.array(f"{name}.link_articles")
        self.text_articles: Ints = store.array(f"{name}.text_articles")
        self.link_probability: Floats = store.array(f"{name}.link_probability")
        self.lower_share: Floats = store.array(f"{name}.lower_share")  # 0 if never linked
        self.is_title: Bools = store.array(f"{name}.is_title")
        self.senses = store.ragged(f"{name}.senses")  # concepts, the commonest first
        self.sense_counts: Ints = store.array(f"{name}.sense_counts")
        self.commonness: Floats = store.array(f"{name}.commonness")


class TermTable(KeyTable):
    """The stems of the articles' content words. A term's id is its row."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, "terms")
        self.texts = store.strings("terms.texts")
        self.article_frequency: Ints = store.array("terms.article_frequency")
        self.idf: Floats = store.array("terms.idf")  # natural logarithms, as is the residual
        self.residual_idf: Floats = store.array("terms.residual_idf")
        self.entropy: Floats = store.array("terms.entropy")  # 1: spread evenly over all articles
        self.lower_share: Floats = store.array("terms.lower_share")

    def text(self, term: int) -> str:
        return self.texts[term]


class PhraseTable(KeyTable):
    """Runs of two to four content words, under their base keys."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, "phrases")
        self._frequencies: Floats = store.array("phrases.article_frequency")

    def article_frequency(self, keys: Keys) -> Floats:
        """Estimate how many articles hold each phrase; 0 for a rare one."""
        if not len(self):
            return np.zeros(len(keys), np.float32)
        rows = self.find(keys)
        return np.where(rows >= 0, self._frequencies[rows], np.float32(0))
