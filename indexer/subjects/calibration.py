"""Making weights true probabilities on held-out records, and saying what may be expected."""

from dataclasses import dataclass, replace

import numpy as np

from indexer.arrays import Bools, Floats, Ints, best_first, logistic
from indexer.subjects.pairs import Features, ranks
from indexer.subjects.trees import Trees

HIGH_PRECISION = 0.8
_LEAST_SHOWN = 10  # suggestions, for a precision to mean something
_CUTS = np.arange(5, 100) / 100
_PLACES = 5


@dataclass(frozen=True, slots=True)
class AtCut:
    """Over all the held-out records' suggestions with this weight or more."""

    cut: float
    precision: float
    recall: float


@dataclass(frozen=True, slots=True)
class Expectation:
    held_out: int
    ndcg: float  # at 5
    default: AtCut  # the cut with the best F1
    precise: AtCut | None  # the lowest that gives 80% precision, if any does


def calibrated(trees: Trees, features: Features, is_right: Bools) -> Trees:
    """Fit the slope and the shift. With few records they stay near to what they were."""
    odds = trees.log_odds(features).astype(float)
    design, weights = np.c_[odds, np.ones(len(odds))], np.array([1.0, 0.0])
    start, stiffness = weights.copy(), np.diag([20.0, 2.0])
    for _ in range(30):
        chances = logistic(design @ weights)
        gradient = design.T @ (chances - is_right) + stiffness @ (weights - start)
        curvature = (design.T * chances * (1 - chances)) @ design + stiffness
        step = np.linalg.solve(curvature, gradient)
        weights -= step / max(1, 2 * abs(step).max())
    slope, shift = max(float(weights[0]), 0.1), float(weights[1])
    return replace(trees, slope=trees.slope * slope, shift=trees.shift * slope + shift)


def expectation(texts: Ints, weights: Floats, is_right: Bools, wanted: Ints) -> Expectation:
    """The first three describe candidates; `wanted` is each text's number of subjects."""
    places, gains = ranks(texts, weights), 1 / np.log2(np.arange(_PLACES) + 2)
    hits = is_right & (places < _PLACES)
    ideal = gains.cumsum()[np.minimum(wanted, _PLACES) - 1]
    ndcg = (np.bincount(texts[hits], gains[places[hits]], len(wanted)) / ideal).mean()
    order = best_first(weights)
    shown = (-weights[order]).searchsorted(-_CUTS, "right")
    right = np.append(0, is_right[order].cumsum())[shown]
    precisions = right / np.maximum(shown, 1)

    def at(index: int) -> AtCut:
        figures = _CUTS[index], precisions[index], right[index] / wanted.sum()
        return AtCut(*(round(float(it), 3) for it in figures))

    # A handful of records cannot choose a cut, so one far from the usual must earn its place.
    f1 = 2 * right / (shown + wanted.sum()) - abs(_CUTS - 0.25) * 3 / len(wanted)
    precise = ((precisions >= HIGH_PRECISION) & (shown >= _LEAST_SHOWN)).nonzero()[0]
    return Expectation(
        len(wanted),
        round(float(ndcg), 3),
        at(int(f1.argmax())),
        at(precise[0]) if len(precise) else None,
    )
