"""Which documents and labels an export holds."""

from collections.abc import Collection as Names
from collections.abc import Iterator
from dataclasses import dataclass, replace

from indexer.engine.queries import EVERYTHING, Query
from indexer.labels.schemes import Schemes
from indexer.store import records
from indexer.store.collection import Collection
from indexer.store.entry import Entry


@dataclass(frozen=True, slots=True)
class Selection:
    """The defaults choose everything, at the collection's own cut."""

    schemes: Names[str] = ()
    min_weight: float | None = None
    reviewed: bool = False
    changed_since: float = 0.0  # seconds since 1970
    query: Query | None = None

    @property
    def is_whole(self) -> bool:
        return replace(self, min_weight=None) == Selection()

    def entries(self, collection: Collection, fields: tuple[str, ...]) -> Iterator[Entry]:
        """Give the chosen documents with the chosen labels. `fields` are those of `records`."""
        schemes = collection.schemes()
        needs_tagging = self.min_weight is not None or fields == records.STORED
        read = records.from_record if needs_tagging else records.labelled_entry
        found = (
            collection.index.scan(self.query or EVERYTHING, fields) if collection.exists() else ()
        )
        for entry in map(read, found):
            if entry.changed_at >= self.changed_since and (entry.reviewed_at or not self.reviewed):
                yield self.shown(entry, schemes)

    def shown(self, entry: Entry, schemes: Schemes) -> Entry:
        """Give the entry, or a copy of it, with the chosen labels alone."""
        if self.min_weight is None and not self.schemes:
            return entry
        entry = replace(entry, meaning=(meaning := replace(entry.meaning)))
        if self.min_weight is not None:
            entry.recut(schemes, self.min_weight)
        if self.schemes:
            meaning.labels = [label for label in meaning.labels if label.scheme in self.schemes]
            meaning.paths = [path for path in meaning.paths if path[0].scheme in self.schemes]
        return entry
