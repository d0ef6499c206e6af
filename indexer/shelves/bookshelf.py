"""A trained bookshelf, which can place any document, and its training."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from indexer.arrays import Ints, best_first
from indexer.shelves.candidates import Candidates
from indexer.shelves.cells import ELSEWHERE, ROOT, Cell, Name, label_of, parent_id, path_to
from indexer.shelves.features import Features, counted_features
from indexer.shelves.hierarchy import Maps, Views, descend, grow_hierarchy
from indexer.shelves.name_table import NameCollector, NameTable
from indexer.shelves.naming import name_siblings
from indexer.shelves.settings import ShelfSettings
from indexer.shelves.space import Space, fit_space
from indexer.shelves.words import reading_batches
from indexer.store.entry import Entry
from indexer.wiki.knowledge_base import KnowledgeBase

_TYPICAL = 10  # more than are shown, since some will be removed
_LEAST_FIT = 0.25  # of the median document's


@dataclass(frozen=True, slots=True)
class Bookshelf:
    space: Space
    maps: Maps
    least_fit: float  # a document with less goes on no shelf

    def place(self, documents: Sequence[Features]) -> list[str]:
        """Give each document's shelf."""
        return self.shelves_for(self.space.views(documents))

    def shelves_for(self, views: Views) -> list[str]:
        shelves = np.empty(len(views.fit), object)
        for cell, rows in descend(self.maps, views):
            shelves[rows] = cell
        shelves[views.fit < self.least_fit] = ELSEWHERE
        return list(shelves)


class TrainingSet:
    """What training needs of a collection, in an order that ids have no part in."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        collector = NameCollector()
        read: list[Features] = []
        places: list[list[str]] = []
        sizes: list[int] = []
        for batch in reading_batches(entries):
            counted = collector.add(list(map(Candidates, batch)))
            read += counted_features(batch, counted, collector.words)
            sizes += (len(entry.document.text) for entry in batch)
            places += (entry.shelf for entry in batch)
        order = sorted(range(len(read)), key=lambda row: read[row].fingerprint())
        self.features = [read[row] for row in order]
        self.ids = [collector.sources[row][0] for row in order]
        self.places = [places[row] for row in order]  # the values of `shelf`
        self.sizes = [sizes[row] for row in order]
        self.versions = [collector.sources[row][1] for row in order]
        self.names, self.name_rows = NameTable(collector), np.array(order, int)


@dataclass(frozen=True, slots=True)
class Training:
    bookshelf: Bookshelf
    cells: list[Cell]  # parents before their children
    shelves: list[str]  # for each document of the training set


def train_bookshelf(
    documents: TrainingSet, wikis: Mapping[str, KnowledgeBase], settings: ShelfSettings
) -> Training:
    space = fit_space(documents.features, wikis, settings.seed)
    views = space.views(documents.features)
    maps = grow_hierarchy(views, settings)
    count = len(views.fit)  # a handful of documents say little about what is usual
    usual_fit = np.median(views.fit) * space.expected_coverage() * count / (count + 8)
    bookshelf = Bookshelf(space, maps, float(np.float16(_LEAST_FIT * usual_fit)))
    fits = views.fit >= bookshelf.least_fit
    members = {
        cell: rows[fits[rows]] if fits[rows].any() else rows for cell, rows in descend(maps, views)
    }
    names = _names(documents, members)
    cells = [
        Cell(
            cell,
            label_of(cell, names[cell]),
            [documents.ids[row] for row in _typical(documents, views, rows)],
            maps[cell].prototypes.shape[0] if cell in maps else 0,
            maps[cell].prototypes.shape[1] if cell in maps else 0,
            names[cell],
        )
        for cell, rows in members.items()
    ]
    cells.append(Cell(ELSEWHERE, label_of(ELSEWHERE, []), [], 0, 0, []))
    return Training(bookshelf, cells, bookshelf.shelves_for(views))


def _typical(documents: TrainingSet, views: Views, rows: Ints) -> list[int]:
    """Give the documents nearest to the cell's middle, one of each set of copies."""
    vectors = views.fine[rows]
    distinct: dict[int, int] = {}
    for row in rows[best_first(vectors @ vectors.mean(0), 20 * _TYPICAL)].tolist():
        distinct.setdefault(documents.features[row].fingerprint(), row)
    return list(distinct.values())[:_TYPICAL]


def _names(documents: TrainingSet, members: dict[str, Ints]) -> dict[str, list[Name]]:
    families: dict[str, dict[str, Ints]] = {}
    for cell in filter(None, members):
        families.setdefault(parent_id(cell), {})[cell] = documents.name_rows[members[cell]]
    names: dict[str, list[Name]] = {ROOT: []}
    for parent, siblings in families.items():
        above = [name.text for cell in path_to(parent)[::-1] for name in names[cell]]
        names |= name_siblings(documents.names, siblings, above, {})
    return names
