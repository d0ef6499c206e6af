"""The names that one document could give to its cells: its labels and its nouns."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from indexer.labels.wikipedia import wikidata_of
from indexer.language.stopwords import stop_words
from indexer.language.tokens import base_form, is_term
from indexer.language.vague_words import vague_bases
from indexer.language.word_classes import NOUN, read_token
from indexer.shelves.words import words_of
from indexer.store.entry import THEME, Entry
from indexer.wiki.categories.names import is_sorting
from indexer.wiki.categories.table import OTHER

MAX_WORDS = 200  # of a document, the commonest
# How well a candidate is likely to describe its document. A shown label has from 0.7 to 1.
_TOP_WEIGHT, _CATEGORY_WEIGHT = 1.0, 0.7
_MAX_CACHED = 200_000


class Candidate(NamedTuple):
    text: str
    lang: str
    wikidata: str | None = None


class Candidates:
    """What the document has rejected is no candidate in any form, not even as a noun.

    `rejecting` are the names of further labels that it is about to reject.
    """

    def __init__(self, entry: Entry, rejecting: Iterable[str] = ()) -> None:
        self.entry, self._lang = entry, entry.tagging.lang
        names = (*(label.name for label in entry.meaning.rejected), *rejecting)
        added = (label.name for label in entry.meaning.labels if label.origin == "added")
        self.rejected = self._keys(names) - self._keys(added)  # as `name_key`s

    @cached_property
    def labels(self) -> dict[Candidate, float]:
        """Its shown labels and the steps of their paths, with their weights."""
        lang, meaning = self._lang, self.entry.meaning
        found: dict[Candidate, float] = {}
        for path in meaning.paths:
            for depth, step in enumerate(path):
                if step.name != OTHER and not is_sorting(step.name, lang):
                    weight = _CATEGORY_WEIGHT if depth else _TOP_WEIGHT
                    found[Candidate(_unqualified(step.name), lang, wikidata_of(step.id))] = weight
        for label in meaning.labels:
            # Themes change while the document does not.
            if label.scheme != THEME and label.name.lower() not in _function_words():
                weight = 0.7 + 0.3 * label.probability
                found[Candidate(_unqualified(label.name), lang, label.wikidata)] = weight
        return (
            {x: y for x, y in found.items() if not self.rejects(x.text)} if self.rejected else found
        )

    def has_label(self, name: str) -> bool:
        return name_key(name, self._lang) in self._label_keys

    def has_noun(self, name: str) -> bool:
        return name_key(name, self._lang) in self._noun_keys

    def rejects(self, name: str) -> bool:
        return name_key(name, self._lang) in self.rejected

    @cached_property
    def _label_keys(self) -> set[str]:
        # The first release stored a cell's names joined by commas, which a name may hold too.
        texts = [candidate.text for candidate in self.labels]
        return self._keys(x for text in texts for x in (text, *text.split(", ")))

    @cached_property
    def _noun_keys(self) -> set[str]:
        words = Counter(words_of(self.entry)).most_common(MAX_WORDS)
        return self._keys(word for word, _ in words if is_noun(word, self._lang)) - self.rejected

    def _keys(self, names: Iterable[str]) -> set[str]:
        return {name_key(name, self._lang) for name in names}


@lru_cache(_MAX_CACHED)
def name_key(name: str, lang: str) -> str:
    """Give what a name shares with its other cases and inflections."""
    return " ".join(base_form(word, lang) for word in _unqualified(name).lower().split())


def _unqualified(title: str) -> str:
    """Give "Mercury" for "Mercury (planet)"."""
    return title.partition(" (")[0]


@lru_cache(_MAX_CACHED)
def is_noun(word: str, lang: str) -> bool:
    """Tell whether a word is a noun that could name a subject."""
    folded = word.lower()
    if folded in _function_words() or not is_term(folded, stop_words(lang)):
        return False
    if (len(word) < 3 and not word.isupper()) or base_form(folded, lang) in vague_bases(lang):
        return False
    token = read_token(word, folded, lang)
    return token.word_class == NOUN and token.verb_odds < 0.5


@cache
def _function_words() -> frozenset[str]:
    """A catalogue record is often in another language than it states."""
    return stop_words("en") | stop_words("de")
