"""Everything that a reader can ask of one collection."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from indexer.encoder.version import EncoderVersion
from indexer.engine.protocol import Index
from indexer.engine.queries import EVERYTHING, Bool, OneOf, Query, Results, Search
from indexer.errors import NotFoundError, UsageError
from indexer.labels.schemes import Schemes
from indexer.language.search_terms import ANALYSES
from indexer.search import completion, matching
from indexer.search.by_meaning import ByMeaning, Wanted, first_hits
from indexer.search.facets.faceting import Faceting
from indexer.search.facets.labels import TreeFacet
from indexer.search.facets.metadata import LoadShelves
from indexer.search.facets.protocol import FacetMemory
from indexer.search.hits import HitMaker
from indexer.search.matching import Match
from indexer.search.names import Names
from indexer.search.near_misses import FEW_HITS, NearMisses
from indexer.search.parsing import ParsedQuery, parse_query, texts_in, typed_keyword
from indexer.search.query_terms import MAX_WORDS, QueryTerms, is_short, names_topics, read_query
from indexer.search.request import SearchRequest
from indexer.search.results import Completion, FacetValue, SearchResult
from indexer.search.retrieval import Found, ranking_search, result_of
from indexer.search.scope import Scope, scope_of
from indexer.search.similar import chain_readings
from indexer.search.spelling import did_you_mean
from indexer.search.topics import Topic, named_topics
from indexer.store.entry import Entry
from indexer.store.records import STORED, from_record

# Given the analyses that the documents have, a query's readings in them and what they match.
Planner = Callable[[Sequence[str]], tuple[list[QueryTerms], Match]]
_MAX_CLAUSES = 900  # with the filters, a server's 1,024


class Searcher:
    """Threads may share one. It caches no documents, so it sees every write at once."""

    def __init__(
        self,
        index: Index,
        schemes: Schemes,
        shelves: LoadShelves = lambda: None,
        encoder: EncoderVersion | None = None,
    ) -> None:
        self.encoder, self._by_meaning = encoder, ByMeaning(index, encoder) if encoder else None
        self._index, self.schemes, self._shelves = index, schemes, shelves
        self._wikis = schemes.wikis.installed
        self._names = Names(schemes)
        self._memory = FacetMemory()
        self._analyses: list[str] = []

    def search(self, request: SearchRequest) -> SearchResult:
        faceting = Faceting(request, self._names, self._shelves, self._memory)
        query, scope = parse_query(request.query, request.operators), scope_of(request)
        if not query.text:
            match = Match(EVERYTHING, EVERYTHING)
            ordered = replace(request, sort="added") if request.sort == "relevance" else request
            search = ranking_search(ordered, match, faceting.filters)
            found = Found.by(search, self._index.search(search), match, faceting.filters)
            return self._result(request, found, faceting)
        plan = partial(self._plan, query, self._topics(query, scope), scope)
        by_meaning = self._meaning_for(request)
        vector = by_meaning.of_query(query.free_text) if by_meaning else None
        asked = request if vector is None else first_hits(request)
        readings, match, search, results = self._rank(asked, faceting, plan)
        found = Found.by(search, results, match, faceting.filters)
        # Filters have no say in whether the hits are few, or a click could change the query.
        overall = results.total
        if faceting.filters and overall < FEW_HITS:
            overall = self._index.count(match.plain)
        related: list[Topic] = []
        if overall < FEW_HITS and asked.limit and asked.offset < FEW_HITS:
            near = NearMisses(self._index, readings, scope, faceting.filters)
            related = near.fill(found, search, results)
        if by_meaning and vector is not None:
            allowed = matching.conditions_alone(readings, scope) + faceting.filters
            wanted = Wanted(vector, match, matching.near_match(readings, scope, related), allowed)
            by_meaning.fuse(request, found, search.query, wanted)
        result = self._result(request, found, faceting, readings, related)
        # If a short query has a full match, each of its words was understood.
        is_understood = overall and all(reading.is_short for reading in readings)
        if overall < FEW_HITS and not is_understood:
            wikis = list(self._wikis.values())
            result.did_you_mean = did_you_mean(self._index, scope, query.text, readings, wikis)
        return result

    def full_matches(self, request: SearchRequest) -> Query:
        """Give an unranked query for the documents that match in full, filters included."""
        filters = Faceting(request, self._names, self._shelves, self._memory).filters
        if not (query := parse_query(request.query, request.operators)).text:
            return Bool(filter=filters)
        scope = scope_of(request)
        analyses = self._analyses
        if not analyses or self._index.count(_in_other_analyses(analyses)):
            analyses = self._find_analyses(analyses)
        _, match = self._plan(query, self._topics(query, scope), scope, analyses)
        return Bool(filter=[match.plain, *filters])

    def facets(self, scheme: str, parent: str, reader_lang: str | None) -> list[FacetValue]:
        if not self.schemes.require(scheme).has_tree:
            raise UsageError(f'The labels of the kind "{scheme}" form no tree.')
        tree = TreeFacet(scheme, self._names, reader_lang, self._memory)
        return tree.browse(self._index, typed_keyword(parent))

    def complete(
        self, prefix: str, kinds: Sequence[str] | None, limit: int, reader_lang: str | None
    ) -> list[Completion]:
        return completion.complete(self._index, self._names, prefix, kinds, limit, reader_lang)

    def similar(self, document_id: str, request: SearchRequest) -> SearchResult:
        storable = document_id.encode(errors="replace").decode()
        if not (record := self._index.get([storable], STORED).get(document_id)):
            raise NotFoundError(f"The collection has no document {document_id!r}.")
        return self._like(from_record(record), request, [OneOf("id", [document_id])])

    def similar_to_entry(self, entry: Entry, request: SearchRequest) -> SearchResult:
        """Find documents like one that has been labelled, but is not stored."""
        return self._like(entry, request, [])

    def _like(self, entry: Entry, request: SearchRequest, itself: list[Query]) -> SearchResult:
        # A stored text may be closed to the reader. One that the reader brought is not.
        by_chain = request.full_text or not itself

        def plan(analyses: Sequence[str]) -> tuple[list[QueryTerms], Match]:
            readings = chain_readings(entry, analyses, self._wikis, by_chain)
            return readings, matching.likeness_match(readings, scope_of(request), itself)

        faceting = Faceting(request, self._names, self._shelves, self._memory)
        by_meaning = self._meaning_for(request)
        vector = by_meaning.of_document(entry.document.vectors, by_chain) if by_meaning else None
        asked = request if vector is None else first_hits(request)
        readings, match, search, results = self._rank(asked, faceting, plan)
        found = Found.by(search, results, match, faceting.filters)
        if by_meaning and vector is not None:
            allowed = [Bool(must_not=itself), *faceting.filters]
            by_meaning.fuse(request, found, search.query, Wanted(vector, match, None, allowed))
        return self._result(request, found, faceting, readings)

    def _meaning_for(self, request: SearchRequest) -> ByMeaning | None:
        return self._by_meaning if request.limit and request.sort == "relevance" else None

    def _topics(self, query: ParsedQuery, scope: Scope) -> dict[str, list[Topic]]:
        def count(terms: list[str]) -> list[int]:
            searches = [Search(OneOf(scope.concepts, [term]), 0) for term in terms]
            return [results.total for results in self._index.search_many(searches)]

        texts = [text.text for text, _ in texts_in(query.conditions) if names_topics(text)]
        return {
            text: named_topics(self.schemes, text, count if is_short(text) else None)
            for text in dict.fromkeys([query.free_text, *texts])
            if text
        }

    def _plan(
        self,
        query: ParsedQuery,
        topics: dict[str, list[Topic]],
        scope: Scope,
        analyses: Sequence[str],
    ) -> tuple[list[QueryTerms], Match]:
        """In a collection of many languages, a long query is cut to fewer words."""
        for max_words in (MAX_WORDS, MAX_WORDS // 2, MAX_WORDS // 4, MAX_WORDS // 12):
            readings = [read_query(query, x, topics, self._wikis, max_words) for x in analyses]
            match = matching.full_match(query, readings, scope)
            if matching.clause_count(match.scored) <= _MAX_CLAUSES:
                return readings, match
        if matching.clause_count(match.plain) <= _MAX_CLAUSES:
            return readings, Match(match.plain, match.plain)
        raise UsageError(
            f"The query has too many terms for a collection in {len(analyses)} languages."
        )

    def _rank(
        self, request: SearchRequest, faceting: Faceting, plan: Planner
    ) -> tuple[list[QueryTerms], Match, Search, Results]:
        """Search in the analyses seen so far, and again if documents in another have come."""
        analyses = self._analyses or self._find_analyses()
        while True:
            readings, match = plan(analyses)
            # The hits of one word are too unlike each other to gain from being compared.
            compare = any(len(reading.wanted) != 1 for reading in readings)
            search = ranking_search(request, match, faceting.filters, compare)
            probe = Search(_in_other_analyses(analyses), 0)
            results, unseen = self._index.search_many([search, probe])
            if not unseen.total:
                return readings, match, search, results
            analyses = self._find_analyses(analyses)

    def _find_analyses(self, known: Sequence[str] = ()) -> list[str]:
        answers = self._index.search_many([Search(OneOf("analysis", [x]), 0) for x in ANALYSES])
        pairs = zip(ANALYSES, answers, strict=True)
        self._analyses = [analysis for analysis, x in pairs if x.total or analysis in known]
        return self._analyses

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


def _in_other_analyses(known: Sequence[str]) -> Query:
    return OneOf("analysis", [analysis for analysis in ANALYSES if analysis not in known])
