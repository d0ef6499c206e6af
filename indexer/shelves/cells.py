"""The cells of a bookshelf as readers meet them: ids, labels and places on their maps."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

from indexer.engine.queries import Bool, Prefix, Query
from indexer.errors import NotFoundError, UsageError

# A cell's id lists its units from the top: "2.5" is the fifth unit of the map under cell "2".
ROOT = ""
# This cell is on no map. It holds the documents that are unlike all shelves.
ELSEWHERE, ELSEWHERE_LABEL = "0", "Fits no shelf"
ADDRESS = re.compile(r"([\d.]+)-([\da-f]{8})")


class ShelfGoneError(NotFoundError):
    """An address is from an earlier build, and no cell has taken that one's place."""


def child_id(cell: str, unit: int) -> str:
    return f"{cell}.{unit + 1}" if cell else str(unit + 1)


def parent_id(cell: str) -> str:
    return cell.rpartition(".")[0]


def unit_of(cell: str) -> int:
    return int(cell.rpartition(".")[2]) - 1


def path_to(cell: str) -> list[str]:
    return [*path_to(parent_id(cell)), cell] if cell else []


class Name(NamedTuple):
    """One of the names in a cell's label, with a document in the cell that has it."""

    text: str
    source: str = ""  # that document's id
    version: int = 0


def label_of(cell: str, names: list[Name]) -> str:
    """Join a cell's names. With none, it is labelled by its number."""
    if cell == ELSEWHERE:
        return ELSEWHERE_LABEL
    if not (label := ", ".join(name.text for name in names)):
        return f"#{unit_of(cell) + 1}" if cell else ""
    return label[0].upper() + label[1:] if label.split()[0].islower() else label


@dataclass(frozen=True, slots=True)
class Cell:
    id: str
    label: str
    typical: list[str]  # documents' ids, the most typical first
    rows: int  # of its own map; a shelf has none
    columns: int
    names: list[Name]
    is_renamed: bool = False  # a name from the build no longer held
    predecessors: list[str] = field(default_factory=list)  # addresses in earlier builds

    def to_row(self) -> list[Any]:
        row = [self.id, self.label, self.typical, self.rows, self.columns]
        return [*row, list(map(list, self.names)), self.is_renamed, self.predecessors]

    @classmethod
    def from_row(cls, row: list[Any]) -> Self:
        id, label, typical, rows, columns, *rest = row
        # Format 1 has only the label. Its names have no source, and so are checked.
        texts = label.split(", ") if label != label_of(id, []) else []
        names, *others = rest or [[[text] for text in texts]]
        return cls(id, label, typical, rows, columns, [Name(*x) for x in names], *others)


class Cells:
    """The cells of one build. A record names a cell by `prefix` and its id."""

    def __init__(self, build: str, cells: Iterable[Cell], folder: str = "") -> None:
        self.build, self.prefix, self.folder = build, f"{build}:", folder
        self.by_id = {cell.id: cell for cell in cells}
        self._children: dict[str, list[str]] = {}
        for cell in filter(None, self.by_id):
            self._children.setdefault(parent_id(cell), []).append(cell)

    def children(self, cell: str) -> list[str]:
        return self._children.get(cell, [])

    def label(self, cell: str) -> str:
        return self.by_id[cell].label

    def address(self, cell: str) -> str:
        """Give what names the cell for good. Its id names another after the next build."""
        return f"{cell}-{self.build}" if cell else ROOT

    def resolve(self, name: str) -> str:
        """Find a cell by its address, its id, its label, or the last two as they are printed."""
        if (name := name.strip()) in self.by_id:
            return name
        if address := ADDRESS.fullmatch(name):
            if address[2] == self.build and address[1] in self.by_id:
                return address[1]
            for cell in self.by_id.values():
                if name in cell.predecessors:
                    return cell.id
            raise ShelfGoneError("That shelf is gone: the bookshelf has been built anew.")
        wanted = name.casefold()
        found = [
            cell.id
            for cell in self.by_id.values()
            if wanted in (cell.label.casefold(), f"{cell.id} {cell.label}".casefold())
        ]
        if not found:
            raise NotFoundError(f"There is no shelf {name!r}. `indexer shelves show` lists them.")
        if len(found) > 1:
            raise UsageError(f"Several shelves are labelled {name!r}. Say {' or '.join(found)}.")
        return found[0]

    def shelf_among(self, values: Iterable[str]) -> str | None:
        """Give the deepest of this build's cells that a record's values name."""
        own = [value for value in values if value.startswith(self.prefix)]
        return max(own, key=len).removeprefix(self.prefix) if own else None

    def path_labels(self, shelf: str) -> list[str]:
        """Give the `shelf_labels` of the records on a shelf."""
        return [f"{cell} {self.label(cell)}" for cell in path_to(shelf)]

    @property
    def unshelved(self) -> Query:
        """Matches the records that are on none of these cells."""
        return Bool(must_not=[Prefix("shelf", self.prefix)])

    @cached_property
    def by_source(self) -> dict[str, list[str]]:
        """The cells whose names rest on each document."""
        found: dict[str, list[str]] = {}
        for cell in self.by_id.values():
            for name in cell.names:
                found.setdefault(name.source, []).append(cell.id)
        return found
