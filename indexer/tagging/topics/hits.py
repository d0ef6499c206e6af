"""Weighing the articles that a document's queries found."""

from dataclasses import dataclass

import numpy as np

from indexer.arrays import Floats, Ints, find_sorted, group_max, group_sum, take_or_zero
from indexer.segments import Segments, distinct_ids, id_pairs
from indexer.tagging.scoring import Features
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.text.terms import count_scale
from indexer.tagging.topics.queries import Found, Queries
from indexer.tagging.topics.shrinking import Rounds
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.vectors import Vectors

_LINKERS, _LINKS_READ = 12, 250


@dataclass(slots=True)
class Hits:
    """One row for each article that holds in some round of a document, in the order of the ids."""

    by_document: Segments
    articles: Ints
    held: Floats  # its mean weight over the rounds, less for a weaker chain
    reach: Floats  # as in `Rounds`, less for a weaker chain
    fit: Floats  # its likeness to the document
    votes: Floats  # its share of all that were found, by `held` and `fit`
    # For each article that a document's best hits link to:
    by_linker: Segments  # by document
    targets: Ints
    target_shares: Floats  # the weighted share of those hits that link to it


def weigh_hits(queries: Queries, found: Found, rounds: Rounds, kb: KnowledgeBase) -> Hits:
    query = rounds.by_query.owner
    by_document, articles, hit = distinct_ids(
        queries.by_document.owner[query], rounds.articles, queries.by_document.count
    )
    of_chain = (queries.chain_weight**0.25)[query]
    held = group_max(hit, rounds.mean_weights * of_chain, len(articles))
    reach = group_max(hit, rounds.reach * of_chain, len(articles))
    fit = group_max(hit, found.fit, len(articles))
    votes = by_document.share_of_sum((held * fit) ** 3 + 1e-9)

    best = by_document.best(votes, _LINKERS)
    shares = by_document.subset(best).share_of_sum(votes[best] ** 0.5)
    best, shares = best[reach[best] > 0], shares[reach[best] > 0]
    linker, at = kb.links.select(articles[best], _LINKS_READ)
    by_linker, targets, row = distinct_ids(
        by_document.owner[best[linker]], kb.links.values[at], by_document.count
    )
    holding = reach.nonzero()[0]
    return Hits(
        by_document=by_document.subset(holding),
        articles=articles[holding],
        held=held[holding],
        reach=reach[holding],
        fit=fit[holding],
        votes=votes[holding],
        by_linker=by_linker,
        targets=targets,
        target_shares=group_sum(row, shares[linker], len(targets)),
    )


def document_fit(text: TextBatch, by_document: Segments, vectors: Vectors, ids: Ints) -> Floats:
    """Give the cosine of each row's vector and its document's."""
    return vectors.cosines(ids, text.terms.document_vectors, by_document.owner)


def page_features(
    by_document: Segments, ids: Ints, fit: Floats, hits: Hits, kb: KnowledgeBase
) -> Features:
    """Give what the queries and the wiki say of each document's articles, given their `fit`."""
    keys = id_pairs(by_document.owner, ids)
    hit = find_sorted(id_pairs(hits.by_document.owner, hits.articles), keys)
    target = find_sorted(id_pairs(hits.by_linker.owner, hits.targets), keys)
    return {
        "held": take_or_zero(hits.held, hit),
        "reach": take_or_zero(hits.reach, hit),
        "vote": np.sqrt(take_or_zero(hits.votes, hit)),
        "linked from hits": np.sqrt(take_or_zero(hits.target_shares, target)),
        "fit": fit,
        "share of best fit": by_document.share_of_max(fit),
        "in-links": np.log1p(count_scale(kb) * kb.inlink_counts[ids]),
    }
