"""A collection's latent topics: a short vector for each word, concept and category."""

from collections.abc import Mapping, Sequence

import numpy as np

from indexer.arrays import Bools, Floats, Keys
from indexer.matrices import (
    Sparse,
    leading_directions,
    principal_axes,
    unit_sparse_rows,
    with_values,
)
from indexer.shelves.features import HAS_ID, HASH_MASK
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.vectors import lengths

_MAX_WIDTH = 128
_WIKI_WEIGHT = 0.7
_MIN_LANGUAGE_SHARE, _MIN_BRIDGED_SHARE = 0.03, 0.5
# Where several languages meet, what only one of them has counts this much toward the topics.
_UNSHARED_WEIGHT = 0.005
_WORDS_WEIGHT = 1.5


def topic_loadings(
    weights: Sparse, keys: Keys, langs: Sequence[str], wikis: Mapping[str, KnowledgeBase], seed: int
) -> Floats:
    """`weights` has a row for each document, in the language `langs`, and a column for each key."""
    languages = np.array(langs)
    names, sizes = np.unique(languages, return_counts=True)
    main = [name for name in names[sizes >= _MIN_LANGUAGE_SHARE * len(langs)] if name in wikis]
    used_by = np.zeros(len(keys), int)
    for name in main:
        used_by += np.bincount(weights[languages == name].indices, minlength=len(keys)) > 0
    bridge = (used_by > 1) & (keys & HAS_ID > 0)
    # One document's own words join it to no other. A handful of documents have little else.
    joining = _weighted(
        weights, np.bincount(weights.indices, minlength=len(keys)) > (len(langs) > 10)
    )
    if (weights @ bridge > 0).mean() >= _MIN_BRIDGED_SHARE:
        loadings = _shared_topics(joining, bridge, seed)
    else:
        directions, strengths = _analysed(joining, seed)
        loadings = _scaled(weights, joining.T @ (directions / strengths))
    if len(main) == 1:  # each wiki has a space of its own, which would part the languages
        known = _WIKI_WEIGHT * _scaled(weights, _wiki_topics(keys, wikis[main[0]]))
        loadings = np.hstack([loadings, known])
    axes, _ = principal_axes(weights @ loadings)
    return loadings @ axes[:, :_MAX_WIDTH] if axes.size else np.zeros((len(keys), 1), np.float32)


def _weighted(weights: Sparse, by_key: Floats | Bools) -> Sparse:
    factors = by_key[weights.indices].astype(np.float32)
    return unit_sparse_rows(with_values(weights, weights.data * factors))


def _analysed(weights: Sparse, seed: int) -> tuple[Floats, Floats]:
    return leading_directions(weights, min(_MAX_WIDTH, round(3 * weights.shape[0] ** 0.5)), seed)


def _shared_topics(weights: Sparse, bridge: Bools, seed: int) -> Floats:
    """Take the topics from the bridge: the Wikidata ids that several languages use.

    A word gets the strongest topics of the documents that have it, and so lands by its translation.
    """
    guide = _weighted(weights, np.where(bridge, 1.0, _UNSHARED_WEIGHT))
    directions, strengths = _analysed(guide, seed)
    of_ids, of_words = guide.T @ directions, weights.T @ (directions * strengths)
    return _scaled(weights, of_ids) + _WORDS_WEIGHT * _scaled(weights, of_words)


def _wiki_topics(keys: Keys, kb: KnowledgeBase) -> Floats:
    """Give each word its vector in the wiki, which relates words that the collection does not."""
    vectors = np.zeros((len(keys), kb.term_vectors.width), np.float32)
    if len(table := kb.terms.keys):
        ids = table.searchsorted(keys).clip(max=len(table) - 1)
        known = table[ids] & np.uint64(HASH_MASK) == keys
        vectors[known] = kb.term_vectors.scaled_rows(ids[known])
    return vectors


def _scaled(weights: Sparse, loadings: Floats) -> Floats:
    """Scale so that documents lie about 1 from their middle."""
    vectors = weights @ loadings
    scaled: Floats = loadings / max(float(lengths(vectors - vectors.mean(0)).mean()), 0.01)
    return scaled
