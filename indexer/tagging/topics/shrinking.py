"""Shrinking queries (Waltinger et al. 2008): drop the lightest tag until enough articles hold.

All rounds of a query share one request to the engine, which returns candidates for the full list
of tags. How much of each round's tags an article holds is worked out here.
"""

from dataclasses import dataclass

import numpy as np

from indexer.arrays import Floats, Ints, group_sum, sort_with_order
from indexer.segments import Segments, distinct_ids, id_pairs
from indexer.tagging.settings import TaggingSettings
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.topics.queries import Queries
from indexer.tagging.topics.sparse_rows import SparseRows

SATURATION = 0.8


@dataclass(slots=True)
class Rounds:
    """One row for each article that each query found.

    The round with n tags has a query's n heaviest. A query runs those from all its tags down to
    `fewest_tags`.
    """

    by_query: Segments
    articles: Ints
    weights: Floats  # [n - 1, row]: the share of n tags' weight that the article holds
    mean_weights: Floats  # over the rounds that were run
    # For each query:
    holding: Ints  # [n - 1, query]: the articles at the threshold; 0 above its number of tags
    fewest_tags: Ints


def run_rounds(
    text: TextBatch,
    queries: Queries,
    found: tuple[Ints, Ints],
    article_terms: SparseRows,
    settings: TaggingSettings,
) -> Rounds:
    """Run each query's rounds over its candidates. `found` holds pairs of query and article."""
    by_query, articles, _ = distinct_ids(*found, len(queries.chain))
    holds = _tags_held(queries, text.terms.ids[queries.term], by_query, articles, article_terms)
    tag_weights = np.zeros((len(holds), by_query.count))
    tag_weights[queries.tags.ranks, queries.tags.owner] = queries.tag_weights
    return shrink(by_query, articles, holds, tag_weights, settings)


def shrink(
    by_query: Segments,
    articles: Ints,
    holds: Floats,
    tag_weights: Floats,
    settings: TaggingSettings,
) -> Rounds:
    """Weigh the articles in every round, and find the round in which each query stops.

    `holds[tag, row]` says how fully an article holds a tag, from 0 to 1. `tag_weights[tag, query]`
    is 0 beyond a query's last tag.
    """
    weights = _running_sums(holds * tag_weights.repeat(by_query.sizes, 1))
    weights /= tag_weights.cumsum(0).repeat(by_query.sizes, 1)
    tags, exists = np.arange(1, len(holds) + 1)[:, None], tag_weights > 0
    round_index, row = (weights >= settings.article_threshold).nonzero()
    cells = round_index * by_query.count + by_query.owner[row]
    holding = np.bincount(cells, minlength=exists.size).reshape(exists.shape) * exists
    least = np.minimum(settings.min_query_tags, exists.sum(0))
    fewest = np.maximum((tags * (holding >= settings.enough_articles)).max(0), least)
    was_run = exists & (tags >= fewest)
    totals = _running_sums(weights * was_run.repeat(by_query.sizes, 1))[-1]
    mean_weights = totals / was_run.sum(0)[by_query.owner]
    return Rounds(by_query, articles, weights, mean_weights, holding, fewest)


def _running_sums(matrix: Floats) -> Floats:
    """`cumsum(0)` in place, which is several times quicker on long rows."""
    for row in range(1, len(matrix)):
        matrix[row] += matrix[row - 1]
    return matrix


def _tags_held(
    queries: Queries, ids: Ints, by_query: Segments, articles: Ints, article_terms: SparseRows
) -> Floats:
    """Give `[tag, row]`: how fully each article holds each of its query's tags."""
    row, term_ids, counts = article_terms.find(by_query, articles, queries.terms, ids)
    term = id_pairs(queries.terms.owner, ids).searchsorted(id_pairs(by_query.owner[row], term_ids))
    part_term, parts = sort_with_order(queries.part_term)
    match, at = Segments(part_term, len(ids)).rows_of(term)
    saturated = 1 - np.exp(counts.astype(np.float32) / -SATURATION)
    cells = queries.tags.ranks[queries.part_tag[parts]][at] * len(articles) + row[match]
    height = int(queries.tags.sizes.max(initial=1))
    shares = saturated[match] * queries.part_shares[parts][at]
    return group_sum(cells, shares, height * len(articles)).reshape(height, len(articles))
