"""Many documents' candidate names as one table, in which the spellings of a name are joined."""

from collections import Counter

import numpy as np
from scipy import sparse

from indexer.arrays import Floats, Ints
from indexer.matrices import Sparse
from indexer.shelves.candidates import Candidate, Candidates, name_key
from indexer.shelves.cells import Name
from indexer.store.steps import version_of


class NameCollector:
    def __init__(self) -> None:
        self.sources: list[tuple[str, int]] = []  # each document's id and version
        self.numbers: dict[Candidate, int] = {}
        self.rejected: dict[int, set[str]] = {}  # by document
        self._columns: list[Ints] = [np.zeros(0, np.int32)]
        self._weights: list[Floats] = [np.zeros(0, np.float32)]

    def add(self, document: Candidates) -> None:
        if document.rejected:
            self.rejected[len(self.sources)] = document.rejected
        self.sources.append((document.entry.id, version_of(document.entry)))
        weights = {noun: -weight for noun, weight in document.nouns.items()} | document.labels
        numbers = [self.numbers.setdefault(x, len(self.numbers)) for x in weights]
        self._columns.append(np.array(numbers, np.int32))
        self._weights.append(np.fromiter(weights.values(), np.float32))

    def signed_weights(self) -> Sparse:
        """Give the weights by document and candidate. That of a mere noun is negative."""
        offsets = np.cumsum(list(map(len, self._columns)))
        parts = (np.concatenate(self._weights), np.concatenate(self._columns), offsets)
        return sparse.csr_array(parts, (len(self.sources), len(self.numbers)))


class NameTable:
    """`weights` has a row for each document as it was added, and a column for each of `names`."""

    def __init__(self, collected: NameCollector) -> None:
        self._sources, self._rejected = collected.sources, collected.rejected
        self._candidates, self._signed = list(collected.numbers), collected.signed_weights()
        self._keys = [name_key(x.text, x.lang) for x in self._candidates]
        spellings = self._spellings(np.bincount(self._signed.indices).tolist())
        self.names = sorted(set(spellings))
        columns = dict(zip(self.names, range(len(self.names)), strict=True))
        self._column_of = np.array([columns[name] for name in spellings], np.int32)
        self._by_text = {
            x.text: columns[name] for x, name in zip(self._candidates, spellings, strict=True)
        }
        signed, shape = self._signed, (len(self._sources), len(self.names))
        parts = (abs(signed.data), self._column_of[signed.indices], signed.indptr.copy())
        self.weights: Sparse = sparse.csr_array(parts, shape)
        self.weights.sum_duplicates()
        self.weights.data = np.minimum(self.weights.data, 1)

    def columns_of(self, texts: list[str], among: Ints) -> list[int]:
        """Give the places in `among`, which are sorted columns, of the names with these texts."""
        columns = [self._by_text[text] for text in texts if text in self._by_text]
        return [int(among.searchsorted(column)) for column in columns if column in among]

    def rejected_nouns(self, rows: Ints) -> set[str]:
        """Give the names that one of these documents has rejected, and none has as a label."""
        if not (rejected := set().union(*(self._rejected.get(row, ()) for row in rows.tolist()))):
            return set()
        own = self._signed[rows]
        labels = set(self._column_of[own.indices[own.data > 0]].tolist())
        found = {self._column_of[x] for x in set(own.indices.tolist()) if self._keys[x] in rejected}
        return {self.names[column] for column in found - labels}

    def names_in(self, rows: Ints, columns: list[int]) -> list[Name]:
        """Spell these names as most of these documents do, each with a document that has it."""
        own, names = self._signed[rows], []
        for column in columns:
            places = (self._column_of[own.indices] == column).nonzero()[0]
            numbers = own.indices[places].tolist()
            uses = Counter(self._candidates[number].text for number in numbers)
            text = min(uses, key=lambda text: (text != self.names[column], -uses[text], text))
            spelt = next(number for number in numbers if self._candidates[number].text == text)
            places = places[[self._keys[number] == self._keys[spelt] for number in numbers]]
            row = rows[own.indptr.searchsorted(places[own.data[places].argmax()], "right") - 1]
            names.append(Name(text, *self._sources[row]))
        return names

    def _spellings(self, uses: list[int]) -> list[str]:
        """Give each candidate the commonest text among those with its words or its Wikidata id."""
        keyed = zip(self._keys, self._candidates, strict=True)
        ids = dict(sorted((key, x.wikidata) for key, x in keyed if x.wikidata))
        keys = [ids.get(key, key) for key in self._keys]
        best: dict[str, tuple[int, int, str]] = {}
        for key, (text, *_), count in zip(keys, self._candidates, uses, strict=True):
            rank = (count, -len(text), text)
            best[key] = max(rank, best.get(key, rank))
        return [best[key][-1] for key in keys]
