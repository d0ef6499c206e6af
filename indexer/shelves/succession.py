"""Which cell of a new build takes the place of each cell of the one before."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from indexer.shelves.cells import ELSEWHERE, Cell, Cells, path_to

_LEAST_OVERLAP = 0.4  # the shared documents, as a share of the two cells' mean size
_MAX_PREDECESSORS = 40


def with_predecessors(
    cells: list[Cell], old: Cells, moves: Iterable[tuple[str, str]]
) -> list[Cell]:
    """`moves` has the old and the new shelf of each document that has both."""
    shared: Counter[tuple[str, str]] = Counter()
    old_sizes: Counter[str] = Counter()
    new_sizes: Counter[str] = Counter()
    for (was, now), count in Counter(moves).items():
        old_sizes.update(dict.fromkeys(path_to(was), count))
        new_sizes.update(dict.fromkeys(path_to(now), count))
        shared.update({(a, b): count for a in path_to(was) for b in path_to(now)})
    best: dict[str, tuple[float, str]] = {}
    for (was, now), count in shared.items():
        overlap = 2 * count / (old_sizes[was] + new_sizes[now])
        if overlap >= _LEAST_OVERLAP and (was == ELSEWHERE) == (now == ELSEWHERE):
            best[was] = max((overlap, now), best.get(was, (0.0, "")))
    addresses: dict[str, list[str]] = {}
    for was, (_, now) in sorted(best.items()):
        addresses[now] = [old.address(was), *addresses.get(now, ()), *old.by_id[was].predecessors]
    return [replace(x, predecessors=addresses.get(x.id, [])[:_MAX_PREDECESSORS]) for x in cells]
