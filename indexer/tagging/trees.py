"""Boosted decision trees of one depth, evaluated for many rows at once."""

import numpy as np

from indexer.arrays import Floats

DEPTH = 4
SPLITS = 2**DEPTH - 1


class Trees:
    def __init__(self, trees: list[list[float]]) -> None:
        """Each list holds the splits' features, their thresholds, and the leaves' values.

        Splits are in the order of a heap, and a value above the threshold goes to the right.
        """
        table = np.array(trees, np.float32)
        self._features = table[:, :SPLITS].astype(np.intp).T
        self._thresholds = table[:, SPLITS : 2 * SPLITS].T[:, :, None]
        self._leaves = table[:, 2 * SPLITS :].astype(float)

    def total(self, table: Floats) -> Floats:
        """Sum the trees' values for each column of a table that has a row for each feature."""
        right = table.astype(np.float32)[self._features] > self._thresholds
        leaf = np.zeros(right.shape[1:], np.uint8)
        for _ in range(DEPTH):
            # Keep, of each lower level, the half under the side that was taken.
            side, right = right[0], right[1:]
            leaf += leaf + side
            right = (right[_SIDES[len(right)]] & side) | (right[~_SIDES[len(right)]] & ~side)
        total = np.zeros(table.shape[1])
        for values, reached in zip(self._leaves, leaf, strict=True):
            total += values.take(reached)
        return total


def _right_halves(levels: int) -> np.typing.NDArray[np.bool_]:
    return np.array([n >= 2**it for it in range(levels) for n in range(2 ** (it + 1))], bool)


# By the number of splits below a node: which of them lie under its right child.
_SIDES = {2 ** (levels + 1) - 2: _right_halves(levels) for levels in range(DEPTH)}
