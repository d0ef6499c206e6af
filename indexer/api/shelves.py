"""A collection's bookshelf: building it, and browsing its maps."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from indexer.engine.queries import EVERYTHING, Facet, OneOf, Search
from indexer.errors import NotFoundError
from indexer.progress import OnProgress, progress_bar
from indexer.shelves.cells import ELSEWHERE, ROOT, Cells, parent_id, path_to, unit_of
from indexer.shelves.settings import ShelfSettings
from indexer.shelves.step import ShelvingStep
from indexer.shelves.storage import ShelfStorage
from indexer.store.steps import Edit

if TYPE_CHECKING:
    from indexer.api.context import Context


@dataclass(frozen=True, slots=True)
class TypicalDocument:
    id: str
    title: str


@dataclass(slots=True)
class Shelf:
    """A cell of a map; with the id "", the whole bookshelf. Empty cells are left out."""

    id: str
    label: str
    count: int
    row: int  # its place on its parent's map, from 0
    column: int
    rows: int  # the size of its own map; 0 if it has none
    columns: int
    breadcrumbs: list[tuple[str, str]]  # the id and label of each cell from the top to this one
    typical: list[TypicalDocument] = field(default_factory=list)
    children: list["Shelf"] = field(default_factory=list)
    address: str = ""  # names it, or its successor, after later builds too
    seconds: dict[str, float] = field(default_factory=dict, compare=False)  # of `build`'s phases

    def walk(self) -> Iterator["Shelf"]:
        """Give this cell and the loaded ones below it, each before its children."""
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True, slots=True)
class Placement:
    id: str
    path: list[str]  # cells' ids, the top level first
    labels: list[str]


class Shelves:
    """`library.shelves`. List a cell's documents with `library.search(shelf=id)`."""

    def __init__(self, library: "Context") -> None:
        self._collection, self._progress = library.collection, library.progress
        self._storage = ShelfStorage(library.collection.store("shelves"))

    def exists(self) -> bool:
        return self.names() is not None

    def build(
        self, settings: ShelfSettings | None = None, on_progress: OnProgress | None = None
    ) -> Shelf:
        """Train a bookshelf and shelve every document. Until it is done, the old one counts."""
        from indexer.shelves.shelving import build_bookshelf
        from indexer.store.corrections import Corrections

        self._collection.require()
        corrections, step = Corrections(self._collection), self.step()
        sheets = dict(corrections.all_sheets())
        with progress_bar(self._progress and not on_progress) as bar:
            seconds, has_lost_documents = build_bookshelf(
                self._collection, self._storage, settings or ShelfSettings(), on_progress or bar
            )
        # Catch up with what people did meanwhile.
        corrected = [id for id, sheet in corrections.all_sheets() if sheet != sheets.get(id)]
        step.after_edit(Edit("correct", corrected))
        step.finish()
        if has_lost_documents:
            step.recount()
        return replace(self.show(depth=None, typical=0), seconds=seconds)

    def show(self, shelf: str = ROOT, *, depth: int | None = 1, typical: int = 3) -> Shelf:
        """Give a cell, by address, id or label, with `depth` levels below it (None: all)."""
        if not (cells := self._cells()):
            return Shelf(ROOT, "", 0, 0, 0, 0, 0, [])
        start = cells.resolve(shelf)
        facet = Facet("shelf", len(cells.by_id), cells.prefix + start)
        query = _on(cells, start) if start else EVERYTHING
        found = self._collection.index.search(Search(query, limit=0, facets=[facet]))
        counts = {value.removeprefix(cells.prefix): count for value, count in found.facets[0]}
        total = found.total if start else sum(counts.get(x, 0) for x in cells.children(ROOT))
        tree = _tree(cells, start, counts | {start: total}, depth)
        if typical:
            self._add_typical(cells, list(tree.walk()), typical)
        return tree

    def placements(self, shelf: str = ROOT) -> Iterator[Placement]:
        """Give the path of each document in or below a cell, in the order of their ids."""
        if not (cells := self._cells()):
            return
        for record in self._collection.index.scan(_on(cells, cells.resolve(shelf)), ["shelf"]):
            path = path_to(cells.shelf_among(record["shelf"]) or ROOT)
            yield Placement(record["id"], path, [cells.label(cell) for cell in path])

    def placement(self, id: str) -> Placement | None:
        """Give one document's path, or None if it is on no shelf."""
        values = self._collection.entry(id, light=True).shelf
        if not (cells := self.names()) or not (shelf := cells.shelf_among(values)):
            return None
        return Placement(id, path_to(shelf), [cells.label(cell) for cell in path_to(shelf)])

    def names(self) -> Cells | None:
        """Give the current cells, for filters and facets."""
        return self._storage.cells()

    def step(self) -> ShelvingStep:
        """Give what keeps the bookshelf in step with one indexing run or edit."""
        return ShelvingStep(self._collection, self._storage)

    def _cells(self) -> Cells | None:
        """Give None for a collection with nothing to shelve."""
        self._collection.require()
        if (cells := self.names()) or not self._collection.count():
            return cells
        raise NotFoundError(
            f'The collection "{self._collection.name}" has no bookshelf yet. '
            "Make one with `indexer shelves build`."
        )

    def _add_typical(self, cells: Cells, shelves: list[Shelf], count: int) -> None:
        """Pass over those that have left the cell. If all have, others stand in."""
        index, fields = self._collection.index, ["shelf", "title"]
        for wanted in (count, None):
            short = [shelf for shelf in shelves if len(shelf.typical) < min(count, shelf.count)]
            ids = {id for shelf in short for id in cells.by_id[shelf.id].typical[:wanted]}
            records = index.get(ids, fields) if ids else {}
            for shelf in short:
                shelf.typical = [
                    TypicalDocument(id, records[id].get("title", ""))
                    for id in cells.by_id[shelf.id].typical[:wanted]
                    if id in records
                    and (not shelf.id or cells.prefix + shelf.id in records[id].get("shelf", ()))
                ][:count]
        for shelf in shelves:
            if shelf.count and not shelf.typical:
                hits = index.search(Search(_on(cells, shelf.id), count, fields=fields)).hits
                shelf.typical = [TypicalDocument(x.id, x.record.get("title", "")) for x in hits]


def _on(cells: Cells, cell: str) -> OneOf:
    return OneOf(
        "shelf", [cells.prefix + top for top in ([cell] if cell else cells.children(ROOT))]
    )


def _tree(cells: Cells, id: str, counts: dict[str, int], depth: int | None) -> Shelf:
    cell = cells.by_id[id]
    row, column = divmod(unit_of(id), cells.by_id[parent_id(id)].columns) if id else (0, 0)
    if id == ELSEWHERE:  # below the top map
        row, column = cells.by_id[ROOT].rows, 0
    breadcrumbs = [(step, cells.label(step)) for step in path_to(id)]
    shelf = Shelf(id, cell.label, counts[id], row, column, cell.rows, cell.columns, breadcrumbs)
    shelf.address = cells.address(id)
    if depth != 0:
        below = None if depth is None else depth - 1
        shelf.children = [_tree(cells, x, counts, below) for x in cells.children(id) if x in counts]
    return shelf
