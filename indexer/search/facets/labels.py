"""The facet of a scheme: a plain list of labels, or one level of its tree."""

from collections.abc import Sequence

from indexer.engine.protocol import Index
from indexer.engine.queries import Bool, Facet, OneOf, Query, Value
from indexer.errors import NotFoundError
from indexer.search.facets.protocol import Counts, FacetMemory, Recount, SearchFacet, recount_among
from indexer.search.names import Names
from indexer.search.results import FacetValue
from indexer.store.search_fields import (
    EDGES,
    PATH_SEPARATOR,
    SEPARATOR,
    edge_prefix,
    fields_of,
    id_number,
    spelling_prefix,
)

MAX_CHILDREN = 25_000
_EDGES_PER_VALUE, _SPELLINGS_PER_VALUE = 4, 3
_MAX_REMEMBERED = 200


class ListFacet(SearchFacet):
    def __init__(
        self, scheme: str, names: Names, lang: str | None, among: Sequence[str] | None = None
    ) -> None:
        """`lang` is the reader's. With `among`, only these ids are counted."""
        self._scheme, self._names, self._lang, self._among = scheme, names, lang, among
        self._fields = fields_of(scheme)

    def filter(self, value: str) -> tuple[Query, str]:
        query = self.having(self._names.ids(self._scheme, value))
        return query, self._names.label(self._scheme, value, self._lang)

    def having(self, ids: Sequence[str]) -> OneOf:
        return OneOf(self._fields.ids, self._stored(ids))

    def requests(self, size: int) -> list[Facet]:
        if self._among is None:
            return [Facet(self._fields.ids, size, self._fields.prefix)]
        return [Facet(self._fields.ids, size, values=self._stored(self._among))]

    def values(self, counts: list[Counts], recount: Recount) -> list[FacetValue]:
        return [self._value(id.removeprefix(self._fields.prefix), n) for id, n in counts[0]]

    def _stored(self, ids: Sequence[str]) -> Sequence[Value]:
        return list(map(self._fields.value, ids))

    def _value(self, id: str, count: int, has_children: bool = False) -> FacetValue:
        return FacetValue(*self._names.describe(self._scheme, id, self._lang), count, has_children)


class SpelledFacet(ListFacet):
    """Labels with no list of their own, such as tags, each named as most of the hits spell it."""

    def filter(self, value: str) -> tuple[Query, str]:
        return self.having(self._names.ids(self._scheme, value)), value

    def requests(self, size: int) -> list[Facet]:
        spellings = Facet(self._fields.spellings, _SPELLINGS_PER_VALUE * size, in_advance=True)
        return [*super().requests(size), spellings]

    def values(self, counts: list[Counts], recount: Recount) -> list[FacetValue]:
        found = {spelling_prefix(number): count for number, count in counts[0]}
        names = _commonest_spellings(counts[1])
        field = self._fields.spellings
        if missing := [Facet(field, 1, x, name_only=True) for x in found if x not in names]:
            names |= _commonest_spellings([pair for it in recount(missing) for pair in it])
        # A name is missing if its last document was removed this instant.
        return _commonest_first(
            [FacetValue(names[x], names[x], found[x]) for x in found if x in names]
        )

    def _stored(self, ids: Sequence[str]) -> Sequence[Value]:
        return list(map(id_number, ids))


def list_facet(
    scheme: str, names: Names, lang: str | None, among: Sequence[str] | None = None
) -> ListFacet:
    return (SpelledFacet if fields_of(scheme).spellings else ListFacet)(scheme, names, lang, among)


def _commonest_spellings(counts: Counts) -> dict[str, str]:
    parts = (value.partition(SEPARATOR) for value, _ in reversed(counts))
    return {number + separator: name for number, separator, name in parts}


class TreeFacet(ListFacet):
    """Lists the children of the last label that was filtered by, or else the tops.

    A label's count is its own, by whichever parent a document reaches it. So counting takes two
    steps: find the children among the hits, then count them.
    """

    def __init__(self, scheme: str, names: Names, lang: str | None, memory: FacetMemory) -> None:
        super().__init__(scheme, names, lang)
        self._memory = memory
        self._chosen: list[tuple[str, ...]] = []  # for each filter or step of one, its ids
        self._expected: tuple[str, ...] = ()

    def filter(self, value: str) -> tuple[Query, str]:
        names, scheme = self._names, self._scheme
        steps = [names.ids(scheme, step) for step in names.steps(scheme, value)]
        self._chosen += steps
        return Bool(filter=list(map(self.having, steps))), names.label(scheme, value, self._lang)

    def requests(self, size: int) -> list[Facet]:
        """The children that earlier searches met are counted at once."""
        self._expected = self._memory.children.get(self._parent_key, ())
        return [self._counting(self._expected), *self._edges(_EDGES_PER_VALUE * size)]

    def values(self, counts: list[Counts], recount: Recount) -> list[FacetValue]:
        found, *edges = counts
        children = _children_in(edges).difference(*self._chosen)
        if new := sorted(children.difference(self._expected)):
            found = found + recount([self._counting(new)])[0]
            self._memory.children[self._parent_key] = (*new, *self._expected)[:_MAX_REMEMBERED]
        values = self._by_id(found)
        return _commonest_first([values[id] for id in children if id in values])

    def browse(self, index: Index, parent: str) -> list[FacetValue]:
        """Give the tops, or the children of a label or path, counted over the whole collection.

        Through its other parents, a child may have more documents than this one. Then only those in
        both are counted, and the child is named by its path, which as a filter gives just those.
        """
        within, label = self.filter(parent) if parent else (Bool(), "")
        if not (total := index.count(within)) and parent:
            raise NotFoundError(f"No document is under the {self._scheme} {parent!r}.")
        recount = recount_among(index, within)
        children = sorted(_children_in(recount(self._edges(MAX_CHILDREN))))
        everywhere = recount_among(index, self.having(children))
        values = self._by_id(everywhere([self._counting(children)])[0]) if children else {}
        if wider := [id for id, value in values.items() if value.count > total]:
            for id, value in self._by_id(recount([self._counting(wider)])[0]).items():
                value.value = parent + PATH_SEPARATOR + value.value
                value.label = label + PATH_SEPARATOR + value.label
                values[id] = value
        return _commonest_first(list(values.values()))

    @property
    def _parents(self) -> tuple[str, ...]:
        return self._chosen[-1] if self._chosen else ("",)

    @property
    def _parent_key(self) -> tuple[str, ...]:
        return (self._scheme, *self._parents)

    def _edges(self, limit: int) -> list[Facet]:
        return [Facet(EDGES, limit, edge_prefix(self._scheme, id)) for id in self._parents]

    def _counting(self, ids: Sequence[str]) -> Facet:
        values = [self._fields.value(id) + mark for id in ids for mark in ("", SEPARATOR)]
        return Facet(self._fields.ids, len(values), values=values)

    def _by_id(self, counts: Counts) -> dict[str, FacetValue]:
        found = {value.removeprefix(self._fields.prefix): count for value, count in counts}
        return {
            id: self._value(id, count, id + SEPARATOR in found)
            for id, count in found.items()
            if not id.endswith(SEPARATOR)
        }


def _children_in(edges: list[Counts]) -> set[str]:
    return {edge.rpartition(SEPARATOR)[2] for counts in edges for edge, _ in counts}


def _commonest_first(values: list[FacetValue]) -> list[FacetValue]:
    return sorted(values, key=lambda value: (-value.count, value.label, value.value))
