"""Weighing the articles that a document's queries found."""

from dataclasses import dataclass

import numpy as np

from indexer.arrays import Floats, Ints, group_max, group_sum
from indexer.segments import Segments, distinct_ids
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.topics.queries import Queries
from indexer.tagging.topics.shrinking import Rounds
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.vectors import Vectors

_LINKERS, _LINKS_READ = 12, 250


@dataclass(slots=True)
class Hits:
    """One row for each article that any query of a document found, in the order of the ids."""

    by_document: Segments
    articles: Ints
    held: Floats  # its mean weight over the rounds, less for a weaker chain
    votes: Floats  # by `held` and its likeness to the document; a document's add up to 1


def weigh_hits(text: TextBatch, queries: Queries, rounds: Rounds, kb: KnowledgeBase) -> Hits:
    query = rounds.by_query.owner
    by_document, articles, hit = distinct_ids(
        queries.by_document.owner[query], rounds.articles, len(text.documents)
    )
    held = group_max(hit, rounds.mean_weights * (queries.chain_weight**0.25)[query], len(articles))
    fit = np.maximum(document_fit(text, by_document, kb.concept_vectors, articles), 0)
    return Hits(by_document, articles, held, by_document.share_of_sum((held * fit) ** 3 + 1e-9))


def document_fit(text: TextBatch, by_document: Segments, vectors: Vectors, ids: Ints) -> Floats:
    """Give the cosine of each row's vector and its document's."""
    return by_document.dot(vectors.rows(ids), text.terms.document_vectors)


def link_targets(hits: Hits, kb: KnowledgeBase) -> tuple[Segments, Ints, Floats]:
    """Give what each document's best hits link to, with the weighted share of them that does."""
    best = hits.by_document.best(hits.votes, _LINKERS)
    linkers = hits.by_document.subset(best)
    linker, at = kb.links.select(hits.articles[best], _LINKS_READ)
    by_document, targets, row = distinct_ids(
        linkers.owner[linker], kb.links.values[at], linkers.count
    )
    shares = linkers.share_of_sum(hits.votes[best] ** 0.5)
    return by_document, targets, group_sum(row, shares[linker], len(targets))
