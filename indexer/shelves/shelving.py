"""Building a collection's bookshelf, and writing each document's shelf into its record."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from indexer.batches import batches
from indexer.engine.queries import Bool, Prefix, Record
from indexer.errors import IndexerError
from indexer.shelves.bookshelf import Bookshelf, Stock, train_bookshelf
from indexer.shelves.cells import Cells, path_to
from indexer.shelves.features import FeatureReader, words_of
from indexer.shelves.packing import pack, unpack
from indexer.shelves.settings import ShelfSettings
from indexer.shelves.storage import ShelfStorage
from indexer.store.collection import Collection
from indexer.store.entry import Entry

_BATCH = 500
# By id: the shelf, and when the version of the document that it was chosen for was indexed.
Places = dict[str, tuple[str, float]]
# Passes items through, and may show a progress bar with this title and total.
Track = Callable[[Iterable[Any], str, int], Iterable[Any]]


@dataclass
class Shelver:
    """Shelves documents by one build, without retraining. It can be sent to a worker."""

    cells: Cells
    model: bytes

    @cached_property
    def _bookshelf(self) -> Bookshelf:
        return unpack(self.model)

    def shelves_of(self, entries: list[Entry]) -> list[str]:
        reader = FeatureReader()
        return self._bookshelf.place([reader.read(entry, words_of(entry)) for entry in entries])

    def __call__(self, entries: list[Entry]) -> None:
        for entry, shelf in zip(entries, self.shelves_of(entries), strict=True):
            _put_on(entry, shelf, self.cells, None)


def build_bookshelf(
    collection: Collection, storage: ShelfStorage, settings: ShelfSettings, track: Track
) -> dict[str, float]:
    """Give the seconds that reading, training and writing took."""
    wikis, clock = collection.wikis(), [time.perf_counter()]
    stock = Stock(track(collection.scan(), "Reading", collection.count()))
    if not stock.ids:
        return {}
    clock.append(time.perf_counter())
    training = train_bookshelf(stock, wikis, settings)
    places = dict(zip(stock.ids, zip(training.shelves, stock.indexed_at, strict=True), strict=True))
    del stock  # most of the memory, which the engine's writer now needs
    clock.append(time.perf_counter())
    model = pack(training.bookshelf)
    _switch_to(
        Shelver(storage.stage(training.cells, model), model), places, collection, storage, track
    )
    clock.append(time.perf_counter())
    phases = zip(("reading", "training", "writing"), pairwise(clock), strict=True)
    return {phase: round(end - start, 2) for phase, (start, end) in phases}


def _switch_to(
    shelver: Shelver, places: Places, collection: Collection, storage: ShelfStorage, track: Track
) -> None:
    waiting = [
        record["id"]
        for record in collection.index.scan(fields=["shelf", "shelf_labels"])
        if record["id"] in places and not _is_on(record, places[record["id"]][0], shelver.cells)
    ]
    for ids in batches(track(waiting, "Shelving", len(waiting)), _BATCH):
        _write(collection, storage, shelver.cells, {id: places[id] for id in ids})
    _catch_up(collection, storage, shelver)
    published = storage.publish(shelver.cells.build)
    shelve_strays(collection, storage)
    if not published:
        raise IndexerError("A later `indexer shelves build` has taken the place of this one.")


def shelve_strays(collection: Collection, storage: ShelfStorage) -> None:
    """Shelve what was written while the bookshelf was being replaced."""
    cells = storage.cells()
    if cells and collection.count(_lacking(cells)) and (current := storage.current()):
        _catch_up(collection, storage, Shelver(*current))


def _lacking(cells: Cells) -> Bool:
    return Bool(must_not=[Prefix("shelf", cells.prefix)])


def _catch_up(collection: Collection, storage: ShelfStorage, shelver: Shelver) -> None:
    for entries in batches(collection.scan(_lacking(shelver.cells)), _BATCH):
        shelves = zip(entries, shelver.shelves_of(entries), strict=True)
        places = {entry.id: (shelf, entry.indexed_at) for entry, shelf in shelves}
        _write(collection, storage, shelver.cells, places)


def _write(
    collection: Collection,
    storage: ShelfStorage,
    cells: Cells,
    places: Places,
) -> None:
    """Write each shelf, unless the document is no longer the version that it was chosen for."""
    if cells.build not in (standing := storage.standing()):
        return
    other = next((build for build in standing if build != cells.build), None)

    def change(entry: Entry) -> Entry | None:
        shelf, indexed_at = places[entry.id]
        return _put_on(entry, shelf, cells, other) if entry.indexed_at == indexed_at else None

    collection.rewrite(places, change)


def _put_on(entry: Entry, shelf: str, cells: Cells, other_build: str | None) -> Entry:
    kept = [value for value in entry.shelf if value.partition(":")[0] == other_build]
    entry.shelf = kept + [cells.prefix + cell for cell in path_to(shelf)]
    entry.shelf_labels = _labels(shelf, cells)
    return entry


def _is_on(record: Record, shelf: str, cells: Cells) -> bool:
    is_labelled = record.get("shelf_labels") == _labels(shelf, cells)
    return is_labelled and cells.prefix + shelf in record.get("shelf", ())


def _labels(shelf: str, cells: Cells) -> list[str]:
    return [f"{cell} {cells.label(cell)}" for cell in path_to(shelf)]
