"""Running a query: rank in one round trip, then load the page and count the facets in a second."""

from dataclasses import dataclass

from indexer.engine.protocol import Index
from indexer.engine.queries import ID_KEY, Bool, OneOf, Query, Results, Search, id_key
from indexer.search.facets.faceting import Faceting
from indexer.search.hits import HitMaker
from indexer.search.matching import Match
from indexer.search.ranking import WINDOW, Candidates, Place, ranked_places
from indexer.search.request import SearchRequest
from indexer.search.results import SearchResult
from indexer.store import sketches

# For each order, its field and whether that descends.
_ORDERS = {
    "year": ("year_order", True),
    "oldest": ("year", False),
    "title": ("title_order", False),
    "added": ("recency", True),
}


@dataclass(slots=True)
class Found:
    """What a ranking hands to the page.

    Further candidates are fused into `places`, marked `partial` unless `query` matches them. The
    page is cut from `places` alone, and the total and the facets come from `query` alone.
    """

    query: Query  # matches the full matches, and is quick to run again
    total: int
    unfiltered: Query  # matches them whatever the filters
    places: list[Place]  # a stretch of the hits that holds the page
    start: int = 0  # the rank of the first of them
    near_misses: int = 0  # on all pages

    @classmethod
    def by(cls, search: Search, results: Results, match: Match, filters: list[Query]) -> "Found":
        """Read the answer to a `ranking_search`."""
        hits = candidates(results)
        if search.sort or search.offset:
            places = list(map(Place, hits.keys, hits.scores))
        else:
            places = ranked_places(hits)
        has_all = len(places) == results.total
        query = OneOf(ID_KEY, hits.keys) if has_all else filtered(match.plain, filters)
        return cls(query, results.total, match.plain, places, search.offset)


def candidates(results: Results) -> Candidates:
    keys, *columns = results.columns
    return Candidates(keys, results.scores, columns)


def filtered(query: Query, filters: list[Query]) -> Query:
    return Bool(must=[query], filter=filters) if filters else query


def ranking_search(
    request: SearchRequest, match: Match, filters: list[Query], compare: bool = False
) -> Search:
    """A page within the first WINDOW hits gets all before it too. `compare` loads sketches."""
    offset = request.offset if request.offset >= WINDOW else 0
    limit = request.offset + request.limit - offset
    search = Search(filtered(match.plain, filters), limit, offset, columns=[ID_KEY])
    if request.sort in _ORDERS:
        search.sort, search.descending = _ORDERS[request.sort]
    elif request.limit:
        search.query = filtered(match.scored, filters)
        # A sketch is made from the text, so it must not order what a reader of labels sees.
        if compare and request.full_text and not offset:
            search.limit, search.columns = max(WINDOW, limit), [ID_KEY, *sketches.COLUMNS]
    return search


def result_of(
    index: Index, request: SearchRequest, found: Found, faceting: Faceting, maker: HitMaker
) -> SearchResult:
    places = found.places[request.offset - found.start :][: request.limit]
    page = OneOf(ID_KEY, [place.key for place in places])
    loading = [Search(page, len(places), fields=maker.fields, count=False)] if places else []
    facets, loaded = faceting.count(index, found.query, found.total, found.unfiltered, loading)
    records = {id_key(hit.id): hit.record for results in loaded for hit in results.hits}
    hits = [
        maker.hit(records[place.key], place)
        for place in places
        if place.key in records  # unless it was removed this instant
    ]
    return SearchResult(found.total, hits, facets, faceting.active, None, found.near_misses)
