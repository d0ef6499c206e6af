"""Wikipedia's articles and categories as schemes, across the knowledge bases of a collection."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache

from indexer.arrays import Floats
from indexer.errors import NotFoundError
from indexer.labels.label import Correction, Label, Path
from indexer.labels.name_kinds import name_kind
from indexer.labels.scheme import Evidence, MarcHeading, Scheme, Wording
from indexer.wiki.categories.facets import facet_paths
from indexer.wiki.categories.fields import Weighted, top_features, top_probabilities
from indexer.wiki.categories.graph import CategoryGraph
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.term_weights import TermWeights

ARTICLE, CATEGORY = "article", "category"
_BY_ITEM, _BY_TITLE = "wd:", "title:"
# The first indicators say that a name is in direct order, as Wikipedia's titles are.
_NAME_FIELDS = {"person": ("600", "07"), "body": ("610", "27"), "place": ("651", " 7")}
_SYNONYMS = 8
_VOTING_LABELS = 10
_CACHED = 20_000
_log = logging.getLogger("indexer")


def page_id(title: str, wikidata: str | None) -> str:
    """Give an article's or category's id. Languages that share a Wikidata item share the id."""
    return _BY_ITEM + wikidata if wikidata else _BY_TITLE + title


def wikidata_of(id: str) -> str | None:
    return id.removeprefix(_BY_ITEM) if id.startswith(_BY_ITEM) else None


def crosses_languages(id: str) -> bool:
    """A bare title does not: "Gift" is two things."""
    return not id.startswith(_BY_TITLE)


class WikiSet:
    """Knowledge bases by language, opened when they are first needed."""

    def __init__(self, languages: Iterable[str], open: Callable[[str], KnowledgeBase]) -> None:
        self.languages, self._open = list(languages), open

    def get(self, lang: str) -> KnowledgeBase | None:
        """Give the one for this language, if any. Raises NotFoundError if it has been removed."""
        return self._open(lang) if lang in self.languages else None

    def all(self) -> list[KnowledgeBase]:
        return list(map(self._open, self.languages))

    @cached_property
    def installed(self) -> dict[str, KnowledgeBase]:
        """Give those that can be opened, for work that can do without the others."""
        wikis = {}
        for lang in self.languages:
            try:
                wikis[lang] = self._open(lang)
            except NotFoundError as error:
                _log.warning("%s Until then, queries are matched by their words alone.", error)
        return wikis


class _WikiScheme(Scheme, ABC):
    _marc_source: str

    def __init__(self, name: str, wikis: WikiSet) -> None:
        super().__init__(name, wikis.languages)
        self._wikis = wikis
        self._numbered = lru_cache(_CACHED)(self._make_label)
        self._titled = lru_cache(_CACHED)(self._find_title)

    @abstractmethod
    def _pages(self, kb: KnowledgeBase) -> KnowledgeBase | CategoryGraph: ...

    @abstractmethod
    def _number_by_title(self, kb: KnowledgeBase, title: str) -> int | None: ...

    @abstractmethod
    def _number_by_item(self, kb: KnowledgeBase, item: str) -> int | None: ...

    def _make_label(self, kb: KnowledgeBase, number: int) -> Label:
        pages = self._pages(kb)
        title, item = pages.title(number), pages.wikidata(number)
        return Label(self.name, page_id(title, item), title, 1.0, pages.url(number), item)

    def _find_title(self, kb: KnowledgeBase, title: str) -> Label | None:
        number = self._number_by_title(kb, title)
        return None if number is None else self._numbered(kb, number)

    def _find_id(self, kb: KnowledgeBase, id: str) -> Label | None:
        if id.startswith(_BY_TITLE):
            return self._titled(kb, id.removeprefix(_BY_TITLE))
        number = self._number_by_item(kb, item) if (item := wikidata_of(id)) else None
        return None if number is None else self._numbered(kb, number)

    def find(self, name: str, lang: str) -> Label | None:
        kb = self._wikis.installed.get(lang)
        return self._titled(kb, name) if kb else None

    def label(self, id: str, lang: str) -> Label | None:
        kb = self._wikis.installed.get(lang)
        return self._find_id(kb, id) if kb else None

    def covers(self, lang: str) -> bool:
        return self._wikis.get(lang) is not None

    def marc_heading(self, label: Label, lang: str) -> MarcHeading:
        item = f"http://www.wikidata.org/entity/{label.wikidata}" if label.wikidata else ""
        source = f"{self._marc_source}/{lang}"
        subfields = [("a", label.name), ("2", source), ("0", label.uri), ("1", item)]
        return MarcHeading("650", " 7", subfields)

    def plain_id(self, name: str) -> str:
        return page_id(name, None)

    def ids(self, name: str) -> tuple[str, ...]:
        return (name,) if name.startswith((_BY_ITEM, _BY_TITLE)) else super().ids(name)

    def name_of(self, id: str, lang: str | None) -> str:
        name = super().name_of(id, lang) if id.startswith(_BY_ITEM) else id
        return id.partition(":")[2] if name == id else name

    def current(self, correction: Correction, lang: str) -> Label:
        """Follow a renamed page by its Wikidata item, or else by its redirect."""
        title, item = correction.title, correction.wikidata
        kb, id = self._wikis.get(lang), page_id(title, item)
        known = (self._find_id(kb, id) or self._titled(kb, title)) if kb else None
        return known or Label(self.name, id, title, wikidata=item)


class ArticleScheme(_WikiScheme):
    cut = 0.39
    _marc_source = "wikipedia"

    def __init__(self, wikis: WikiSet) -> None:
        super().__init__(ARTICLE, wikis)
        self.list_name = "articles"
        self.wording = Wording("Wikipedia article", "Wikipedia articles", "Add an article")
        self._synonyms = lru_cache(_CACHED)(self._find_synonyms)

    def _pages(self, kb: KnowledgeBase) -> KnowledgeBase:
        return kb

    def _number_by_title(self, kb: KnowledgeBase, title: str) -> int | None:
        return kb.concept(title)

    def _number_by_item(self, kb: KnowledgeBase, item: str) -> int | None:
        return kb.concept_by_wikidata(item)

    def complete(self, prefix: str, lang: str, limit: int) -> list[Label]:
        """Give the senses of a whole name, then the titles that start so."""
        if not (kb := self._wikis.installed.get(lang)):
            return []
        senses = [concept for concept, _ in kb.senses(prefix)][: (limit + 1) // 2]
        concepts = list(dict.fromkeys([*senses, *kb.complete(prefix, limit)]))[:limit]
        return [self._numbered(kb, concept) for concept in concepts]

    def synonyms(self, label: Label, lang: str) -> Sequence[str]:
        kb = self._wikis.installed.get(lang)
        return self._synonyms(kb, label.name) if kb else ()

    def marc_heading(self, label: Label, lang: str) -> MarcHeading:
        heading, kb = super().marc_heading(label, lang), self._wikis.installed.get(lang)
        kind = name_kind(kb, label.name) if kb else None
        return MarcHeading(*_NAME_FIELDS[kind], heading.subfields) if kind else heading

    def _find_synonyms(self, kb: KnowledgeBase, title: str) -> Sequence[str]:
        concept = kb.concept(title)
        return () if concept is None else kb.synonyms(concept, _SYNONYMS)

    def size(self, lang: str) -> int | None:
        kb = self._wikis.get(lang)
        return kb.concept_count if kb else None


class CategoryScheme(_WikiScheme):
    has_tree = True
    cut = 0.37
    _marc_source = "wikipedia-category"

    def __init__(self, wikis: WikiSet, blocked: tuple[str, ...]) -> None:
        super().__init__(CATEGORY, wikis)
        self.list_name = "categories"
        self.wording = Wording("Category", "Categories", "Add a category")
        self._blocked, self._number = blocked, lru_cache(_CACHED)(_number)

    def _pages(self, kb: KnowledgeBase) -> CategoryGraph:
        return kb.categories

    def _number_by_title(self, kb: KnowledgeBase, title: str) -> int | None:
        return kb.categories.find(title)

    def _number_by_item(self, kb: KnowledgeBase, item: str) -> int | None:
        return kb.categories.find_by_wikidata(item)

    def complete(self, prefix: str, lang: str, limit: int) -> list[Label]:
        kb = self._wikis.installed.get(lang)
        return [self._numbered(kb, n) for n in kb.categories.complete(prefix, limit)] if kb else []

    def size(self, lang: str) -> int | None:
        kb = self._wikis.get(lang)
        return kb.categories.count if kb else None

    def fallback_top(self, lang: str) -> Label | None:
        kb = self._wikis.get(lang)
        return self._numbered(kb, kb.categories.other) if kb else None

    def paths(
        self, shown: Sequence[Sequence[Label]], lang: str, evidence: Evidence
    ) -> list[list[Path]]:
        if not (kb := self._wikis.get(lang)):
            return [[] for _ in shown]
        tops = top_probabilities(self.field_features(kb, evidence))
        return [self._paths(kb, *it) for it in zip(shown, tops, strict=True)]

    def _paths(self, kb: KnowledgeBase, labels: Sequence[Label], tops: Floats) -> list[Path]:
        """No path leads through a blocked category, or through anything filed under one."""
        graph, other = kb.categories, kb.categories.other
        numbers = [(self._number(kb, CATEGORY, label.name), label) for label in labels]
        direct = [(number, label.probability) for number, label in numbers if number is not None]
        found = [path for path, _ in facet_paths(graph, direct, tops)]
        added = [(number, label) for number, label in numbers if label.origin != "suggested"]
        if self._blocked:
            blocked, kept = _branches(kb, self._blocked), {number for number, _ in added}
            found = [
                _unblocked(path, lambda n: n in kept or n not in blocked, other) for path in found
            ]
        paths = [[self._numbered(kb, number) for number in path] for path in found if path]
        unknown = [label for number, label in added if number is None]
        return paths + [[self._numbered(kb, other), label] for label in unknown]

    def field_features(self, kb: KnowledgeBase, evidence: Evidence) -> Floats:
        """Give what speaks for each top category; see `top_features`."""

        def numbered(labels: Sequence[Label], scheme: str) -> Weighted:
            own = [label for label in labels if label.scheme == scheme][:_VOTING_LABELS]
            pairs = [(self._number(kb, scheme, it.name), it.probability) for it in own]
            return [(number, weight) for number, weight in pairs if number is not None]

        voters = ([numbered(it, name) for it in evidence.labels] for name in (ARTICLE, CATEGORY))
        return top_features(kb, evidence.terms, TermWeights(evidence.titles, kb.lang, kb), *voters)


def _number(kb: KnowledgeBase, scheme: str, title: str) -> int | None:
    return kb.concept(title) if scheme == ARTICLE else kb.categories.find(title)


@lru_cache(16)
def _branches(kb: KnowledgeBase, titles: tuple[str, ...]) -> frozenset[int]:
    graph = kb.categories
    roots = (number for number in map(graph.find, titles) if number is not None)
    return frozenset(n for root in roots for n in (root, *graph.descendants(root).tolist()))


def _unblocked(
    path: tuple[int, ...], is_allowed: Callable[[int], bool], other: int
) -> tuple[int, ...]:
    """A category has several parents, so a path may enter a blocked branch anywhere."""
    steps = tuple(filter(is_allowed, path))
    if steps in ((), (other,)):
        return ()
    return steps if steps[0] == path[0] else (other, *steps)
