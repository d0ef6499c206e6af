"""The names that documents offer for their cells' labels: tags, articles, categories and nouns."""

from collections import Counter

import numpy as np
from scipy import sparse

from indexer.arrays import Floats, Ints
from indexer.labels.wikipedia import wikidata_of
from indexer.language.stopwords import stop_words
from indexer.language.tokens import base_form, is_term
from indexer.language.word_classes import NOUN, read_token
from indexer.matrices import Sparse
from indexer.store.entry import Entry
from indexer.wiki.categories.names import is_sorting

_MAX_NAME = 36
_NOUNS = 16
_NOUN_WEIGHT, _CATEGORY_WEIGHT = 0.55, 0.45  # tags and articles have from 0.6 to 1


class _Nouns(dict[str, str]):
    """Gives a noun itself, and any other word as ""."""

    def __init__(self, lang: str) -> None:
        self._lang, self._stops = lang, stop_words(lang)

    def __missing__(self, word: str) -> str:
        folded = word.lower()
        reading = read_token(word, folded, self._lang) if is_term(folded, self._stops) else None
        is_noun = reading and reading.word_class == NOUN and reading.verb_odds < 0.5
        self[word] = noun = word if is_noun and (len(word) > 2 or word.isupper()) else ""
        return noun


class NameCollector:
    def __init__(self) -> None:
        self._nouns: dict[str, _Nouns] = {}
        self._numbers: dict[tuple[str, str, str | None], int] = {}  # name, language, Wikidata id
        self._columns: list[Ints] = []
        self._weights: list[Floats] = []

    def add(self, entry: Entry, words: list[str]) -> None:
        lang, meaning = entry.tagging.lang, entry.meaning
        if lang not in self._nouns:
            self._nouns[lang] = _Nouns(lang)
        nouns = Counter(filter(None, map(self._nouns[lang].__getitem__, words)))
        offers: dict[tuple[str, str, str | None], float] = {
            (noun, lang, None): _NOUN_WEIGHT for noun, _ in nouns.most_common(_NOUNS)
        }
        for path in meaning.paths_of("category"):
            topics = (step for step in path[1:] if not is_sorting(step.name, lang))
            offers |= {(x.name, lang, wikidata_of(x.id)): _CATEGORY_WEIGHT for x in topics}
        offers |= {(tag.text, lang, None): 0.6 + 0.4 * tag.weight for tag in meaning.tags}
        for label in meaning.articles:
            offers[label.title.partition(" (")[0], lang, label.wikidata] = 0.6 + 0.4 * label.weight
        numbers = [self._numbers.setdefault(offer, len(self._numbers)) for offer in offers]
        self._columns.append(np.array(numbers, np.int32))
        self._weights.append(np.fromiter(offers.values(), np.float32))

    def table(self) -> tuple[Sparse, list[str]]:
        """Give the weights by document and name, and the names in alphabetical order."""
        offered = np.concatenate([np.zeros(0, np.int32), *self._columns])
        spellings = self._spellings(np.bincount(offered).tolist())
        names = sorted(set(spellings) - {""})
        columns = dict(zip(names, range(len(names)), strict=True)) | {"": -1}
        found = np.array([columns[name] for name in spellings], np.int32)[offered]
        rows = np.arange(len(self._columns)).repeat([len(row) for row in self._columns])
        weights = np.concatenate([np.zeros(0, np.float32), *self._weights])
        parts = (weights[found >= 0], (rows[found >= 0], found[found >= 0]))
        table = sparse.csr_array(parts, shape=(len(self._columns), len(names)))
        table.data = np.minimum(table.data, 1)
        return table, names

    def _spellings(self, uses: list[int]) -> list[str]:
        """Give each offer the commonest among those with its words or its Wikidata id."""
        keys = [_words(name, lang) for name, lang, _ in self._numbers]
        named = zip(keys, self._numbers, strict=True)
        ids = dict(sorted((key, id) for key, (*_, id) in named if id))
        keys = [ids.get(key, key) for key in keys]
        best: dict[str, tuple[int, int, str]] = {}
        for key, (name, *_), count in zip(keys, self._numbers, uses, strict=True):
            rank = (count, -len(name), name if len(name) <= _MAX_NAME else "")
            best[key] = max(rank, best.get(key, rank))
        return [best[key][-1] for key in keys]


def _words(name: str, lang: str) -> str:
    return " ".join(base_form(word, lang) for word in name.lower().split())
