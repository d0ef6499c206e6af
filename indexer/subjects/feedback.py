"""Letting people's decisions count for similar texts, with no training."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from indexer.arrays import Floats, Ints, Ragged, distinct, find_sorted, group_sum
from indexer.matrices import Sparse
from indexer.subjects.candidates import batches_of
from indexer.subjects.decisions import Row
from indexer.subjects.pairs import concepts_of, looked_up, paired, ranks, summed, texts_of
from indexer.subjects.postings import best_columns, pruned
from indexer.subjects.tables import rows_of
from indexer.subjects.terms import STEM, Counts, count_terms
from indexer.subjects.texts import Batch, Text
from indexer.subjects.vocabulary import Vocabulary
from indexer.wiki.store import offsets_of

_TERMS, _NEIGHBOURS, _DOCUMENTS_PER_TERM = 150, 30, 400
# A decision on a text with the cosine `_EVEN` weighs as much as the model's own estimate.
_UNRELATED, _EVEN = 0.05, 0.22
# A record that only came with its subjects weighs less, and less again beside a trained model.
CATALOGUED, CATALOGUED_BESIDE_MODEL = 0.1, 0.03
_PATIENCE = 10  # so many rejections, and no acceptance, halve a subject's weight everywhere


class Decided(NamedTuple):
    id: str
    digest: int  # above 0 if a person has decided, and not only the record's cataloguer
    text: Text
    accepted: Sequence[int]
    rejected: Sequence[int]
    is_complete: bool


def rows_for(vocabulary: Vocabulary, source: str, documents: Sequence[Decided]) -> list[Row]:
    rows = []
    for numbers, batch in batches_of(vocabulary, [it.text for it in documents]):
        terms, counts = _stems(batch, vocabulary)
        for row, number in enumerate(numbers.tolist()):
            it, span = documents[number], slice(*terms.offsets[row : row + 2])
            concepts = (np.array(x, "<i4").tobytes() for x in (it.accepted, it.rejected))
            words = terms.values[span].astype("<u4").tobytes(), counts[span].tobytes()
            rows.append(Row(source, it.id, it.digest, it.is_complete, *concepts, *words))  # type: ignore[call-arg]
    return rows


def _stems(batch: Batch, vocabulary: Vocabulary) -> Counts:
    terms, counts = count_terms(batch, vocabulary.tables["words"])
    kept = (terms.values & 3 == STEM).nonzero()[0]
    texts = rows_of(terms)
    kept = kept[ranks(texts[kept], counts[kept]) < _TERMS]
    offsets = offsets_of(np.bincount(texts[kept], minlength=batch.size))
    return Counts(Ragged(offsets, terms.values[kept]), counts[kept])


def _joined(blobs: Sequence[bytes], dtype: str) -> Ragged:
    sizes = np.array([len(blob) for blob in blobs]) // np.dtype(dtype).itemsize
    return Ragged(offsets_of(sizes), np.frombuffer(b"".join(blobs), dtype))


class Feedback:
    def __init__(self, vocabulary: Vocabulary, rows: Sequence[Row], is_trained: bool) -> None:
        """There must be a row."""
        self._vocabulary, self.ids = vocabulary, [row.id for row in rows]
        self.accepted = _joined([row.accepted for row in rows], "<i4")
        self._rejected = _joined([row.rejected for row in rows], "<i4")
        self._is_complete = np.array([row.is_complete for row in rows], bool)
        self._is_by_person = np.array([row.digest > 0 for row in rows])
        self._catalogued = CATALOGUED_BESIDE_MODEL if is_trained else CATALOGUED
        terms = _joined([row.terms for row in rows], "<u4")
        self._terms, columns, frequencies = np.unique(
            terms.values, return_inverse=True, return_counts=True
        )
        # The 50 keeps a few documents from making their own common words count for little.
        self._idf = np.log1p((len(rows) + 50) / (np.append(frequencies, 0) + 3.0))
        counts = _joined([row.counts for row in rows], "u1").values
        vectors = self._vectors(Counts(terms, counts), columns)
        self._postings = pruned(vectors.T.tocsr(), _DOCUMENTS_PER_TERM)
        accepted, rejected = (
            np.bincount(self.current(it.values) + 1, minlength=vocabulary.size + 1)[1:]
            for it in (self.accepted, self._rejected)
        )
        self._trust = (_PATIENCE + accepted) / (_PATIENCE + accepted + rejected)

    def current(self, concepts: Ints) -> Ints:
        """A process that has the edition before may meet concepts that it does not know."""
        known = np.append(self._vocabulary.current, -1)
        current: Ints = known[np.minimum(concepts, len(known) - 1)]
        return current

    def _vectors(self, counted: Counts, columns: Ints) -> Sparse:
        """Terms that no document here has, whose column is -1, share a last, empty one."""
        texts, size = rows_of(counted.terms), len(counted.terms.offsets) - 1
        values = self._idf[columns] * (1 + np.log(counted.counts, dtype=float))
        values /= np.sqrt(group_sum(texts, values**2, size))[texts]
        parts = values.astype(np.float32), columns % len(self._idf), counted.terms.offsets
        return sparse.csr_array(parts, shape=(size, len(self._idf)))

    def nearest(self, batch: Batch) -> tuple[Ints, Ints, Floats]:
        """Give texts, the documents here that are like them, and how much each counts."""
        counted = _stems(batch, self._vocabulary)
        queries = self._vectors(counted, find_sorted(self._terms, counted.terms.values))
        pairs, cosines = best_columns(queries, self._postings, _NEIGHBOURS)
        pairs, cosines = pairs[cosines > _UNRELATED], cosines[cosines > _UNRELATED]
        return (
            texts_of(pairs),
            concepts_of(pairs),
            ((cosines - _UNRELATED) / (_EVEN - _UNRELATED)) ** 2,
        )

    def applied(self, batch: Batch, pairs: Ints, weights: Floats) -> tuple[Ints, Floats]:
        """Give the sorted candidates, with any further ones, and their weights after the decisions.

        A weight becomes the mean of the model's estimate and the similar documents' decisions.
        """
        texts, documents, likeness = self.nearest(batch)
        votes = likeness * np.where(self._is_by_person[documents], 1, self._catalogued)
        complete = self._is_complete[documents] * likeness * self._catalogued

        def tally(concepts: Ragged, votes: Floats) -> tuple[Ints, Floats]:
            document, at = concepts.select(documents)
            current = self.current(concepts.values[at])
            return summed(
                paired(texts[document], current)[current >= 0], votes[document][current >= 0]
            )

        accepted, rejected = tally(self.accepted, votes), tally(self._rejected, 2 * likeness)
        every = distinct(np.append(pairs, accepted[0]))
        own, pro, contra, counted = (
            looked_up(known, {"": values}, every)[""]
            for known, values in (
                (pairs, weights),
                accepted,
                rejected,
                tally(self.accepted, complete),
            )
        )
        lacking = group_sum(texts, complete, batch.size)[texts_of(every)] - counted
        return every, (own * self._trust[concepts_of(every)] + pro) / (1 + pro + contra + lacking)
