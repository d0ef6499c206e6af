"""Filling the first page of a short query that finds next to nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from indexer.engine.protocol import Index
from indexer.engine.queries import Bool, Query, Results, Search
from indexer.search.matching import near_match
from indexer.search.query_terms import QueryTerms
from indexer.search.ranking import WINDOW, Candidates, Place, ranked_places
from indexer.search.retrieval import Found, candidates
from indexer.search.scope import Scope
from indexer.search.topics import Topic, related_topics

FEW_HITS = 10
_MAX_WHOLE_TOPICS = 2


@dataclass(slots=True)
class NearMisses:
    index: Index
    readings: Sequence[QueryTerms]
    scope: Scope
    filters: list[Query]

    def fill(self, found: Found, search: Search, results: Results) -> list[Topic]:
        """Add them to the answer of this search, and give the related topics that were tried.

        Those take long to find, so they are tried only if the query's own words leave room.
        """
        related: list[Topic] = []
        misses = self._find(found, search, related)
        is_short = found.total + len(misses.keys) < FEW_HITS
        if is_short and (related := _nearby_topics(self.readings)):
            misses = self._find(found, search, related)
        if misses.keys and search.sort:
            found.places = _first_page(found.places + ranked_places(Candidates([], []), misses))
        elif misses.keys:
            found.places = _first_page(ranked_places(candidates(results), misses))
        found.near_misses = sum(place.partial for place in found.places)
        return related

    def _find(self, found: Found, search: Search, related: list[Topic]) -> Candidates:
        if not (near := near_match(self.readings, self.scope, related)):
            return Candidates([], [])
        others = Bool(must=[near], filter=self.filters, must_not=[found.query])
        wanted = Search(others, WINDOW - found.total, count=False, columns=search.columns)
        return candidates(self.index.search(wanted))


def _nearby_topics(readings: Sequence[QueryTerms]) -> list[Topic]:
    """Only a topic that is the whole query has a say: a word's neighbours are too far off."""
    whole = {
        topic.term: topic
        for reading in readings
        for topic in (reading.words[0].topics if reading.words else ())
        if all(topic in word.topics for word in reading.words)
    }
    chosen = list(whole.values())[:_MAX_WHOLE_TOPICS]
    found = {near.term: near for topic in chosen for near in related_topics(topic)}
    return [topic for term, topic in found.items() if term not in whole]


def _first_page(places: list[Place]) -> list[Place]:
    """Keep the full matches, and near misses up to FEW_HITS in all, with no higher scores."""
    ceiling = min((place.score for place in places if not place.partial), default=float("inf"))
    return [
        place._replace(score=min(place.score, ceiling)) if place.partial else place
        for place in places[:FEW_HITS]
    ]
