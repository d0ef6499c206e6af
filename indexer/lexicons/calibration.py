"""Turning a learner's scores into probabilities, thresholds and difficulties."""

from collections.abc import Sequence

import numpy as np

from indexer.arrays import Bools, Floats, Ints, best_first, logistic

_NEWTON_STEPS = 50
_PENALTY = 0.5  # keeps the fit finite where a few examples separate perfectly
_NEAR_BEST = 0.96
_NO_THEME_DISCOUNT = 0.5


def probabilities(
    scores: Floats,
    rows: Ints,
    labels: Bools,
    weights: Floats,
    traits: Sequence[Floats] = (),
    applied_to: Floats | None = None,
) -> Floats:
    """Fit a logistic curve to these rows' scores, and apply it to all, or to `applied_to`.

    Beside a term's score on a theme it sees the term's best score, since themes compete, and the
    `traits`, which have one number for each term.
    """
    final = _standardised(scores if applied_to is None else applied_to, scores[rows])
    scores = _standardised(scores, scores[rows])
    of_terms = [scores.max(1), *(_standardised(x, x[rows]) for x in traits), np.ones(len(scores))]
    context = np.column_stack(of_terms)
    inputs = np.column_stack([scores[rows].ravel(), context[rows].repeat(labels.shape[1], 0)])
    wanted, counts = labels.ravel(), weights.repeat(labels.shape[1])
    fit = _logistic_fit(inputs, wanted, counts)
    if fit[0] <= 0:  # the scores say nothing, or the opposite
        return np.full(scores.shape, counts @ wanted / counts.sum())
    result: Floats = logistic(fit[0] * final + (context @ fit[1:])[:, None])
    return result


def _standardised(values: Floats, sample: Floats) -> Floats:
    standardised: Floats = (values - sample.mean()) / (sample.std() + 1e-9)
    return standardised


def _logistic_fit(inputs: Floats, wanted: Bools, counts: Floats) -> Floats:
    """Newton's method. The last input is the constant."""
    fit = np.zeros(inputs.shape[1])
    penalty = np.diag([_PENALTY] * (len(fit) - 1) + [1e-3])
    for _ in range(_NEWTON_STEPS):
        found = logistic(inputs @ fit)
        slope = inputs.T @ (counts * (found - wanted)) + penalty @ fit
        step = np.linalg.solve(
            (inputs.T * (counts * found * (1 - found))) @ inputs + penalty, slope
        )
        fit -= step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-6:
            break
    return fit


def best_threshold(chances: Floats, labels: Bools, weights: Floats) -> float:
    """Give the middle of the thresholds whose F1 is near the highest, which is steadier than it."""
    order = best_first(chances.ravel())
    counts = weights.repeat(labels.shape[1])[order]
    right = (counts * labels.ravel()[order]).cumsum()
    f1 = right / (counts.cumsum() + right[-1])
    return float(np.median(chances.ravel()[order][(f1 >= _NEAR_BEST * f1.max()) & (counts > 0)]))


def difficulties(chances: Floats, labels: Bools) -> Floats:
    """Give each term a number in [0, 1] for how badly its given themes fit the evidence.

    With themes, it is how far the likeliest of them falls short of its share among all outcomes.
    With none, it is how sure the learner is that there is one.
    """
    odds = np.log(np.clip(chances, 1e-9, 1 - 1e-9) / np.clip(1 - chances, 1e-9, 1))
    outcomes = np.column_stack([odds, np.zeros(len(odds))])
    shares = np.exp(odds - np.logaddexp.reduce(outcomes, axis=1, keepdims=True))
    given = np.where(labels, shares, 0).sum(1)
    by_chance = 1 / outcomes.shape[1]
    misfit = by_chance * (1 - given) / (by_chance * (1 - given) + (1 - by_chance) * given)
    found: Floats = np.where(labels.any(1), misfit, _NO_THEME_DISCOUNT * chances.max(1))
    return found
