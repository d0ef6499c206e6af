"""Why documents got their labels."""

import numpy as np

from indexer.arrays import Ints
from indexer.segments import Segments
from indexer.tagging.analysis import Analysis
from indexer.tagging.keyphrases.spelling import spell_phrases
from indexer.tagging.result import Explanation, QueryRound, Tagging
from indexer.wiki.knowledge_base import KnowledgeBase

_MAX_SOURCES = 5


def explain(
    taggings: list[Tagging],
    analysis: Analysis,
    chain_members: Ints,
    categories: Ints,
    kb: KnowledgeBase,
) -> None:
    """Set each tagging's `explanation`.

    `chain_members` are the rows of the concepts that its chains show, and `categories` the rows
    of the candidates that became its categories, both in the order shown.
    """
    phrases = analysis.tags.phrase
    tags = spell_phrases(analysis.text, analysis.phrases, phrases, kb)
    for tagging, edges, sources, queries in zip(
        taggings,
        _edges(analysis, chain_members, kb),
        _sources(analysis, categories, kb),
        analysis.queries.by_document.spans,
        strict=True,
    ):
        titles = [label.title for label in tagging.categories]
        explanation = Explanation([], [], dict(zip(titles, sources, strict=True)), edges)
        for rank, query in enumerate(range(queries.start, queries.stop)):
            chain = tagging.chains[rank].label if rank < len(tagging.chains) else ""
            rounds = _rounds(analysis, query, chain, tags, kb)
            explanation.rounds += rounds
            if rounds and not any(it.holding for it in rounds):
                explanation.unmatched_chains.append(chain)
        tagging.explanation = explanation


def _rounds(
    analysis: Analysis, query: int, chain: str, tags: list[str], kb: KnowledgeBase
) -> list[QueryRound]:
    queries, rounds = analysis.queries, analysis.rounds
    asked = [tags[row] for row in queries.tag[queries.tags.spans[query]].tolist()]
    span, found = rounds.by_query.spans[query], []
    for count in range(len(asked), max(rounds.fewest_tags[query], 1) - 1, -1):
        weights, holding = rounds.weights[count - 1, span], int(rounds.holding[count - 1, query])
        best = kb.title(rounds.articles[span][weights.argmax()]) if len(weights) else None
        weight = round(float(weights.max(initial=0)), 4)
        found.append(QueryRound(chain, asked[:count], best, weight, holding))
    return found


def _sources(analysis: Analysis, categories: Ints, kb: KnowledgeBase) -> list[list[list[str]]]:
    """Give, for each document and each of its categories, the titles of the heaviest voters."""
    votes, voters = analysis.category_votes, analysis.voters
    index, at = votes.by_candidate.rows_of(categories)
    by_category, rows = Segments(index, len(categories)), votes.voter[at]
    best = by_category.best(voters.weights[rows], _MAX_SOURCES)
    titles = by_category.subset(best).split(
        list(map(kb.title, voters.articles[rows[best]].tolist()))
    )
    return analysis.candidates["categories"].by_document.subset(categories).split(titles)


def _edges(
    analysis: Analysis, shown: Ints, kb: KnowledgeBase
) -> list[list[tuple[str, str, float]]]:
    """Give each document's edges between the `shown` concepts, in their order."""
    concepts, edges = analysis.concepts, analysis.chains.edges
    place = np.full(len(concepts.ids), -1)
    place[shown] = np.arange(len(shown))
    first, second = np.sort([place[edges.first], place[edges.second]], axis=0)
    order = np.lexsort((second, first))
    order = order[first[order] >= 0]
    titles = list(map(kb.title, concepts.ids[shown].tolist()))
    columns = first[order].tolist(), second[order].tolist(), edges.weights[order].tolist()
    found = [(titles[a], titles[b], round(x, 4)) for a, b, x in zip(*columns, strict=True)]
    return concepts.by_document.subset(shown[first[order]]).split(found)
