"""From a document's categories and fields to the paths under which it is filed."""

import numpy as np

from indexer.arrays import Floats, best_first
from indexer.wiki.categories.fields import Weighted, category_votes
from indexer.wiki.categories.graph import CategoryGraph

MAX_TOPS = 3
LIKELY_TOP = 0.25  # a document is filed under a top of this probability
POSSIBLE_TOP = 0.15  # and under one of this, if that is the only way to one of its categories
SURE_WEIGHT = 0.75  # a category this heavy is filed even against the text
_WEAK_PATH = 0.25  # of the strength of the category's best


def facet_paths(
    graph: CategoryGraph, categories: Weighted, probabilities: Floats | None = None
) -> list[tuple[tuple[int, ...], float]]:
    """Give paths from a top down to one of the categories, with weights, the heaviest first.

    `probabilities` are those of the tops; without them, the categories decide. A likely top that
    leads to none of the categories is a path by itself.
    """
    if probabilities is None:
        votes = category_votes(graph, [categories])[0]
        probabilities = (votes / max(votes.max(), 1e-9)) ** 3
    best = best_first(probabilities, MAX_TOPS).tolist()
    likely = {top for top in best if probabilities[top] >= LIKELY_TOP}
    paths, found = graph.paths, []
    for category, weight in categories:
        rows = np.arange(*paths.tops.offsets[category : category + 2])
        rows = rows[paths.strengths[rows] >= _WEAK_PATH * paths.strengths[rows].max()]
        tops = paths.tops.values[rows]
        kept = [row for row, top in zip(rows.tolist(), tops.tolist(), strict=True) if top in likely]
        if not kept:
            place = (paths.strengths[rows] * (probabilities[tops] + 0.01)).argmax()
            possible = probabilities[tops[place]] >= POSSIBLE_TOP
            if possible or weight >= SURE_WEIGHT or graph.tops[tops[place]] == graph.other:
                kept = [rows.item(place)]
        for row in kept:
            share = max(probabilities.item(paths.tops.values[row]), POSSIBLE_TOP)
            found.append((_steps(graph, row), min(weight, 1) * share))
    reached = {path[0] for path, _ in found}
    for top in sorted(likely):
        if graph.tops[top] not in reached:
            found.append(((graph.tops.item(top),), probabilities.item(top)))
    return sorted(found, key=lambda path: -path[1])


def _steps(graph: CategoryGraph, row: int) -> tuple[int, ...]:
    paths = graph.paths
    steps = [paths.categories.item(row)]
    while (row := paths.previous.item(row)) >= 0:
        if graph.is_step[category := paths.categories.item(row)] or paths.previous[row] < 0:
            steps.append(category)
    return tuple(reversed(steps))
