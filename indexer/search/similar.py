"""Documents like a given one: those that share the concepts and words of its main chain."""

from collections.abc import Mapping, Sequence

from indexer.labels.wikipedia import ARTICLE
from indexer.language.search_terms import analysis_of
from indexer.search.parsing import parse_query
from indexer.search.query_terms import QueryTerms, read_query
from indexer.search.topics import Topic, article_topic
from indexer.store.entry import Entry
from indexer.wiki.knowledge_base import KnowledgeBase

_MAX_TOPICS, _MAX_TAGS = 16, 10
_MIN_TOPIC_WEIGHT = 0.2
_OPENING = 5_000


def chain_readings(
    entry: Entry, analyses: Sequence[str], wikis: Mapping[str, KnowledgeBase], full_text: bool
) -> list[QueryTerms]:
    """Give the chain as a query. Its words count in its own language, and its concepts in all."""
    meaning, own = entry.meaning, analysis_of(entry.tagging.lang)
    words = [entry.document.title, *(tag.text for tag in meaning.tags[:_MAX_TAGS])]
    titles = [label.title for label in meaning.articles]
    if full_text and entry.tagging.chains:
        chain = entry.tagging.chains[0]
        added = [label.name for label in meaning.of(ARTICLE) if label.origin == "added"]
        words, titles = words + chain.words, added + chain.terms
    elif full_text:
        words.append(entry.document.text[:_OPENING])
    topics = _topics(titles, entry, kb) if (kb := wikis.get(entry.tagging.lang)) else []
    query, no_words = parse_query("\n".join(words), operators=False), parse_query("")
    named = dict.fromkeys((query.free_text, ""), topics)
    return [read_query(query if x == own else no_words, x, named, wikis) for x in analyses]


def _topics(titles: list[str], entry: Entry, kb: KnowledgeBase) -> list[Topic]:
    """A rejected article is still in the chain, but no longer among the concepts."""
    concepts = (kb.concept(title) for title in dict.fromkeys(titles))
    topics = (article_topic(kb, concept, 1.0) for concept in concepts if concept is not None)
    weights = entry.meaning.concepts
    return [
        topic._replace(weight=max(weights[topic.id] ** 0.5, _MIN_TOPIC_WEIGHT))
        for topic in topics
        if topic.id in weights
    ][:_MAX_TOPICS]
