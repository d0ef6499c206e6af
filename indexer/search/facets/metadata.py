"""The facets of a document's metadata, of a catalogue's columns and of the bookshelf."""

from collections import Counter
from collections.abc import Callable
from typing import Protocol

from indexer.engine.queries import Facet, OneOf, Query, Range
from indexer.errors import NotFoundError, UsageError
from indexer.search.facets.protocol import Counts, FacetMemory, Recount, SearchFacet
from indexer.search.parsing import parse_years
from indexer.search.request import MAX_FACET_VALUES
from indexer.search.results import FacetValue
from indexer.store.search_fields import SEPARATOR


class FieldFacet(SearchFacet):
    def __init__(self, field: str, is_lower_case: bool = False) -> None:
        self._field, self._is_lower_case = field, is_lower_case

    def filter(self, value: str) -> tuple[Query, str]:
        return OneOf(self._field, [value.lower() if self._is_lower_case else value]), value

    def requests(self, size: int) -> list[Facet]:
        return [Facet(self._field, size)]

    def values(self, counts: list[Counts], recount: Recount) -> list[FacetValue]:
        return [FacetValue(str(value), str(value), count) for value, count in counts[0]]


class YearFacet(FieldFacet):
    def filter(self, value: str) -> tuple[Query, str]:
        if not (years := parse_years(value)):
            raise UsageError(f"{value!r} is neither a year nor a range of years such as 1990-1999.")
        return Range(self._field, years.low, years.high), value


class ColumnFacet(FieldFacet):
    """One column or, with no name, all at once, with values of the form NAME, tab, VALUE."""

    def __init__(self, column: str | None = None) -> None:
        super().__init__("columns")
        self._prefix = "" if column is None else column + SEPARATOR
        self._size = 0

    def filter(self, value: str) -> tuple[Query, str]:
        return OneOf(self._field, [self._prefix + value]), value

    def requests(self, size: int) -> list[Facet]:
        self._size = size
        return [Facet(self._field, size if self._prefix else MAX_FACET_VALUES, self._prefix)]

    def values(self, counts: list[Counts], recount: Recount) -> list[FacetValue]:
        if not self._prefix and len(counts[0]) == MAX_FACET_VALUES:  # they crowd each other out
            names = Counter(value.partition(SEPARATOR)[0] for value, _ in counts[0])
            short = [name + SEPARATOR for name, number in names.items() if number < self._size]
            again = recount([Facet(self._field, self._size, x) for x in short]) if short else []
            counts = [list(dict(pair for it in (*again, *counts) for pair in it).items())]
        found = ((value.removeprefix(self._prefix), count) for value, count in counts[0])
        return [FacetValue(value, value, count) for value, count in found]


def by_column(values: list[FacetValue]) -> dict[str, list[FacetValue]]:
    """Split what the `ColumnFacet` of all columns has counted."""
    columns: dict[str, list[FacetValue]] = {}
    for counted in values:
        name, _, value = counted.value.partition(SEPARATOR)
        columns.setdefault(name, []).append(FacetValue(value, value, counted.count))
    return dict(sorted(columns.items()))


class ShelfNames(Protocol):
    """The current bookshelf. A record's `shelf` values are `prefix` and a cell's id."""

    @property
    def prefix(self) -> str: ...
    def resolve(self, name: str, /) -> str: ...
    def children(self, cell: str, /) -> list[str]: ...
    def label(self, cell: str, /) -> str: ...


LoadShelves = Callable[[], ShelfNames | None]


class ShelfFacet(SearchFacet):
    """Loading the shelves costs a request, so that waits until a hit is known to be on one."""

    def __init__(self, load: LoadShelves, memory: FacetMemory) -> None:
        self._load, self._memory = load, memory
        self._shelves: ShelfNames | None = None
        self._cell = ""

    def filter(self, value: str) -> tuple[Query, str]:
        if not (shelves := self._shelves or self._load()):
            raise NotFoundError("The collection has no bookshelf. Run `indexer shelves build`.")
        self._shelves, self._cell = shelves, shelves.resolve(value)
        return OneOf("shelf", [shelves.prefix + self._cell]), shelves.label(self._cell)

    def requests(self, size: int) -> list[Facet]:
        if self._memory.shelved:
            self._shelves = self._shelves or self._load()
        return [self._children(self._shelves) if self._shelves else Facet("shelf", 1, exact=False)]

    def values(self, counts: list[Counts], recount: Recount) -> list[FacetValue]:
        if not (shelves := self._shelves):
            if not (counts[0] and (shelves := self._load())):
                return []
            self._memory.shelved, counts = True, recount([self._children(shelves)])
        cells = ((value.removeprefix(shelves.prefix), count) for value, count in counts[0])
        return [FacetValue(x, shelves.label(x), n, bool(shelves.children(x))) for x, n in cells]

    def _children(self, shelves: ShelfNames) -> Facet:
        values = [shelves.prefix + cell for cell in shelves.children(self._cell)]
        return Facet("shelf", len(values), values=values)
