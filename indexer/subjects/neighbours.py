"""Candidates from the subjects of the most similar training records."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from indexer.arrays import Floats, Ints, group_max, group_sum
from indexer.matrices import Sparse
from indexer.subjects.pairs import (
    Features,
    Proposal,
    best_pairs,
    concepts_of,
    grouped,
    looked_up,
    paired,
    ranks,
    texts_of,
    with_standing,
)
from indexer.subjects.postings import best_columns, matrix_in, pruned, put_matrix
from indexer.subjects.tables import Tables
from indexer.subjects.texts import Batch

NEIGHBOURS, CANDIDATES = 60, 25
QUERY_TERMS, RECORDS_PER_TERM = 140, 800


def fit_neighbours(tables: Tables, vectors: Sparse, subjects: Sparse) -> None:
    put_matrix(tables, "postings", pruned(vectors.T.tocsr(), RECORDS_PER_TERM))
    tables["records.offsets"] = subjects.indptr.astype(np.int64)
    tables["records.values"] = subjects.indices.astype(np.int32)


class NeighbourSource:
    def __init__(self, tables: Tables, current: Ints, vectors: Callable[[Batch], Sparse]) -> None:
        self.subjects = tables.ragged("records")
        self._postings = matrix_in(tables, "postings", len(self.subjects.offsets) - 1)
        self._current, self._vectors = current, vectors
        self.hidden: Ints = np.zeros(0, np.intp)  # records that have been withdrawn since

    def nearest(self, batch: Batch) -> tuple[Ints, Ints, Floats]:
        """Give texts, their nearest records, and the cosines."""
        queries = pruned(self._vectors(batch), QUERY_TERMS)
        pairs, cosines = best_columns(queries, self._postings, NEIGHBOURS)
        kept = ~np.isin(concepts_of(pairs), self.hidden) if len(self.hidden) else ...
        return texts_of(pairs[kept]), concepts_of(pairs[kept]), cosines[kept]

    def propose(self, batch: Batch, earlier: Sequence[Proposal]) -> Proposal:
        texts, records, cosines = self.nearest(batch)
        places = ranks(texts, cosines)
        neighbour, at = self.subjects.select(records)
        concepts = self._current[self.subjects.values[at]]
        neighbour = neighbour[concepts >= 0]
        pairs, groups = grouped(paired(texts[neighbour], concepts[concepts >= 0]))

        def vote(weights: Floats) -> Floats:
            shares = weights / group_sum(texts, weights, batch.size)[texts]
            return group_sum(groups, shares[neighbour], len(pairs))

        sizes, cosines = self.subjects.lengths(records), cosines.astype(float)
        features = {
            "vote": vote(cosines**2),
            "near_vote": vote(cosines**6),
            "divided_vote": vote(cosines**2 / sizes),
            "voters": np.bincount(groups, minlength=len(pairs)),
            "nearest": group_max(groups, cosines[neighbour], len(pairs)),
            "nearest_place": group_max(groups, 1 / (1 + places[neighbour]), len(pairs)),
        }
        usual = group_sum(texts, cosines**2 * sizes, batch.size)
        usual /= group_sum(texts, cosines**2, batch.size) + 1e-12
        scores = (features["vote"] + features["near_vote"]) / 2
        describe = partial(_describe, pairs, features, usual)
        return Proposal(*best_pairs(pairs, scores, CANDIDATES), describe)


def _describe(known: Ints, features: Features, usual: Floats, pairs: Ints) -> Features:
    features = looked_up(known, features, pairs) | {"usual_subjects": usual[texts_of(pairs)]}
    return with_standing(features, pairs, "vote", "nearest")
