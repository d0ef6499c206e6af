"""Matching long rows of a knowledge base's tables against a few items of each document or query.

A batch touches millions of such items, so they are read for one owner at a time, which fits the
processor's cache.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Floats, Ints, Ragged, group_sum
from indexer.segments import Segments


class SparseRows:
    """A table whose rows hold items below `item_count`, each with a value. Not thread-safe."""

    def __init__(self, items: Ragged, values: Ints, item_count: int) -> None:
        self.items, self._values = items, values
        # By item. The last place takes the id -1.
        self._wanted = np.zeros(item_count + 1, bool)  # none, between calls
        self._places = np.zeros(item_count + 1, np.int32)

    def dot(
        self, row_owners: Segments, rows: Ints, id_owners: Segments, ids: Ints, weights: Floats
    ) -> Floats:
        """Multiply each row by its owner's sparse vector, which has `weights` at `ids`."""
        row, place, values = self.find(row_owners, rows, id_owners, ids)
        return group_sum(row, weights[place] * values, len(rows))

    def find(
        self, row_owners: Segments, rows: Ints, id_owners: Segments, ids: Ints
    ) -> tuple[Ints, Ints, Ints]:
        """Find each owner's `ids` in its rows.

        Gives, for each match, its index in `rows`, its index in `ids` and its value.
        """
        starts, lengths = self.items.offsets[rows], self.items.lengths(rows)
        widths: Any = row_owners.max(lengths)  # type: ignore[arg-type]
        owners = widths.nonzero()[0]
        if not len(owners):
            return owners, owners, self._values[:0]
        found, places, numbers = [], [], np.arange(len(ids), dtype=np.int32)
        near_end = starts.max() + widths.max() > len(self.items.values)
        for owner, width in zip(owners.tolist(), widths[owners].tolist(), strict=True):
            own = id_owners.spans[owner]
            wanted, first = ids[own], starts[row_owners.spans[owner]]
            items = _padded(self.items.values, first, width, near_end).ravel()
            self._wanted[wanted], self._places[wanted] = True, numbers[own]
            found.append(self._wanted.take(items, mode="clip").nonzero()[0])
            places.append(self._places.take(items.take(found[-1])))
            self._wanted[wanted] = False
        sizes = list(map(len, found))
        index, column = np.divmod(np.concatenate(found), widths[owners].repeat(sizes))
        index += row_owners.offsets[owners].repeat(sizes)
        inside = (column < lengths[index]).nonzero()[0]
        index = index[inside]
        return index, np.concatenate(places)[inside], self._values[starts[index] + column[inside]]


def _padded(values: NDArray[Any], starts: Ints, width: int, near_end: bool) -> NDArray[Any]:
    """Give `width` values from each start as a matrix. Past the last value, that one repeats."""
    if near_end and starts.max() + width > len(values):
        return values.take(starts[:, None] + np.arange(width), mode="clip")
    # Overlapping windows, from which whole rows are copied at once.
    shape, strides = (len(values) - width + 1, width), values.strides * 2
    windows: NDArray[Any] = np.ndarray(shape, values.dtype, values, 0, strides)
    return windows[starts]
