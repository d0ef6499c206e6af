"""Running a query: rank in one round trip, then load the page and count the facets in a second."""

from dataclasses import dataclass, replace

from indexer.engine.protocol import Index
from indexer.engine.queries import ID_KEY, Bool, OneOf, Query, Results, Search, id_key
from indexer.search.facets.faceting import Faceting
from indexer.search.hits import HitMaker
from indexer.search.ranking import WINDOW, Place, ranked_places
from indexer.search.request import SearchRequest
from indexer.search.results import SearchResult
from indexer.store import sketches


@dataclass(slots=True)
class Found:
    query: Query  # matches all the hits, and is quick to run again
    total: int
    places: list[Place]  # a stretch of the hits that holds the page
    start: int = 0  # the rank of the first of them

    @classmethod
    def just(cls, places: list[Place]) -> "Found":
        return cls(OneOf(ID_KEY, [place.key for place in places]), len(places), places)

    @classmethod
    def by(cls, search: Search, results: Results) -> "Found":
        """Read the answer to a `ranking_search`."""
        keys, *columns = results.columns
        if search.sort or search.offset:
            places = list(map(Place, keys, results.scores))
        else:
            places = ranked_places(keys, results.scores, columns)
        if len(places) == results.total:
            return cls.just(places)
        return cls(_without_extras(search.query), results.total, places, search.offset)


def _without_extras(query: Query) -> Query:
    """Drop the clauses that only add to the score."""
    if not isinstance(query, Bool):
        return query
    if query.must:
        return replace(query, must=list(map(_without_extras, query.must)), should=())
    return replace(query, should=list(map(_without_extras, query.should)))


def ranking_search(request: SearchRequest, match: Query, filters: list[Query]) -> Search:
    query = Bool(must=[match], filter=filters) if filters else match
    if request.offset >= WINDOW:
        return Search(query, request.limit, request.offset, columns=[ID_KEY])
    # A sketch is made from the text, so it must not order what a reader of labels sees.
    columns = [ID_KEY, *(sketches.COLUMNS if request.full_text and request.limit else ())]
    return Search(query, max(WINDOW, request.offset + request.limit), columns=columns)


def newest_search(request: SearchRequest, filters: list[Query]) -> Search:
    search = Search(Bool(filter=filters), request.limit, request.offset, columns=[ID_KEY])
    search.sort, search.descending = "recency", True
    return search


def result_of(
    index: Index, request: SearchRequest, found: Found, faceting: Faceting, maker: HitMaker
) -> SearchResult:
    places = found.places[request.offset - found.start :][: request.limit]
    page = OneOf(ID_KEY, [place.key for place in places])
    loading = Search(page, len(places), fields=maker.fields, count=False)
    facets, loaded = faceting.count(index, found.query, found.total, [loading] if places else [])
    records = {id_key(hit.id): hit.record for results in loaded for hit in results.hits}
    hits = [
        maker.hit(records[place.key], place.score, place.titled)
        for place in places
        if place.key in records  # unless it was removed this instant
    ]
    return SearchResult(found.total, hits, facets, faceting.active)
