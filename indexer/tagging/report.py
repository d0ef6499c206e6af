"""Turning an analysis into the result that users see."""

import numpy as np

from indexer.arrays import Floats, Ints, best_first, best_positive
from indexer.language.tokens import join_tokens
from indexer.tagging.analysis import Alignment, Content
from indexer.tagging.explanation import explain
from indexer.tagging.result import Chain, Tag, Tagging, WikiLabel
from indexer.tagging.section_topics import section_topics
from indexer.tagging.settings import TaggingSettings
from indexer.tagging.spelling import spell
from indexer.wiki.categories.graph import CategoryGraph
from indexer.wiki.knowledge_base import KnowledgeBase

_MAX_CHAINS, _MAX_CHAIN_TERMS, _MAX_CONCEPTS = 8, 12, 40
_MIN_CHAIN_WEIGHT = 0.1
_MIN_ARTICLE, _MIN_CATEGORY = 0.01, 0.04  # probabilities
_MIN_TAG_CATEGORY_FIT = 0.1


def report(
    content: Content,
    alignment: Alignment,
    kb: KnowledgeBase,
    settings: TaggingSettings,
    explained: bool,
) -> Tagging:
    concepts, ballot = content.concepts, alignment.ballot
    importance = alignment.article_probabilities[alignment.articles.searchsorted(concepts.ids)]
    titles = [kb.title(concept) for concept in concepts.ids.tolist()]
    members = _chain_members(content, importance)
    articles = _best(
        alignment.articles, alignment.article_probabilities, _MIN_ARTICLE, settings.max_articles
    )
    categories = _best(
        ballot.categories, alignment.category_probabilities, _MIN_CATEGORY, settings.max_categories
    )
    named = best_first(importance, _MAX_CONCEPTS)
    tagging = Tagging(
        id=content.document.id,
        lang=kb.lang,
        title=content.document.title,
        wiki=kb.name,
        tags=_tags(content, titles, categories, kb, settings),
        articles=_labels(articles, kb),
        categories=_labels(categories, kb.categories),
        chains=_chains(content, members, titles),
        sections=section_topics(content, importance, titles),
        topicality=round(content.chains.topicality, 4),
        concepts=dict(
            zip([titles[item] for item in named.tolist()], _weights(importance[named]), strict=True)
        ),
    )
    if explained:
        tagging.explanation = explain(content, alignment, tagging, members, kb, settings)
    return tagging


def _weights(probabilities: Floats) -> list[float]:
    """Indexers agree so little that good labels have small probabilities; the root spreads them."""
    weights: list[float] = np.sqrt(probabilities, dtype=float).round(4).tolist()
    return weights


def _best(ids: Ints, probabilities: Floats, least: float, limit: int) -> list[tuple[int, float]]:
    order = best_positive(probabilities * (probabilities >= least), limit)
    return list(zip(ids[order].tolist(), _weights(probabilities[order]), strict=True))


def _labels(best: list[tuple[int, float]], pages: KnowledgeBase | CategoryGraph) -> list[WikiLabel]:
    return [WikiLabel(pages.title(n), pages.url(n), x, pages.wikidata(n)) for n, x in best]


def _tags(
    content: Content,
    titles: list[str],
    categories: list[tuple[int, float]],
    kb: KnowledgeBase,
    settings: TaggingSettings,
) -> list[Tag]:
    chosen = content.tags[: settings.max_tags]
    weights = _weights(np.array([tag.probability for tag in chosen]))
    tags: dict[str, Tag] = {}
    for tag, weight, category in zip(
        chosen, weights, _tag_categories(content, len(chosen), categories, kb), strict=True
    ):
        article = titles[tag.concept] if tag.concept >= 0 else None
        text = spell(content.passage, content.phrases, tag.phrase, article, kb)
        tags.setdefault(text.lower(), Tag(text, weight, article, category))
    return list(tags.values())


def _tag_categories(
    content: Content, count: int, categories: list[tuple[int, float]], kb: KnowledgeBase
) -> list[str | None]:
    """Label each tag with the document's category that holds its article, or else is nearest."""
    if not categories or not count:
        return [None] * count
    tags, terms, graph = content.tags[:count], content.passage.terms, kb.categories
    numbers, weights = map(np.array, zip(*categories, strict=True))
    words = np.array([term for tag in tags for term in tag.terms], np.intp)
    owner = np.arange(count).repeat([len(tag.terms) for tag in tags])
    shares = (np.arange(count)[:, None] == owner) * (terms.idf[words] * (terms.ids[words] >= 0))
    fit = shares @ (kb.term_vectors.rows(terms.ids[words]) @ graph.vectors.rows(numbers).T)
    fit /= shares.sum(1, keepdims=True) + 1e-9
    named = np.array([row for row, tag in enumerate(tags) if tag.concept >= 0], np.intp)
    concepts = content.concepts.ids[[tags[row].concept for row in named.tolist()]]
    member, at = graph.of_article.select(concepts)
    holder, column = (graph.of_article.values[at][:, None] == numbers).nonzero()
    fit[named[member[holder]], column] += 1
    names = [graph.title(number) for number, _ in categories]
    best = (fit * np.sqrt(weights)).argmax(1).tolist()
    return [
        names[n] if fit[row, n] >= _MIN_TAG_CATEGORY_FIT else None for row, n in enumerate(best)
    ]


def _chain_members(content: Content, importance: Floats) -> list[list[int]]:
    """Give the concepts of each chain worth showing, the most important first."""
    weights = content.chains.weights[:_MAX_CHAINS]
    members: list[list[int]] = [[] for _ in range(np.count_nonzero(weights >= _MIN_CHAIN_WEIGHT))]
    order = best_first(importance)
    for item, chain in zip(order.tolist(), content.chains.of_concept[order].tolist(), strict=True):
        if 0 <= chain < len(members) and len(members[chain]) < _MAX_CHAIN_TERMS:
            members[chain].append(item)
    return members


def _chains(content: Content, members: list[list[int]], titles: list[str]) -> list[Chain]:
    passage, concepts = content.passage, content.concepts
    spellings: list[set[tuple[str, ...]]] = [set() for _ in titles]
    starts = passage.origin[concepts.mention_starts]
    # A long form or a compound's part is shown by the one word that stands for it.
    ends = starts + np.where(concepts.mention_starts < passage.written, concepts.mention_lengths, 1)
    for item, start, end in zip(
        concepts.mention_concept.tolist(), starts.tolist(), ends.tolist(), strict=True
    ):
        spellings[item].add(tuple(passage.tokens[start:end]))
    return [
        Chain(
            label=titles[items[0]],
            weight=round(weight, 4),
            terms=[titles[item] for item in items],
            words=sorted(
                {join_tokens(words).lstrip("-") for item in items for words in spellings[item]}
            ),
        )
        for items, weight in zip(members, content.chains.weights.tolist(), strict=False)
    ]
