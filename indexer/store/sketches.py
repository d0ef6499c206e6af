"""A text's most telling terms in a few integers, for comparing hits without reading them."""

from collections.abc import Sequence

import numpy as np

from indexer.arrays import Floats
from indexer.wiki.term_weights import TermWeights

COLUMNS = tuple(f"sketch_{number}" for number in range(12))
# A term takes 16 bits: 13 of its hash and 3 of its weight.
_SIZE = 4 * len(COLUMNS)
_WEIGHT_BITS = 3
_WEIGHT_MASK = 2**_WEIGHT_BITS - 1
_ROOM = 1.1  # so that a term which all sketches hold still counts a little


def sketches_of(terms: TermWeights) -> list[str]:
    texts = terms.by_text
    rows = texts.best(terms.weights, _SIZE)
    levels = np.ceil(_WEIGHT_MASK * texts.share_of_max(terms.weights)[rows] - 1e-6).astype("u2")
    items, kept = np.zeros((texts.count, _SIZE), "<u2"), texts.subset(rows)
    items[kept.owner, kept.ranks] = terms.keys[rows].astype("u2") << _WEIGHT_BITS | levels
    return [row.tobytes().hex() for row in items]


def sketch_columns(sketch: str) -> dict[str, int]:
    """Give a sketch as integers, which an engine reads for many hits at little cost."""
    numbers = np.frombuffer(bytes.fromhex(sketch), "<i8").tolist()
    return dict(zip(COLUMNS, numbers or [0] * len(COLUMNS), strict=True))


def similarities(columns: Sequence[Sequence[int]]) -> Floats:
    """Give the cosine of each two different sketches, from a list of values for each of COLUMNS.

    A term counts for less the more of these sketches hold it: all hits share the query's words.
    """
    items = np.array(columns, "<i8").T.copy().view("<u2")
    terms = (items >> _WEIGHT_BITS).astype(np.intp)
    holders = np.bincount(terms.ravel())
    worth = np.sqrt(np.log(_ROOM * len(items) / np.arange(len(items) + 1).clip(1)))
    weights = (items & _WEIGHT_MASK) * worth.take(holders[terms], mode="clip")
    weights /= np.maximum(np.sqrt((weights * weights).sum(1, keepdims=True)), 1e-9)
    shared = (holders > 1).nonzero()[0]
    places = np.zeros(len(holders), np.intp)  # column 0 takes the terms that only one sketch has
    places[shared] = np.arange(1, len(shared) + 1)
    matrix = np.zeros((len(items), len(shared) + 1), np.float32)
    matrix[np.arange(len(items))[:, None], places[terms]] = weights
    matrix[:, 0] = 0
    cosines: Floats = matrix @ matrix.T
    np.fill_diagonal(cosines, 0)
    return cosines
