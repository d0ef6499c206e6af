"""Keeping what the vocabularies have learned in step with a collection."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from indexer.batches import batches
from indexer.engine.queries import OneOf, Range, Search
from indexer.store.collection import Collection
from indexer.store.entry import Entry
from indexer.store.search_fields import DECISIONS, decisions_digest
from indexer.store.steps import Apply, Edit

if TYPE_CHECKING:
    from indexer.subjects.feedback import Decided
    from indexer.subjects.scheme import VocabularyScheme

# The latest so many documents count at once. All of them count after `indexer train`.
MAX_CORRECTED, MAX_CATALOGUED = 20_000, 5_000
_AT_ONCE = 500


def source_name(collection: Collection) -> str:
    return f"{collection.name}@{collection.engine.url or 'embedded'}"


def decided(entry: Entry, scheme: "VocabularyScheme") -> "Decided":
    """Give a document's catalogued, accepted, added and rejected concepts."""
    from indexer.subjects.feedback import Decided

    labels, document, lang = entry.meaning, entry.document, entry.tagging.lang
    catalogued = scheme.catalogued(document.subjects, lang)
    own = [it for it in labels.of(scheme.name) if it.origin != "suggested"]
    rejected = {scheme.concept(it.id) for it in labels.rejected if it.scheme == scheme.name}
    accepted = {scheme.concept(it.id) for it in (*catalogued, *own)} - rejected
    concepts = [sorted(x for x in it if x is not None) for it in (accepted, rejected)]
    text, digest = scheme.suggester.text(document), decisions_digest(entry) or 0
    return Decided(entry.id, digest, text, concepts[0], concepts[1], bool(catalogued))


@dataclass(frozen=True)
class LearningStep:
    """It loads nothing heavy where no vocabulary is installed."""

    collection: Collection
    installed: Callable[[], Iterable["VocabularyScheme"]]

    @property
    def apply(self) -> Apply:
        return _leave

    def finish(self) -> None:
        source, used = source_name(self.collection), self.collection.profile().vocabs
        for scheme in self.installed():
            decisions = scheme.suggester.decisions
            known, wanted = decisions.digests(source), set[int]()
            if scheme.name in used and self.collection.exists():
                wanted = self._digests(Range(DECISIONS, high=-1), MAX_CATALOGUED)
                wanted -= set(scheme.suggester.records_of(source).values()) if wanted else set()
                wanted |= self._digests(Range(DECISIONS, low=1), MAX_CORRECTED)
            decisions.change(source, forget=(id for it, id in known.items() if it not in wanted))
            for digests in batches(sorted(wanted.difference(known)), _AT_ONCE):
                self._learn(scheme, list(self.collection.scan(OneOf(DECISIONS, digests))))

    def _digests(self, query: Range, limit: int) -> set[int]:
        search = Search(query, limit, sort="recency", descending=True, columns=[DECISIONS])
        return set(self.collection.index.search(search).columns[0])

    def before_edit(self, edit: Edit) -> None:
        source = source_name(self.collection)
        for scheme in () if edit.spares_subjects else self.installed():
            trained = scheme.suggester.records_of(source).keys() & edit.ids
            scheme.suggester.decisions.change(source, forget=edit.ids, hide=trained)

    def after_edit(self, edit: Edit) -> None:
        source = source_name(self.collection)
        schemes = [] if edit.spares_subjects else list(self.installed())
        used = self.collection.profile().vocabs if schemes else {}
        for entries in self._entries(edit.ids) if schemes else ():
            for scheme in schemes:
                trained = scheme.suggester.records_of(source)
                digests = {it.id: digest for it in entries if (digest := decisions_digest(it))}
                same = {id for id, digest in digests.items() if trained.get(id) == digest}
                scheme.suggester.decisions.change(source, show=same)
                new = {id for id, digest in digests.items() if digest > 0 or id not in same}
                if scheme.name in used:
                    self._learn(scheme, [entry for entry in entries if entry.id in new])

    def _entries(self, ids: Iterable[str]) -> Iterator[list[Entry]]:
        for batch in batches(ids, _AT_ONCE) if self.collection.exists() else ():
            yield list(self.collection.get(batch).values())

    def _learn(self, scheme: "VocabularyScheme", entries: list[Entry]) -> None:
        from indexer.subjects.feedback import rows_for

        source = source_name(self.collection)
        rows = rows_for(scheme.vocabulary, source, [decided(entry, scheme) for entry in entries])
        scheme.suggester.decisions.change(source, learn=rows)


def _leave(entries: list[Entry]) -> None:
    pass
