"""Candidates from each subject's profile: the terms of its training records.

Each term lists the subjects that it says most about. An entry has three weights: in the subject's
centroid, in its linear classifier, and the share of the term's records that have the subject.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from indexer.arrays import Floats, Ints, group_max, group_sum
from indexer.matrices import Sparse
from indexer.subjects.pairs import (
    Features,
    Proposal,
    concepts_of,
    paired,
    ranks,
    texts_of,
    with_standing,
)
from indexer.subjects.postings import best_columns, gathered, matrix_in, pruned
from indexer.subjects.tables import Tables
from indexer.subjects.texts import Batch

CANDIDATES, QUERY_TERMS = 25, 200
_TEXTS_AT_ONCE = 16


class ProfileSource:
    def __init__(self, tables: Tables, current: Ints, vectors: Callable[[Batch], Sparse]) -> None:
        self._tables, self._vectors = tables, vectors
        self._concepts = current[tables["profiles.concepts"]]
        self._centroids = matrix_in(tables, "profiles", len(self._concepts))
        # Where an edition has merged subjects, the commoner one's profile serves.
        order = tables["profiles.records"].argsort(kind="stable")
        self._profile_of = np.full(len(current) + 1, -1)
        self._profile_of[self._concepts[order]] = order

    def propose(self, batch: Batch, earlier: Sequence[Proposal]) -> Proposal:
        queries = pruned(self._vectors(batch), QUERY_TERMS)
        pairs, cosines = best_columns(queries, self._centroids, CANDIDATES)
        concepts = self._concepts[concepts_of(pairs)]
        kept = (concepts >= 0) & (self._profile_of[concepts] == concepts_of(pairs))
        pairs = paired(texts_of(pairs[kept]), concepts[kept])
        return Proposal(pairs, cosines[kept], partial(self._describe, queries))

    def shared_terms(self, query: Sparse, concept: int) -> tuple[Ints, Floats]:
        """Give one text's terms that the concept's profile has, in order, and what each adds."""
        _, entries, weights = overlap(
            query, self._centroids, np.zeros(1, int), self._profile_of[[concept]]
        )
        terms = self._centroids.indptr.searchsorted(entries, "right") - 1
        return terms, weights * self._centroids.data[entries]

    def _describe(self, queries: Sparse, pairs: Ints) -> Features:
        tables, count = self._tables, len(pairs)
        profiles = self._profile_of[concepts_of(pairs)]
        pair, entries, weights = overlap(queries, self._centroids, texts_of(pairs), profiles)
        shares = tables["profiles.shares"][entries].astype(np.float32)
        linear = group_sum(pair, weights * tables["profiles.linear"][entries], count)
        features = {
            "records": np.append(tables["profiles.records"], 0)[profiles],
            "centroid": group_sum(pair, weights * self._centroids.data[entries], count),
            "linear": np.exp(linear + np.append(tables["profiles.biases"], -2)[profiles]),
            "best_term": group_max(pair, shares, count),
            "best_weighted_term": group_max(pair, shares * weights, count),
            "term_shares": group_sum(pair, shares * weights**2, count),
            "strong_terms": group_sum(pair, shares**2 * weights, count),
            "covered": group_sum(pair, weights**2, count),
        }
        # A classifier has only learned from records to which its centroid was among the nearest.
        features["centroid_place"] = ranks(texts_of(pairs), features["centroid"])
        features["linear"] /= 1 + features["centroid_place"] / CANDIDATES
        features["linear_place"] = ranks(texts_of(pairs), features["linear"])
        return with_standing(features, pairs, "centroid", "linear", "term_shares")


def overlap(
    queries: Sparse, profiles: Sparse, texts: Ints, columns: Ints
) -> tuple[Ints, Ints, Floats]:
    """For pairs of a query and a profile, in the order of the queries, find the terms of both.

    Give each one's pair, its entry in `profiles`, and its weight in the query. A column may be -1.
    """
    width = profiles.shape[1] + 1
    pair_at = np.full(_TEXTS_AT_ONCE * width, -1, np.int32)
    found = []
    for first, hits, offsets, weights in gathered(queries, profiles, _TEXTS_AT_ONCE):
        span = slice(*texts.searchsorted([first, first + _TEXTS_AT_ONCE]))
        cells = (texts[span] - first) * width + columns[span] % width
        pair_at[cells] = np.arange(span.start, span.stop)
        rows = np.arange(0, (len(offsets) - 1) * width, width)
        pairs = pair_at.take(rows.repeat(np.diff(hits.indptr[offsets])) + hits.indices)
        pair_at[cells] = -1
        shared = (pairs >= 0).nonzero()[0]
        sizes = np.diff(shared.searchsorted(hits.indptr))
        terms = queries.indices[queries.indptr[first] :][: len(weights)]
        entries = shared + (profiles.indptr[terms] - hits.indptr[:-1]).repeat(sizes)
        found.append((pairs[shared], entries.astype(np.int32), weights.repeat(sizes)))
    pairs, entries, weights = map(np.concatenate, zip(*found, strict=True))
    return pairs, entries, weights
