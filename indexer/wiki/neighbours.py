"""The links among a few concepts, and the neighbours that they share, in bounded time.

Each function takes many sets of concepts at once. `squares` says which concepts make a set, and
each set is sorted and distinct. Results have a value for each cell of `squares`.
"""

from typing import TYPE_CHECKING

import numpy as np

from indexer.arrays import Floats, Ints, find_sorted, group_sum, ranges, run_starts, sort_with_order
from indexer.segments import Squares, id_pairs
from indexer.wiki.kinds import LinkType

if TYPE_CHECKING:
    from indexer.wiki.knowledge_base import KnowledgeBase

LINK_WEIGHTS = {
    LinkType.BODY: 0.5,
    LinkType.LEAD: 0.8,
    LinkType.SEE_ALSO: 1.0,
    LinkType.MAIN: 1.0,
    LinkType.PORTAL: 0.3,
    LinkType.CATEGORY: 1.0,
}
_TYPE_WEIGHTS = np.array([LINK_WEIGHTS[kind] for kind in LinkType], np.float32)
_INLINK_WEIGHT = 0.8
# Lists are in rising order, so their beginnings are the same sample of the wiki for every concept.
MAX_NEIGHBOURS = 48
MAX_LINKS = 1000
_SLOTS = 1 << 12


def direct_links(kb: "KnowledgeBase", concepts: Ints, squares: Squares) -> Floats:
    """Give the summed weights of the links each way between two concepts."""
    sources, at = kb.links.select(concepts, MAX_LINKS)
    targets, owner = kb.links.values[at], squares.rows.owner
    # A table of the low bits rules out most targets, far more quickly than a search.
    possible = np.zeros(squares.rows.count * _SLOTS, bool)
    possible[owner * _SLOTS + (concepts & (_SLOTS - 1))] = True
    maybe = possible.take((owner * _SLOTS)[sources] + (targets & (_SLOTS - 1))).nonzero()[0]
    rows = find_sorted(id_pairs(owner, concepts), id_pairs(owner[sources[maybe]], targets[maybe]))
    links, rows = maybe[rows >= 0], rows[rows >= 0]
    weights = np.zeros(squares.cell_count, np.float32)
    by_type = _TYPE_WEIGHTS[kb.link_types[at[links]]]
    weights[squares.cells(sources[links], rows)] = by_type
    weights[squares.cells(rows, sources[links])] += by_type
    return weights


def _neighbours(kb: "KnowledgeBase", concepts: Ints) -> tuple[Ints, Ints, Floats]:
    """Give an index in `concepts`, a neighbour and its weight, which is low for a hub."""
    graph = kb.categories
    linking, out = kb.links.select(concepts, MAX_NEIGHBOURS)
    linked, into = kb.inlinks.select(concepts, MAX_NEIGHBOURS)
    filed, under = graph.of_article.select(concepts, MAX_NEIGHBOURS // 3)
    targets, sources = kb.links.values[out], kb.inlinks.values[into]
    categories = graph.of_article.values[under]
    weights = np.concatenate(
        [
            _TYPE_WEIGHTS.take(kb.link_types[out]),
            np.full(len(into), _INLINK_WEIGHT, np.float32),
            graph.is_subject[categories] * _TYPE_WEIGHTS[LinkType.CATEGORY],
        ]
    )
    degrees = (kb.inlink_counts.take(targets), kb.links.lengths(sources), graph.sizes[categories])
    weights /= np.log(np.concatenate(degrees, dtype=np.float32) + 8)
    neighbours = np.concatenate([targets, sources, categories + kb.concept_count])
    return np.concatenate([linking, linked, filed]), neighbours, weights


def shared_neighbours(kb: "KnowledgeBase", concepts: Ints, squares: Squares) -> Floats:
    """Give the cosine of two different concepts' weighted neighbours."""
    rows, neighbours, weights = _neighbours(kb, concepts)
    keys, order = sort_with_order(id_pairs(squares.rows.owner[rows], neighbours))
    opens = run_starts(keys)
    later = (~opens).nonzero()[0]
    earlier = np.maximum.accumulate(np.arange(len(keys)) * opens)[later]
    first, second = order[later].repeat(later - earlier), order[ranges(earlier, later - earlier)]
    a, b = rows[first], rows[second]
    cells = squares.cells(np.minimum(a, b), np.maximum(a, b))
    overlap = group_sum(cells, weights[first] * weights[second], squares.cell_count)
    # A neighbour that is linked both ways is listed twice, which adds to a concept's own length.
    each = np.arange(len(concepts))
    own = group_sum(rows, weights * weights, len(each)) + 2 * overlap[squares.cells(each, each)]
    scale = ((own + 0.2) ** -0.5).astype(np.float32)
    cells = (overlap > 0).nonzero()[0]
    a, b = squares.pairs(cells)
    cosines = np.zeros(squares.cell_count, np.float32)
    cosines[cells] = cosines[squares.cells(b, a)] = (
        overlap[cells].astype(np.float32) * scale[b] * scale[a]
    )
    return cosines
