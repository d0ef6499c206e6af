"""Operations on sparse and dense matrices that several packages share."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike
from scipy import sparse

from indexer.arrays import Floats

Sparse = sparse.csr_array[Any, tuple[int, int]]
_TINY = 1e-12
_PASSES = 3  # of subspace iteration


def row_of_each_value(matrix: Sparse) -> Any:
    return np.arange(matrix.shape[0]).repeat(np.diff(matrix.indptr))


def with_values(matrix: Sparse, values: Floats) -> Sparse:
    """Give a matrix with the same cells filled, by these values."""
    parts = (values.astype(np.float32), matrix.indices.copy(), matrix.indptr.copy())
    return sparse.csr_array(parts, shape=matrix.shape)


def unit_sparse_rows(matrix: Sparse) -> Sparse:
    rows = row_of_each_value(matrix)
    lengths = np.sqrt(np.bincount(rows, matrix.data**2, matrix.shape[0]))
    return with_values(matrix, matrix.data / np.maximum(lengths, _TINY)[rows])


def leading_directions(matrix: Sparse, count: int, seed: int) -> tuple[Floats, Floats]:
    """Give up to `count` left singular vectors as columns, and their singular values.

    This is randomised subspace iteration. scikit-learn's takes longer to import than this to run.
    """
    rng = np.random.default_rng(seed)
    transposed = matrix.T.tocsr()
    basis: Floats = rng.standard_normal((matrix.shape[0], count + 10), np.float32)
    for _ in range(_PASSES):
        basis = matrix @ (transposed @ basis)
        rotation, lengths = principal_axes(basis)
        basis = basis @ (rotation / lengths)
    rotation, values = principal_axes(transposed @ basis)
    return basis @ rotation[:, :count], values[:count]


def principal_axes(matrix: Floats, dtype: DTypeLike = np.float32) -> tuple[Floats, Floats]:
    """Give the right singular vectors and values, less those that are only rounding errors."""
    precise = matrix.astype(np.float64)
    squares, axes = np.linalg.eigh(precise.T @ precise)
    kept = (squares > 1e-10 * squares.max(initial=0)).nonzero()[0][::-1]
    return axes[:, kept].astype(dtype), np.sqrt(squares[kept]).astype(dtype)
