"""Array types and the few array operations that several packages share."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Keys = NDArray[np.uint64]

_FEW = 100  # items, for which the simplest method is also the quickest
_ZERO = np.zeros(1)


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Concatenate `range(start, start + length)` for each pair."""
    ends = lengths.cumsum()
    positions: Ints = (starts - ends + lengths).repeat(lengths)
    return positions + np.arange(len(positions))


def best_positive(scores: Floats, limit: int | None = None) -> Ints:
    """`best_first`, without the scores of 0."""
    order = best_first(scores, limit)
    return order[: np.count_nonzero(scores[order])]


def find_sorted(table: Ints, keys: Ints) -> Ints:
    """Give each key's row in a sorted table, or -1."""
    if not len(table):
        return np.full(len(keys), -1)
    rows: Ints = table.searchsorted(keys)
    rows[table.take(rows, mode="clip") != keys] = -1
    return rows


def best_first(scores: Floats, limit: int | None = None) -> Ints:
    """Order by falling score. Ties keep their order, so that results are repeatable."""
    falling = -scores
    if limit and len(scores) > 2 * limit + _FEW:
        rows = (falling <= np.partition(falling, limit - 1)[limit - 1]).nonzero()[0]
        best: Ints = rows[falling[rows].argsort(kind="stable")[:limit]]
        return best
    return falling.argsort(kind="stable")[:limit]


def logistic(log_odds: Floats) -> Floats:
    """Turn log odds into probabilities. SciPy's `expit` is slow to import."""
    probabilities: Floats = 1 / (1 + np.exp(-np.maximum(log_odds, -50)))
    return probabilities


def falling_keys(groups: Ints, scores: NDArray[Any]) -> Ints:
    """Give keys that sort by group, and then by falling score in single precision."""
    bits = (0 - scores.astype(np.float32)).view(np.int32)
    # A float's bits sort as it does, once those of the negative ones are flipped.
    keys: Ints = groups.astype(np.int64) << 32 | (bits ^ (bits >> 31 | -(2**31))).view(np.uint32)
    return keys


def take_or_zero(values: NDArray[Any], rows: Ints) -> Floats:
    """Give `values[rows]` as floats, with 0 where a row is -1."""
    return np.concatenate([values, _ZERO])[rows]


@dataclass(frozen=True, slots=True)
class Ragged:
    """Rows of different lengths, laid end to end. Other columns may run parallel to `values`."""

    offsets: NDArray[np.int64]
    values: Ints

    def __getitem__(self, row: int) -> Ints:
        return self.values[self.offsets[row] : self.offsets[row + 1]]

    def lengths(self, rows: Ints) -> Ints:
        return self.offsets[rows + 1] - self.offsets[rows]

    def select(self, rows: Ints, limit: int | None = None) -> tuple[Ints, Ints]:
        """Give, for the first `limit` items of each row, its index in `rows` and in `values`."""
        lengths = self.lengths(rows)
        if limit is not None:
            lengths = np.minimum(lengths, limit)
        return np.arange(len(rows)).repeat(lengths), ranges(self.offsets[rows], lengths)


class RaggedBuffer:
    """Rows that are added over time, such as those of a cache."""

    def __init__(self, dtype: type[np.integer[Any]]) -> None:
        self.count = 0
        self._offsets, self._values = np.zeros(1, np.int64), np.zeros(0, dtype)

    def extend(self, lengths: Ints, values: Ints) -> None:
        """Add rows of these lengths."""
        used, count = int(self._offsets[self.count]), self.count + len(lengths)
        self._offsets = with_room(self._offsets, count + 1)
        self._values = with_room(self._values, used + len(values))
        self._offsets[self.count + 1 : count + 1] = used + lengths.cumsum()
        self._values[used : used + len(values)] = values
        self.count = count

    def take(self, rows: Ints) -> tuple[Ints, Ints]:
        """Give the lengths of these rows, and their values end to end."""
        starts = self._offsets[rows]
        lengths = self._offsets[rows + 1] - starts
        return lengths, self._values[ranges(starts, lengths)]


def with_room(values: NDArray[Any], size: int) -> NDArray[Any]:
    """Give the array if it has `size` items, or else a copy with zeros for those and some more."""
    if size <= len(values):
        return values
    larger = np.zeros(size + size // 2, values.dtype)
    larger[: len(values)] = values
    return larger


def lengths_of(items: Sequence[Sized]) -> Ints:
    return np.fromiter(map(len, items), np.intp, len(items))


def distinct(values: Ints) -> Ints:
    """`np.unique`, which is slower on a short array and imports a large module."""
    ordered = np.sort(values)
    return ordered[run_starts(ordered)]


def run_starts(values: NDArray[Any]) -> Bools:
    """Mark the first value, and each that differs from the one before."""
    starts = np.empty(len(values), bool)
    starts[:1] = True
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def sort_with_order(keys: NDArray[Any]) -> tuple[NDArray[Any], Ints]:
    """Give the keys sorted, and the stable order that sorts them."""
    if len(keys) < 4 * _FEW or keys.dtype.kind not in "iu":
        order = keys.argsort(kind="stable")
        return keys[order], order
    # Sorting numbers that carry their positions in their low bits is far quicker than argsort.
    bits = len(keys).bit_length()
    packed = keys.astype(np.uint64)
    packed >>= np.uint64(max(0, int(packed.max()).bit_length() + bits - 64))
    packed <<= np.uint64(bits)
    packed |= np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    packed &= np.uint64((1 << bits) - 1)
    order = packed.view(np.int64)
    ordered = keys[order]
    if (ordered[1:] < ordered[:-1]).any():  # negative keys, or some that differ only in lost bits
        again = ordered.argsort(kind="stable")
        return ordered[again], order[again]
    return ordered, order


def group(keys: NDArray[Any]) -> tuple[Ints, Ints, Ints]:
    """Number equal keys alike, in rising order. Give each item's group, each group's first item
    and each group's size: what `np.unique` gives, in less time."""
    ordered, order = sort_with_order(keys)
    starts = run_starts(ordered).nonzero()[0]
    sizes = np.concatenate([starts[1:], [len(keys)]])[: len(starts)] - starts
    groups = np.empty(len(keys), np.intp)
    groups[order] = np.arange(len(starts)).repeat(sizes)
    return groups, order[starts], sizes


def group_sum(groups: Ints, values: NDArray[Any], count: int = 0) -> Floats:
    return np.bincount(groups, values, count).astype(float, copy=False)


def group_max(groups: Ints, values: Floats, count: int) -> Floats:
    """Give the largest value in each group, and at least 0."""
    largest = np.zeros(count, values.dtype)
    np.maximum.at(largest, groups, values)
    return largest


def group_min(groups: Ints, values: Ints, count: int) -> Ints:
    smallest = np.full(count, np.iinfo(values.dtype).max, values.dtype)
    np.minimum.at(smallest, groups, values)
    return smallest
