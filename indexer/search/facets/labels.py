"""The facet of a scheme: a plain list of labels, or one level of its tree."""

from collections.abc import Sequence

from indexer.engine.protocol import Index
from indexer.engine.queries import Bool, Facet, OneOf, Query
from indexer.errors import NotFoundError
from indexer.search.facets.protocol import Counts, FacetMemory, Recount, SearchFacet, recount_among
from indexer.search.names import Names
from indexer.search.results import FacetValue
from indexer.store.search_fields import EDGES, PATH_SEPARATOR, SEPARATOR, edge_prefix, fields_of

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
        is_named = not self._fields.spellings
        return query, self._names.label(self._scheme, value, self._lang) if is_named else value

    def having(self, ids: Sequence[str]) -> OneOf:
        return OneOf(self._fields.ids, list(map(self._fields.value, ids)))

    def requests(self, size: int) -> list[Facet]:
        fields = self._fields
        ids = Facet(fields.ids, size, fields.prefix)
        if self._among is not None:
            ids = Facet(fields.ids, size, values=list(map(fields.value, self._among)))
        return [ids, Facet(fields.spellings, _SPELLINGS_PER_VALUE * size)][
            : 1 + bool(fields.spellings)
        ]

    def values(self, counts: list[Counts], recount: Recount) -> list[FacetValue]:
        found = [(value.removeprefix(self._fields.prefix), count) for value, count in counts[0]]
        if not self._fields.spellings:
            return [self._value(id, count) for id, count in found]
        spellings = _commonest_spellings(counts[1])
        if missing := [id for id, _ in found if id not in spellings]:
            asked = [Facet(self._fields.spellings, 1, id + SEPARATOR) for id in missing]
            spellings |= _commonest_spellings([pair for it in recount(asked) for pair in it])
        return [FacetValue(name := spellings.get(id, id), name, count) for id, count in found]

    def _value(self, id: str, count: int, has_children: bool = False) -> FacetValue:
        return FacetValue(*self._names.describe(self._scheme, id, self._lang), count, has_children)


def _commonest_spellings(counts: Counts) -> dict[str, str]:
    return dict(value.split(SEPARATOR) for value, _ in reversed(counts))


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
