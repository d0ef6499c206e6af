"""A knowledge base's concepts, names, links and terms. Each table is mapped on first use."""

from functools import cached_property
from pathlib import Path

import numpy as np

from indexer.arrays import Bools, Ints, Ragged, best_first
from indexer.language.keys import word_key
from indexer.wiki.manifest import Manifest
from indexer.wiki.store import Store, Strings
from indexer.wiki.tables import KeyTable, NameTable, PhraseTable, TermTable
from indexer.wiki.titles import normal_title, page_url, starting_with
from indexer.wiki.vectors import Vectors

_COMPLETIONS_PER_CONCEPT = 50  # how many redirects one concept may have among the best titles


class ConceptTables:
    """Concepts are articles, with or without text, and portals. They are numbered from 0."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.store = Store(path)
        self.manifest = manifest = Manifest.read(path)
        self.name, self.lang, self.content_hash = (
            manifest.name,
            manifest.lang,
            manifest.content_hash,
        )
        self.article_count, self.concept_count = manifest.article_count, manifest.concept_count

    def title(self, concept: int) -> str:
        return self._titles[concept]

    def titles(self, concepts: Ints) -> list[str]:
        """Give `title` of each concept, in less time."""
        return list(self._titles.take(concepts))

    def url(self, concept: int) -> str:
        return page_url(self.manifest.url_prefix, self.title(concept))

    def wikidata(self, concept: int) -> str | None:
        return f"Q{number}" if (number := self._wikidata[concept]) else None

    def concept(self, title: str) -> int | None:
        """Find a concept by its title or a redirect's."""
        key = word_key(normal_title(title, capitalise=self.manifest.capitalised))
        table, concepts = self._title_table
        row = table.row(key)
        return int(concepts[row]) if row >= 0 else None

    def concept_by_wikidata(self, item: str) -> int | None:
        if not (item[:1] in "Qq" and item[1:].isdecimal() and len(item) < 12):
            return None
        table, concepts = self._wikidata_table
        row = table.row(int(item[1:]))
        return int(concepts[row]) if row >= 0 else None

    def synonyms(self, concept: int, limit: int = 10) -> list[str]:
        """Give the redirects and anchors that seldom mean anything else, the most used first."""
        starts, texts = self._synonyms
        distinct = {self.title(concept).casefold(): ""}
        for row in range(starts[concept], starts[concept + 1]):
            if len(distinct) > limit:
                break
            text = " ".join(texts[row].split())
            distinct.setdefault(text.casefold(), text)
        return list(distinct.values())[1:]

    def complete(self, prefix: str, limit: int = 10) -> list[int]:
        """Give the most linked concepts that have a title or redirect with this beginning."""
        order, page_concepts = self._completion
        concepts = page_concepts[starting_with(self._titles, order, prefix)]
        if len(concepts) > (enough := limit * _COMPLETIONS_PER_CONCEPT):
            concepts = concepts[np.argpartition(-self.inlink_counts[concepts], enough)[:enough]]
        concepts = np.unique(concepts[~self.is_portal[concepts]])
        best: list[int] = concepts[best_first(self.inlink_counts[concepts] + 0.0)].tolist()
        if (exact := self.concept(prefix)) is not None and not self.is_portal[exact]:
            best = [exact, *(concept for concept in best if concept != exact)]
        return best[:limit]

    def senses(self, name: str) -> list[tuple[int, float]]:
        """Give what a name can mean, with commonness: as written, or else in any inflection."""
        from indexer.language.vocabulary import name_keys

        tables = (self.exact_names, self.base_names)
        for table, key in zip(tables, name_keys(name, self.lang), strict=True):
            if (row := table.row(key)) >= 0:
                span = slice(*table.senses.offsets[row : row + 2])
                concepts, shares = table.senses.values[span], table.commonness[span]
                return list(zip(concepts.tolist(), shares.tolist(), strict=True))
        return []

    @cached_property
    def is_portal(self) -> Bools:
        return self.store.array("is_portal")

    @cached_property
    def exact_names(self) -> NameTable:
        return NameTable(self.store, "exact_names")

    @cached_property
    def base_names(self) -> NameTable:
        return NameTable(self.store, "base_names")

    @cached_property
    def name_prefixes(self) -> KeyTable:
        """The base keys of every proper prefix of a name."""
        return KeyTable(self.store, "name_prefixes", suffix="")

    @cached_property
    def terms(self) -> TermTable:
        return TermTable(self.store)

    @cached_property
    def phrases(self) -> PhraseTable:
        return PhraseTable(self.store)

    @cached_property
    def article_terms(self) -> Ragged:
        """Each concept's terms, pooled over its sections, the most telling first."""
        return self.store.ragged("article_terms")

    @cached_property
    def article_term_counts(self) -> Ints:
        """Parallel to `article_terms`. Eight bits each, so counts stop at 255."""
        return self.store.array("article_term_counts")

    @cached_property
    def article_lengths(self) -> Ints:
        """The number of term occurrences in each concept's text; 0 if it has no text."""
        return self.store.array("article_lengths")

    @cached_property
    def links(self) -> Ragged:
        """The distinct concepts that each concept links to, in rising order."""
        return self.store.ragged("links")

    @cached_property
    def link_types(self) -> Ints:
        """Parallel to `links`: values of `LinkType`."""
        return self.store.array("link_types")

    @cached_property
    def inlinks(self) -> Ragged:
        """The concepts that link to each one, in rising order. All hubs keep the same sample."""
        return self.store.ragged("inlinks")

    @cached_property
    def inlink_counts(self) -> Ints:
        return self.store.array("inlink_counts")

    @cached_property
    def term_vectors(self) -> Vectors:
        return Vectors(self.path, "term")

    @cached_property
    def concept_vectors(self) -> Vectors:
        return Vectors(self.path, "concept")

    @cached_property
    def _titles(self) -> Strings:
        """The concepts' titles, and after them those of the redirects."""
        return self.store.strings("titles")

    @cached_property
    def _title_table(self) -> tuple[KeyTable, Ints]:
        return KeyTable(self.store, "title_table"), self.store.array("title_table.concepts")

    @cached_property
    def _completion(self) -> tuple[Ints, Ints]:
        return self.store.array("titles.order"), self.store.array("titles.concepts")

    @cached_property
    def _wikidata(self) -> Ints:
        return self.store.array("wikidata")

    @cached_property
    def _wikidata_table(self) -> tuple[KeyTable, Ints]:
        return KeyTable(self.store, "wikidata_table"), self.store.array("wikidata_table.concepts")

    @cached_property
    def _synonyms(self) -> tuple[Ints, Strings]:
        return self.store.array("synonyms.starts"), self.store.strings("synonyms")
