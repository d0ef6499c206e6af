"""Many documents' candidate names as one table, in which the spellings of a name are joined."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, count

import numpy as np
from scipy import sparse

from indexer.arrays import Floats, Ints, lengths_of
from indexer.matrices import Sparse
from indexer.shelves.candidates import MAX_WORDS, Candidate, Candidates, is_noun, name_key
from indexer.shelves.cells import Name
from indexer.shelves.words import Counts, Words
from indexer.store.steps import version_of

_NOUN_WEIGHTS = np.array([0, 0.35, 0.5, 0.6], np.float32)  # by its uses in the document
# Most words are in one or two documents. Among this many, those name no cell and are not looked at.
_MANY_DOCUMENTS, _FEW_HOLDERS = 2000, 2
_ANY_WIDTH = 2**31 - 1


class NameCollector:
    def __init__(self) -> None:
        self.words = Words()
        self.sources: list[tuple[str, int]] = []  # each document's id and version
        self.rejected: dict[int, set[str]] = {}  # by document
        self._label_numbers: defaultdict[Candidate, int] = defaultdict(count().__next__)
        self._labels: list[Sparse] = []  # weights, by document and number, of each batch
        self._words: list[Sparse] = []
        self.add([])  # so that there is a table in any case

    def add(self, documents: Sequence[Candidates]) -> Counts:
        """Also give the documents' words, counted."""
        for document in documents:
            if document.rejected:
                self.rejected[len(self.sources)] = document.rejected
            self.sources.append((document.entry.id, version_of(document.entry)))
        labels = [document.labels for document in documents]
        numbers = np.fromiter(map(self._label_numbers.__getitem__, chain(*labels)), np.int32)
        weights = np.fromiter(chain(*map(dict.values, labels)), np.float32)
        self._labels.append(_table(weights, numbers, lengths_of(labels)))
        counted = self.words.count([document.entry for document in documents])
        rows, words, uses = counted.commonest(MAX_WORDS)
        weights = -_NOUN_WEIGHTS.take(uses, mode="clip")
        self._words.append(_table(weights, words, np.bincount(rows, minlength=len(documents))))
        return counted

    def signed_weights(self) -> tuple[Sparse, list[Candidate]]:
        """Give the weights by document and candidate, a noun's as negative, and the candidates."""
        too_few = _FEW_HOLDERS if len(self.sources) > _MANY_DOCUMENTS else 0
        all_labels = list(self._label_numbers)
        labels, is_used = _stacked(self._labels, len(all_labels), too_few)
        kept = np.flatnonzero(is_used)
        words, is_used = _stacked(self._words, len(self.words), too_few)
        nouns = {
            number: Candidate(word, lang)
            for number, word, lang in self.words.items()
            if is_used[number] and is_noun(word, lang)
        }
        words, names = words[:, np.array(list(nouns), np.intp)], list(nouns.values())
        for row, rejected in self.rejected.items():
            for place in range(words.indptr[row], words.indptr[row + 1]):
                words.data[place] *= name_key(*names[words.indices[place]][:2]) not in rejected
        table = sparse.csr_array(sparse.hstack([labels[:, kept], words], "csr"))
        table.eliminate_zeros()
        return table, [all_labels[number] for number in kept.tolist()] + names


def _table(values: Floats, columns: Ints, sizes: Ints) -> Sparse:
    parts = values, columns.astype(np.int32), np.append(0, sizes.cumsum()).astype(np.int32)
    return sparse.csr_array(parts, (len(sizes), _ANY_WIDTH))


def _stacked(batches: list[Sparse], width: int, too_few: int) -> tuple[Sparse, list[bool]]:
    """Give one table, and for each column whether enough documents have it."""
    table = sparse.vstack(batches, "csr")
    table = sparse.csr_array((table.data, table.indices, table.indptr), (table.shape[0], width))
    return table, (np.bincount(table.indices, minlength=width) > too_few).tolist()


class NameTable:
    """`weights` has a row for each document as it was added, and a column for each of `names`."""

    def __init__(self, collected: NameCollector) -> None:
        self._sources, self._rejected = collected.sources, collected.rejected
        self._signed, self._candidates = collected.signed_weights()
        self._keys = [name_key(x.text, x.lang) for x in self._candidates]
        uses = np.bincount(self._signed.indices, minlength=len(self._keys))
        spellings = self._spellings(uses.tolist())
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
        for key, (text, *_), used in zip(keys, self._candidates, uses, strict=True):
            rank = (used, -len(text), text)
            best[key] = max(rank, best.get(key, rank))
        return [best[key][-1] for key in keys]
