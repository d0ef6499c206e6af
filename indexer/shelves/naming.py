"""Short names that tell a cell from its siblings."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from indexer.arrays import Floats, Ints, best_first
from indexer.matrices import Sparse
from indexer.shelves.cells import Name
from indexer.shelves.name_table import NameTable

_MAX_NAMES, _MAX_NAME, _MAX_LABEL = 3, 36, 48
_CONTENDERS = 40
# The mean weight of a name that is true of most of a cell: not all that it fits have it.
_MOST = 0.37
_REPEATED = 0.75  # what a first name is worth that another cell has too
_LEAST_LIFT = 2.0  # how much commoner a name is in its cell than in the siblings
_STEM_LETTERS = 5
_WORTH_ADDING = 0.15  # of the best name's score


def name_siblings(
    table: NameTable, siblings: Mapping[str, Ints], above: list[str], named: Mapping[str, list[str]]
) -> dict[str, list[Name]]:
    """Name the cells of one map, given their documents' rows, but for those that are `named`.

    `above` are the names of the cells over the map, the nearest first.
    """
    family = table.weights[np.concatenate(list(siblings.values()))]
    present, columns = np.unique(family.indices, return_inverse=True)
    shape = (family.shape[0], len(present))
    family = sparse.csr_array((family.data, columns, family.indptr), shape)
    names = [table.names[number] for number in present.tolist()]
    chooser = _Chooser(family, names, table.columns_of(above, present))
    chooser.taken.update(text.lower() for texts in named.values() for text in texts)
    chosen, start = {}, 0
    for cell, rows in siblings.items():
        own = family[start : (start := start + len(rows))]
        if cell not in named:
            places = chooser.choose(own, table.rejected_nouns(rows))
            chosen[cell] = table.names_in(rows, present[places].tolist())
    return chosen


class _Chooser:
    """Chooses the names of one map's cells, as columns of `family`, a cell at a time."""

    def __init__(self, family: Sparse, names: list[str], above: list[int]) -> None:
        self._names, self._above, self._size = names, above, family.shape[0]
        self._totals = family.sum(0).astype(float)
        self.taken = {names[column].lower() for column in above}

    def choose(self, own: Sparse, barred: set[str]) -> list[int]:
        """Each name after the first should tell the cell from its siblings, and cover more."""
        if not own.nnz:
            return []
        sums = own.sum(0).astype(float)
        exclusive = (sums / (self._totals + 0.5)) ** 2
        contenders = best_first(sums * exclusive, _CONTENDERS)
        weights, uncovered = own[:, contenders].toarray(), np.ones(own.shape[0])
        floor = _WORTH_ADDING * (sums * exclusive).max(initial=0)
        chosen = self._broad_name(own, sums, barred)
        while len(chosen) < _MAX_NAMES:
            scores = uncovered @ weights * exclusive[contenders]
            texts = [self._names[column] for column in chosen]
            fitting = (
                place
                for place in best_first(scores)
                if scores[place] > (floor if chosen else 0)
                and (name := self._names[contenders[place]]).lower() not in self.taken
                and name not in barred
                and _fits(name, texts)
            )
            if (best := next(fitting, None)) is None:
                break
            chosen.append(int(contenders[best]))
            uncovered *= 1 - 0.6 * (weights[:, best] > 0)
        self.taken.update(self._names[column].lower() for column in chosen)
        return chosen

    def _broad_name(self, own: Sparse, sums: Floats, barred: set[str]) -> list[int]:
        """Give the best name that is true of most of the cell, or else such a one from above.

        Where there is none, the one that comes nearest will do.
        """
        size = own.shape[0]
        share, outside = sums / size, (self._totals - sums) / max(1, self._size - size)
        telling = (share >= _LEAST_LIFT * outside).nonzero()[0]
        scores = share[telling] * (1 - outside[telling] / np.maximum(share[telling], 1e-9))
        best = best_first(scores, _CONTENDERS)
        is_taken = [self._names[column].lower() in self.taken for column in telling[best]]
        ranked = telling[best][best_first(scores[best] * np.where(is_taken, _REPEATED, 1))].tolist()
        true = [column for column in (*ranked, *self._above) if share[column] >= _MOST]
        for column in (*true, *(column for column in ranked if share[column])):
            if (name := self._names[column]) not in barred and _fits(name, []):
                return [column]
        return []


def _fits(name: str, chosen: list[str]) -> bool:
    if len(name) > _MAX_NAME or len(", ".join([*chosen, name])) > _MAX_LABEL:
        return False
    return not _beginnings(name) & _beginnings(" ".join(chosen))


def _beginnings(text: str) -> set[str]:
    words = [x.lower() for x in text.replace("-", " ").split() if len(x) > 2 or x.isupper()]
    return {word.removesuffix("s")[:_STEM_LETTERS] for word in words}
