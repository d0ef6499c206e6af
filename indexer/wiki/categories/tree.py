"""The tables of the tree that people browse: paths from the tops, and what each top is about."""

from dataclasses import dataclass

import numpy as np

from indexer.arrays import Floats, Ints, Ragged, find_sorted
from indexer.segments import Segments
from indexer.wiki.store import Store
from indexer.wiki.vectors import Matrix

# The tree's folder in a knowledge base. Raise the number with every change to what it holds.
TREE = "tree-2"


_PATH_COLUMNS = ("categories", "previous", "strengths")


@dataclass(frozen=True, slots=True)
class Paths:
    """For each category, its best path from each of a few tops, the cheapest of them first."""

    tops: Ragged  # places in `CategoryGraph.tops`
    # Parallel to `tops.values`:
    categories: Ints  # where the path ends
    previous: Ints  # the row of the same path less its last step; -1 at a top
    strengths: Floats  # up to 1; less for a detour, and for an end that is unlike the top

    @classmethod
    def load(cls, store: Store) -> "Paths":
        columns = (store.array(f"paths.{name}") for name in _PATH_COLUMNS)
        return cls(store.ragged("paths.tops"), *columns)

    def save(self, store: Store) -> None:
        for name in ("tops", *_PATH_COLUMNS):
            store.save(f"paths.{name}", getattr(self, name))


@dataclass(frozen=True, slots=True)
class TopProfiles:
    """What sets each top apart from the others. A top of which nothing is known has zeros."""

    terms: Ints  # in rising order
    weights: Floats  # a row for each of `terms`, and a column for each top
    vectors: Matrix  # a row for each top

    @classmethod
    def load(cls, store: Store) -> "TopProfiles":
        return cls(*(store.array(f"profiles.{name}") for name in cls.__slots__))

    def save(self, store: Store) -> None:
        for name in self.__slots__:
            store.save(f"profiles.{name}", getattr(self, name))

    def cosines(self, texts: Segments, term_ids: Ints, weights: Floats) -> Floats:
        """Compare texts' TF-IDF weights with each top, a row a text. Ids of -1 are skipped."""
        rows = find_sorted(self.terms, term_ids.astype(self.terms.dtype))
        found = (rows >= 0).nonzero()[0]
        products = self.weights.take(rows[found], 0) * weights[found, None].astype(np.float32)
        lengths = np.sqrt(texts.sum(weights**2 * (term_ids >= 0))) + 1e-9
        cosines: Floats = texts.subset(found).sum_rows(products) / lengths[:, None]
        return cosines
