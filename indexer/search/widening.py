"""Filling the first page of a short query that finds next to nothing."""

from collections.abc import Sequence

from indexer.engine.protocol import Index
from indexer.engine.queries import EVERYTHING, ID_KEY, Bool, OneOf, Query, Search
from indexer.search.query_terms import QueryTerms
from indexer.search.ranking import Place
from indexer.search.topics import Topic, related_topics

FEW_HITS = 10
# In a small collection, a page would be much of it.
_MAX_SHARE, _ALWAYS_ROOM = 0.25, 3
_MAX_WHOLE_TOPICS = 2


def nearby_topics(readings: Sequence[QueryTerms]) -> list[Topic]:
    """Only a topic that is the whole query has a say: a word's neighbours are too far off."""
    whole = {
        topic.term: topic
        for reading in readings
        for topic in reading.topics
        if reading.words and all(word.names(topic) for word in reading.words)
    }
    chosen = list(whole.values())[:_MAX_WHOLE_TOPICS]
    found = {near.term: near for topic in chosen for near in related_topics(topic)}
    return [topic for term, topic in found.items() if term not in whole]


def filled_up(index: Index, places: list[Place], looser: Query) -> list[Place]:
    """Put the best hits of a looser query after these, with lower scores."""
    others = Bool(must=[looser], must_not=[OneOf(ID_KEY, [place.key for place in places])])
    wanted = Search(others, FEW_HITS - len(places), count=False, columns=[ID_KEY])
    found, everything = index.search_many([wanted, Search(EVERYTHING, 0)])
    room = max(_ALWAYS_ROOM, int(_MAX_SHARE * everything.total)) - len(places)
    ceiling = places[-1].score if places else float("inf")
    pairs = zip(found.columns[0], found.scores, strict=True)
    return places + [Place(key, min(score, ceiling)) for key, score in pairs][: max(room, 0)]
