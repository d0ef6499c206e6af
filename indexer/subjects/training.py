"""Training a model on records, and measuring it on some that were held out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from indexer.arrays import Bools, Ints, distinct, find_sorted
from indexer.matrices import Sparse, row_of_each_value
from indexer.subjects.calibration import Expectation, calibrated, expectation
from indexer.subjects.candidates import batches_of, candidates
from indexer.subjects.model import Model
from indexer.subjects.names import WAYS, NameSource
from indexer.subjects.neighbours import fit_neighbours
from indexer.subjects.pairs import Features, Source, concepts_of, paired, texts_of
from indexer.subjects.postings import pruned, put_matrix
from indexer.subjects.profile_fitting import fit_profiles
from indexer.subjects.relatives import COMPANIONS
from indexer.subjects.tables import Tables
from indexer.subjects.terms import (
    LEAST_TEXTS,
    Counts,
    columns_of,
    count_terms,
    term_weights,
    vectors,
)
from indexer.subjects.texts import Text
from indexer.subjects.trees import Trees, shipped_trees
from indexer.subjects.vocabulary import Vocabulary
from indexer.wiki.store import offsets_of

FOLDS, RANKED_RECORDS = 5, 8000  # the trees learn from about so many records, at most
OWN_TREES_FROM = 1000  # records; fewer do better with the shipped trees
_HELD_OUT = 0.15  # of those that the trees could learn from


class Example(NamedTuple):
    text: Text
    concepts: list[int]


class Ranked(NamedTuple):
    """Candidates for records, from models that had not seen them."""

    records: Ints
    pairs: Ints
    features: Features
    is_right: Bools


class Corpus:
    """The records, read once for all the models that are fitted on parts of them."""

    def __init__(self, vocabulary: Vocabulary, examples: Sequence[Example]) -> None:
        self.vocabulary, self.texts = vocabulary, [example.text for example in examples]
        columns = np.array([x for it in examples for x in sorted(it.concepts)], np.int32)
        offsets = offsets_of(np.array([len(it.concepts) for it in examples])).astype(np.int32)
        parts = np.ones(len(columns), np.float32), columns, offsets
        self.subjects = sparse.csr_array(parts, shape=(len(examples), vocabulary.size))
        self.right = paired(row_of_each_value(self.subjects), columns)
        names, order, counted, found, ways = NameSource(vocabulary), [], [], [], []
        for numbers, batch in batches_of(vocabulary, self.texts):
            order.append(numbers)
            counted.append(count_terms(batch, vocabulary.tables["words"]))
            pairs, in_ways = names.ways(batch)
            found.append(paired(numbers[texts_of(pairs)], concepts_of(pairs)))
            ways.append(in_ways)
        self._found, self._ways = np.concatenate(found), np.concatenate(ways)
        self._is_found_right = find_sorted(self.right, self._found) >= 0

        keys = np.sort(np.concatenate([it.terms.values for it in counted]))
        self._terms = distinct(keys)
        frequencies = np.diff(keys.searchsorted(self._terms), append=len(keys))
        self._terms = self._terms[frequencies >= LEAST_TEXTS[self._terms & 3]]
        blocks = []
        for terms, counts in counted:
            places = columns_of(self._terms, Counts(terms, counts))
            rows = np.append(0, (places >= 0).cumsum())[terms.offsets].astype(np.int32)
            cells = counts[places >= 0], places[places >= 0].astype(np.int32), rows
            blocks.append(sparse.csr_array(cells, shape=(len(rows) - 1, len(self._terms) or 1)))
        self._counts = sparse.vstack(blocks, format="csr")[np.concatenate(order).argsort()]

    def fit(self, is_used: Bools) -> Tables:
        """Fit all of a model but its trees, on these records."""
        rows = is_used.nonzero()[0]
        counts, subjects = self._counts[rows], self.subjects[rows]
        frequencies = np.bincount(counts.indices, minlength=len(self._terms))
        weights = term_weights(self._terms, frequencies, len(rows))
        tables = Tables({"terms": self._terms, "terms.weights": weights})
        matrix = vectors(counts.indptr, counts.indices, counts.data, weights)
        del counts
        fit_neighbours(tables, matrix, subjects)
        fit_profiles(tables, matrix, subjects)
        put_matrix(tables, "companions", _companions(subjects))
        size, is_counted = self.vocabulary.size, is_used[texts_of(self._found)]
        tables["name_counts"] = name_counts = np.zeros((size, len(WAYS) + 1, 2), np.int32)
        name_counts[:, -1, 0] = np.bincount(subjects.indices, None, size)
        for way in range(len(WAYS)):
            found = is_counted & self._ways[:, way]
            for column, kept in enumerate((found, found & self._is_found_right)):
                name_counts[:, way, column] = np.bincount(
                    concepts_of(self._found[kept]), None, size
                )
        return tables

    def ranked(self, sources: Sequence[Source], records: Ints) -> Ranked:
        parts = []
        for numbers, batch in batches_of(self.vocabulary, [self.texts[it] for it in records]):
            pairs, features = candidates(sources, batch)
            pairs = paired(records[numbers][texts_of(pairs)], concepts_of(pairs))
            parts.append(
                Ranked(records[numbers], pairs, features, find_sorted(self.right, pairs) >= 0)
            )
        return joined(parts)

    def cross_ranked(self) -> Ranked:
        """Give candidates for random records, each from a model that was fitted without it."""
        count = len(self.texts)
        order = np.random.default_rng(0).permutation(count)
        size = min(-(-count // FOLDS), RANKED_RECORDS)
        parts = []
        for first in range(0, min(count, RANKED_RECORDS), size):
            is_used = np.ones(count, bool)
            is_used[order[first : first + size]] = False
            sources = Model(self.vocabulary, self.fit(is_used)).sources
            parts.append(self.ranked(sources, order[first : first + size]))
        return joined(parts)


def train(vocabulary: Vocabulary, examples: Sequence[Example]) -> tuple[Tables, Trees, Expectation]:
    """It takes two records or more, each with a concept."""
    corpus = Corpus(vocabulary, examples)
    trees, expected = _fit_ranking(corpus, corpus.cross_ranked())
    return corpus.fit(np.ones(len(examples), bool)), trees, expected


def _fit_ranking(corpus: Corpus, ranked: Ranked) -> tuple[Trees, Expectation]:
    held_out = np.random.default_rng(0).permutation(ranked.records)
    trees = shipped_trees("few_records")
    if len(held_out) >= OWN_TREES_FROM:
        from indexer.subjects.tree_fitting import fit_trees

        fewer = held_out[: round(_HELD_OUT * len(held_out))]
        rest = subset(ranked, ~np.isin(texts_of(ranked.pairs), fewer))
        if 0 < rest.is_right.sum() < len(rest.pairs):
            trees, held_out = fit_trees(rest.features, rest.is_right), fewer
    held = subset(ranked, np.isin(texts_of(ranked.pairs), held_out))
    trees = calibrated(trees, held.features, held.is_right)
    wanted = np.diff(corpus.subjects.indptr)[np.sort(held_out)]
    texts = np.sort(held_out).searchsorted(texts_of(held.pairs))
    return trees, expectation(texts, trees.probabilities(held.features), held.is_right, wanted)


def joined(parts: Sequence[Ranked]) -> Ranked:
    records, pairs, features, is_right = zip(*parts, strict=True)
    columns = {name: np.concatenate([it[name] for it in features]) for name in features[0]}
    return Ranked(np.concatenate(records), np.concatenate(pairs), columns, np.concatenate(is_right))


def subset(ranked: Ranked, kept: Bools) -> Ranked:
    features = {name: values[kept] for name, values in ranked.features.items()}
    return Ranked(ranked.records, ranked.pairs[kept], features, ranked.is_right[kept])


def _companions(subjects: Sparse) -> Sparse:
    """For each concept, the share of its records that have each other one."""
    together = (subjects.T @ subjects).tocsr()
    counts, rows = together.diagonal(), row_of_each_value(together)
    together.data = np.where(rows == together.indices, 0, together.data / (counts[rows] + 2))
    together.eliminate_zeros()
    return pruned(together, COMPANIONS)
