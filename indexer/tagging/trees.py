"""Boosted decision trees of one depth, evaluated for many rows at once."""

import numpy as np

from indexer.arrays import Floats
from indexer.segments import Segments

DEPTH = 4
SPLITS = 2**DEPTH - 1
_COLUMNS_AT_ONCE = 4000


class Trees:
    def __init__(self, trees: list[list[float]]) -> None:
        """Each list holds the splits' features, their thresholds, and the leaves' values.

        Splits are in the order of a heap, and a value above the threshold goes to the right.
        """
        table = np.array(trees, np.float32)
        features, thresholds = table[:, :SPLITS].T.ravel(), table[:, SPLITS : 2 * SPLITS].T.ravel()
        # The splits of one feature are compared in one call.
        order = features.argsort(kind="stable")
        by_feature = Segments(features[order].astype(np.intp), int(features.max()) + 1)
        self._splits = [
            (feature, span, thresholds[order[span], None])
            for feature, span in enumerate(by_feature.spans)
            if span.stop > span.start
        ]
        self._places = order.argsort().reshape(SPLITS, -1)
        self._leaves = table[:, 2 * SPLITS :].astype(float)

    def total(self, table: Floats) -> Floats:
        """Sum the trees' values for each column of a table that has a row for each feature."""
        table = np.ascontiguousarray(table, np.float32)
        starts = range(0, table.shape[1] + 1, _COLUMNS_AT_ONCE)
        return np.concatenate([self._total(table[:, it : it + _COLUMNS_AT_ONCE]) for it in starts])

    def _total(self, table: Floats) -> Floats:
        count = table.shape[1]
        above = np.empty((self._places.size, count), bool)
        for feature, span, thresholds in self._splits:
            np.greater(table[feature], thresholds, out=above[span])
        right = np.packbits(above, axis=1)[self._places]  # eight columns a byte
        leaf = np.zeros((len(self._leaves), count), np.uint8)
        for _ in range(DEPTH):
            # Keep, of each lower level, the half under the side that was taken.
            side, right = right[0], right[1:]
            leaf += leaf + np.unpackbits(side, axis=1, count=count)
            right = (right[_SIDES[len(right)]] & side) | (right[~_SIDES[len(right)]] & ~side)
        total = np.zeros(count)
        for values, reached in zip(self._leaves, leaf, strict=True):
            total += values.take(reached)
        return total


def _right_halves(levels: int) -> np.typing.NDArray[np.bool_]:
    return np.array([n >= 2**it for it in range(levels) for n in range(2 ** (it + 1))], bool)


# By the number of splits below a node: which of them lie under its right child.
_SIDES = {2 ** (levels + 1) - 2: _right_halves(levels) for levels in range(DEPTH)}
