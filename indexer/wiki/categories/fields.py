"""The broad fields of a document: how likely it is to belong under each top category."""

from collections.abc import Sequence

import numpy as np

from indexer.arrays import Floats
from indexer.wiki.categories.graph import CategoryGraph
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.term_weights import TermWeights

Weighted = Sequence[tuple[int, float]]  # numbers of concepts or categories, with weights

# A logistic regression over the rows of `top_features`, the same for every top.
# `python -m benchmarks.categories fit` gives these numbers.
WEIGHTS = np.array([5.49, 1.44, 4.53, 0.13])
BEST_TOP, BIAS = -0.13, -4.07
# Rows shorter than these are weak evidence, and are not stretched to full length.
_FULL_LENGTHS = np.array([0.08, 0.05, 0.4, 0.1])


def top_features(
    kb: KnowledgeBase,
    text: TermWeights,
    title: TermWeights,
    articles: Weighted,
    categories: Weighted,
) -> Floats:
    """Give a column for each top, and a row each for the text, title, articles and categories.

    Only the weights' proportions count.
    """
    profiles = kb.categories.top_profiles
    concepts, weights = np.array(articles).reshape(-1, 2).T
    rows = np.array(
        [
            profiles.cosines(text.ids, text.weights),
            profiles.cosines(title.ids, title.weights),
            profiles.vectors @ kb.concept_vectors.direction(concepts, weights),
            category_votes(kb.categories, categories),
        ]
    )
    features: Floats = rows / np.maximum(np.linalg.norm(rows, axis=1), _FULL_LENGTHS)[:, None]
    return features


def top_probabilities(features: Floats) -> Floats:
    """A top is less likely the more the best one stands out."""
    scores = WEIGHTS @ features
    probabilities: Floats = 1 / (1 + np.exp(-(scores + BEST_TOP * scores.max() + BIAS)))
    return probabilities


def category_votes(graph: CategoryGraph, categories: Weighted) -> Floats:
    """Let each category vote for the tops that it has paths from. "Other" gets no votes."""
    numbers, weights = np.array(categories).reshape(-1, 2).T
    paths = graph.paths
    owners, rows = paths.tops.select(numbers.astype(np.intp))
    shares = weights[owners] * paths.strengths[rows] / (weights.sum() + 1e-9)
    votes = np.bincount(paths.tops.values[rows], shares, len(graph.tops)).astype(float)
    votes[-1] = 0
    return votes
