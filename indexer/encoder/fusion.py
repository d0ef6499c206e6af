"""One score for a search's candidates, from their words and their vectors."""

import numpy as np

from indexer.arrays import Floats
from indexer.wiki.vectors import unit

MIN_LIKENESS = 0.3  # for a document that the words do not find
NEAR_MISS_WORDS = 0.5  # how much a part of the query counts
_SHARE = 0.45  # of the vectors, beside the words
_CENTRING = 0.7
_FEEDBACK, _FEEDBACK_SHARPNESS = 0.15, 8.0
_SMOOTHING, _NEIGHBOURS = 0.6, 8
_FEW = 2 * _NEIGHBOURS  # candidates, which say little about each other


def fused_scores(words: Floats, query: Floats, vectors: Floats) -> Floats:
    """Give scores from 0 to under 2. A candidate with a row of zeros is ranked by its words."""
    has_vector = np.abs(vectors).sum(1) > 0
    words = _scaled(words)
    # What all candidates have in common tells none of them apart.
    common = _CENTRING * vectors.sum(0) / max(has_vector.sum(), _FEW)
    vectors = unit(vectors - common) * has_vector[:, None]
    likeness = _scaled((vectors @ unit(query - common)).clip(0))
    scores = _scaled((1 - _SHARE) * words + _SHARE * np.where(has_vector, likeness, words))
    return scores + _support(scores, vectors) if has_vector.sum() > _FEW else scores


def _support(scores: Floats, vectors: Floats) -> Floats:
    """Give each candidate a bonus for being like the best, and for having good neighbours."""
    cosines = (vectors @ vectors.T).clip(0)
    np.fill_diagonal(cosines, 0)
    feedback = _scaled(cosines @ np.exp(_FEEDBACK_SHARPNESS * (scores - 1)))
    cutoffs = np.partition(cosines, -_NEIGHBOURS)[:, -_NEIGHBOURS, None]
    nearest = (cosines * (cosines >= cutoffs)) ** 2
    smoothed = (nearest @ scores + 1e-6 * scores) / (nearest.sum(1) + 1e-6)
    support: Floats = _FEEDBACK * feedback + _SMOOTHING * smoothed
    return support


def _scaled(values: Floats) -> Floats:
    scaled: Floats = values / max(values.max(), 1e-9)
    return scaled
