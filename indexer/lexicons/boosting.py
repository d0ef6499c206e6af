"""AdaBoost.MH^KR: boosting with a committee of the K best real-valued stumps in each round.

A stump asks whether a term occurs in one document, and has a vote on every theme for either answer.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from indexer.arrays import Bools, Floats, Ints
from indexer.matrices import Sparse

# Added to both sides of a stump's odds, in units of the mean weight. It tempers rare documents.
SMOOTHING = 10.0


@dataclass(frozen=True, slots=True)
class Stumps:
    """All committees added up: votes by document and theme, and the votes for being in none."""

    votes: Floats
    base: Floats

    def scores(self, bags: Sparse) -> Floats:
        scores: Floats = bags @ self.votes + self.base
        return scores


def boost(bags: Sparse, labels: Bools, weights: Floats, rounds: int, committee: int) -> Stumps:
    """`bags` holds a 1 where a term occurs in a document. `weights` has one number a term."""
    signs = np.where(labels, 1, -1).astype(np.float32)
    shares = (weights @ labels + 0.5) / (weights.sum() + 1)
    base = (0.5 * np.log(shares / (1 - shares))).astype(np.float32)
    votes = np.zeros((bags.shape[1], labels.shape[1]), np.float32)
    distribution = weights.astype(np.float32)[:, None] * np.exp(-signs * base)
    finder = _StumpFinder(bags, labels)
    for _ in range(rounds if len(finder.documents) else 0):
        distribution /= distribution.mean()
        rows, present, absent = finder.best(distribution, committee)
        difference, constant = (present - absent) / len(rows), absent.mean(0)
        votes[finder.documents[rows]] += difference
        base += constant
        distribution *= np.exp(-signs * (finder.terms_of[rows].T @ difference + constant))
    return Stumps(votes, base)


class _StumpFinder:
    """Finds the stumps that would shrink the weighted error most."""

    def __init__(self, bags: Sparse, labels: Bools) -> None:
        # A document with one term can only learn that term by heart.
        self.documents = (bags.sum(0) > 1).nonzero()[0]
        self.terms_of = bags.T.tocsr()[self.documents].astype(np.float32)
        self._members = sparse.csr_array(labels, dtype=np.float32)
        self._labels, self._others = labels, (~labels).astype(np.float32)

    def best(self, distribution: Floats, count: int) -> tuple[Ints, Floats, Floats]:
        """Give the stumps' rows, and their votes where a term is present and where it is absent."""
        self._members.data = distribution[self._labels]
        others = distribution * self._others
        plus, minus = (self.terms_of @ self._members).toarray(), self.terms_of @ others
        plus_absent = np.abs(self._members.sum(0) - plus)  # rounding can leave it just under 0
        minus_absent = np.abs(others.sum(0) - minus)
        ones = np.ones(plus.shape[1], np.float32)
        normalisers = np.sqrt(plus * minus) @ ones + np.sqrt(plus_absent * minus_absent) @ ones
        rows = normalisers.argpartition(min(count, len(plus)) - 1)[:count]
        return rows, _vote(plus[rows], minus[rows]), _vote(plus_absent[rows], minus_absent[rows])


def _vote(plus: Floats, minus: Floats) -> Floats:
    votes: Floats = 0.5 * np.log((plus + SMOOTHING) / (minus + SMOOTHING))
    return votes
