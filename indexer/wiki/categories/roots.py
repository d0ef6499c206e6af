"""Finding a wiki's top categories: the children of its root of subjects."""

import numpy as np
from scipy.sparse import csgraph

from indexer.arrays import Bools, Floats, Ints, best_first, group_sum
from indexer.wiki.categories.edges import Edges

# Wikidata links the root of subjects across languages. The names serve without `page_props`.
ROOT_ITEM = 4587687
ROOT_TITLES = ("Main topic classifications", "Sachsystematik")
LAST_RESORT_ROOT = "Articles"  # that of Simple English. In other wikis it lies above the root.
MAX_TOPS = 60
_SAMPLE_SIZE = 100
_DOMINANT = 0.9  # a level where one branch has this share of the articles is no choice of subjects
_ROOT_REACH = 0.4  # with less than this share under any one category, the wiki has no root
_MIN_TOP_SHARE, _MIN_TOP_ARTICLES = 0.02, 3
_MIN_PROMOTED_SHARE, _NEAR = 0.01, 2  # steps


def known_roots(titles: list[str], wikidata: Ints, edges: Edges) -> Ints:
    """Give the root of subjects in an array of one, or of none."""
    named = [number for number, title in enumerate(titles) if title in ROOT_TITLES]
    linked = np.flatnonzero(wikidata == ROOT_ITEM).tolist()
    last = [number for number, title in enumerate(titles) if title == LAST_RESORT_ROOT]
    roots = np.array(named + linked + last, np.intp)
    return roots[np.isin(roots, edges.parent)][:1]


def find_tops(edges: Edges, sizes: Ints, roots: Ints) -> tuple[Ints, Bools]:
    """Give the top categories, and mark the root and whatever led down to it."""
    above = np.zeros(edges.count, bool)
    line = roots.tolist() or _line_to_root(edges, sizes)
    if not line:
        return _forest_tops(edges, sizes), above
    above[line] = True
    if not len(roots) and sizes[line[-1]] > max(_MIN_TOP_SHARE * sizes.sum(), 1):
        above[line[-1]] = False  # it has articles of its own: this is a wiki on one subject
        return np.array(line[-1:]), above
    tops = np.unique(edges.child[edges.parent == line[-1]])
    tops = tops[~above[tops]]
    return _largest(
        tops, sizes[tops] + np.bincount(edges.parent, minlength=edges.count)[tops]
    ), above


def subject_tops(edges: Edges, sizes: Ints, tops: Ints, abstract: Bools, eligible: Bools) -> Ints:
    """Replace the abstract tops by their large, eligible children that lie near no other top."""
    kept = tops[~abstract[tops]]
    children = np.unique(edges.child[np.isin(edges.parent, tops[abstract[tops]])])
    children = children[eligible[children] & (edges.depths(kept)[children] > _NEAR)]
    if len(children):
        held = _held(edges, sizes, np.append(kept, children))[len(kept) :]
        large = held >= max(_MIN_PROMOTED_SHARE * sizes.sum(), _MIN_TOP_ARTICLES)
        promoted = children[large][best_first(held[large], MAX_TOPS - len(kept))]
        kept = np.sort(np.append(kept, promoted))
    return kept if len(kept) else tops


def _held(edges: Edges, sizes: Ints, starts: Ints) -> Floats:
    """Count the articles below each start, giving every category to the nearest."""
    nearest = csgraph.dijkstra(
        edges.downward(), indices=starts, min_only=True, return_predecessors=True
    )[2]
    return group_sum(nearest[nearest >= 0], sizes[nearest >= 0], edges.count)[starts]


def _line_to_root(edges: Edges, sizes: Ints) -> list[int]:
    """Start at the category that holds the most, and go down to where the branches part."""
    start = _widest(edges, sizes)
    if start is None:
        return []
    order, previous = csgraph.breadth_first_order(edges.downward(), start)
    held = sizes.astype(np.int64)
    for category in order[:0:-1].tolist():
        held[previous[category]] += held[category]
    line = [start]
    while len(children := np.flatnonzero(previous == line[-1])):
        largest = int(children[held[children].argmax()])
        if held[largest] < _DOMINANT * held[line[-1]] or not (previous == largest).any():
            break
        line.append(largest)
    return line if len(children) else []


def _widest(edges: Edges, sizes: Ints) -> int | None:
    """Walk up from a sample of the articles' categories, and see where the walks meet."""
    if not sizes.any():
        return None
    sample = np.random.default_rng(0).choice(edges.count, _SAMPLE_SIZE, p=sizes / sizes.sum())
    upward = edges.reversed().downward()
    reach, steps = np.zeros(edges.count), np.zeros(edges.count)
    for category in sample:
        distances = csgraph.dijkstra(upward, indices=category, min_only=True)
        reached = np.isfinite(distances)
        reach[reached] += 1
        steps[reached] += distances[reached]
    if reach.max() < _ROOT_REACH * _SAMPLE_SIZE:
        return None
    wide = np.flatnonzero(reach >= 0.9 * reach.max())
    orphans = wide[~np.isin(wide, edges.child)]
    if not len(orphans):  # the root lies on a cycle
        return int(wide[(steps[wide] / reach[wide]).argmin()])
    widest = int(orphans[reach[orphans].argmax()])
    rivals = (reach[edges.highest()] >= 0.15 * _SAMPLE_SIZE).sum() > 1
    return None if rivals and reach[widest] < 0.8 * _SAMPLE_SIZE else widest


def _forest_tops(edges: Edges, sizes: Ints) -> Ints:
    """Without a root, the largest of the separate trees are the top."""
    highest = edges.highest()
    if not len(highest):
        return highest
    held = _held(edges, sizes, highest)
    large = held >= max(_MIN_TOP_SHARE * sizes.sum(), _MIN_TOP_ARTICLES)
    return _largest(highest[large], held[large])


def _largest(tops: Ints, sizes: Ints | Floats) -> Ints:
    return np.sort(tops[best_first(sizes + 0.0, MAX_TOPS)])
