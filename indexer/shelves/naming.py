"""Short names that tell a cell from its siblings."""

from collections.abc import Collection, Mapping

import numpy as np
from scipy import sparse

from indexer.arrays import Floats, Ints, best_first
from indexer.matrices import Sparse
from indexer.shelves.cells import Name
from indexer.shelves.name_table import NameTable

_MAX_NAMES, _MAX_NAME, _MAX_LABEL = 3, 36, 48
_CONTENDERS = 40
_STEM_LETTERS = 5
_WORTH_ADDING = 0.15  # of the first name's score


def name_siblings(
    table: NameTable, siblings: Mapping[str, Ints], taken: set[str], wanted: Collection[str]
) -> dict[str, list[Name]]:
    """Name the `wanted` cells of one map, given all its cells' rows. `taken` are not used."""
    family = table.weights[np.concatenate(list(siblings.values()))]
    present, columns = np.unique(family.indices, return_inverse=True)
    family = sparse.csr_array(
        (family.data, columns, family.indptr), (family.shape[0], len(present))
    )
    totals, names = family.sum(0).astype(float), [table.names[number] for number in present]
    chosen, taken, start = {}, set(taken), 0
    for cell, rows in siblings.items():
        own = family[start : (start := start + len(rows))]
        if cell in wanted:
            places = _choose(own, totals, names, taken | table.rejected_nouns(rows))
            chosen[cell] = table.names_in(rows, present[places].tolist())
            taken.update(names[place] for place in places)
    return chosen


def _choose(own: Sparse, totals: Floats, names: list[str], taken: set[str]) -> list[int]:
    """Give the columns of names that are common in the cell and rare in its siblings."""
    sums = own.sum(0)
    exclusive = (sums / (totals + 0.5)) ** 2
    contenders = best_first(sums * exclusive, _CONTENDERS)
    offers, uncovered = own[:, contenders].toarray(), np.ones(own.shape[0])
    chosen: list[str] = []
    columns: list[int] = []
    floor = 0.0
    while len(chosen) < _MAX_NAMES:
        scores = uncovered @ offers * exclusive[contenders]
        fitting = (
            place
            for place in best_first(scores)
            if scores[place] > floor and _fits(names[contenders[place]], chosen, taken)
        )
        if (best := next(fitting, None)) is None:
            break
        chosen.append(names[contenders[best]])
        columns.append(int(contenders[best]))
        floor = floor or _WORTH_ADDING * scores[best]
        uncovered *= 1 - 0.6 * (offers[:, best] > 0)
    return columns


def _fits(name: str, chosen: list[str], taken: set[str]) -> bool:
    if name in taken or len(name) > _MAX_NAME or len(", ".join([*chosen, name])) > _MAX_LABEL:
        return False
    return not _beginnings(name) & _beginnings(" ".join(chosen))


def _beginnings(text: str) -> set[str]:
    words = [x.lower() for x in text.replace("-", " ").split() if len(x) > 2 or x.isupper()]
    return {word.removesuffix("s")[:_STEM_LETTERS] for word in words}
