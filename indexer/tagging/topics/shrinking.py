"""Shrinking queries (Waltinger et al. 2008): drop the lightest tag until enough articles hold.

All rounds of a query share one request to the engine, which returns candidates for the full list
of tags. How much of each round's tags an article holds is worked out here.

A tag weighs more the more of the candidates near its chain hold it. Otherwise the last tags would
be the rare names that only this document has, and no article would hold them.
"""

from dataclasses import dataclass, replace

import numpy as np

from indexer.arrays import Floats, Ints, group_max, group_sum, sort_with_order
from indexer.segments import Segments
from indexer.tagging.settings import TaggingSettings
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.topics.queries import Found, Queries
from indexer.tagging.topics.sparse_rows import SparseRows

SATURATION = 0.2  # an article holds 0.83 of a term that it has once, and 0.99 at 20 times
_OWN_WEIGHT_POWER, _NEARNESS_POWER = 0.2, 4


@dataclass(slots=True)
class Rounds:
    """One row for each article that each query found.

    The round with n tags has a query's n heaviest. A query runs those from all its tags down to
    `fewest_tags`.
    """

    by_query: Segments
    articles: Ints
    weights: Floats  # [n - 1, row]: the share of n tags' weight that the article holds
    mean_weights: Floats  # over all rounds, also those after the query stopped
    reach: Floats  # the share of all tags' weight in the first round in which it holds, or 0
    # For each query:
    holding: Ints  # [n - 1, query]: the articles at the threshold; 0 above its number of tags
    fewest_tags: Ints


def run_rounds(
    text: TextBatch,
    queries: Queries,
    found: Found,
    article_terms: SparseRows,
    settings: TaggingSettings,
) -> tuple[Queries, Rounds]:
    """Run each query's rounds over its candidates.

    Gives the queries too, with their tags weighed and ordered anew.
    """
    by_query, articles, _, nearness = found
    ids, tags = text.terms.ids[queries.term], queries.tags
    tag, row, shares = _tags_held(queries, ids, by_query, articles, article_terms)
    say = by_query.share_of_sum(nearness**_NEARNESS_POWER, 1e-12)
    support = group_sum(tag, shares * say[row], len(tags)) + 0.001
    weights = queries.tag_weights**_OWN_WEIGHT_POWER * support
    order = tags.best(weights)
    place = np.empty_like(order)
    place[order] = np.arange(len(order))
    queries = replace(
        queries,
        tag=queries.tag[order],
        tag_weights=weights[order],
        part_tag=place[queries.part_tag],
    )
    height = int(tags.sizes.max(initial=1))
    cells = tags.ranks[place][tag] * len(articles) + row
    holds = group_sum(cells, shares, height * len(articles)).reshape(height, len(articles))
    tag_weights = np.zeros((height, by_query.count))
    tag_weights[tags.ranks, tags.owner] = queries.tag_weights
    return queries, shrink(by_query, articles, holds, tag_weights, settings)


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
    asked = tag_weights.cumsum(0)
    weights /= asked.repeat(by_query.sizes, 1)
    tags, exists = np.arange(1, len(holds) + 1)[:, None], tag_weights > 0
    round_index, row = (weights >= settings.article_threshold).nonzero()
    query = by_query.owner[row]
    cells = round_index * by_query.count + query
    holding = np.bincount(cells, minlength=exists.size).reshape(exists.shape) * exists
    least = np.minimum(settings.min_query_tags, exists.sum(0))
    fewest = np.maximum((tags * (holding >= settings.enough_articles)).max(0), least)
    was_run = exists & (tags >= fewest)
    possible = exists & (tags >= least)
    totals = _running_sums(weights * possible.repeat(by_query.sizes, 1))[-1]
    mean_weights = totals / possible.sum(0)[by_query.owner]
    shares = was_run * asked / (asked[-1] + 1e-30)
    reach = group_max(row, shares[round_index, query], len(articles))
    return Rounds(by_query, articles, weights, mean_weights, reach, holding, fewest)


def _running_sums(matrix: Floats) -> Floats:
    """`cumsum(0)` in place, which is several times quicker on long rows."""
    for row in range(1, len(matrix)):
        matrix[row] += matrix[row - 1]
    return matrix


def _tags_held(
    queries: Queries, ids: Ints, by_query: Segments, articles: Ints, article_terms: SparseRows
) -> tuple[Ints, Ints, Floats]:
    """Give, for each term of a tag that an article has: the tag, the article's row, and a share.

    The shares of a tag add up to 1 in an article that often has all of its terms.
    """
    row, term, counts = article_terms.find(by_query, articles, queries.terms, ids)
    part_term, parts = sort_with_order(queries.part_term)
    match, at = Segments(part_term, len(ids)).rows_of(term)
    saturated = counts / (counts + np.float32(SATURATION))
    shares = saturated[match] * queries.part_shares[parts][at]
    return queries.part_tag[parts][at], row[match], shares
