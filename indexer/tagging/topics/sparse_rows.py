"""Matching long rows of a knowledge base's tables against a few items of each document or query.

A batch touches millions of such items, so they are read in blocks that fit the processor's cache.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Floats, Ints, Ragged
from indexer.segments import Segments

_BLOCK_ITEMS = 50_000


class SparseRows:
    """A table whose rows hold items below `item_count`, each with a value. Not thread-safe."""

    def __init__(self, items: Ragged, values: Ints, item_count: int) -> None:
        self.items, self._values = items, values
        # Both are all 0 between calls. The last place takes the id -1.
        self._weights = np.zeros(item_count + 1, np.float32)
        self._wanted = np.zeros(item_count + 1, bool)

    def dot(
        self, row_owners: Segments, rows: Ints, id_owners: Segments, ids: Ints, weights: Floats
    ) -> Floats:
        """Multiply each row by its owner's sparse vector, which has `weights` at `ids`."""
        starts, lengths = self.items.offsets[rows], self.items.lengths(rows)
        products = np.zeros(len(rows), np.float32)
        for span, own, width in _owners(row_owners, id_owners, lengths):
            self._weights[ids[own]] = weights[own]
            step = _BLOCK_ITEMS // width + 1
            for first in range(span.start, span.stop, step):
                block = slice(first, min(first + step, span.stop))
                items = _padded(self.items.values, starts[block], width)
                values = _padded(self._values, starts[block], width).astype(np.float32)
                short = (lengths[block] < width).nonzero()[0]
                values[short] *= np.arange(width) < lengths[block][short, None]
                np.vecdot(self._weights.take(items, mode="wrap"), values, out=products[block])
            self._weights[ids[own]] = 0
        return products

    def find(
        self, row_owners: Segments, rows: Ints, id_owners: Segments, ids: Ints
    ) -> tuple[Ints, Ints, Ints]:
        """Find each owner's `ids` in its rows. Gives the index in `rows`, the id and the value."""
        starts, lengths = self.items.offsets[rows], self.items.lengths(rows)
        found, widths = [np.zeros(0, np.intp)], np.ones(row_owners.count, np.intp)
        sizes = np.zeros(row_owners.count, np.intp)
        for span, own, width in _owners(row_owners, id_owners, lengths):
            self._wanted[ids[own]] = True
            items = _padded(self.items.values, starts[span], width)
            found.append(self._wanted.take(items.ravel(), mode="wrap").nonzero()[0])
            self._wanted[ids[own]] = False
            owner = row_owners.owner[span.start]
            sizes[owner], widths[owner] = len(found[-1]), width
        index, column = np.divmod(np.concatenate(found), widths.repeat(sizes))
        index += row_owners.offsets[:-1].repeat(sizes)
        inside = column < lengths[index]
        at = (starts[index] + column)[inside]
        return index[inside], self.items.values[at], self._values[at]


def _owners(rows: Segments, ids: Segments, lengths: Ints) -> list[tuple[slice, slice, int]]:
    """Give the rows, the ids and the longest row's length of each owner that has any items."""
    widths = rows.max(lengths).tolist()  # type: ignore[arg-type]
    return [owner for owner in zip(rows.spans, ids.spans, widths, strict=True) if owner[2]]


def _padded(values: NDArray[Any], starts: Ints, width: int) -> NDArray[Any]:
    """Give `width` values from each start as a matrix. Past the last value, that one repeats."""
    if starts.max() + width > len(values):
        return values.take(starts[:, None] + np.arange(width), mode="clip")
    # Overlapping windows, from which whole rows are copied at once.
    shape, strides = (len(values) - width + 1, width), values.strides * 2
    windows: NDArray[Any] = np.ndarray(shape, values.dtype, values, 0, strides)
    return windows[starts]
