"""Terms, concepts and categories as directions in one space, where near means "same topic"."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Floats, Ints
from indexer.wiki.store import Store

Matrix = NDArray[np.float32]
SAMPLE_ARTICLES = 60_000  # numbered in 16 bits
_ROWS_IN_CACHE = 512


class Vectors:
    """One byte for each number. A vector's length says how closely it keeps to one topic."""

    def __init__(self, path: Path, kind: str) -> None:
        self._store = store = Store(path)
        self._bytes = store.array(f"vectors.{kind}")
        self._scales = store.array(f"vectors.{kind}.scales")
        # Rare terms share a row of zeros.
        self._places = store.array("vectors.term.places") if kind == "term" else None
        self.width: int = self._bytes.shape[1]

    def rows(self, ids: Ints) -> Matrix:
        """Give unit vectors; zeros where nothing is known."""
        rows: Matrix = self._bytes.take(self._find(ids), 0).astype(np.float32)
        return unit(rows, out=rows)

    def cosines(self, ids: Ints, directions: Floats, rows: Ints) -> Matrix:
        """Give the cosine of each id's vector and a row of `directions`, which are unit vectors."""
        places, found = self._find(ids), np.empty(len(ids), np.float32)
        for start in range(0, len(ids), _ROWS_IN_CACHE):
            span = slice(start, start + _ROWS_IN_CACHE)
            vectors = self._bytes.take(places[span], 0).astype(np.float32)
            found[span] = np.vecdot(vectors, directions.take(rows[span], 0))
            found[span] /= np.maximum(lengths(vectors), 1)
        return found

    def scaled_rows(self, ids: Ints) -> Matrix:
        """Give vectors of length 0 to 1: short for hubs, general words and the barely known."""
        places = self._find(ids)
        rows: Matrix = self._bytes.take(places, 0).astype(np.float32)
        rows *= self._scales[places][:, None]
        return rows

    def total(self, ids: Ints, weights: Floats) -> Matrix:
        """Give the weighted sum of `scaled_rows`."""
        places = self._find(ids)
        factors = (weights * self._scales[places]).astype(np.float32)
        total: Matrix = factors @ self._bytes.take(places, 0).astype(np.float32)
        return total

    def direction(self, ids: Ints, weights: Floats) -> Matrix:
        """Give `total` as a unit vector, skipping ids of -1. For a text, weigh by TF-IDF."""
        ids = np.asarray(ids, np.intp)
        return unit(self.total(ids[ids >= 0], np.asarray(weights)[ids >= 0]))

    @cached_property
    def uses(self) -> "TermUses":
        return TermUses(self._store)

    def _find(self, ids: Ints) -> Ints:
        ids = np.asarray(ids, np.intp)
        return ids if self._places is None else self._places[ids]


class TermUses:
    """Which of a sample of the articles use each term, and how heavily."""

    def __init__(self, store: Store) -> None:
        self._places = store.array("vectors.term.places")
        self._articles = store.ragged("vectors.uses")
        self._weights = store.array("vectors.uses.weights")

    def of_all(self, term_ids: Ints) -> Floats:
        """Give a unit vector over the articles, in which those with all the terms stand out."""
        _, at = self._articles.select(self._places[term_ids])
        articles = self._articles.values[at]
        weights = np.bincount(articles, self._weights[at], SAMPLE_ARTICLES)
        weights = weights * np.bincount(articles, minlength=SAMPLE_ARTICLES) ** 3
        return unit(weights.astype(np.float32))


def append_vectors(store: Store, kind: str, rows: Matrix, *, fresh: bool) -> None:
    scales = np.abs(rows).max(axis=1) / np.float32(127)
    levels = np.rint(rows / np.maximum(scales, 1e-20)[:, None]).astype(np.int8)
    store.append(f"vectors.{kind}", levels, fresh=fresh)
    store.append(f"vectors.{kind}.scales", scales, fresh=fresh)


def lengths(rows: NDArray[Any]) -> Matrix:
    result: Matrix = np.sqrt(np.vecdot(rows, rows))
    return result


def unit(rows: Matrix, out: Matrix | None = None) -> Matrix:
    scaled: Matrix = np.multiply(
        rows, (1 / np.maximum(lengths(rows), np.float32(1e-12)))[..., None], out
    )
    return scaled
