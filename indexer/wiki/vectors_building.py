"""Latent semantic analysis of a sample of the articles, with everything else folded in.

A term is the mean of the articles that use it. A concept is a blend of its own text, the articles
that link to it and the words of its title, so that pages with no text have a place too.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np
from scipy import sparse

from indexer.arrays import Floats, Ints, Ragged, best_first, ranges
from indexer.language.keys import word_key
from indexer.language.stopwords import stop_words
from indexer.language.tokens import WORD, fold, stem
from indexer.matrices import principal_axes
from indexer.wiki.concepts import ConceptTables
from indexer.wiki.store import offsets_of
from indexer.wiki.vectors import SAMPLE_ARTICLES, Matrix, Vectors, append_vectors, lengths, unit

WIDTH = 128
ARTICLES_PER_DIMENSION = 3  # a small wiki gets fewer dimensions, or nothing would be generalised
SAMPLE_TERMS = 60_000
MAX_TERMS = 500_000
MAX_INLINKS = 48
BLOCK = 20_000
_POWER_STEPS = 3
_WHITENING = 1.2
_SPARE_DIMENSIONS = 16
_TITLE_WEIGHT = 1.5
_TEXT_WEIGHT = 0.6


def build_vectors(kb: ConceptTables) -> None:
    frequencies = kb.terms.article_frequency
    common = best_first(frequencies.astype(np.float32), MAX_TERMS)
    places = np.full(len(kb.terms), len(common), np.int32)
    places[common] = np.arange(len(common))
    kb.store.save("vectors.term.places", places)
    articles = _sample_articles(kb)
    parts = (term_matrix(kb, articles[b], places, len(common) + 1) for b in blocks(len(articles)))
    sample = sparse.vstack(list(parts), format="csr")
    _save_uses(kb, sample)
    shared = min(int((frequencies > 1).sum()), SAMPLE_TERMS)
    axes, centre = _find_axes(sample[:, :shared])
    del sample
    _fold_in_articles(kb, places, len(common) + 1, axes, centre)
    _write_concepts(kb)
    for path in kb.path.glob("vectors.text.*"):
        path.unlink()


def blocks(count: int) -> Iterator[Ints]:
    """Give the numbers below `count`, a few thousand at a time. There is always one block."""
    for first in range(0, max(count, 1), BLOCK):
        yield np.arange(first, min(first + BLOCK, count))


def term_matrix(kb: ConceptTables, concepts: Ints, places: Ints, width: int) -> sparse.csr_array:
    """Give TF-IDF rows of unit length. Terms placed past the width share the last column."""
    counts = kb.article_terms.lengths(concepts)
    owners, at = kb.article_terms.select(concepts)
    terms = kb.article_terms.values[at]
    weights = np.log1p(kb.article_term_counts[at], dtype=np.float32) * kb.terms.idf[terms]
    weights /= np.sqrt(np.bincount(owners, weights**2) + 1e-12)[owners]
    columns = np.minimum(places[terms], width - 1)
    return sparse.csr_array(
        (weights.astype(np.float32), columns, offsets_of(counts)), shape=(len(concepts), width)
    )


def _sample_articles(kb: ConceptTables) -> Ints:
    """Sample by in-links, or villages and species would take most of the axes."""
    articles = np.flatnonzero(kb.article_lengths)
    noise = np.random.default_rng(0).gumbel(size=len(articles))
    priority = np.log1p(kb.inlink_counts[articles]) + noise
    return np.sort(articles[best_first(priority, SAMPLE_ARTICLES)])


def _save_uses(kb: ConceptTables, sample: sparse.csr_array) -> None:
    """Keep which sampled articles use each term: it is finer evidence than the vectors are."""
    uses = sample[:, :-1].tocsc()
    offsets = np.append(uses.indptr, [uses.nnz]).astype(np.int64)
    kb.store.save("vectors.uses", Ragged(offsets, uses.indices.astype(np.uint16)))
    kb.store.save("vectors.uses.weights", uses.data.astype(np.float16))


def _find_axes(sample: sparse.csr_array) -> tuple[Matrix, Matrix]:
    """Give each term's loading on each axis, with a last row of zeros, and the mean article."""
    count, terms = sample.shape
    width = min(WIDTH, max(count // ARTICLES_PER_DIMENSION, 16))
    axes = np.zeros((terms + 1, width), np.float32)
    if sample.count_nonzero():
        found, values = _truncated_svd(sample, width)
        # Without this the few broadest topics of the wiki would drown all others.
        axes[:terms, : len(values)] = found / np.maximum(values, values[0] / 20) ** _WHITENING
    return axes, unit(sample @ axes[:terms]).sum(axis=0) / np.float32(count + 1)


def _truncated_svd(matrix: sparse.csr_array, width: int) -> tuple[Matrix, Floats]:
    """Randomised. Only the articles' side, the short one, is orthogonalised at each step."""
    size = min(width + _SPARE_DIMENSIONS, *matrix.shape)
    basis = np.random.default_rng(0).standard_normal((matrix.shape[0], size), np.float32)
    for _ in range(_POWER_STEPS):
        basis = _orthonormal(matrix @ (matrix.T @ basis))[0]
    axes, values = _orthonormal(matrix.T @ basis)
    axes = axes[:, :width]
    # The sign of an axis is arbitrary, and must not depend on the machine's LAPACK.
    return axes * np.sign(np.einsum("ij,ij,ij->j", axes, axes, axes) + 1e-30), values[:width]


def _orthonormal(columns: Matrix) -> tuple[Matrix, Floats]:
    """Give the left singular vectors and values of a tall matrix, the largest first."""
    rotation, values = principal_axes(columns, np.float64)
    return columns @ (rotation / values).astype(np.float32), values


def _fold_in_articles(
    kb: ConceptTables, places: Ints, term_count: int, axes: Matrix, centre: Matrix
) -> None:
    """Write the vectors of the articles' texts, and those of the terms."""
    totals = np.zeros((term_count, axes.shape[1]), np.float32)
    mass, uses = np.zeros(term_count), np.zeros(term_count)
    for block in blocks(kb.concept_count):
        texts = unit(term_matrix(kb, block, places, len(axes)) @ axes)
        known = texts.any(axis=1)
        texts[known] = unit(texts[known] - centre)
        append_vectors(kb.store, "text", texts, fresh=not block[0])
        if known.any():
            matrix = term_matrix(kb, block[known], places, term_count)
            totals += matrix.T @ texts[known]
            mass += matrix.sum(axis=0)
            uses += np.bincount(matrix.indices, minlength=term_count)
    totals *= (_shrinkage(uses) / np.maximum(mass, 1e-12))[:, None]
    totals[-1] = 0
    for block in blocks(term_count):
        append_vectors(kb.store, "term", totals[block], fresh=not block[0])


def _shrinkage(counts: Floats | Ints) -> Floats:
    """Give the factor for a mean of so many articles: that of a few is long by chance."""
    return counts / (counts + 1.0)


def _write_concepts(kb: ConceptTables) -> None:
    texts, name_terms = Vectors(kb.path, "text"), NameTerms(kb)
    titles = iter(kb.store.strings("titles"))
    for block in blocks(kb.concept_count):
        vectors = _concept_vectors(kb, texts, block, name_terms(islice(titles, len(block))))
        append_vectors(kb.store, "concept", vectors, fresh=not block[0])


def _concept_vectors(kb: ConceptTables, texts: Vectors, concepts: Ints, terms: Ragged) -> Matrix:
    own = texts.scaled_rows(concepts)
    linking = mean_vectors(texts, kb.inlinks, concepts)
    titles = name_vectors(kb, terms)
    link_weight = _shrinkage(kb.inlinks.lengths(concepts)).astype(np.float32)
    blend = _TEXT_WEIGHT * own + link_weight[:, None] * linking + _TITLE_WEIGHT * titles
    weight = _TEXT_WEIGHT * lengths(own) + link_weight + _TITLE_WEIGHT
    vectors: Matrix = blend / weight[:, None]
    return vectors


def mean_vectors(vectors: Vectors, lists: Ragged, rows: Ints) -> Matrix:
    """Give the mean vector of each list, from evenly spaced items where it is long."""
    sizes = lists.lengths(rows)
    counts = np.minimum(sizes, MAX_INLINKS)
    steps = ranges(np.zeros_like(counts), counts) * sizes.repeat(counts) // counts.repeat(counts)
    items = lists.values[lists.offsets[rows].repeat(counts) + steps]
    return weighted_sums(vectors, Ragged(offsets_of(counts), items), 1 / counts.repeat(counts))


def weighted_sums(vectors: Vectors, lists: Ragged, weights: Floats) -> Matrix:
    items, columns = np.unique(lists.values, return_inverse=True)
    shape = (len(lists.offsets) - 1, len(items))
    matrix = sparse.csr_array((weights.astype(np.float32), columns, lists.offsets), shape=shape)
    sums: Matrix = matrix @ vectors.scaled_rows(items)
    return sums


class NameTerms:
    """Finds the terms of many titles, stemming each spelling only once."""

    def __init__(self, kb: ConceptTables) -> None:
        self._kb = kb
        self._stops = stop_words(kb.lang)
        self._known: dict[str, int] = {}

    def __call__(self, names: Iterable[str]) -> Ragged:
        """Give the ids of each name's known terms."""
        if len(self._known) > MAX_TERMS:
            self._known.clear()
        split = [WORD.findall(name) for name in names]
        words = list(chain.from_iterable(split))
        new = list(set(words).difference(self._known))
        keys = np.fromiter(map(self._key, new), np.uint64, len(new))
        self._known.update(zip(new, self._kb.terms.find(keys).tolist(), strict=True))
        terms = np.fromiter(map(self._known.__getitem__, words), np.int32, len(words))
        bounds = offsets_of(np.fromiter(map(len, split), np.int64, len(split)))
        return Ragged(offsets_of((terms >= 0).view(np.int8))[bounds], terms[terms >= 0])

    def _key(self, word: str) -> int:
        folded = fold(word)
        return 0 if folded in self._stops else word_key(stem(folded, self._kb.lang))


def name_vectors(kb: ConceptTables, terms: Ragged) -> Matrix:
    """Give the mean of each name's terms, by IDF."""
    counts = np.diff(terms.offsets)
    owners = np.arange(len(counts)).repeat(counts)
    idf = kb.terms.idf[terms.values] + 1e-3
    return weighted_sums(kb.term_vectors, terms, idf / np.bincount(owners, idf)[owners])
