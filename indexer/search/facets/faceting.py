"""The filters and the facets of one request."""

from itertools import chain, islice

from indexer.engine.protocol import Index
from indexer.engine.queries import Bool, OneOf, Query, Results, Search
from indexer.errors import UsageError
from indexer.language.search_terms import title_key
from indexer.search.facets.labels import TreeFacet, list_facet
from indexer.search.facets.metadata import (
    ColumnFacet,
    FieldFacet,
    LoadShelves,
    ShelfFacet,
    YearFacet,
    by_column,
)
from indexer.search.facets.protocol import FacetMemory, SearchFacet, recount_among
from indexer.search.names import Names
from indexer.search.parsing import typed_keyword
from indexer.search.request import COLUMN, SUBJECT, TITLE, SearchRequest
from indexer.search.results import ActiveFilter, FacetValue

_COLUMNS = "column"


class Faceting:
    """Raises UsageError for a facet that the collection does not have."""

    def __init__(
        self, request: SearchRequest, names: Names, shelves: LoadShelves, memory: FacetMemory
    ) -> None:
        self._request, self._names, lang = request, names, request.reader_lang
        self._facets: dict[str, SearchFacet] = {
            scheme.name: TreeFacet(scheme.name, names, lang, memory)
            if scheme.has_tree
            else list_facet(scheme.name, names, lang)
            for scheme in names.schemes
        }
        self._facets |= {
            "shelf": ShelfFacet(shelves, memory),
            "author": FieldFacet("authors"),
            "year": YearFacet("year"),
            "lang": FieldFacet("lang", is_lower_case=True),
            "format": FieldFacet("format", is_lower_case=True),
            _COLUMNS: ColumnFacet(),
        }
        wanted = self._facets if request.facets is None else request.facets
        self._counted = {name: self._facet(name) for name in wanted}
        self.active: list[ActiveFilter] = []
        self._of_labels: list[Query] = []
        self._of_metadata: dict[str, Query] = {}
        for name, values in request.filters.items():
            queries = []
            for value in values:
                query, label = self._filter(name, typed_keyword(value))
                queries.append(query)
                self.active.append(ActiveFilter(name, value, label))
            if queries and self._is_metadata(name):
                self._of_metadata[name] = Bool(should=queries)
            else:
                self._of_labels += queries
        self.filters = [*self._of_labels, *self._of_metadata.values()]

    def count(
        self, index: Index, hits: Query, total: int, unfiltered: Query, alongside: list[Search]
    ) -> tuple[dict[str, list[FacetValue]], list[Results]]:
        """Count among the hits, in one round trip with these other searches."""
        groups = [(hits, self._counted if total else {})]
        for name in self._of_metadata if self._request.other_values else ():
            if name != TITLE:
                others = [query for it, query in self._of_metadata.items() if it != name]
                wider = Bool(filter=[unfiltered, *self._of_labels, *others])
                groups.append((wider, {name: self._facet(name)}))
        groups = [group for group in groups if group[1]]
        asked = [[x.requests(self._size(name)) for name, x in it.items()] for _, it in groups]
        searches = [
            Search(query, 0, facets=list(chain(*requests)))
            for (query, _), requests in zip(groups, asked, strict=True)
        ]
        if total and self._counted:
            searches[0].count, searches[0].known_total = False, total
        answers = index.search_many([*searches, *alongside]) if searches or alongside else []
        found: dict[str, list[FacetValue]] = {name: [] for name in self._counted}
        for (query, facets), requests, answer in zip(groups, asked, answers, strict=False):
            counts, recount = iter(answer.facets), recount_among(index, query)
            for (name, facet), own in zip(facets.items(), requests, strict=True):
                found[name] = facet.values(list(islice(counts, len(own))), recount)
        for name, values in by_column(found.pop(_COLUMNS, [])).items():
            found.setdefault(COLUMN + name, values)
        # All cells of a map are listed, however many.
        return {
            name: it if name == "shelf" else it[: self._size(name)] for name, it in found.items()
        }, answers[len(searches) :]

    def _size(self, name: str) -> int:
        sizes = self._request.facet_sizes
        if name == _COLUMNS:
            own = [size for it, size in sizes.items() if it.startswith(COLUMN)]
            return max([self._request.facet_size, *own])
        return sizes.get(name, self._request.facet_size)

    def _is_metadata(self, name: str) -> bool:
        return (
            name == TITLE
            or name.startswith(COLUMN)
            or isinstance(self._facets.get(name), FieldFacet)
        )

    def _facet(self, name: str) -> SearchFacet:
        if name.startswith(COLUMN):
            return ColumnFacet(typed_keyword(name.removeprefix(COLUMN)))
        if name not in self._facets:
            raise UsageError(
                f"There is no facet {name!r}. The facets are: {', '.join(self._facets)}."
            )
        return self._facets[name]

    def _filter(self, name: str, value: str) -> tuple[Query, str]:
        if name == TITLE:
            return OneOf("exact_keys", [title_key(value)]), value
        if name != SUBJECT:
            return self._facet(name).filter(value)
        vocabularies = [scheme for scheme in self._names.schemes.others if scheme.is_controlled]
        if not vocabularies:
            raise UsageError("The collection has no vocabulary, and so no subjects.")
        knowing = [scheme for scheme in vocabularies if scheme.ids(value)] or vocabularies
        filters = [self._facets[scheme.name].filter(value) for scheme in knowing]
        return Bool(should=[Bool(filter=[query]) for query, _ in filters]), filters[0][1]
