"""Scoring texts against many records or subjects through a bounded list for each term."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from indexer.arrays import Bools, Floats, Ints
from indexer.matrices import Sparse
from indexer.subjects.pairs import paired, ranks
from indexer.subjects.tables import Tables

_CELLS_AT_ONCE = 500_000  # of the table of scores, which should stay in the processor's cache


def is_among_best(matrix: Sparse, limits: Ints | int, scores: Floats | None = None) -> Bools:
    """Tell for each value whether it is among its row's highest, by `scores` or by itself."""
    sizes, scores = np.diff(matrix.indptr), matrix.data if scores is None else scores
    limits = np.broadcast_to(limits, sizes.shape)
    kept = np.ones(matrix.nnz, bool)
    for row in (sizes > limits).nonzero()[0].tolist():
        span, excess = slice(*matrix.indptr[row : row + 2]), sizes[row] - limits[row]
        kept[span][scores[span].argpartition(excess)[:excess]] = False
    return kept


def only(matrix: Sparse, kept: Bools) -> Sparse:
    offsets = np.append(0, kept.cumsum(dtype=np.int32))[matrix.indptr].astype(np.int32)
    return sparse.csr_array((matrix.data[kept], matrix.indices[kept], offsets), shape=matrix.shape)


def pruned(matrix: Sparse, limit: int) -> Sparse:
    return only(matrix, is_among_best(matrix, limit))


def put_matrix(tables: Tables, name: str, matrix: Sparse) -> None:
    tables[f"{name}.offsets"] = matrix.indptr.astype(np.int32, copy=False)
    tables[f"{name}.values"] = matrix.indices.astype(np.int32, copy=False)
    tables[f"{name}.weights"] = matrix.data.astype(np.float32, copy=False)


def matrix_in(tables: Tables, name: str, columns: int) -> Sparse:
    parts = tuple(tables[f"{name}.{it}"] for it in ("weights", "values", "offsets"))
    return sparse.csr_array(parts, shape=(len(parts[2]) - 1, columns))


def best_columns(queries: Sparse, postings: Sparse, limit: int) -> tuple[Ints, Floats]:
    """Give the pairs of a query and a column with the highest products, and those products."""
    width = postings.shape[1]
    step = max(1, _CELLS_AT_ONCE // width)
    found: list[Ints] = []
    products: list[Any] = []
    for first, hits, offsets, weights in gathered(queries, postings, step):
        parts = hits.data * weights.repeat(np.diff(hits.indptr)), hits.indices, hits.indptr[offsets]
        # Making it dense adds up the repeated columns.
        scores = sparse.csr_array(parts, shape=(len(offsets) - 1, width)).toarray()
        floor = np.full((len(scores), 1), 1e-9, np.float32)
        if width > (groups := 4 * limit):  # the best of `limit` groups are `limit` good columns
            peaks = scores[:, : width - width % groups].reshape(len(scores), -1, groups).max(axis=1)
            floor = np.maximum(floor, np.partition(peaks, -limit)[:, [-limit]])
        cells = (scores >= floor).ravel().nonzero()[0]
        found.append(paired(cells // width + first, cells % width))
        products.append(scores.ravel()[cells])
    pairs, values = np.concatenate(found), np.concatenate(products)
    kept = ranks(pairs >> 32, values) < limit
    return pairs[kept], values[kept]


def gathered(
    queries: Sparse, postings: Sparse, step: int
) -> Iterator[tuple[int, Sparse, Ints, Floats]]:
    """For each `step` queries give the first one's row, their terms' lists, where each query's
    terms start among those, and the terms' weights."""
    for first in range(0, queries.shape[0], step):
        offsets = queries.indptr[first : first + step + 1]
        span = slice(offsets[0], offsets[-1])
        yield first, postings[queries.indices[span]], offsets - offsets[0], queries.data[span]
