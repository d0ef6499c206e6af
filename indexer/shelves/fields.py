"""The fields `shelf` and `shelf_labels` of the records.

Where the engine can, a build lays them over the records, which saves indexing those again.
"""

from collections.abc import Callable, Iterable

from indexer.batches import batches
from indexer.engine.protocol import Overlay
from indexer.engine.queries import Query, Record, id_key
from indexer.shelves.cells import ROOT, Cells, path_to
from indexer.store.collection import Collection
from indexer.store.entry import Entry

OWN_FIELDS = ("shelf", "shelf_labels")


def fields_for(shelf: str, cells: Cells) -> Record:
    values = [cells.prefix + cell for cell in path_to(shelf)]
    return {"shelf": values, "shelf_labels": cells.path_labels(shelf)}


def lay_over(collection: Collection, cells: Cells, shelves: Iterable[tuple[str, str]]) -> None:
    """Give the documents with these ids these shelves."""
    keys: dict[str, list[int]] = {}
    for id, shelf in shelves:
        keys.setdefault(shelf, []).append(id_key(id))
    new = Overlay("shelf", cells.prefix, [fields_for(x, cells) for x in keys], [*keys.values()])
    collection.index.change_overlays(lambda old: [x for x in old if x.prefix != new.prefix] + [new])


def drop_overlays(collection: Collection, kept: Callable[[], Iterable[str | None]]) -> None:
    """Drop those of all builds but the `kept` ones."""
    collection.index.change_overlays(
        lambda old: [x for x in old if x.field != "shelf" or x.prefix[:-1] in kept()]
    )


def put_on_shelf(entry: Entry, shelf: str, cells: Cells, other_build: str | None = None) -> Entry:
    """Set both fields in place. The entry's place in `other_build` is kept."""
    kept = [value for value in entry.shelf if value.partition(":")[0] == other_build]
    fields = fields_for(shelf, cells)
    entry.shelf, entry.shelf_labels = kept + fields["shelf"], fields["shelf_labels"]
    return entry


def write_labels(
    collection: Collection, query: Query, cells: Cells, other_build: str | None = None
) -> None:
    """Give the matching records the cells' labels. One that is on none of them gets none."""

    def change(entry: Entry) -> Entry:
        return put_on_shelf(entry, cells.shelf_among(entry.shelf) or ROOT, cells, other_build)

    def relabelled(overlay: Overlay) -> Overlay:
        if overlay.prefix != cells.prefix:
            return overlay
        shelves = (cells.shelf_among(fields["shelf"]) or ROOT for fields in overlay.fields)
        return overlay._replace(fields=[fields_for(shelf, cells) for shelf in shelves])

    collection.index.change_overlays(lambda overlays: list(map(relabelled, overlays)))
    waiting = (
        record["id"]
        for record in collection.index.scan(query, OWN_FIELDS)
        if record.get("shelf_labels", [])
        != cells.path_labels(cells.shelf_among(record["shelf"]) or ROOT)
    )
    for ids in batches(waiting):
        collection.rewrite(ids, change)
