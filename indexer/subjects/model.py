"""The sources of candidates that training gives, read from a model's tables."""

from weakref import WeakKeyDictionary

import numpy as np

from indexer.matrices import Sparse
from indexer.subjects.names import NameSource
from indexer.subjects.neighbours import NeighbourSource
from indexer.subjects.pairs import Source
from indexer.subjects.profiles import ProfileSource
from indexer.subjects.relatives import RelativeSource
from indexer.subjects.tables import Tables
from indexer.subjects.terms import columns_of, count_terms, vectors
from indexer.subjects.texts import Batch
from indexer.subjects.vocabulary import Vocabulary


class Model:
    """The vocabulary may be a later edition than the one that it was trained with."""

    def __init__(self, vocabulary: Vocabulary, tables: Tables) -> None:
        self.tables, self._known_words = tables, vocabulary.tables["words"]
        self._vectors: WeakKeyDictionary[Batch, Sparse] = WeakKeyDictionary()
        current, counts = vocabulary.current, tables["name_counts"]
        old = current[: len(counts)]
        moved = ((old >= 0) & (old != np.arange(len(old)))).nonzero()[0]
        if len(current) > len(counts) or counts[moved].any():
            counts = np.pad(counts, ((0, len(current) - len(counts)), (0, 0), (0, 0)))
            np.add.at(counts, old[moved], counts[moved])
        self.neighbours = NeighbourSource(tables, current, self.vectors)
        self.profiles = ProfileSource(tables, current, self.vectors)
        self.sources: list[Source] = [
            NameSource(vocabulary, counts),
            self.neighbours,
            self.profiles,
            RelativeSource(vocabulary, tables),
        ]

    def hide(self, records: set[tuple[str, str]]) -> None:
        """Stop using these training records as similar ones. They are given by source and id."""
        source, ids = self.tables.strings("records.source")[0], self.tables.strings("records.ids")
        rows = [row for row, id in enumerate(ids if records else ()) if (source, id) in records]
        self.neighbours.hidden = np.array(rows, np.intp)

    def vectors(self, batch: Batch) -> Sparse:
        if batch not in self._vectors:
            counted = count_terms(batch, self._known_words)
            columns = columns_of(self.tables["terms"], counted)
            weights = self.tables["terms.weights"]
            self._vectors[batch] = vectors(counted.terms.offsets, columns, counted.counts, weights)
        return self._vectors[batch]
