import numpy as np
import pytest

from indexer.errors import UsageError
from indexer.shelves import som
from indexer.shelves.cells import ROOT
from indexer.shelves.hierarchy import Views, descend, grow_hierarchy
from indexer.shelves.settings import ShelfSettings


def grown(vectors, **settings):
    views = Views(*[vectors.astype(np.float32)] * 2, np.ones(len(vectors)))
    maps = grow_hierarchy(views, ShelfSettings(**settings))
    return maps, dict(descend(maps, views))


def test_a_cell_is_divided_exactly_while_its_error_is_above_tau2():
    vectors = np.random.default_rng(0).normal(size=(2000, 3))
    maps, members = grown(vectors, tau2=0.01, shelf_size=1)
    shares = {cell: som.spread(vectors[x]) / som.spread(vectors) for cell, x in members.items()}
    assert {cell for cell, share in shares.items() if share > 0.01} == set(maps)
    assert 1 < len(maps) < len(members)
    assert list(grown(vectors, tau2=1)[0]) == [ROOT]


@pytest.mark.parametrize("count", [20, 300, 20_000])
def test_the_defaults_are_browsable_at_any_size(count):
    maps, members = grown(np.random.default_rng(0).normal(size=(count, 24)))
    shelves = [rows for cell, rows in members.items() if cell not in maps]
    assert 4 <= maps[ROOT].used.sum() <= 16
    assert sorted(np.concatenate(shelves)) == list(range(count))
    assert max(map(len, shelves)) <= 60 and np.median(list(map(len, shelves))) >= min(20, count / 5)


@pytest.mark.parametrize("seed", range(4))
def test_child_maps_are_oriented_like_their_parent(seed):
    vectors = np.random.default_rng(seed).random((3000, 2))
    maps, _ = grown(vectors, max_cells=4, tau2=0, shelf_size=100, seed=seed)

    def axes(grid):
        return [np.diff(grid.prototypes, axis=axis).mean((0, 1)) for axis in (0, 1)]

    assert len(maps) > 16
    for grid in maps.values():
        for own, top in zip(axes(grid), axes(maps[ROOT]), strict=True):
            assert own @ top / np.linalg.norm(own) / np.linalg.norm(top) > 0.6


def test_a_heap_of_copies_is_one_shelf():
    vectors = np.vstack([np.random.default_rng(0).normal(size=(100, 4)), np.full((500, 4), 9)])
    maps, members = grown(vectors, tau2=0)
    assert max(len(rows) for cell, rows in members.items() if cell not in maps) == 500


@pytest.mark.parametrize(
    "given", [{"tau1": 0}, {"tau1": float("nan")}, {"tau2": 2}, {"max_cells": 3}, {"seed": -1}]
)
def test_impossible_settings_are_refused(given):
    with pytest.raises(UsageError):
        ShelfSettings(**given)
