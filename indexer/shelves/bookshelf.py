"""A trained bookshelf, which can place any document, and its training."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from indexer.arrays import Ints, best_first
from indexer.matrices import Sparse
from indexer.shelves.cells import ROOT, Cell, parent_id, path_to, unit_of
from indexer.shelves.features import FeatureReader, Features, words_of
from indexer.shelves.hierarchy import Maps, Views, descend, grow_hierarchy
from indexer.shelves.labels import label_siblings
from indexer.shelves.names import NameCollector
from indexer.shelves.settings import ShelfSettings
from indexer.shelves.space import Space, fit_space
from indexer.store.entry import Entry
from indexer.wiki.knowledge_base import KnowledgeBase

_TYPICAL = 10  # more than are shown, since some will be removed


@dataclass(frozen=True, slots=True)
class Bookshelf:
    space: Space
    maps: Maps

    def place(self, documents: Sequence[Features]) -> list[str]:
        """Give each document's shelf."""
        return _shelves(descend(self.maps, self.space.views(documents)), len(documents))


class Stock:
    """What training needs of a collection, in an order that ids have no part in."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        reader, collector = FeatureReader(), NameCollector()
        read = []
        for entry in entries:
            words = words_of(entry)
            read.append((reader.read(entry, words), entry.id, entry.indexed_at))
            collector.add(entry, words)
        order = sorted(range(len(read)), key=lambda row: read[row][0].fingerprint())
        self.features = [read[row][0] for row in order]
        self.ids = [read[row][1] for row in order]
        self.indexed_at = [read[row][2] for row in order]
        weights, self.names = collector.table()
        self.name_weights: Sparse = weights[np.array(order, int)]


@dataclass(frozen=True, slots=True)
class Training:
    bookshelf: Bookshelf
    cells: list[Cell]  # parents before their children
    shelves: list[str]  # for each document of the stock


def train_bookshelf(
    stock: Stock, wikis: Mapping[str, KnowledgeBase], settings: ShelfSettings
) -> Training:
    space = fit_space(stock.features, wikis, settings.seed)
    views = space.views(stock.features)
    maps = grow_hierarchy(views, settings)
    members = dict(descend(maps, views))
    labels = _labels(stock, members)
    cells = [
        Cell(
            cell,
            labels[cell],
            [stock.ids[row] for row in _typical(stock, views, rows)],
            *(maps[cell].prototypes.shape[:2] if cell in maps else ()),
        )
        for cell, rows in members.items()
    ]
    return Training(Bookshelf(space, maps), cells, _shelves(members.items(), len(stock.ids)))


def _shelves(members: Iterable[tuple[str, Ints]], count: int) -> list[str]:
    shelves = np.empty(count, object)
    for cell, rows in members:
        shelves[rows] = cell
    return list(shelves)


def _typical(stock: Stock, views: Views, rows: Ints) -> list[int]:
    """Give the documents nearest to the cell's middle, one of each set of copies."""
    vectors = views.fine[rows]
    distinct: dict[int, int] = {}
    for row in rows[best_first(vectors @ vectors.mean(0), 20 * _TYPICAL)].tolist():
        distinct.setdefault(stock.features[row].fingerprint(), row)
    return list(distinct.values())[:_TYPICAL]


def _labels(stock: Stock, members: dict[str, Ints]) -> dict[str, str]:
    families: dict[str, dict[str, Ints]] = {}
    for cell in filter(None, members):
        families.setdefault(parent_id(cell), {})[cell] = members[cell]
    names: dict[str, list[str]] = {}
    for parent, siblings in families.items():
        above = {name for cell in path_to(parent) for name in names[cell]}
        names |= label_siblings(stock.name_weights, stock.names, siblings, above)
    labels = {cell: ", ".join(own) or f"#{unit_of(cell) + 1}" for cell, own in names.items()}
    return {ROOT: ""} | {cell: _capitalised(label) for cell, label in labels.items()}


def _capitalised(label: str) -> str:
    return label[0].upper() + label[1:] if label.split()[0].islower() else label
