"""The filters and the facets of one request."""

from itertools import islice

from indexer.engine.protocol import Index
from indexer.engine.queries import Bool, Query, Results, Search
from indexer.errors import UsageError
from indexer.search.facets.labels import ListFacet, TreeFacet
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
from indexer.search.request import COLUMN, SUBJECT, SearchRequest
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
            else ListFacet(scheme.name, names, lang)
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
        self.filters: list[Query] = []
        self.active: list[ActiveFilter] = []
        for name, values in request.filters.items():
            for value in values:
                query, label = self._filter(name, typed_keyword(value))
                self.filters.append(query)
                self.active.append(ActiveFilter(name, value, label))

    def count(
        self, index: Index, hits: Query, total: int, alongside: list[Search]
    ) -> tuple[dict[str, list[FacetValue]], list[Results]]:
        """Count among the hits, in one round trip with these other searches."""
        size = self._request.facet_size
        asked = {name: facet.requests(size) for name, facet in self._counted.items() if total}
        counting = Search(hits, 0, facets=[x for requests in asked.values() for x in requests])
        searches = [*alongside, counting] if asked else alongside
        answers = index.search_many(searches) if searches else []
        counts, recount = iter(answers.pop().facets if asked else ()), recount_among(index, hits)
        found: dict[str, list[FacetValue]] = {name: [] for name in self._counted}
        for name, requests in asked.items():
            found[name] = self._counted[name].values(list(islice(counts, len(requests))), recount)
        found |= {COLUMN + name: it for name, it in by_column(found.pop(_COLUMNS, [])).items()}
        # All cells of a map are listed, however many.
        return {
            name: it[: None if name == "shelf" else size] for name, it in found.items()
        }, answers

    def _facet(self, name: str) -> SearchFacet:
        if name not in self._facets:
            raise UsageError(
                f"There is no facet {name!r}. The facets are: {', '.join(self._facets)}."
            )
        return self._facets[name]

    def _filter(self, name: str, value: str) -> tuple[Query, str]:
        if name.startswith(COLUMN):
            return ColumnFacet(typed_keyword(name.removeprefix(COLUMN))).filter(value)
        if name != SUBJECT:
            return self._facet(name).filter(value)
        vocabularies = [scheme for scheme in self._names.schemes.others if scheme.is_controlled]
        if not vocabularies:
            raise UsageError("The collection has no vocabulary, and so no subjects.")
        knowing = [scheme for scheme in vocabularies if scheme.ids(value)] or vocabularies
        filters = [self._facets[scheme.name].filter(value) for scheme in knowing]
        return Bool(should=[Bool(filter=[query]) for query, _ in filters]), filters[0][1]
