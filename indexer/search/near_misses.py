"""Filling the first page of a short query that finds next to nothing."""

from collections.abc import Sequence

from indexer.search.query_terms import QueryTerms
from indexer.search.ranking import Place
from indexer.search.topics import Topic, related_topics

FEW_HITS = 10
_MAX_WHOLE_TOPICS = 2


def nearby_topics(readings: Sequence[QueryTerms]) -> list[Topic]:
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


def first_page(places: list[Place]) -> list[Place]:
    """Keep the full matches, and near misses up to FEW_HITS in all, with no higher scores."""
    ceiling = min((place.score for place in places if not place.partial), default=float("inf"))
    return [
        place._replace(score=min(place.score, ceiling)) if place.partial else place
        for place in places[:FEW_HITS]
    ]
