"""The labels that a query names, and the articles that lie close to them."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from indexer.arrays import best_first
from indexer.labels.schemes import Schemes
from indexer.labels.wikipedia import ARTICLE, crosses_languages, page_id
from indexer.language.search_terms import analysis_of
from indexer.language.stopwords import stop_words
from indexer.language.tokens import WORD, fold
from indexer.store.search_fields import concept_term
from indexer.tagging.concepts import NamedConcept, named_concepts
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.relatedness import relatedness_matrix

_MAX_TOPICS = 16
_MAX_NAME, _MAX_RUN = 100, 8
_PLAINLY_MORE = 2  # times as many function words
_MIN_COMMONNESS, _SHARE_OF_BEST_SENSE = 0.1, 0.3
_NEIGHBOURS_TRIED, _MAX_RELATED, _MIN_RELATEDNESS = 40, 16, 0.5

# Counts the documents that hold each of these terms of topics.
CountHolders = Callable[[list[str]], list[int]]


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


def named_topics(schemes: Schemes, text: str, count: CountHolders | None = None) -> list[Topic]:
    """Give the articles that any words name, and the other labels that the whole text does.

    With `count`, the text is a short query. Its names then have the senses that the collection
    holds, and any run of its words may name a vocabulary's subject.
    """
    topics: dict[str, Topic] = {}
    for topic in (*_articles_in(schemes, text, count), *_labels_in(schemes, text, bool(count))):
        known = topics.get(topic.term, topic)
        best = max(known, topic, key=lambda x: (len(x.words), x.weight))
        topics[topic.term] = best._replace(named_in=known.named_in | {analysis_of(topic.lang)})
    return sorted(topics.values(), key=lambda topic: -topic.weight)[:_MAX_TOPICS]


def _articles_in(schemes: Schemes, text: str, count: CountHolders | None) -> Iterator[Topic]:
    wikis = list(schemes.wikis.installed.values())
    for kb in wikis if count else _in_language_of(text, wikis):
        for named in sorted(named_concepts(kb, text), key=lambda x: -x.weight)[:_MAX_TOPICS]:
            commonest = article_topic(kb, named.concept, named.weight, _folded(named.words))
            yield commonest
            if count:
                yield from _other_senses(kb, named, commonest, count)


def _in_language_of(text: str, wikis: list[KnowledgeBase]) -> list[KnowledgeBase]:
    """Leave out those in which a text is plainly not written, going by its function words."""
    words = text.lower().split()
    shares = [sum(map(stop_words(kb.lang).__contains__, words)) for kb in wikis]
    most = max(shares, default=0)
    return [
        kb
        for kb, own in zip(wikis, shares, strict=True)
        if most < _PLAINLY_MORE * (own + 1) or not stop_words(kb.lang)
    ]


def _other_senses(
    kb: KnowledgeBase, named: NamedConcept, commonest: Topic, count: CountHolders
) -> Iterator[Topic]:
    """Weigh each sense by its commonness and by the documents that hold it, and keep the best."""
    shares = {concept: x for concept, x in kb.senses(named.words) if x >= _MIN_COMMONNESS}
    if not shares.keys() - {named.concept}:
        return
    shares.setdefault(named.concept, max(shares.values()))
    senses = [article_topic(kb, concept, 0, commonest.words) for concept in shares]
    holders = count([sense.term for sense in senses])
    scores = [share * number**0.5 for share, number in zip(shares.values(), holders, strict=True)]
    for sense, score in zip(senses, scores, strict=True):
        if score > _SHARE_OF_BEST_SENSE * max(scores) and sense.term != commonest.term:
            yield sense._replace(weight=named.weight * score / max(scores))


def _labels_in(schemes: Schemes, text: str, by_runs: bool) -> Iterator[Topic]:
    if len(text) > _MAX_NAME:
        return
    for lang in (categories := schemes.categories).languages:
        if label := categories.find(text, lang):
            term = concept_term(categories.name, label.id)
            yield Topic(categories.name, label.id, term, 1, lang, _folded(text))
    words = text.split()[:_MAX_RUN] if by_runs and schemes.others else []
    runs = (" ".join(words[a:b]) for a, b in combinations(range(len(words) + 1), 2))
    # A number among other words is seldom a notation.
    names = dict.fromkeys([text, *(run for run in runs if any(map(str.isalpha, run)))])
    for scheme, name in product(schemes.others, names):
        for id, lang in product(scheme.ids(name), scheme.languages[:1]):
            yield Topic(scheme.name, id, concept_term(scheme.name, id), 1, lang, _folded(name))


def related_topics(topic: Topic) -> list[Topic]:
    """Give the most related of the articles that an article links with."""
    if topic.article is None:
        return []
    kb, concept = topic.article
    return [
        article_topic(kb, x, topic.weight * share, topic.words)
        for x, share in _nearest(kb, concept)
    ]


@lru_cache(5_000)
def _nearest(kb: KnowledgeBase, concept: int) -> list[tuple[int, float]]:
    linked = np.setdiff1d(np.concatenate([kb.links[concept], kb.inlinks[concept]]), [concept])
    if not len(linked):
        return []
    nearness = kb.concept_vectors.rows(linked) @ kb.concept_vectors.rows(np.array([concept]))[0]
    tried = linked[best_first(nearness, _NEIGHBOURS_TRIED)]
    relatedness = relatedness_matrix(kb, np.append(tried, [concept]))[-1, :-1]
    return [
        (int(tried[row]), float(relatedness[row]))
        for row in best_first(relatedness, _MAX_RELATED)
        if relatedness[row] >= _MIN_RELATEDNESS
    ]


def article_topic(
    kb: KnowledgeBase, concept: int, weight: float, words: frozenset[str] = frozenset()
) -> Topic:
    return Topic(ARTICLE, *_id_and_term(kb, concept), weight, kb.lang, words, (kb, concept))


@lru_cache(20_000)
def _id_and_term(kb: KnowledgeBase, concept: int) -> tuple[str, str]:
    id = page_id(kb.title(concept), kb.wikidata(concept))
    return id, concept_term(ARTICLE, id)


def _folded(text: str) -> frozenset[str]:
    return frozenset(map(fold, WORD.findall(text)))
