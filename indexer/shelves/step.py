"""What an indexing run is handed. It loads nothing heavy for a collection with no bookshelf."""

from dataclasses import dataclass

from indexer.shelves.storage import ShelfStorage
from indexer.store.collection import Collection
from indexer.store.entry import Entry
from indexer.store.steps import Apply, Edit


@dataclass(frozen=True)
class ShelvingStep:
    collection: Collection
    storage: ShelfStorage

    @property
    def apply(self) -> Apply:
        if not (current := self.storage.current()):
            return _leave_unshelved
        from indexer.shelves.shelving import Shelver

        return Shelver(*current)

    def finish(self) -> None:
        if self.storage.cells():
            from indexer.shelves.shelving import shelve_strays

            shelve_strays(self.collection, self.storage)

    def before_edit(self, edit: Edit) -> None:
        pass

    def after_edit(self, edit: Edit) -> None:
        pass


def _leave_unshelved(entries: list[Entry]) -> None:
    pass
