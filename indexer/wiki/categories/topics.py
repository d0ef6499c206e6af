"""What each category is about, as a vector in the space of terms and concepts."""

import numpy as np

from indexer.arrays import Floats, Ints, Ragged
from indexer.wiki.categories.edges import Edges
from indexer.wiki.categories.table import CategoryTable
from indexer.wiki.concepts import ConceptTables
from indexer.wiki.store import offsets_of
from indexer.wiki.vectors import Vectors, append_vectors, unit
from indexer.wiki.vectors_building import blocks, mean_vectors, name_vectors

STRAY = 0.15  # a parent less alike than this is probably no broader subject


def write_vectors(kb: ConceptTables) -> None:
    """Blend a category's name with its articles, which count for more the more they are."""
    table = CategoryTable(kb.path)
    for block in blocks(table.count):
        names = unit(name_vectors(kb, take_rows(table.name_terms, block)))
        members = mean_vectors(kb.concept_vectors, table.members, block)
        trust = (table.sizes[block] / (table.sizes[block] + 2)).astype(np.float32)
        rows = unit(names + 2 * trust[:, None] * members)
        rows[block == table.other] = 0
        append_vectors(kb.store, "category", rows, fresh=not block[0])


def take_rows(lists: Ragged, rows: Ints, limit: int | None = None) -> Ragged:
    """Give these rows, each cut to its first `limit` items."""
    owners, at = lists.select(rows, limit)
    return Ragged(offsets_of(np.bincount(owners, minlength=len(rows))), lists.values[at])


def likeness(vectors: Vectors, edges: Edges) -> Floats:
    """Give the cosine of each edge's ends. An end of which nothing is known gets a middling one."""
    parts = []
    for block in blocks(len(edges.child)):
        children, parents = (vectors.scaled_rows(end[block]) for end in (edges.child, edges.parent))
        cosines = np.einsum("ij,ij->i", children, parents)
        parts.append(np.where(cosines == 0, 2 * STRAY, cosines))
    return np.concatenate(parts)
