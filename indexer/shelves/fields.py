"""The fields `shelf` and `shelf_labels` of the records."""

from indexer.batches import batches
from indexer.engine.queries import Query
from indexer.shelves.cells import ROOT, Cells, path_to
from indexer.store.collection import Collection
from indexer.store.entry import Entry


def put_on_shelf(entry: Entry, shelf: str, cells: Cells, other_build: str | None = None) -> Entry:
    """Set both fields in place. The entry's place in `other_build` is kept."""
    kept = [value for value in entry.shelf if value.partition(":")[0] == other_build]
    entry.shelf = kept + [cells.prefix + cell for cell in path_to(shelf)]
    entry.shelf_labels = cells.path_labels(shelf)
    return entry


def write_labels(
    collection: Collection, query: Query, cells: Cells, other_build: str | None = None
) -> None:
    """Give the matching records the cells' labels. One that is on none of them gets none."""

    def change(entry: Entry) -> Entry:
        return put_on_shelf(entry, cells.shelf_among(entry.shelf) or ROOT, cells, other_build)

    for ids in batches(record["id"] for record in collection.index.scan(query, ())):
        collection.rewrite(ids, change)
