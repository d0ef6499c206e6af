"""The broad fields of a document: how likely it is to belong under each top category."""

from collections.abc import Sequence

import numpy as np

from indexer.arrays import Floats, Ints, group_sum, logistic
from indexer.segments import Segments
from indexer.wiki.categories.graph import CategoryGraph
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.term_weights import TermWeights
from indexer.wiki.vectors import unit

Weighted = Sequence[tuple[int, float]]  # numbers of concepts or categories, with weights

# A logistic regression over the rows of `top_features`, the same for every top.
# `python -m benchmarks.categories fit` gives these numbers.
WEIGHTS = np.array([5.49, 1.44, 4.53, 0.13])
BEST_TOP, BIAS = -0.13, -4.07
# Rows shorter than these are weak evidence, and are not stretched to full length.
_FULL_LENGTHS = np.array([0.08, 0.05, 0.4, 0.1])


def top_features(
    kb: KnowledgeBase,
    texts: TermWeights,
    titles: TermWeights,
    articles: Sequence[Weighted],
    categories: Sequence[Weighted],
) -> Floats:
    """Give a matrix for each document, with a column for each top.

    Its rows are for the text, title, articles and categories. Only the weights' proportions count.
    """
    profiles = kb.categories.top_profiles
    documents, concepts, weights = _flat(articles)
    vectors = kb.concept_vectors.scaled_rows(concepts) * weights[:, None].astype(np.float32)
    directions = unit(documents.sum_rows(vectors).astype(np.float32))
    rows = np.stack(
        [
            *(profiles.cosines(it.by_text, it.ids, it.weights) for it in (texts, titles)),
            np.vecdot(directions[:, None], profiles.vectors),
            category_votes(kb.categories, categories),
        ],
        axis=1,
    )
    features: Floats = rows / np.maximum(np.linalg.norm(rows, axis=2), _FULL_LENGTHS)[..., None]
    return features


def top_probabilities(features: Floats) -> Floats:
    """Give a row for each document. A top is less likely the more the best one stands out."""
    scores = (WEIGHTS[:, None] * features).sum(axis=1)
    logits = scores + BEST_TOP * scores.max(axis=1, keepdims=True) + BIAS
    return logistic(logits)


def category_votes(graph: CategoryGraph, categories: Sequence[Weighted]) -> Floats:
    """Let each document's categories vote for the tops that they have paths from, but "Other"."""
    documents, numbers, weights = _flat(categories)
    paths, shape = graph.paths, (documents.count, len(graph.tops))
    voters, rows = paths.tops.select(numbers)
    shares = documents.share_of_sum(weights, 1e-9)[voters] * paths.strengths[rows]
    cells = documents.owner[voters] * shape[1] + paths.tops.values[rows]
    votes = group_sum(cells, shares, shape[0] * shape[1]).reshape(shape)
    votes[:, -1] = 0
    return votes


def _flat(lists: Sequence[Weighted]) -> tuple[Segments, Ints, Floats]:
    numbers, weights = np.array([pair for pairs in lists for pair in pairs]).reshape(-1, 2).T
    return Segments.of_sizes(np.array(list(map(len, lists)))), numbers.astype(np.intp), weights
