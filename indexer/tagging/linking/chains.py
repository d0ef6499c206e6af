"""Lexical chains (Waltinger et al. 2008), cut and ranked as communities (Grineva et al. 2009)."""

from dataclasses import dataclass

import numpy as np

from indexer.arrays import Bools, Floats, Ints, group, group_sum, sort_with_order, take_or_zero
from indexer.segments import Segments, id_pairs
from indexer.tagging.linking.communities import Edges, find_communities
from indexer.tagging.linking.senses import Concepts
from indexer.tagging.settings import TaggingSettings
from indexer.tagging.text.batch import TextBatch

_NEIGHBOURS = 5  # keeping each concept's strongest edges stops hubs from joining everything
_FARTHEST = 3  # the distance that stands for "three links or more"
_TYPICAL_STRENGTH = 0.5
_BLOCKS_AT_ONCE = 4096


@dataclass(slots=True)
class Chains:
    """One row for each meta-chain, a document's strongest first."""

    by_document: Segments
    weights: Floats  # a document's strongest has 1
    of_concept: Ints  # each concept's chain; -1 if it is tied to no other
    concept_strength: Floats  # the weight of each concept's chain, or 0
    topicality: Floats  # of each document, from 0 to 1
    edges: Edges  # between rows of `Concepts`


def build_chains(text: TextBatch, concepts: Concepts, settings: TaggingSettings) -> Chains:
    """Tie each document's related concepts, and give the communities of that graph."""
    documents, edges = concepts.by_document, _edges(text, concepts, settings)
    community, first, sizes = group(
        id_pairs(documents.owner, find_communities(documents, edges, settings.communities))
    )
    inside = edges.weights * (community[edges.first] == community[edges.second])
    density = 2 * group_sum(community[edges.first], inside, len(sizes)) / sizes
    informativeness = group_sum(community, concepts.salience) / np.sqrt(sizes)
    strength, communities = np.sqrt(density) * informativeness, documents.subset(first)
    order, best = communities.best_positive(strength), communities.max(strength)
    chain = np.full(len(sizes), -1)
    chain[order] = np.arange(len(order))
    weights = strength[order] / best[communities.owner[order]]
    return Chains(
        by_document=communities.subset(order),
        weights=weights,
        of_concept=chain[community],
        concept_strength=take_or_zero(weights, chain[community]),
        topicality=best / (best + _TYPICAL_STRENGTH),
        edges=edges,
    )


def _edges(text: TextBatch, concepts: Concepts, settings: TaggingSettings) -> Edges:
    tied = (concepts.relatedness >= settings.min_relatedness) & settings.chains
    if settings.network_distance <= _FARTHEST:
        tied &= concepts.distances < settings.network_distance
    window, matrices = settings.paragraph_window, concepts.pairs.matrices(tied)
    mentions = text.by_document.subset(concepts.mention_starts)
    ranks = concepts.by_document.ranks[concepts.mention_concept]
    blocks = text.blocks.ranks[text.block[concepts.mention_starts]]
    for document in (text.blocks.sizes > window + 1).nonzero()[0].tolist():
        span, matrix = mentions.spans[document], matrices[document]
        matrix &= _within_window(ranks[span], blocks[span], len(matrix), window)
    cells = tied.nonzero()[0]
    (first, second), weights = concepts.pairs.pairs(cells), concepts.relatedness[cells]
    kept = first < second
    if settings.communities != "none":
        weakest = _weakest_kept(Segments(first, len(concepts.ids)), weights)
        kept &= weights >= np.minimum(weakest[first], weakest[second])
    return Edges(first[kept], second[kept], weights[kept])


def _weakest_kept(by_concept: Segments, weights: Floats) -> Floats:
    """Give the weight of each concept's fifth strongest edge, or 0 if it has fewer."""
    # Positive floats sort as their bits do.
    order = sort_with_order(id_pairs(by_concept.owner, weights.view(np.int32)))[1]
    rows = np.where(by_concept.sizes >= _NEIGHBOURS, by_concept.offsets[1:] - _NEIGHBOURS, -1)
    return take_or_zero(weights[order], rows)


def _within_window(concept: Ints, block: Ints, count: int, window: int) -> Bools:
    """Mark the pairs of `count` concepts that have mentions at most `window` blocks apart."""
    together = np.zeros((count, count), bool)
    for start in range(0, block.max(initial=0) + 1, _BLOCKS_AT_ONCE):
        own = ((block >= start) & (block < start + _BLOCKS_AT_ONCE + window)).nonzero()[0]
        rows, columns = concept[own], block[own] - start
        named, near = np.zeros((2, count, columns.max(initial=0) + window + 1), np.float32)
        named[rows, columns] = 1
        near[rows[:, None], columns[:, None] + np.arange(window + 1)] = 1
        together |= named @ near.T > 0
    return together | together.T
