"""Vectors as terms, so that any engine finds near ones with its inverted index.

A term stands for one of many fixed, random directions, and a vector has the terms of those that it
points along the most. Near vectors share terms. Nothing is trained, so a document's terms never
change as the collection grows.
"""

from functools import lru_cache
from hashlib import shake_128

import numpy as np

from indexer.arrays import Floats, best_first
from indexer.encoder.vectors import Vectors
from indexer.engine.queries import Record, Terms

# The title's terms have a field of their own, for readers to whom the text is closed.
TEXT_TERMS, TITLE_TERMS = "vector_terms", "title_vector_terms"
_DIRECTIONS = 4096  # and as many opposite ones
_STORED, _ASKED = 64, 192


def vector_fields(stored: str) -> Record:
    """Give the fields of a record for `Document.vectors`."""
    if not stored:
        return {}
    # Sums of small integers are exact, so every machine gives the same terms.
    rows = Vectors.parse(stored).rows["vector"].astype(np.float32)
    title, *passages = (
        " ".join(map("{:x}".format, best_first(along, _STORED).tolist())) if along.any() else ""
        for along in _along(rows)
    )
    return {"vectors": stored, TITLE_TERMS: title or None, TEXT_TERMS: " ".join(passages)}


def near(vector: Floats, field: str) -> Terms:
    """Give a query whose best hits hold most of the vector's nearest documents."""
    along = _along(vector)
    best = best_first(along, 2 * _ASKED)
    weights = along[best[:_ASKED]] - along[best[-1]]
    return Terms(field, list(map("{:x}".format, best[:_ASKED].tolist())), weights.tolist())


def _along(vectors: Floats) -> Floats:
    products = vectors @ _directions(vectors.shape[-1])
    return np.concatenate([products, -products], -1)


@lru_cache(2)
def _directions(dimensions: int) -> Floats:
    """From a hash, since NumPy's random numbers may change with its version."""
    data = shake_128(b"directions").digest(dimensions * _DIRECTIONS // 8)
    bits = np.unpackbits(np.frombuffer(data, np.uint8)).reshape(dimensions, _DIRECTIONS)
    return 2 * bits.astype(np.float32) - 1
