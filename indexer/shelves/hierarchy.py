"""The growing hierarchy of maps: a cell whose error is too high gets a map of its own."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from indexer.arrays import Bools, Floats, Ints
from indexer.shelves import som
from indexer.shelves.cells import ROOT, child_id, path_to
from indexer.shelves.settings import ShelfSettings

_MAX_DEPTH = 8
_FEW = 5
_TRAINING_SAMPLE = 6000
_TRIES_AT_TOP = 8  # every reader passes through the top map, so it is the best of several
_NO_SPREAD = 1e-4  # for each document; copies differ by rounding at most


class Views(NamedTuple):
    """Two vectors for each document: broad ones for the top map, fine ones for those below."""

    broad: Floats
    fine: Floats
    fit: Floats  # how like the collection the document is, from 0

    def under(self, cell: str) -> Floats:
        return self.broad if cell == ROOT else self.fine


@dataclass(frozen=True, slots=True)
class Map:
    prototypes: Floats
    used: Bools  # by unit; a closed one is a gap in the grid

    def place(self, vectors: Floats) -> Ints:
        units: Ints = np.where(self.used, som.closeness(vectors, self.prototypes), -np.inf).argmax(
            1
        )
        return units


Maps = dict[str, Map]  # by the id of the cell that each divides


def descend(maps: Maps, views: Views) -> Iterator[tuple[str, Ints]]:
    """Give each cell that these documents reach with their rows, parents before children."""
    pending: list[tuple[str, Ints]] = [(ROOT, np.arange(len(views.fine)))]
    while pending:
        cell, rows = pending.pop()
        yield cell, rows
        if cell in maps:
            units = maps[cell].place(views.under(cell)[rows])
            pending += [(child_id(cell, u), rows[units == u]) for u in np.unique(units)[::-1]]


def grow_hierarchy(views: Views, settings: ShelfSettings) -> Maps:
    count, width = views.fine.shape
    tau2 = settings.shelf_size / 5 / count if settings.tau2 is None else settings.tau2
    enough = tau2 * som.spread(views.fine)
    rng = np.random.default_rng(settings.seed)
    maps: Maps = {}
    pending: list[tuple[str, Ints, Floats]] = [(ROOT, np.arange(count), np.zeros((2, width)))]
    while pending:
        cell, rows, bearings = pending.pop()
        vectors, fine = views.under(cell)[rows], views.fine[rows]
        prototypes = _best_map(vectors, settings, cell == ROOT, rng)
        grid = _finished(oriented(prototypes, bearings), vectors)
        if cell != ROOT and grid.used.sum() < 2:
            continue
        maps[cell] = grid
        units = grid.place(vectors)
        sums, sizes = som.unit_sums(fine, units, len(grid.used))
        errors = som.unit_errors(fine, units, len(sizes))
        crowded = (sizes > settings.shelf_size) & (errors > np.maximum(enough, _NO_SPREAD * sizes))
        if len(path_to(cell)) + 1 < _MAX_DEPTH:
            middles = (sums / np.maximum(sizes, 1)[:, None]).reshape(grid.prototypes.shape)
            pending += [
                (child_id(cell, u), rows[units == u], _bearings(middles, grid.used, u, bearings))
                for u in crowded.nonzero()[0].tolist()
            ]
    return maps


def _finished(prototypes: Floats, vectors: Floats) -> Map:
    """Close the units between two topics that drew next to nothing."""
    prototypes = at_stored_precision(prototypes)
    sizes = np.bincount(som.nearest(vectors, prototypes), minlength=prototypes[..., 0].size)
    return Map(prototypes, sizes >= np.clip(len(vectors) // (4 * len(sizes)), 1, _FEW))


def at_stored_precision(values: Floats) -> Floats:
    """Round as storing will, so that a document finds the same shelf now and later."""
    return values.astype(np.float16).astype(np.float32)


def _best_map(
    vectors: Floats, settings: ShelfSettings, is_top: bool, rng: np.random.Generator
) -> Floats:
    least = 6 if is_top and len(vectors) >= 40 else 4  # a small library has many subjects too
    max_cells = settings.max_cells or int(np.clip(2 * math.log2(len(vectors) / 20), least, 16))
    tries = _TRIES_AT_TOP if is_top else 1
    if len(vectors) > _TRAINING_SAMPLE:
        vectors = vectors[rng.choice(len(vectors), _TRAINING_SAMPLE, replace=False)]
    if (error := som.spread(vectors)) <= _NO_SPREAD * len(vectors):
        return vectors[:1].reshape(1, 1, -1)

    def error_of(prototypes: Floats) -> float:
        units = som.nearest(vectors, prototypes)
        return float(som.unit_errors(vectors, units, units.max() + 1).sum())

    grown = [som.grow(vectors, settings.tau1 * error, max_cells, rng) for _ in range(tries)]
    return min(grown, key=error_of)


def _bearings(middles: Floats, used: Bools, unit: int, inherited: Floats) -> Floats:
    """Give the directions in which topics change from this cell downward and rightward.

    At an edge of the map, what lies beyond is what lies beyond the map's own parent cell.
    """
    rows, columns, width = middles.shape
    flat = middles.reshape(-1, width)
    steps = np.indices((rows, columns)).reshape(2, -1) - np.array(divmod(unit, columns))[:, None]
    gaps = som.squared_gaps(rows, columns)[unit]
    weights = steps * (used & (gaps <= 2)) / np.maximum(gaps, 1)
    at_edge = (steps.min(1) == 0) | (steps.max(1) == 0)
    bearings: Floats = weights @ (flat - flat[unit]) + 0.5 * at_edge[:, None] * inherited
    return bearings


def oriented(prototypes: Floats, bearings: Floats) -> Floats:
    """Turn and flip a map so that each side faces the neighbouring cell that it is most like."""

    def agreement(grid: Floats) -> float:
        places = np.indices(grid.shape[:2], float)
        places -= places.mean((1, 2), keepdims=True)
        return float(np.einsum("arc,rcw,aw->", places, grid, bearings))

    grids = (prototypes, prototypes.transpose(1, 0, 2))
    turns = [grid[::down, ::right] for grid in grids for down in (1, -1) for right in (1, -1)]
    return np.ascontiguousarray(max(turns, key=agreement))
