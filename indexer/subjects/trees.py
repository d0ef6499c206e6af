"""Boosted trees that give each candidate's probability. They are evaluated by NumPy alone.

Each tree has at most 16 leaves, one bit each. A feature's value rules some leaves of each tree
out, which one table look-up gives for all trees; the first leaf that is left is the one reached.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import orjson
from numpy.typing import NDArray

from indexer.arrays import Floats, logistic
from indexer.errors import IndexerError
from indexer.subjects.pairs import Features

MAX_LEAVES = 16
_ROWS_AT_ONCE = 512


@dataclass(frozen=True)
class Trees:
    # By feature: a threshold, the tree, and as bits the leaves that a greater value rules out.
    splits: dict[str, list[tuple[float, int, int]]]
    leaves: list[list[float]]  # log odds, from left to right
    slope: float = 1.0  # this and the next calibrate the sum
    shift: float = 0.0

    def log_odds(self, features: Features) -> Floats:
        """Features that are not given count as 0."""
        count = len(next(iter(features.values())))
        columns = [
            (thresholds.searchsorted(features.get(name, np.zeros(count)).astype(np.float32)), masks)
            for name, (thresholds, masks) in self._masks.items()
        ]
        sums = np.zeros(count, np.float32)
        starts = np.arange(len(self.leaves), dtype=np.uint16) * np.uint16(MAX_LEAVES)
        for first in range(0, count, _ROWS_AT_ONCE):
            span = slice(first, first + _ROWS_AT_ONCE)
            left = np.full((len(sums[span]), len(starts)), 0xFFFF, np.uint16)
            for bins, masks in columns:
                left &= masks.take(bins[span], axis=0)
            reached = np.bitwise_count(~left & (left - np.uint16(1)))
            sums[span] = self._values.take(reached + starts).sum(axis=1)
        return sums * self.slope + self.shift

    def probabilities(self, features: Features) -> Floats:
        return logistic(self.log_odds(features))

    @cached_property
    def _masks(self) -> dict[str, tuple[Floats, NDArray[np.uint16]]]:
        tables = {}
        for name, splits in self.splits.items():
            values, trees, bits = np.array(splits).T
            thresholds = np.array(sorted(set(values.tolist())))
            masks = np.full((len(thresholds) + 1, len(self.leaves)), 0xFFFF, np.uint16)
            cells = thresholds.searchsorted(values) + 1, trees.astype(int)
            np.bitwise_and.at(masks, cells, ~bits.astype(np.uint16))
            tables[name] = thresholds.astype(np.float32), np.bitwise_and.accumulate(masks)
        return tables

    @cached_property
    def _values(self) -> Floats:
        padded = [[*it, *[0] * (MAX_LEAVES - len(it))] for it in self.leaves]
        return np.array(padded, np.float32).ravel()

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @classmethod
    def parse(cls, data: bytes) -> Self:
        try:
            return cls(**orjson.loads(data))
        except (ValueError, TypeError):
            raise IndexerError("The vocabulary's trees.json is damaged. Train it again.") from None


def shipped_path(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.json")


@cache
def shipped_trees(name: str) -> Trees:
    """Give those for a vocabulary that is "untrained", or has "few_records"."""
    return Trees.parse(shipped_path(name).read_bytes())
