"""Flat arrays that hold the rows of many owners, such as the phrases of a batch's documents.

No operation here lets one owner's result depend on another's rows, not even by rounding.
"""

from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import (
    Bools,
    Floats,
    Ints,
    Keys,
    falling_keys,
    group,
    group_max,
    group_sum,
    ranges,
)

MAX_OWNERS = 1 << 10  # of `hash_pairs`


class Segments:
    """Says which rows belong to which owner. An owner's rows, if any, are consecutive."""

    def __init__(self, owner: Ints, count: int) -> None:
        self.owner = owner  # of each row, in rising order
        self.count = count  # of owners
        self.offsets: Ints = owner.searchsorted(np.arange(count + 1))
        self.sizes: Ints = self.offsets[1:] - self.offsets[:-1]

    @classmethod
    def of_sizes(cls, sizes: Ints) -> Self:
        return cls(np.arange(len(sizes)).repeat(sizes), len(sizes))

    def __len__(self) -> int:
        return len(self.owner)

    @cached_property
    def spans(self) -> list[slice]:
        """The rows of each owner."""
        offsets = self.offsets.tolist()
        return list(map(slice, offsets, offsets[1:]))

    @cached_property
    def ranks(self) -> Ints:
        """Each row's position among those of its owner, from 0."""
        return np.arange(len(self.owner)) - self.offsets[self.owner]

    def subset(self, rows: Ints | Bools) -> "Segments":
        """Give the segments of some rows, which must still be in the order of their owners."""
        return Segments(self.owner[rows], self.count)

    def rows_of(self, owners: Ints) -> tuple[Ints, Ints]:
        """Give, for all rows of each of `owners`, the index in `owners` and the row."""
        sizes = self.sizes[owners]
        return np.arange(len(owners)).repeat(sizes), ranges(self.offsets[owners], sizes)

    def split(self, values: list[Any]) -> list[list[Any]]:
        """Cut a list with an item for each row into a list for each owner."""
        return [values[span] for span in self.spans]

    def sum(self, values: NDArray[Any]) -> Floats:
        return group_sum(self.owner, values, self.count)

    def sum_rows(self, rows: Floats) -> Floats:
        """Add up each owner's rows of a matrix."""
        sums, has_rows = np.zeros((self.count, rows.shape[1]), rows.dtype), self.sizes > 0
        sums[has_rows] = np.add.reduceat(rows, self.offsets[:-1][has_rows])
        return sums

    def max(self, values: Floats) -> Floats:
        """Give each owner's largest value, and at least 0."""
        return group_max(self.owner, values, self.count)

    def share_of_sum(self, values: Floats, smoothing: float = 0.0) -> Floats:
        """Divide each value by its owner's sum plus `smoothing`."""
        return values / (self.sum(values) + smoothing)[self.owner]

    def share_of_max(self, values: Floats) -> Floats:
        """Divide each value by its owner's largest."""
        shares: Floats = values / np.maximum(self.max(values), 1e-9)[self.owner]
        return shares

    def best(self, scores: Floats, limit: int | Ints | None = None) -> Ints:
        """Give each owner's rows by falling score, at most `limit`, which may differ by owner.

        Scores are compared in single precision, and ties keep their order.
        """
        keys, bits = falling_keys(self.owner, scores), 31 - self.count.bit_length()
        if self.sizes.max(initial=0) >> bits:
            rows = keys.argsort(kind="stable")
        else:  # sorting numbers that carry their ranks in their low bits is far quicker
            rows = (np.sort(keys << bits | self.ranks) & (1 << bits) - 1) + self.offsets[self.owner]
        if limit is None:
            return rows
        best: Ints = rows[
            self.ranks < (limit[self.owner] if isinstance(limit, np.ndarray) else limit)
        ]
        return best

    def ranks_by(self, scores: Floats) -> Ints:
        """Give each row's position among those of its owner, from 0, by falling score."""
        ranks = np.empty_like(self.ranks)
        ranks[self.best(scores)] = self.ranks
        return ranks

    def best_positive(self, scores: Floats, limit: int | Ints | None = None) -> Ints:
        """`best`, without the scores of 0."""
        rows = self.best(scores, limit)
        return rows[scores[rows] > 0]

    def argmax(self, scores: Floats) -> Ints:
        """Give the first row with the largest score, for each owner that has rows."""
        largest = np.maximum.reduceat(scores, self.offsets[:-1][self.sizes > 0])
        rows = (scores == largest.repeat(self.sizes[self.sizes > 0])).nonzero()[0]
        first: Ints = rows[rows.searchsorted(self.offsets[:-1][self.sizes > 0])]
        return first

    def dot(self, vectors: Floats, of_owner: Floats) -> Floats:
        """Multiply each row's vector by its owner's."""
        products = np.empty(len(vectors), vectors.dtype)
        for span, vector in zip(self.spans, of_owner, strict=True):
            np.vecdot(vectors[span], vector, out=products[span])
        return products


def id_pairs(owner: Ints, ids: Ints) -> Ints:
    """Give keys that sort by owner and then by id. Ids lie between 0 and 2**32."""
    return owner << 32 | ids


def hash_pairs(owner: Ints, keys: Keys) -> Keys:
    """`id_pairs` for 64-bit hashes, whose last bits are dropped. Owners are below MAX_OWNERS."""
    bits = MAX_OWNERS.bit_length() - 1
    pairs: Keys = owner.astype(np.uint64) << np.uint64(64 - bits) | keys >> np.uint64(bits)
    return pairs


def distinct_ids(owner: Ints, ids: Ints, count: int) -> tuple[Segments, Ints, Ints]:
    """Make a table of each of `count` owners' distinct ids, in rising order.

    Gives its segments, its ids, and the row in it of each given pair.
    """
    row, first, _ = group(id_pairs(owner, ids))
    return Segments(owner[first], count), ids[first], row


class Squares:
    """Lays out a square matrix over each owner's rows, all of them in one flat array of cells."""

    def __init__(self, rows: Segments) -> None:
        self.rows = rows
        self._widths = rows.sizes[rows.owner]
        self._row_starts = self._widths.cumsum() - self._widths
        self.cell_count = int(self._widths.sum())

    def cells(self, first: Ints, second: Ints) -> Ints:
        """Give the cell of each pair of rows that have the same owner."""
        cells: Ints = self._row_starts[first] + self.rows.ranks[second]
        return cells

    def pairs(self, cells: Ints) -> tuple[Ints, Ints]:
        """Give the two rows of each cell."""
        first = self._row_of_cell[cells]
        return first, cells - (self._row_starts - self.rows.offsets[self.rows.owner])[first]

    def matrices(self, values: NDArray[Any]) -> list[NDArray[Any]]:
        """Give each owner's matrix, as a view of an array with a value for each cell."""
        sizes = self.rows.sizes.tolist()
        ends = (self.rows.sizes**2).cumsum().tolist()
        return [values[end - n * n : end].reshape(n, n) for n, end in zip(sizes, ends, strict=True)]

    @cached_property
    def _row_of_cell(self) -> Ints:
        return np.arange(len(self.rows)).repeat(self._widths)
