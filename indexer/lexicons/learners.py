"""The two learners. Each scores every term on every theme, and no term by its own label."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg

from indexer.arrays import Bools, Floats, Ints
from indexer.lexicons.boosting import boost
from indexer.lexicons.evidence import Evidence
from indexer.matrices import Sparse

FOLDS = 4
_RIDGE = 1.4
_MAX_KERNEL = 5000  # terms; the cost of one kernel grows with the cube of its size


@dataclass(frozen=True, slots=True)
class Examples:
    """Which terms are learnt from, with their themes and how much each counts."""

    rows: Ints
    labels: Bools
    weights: Floats

    def part(self, kept: Bools) -> "Examples":
        return Examples(self.rows[kept], self.labels[kept], self.weights[kept])

    def folds(self, count: int) -> Ints:
        """Give each term a fold, so that each fold has its share of every theme."""
        order: Ints = self.labels.argmax(1).argsort(kind="stable")
        return order.argsort() % count


def boosting_scores(bags: Sparse, examples: Examples, rounds: int, committee: int) -> Floats:
    """Boost once without each fold. A term that is no example gets the mean of all runs."""
    scores = np.zeros((bags.shape[0], examples.labels.shape[1]), np.float32)
    held_out = np.zeros(examples.labels.shape, np.float32)
    folds = examples.folds(FOLDS)
    for fold in range(FOLDS):
        part = examples.part(folds != fold)
        found = boost(bags[part.rows], part.labels, part.weights, rounds, committee).scores(bags)
        scores += found / FOLDS
        held_out[folds == fold] = found[examples.rows[folds == fold]]
    scores[examples.rows] = held_out
    return scores


def ridge_scores(evidence: Evidence, examples: Examples) -> Floats:
    """Kernel ridge regression. Very many examples are divided, and the answers averaged."""
    count = -(-len(examples.rows) // _MAX_KERNEL)
    folds = examples.folds(count)
    parts = (_ridge_scores(evidence, examples.part(folds == fold)) for fold in range(count))
    return sum(parts, np.zeros((), np.float32)) / count


def _ridge_scores(evidence: Evidence, examples: Examples) -> Floats:
    rows, weights = examples.rows, examples.weights
    kernel = evidence.kernel(rows)
    kernel[np.diag_indices(len(rows))] += _RIDGE / weights
    inverse = linalg.inv(kernel, overwrite_a=True, check_finite=False, assume_a="pos")
    shares = (weights @ examples.labels / weights.sum()).astype(np.float32)
    coefficients = inverse @ (examples.labels - shares)
    scores: Floats = evidence.weighted_similarity(rows, coefficients) + shares
    # What a model trained without each example would say of it has a closed form.
    scores[rows] = examples.labels - coefficients / inverse.diagonal()[:, None]
    return scores
