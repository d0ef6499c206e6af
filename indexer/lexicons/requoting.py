"""Replacing the examples whose documents have changed or left."""

from collections.abc import Collection as Many
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

import numpy as np

from indexer.engine.queries import Bool, OneOf
from indexer.language.detection import UNKNOWN
from indexer.lexicons.corpus import Corpus, Text
from indexer.lexicons.terms import Lexicon
from indexer.lexicons.themes import documents_using
from indexer.lexicons.tracing import quotes
from indexer.lexicons.usage import Usage
from indexer.store.collection import Collection
from indexer.store.entry import Entry
from indexer.store.steps import version_of


class Requoter:
    """Changes `lexicon` in place. The documents `leaving` count as gone."""

    def __init__(self, lexicon: Lexicon, collection: Collection, leaving: Many[str] = ()) -> None:
        self._lexicon, self._collection, self._leaving = lexicon, collection, set(leaving)
        self._entry = lru_cache(8)(self._load)
        self._corpus = lru_cache(8)(self._corpus_of)

    def requote(self, key: str) -> None:
        """Give a term a sentence from a document that is there.

        If no document has the term, a seed loses its example, and a proposal goes.
        """
        lexicon, source = self._lexicon, self._lexicon.sources.pop(key)
        if not (item := lexicon.quoted(key)):
            return
        for id in chain([source.id], self._documents_using(key)):
            if entry := self._entry(id):
                is_intact = quotes(entry, item.example)
                if example := item.example if is_intact else self._sentence(item.term, id):
                    lexicon.set_example(key, example)
                    lexicon.sources[key] = source._replace(id=id, version=version_of(entry))
                    return
        lexicon.set_example(key, "")
        lexicon.proposals.pop(key, None)

    def _documents_using(self, key: str) -> Iterator[str]:
        lang = self._lexicon.language(key)
        languages = [OneOf("lang", [lang, UNKNOWN])] if lang not in ("", UNKNOWN) else []
        query = Bool([documents_using([self._lexicon.spelling(key)])], filter=languages)
        yield from (record["id"] for record in self._collection.index.scan(query, ()))

    def _sentence(self, term: str, id: str) -> str:
        return Usage(self._corpus(id), [term]).examples(np.arange(1))[0].sentence

    def _load(self, id: str) -> Entry | None:
        return self._collection.get([id]).get(id) if id and id not in self._leaving else None

    def _corpus_of(self, id: str) -> Corpus:
        entry = self._entry(id)
        return Corpus([Text.of(entry)] if entry else [])
