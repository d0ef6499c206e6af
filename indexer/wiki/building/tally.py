"""Counting by key beyond memory: rows are summed, and wait on disk in ranges of keys."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Ints, run_starts
from indexer.language.keys import extend_keys

Rows = NDArray[Any]
ROWS_IN_MEMORY = 1_500_000
_RANGES = 256


class Tally:
    """Sums rows that have the same "key" and, if there is that column, the same "item"."""

    def __init__(self, folder: Path, dtype: np.dtype[Any]) -> None:
        self._folder, self._dtype = folder, dtype
        self._waiting: list[Rows] = [np.zeros(0, dtype)]
        self._count = 0

    def add(self, rows: Rows) -> None:
        self._waiting.append(rows)
        self._count += len(rows)
        if self._count >= ROWS_IN_MEMORY:
            self._spill()

    def totals(self) -> Iterator[Rows]:
        """Give the sums once, in one or more parts. Each part's keys are above the last one's."""
        if self._folder.exists():
            self._spill()
            for path in sorted(self._folder.iterdir()):
                if self._count >= ROWS_IN_MEMORY:
                    yield self._take()
                self._waiting.append(np.fromfile(path, self._dtype))
                self._count += len(self._waiting[-1])
                path.unlink()
            shutil.rmtree(self._folder)
        yield self._take()

    def _take(self) -> Rows:
        rows = np.concatenate(self._waiting)
        self._waiting, self._count = [rows[:0].copy()], 0
        return summed(rows)

    def _spill(self) -> None:
        rows = self._take()
        key_ranges = (rows["key"] >> np.uint64(56)).astype(np.uint8)
        rows = rows.take(key_ranges.argsort(kind="stable"))
        sizes = np.bincount(key_ranges, minlength=_RANGES)
        self._folder.mkdir(exist_ok=True)
        for number, part in enumerate(np.split(rows, sizes.cumsum()[:-1])):
            with (self._folder / f"{number:03}").open("ab") as file:
                file.write(part.tobytes())


def summed(rows: Rows) -> Rows:
    """Merge equal rows: "flags" are joined, other columns added. With no items, keys end sorted."""
    columns = rows.dtype.names or ()
    identity = rows["key"]
    if "item" in columns:  # sorting one number is several times faster than sorting pairs
        identity = extend_keys(identity, rows["item"].astype(np.uint64))
    order = identity.argsort()
    starts = run_starts(identity[order]).nonzero()[0]
    rows = rows.take(order)
    totals = rows.take(starts)
    for column in set(columns) - {"key", "item"}:
        merge = np.bitwise_or if column == "flags" else np.add
        totals[column] = merge.reduceat(rows[column], starts)
    return totals


def table(dtype: np.dtype[Any], **columns: Any) -> Rows:
    """Make rows from columns; those not given are zero."""
    rows = np.zeros(len(columns["key"]), dtype)
    for name, values in columns.items():
        rows[name] = values
    return rows


def runs(values: NDArray[Any]) -> tuple[Ints, Ints]:
    """Give the start and the length of each run of equal values."""
    starts = run_starts(values).nonzero()[0]
    return starts, np.diff(starts, append=len(values))


def ranks(groups: NDArray[Any]) -> Ints:
    """Give each value's place within its run."""
    starts, lengths = runs(groups)
    return np.arange(len(groups)) - starts.repeat(lengths)


def first_of_each(values: NDArray[Any]) -> Ints:
    """Give the place of each distinct value's first occurrence, in the order of the values."""
    order = values.argsort()
    return np.minimum.reduceat(order, run_starts(values[order]).nonzero()[0])


def count_pairs(major: Ints, minor: Ints) -> tuple[Ints, Ints, Ints]:
    """Give the distinct pairs of two columns of 31-bit numbers, sorted, and their counts."""
    pairs = np.sort(major.astype(np.int64) << 32 | minor)
    starts, counts = runs(pairs)
    pairs = pairs[starts]
    return pairs >> 32, pairs & 0xFFFFFFFF, counts


def scrambled(numbers: Ints) -> Ints:
    """Give each number a fixed, evenly spread 32-bit value, for samples that agree everywhere."""
    return (numbers.astype(np.int64) * 2654435761) & 0xFFFFFFFF
