"""Building the categories' profiles, a batch of categories at a time."""

import numpy as np
from scipy.sparse import csr_array

from indexer.arrays import Floats, Ints, Ragged, group_sum
from indexer.matrices import row_of_each_value
from indexer.wiki.building.tally import ranks
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.profiles import IDF_POWER, LEVELS, link_weights
from indexer.wiki.store import offsets_of

_ITEMS = {"words": 800, "opening": 80, "links": 60}
_MEMBERS, _LINKS_OF_MEMBER = 60, 400
_CATEGORIES_AT_ONCE = 1000
_NAME_SHARE = 0.3
# In a wiki of some size, a category of one or two articles is too narrow to file documents under.
_MIN_MEMBERS, _SMALL_WIKI = 3, 2000


def build_profiles(kb: KnowledgeBase) -> None:
    graph, builder = kb.categories, _ProfileBuilder(kb)
    least = _MIN_MEMBERS if kb.article_count > _SMALL_WIKI else 1
    wanted = graph.is_subject & (graph.sizes >= least)
    for first in range(0, graph.count, _CATEGORIES_AT_ONCE):
        chosen = wanted[first : first + _CATEGORIES_AT_ONCE]
        by_kind, coherence = builder.profiles(first + np.flatnonzero(chosen))
        column = np.zeros(len(chosen), np.float32)
        column[chosen] = coherence
        kb.store.append("profiles.coherence", column)
        for kind, profiles in by_kind.items():
            rows = row_of_each_value(profiles)
            levels = np.rint(profiles.data * LEVELS).astype(np.uint16)
            order = (rows * (LEVELS + 1) - levels).argsort(kind="stable")
            kept = np.sort(order[ranks(rows) < _ITEMS[kind]])
            lengths = np.zeros(len(chosen), int)
            lengths[chosen] = np.bincount(rows[kept], minlength=profiles.shape[0])
            items = profiles.indices[kept].astype(np.int32)
            kb.store.append_rows(f"profiles.{kind}", lengths, items)
            kb.store.append(f"profiles.{kind}.levels", levels[kept])


class _ProfileBuilder:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self._term_weights = kb.terms.idf**IDF_POWER
        self._link_weights = link_weights(kb.inlink_counts, kb.article_count)
        self._sections = kb.store.ragged("section_terms")
        self._section_counts = kb.store.array("section_term_counts")
        concepts, first = np.unique(kb.store.array("section_concepts"), return_index=True)
        self._lead = np.full(kb.concept_count, -1)
        self._lead[concepts] = first

    def profiles(self, categories: Ints) -> tuple[dict[str, csr_array], Floats]:
        """Give the profiles, and the mean cosine between two articles of each category."""
        kb, graph, weights = self._kb, self._kb.categories, self._term_weights
        owner, at = graph.members.select(categories, _MEMBERS)
        has_text = self._lead[graph.members.values[at]] >= 0
        articles, column = np.unique(graph.members.values[at[has_text]], return_inverse=True)
        shape = (len(categories), len(articles))
        members = csr_array((np.ones(len(column), np.float32), (owner[has_text], column)), shape)
        words = _rows(kb.article_terms, articles, weights, kb.article_term_counts)
        opening = _rows(self._sections, self._lead[articles], weights, self._section_counts)
        links = _rows(kb.links, articles, self._link_weights, limit=_LINKS_OF_MEMBER)
        names = _rows(graph.name_terms, categories, weights)
        sums, sizes = members @ _unit(words + opening), np.diff(members.indptr)
        coherence = (_squares(sums) - sizes + 0.1) / (sizes * (sizes - 1) + 1)
        return {
            "words": _unit(_unit(sums) + _NAME_SHARE * names),
            "opening": _unit(members @ opening),
            "links": _unit(members @ links),
        }, coherence


def _rows(
    table: Ragged, rows: Ints, weights: Floats, counts: Ints | None = None, limit: int | None = None
) -> csr_array:
    owner, at = table.select(rows, limit)
    items = table.values[at].astype(np.int32)
    values = weights[items] * (1 if counts is None else np.log1p(counts[at], dtype=np.float32))
    offsets = offsets_of(np.bincount(owner, minlength=len(rows)))
    return _unit(csr_array((values.astype(np.float32), items, offsets), (len(rows), len(weights))))


def _squares(matrix: csr_array) -> Floats:
    return group_sum(row_of_each_value(matrix), matrix.data**2, matrix.shape[0])


def _unit(matrix: csr_array) -> csr_array:
    """`unit_sparse_rows` in place, which saves a copy of a large matrix."""
    matrix.data /= np.sqrt(_squares(matrix) + 1e-12).repeat(np.diff(matrix.indptr))
    return matrix
