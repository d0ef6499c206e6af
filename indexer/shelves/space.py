"""The space that the maps are trained in, learnt from the collection.

A document's fine vector is its TF-IDF, reduced to the collection's latent topics. Its broad vector
is the mean of its nearest landmarks, which are sample documents that were each drawn toward their
own neighbours several times. That pulls a subject together, however varied its words.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from indexer.arrays import Floats, Ints, Keys
from indexer.matrices import Sparse, unit_sparse_rows, with_values
from indexer.shelves.features import KIND_MASK, WORD, Features
from indexer.shelves.hierarchy import Views, at_stored_precision
from indexer.shelves.topics import topic_loadings
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.tables import find_keys
from indexer.wiki.vectors import lengths, unit

KIND_WEIGHTS = np.array([1.0, 0.25, 0.2], np.float32)  # words, concepts, categories
_SAMPLE, _LANDMARKS, _MAX_FEATURES = 20_000, 3000, 24_000
_NEIGHBOURS, _SMOOTHING_PASSES = 12, 3
_NEAREST, _BATCH, _GROUP = 3, 2000, 15


@dataclass(frozen=True, slots=True)
class Space:
    keys: Keys  # sorted
    idf: Floats
    loadings: Floats  # by key
    document_counts: Ints  # by key, in the whole collection
    middle: Floats
    landmarks: Floats
    smoothed_landmarks: Floats

    def views(self, documents: Sequence[Features]) -> Views:
        fine = np.zeros((len(documents), len(self.middle)), np.float32)
        broad, fit = np.zeros_like(fine), np.zeros(len(documents), np.float32)
        is_word = (self.keys & KIND_MASK == WORD).astype(np.float32)
        for start in range(0, len(documents), _BATCH):
            batch = slice(start, start + _BATCH)
            weights = _tf_idf(documents[batch], self.keys, self.idf)
            fine[batch] = _centred(unit(topics := weights @ self.loadings), self.middle)
            near = _nearest(fine[batch], self.landmarks)
            broad[batch] = unit(near @ self.smoothed_landmarks)
            # The share of its words that are known, how much of it the topics hold, and how
            # near its neighbours are. Each alone tells a new subject badly.
            words = [np.count_nonzero(doc.keys & KIND_MASK == WORD) for doc in documents[batch]]
            known = with_values(weights, np.sign(weights.data)) @ is_word / np.maximum(words, 1)
            nearest = np.sort(near.data.reshape(len(words), -1))[:, -_NEAREST:]
            fit[batch] = known * lengths(topics) * nearest.mean(1)
        return Views(broad, fine, fit)

    def expected_coverage(self) -> float:
        """Estimate which share of a new document's words is known, as Good and Turing do."""
        counts = self.document_counts[self.keys & KIND_MASK == WORD]
        return float(counts[counts > 1].sum() / max(1, counts.sum()))

    def count_documents(self, documents: Sequence[Features]) -> Ints:
        """Count those of the documents that have each key."""
        columns = find_keys(self.keys, np.concatenate([doc.keys for doc in documents]))
        return np.bincount(columns[columns >= 0], minlength=len(self.keys)).astype(np.int32)


def fit_space(
    documents: Sequence[Features], wikis: Mapping[str, KnowledgeBase], seed: int
) -> Space:
    distinct = list({features.fingerprint(): features for features in documents}.values())
    rng = np.random.default_rng(seed)
    sample = [distinct[row] for row in rng.permutation(len(distinct))[:_SAMPLE]]
    keys, idf = _commonest_features(sample)
    weights = _tf_idf(sample, keys, idf)
    loadings = at_stored_precision(
        topic_loadings(weights, keys, [doc.lang for doc in sample], wikis, seed)
    )
    topics = unit(weights @ loadings)
    middle = at_stored_precision(topics.mean(0))
    vectors = _centred(topics, middle)
    landmarks = at_stored_precision(vectors[:_LANDMARKS])
    smoothed = at_stored_precision(_smoothed(vectors, landmarks))
    counts = np.zeros(len(keys), np.int32)
    space = Space(keys, idf, loadings, counts, middle, landmarks, smoothed)
    for start in range(0, len(documents), _BATCH):
        counts += space.count_documents(documents[start : start + _BATCH])
    return space


def _centred(topics: Floats, middle: Floats) -> Floats:
    return unit(np.subtract(topics, middle, dtype=np.float32))


def _commonest_features(sample: Sequence[Features]) -> tuple[Keys, Floats]:
    keys, counts = np.unique(np.concatenate([doc.keys for doc in sample]), return_counts=True)
    kept = np.sort((-counts).argsort(kind="stable")[:_MAX_FEATURES])
    return keys[kept], at_stored_precision(np.log((len(sample) + 1) / counts[kept]))


def _tf_idf(documents: Sequence[Features], keys: Keys, idf: Floats) -> Sparse:
    """Give unit rows, in which words, concepts and categories each have a fixed share."""
    found = np.concatenate([doc.keys for doc in documents])
    columns = find_keys(keys, found)
    known = columns >= 0
    rows = np.arange(len(documents)).repeat([len(doc.keys) for doc in documents])[known]
    counts = np.concatenate([doc.counts for doc in documents])[known].astype(np.float32)
    kinds = (found[known] & KIND_MASK).astype(np.intp)
    values = np.where(kinds == WORD, 1 + np.log(np.maximum(counts, 1)), counts)
    values *= idf[columns[known]]
    parts = rows * (KIND_MASK + 1) + kinds
    values *= KIND_WEIGHTS[kinds] / np.sqrt(np.bincount(parts, values**2) + 1e-12)[parts]
    offsets = rows.searchsorted(np.arange(len(documents) + 1))
    shape = (len(documents), len(keys))
    return unit_sparse_rows(sparse.csr_array((values, columns[known], offsets), shape))


def _nearest(vectors: Floats, landmarks: Floats) -> Sparse:
    """Give each vector's similarity to its nearest landmarks."""
    count = min(len(landmarks), int(np.clip(len(landmarks) // 10, 2, _NEIGHBOURS)))
    parts = []
    for start in range(0, len(vectors), _BATCH):
        scores = vectors[start : start + _BATCH] @ landmarks.T
        columns = best_columns(scores, count)
        values = np.maximum(np.take_along_axis(scores, columns, 1), 0)
        offsets = np.arange(0, columns.size + 1, count)
        parts.append(sparse.csr_array((values.ravel(), columns.ravel(), offsets), scores.shape))
    return sparse.csr_array(sparse.vstack(parts, "csr"))


def best_columns(scores: Floats, count: int) -> Ints:
    """Give the columns of each row's highest scores, in no order.

    Those lie in the groups of columns with the highest maxima, which are far quicker to find.
    """
    rows, width = scores.shape
    if (groups := width // _GROUP) < 2 * count:
        return scores.argpartition(-count, axis=1)[:, -count:]
    maxima = scores[:, : groups * _GROUP].reshape(rows, _GROUP, groups).max(1)
    members = maxima.argpartition(-count, axis=1)[:, -count:, None] + groups * np.arange(_GROUP)
    left_over = np.tile(np.arange(groups * _GROUP, width), (rows, 1))
    columns = np.hstack([members.reshape(rows, -1), left_over])
    best = np.take_along_axis(scores, columns, 1).argpartition(-count, axis=1)[:, -count:]
    return np.take_along_axis(columns, best, 1)


def _smoothed(vectors: Floats, landmarks: Floats) -> Floats:
    near = _nearest(vectors, landmarks)
    for _ in range(_SMOOTHING_PASSES):
        landmarks = unit(near.T @ vectors)
        vectors = unit(near @ landmarks)
    return landmarks
