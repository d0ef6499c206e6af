"""Fitting the subjects' profiles. Each classifier learns against the most similar records."""

import numpy as np
from scipy import sparse

from indexer.arrays import Floats, Ints, distinct, find_sorted
from indexer.matrices import Sparse, row_of_each_value, unit_sparse_rows
from indexer.subjects.pairs import concepts_of, paired, texts_of
from indexer.subjects.postings import best_columns, is_among_best, only, pruned, put_matrix
from indexer.subjects.profiles import QUERY_TERMS, overlap
from indexer.subjects.tables import Tables

SUBJECTS_PER_TERM = 96
TERMS, TERMS_PER_RECORD = 300, 40  # in a profile
RIVALS = 32  # subjects that each record is an example against
COST, STEPS, BIAS = 1.0, 10, 0.3
FAVOUR = 0.1  # how much a subject's frequency counts in the choice of candidates
_SUBJECTS_AT_ONCE, _RECORDS_AT_ONCE = 2000, 4000


def fit_profiles(tables: Tables, vectors: Sparse, subjects: Sparse) -> None:
    """`subjects` has a row for each record and a column for each concept."""
    concepts = distinct(subjects.indices)
    subjects = subjects[:, concepts]
    vectors = pruned(vectors, QUERY_TERMS)
    records = np.bincount(subjects.indices)
    centroids, shares = _centroids(vectors, subjects.T.tocsr(), records)
    put_matrix(tables, "profiles", centroids)
    linear, biases = _classifiers(vectors, subjects, centroids)
    tables["profiles.concepts"] = concepts.astype(np.int32)
    tables["profiles.records"] = records.astype(np.int32)
    tables["profiles.shares"] = shares.astype(np.float16)
    tables["profiles.linear"], tables["profiles.biases"] = linear.astype(np.float16), biases


def _centroids(vectors: Sparse, members: Sparse, records: Ints) -> tuple[Sparse, Floats]:
    """Give a row for each term, and for each entry the share of its records with that subject."""
    # The imaginary part counts the records, so that one product gives both.
    both = vectors.astype(np.complex64)
    both.data += 1j
    blocks = []
    for first in range(0, len(records), _SUBJECTS_AT_ONCE):
        sums = members[first : first + _SUBJECTS_AT_ONCE].astype(np.complex64) @ both
        counts = records[first : first + _SUBJECTS_AT_ONCE]
        scales = (counts**FAVOUR).repeat(np.diff(sums.indptr))
        sums.data.real = unit_sparse_rows(sums.real).data * scales
        blocks.append(
            only(sums, is_among_best(sums, TERMS + TERMS_PER_RECORD * counts, sums.data.real))
        )
    by_term = sparse.vstack(blocks, format="csr").T.tocsr()
    blocks.clear()
    worth = by_term.data.real * np.sqrt(by_term.data.imag)
    by_term = only(by_term, is_among_best(by_term, SUBJECTS_PER_TERM, worth))
    frequencies = np.bincount(vectors.indices, minlength=vectors.shape[1])
    shares = by_term.data.imag / (frequencies.repeat(np.diff(by_term.indptr)) + 2)
    parts = by_term.data.real.copy(), by_term.indices, by_term.indptr
    return sparse.csr_array(parts, shape=by_term.shape), shares


def _classifiers(vectors: Sparse, subjects: Sparse, centroids: Sparse) -> tuple[Floats, Floats]:
    """Give a weight for each entry of `centroids`, and a bias for each subject."""
    blocks, owners, signs = [], [], []
    size, count = centroids.nnz, subjects.shape[1]
    for first in range(0, vectors.shape[0], _RECORDS_AT_ONCE):
        queries, own = (it[first : first + _RECORDS_AT_ONCE] for it in (vectors, subjects))
        right = np.sort(paired(row_of_each_value(own), own.indices))
        pairs = distinct(np.append(best_columns(queries, centroids, RIVALS)[0], right))
        pair, entries, weights = overlap(queries, centroids, texts_of(pairs), concepts_of(pairs))
        cells = (
            np.append(pair, np.arange(len(pairs), dtype=np.int32)),
            np.append(entries, (size + concepts_of(pairs)).astype(np.int32)),
        )
        values = np.append(weights, np.full(len(pairs), BIAS, np.float32))
        blocks.append(sparse.csr_array((values, cells), shape=(len(pairs), size + count)))
        owners.append(concepts_of(pairs))
        signs.append(np.where(find_sorted(right, pairs) >= 0, 1, -1).astype(np.float32))
    # In the order of the subjects, each one's weights and examples lie close together in memory.
    subject_of = np.append(centroids.indices, np.arange(count, dtype=np.int32))
    order = subject_of.argsort(kind="stable")
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    design = sparse.vstack(blocks, format="csr")
    blocks.clear()
    owner = np.concatenate(owners)
    rows = owner.argsort(kind="stable")
    design = design[rows]
    design.indices = places[design.indices]
    design.has_sorted_indices = False
    sizes = np.bincount(subject_of), np.bincount(owner)
    weights = fit_hinge(design, np.concatenate(signs)[rows], *sizes)[places]
    return weights[:size], weights[size:] * np.float32(BIAS) - 1


def fit_hinge(design: Sparse, signs: Floats, columns: Ints, rows: Ints) -> Floats:
    """Fit a linear SVM (squared hinge, outputs starting at -1) on each block of the diagonal.

    The blocks have these numbers of `columns` and `rows`. All take their steps of conjugate
    gradients at once, each by its own length.
    """
    column_starts, row_starts = columns.cumsum() - columns, rows.cumsum() - rows

    def dot(a: Floats, b: Floats) -> Floats:
        return np.add.reduceat(a * b, column_starts)

    weights = np.zeros(design.shape[1], np.float32)
    direction, last = weights.copy(), weights.copy()
    outputs, last_size = np.full(len(signs), -1, np.float32), np.ones(len(rows), np.float32)
    for _ in range(STEPS):
        errors = np.where(signs * outputs < 1, signs - outputs, 0)
        descent = np.float32(2 * COST) * (design.T @ errors) - weights
        size = dot(descent, descent)
        turn = np.maximum(size - dot(descent, last), 0) / np.maximum(last_size, 1e-12)
        direction = descent + turn.repeat(columns) * direction
        last, last_size, change = descent, size, design @ direction
        along, square = dot(weights, direction), dot(direction, direction)
        length = np.zeros(len(rows), np.float32)
        for _ in range(3):  # Newton's steps along the line
            moved = outputs + length.repeat(rows) * change
            active = np.float32(2 * COST) * change * (signs * moved < 1)
            slope = np.add.reduceat(active * (signs - moved), row_starts) - along - length * square
            length += slope / (np.add.reduceat(active * change, row_starts) + square + 1e-12)
        weights += length.repeat(columns) * direction
        outputs += length.repeat(rows) * change
    return weights
