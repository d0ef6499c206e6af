"""Turning a batch's analysis into the results that users see."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from indexer.arrays import Floats, Ints, find_sorted, group_sum, sort_with_order
from indexer.labels.label import LEAST_WEIGHT
from indexer.labels.wikipedia import CategoryScheme
from indexer.language.tokens import join_tokens
from indexer.segments import Segments, id_pairs
from indexer.tagging.analysis import Analysis
from indexer.tagging.explanation import explain
from indexer.tagging.keyphrases.spelling import spell_phrases
from indexer.tagging.result import Chain, Tag, Tagging, WikiLabel
from indexer.tagging.scoring import Candidates
from indexer.tagging.section_topics import section_topics
from indexer.tagging.settings import TaggingSettings
from indexer.wiki.categories.graph import CategoryGraph
from indexer.wiki.knowledge_base import KnowledgeBase

_MAX_CHAINS, _MAX_CHAIN_TERMS, _MAX_CONCEPTS = 8, 12, 40
_MIN_CHAIN_WEIGHT = 0.1
_MIN_TAG_CATEGORY_FIT = 0.1
_CACHED_PAGES = 30_000

Page = tuple[str, str, str | None]  # a title, an address and a Wikidata item


class Reporter:
    def __init__(self, kb: KnowledgeBase, settings: TaggingSettings) -> None:
        self._kb, self._settings = kb, settings
        self._article = lru_cache(_CACHED_PAGES)(partial(_page, kb))
        self._category = lru_cache(_CACHED_PAGES)(partial(_page, kb.categories))

    def report(self, analysis: Analysis, explained: bool) -> list[Tagging]:
        """Give the tagging of each document of the batch."""
        kb, settings, concepts = self._kb, self._settings, analysis.concepts
        articles, categories = analysis.candidates["articles"], analysis.candidates["categories"]
        best_articles = articles.best(settings.max_articles)
        best_categories = categories.best(settings.max_categories)
        titles = kb.titles(concepts.ids)
        ranked = concepts.by_document.best(analysis.concept_probabilities)
        members = _chain_members(analysis, ranked)
        columns = zip(
            self._tags(analysis, titles, best_categories),
            _labels(articles, best_articles, self._article),
            _labels(categories, best_categories, self._category),
            _chains(analysis, *members, titles),
            section_topics(analysis, titles),
            [round(it, 4) for it in analysis.chains.topicality.tolist()],
            _concepts(analysis, ranked, titles),
            strict=True,
        )
        taggings = [
            Tagging(document.id, kb.lang, document.title, kb.name, *fields)
            for document, fields in zip(analysis.text.documents, columns, strict=True)
        ]
        if explained:
            explain(taggings, analysis, members[1], best_categories, kb)
        return taggings

    def _tags(self, analysis: Analysis, titles: list[str], categories: Ints) -> list[list[Tag]]:
        """Give each document's tags. `categories` are the rows of the chosen candidates."""
        tags = analysis.tags
        rows = (tags.by_document.ranks < self._settings.max_tags).nonzero()[0]
        articles = [titles[it] if it >= 0 else None for it in tags.concept[rows].tolist()]
        texts = spell_phrases(analysis.text, analysis.phrases, tags.phrase[rows], self._kb)
        nearest = _tag_categories(analysis, rows, categories, self._kb).tolist()
        names = [self._category(it)[0] if it >= 0 else None for it in nearest]
        found = list(map(Tag, texts, _weights(tags.probabilities[rows]), articles, names))
        return list(map(_distinct_tags, tags.by_document.subset(rows).split(found)))


def _page(pages: KnowledgeBase | CategoryGraph, number: int) -> Page:
    return pages.title(number), pages.url(number), pages.wikidata(number)


def _weights(probabilities: Floats) -> list[float]:
    weights: list[float] = np.maximum(probabilities, LEAST_WEIGHT, dtype=float).round(4).tolist()
    return weights


def _labels(
    candidates: Candidates, rows: Ints, page: Callable[[int], Page]
) -> list[list[WikiLabel]]:
    pages, weights = map(page, candidates.ids[rows].tolist()), candidates.probabilities[rows]
    labels = [
        WikiLabel(title, url, weight, item)
        for (title, url, item), weight in zip(pages, _weights(weights), strict=True)
    ]
    return candidates.by_document.subset(rows).split(labels)


def _concepts(analysis: Analysis, ranked: Ints, titles: list[str]) -> list[dict[str, float]]:
    by_document = analysis.concepts.by_document
    rows = ranked[by_document.ranks < _MAX_CONCEPTS]
    weights = _weights(analysis.concept_probabilities[rows])
    pairs = list(zip(map(titles.__getitem__, rows.tolist()), weights, strict=True))
    return list(map(dict, by_document.subset(rows).split(pairs)))


def _distinct_tags(tags: list[Tag]) -> list[Tag]:
    distinct: dict[str, Tag] = {}
    for tag in tags:
        distinct.setdefault(tag.text.lower(), tag)
    return list(distinct.values())


def _tag_categories(analysis: Analysis, rows: Ints, chosen: Ints, kb: KnowledgeBase) -> Ints:
    """Give each of these tags the chosen category that holds its article or is nearest; or -1."""
    tags, terms, graph = analysis.tags, analysis.text.terms, kb.categories
    candidates = analysis.candidates["categories"]
    categories, ids = candidates.by_document.subset(chosen), candidates.ids[chosen]
    tag, stem = tags.stems.rows_of(rows)
    known = terms.ids[tags.term[stem]] >= 0
    words, stem = Segments(tag[known], len(rows)), stem[known]
    term = tags.term[stem]
    shares = words.share_of_sum(terms.idf[term] * tags.repeats[stem], 1e-9)
    pair_tag, category = categories.rows_of(tags.by_document.owner[rows])
    pairs = Segments(pair_tag, len(rows))
    word, pair = pairs.rows_of(words.owner)
    word_vectors, vectors = kb.term_vectors.rows(terms.ids[term]), graph.vectors.rows(ids)
    of_documents = zip(terms.by_document.subset(term).spans, categories.spans, strict=True)
    cosines = [np.vecdot(word_vectors[a, None], vectors[b]).ravel() for a, b in of_documents]
    fit = group_sum(pair, shares[word] * np.concatenate(cosines), len(pairs))

    named = (tags.concept[rows] >= 0).nonzero()[0]
    index, at = graph.of_article.select(analysis.concepts.ids[tags.concept[rows[named]]])
    filed = np.sort(id_pairs(named[index], graph.of_article.values[at]))
    fit += find_sorted(filed, id_pairs(pair_tag, ids[category])) >= 0
    # A tag names its category only if that is shown, so those come first.
    probabilities = candidates.probabilities[chosen][category]
    is_shown = (probabilities >= CategoryScheme.cut) & (fit >= _MIN_TAG_CATEGORY_FIT)
    best = pairs.argmax(fit * probabilities**0.25 + 2 * is_shown)
    best = best[fit[best] >= _MIN_TAG_CATEGORY_FIT]
    nearest = np.full(len(rows), -1)
    nearest[pair_tag[best]] = ids[category[best]]
    return nearest


def _chain_members(analysis: Analysis, ranked: Ints) -> tuple[Segments, Ints]:
    """Give the concepts to show for each chain, in the order of `ranked`; none for a weak chain."""
    chains = analysis.chains
    shown = (chains.by_document.ranks < _MAX_CHAINS) & (chains.weights >= _MIN_CHAIN_WEIGHT)
    ranked = ranked[np.append(shown, False)[chains.of_concept[ranked]]]
    chain, order = sort_with_order(chains.of_concept[ranked])
    by_chain = Segments(chain, len(shown))
    kept = by_chain.ranks < _MAX_CHAIN_TERMS
    return by_chain.subset(kept), ranked[order[kept]]


def _chains(
    analysis: Analysis, by_chain: Segments, members: Ints, titles: list[str]
) -> list[list[Chain]]:
    chains = analysis.chains
    terms = by_chain.split([titles[it] for it in members.tolist()])
    words = _chain_words(analysis, by_chain, members)
    found = [
        Chain(own[0], round(weight, 4), own, sorted(spellings))
        for own, weight, spellings in zip(terms, chains.weights.tolist(), words, strict=True)
        if own
    ]
    return chains.by_document.subset(by_chain.sizes > 0).split(found)


def _chain_words(analysis: Analysis, by_chain: Segments, members: Ints) -> list[set[str]]:
    """Give the ways in which each chain's `members` are written."""
    text, concepts = analysis.text, analysis.concepts
    chain_of = np.full(len(concepts.ids), -1)
    chain_of[members] = by_chain.owner
    shown = (chain_of[concepts.mention_concept] >= 0).nonzero()[0]
    chain, at = chain_of[concepts.mention_concept[shown]], concepts.mention_starts[shown]
    # A long form or a compound's part is shown by the one word that stands for it.
    starts, lengths = (
        text.origin[at],
        np.where(text.implied[at], 1, concepts.mention_lengths[shown]),
    )
    spellings = text.tokens(starts, lengths)
    words: list[set[str]] = [set() for _ in range(by_chain.count)]
    for number, spelling in set(zip(chain.tolist(), spellings, strict=True)):
        words[number].add(join_tokens(spelling).lstrip("-"))
    return words
