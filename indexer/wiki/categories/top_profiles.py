"""Learning what each top is about from example articles, which the graph and the names point to.

A top's own name is too abstract: texts on politics speak of parties, seldom of "politics".
"""

from typing import Any

import numpy as np
from scipy import sparse

from indexer.arrays import Floats, Ints, Ragged, best_positive
from indexer.matrices import Sparse, unit_sparse_rows
from indexer.wiki.categories.edges import Edges
from indexer.wiki.categories.table import CategoryTable
from indexer.wiki.categories.topics import take_rows
from indexer.wiki.categories.tree import TopProfiles
from indexer.wiki.concepts import ConceptTables
from indexer.wiki.vectors import Matrix, lengths, unit
from indexer.wiki.vectors_building import term_matrix

_LEVELS, _ANY_CHILD, _TOP_ITSELF = 4, 0.1, 0.3
_MAX_CATEGORIES, _MAX_MEMBERS, _MAX_ARTICLES = 3000, 100, 3000  # for each top and kind of example
_MIN_TOPS = 3  # with fewer, there is nothing to tell apart
_MAX_TERMS, _IDF_POWER = 50_000, 0.3


def learn_top_profiles(
    kb: ConceptTables, table: CategoryTable, tops: Ints, edges: Edges, alike: Floats
) -> TopProfiles:
    """`edges` are the written ones, and `alike` says how alike their ends are."""
    below = _heaviest(_below(tops, edges, alike), _MAX_CATEGORIES)
    used = np.unique(below.indices)
    rough = _contrasted(below[:, used] @ table.vectors.rows(used))
    named = _heaviest(_named_after(table, tops, rough), _MAX_CATEGORIES)
    examples = [
        _members(kb, table, below, 1.0) + _own_articles(kb, table, below),
        _members(kb, table, named, 0.5),
    ]
    examples = [_heaviest(it * (kb.article_lengths > 0), _MAX_ARTICLES).sqrt() for it in examples]
    articles = np.unique(np.concatenate([it.indices for it in examples]))
    known = np.diff((examples[0] + examples[1]).indptr) > 0
    known &= known.sum() >= _MIN_TOPS
    shares = [_scaled(it[:, articles], known / (it.sum(axis=1) + 1e-12)) for it in examples]

    means = (shares[0] + shares[1]) @ kb.concept_vectors.rows(articles)
    means /= np.maximum((shares[0] + shares[1]).sum(axis=1), 1e-12)[:, None]
    # The examples of a broad top are less like their mean than those of a narrow one.
    scales = known / np.maximum(lengths(means), 0.1)
    scales = (scales * known.sum() / max(scales.sum(), 1e-12))[:, None]
    texts = term_matrix(kb, articles, np.arange(len(kb.terms)), len(kb.terms))
    words = unit_sparse_rows(shares[0] @ texts) + unit_sparse_rows(shares[1] @ texts)
    terms = np.sort(best_positive(words.sum(axis=0).astype(float), _MAX_TERMS)).astype(np.int32)
    weights = _contrasted(words[:, terms].toarray() * kb.terms.idf[terms] ** _IDF_POWER)
    return TopProfiles(
        terms,
        (weights * scales).T.astype(np.float16),
        (_contrasted(means) * scales).astype(np.float32),
    )


def as_matrix(lists: Ragged, width: int) -> Sparse:
    """Give a row of ones for each list."""
    cells = (np.ones(len(lists.values), np.float32), lists.values.copy(), lists.offsets.copy())
    return sparse.csr_array(cells, shape=(len(lists.offsets) - 1, width))


def _below(tops: Ints, edges: Edges, alike: Floats) -> Sparse:
    """Walk down from each top, sooner to a like child, and count the visits to each category."""
    weights = alike.clip(min=0) + _ANY_CHILD
    step = edges.downward(weights / np.bincount(edges.parent, weights, edges.count)[edges.parent])
    level = as_matrix(Ragged(np.arange(len(tops) + 1), tops), edges.count)
    visits = _TOP_ITSELF * level
    for _ in range(_LEVELS):
        level = level @ step
        visits = visits + level
    # A category under several tops counts mostly for the nearest.
    return sparse.csr_array(visits.power(2) * (1 / (visits.sum(axis=0) + 1e-30)))


def _named_after(table: CategoryTable, tops: Ints, rough: Matrix) -> Sparse:
    """Weigh the categories whose names hold a top's name, such as "History of Poland"."""
    names = as_matrix(table.name_terms, table.name_terms.values.max(initial=0) + 1)
    names.sum_duplicates()
    names.data[:] = 1
    shared = (names[tops] @ names.T).tocoo()
    whole = shared.data == np.diff(names[tops].indptr)[shared.row]
    whole &= table.is_subject[shared.col] & (table.sizes[shared.col] > 0)
    top, category = shared.row[whole], shared.col[whole]
    fit = np.vecdot(table.vectors.rows(category), rough[top]).clip(min=0)
    return sparse.csr_array((np.sqrt(fit), (top, category)), shape=(len(tops), table.count))


def _members(kb: ConceptTables, table: CategoryTable, weights: Sparse, damping: float) -> Sparse:
    """Pass the categories' weights on to their articles; to those of a large one, less."""
    used = np.unique(weights.indices)
    members = as_matrix(take_rows(table.members, used, _MAX_MEMBERS), kb.concept_count)
    return weights[:, used] @ _scaled(members, (np.diff(members.indptr) + 1.0) ** -damping)


def _own_articles(kb: ConceptTables, table: CategoryTable, weights: Sparse) -> Sparse:
    """Pass each category's weight on to the article of its name."""
    cells = weights.tocoo()
    own = [kb.concept(table.title(category)) for category in cells.col.tolist()]
    found = np.array([concept is not None for concept in own], bool)
    places = cells.row[found], np.array([it for it in own if it is not None], np.intp)
    return sparse.csr_array((cells.data[found], places), (weights.shape[0], kb.concept_count))


def _heaviest(matrix: Any, limit: int) -> Sparse:
    """Keep the largest cells of each row."""
    kept = sparse.csr_array(matrix, dtype=np.float32, copy=True)
    for start, end in zip(kept.indptr, kept.indptr[1:], strict=False):
        row = kept.data[start:end]
        row[(-row).argsort(kind="stable")[limit:]] = 0
    kept.eliminate_zeros()
    return kept


def _scaled(matrix: Sparse, row_factors: Floats) -> Sparse:
    return sparse.csr_array(matrix * row_factors.astype(np.float32)[:, None])


def _contrasted(rows: Floats) -> Matrix:
    """Give unit rows that stress what each has and the others lack."""
    directions = unit(rows.astype(np.float32))
    overlap = directions @ directions.T + np.eye(len(rows), dtype=np.float32)
    return unit(np.linalg.inv(overlap).astype(np.float32) @ directions)
