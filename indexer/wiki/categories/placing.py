"""Giving every category a place under the tops. It needs only what a knowledge base stores.

A step from a category to its parent costs more the less alike the two are, so the cheapest paths
are those that keep to their topic.
"""

from pathlib import Path

import numpy as np

from indexer.arrays import Bools, Floats, Ints
from indexer.wiki.categories import names
from indexer.wiki.categories.adoption import broader_categories, likely_tops
from indexer.wiki.categories.edges import Edges, ragged_by_row
from indexer.wiki.categories.paths import cheapest_paths, without_cycles
from indexer.wiki.categories.roots import subject_tops
from indexer.wiki.categories.table import CategoryTable
from indexer.wiki.categories.top_profiles import learn_top_profiles
from indexer.wiki.categories.topics import STRAY, likeness
from indexer.wiki.categories.tree import Paths, TopProfiles
from indexer.wiki.concepts import ConceptTables
from indexer.wiki.store import Store
from indexer.wiki.vectors import Matrix, Vectors
from indexer.wiki.vectors_building import blocks

MAX_UNREACHED = 0.3  # with more of the articles' categories under no top, parents are inferred
# With fewer categories the vectors are too rough to overrule the editors, or to stand in for them.
LARGE_GRAPH = 1000
_STEP, _DRIFT = 0.3, 2.0  # the cost of any step, and what unlikeness can add to it
_STRAY_COST = 6.0
_NARROW_COST = 2.0  # for a parent of one child; less for one of many, so that paths share steps
_FACT_COST = 2.0  # for a step through a category such as "1976 by country" or "Concepts"
_SHORTCUT_COST = 2.0  # for an inferred step straight to a top
_NEAR_TOP = 2  # steps
_LAST_RESORT = 1000.0


def build_tree(knowledge_base: Path, target: Store) -> None:
    """Write the tops, their profiles, the paths from them, and the graph without cycles."""
    kb, table = ConceptTables(knowledge_base), CategoryTable(knowledge_base)
    sorting = np.array([names.is_sorting(title, kb.lang) for title in table.titles], bool)
    abstract = np.array([title in names.ABSTRACT for title in table.titles], bool)
    is_step = table.is_subject & ~sorting & ~abstract
    written = Edges.of(kb.store.ragged("categories.written_parents"))
    given = kb.store.array("categories.tops")[:-1]
    tops = subject_tops(written, table.sizes, given, abstract, is_step)
    tops = np.append(tops, [table.other]).astype(np.int32)
    # Tops have parents too. Following those would put everything everywhere.
    edges = written = written[~np.isin(written.child, tops)]
    alike = likeness(table.vectors, written)
    profiles = learn_top_profiles(kb, table, tops, written, alike)

    costs = _costs(alike) + _NARROW_COST / np.sqrt(np.bincount(written.parent)[written.parent])
    if large := table.count >= LARGE_GRAPH:
        sound = written[alike >= STRAY]
        inferred, inferred_costs = _infer(kb, table, tops, sound, is_step, profiles)
        edges = written + inferred
        costs = np.append(costs + _STRAY_COST * (alike < STRAY), inferred_costs)
    costs /= 1 + sorting[edges.parent]
    costs += _FACT_COST * (abstract | ~table.is_subject)[edges.parent]
    highest = np.setdiff1d(edges.highest(), tops)
    edges += Edges(table.count, highest, np.full(len(highest), table.other))
    costs = np.append(costs, np.full(len(highest), _LAST_RESORT))
    firsts = edges.firsts()
    paths, best_costs = cheapest_paths(edges[firsts], costs[firsts], tops)
    if large:
        paths.strengths[:] *= _likeness_to_top(paths, table.vectors, profiles.vectors)

    target.save("tops", tops)
    target.save("is_step", is_step)
    profiles.save(target)
    _save_graph(target, paths, without_cycles(written, paths, best_costs))


def _costs(alike: Floats) -> Floats:
    costs: Floats = _STEP + _DRIFT * (1 - alike.clip(0, 1))
    return costs


def _infer(
    kb: ConceptTables,
    table: CategoryTable,
    tops: Ints,
    sound: Edges,
    is_step: Bools,
    profiles: TopProfiles,
) -> tuple[Edges, Floats]:
    """Give further edges and their costs, if much of the graph has no sound way to a top."""
    unreached = np.isinf(sound.depths(tops))
    uses = table.sizes * table.is_subject
    if uses[unreached].sum() <= MAX_UNREACHED * uses.sum():
        return sound[np.zeros(0, int)], np.zeros(0)
    fit = likely_tops(kb, table, profiles)
    eligible = is_step.copy()
    eligible[tops] = False
    orphans = np.setdiff1d(np.flatnonzero(unreached), sound.child)
    edges = broader_categories(kb, table, orphans, eligible, fit)
    costs = [np.full(len(edges.child), _STEP)]
    known = sound + edges
    upward = known[~known.on_cycle()]
    for top, fits in zip(tops, fit.T, strict=True):
        # Of the categories that fit a top, only the highest go straight under it.
        under_top = (fits > 0) | (sound.depths(np.array([top])) <= _NEAR_TOP)
        placed = np.append(tops, upward.child[under_top[upward.parent]])
        direct = np.setdiff1d(np.flatnonzero(fits), placed)
        edges += Edges(table.count, direct, np.full(len(direct), top))
        costs.append(_costs(fits[direct]) + _SHORTCUT_COST)
    return edges, np.concatenate(costs)


def _likeness_to_top(paths: Paths, vectors: Vectors, top_vectors: Matrix) -> Floats:
    """Say how like its top each path's end is. Many sound steps can still lead far away."""
    parts = []
    for block in blocks(len(paths.categories)):
        ends, tops = vectors.rows(paths.categories[block]), top_vectors[paths.tops.values[block]]
        parts.append(np.vecdot(ends, tops).clip(0.05, 1))
    return np.concatenate(parts)


def _save_graph(target: Store, paths: Paths, acyclic: Edges) -> None:
    paths.save(target)
    rows = np.flatnonzero(paths.previous >= 0)
    continuations = ragged_by_row(paths.previous[rows], rows, len(paths.previous))
    target.save("paths.continuations", continuations)
    target.save("parents", acyclic.parent_lists())
    target.save("children", acyclic.reversed().parent_lists())
