"""Each category's few cheapest paths from the top, and the graph without cycles that they give."""

import numpy as np
from scipy.sparse import csgraph

from indexer.arrays import Floats, Ints, Ragged
from indexer.wiki.categories.edges import Edges
from indexer.wiki.categories.tree import Paths
from indexer.wiki.store import offsets_of

MAX_PATHS = 6
MAX_DETOUR = 3.0  # a path may cost this much more than the category's best
_GRAIN = 64  # costs are rounded to such parts, so that sums are exact and ties fall alike


def cheapest_paths(edges: Edges, costs: Floats, tops: Ints) -> tuple[Paths, Floats]:
    """Give the paths, and the cost of each category's best. Every category must be reachable.

    If a top is among a category's nearest, it is also among the nearest of every category on the
    way there. So a path is stored as its last step and a pointer to the rest.
    """
    graph = edges.downward(np.ceil(costs * _GRAIN) / _GRAIN)
    shape = (edges.count, MAX_PATHS)
    totals = np.full(shape, np.inf, np.float32)
    sources, parents = np.zeros(shape, np.int32), np.zeros(shape, np.int32)
    for place, top in enumerate(tops):
        total, parent, _ = csgraph.dijkstra(
            graph, indices=top, min_only=True, return_predecessors=True
        )
        rows = np.flatnonzero((total < totals[:, -1]) & (total <= totals[:, 0] + MAX_DETOUR))
        totals[rows, -1], sources[rows, -1], parents[rows, -1] = total[rows], place, parent[rows]
        order = totals[rows].argsort(axis=1, kind="stable")
        for table in (totals, sources, parents):
            table[rows] = np.take_along_axis(table[rows], order, axis=1)
    detours = totals - totals[:, :1]
    kept = detours <= MAX_DETOUR
    offsets = offsets_of(kept.sum(axis=1))
    source, parent = sources[kept], parents[kept]
    above = np.maximum(parent, 0)
    previous = offsets[above] + (sources[above] == source[:, None]).argmax(axis=1)
    paths = Paths(
        tops=Ragged(offsets, source.astype(np.int32)),
        categories=kept.nonzero()[0].astype(np.int32),
        previous=np.where(parent < 0, -1, previous).astype(np.int32),
        strengths=np.exp(-detours[kept] / 2),
    )
    return paths, totals[:, 0]


def without_cycles(written: Edges, paths: Paths, best_costs: Floats) -> Edges:
    """Give the paths' steps and the other written edges. Inside a cycle, only paths count.

    Where two paths cross in opposite directions, the step away from the nearest top wins.
    """
    rows = np.flatnonzero(paths.previous >= 0)
    steps = Edges(written.count, paths.categories[rows], paths.categories[paths.previous[rows]])
    steps = steps.distinct()
    steps = steps[~steps.on_cycle() | (best_costs[steps.parent] < best_costs[steps.child])]
    both = steps + written
    return (steps + written[~both.on_cycle()[len(steps.child) :]]).distinct()
