"""Keeping a bookshelf in step with its collection. Nothing heavy is loaded until it is needed."""

from collections.abc import Callable
from collections.abc import Collection as Many
from dataclasses import dataclass, replace

from indexer.engine.queries import EVERYTHING, Facet, OneOf, Prefix, Search
from indexer.shelves.cells import ROOT, Cell, Cells
from indexer.shelves.fields import drop_overlays, write_labels
from indexer.shelves.storage import ShelfStorage
from indexer.store.collection import Collection
from indexer.store.entry import Entry
from indexer.store.steps import Apply, Edit, versions_of


@dataclass
class ShelvingStep:
    """Serves one run or edit."""

    collection: Collection
    storage: ShelfStorage
    _applied: Cells | None = None  # from which the run's documents got their labels

    @property
    def apply(self) -> Apply:
        if not (current := self.storage.current()):
            return _leave_unshelved
        from indexer.shelves.shelving import Shelver

        self._applied = self._applied or current[0]
        return Shelver(*current)

    def finish(self) -> None:
        if not (cells := self._cells()):
            return
        if self.storage.has_unused():
            drop_overlays(self.collection, self.storage.current_and_staged)
            self.storage.delete_unused()
        tops = [cells.prefix + top for top in cells.children(ROOT)]
        found = self.collection.index.search(
            Search(EVERYTHING, 0, facets=[Facet("shelf", len(tops), values=tops)])
        )
        if sum(count for _, count in found.facets[0]) < found.total:
            from indexer.shelves.shelving import shelve_the_rest

            shelve_the_rest(self.collection, self.storage)
        if not self.storage.is_counted():
            self._discard_unfinished()
            self.recount()
        versions = versions_of(self.collection, cells.by_source)
        names = (name for cell in cells.by_id.values() for name in cell.names)
        changed = {name.source for name in names if versions.get(name.source) != name.version}
        self._rename(Edit("correct", changed), self._unnamed(cells))
        if (old := self._applied) and (now := self.storage.cells()) and old.build == now.build:
            self._write_labels([id for id in now.by_id if old.label(id) != now.label(id)], now)

    def before_edit(self, edit: Edit) -> None:
        if edit.action == "erase" and any(self.storage.current_and_staged()):
            self._discard_unfinished()
        if not ((edit.removes or edit.rejected) and self._cells()):
            return
        self._rename(edit)
        if edit.action == "erase":
            self._drop_typical(set(edit.ids))
        if edit.removes and self.collection.count(leaving := OneOf("id", list(edit.ids))):
            from indexer.shelves.pruning import without_documents

            self.storage.revise_model(
                lambda model: without_documents(model, self.collection.scan(leaving))
            )

    def after_edit(self, edit: Edit) -> None:
        if self._cells():
            self._rename(Edit("correct", edit.ids))

    def recount(self) -> None:
        """Drop whatever rests on documents that left unannounced. That reads every document."""
        from indexer.shelves.pruning import recounted

        if cells := self._cells():
            typical = {id for cell in cells.by_id.values() for id in cell.typical}
            self._drop_typical(typical.difference(versions_of(self.collection, typical)))
            self.storage.revise_model(lambda model: recounted(model, self.collection.scan()))

    def _cells(self) -> Cells | None:
        return cells if (cells := self.storage.cells()) and self.collection.exists() else None

    def _unnamed(self, cells: Cells) -> list[str]:
        """Give the cells that lost their names with their documents, and now have some again."""
        values = [cells.prefix + x.id for x in cells.by_id.values() if x.is_renamed and not x.names]
        if not values:
            return []
        search = Search(OneOf("shelf", values), 0, facets=[Facet("shelf", len(values), "", values)])
        counts = self.collection.index.search(search).facets[0]
        return [value.removeprefix(cells.prefix) for value, _ in counts]

    def _rename(self, edit: Edit, unnamed: Many[str] = ()) -> None:
        def renamed(cells: Cells) -> list[Cell]:
            from indexer.shelves.renaming import Renamer

            own = [id for id in unnamed if id in cells.by_id]
            return Renamer(self.collection, cells, edit).changed_cells(own)

        if edit.ids or unnamed:
            self._revise(renamed)
        # Also after an earlier call that was killed before it had written the records.
        while (cells := self.storage.cells()) and (ids := self.storage.renamed()):
            self._write_labels(ids, cells)
            self.storage.clear_renamed(cells)

    def _drop_typical(self, ids: set[str]) -> None:
        self._revise(
            lambda cells: [
                replace(cell, typical=[id for id in cell.typical if id not in ids])
                for cell in cells.by_id.values()
                if not ids.isdisjoint(cell.typical)
            ]
        )

    def _revise(self, change: Callable[[Cells], list[Cell]]) -> None:
        while (cells := self.storage.cells()) and (changed := change(cells)):
            if self.storage.revise_cells(cells, changed):
                return

    def _write_labels(self, ids: list[str], cells: Cells) -> None:
        if ids:
            query = OneOf("shelf", [cells.prefix + id for id in ids])
            write_labels(self.collection, query, cells, self.storage.current_and_staged()[1])

    def _discard_unfinished(self) -> None:
        """A build that is running or was killed may hold an erased document's words."""
        current, staged = self.storage.current_and_staged()
        if self.collection.exists():
            drop_overlays(self.collection, lambda: [current])
            if staged:
                cells = self.storage.cells() or Cells("", ())
                write_labels(self.collection, Prefix("shelf", f"{staged}:"), cells)
        self.storage.discard_unfinished()


def _leave_unshelved(entries: list[Entry]) -> None:
    pass
