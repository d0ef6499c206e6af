"""The labels that a query names, and the articles that lie close to them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from indexer.arrays import best_first
from indexer.labels.schemes import Schemes
from indexer.labels.wikipedia import ARTICLE, crosses_languages, page_id
from indexer.language.search_terms import analysis_of
from indexer.language.tokens import WORD, fold
from indexer.store.search_fields import concept_term
from indexer.tagging.concepts import named_concepts
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.relatedness import relatedness_matrix

_MAX_TOPICS = 16
_MAX_NAME = 100
_NEIGHBOURS_TRIED, _MAX_RELATED, _MIN_RELATEDNESS = 40, 16, 0.5


class Topic(NamedTuple):
    scheme: str
    id: str
    term: str  # as the record's concept fields hold it
    weight: float
    lang: str  # in which it was named
    words: frozenset[str] = frozenset()  # the query's words that name it, folded
    article: tuple[KnowledgeBase, int] | None = None
    named_in: frozenset[str] = frozenset()  # the analyses in whose language they do

    def applies_to(self, analysis: str) -> bool:
        return analysis_of(self.lang) == analysis or crosses_languages(self.id)


def named_topics(schemes: Schemes, text: str) -> list[Topic]:
    """Give the articles that any words name, and the other labels that the whole text does."""
    topics: dict[str, Topic] = {}
    for topic in (*_articles_in(schemes, text), *_named_by(schemes, text)):
        known = topics.get(topic.term, topic)
        best = max(known, topic, key=lambda x: (len(x.words), x.weight))
        topics[topic.term] = best._replace(named_in=known.named_in | {analysis_of(topic.lang)})
    return sorted(topics.values(), key=lambda topic: -topic.weight)[:_MAX_TOPICS]


def _articles_in(schemes: Schemes, text: str) -> Iterator[Topic]:
    for kb in schemes.wikis.installed.values():
        for named in sorted(named_concepts(kb, text), key=lambda x: -x.weight)[:_MAX_TOPICS]:
            yield article_topic(kb, named.concept, named.weight, _folded(named.words))


def _named_by(schemes: Schemes, text: str) -> Iterator[Topic]:
    for scheme in schemes if len(text) <= _MAX_NAME else ():
        for lang in scheme.languages if scheme is not schemes.articles else ():
            if label := scheme.find(text, lang):
                term = concept_term(scheme.name, label.id)
                yield Topic(scheme.name, label.id, term, 1, lang, _folded(text))


def related_topics(topic: Topic) -> list[Topic]:
    """Give the most related of the articles that an article links with."""
    if topic.article is None:
        return []
    kb, concept = topic.article
    linked = np.setdiff1d(np.concatenate([kb.links[concept], kb.inlinks[concept]]), [concept])
    nearness = kb.concept_vectors.rows(linked) @ kb.concept_vectors.rows(np.array([concept]))[0]
    tried = linked[best_first(nearness, _NEIGHBOURS_TRIED)]
    relatedness = relatedness_matrix(kb, np.append(tried, [concept]))[-1, :-1]
    return [
        article_topic(kb, int(tried[row]), topic.weight * float(relatedness[row]), topic.words)
        for row in best_first(relatedness, _MAX_RELATED)
        if relatedness[row] >= _MIN_RELATEDNESS
    ]


def article_topic(
    kb: KnowledgeBase, concept: int, weight: float, words: frozenset[str] = frozenset()
) -> Topic:
    id = page_id(kb.title(concept), kb.wikidata(concept))
    return Topic(ARTICLE, id, concept_term(ARTICLE, id), weight, kb.lang, words, (kb, concept))


def _folded(text: str) -> frozenset[str]:
    return frozenset(map(fold, WORD.findall(text)))
