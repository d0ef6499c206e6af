"""What the learners know about terms, and how alike that makes two of them.

From the corpus: a term's passages, the words near it, and its next-door tokens. From the term: its
letters. From Wikipedia: the vectors of its words, and of the articles that it can mean.
"""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from indexer.arrays import Floats, Ints, Keys, best_first
from indexer.language.keys import word_key
from indexer.language.tokens import terms as stems_of
from indexer.lexicons.usage import Usage
from indexer.matrices import (
    Sparse,
    leading_directions,
    row_of_each_value,
    unit_sparse_rows,
    with_values,
)
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.vectors import lengths, unit

_PASSAGES, _WINDOW_WORDS, _NEIGHBOURS, _LETTERS, _WIKIPEDIA = 0.2, 0.3, 0.3, 0.3, 0.3
_SHARPNESS = 3.0  # how quickly the likeness of two of Wikipedia's vectors falls with their angle
_WINDOW = 6
_AXES, _LEVELS = 150, (1.0, 2.0)  # levels are in standard deviations
_MAX_CONTEXTS = 20_000
_SENSES = 4
_HEAD_WEIGHT = 2.0
_BATCH = 3000


class Evidence:
    def __init__(self, usage: Usage, kb: KnowledgeBase | None) -> None:
        self._features = _joined([*_corpus_views(usage), (_letters(usage.terms), _LETTERS)])
        self._vectors: list[Floats] = []
        self.traits: list[Floats] = []  # what bears on whether a term has any theme at all
        if kb:
            words, senses = _word_vectors(usage.terms, kb), _senses(usage.terms, kb)
            self._vectors, self.traits = [unit(words), unit(senses)], [lengths(words)]

    def kernel(self, rows: Ints) -> Floats:
        """Give the likeness of each two of these terms."""
        features = self._features[rows].tocsc()
        uses = np.diff(features.indptr)
        # A feature that many terms have is multiplied far faster as a dense column.
        common = uses > len(rows) / 40
        rare = features[:, (~common).nonzero()[0]]
        dense = features[:, common.nonzero()[0]].toarray()
        kernel: Floats = (rare.tocsr() @ rare.T).toarray() + dense @ dense.T
        for vectors in self._vectors:
            kernel += _likeness(vectors[rows], vectors[rows])
        return kernel

    def weighted_similarity(self, rows: Ints, weights: Floats) -> Floats:
        """Give, for every term, its likeness to these terms times their weights."""
        totals: Floats = self._features @ (self._features[rows].T @ weights)
        for vectors in self._vectors:
            for start in range(0, len(totals), _BATCH):
                batch = slice(start, start + _BATCH)
                totals[batch] += _likeness(vectors[batch], vectors[rows]) @ weights
        return totals


def stump_features(usage: Usage) -> Sparse:
    """Give each term's binary features for boosting, all from the corpus.

    Beside "Is it in this passage?" there is "Is it far out on this main axis of usage?" Most terms
    are in too few passages to share one with a seed, and the axes pool the passages.
    """
    directions, strengths = leading_directions(_joined(_corpus_views(usage)), _AXES, seed=0)
    places = unit(np.multiply(directions, strengths, dtype=np.float32))
    places = (places - places.mean(0)) / (places.std(0) + 1e-9)
    far_out = [sparse.csr_array(side * places > level) for side in (1, -1) for level in _LEVELS]
    return sparse.csr_array(sparse.hstack([usage.bags, *far_out], "csr")).astype(np.float32)


def _corpus_views(usage: Usage) -> list[tuple[Sparse, float]]:
    views = (_passages(usage), _window_words(usage), _neighbours(usage))
    return list(zip(views, (_PASSAGES, _WINDOW_WORDS, _NEIGHBOURS), strict=True))


def _joined(views: list[tuple[Sparse, float]]) -> Sparse:
    scaled = [unit_sparse_rows(view) * np.float32(weight**0.5) for view, weight in views]
    return sparse.csr_array(sparse.hstack(scaled, "csr"))


def _likeness(these: Floats, those: Floats) -> Floats:
    likeness: Floats = np.exp(_SHARPNESS * (these @ those.T - 1))
    likeness *= np.float32(_WIKIPEDIA) * these.any(1, keepdims=True)
    likeness *= those.any(1)
    return likeness


def _passages(usage: Usage) -> Sparse:
    """The passages that hold a term, the long ones with less weight."""
    sizes = np.diff(usage.corpus.offsets)
    return with_values(usage.bags, (sizes[usage.bags.indices] + 10.0) ** -0.5)


def _window_words(usage: Usage) -> Sparse:
    """The content words on either side."""
    corpus, mentions = usage.corpus, usage.mentions
    words, frequencies = _contexts(usage, corpus.forms["term"])
    places = (words[corpus.tokens] >= 0).nonzero()[0]
    before, after = (places.searchsorted(mentions.starts + x) for x in (0, mentions.lengths))
    around = [before - step - 1 for step in range(_WINDOW)] + [after + x for x in range(_WINDOW)]
    sequence = np.append(words[corpus.tokens[places]], [-1])  # also what lies beyond either end
    columns = np.stack([sequence[np.clip(at, -1, len(places))] for at in around], 1)
    return _positive_pmi(usage, columns, frequencies)


def _neighbours(usage: Usage) -> Sparse:
    """The two tokens on either side, by position. They tell a person from a unit or a place."""
    corpus, (_, starts, sizes) = usage.corpus, usage.mentions
    words, frequencies = _contexts(usage, corpus.forms["base"])
    around = (starts - 2, starts - 1, starts + sizes, starts + sizes + 1)
    columns = np.stack([words[corpus.tokens.take(at, mode="clip")] for at in around], 1)
    columns = np.where(columns >= 0, columns + np.arange(4) * len(frequencies), -1)
    return _positive_pmi(usage, columns, np.tile(frequencies, 4))


def _contexts(usage: Usage, keys: Keys) -> tuple[Ints, Floats]:
    """Number the commonest of the forms' keys. Give each form's number or -1, and their counts."""
    distinct, numbers = np.unique(keys, return_inverse=True)
    counts = np.bincount(numbers, np.bincount(usage.corpus.tokens, minlength=len(keys)))
    counts[distinct == 0] = 0
    kept = best_first(counts.astype(float), min(_MAX_CONTEXTS, int((counts > 1).sum())))
    renumbered = np.full(len(distinct), -1, np.int32)
    renumbered[kept] = np.arange(len(kept))
    return renumbered[numbers], counts[kept].astype(float)


def _positive_pmi(usage: Usage, columns: Ints, frequencies: Floats) -> Sparse:
    """Give the positive pointwise mutual information of terms and their mentions' contexts."""
    known = columns >= 0
    rows = usage.mentions.terms.repeat(known.sum(1))
    shape = (len(usage.terms), len(frequencies))
    counts = sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns[known])), shape)
    expected = frequencies**0.75 / max(1, (frequencies**0.75).sum())
    shares = counts.data / counts.sum(1)[row_of_each_value(counts)]
    pmi = with_values(counts, np.maximum(np.log(shares / expected[counts.indices]), 0))
    pmi.eliminate_zeros()
    return pmi


def _letters(terms: Sequence[str]) -> Sparse:
    """Runs of three to six letters: "-itis", "-ist", and the parts of a German compound."""
    numbers: dict[str, int] = {}
    rows = [
        [
            numbers.setdefault(padded[at : at + size], len(numbers))
            for size in range(3, 7)
            for at in range(len(padded) - size + 1)
        ]
        for padded in (f" {term.lower()} " for term in terms)
    ]
    columns = np.array([number for row in rows for number in row])
    idf = 1 + np.log(len(terms) / np.bincount(columns).clip(max=len(terms)))
    parts = (idf[columns], columns, np.cumsum([0, *map(len, rows)]))
    letters = sparse.csr_array(parts, (len(terms), len(numbers)))
    letters.sum_duplicates()
    return letters


def _word_vectors(terms: Sequence[str], kb: KnowledgeBase) -> Floats:
    """Give the mean of each term's words. It is short for a word that goes with any subject."""
    words = [
        (row, word_key(stem), _HEAD_WEIGHT if place == 0 else 1.0)
        for row, term in enumerate(terms)
        for place, stem in enumerate(reversed(stems_of(term, kb.lang)))
    ]
    ids = kb.terms.find(np.array([key for _, key, _ in words], np.uint64))
    parts = [(row, id, weight) for (row, _, weight), id in zip(words, ids, strict=True) if id >= 0]
    return _means(parts, kb.term_vectors.scaled_rows, len(terms))


def _senses(terms: Sequence[str], kb: KnowledgeBase) -> Floats:
    parts = [(row, *sense) for row, term in enumerate(terms) for sense in kb.senses(term)[:_SENSES]]
    return _means(parts, kb.concept_vectors.rows, len(terms))


def _means(
    parts: list[tuple[int, int, float]], vectors_of: Callable[[Ints], Floats], count: int
) -> Floats:
    """Average, for each term, the vectors of its (term, vector's id, weight) triples."""
    rows, ids, weights = np.array(parts).reshape(-1, 3).T
    rows = rows.astype(int)
    shares = (weights / np.bincount(rows, weights + 1e-9)[rows]).astype(np.float32)
    mixing = sparse.csr_array((shares, (rows, np.arange(len(ids)))), (count, len(ids)))
    means: Floats = mixing @ vectors_of(ids.astype(int))
    return means
