"""Pairs of a text and a concept as single numbers, and what a source of candidates gives."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import (
    Floats,
    Ints,
    falling_keys,
    find_sorted,
    group,
    group_max,
    group_sum,
    sort_with_order,
)
from indexer.subjects.texts import Batch

Features = dict[str, NDArray[Any]]  # by name, one value for each pair
_BITS = 32


def paired(texts: Ints, concepts: Ints) -> Ints:
    pairs: Ints = texts.astype(np.int64) << _BITS | concepts
    return pairs


def texts_of(pairs: Ints) -> Ints:
    return pairs >> _BITS


def concepts_of(pairs: Ints) -> Ints:
    concepts: Ints = pairs & (2**_BITS - 1)
    return concepts


class Proposal(NamedTuple):
    pairs: Ints  # distinct
    scores: Floats  # from 0 to 1
    # Gives features of any sorted pairs of the batch, those that other sources proposed too.
    describe: Callable[[Ints], Features]


class Source(Protocol):
    def propose(self, batch: Batch, earlier: Sequence[Proposal]) -> Proposal:
        """Give a bounded number of candidates for each text. Threads may call this at once."""


def ranks(groups: Ints, scores: NDArray[Any]) -> Ints:
    """Give each item's place in its group, from 0 for the highest score. Ties keep their order."""
    order = sort_with_order(falling_keys(groups, scores))[1]
    sizes = np.bincount(groups)
    places = np.empty(len(groups), np.intp)
    places[order] = np.arange(len(groups)) - (sizes.cumsum() - sizes).repeat(sizes)
    return places


def best_pairs(pairs: Ints, scores: NDArray[Any], limit: int) -> tuple[Ints, Floats]:
    kept = ranks(texts_of(pairs), scores) < limit
    return pairs[kept], scores[kept]


def summed(pairs: Ints, values: Floats) -> tuple[Ints, Floats]:
    """Give the distinct pairs in order, and the sum of each one's values."""
    if not len(pairs):
        return pairs, values
    groups, firsts, _ = group(pairs)
    return pairs[firsts], group_sum(groups, values)


def grouped(pairs: Ints) -> tuple[Ints, Ints]:
    """Give the distinct pairs in order, and each item's place among them."""
    if not len(pairs):
        return pairs, pairs.astype(np.intp)
    groups, firsts, _ = group(pairs)
    return pairs[firsts], groups


def looked_up(known: Ints, features: Features, pairs: Ints) -> Features:
    """Give the features of the sorted `known` pairs for other pairs; 0 for those not known."""
    rows = find_sorted(known, pairs)
    return {name: np.append(values, 0)[rows] for name, values in features.items()}


def with_standing(features: Features, pairs: Ints, *names: str) -> Features:
    """Add how each of these features compares with the same text's other candidates."""
    texts = texts_of(pairs)
    for name in names:
        values = features[name].astype(np.float32)
        best = group_max(texts, values, int(texts.max(initial=0)) + 1)[texts]
        features[f"{name}_share"] = values / np.maximum(best, 1e-6)
        features[f"{name}_best"] = best
    return features
