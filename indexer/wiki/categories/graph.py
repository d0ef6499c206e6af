"""A knowledge base's categories, arranged under tops."""

from functools import cached_property
from pathlib import Path

import numpy as np

from indexer.arrays import Bools, Ints, Ragged, best_first
from indexer.wiki.categories.table import CategoryTable
from indexer.wiki.categories.tree import TREE, Paths, TopProfiles
from indexer.wiki.derived import derived_tables
from indexer.wiki.store import Store
from indexer.wiki.titles import starting_with


class CategoryGraph(CategoryTable):
    """A knowledge base that lacks this release's tree derives it on first use."""

    def complete(self, prefix: str, limit: int = 10) -> list[int]:
        """Give the largest subjects whose titles start so, after an exact match."""
        rows = starting_with(self.titles, self._order, prefix)
        rows = rows[self.is_subject[rows]]
        best = rows[best_first(self.sizes[rows] + 5.0 * self.children.lengths(rows), limit)]
        exact = self.find(prefix)
        return list(dict.fromkeys(([] if exact is None else [exact]) + best.tolist()))[:limit]

    def descendants(self, category: int) -> Ints:
        """Give the category and all that have a facet path through it, in rising order.

        The full closure would not do: from a broad category it reaches most of a wiki.
        """
        paths = self.paths
        level: Ints = np.arange(*paths.tops.offsets[category : category + 2])
        found = level
        while len(level):
            level = self._continuations.values[self._continuations.select(level)[1]]
            found = np.append(found, level)
        return np.unique(paths.categories[found])

    @cached_property
    def tops(self) -> Ints:
        """The top categories, with "Other" last."""
        return self._tree.array("tops")

    @cached_property
    def top_profiles(self) -> TopProfiles:
        """Parallel to `tops`."""
        return TopProfiles.load(self._tree)

    @cached_property
    def paths(self) -> Paths:
        return Paths.load(self._tree)

    @cached_property
    def is_step(self) -> Bools:
        """Which categories are shown inside a path: not "Rivers by country" or "Concepts"."""
        return self._tree.array("is_step")

    @cached_property
    def parents(self) -> Ragged:
        """With `children`, a graph without cycles in which everything lies under a top."""
        return self._tree.ragged("parents")

    @cached_property
    def children(self) -> Ragged:
        return self._tree.ragged("children")

    @cached_property
    def _order(self) -> Ints:
        return self.store.array("categories.titles.order")

    @cached_property
    def _continuations(self) -> Ragged:
        return self._tree.ragged("paths.continuations")

    @cached_property
    def _tree(self) -> Store:
        return derived_tables(self.store.path, TREE, "category tree", _build_tree)


def _build_tree(knowledge_base: Path, target: Store) -> None:
    from indexer.wiki.categories.placing import build_tree

    build_tree(knowledge_base, target)
