"""Everything that a reader can ask of one collection."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from indexer.engine.protocol import Index
from indexer.engine.queries import ID_KEY, Bool, OneOf, Query, Search
from indexer.errors import NotFoundError, UsageError
from indexer.labels.schemes import Schemes
from indexer.language.search_terms import ANALYSES
from indexer.search import completion, matching
from indexer.search.facets.faceting import Faceting
from indexer.search.facets.labels import TreeFacet
from indexer.search.facets.metadata import LoadShelves
from indexer.search.facets.protocol import FacetMemory
from indexer.search.hits import HitMaker
from indexer.search.names import Names
from indexer.search.parsing import parse_query, typed_keyword
from indexer.search.query_terms import QueryTerms, read_query
from indexer.search.ranking import Place
from indexer.search.request import SearchRequest
from indexer.search.results import Completion, FacetValue, SearchResult
from indexer.search.retrieval import Found, newest_search, ranking_search, result_of
from indexer.search.similar import chain_readings
from indexer.search.spelling import did_you_mean
from indexer.search.topics import Topic, named_topics
from indexer.search.widening import FEW_HITS, filled_up, nearby_topics
from indexer.store.entry import Entry
from indexer.store.records import STORED, from_record

# Given the analyses that the documents have, a query's readings in them and what they match.
Planner = Callable[[Sequence[str]], tuple[list[QueryTerms], Query]]


class Searcher:
    """Threads may share one. It caches no documents, so it sees every write at once."""

    def __init__(
        self,
        index: Index,
        schemes: Schemes,
        shelves: LoadShelves = lambda: None,
    ) -> None:
        self._index, self.schemes, self._shelves = index, schemes, shelves
        self._wikis = schemes.wikis.installed
        self._names = Names(schemes)
        self._memory = FacetMemory()
        self._analyses: list[str] = []

    def search(self, request: SearchRequest) -> SearchResult:
        faceting = Faceting(request, self._names, self._shelves, self._memory)
        query, scope = parse_query(request.query, request.operators), matching.scope_of(request)
        if not query.text:
            newest = newest_search(request, faceting.filters)
            return self._result(request, Found.by(newest, self._index.search(newest)), faceting)
        topics = named_topics(self.schemes, query.wanted_text)

        def plan(analyses: Sequence[str]) -> tuple[list[QueryTerms], Query]:
            readings = [read_query(query, x, topics, self._wikis.get(x)) for x in analyses]
            return readings, matching.match_query(query, readings, scope)

        readings, match, found = self._rank(request, faceting, plan)
        if (few := self._few_hits(request, match, found, faceting)) is None:
            return self._result(request, found, faceting, readings)
        related = nearby_topics(readings)
        if looser := matching.looser_query(readings, scope, related):
            found = self._filtered(filled_up(self._index, few, looser), faceting)
        result = self._result(request, found, faceting, readings, related)
        # If a short query has any hit, each of its words was understood.
        if not (few and all(reading.is_short for reading in readings)):
            wikis = list(self._wikis.values())
            result.did_you_mean = did_you_mean(self._index, request, query.text, readings, wikis)
        return result

    def full_matches(self, request: SearchRequest) -> Query:
        """Give an unranked query for the documents that match in full, filters included."""
        filters = Faceting(request, self._names, self._shelves, self._memory).filters
        if not (query := parse_query(request.query, request.operators)).text:
            return Bool(filter=filters)
        topics, scope = named_topics(self.schemes, query.wanted_text), matching.scope_of(request)
        readings = [read_query(query, x, topics, self._wikis.get(x)) for x in self._find_analyses()]
        return Bool(filter=[matching.match_query(query, readings, scope), *filters])

    def facets(self, scheme: str, parent: str, reader_lang: str | None) -> list[FacetValue]:
        if not self.schemes.require(scheme).has_tree:
            raise UsageError(f'The labels of the kind "{scheme}" form no tree.')
        tree = TreeFacet(scheme, self._names, reader_lang, self._memory)
        return tree.browse(self._index, typed_keyword(parent))

    def complete(
        self, prefix: str, kinds: Sequence[str] | None, limit: int, reader_lang: str | None
    ) -> list[Completion]:
        schemes = list(
            self.schemes if kinds is None else map(self.schemes.require, sorted({*kinds}))
        )
        return completion.complete(self._index, self._names, prefix, schemes, limit, reader_lang)

    def similar(self, document_id: str, request: SearchRequest) -> SearchResult:
        storable = document_id.encode(errors="replace").decode()
        if not (record := self._index.get([storable], STORED).get(document_id)):
            raise NotFoundError(f"The collection has no document {document_id!r}.")
        return self._like(from_record(record), request, [OneOf("id", [document_id])])

    def similar_to_entry(self, entry: Entry, request: SearchRequest) -> SearchResult:
        """Find documents like one that has been labelled, but is not stored."""
        return self._like(entry, request, [])

    def _like(self, entry: Entry, request: SearchRequest, itself: list[Query]) -> SearchResult:
        kb = self._wikis.get(entry.tagging.lang)
        # A stored text may be closed to the reader. One that the reader brought is not.
        by_chain = request.full_text or not itself

        def plan(analyses: Sequence[str]) -> tuple[list[QueryTerms], Query]:
            readings = chain_readings(entry, analyses, kb, by_chain)
            match = matching.likeness_query(readings, matching.scope_of(request))
            return readings, Bool(must=[match], must_not=itself)

        faceting = Faceting(request, self._names, self._shelves, self._memory)
        readings, _, found = self._rank(request, faceting, plan)
        return self._result(request, found, faceting, readings)

    def _rank(
        self, request: SearchRequest, faceting: Faceting, plan: Planner
    ) -> tuple[list[QueryTerms], Query, Found]:
        """Search in the analyses seen so far, and again if documents in another have come."""
        analyses = self._analyses or self._find_analyses()
        while True:
            readings, match = plan(analyses)
            search = ranking_search(request, match, faceting.filters)
            others = [analysis for analysis in ANALYSES if analysis not in analyses]
            probe = [Search(OneOf("analysis", others), 0)] if others else []
            results, *unseen = self._index.search_many([search, *probe])
            if not (unseen and unseen[0].total):
                return readings, match, Found.by(search, results)
            analyses = self._find_analyses(analyses)

    def _find_analyses(self, known: Sequence[str] = ()) -> list[str]:
        answers = self._index.search_many([Search(OneOf("analysis", [x]), 0) for x in ANALYSES])
        pairs = zip(ANALYSES, answers, strict=True)
        self._analyses = [analysis for analysis, x in pairs if x.total or analysis in known]
        return self._analyses

    def _few_hits(
        self, request: SearchRequest, match: Query, found: Found, faceting: Faceting
    ) -> list[Place] | None:
        """Give all hits if they are few. Filters have no say, or a click could change the query."""
        if found.total < FEW_HITS and (faceting.filters or found.start):
            search = ranking_search(replace(request, offset=0, limit=FEW_HITS), match, [])
            found = Found.by(search, self._index.search(search))
        return found.places if found.total < FEW_HITS else None

    def _filtered(self, places: list[Place], faceting: Faceting) -> Found:
        if places and faceting.filters:
            passing = Bool(filter=[Found.just(places).query, *faceting.filters])
            (keys,) = self._index.search(Search(passing, len(places), columns=[ID_KEY])).columns
            places = [place for place in places if place.key in keys]
        return Found.just(places)

    def _result(
        self,
        request: SearchRequest,
        found: Found,
        faceting: Faceting,
        readings: Sequence[QueryTerms] = (),
        related: Sequence[Topic] = (),
    ) -> SearchResult:
        maker = HitMaker(request, self._names, readings, related)
        return result_of(self._index, request, found, faceting, maker)
