"""Building a collection's bookshelf, and writing each document's shelf into its record."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from threadpoolctl import threadpool_limits

from indexer.batches import batches
from indexer.engine.queries import Prefix, Record
from indexer.errors import IndexerError
from indexer.progress import OnProgress, tracked
from indexer.shelves.bookshelf import Bookshelf, TrainingSet, train_bookshelf
from indexer.shelves.cells import Cells
from indexer.shelves.features import features_of
from indexer.shelves.fields import OWN_FIELDS, drop_overlays, lay_over, put_on_shelf
from indexer.shelves.packing import pack, unpack
from indexer.shelves.settings import ShelfSettings
from indexer.shelves.storage import ShelfStorage, build_id
from indexer.shelves.succession import with_predecessors
from indexer.store.collection import Collection
from indexer.store.entry import Entry
from indexer.store.steps import version_of, versions_of

# Each write is a commit, after which the engine merges what it holds: so few, as memory allows.
_BATCH, _BATCH_CHARACTERS = 2500, 8_000_000
# By id: the shelf, and the version of the document that it was chosen for.
Places = dict[str, tuple[str, int]]


@dataclass
class Shelver:
    """Shelves documents by one build, without retraining. It can be sent to a worker."""

    cells: Cells
    model: bytes

    @cached_property
    def _bookshelf(self) -> Bookshelf:
        return unpack(self.model)

    def shelves_of(self, entries: list[Entry]) -> list[str]:
        return self._bookshelf.place(features_of(entries))

    def __call__(self, entries: list[Entry]) -> None:
        for entry, shelf in zip(entries, self.shelves_of(entries), strict=True):
            # A restored document goes back to its shelf, though the model has lost its words.
            put_on_shelf(entry, self.cells.shelf_among(entry.shelf) or shelf, self.cells)


def build_bookshelf(
    collection: Collection, storage: ShelfStorage, settings: ShelfSettings, report: OnProgress
) -> tuple[dict[str, float], bool]:
    """Give the seconds of each phase, and whether a document that was read has left since."""
    wikis, clock = collection.wikis(), [time.perf_counter()]
    documents = TrainingSet(tracked(collection.scan(), "Reading", collection.count(), report))
    if not documents.ids:
        return {}, False
    clock.append(time.perf_counter())
    report("Learning", 0, 0)
    with threadpool_limits(1):  # threads round differently, which would give another build
        training = train_bookshelf(documents, wikis, settings)
    places = dict(
        zip(documents.ids, zip(training.shelves, documents.versions, strict=True), strict=True)
    )
    cells, model = training.cells, pack(training.bookshelf)
    build, old = build_id(cells, model), None
    with suppress(IndexerError):  # a build is the way out of a damaged or unknown one
        old = storage.cells()
    if old and old.build == build:
        cells = [replace(cell, predecessors=old.by_id[cell.id].predecessors) for cell in cells]
    elif old:
        moves = zip(map(old.shelf_among, documents.places), training.shelves, strict=True)
        cells = with_predecessors(cells, old, ((was, now) for was, now in moves if was))
    sizes = dict(zip(documents.ids, documents.sizes, strict=True))
    del documents  # most of the memory, which the engine's writer now needs
    clock.append(time.perf_counter())
    shelver = Shelver(storage.stage(build, cells, model), model)
    _switch_to(shelver, places, sizes, collection, storage, report)
    clock.append(time.perf_counter())
    phases = zip(("reading", "training", "writing"), pairwise(clock), strict=True)
    seconds = {phase: round(end - start, 2) for phase, (start, end) in phases}
    return seconds, len(versions_of(collection, places)) < len(places)


def _switch_to(
    shelver: Shelver,
    places: Places,
    sizes: dict[str, int],
    collection: Collection,
    storage: ShelfStorage,
    report: OnProgress,
) -> None:
    cells = shelver.cells
    # A build that was cut short, or the same one again, has placed some records already.
    is_placed = {
        record["id"]: _is_on(record, places[record["id"]][0], cells)
        for record in collection.index.scan(Prefix("shelf", cells.prefix), OWN_FIELDS)
        if record["id"] in places
    }
    if is_overlaid := collection.index.takes_overlays():
        versions = versions_of(collection, places)
        unchanged = ((id, x) for id, (x, version) in places.items() if versions.get(id) == version)
        lay_over(collection, cells, unchanged)
    waiting = sorted(id for id in places if not is_placed.get(id, is_overlaid))
    counted = tracked(waiting, "Shelving", len(waiting), report)
    for ids in batches(counted, _BATCH, sizes.__getitem__, _BATCH_CHARACTERS):
        _write(collection, storage, cells, {id: places[id] for id in ids})
    _catch_up(collection, storage, shelver)
    published = storage.publish(cells.build)
    drop_overlays(collection, storage.current_and_staged)
    storage.delete_unused()
    if not published:
        raise IndexerError(
            "This build was not stored: a later one took its place, or a document was erased."
        )


def shelve_the_rest(collection: Collection, storage: ShelfStorage) -> None:
    """Shelve what was written while the bookshelf was being replaced."""
    if current := storage.current():
        _catch_up(collection, storage, Shelver(*current))


def _catch_up(collection: Collection, storage: ShelfStorage, shelver: Shelver) -> None:
    unshelved = collection.scan(shelver.cells.unshelved)
    for entries in batches(unshelved, _BATCH, lambda x: len(x.document.text), _BATCH_CHARACTERS):
        shelves = zip(entries, shelver.shelves_of(entries), strict=True)
        places = {entry.id: (shelf, version_of(entry)) for entry, shelf in shelves}
        _write(collection, storage, shelver.cells, places)


def _write(
    collection: Collection,
    storage: ShelfStorage,
    cells: Cells,
    places: Places,
) -> None:
    """Write each shelf, unless the document is no longer the version that it was chosen for."""
    if cells.build not in (builds := storage.current_and_staged()):
        return
    other = next((build for build in builds if build != cells.build), None)

    def change(entry: Entry) -> Entry | None:
        shelf, version = places[entry.id]
        return put_on_shelf(entry, shelf, cells, other) if version_of(entry) == version else None

    collection.rewrite(places, change, len(places))


def _is_on(record: Record, shelf: str, cells: Cells) -> bool:
    is_labelled = record.get("shelf_labels") == cells.path_labels(shelf)
    return is_labelled and cells.prefix + shelf in record.get("shelf", ())
