"""Many documents' candidate names as one table, in which the spellings of a name are joined."""

from collections import Counter
from itertools import filterfalse
from operator import neg

import numpy as np
from scipy import sparse

from indexer.arrays import Floats, Ints
from indexer.matrices import Sparse
from indexer.shelves.candidates import Candidate, Candidates, is_noun, name_key
from indexer.shelves.cells import Name
from indexer.store.steps import version_of

_NOUN_WEIGHTS = np.array([0, 0.35, 0.5, 0.6], np.float32)  # by its uses in the document
# Most words are in one or two documents. Among this many, those name no cell and are not looked at.
_MANY_DOCUMENTS, _FEW_HOLDERS = 2000, 2


class _WordNumbers(dict[str, int]):
    """Gives each new word of a language the next place in `candidates`."""

    def __init__(self, lang: str, candidates: list[Candidate]) -> None:
        self._lang, self._candidates = lang, candidates

    def __missing__(self, word: str) -> int:
        self[word] = number = len(self._candidates)
        self._candidates.append(Candidate(word, self._lang))
        return number


class NameCollector:
    def __init__(self) -> None:
        self.sources: list[tuple[str, int]] = []  # each document's id and version
        self.rejected: dict[int, set[str]] = {}  # by document
        self._candidates: list[Candidate] = []
        self._labels: dict[Candidate, int] = {}
        self._words: dict[str, _WordNumbers] = {}
        self._columns: list[Ints] = [np.zeros(0, np.int32)]
        self._values: list[Floats] = [np.zeros(0, np.float32)]  # weights, and words' uses negated

    def add(self, document: Candidates) -> None:
        if document.rejected:
            self.rejected[len(self.sources)] = document.rejected
        self.sources.append((document.entry.id, version_of(document.entry)))
        lang, labels, counts = document.entry.tagging.lang, document.labels, document.word_counts
        if lang not in self._words:
            self._words[lang] = _WordNumbers(lang, self._candidates)
        for label in filterfalse(self._labels.__contains__, labels):
            self._labels[label] = len(self._candidates)
            self._candidates.append(label)
        numbers = [*map(self._labels.get, labels), *map(self._words[lang].__getitem__, counts)]
        self._columns.append(np.array(numbers, np.int32))
        self._values.append(np.array([*labels.values(), *map(neg, counts.values())], np.float32))

    def signed_weights(self) -> tuple[Sparse, list[Candidate]]:
        """Give the weights by document and candidate, a noun's as negative, and the candidates."""
        offsets = np.cumsum(list(map(len, self._columns)))
        values, columns = np.concatenate(self._values), np.concatenate(self._columns)
        uses = np.clip(-values, 0, len(_NOUN_WEIGHTS) - 1).astype(np.int8)
        parts = (np.where(values > 0, values, -_NOUN_WEIGHTS[uses]), columns, offsets)
        table = sparse.csr_array(parts, (len(self.sources), len(self._candidates)))
        too_few = _FEW_HOLDERS if len(self.sources) > _MANY_DOCUMENTS else 0
        labels, candidates = set(self._labels.values()), self._candidates
        kept = [
            number
            for number in (np.bincount(columns) > too_few).nonzero()[0].tolist()
            if number in labels or is_noun(candidates[number].text, candidates[number].lang)
        ]
        return table[:, np.array(kept, np.intp)], [candidates[number] for number in kept]


class NameTable:
    """`weights` has a row for each document as it was added, and a column for each of `names`."""

    def __init__(self, collected: NameCollector) -> None:
        self._sources, self._rejected = collected.sources, collected.rejected
        self._signed, self._candidates = collected.signed_weights()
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
