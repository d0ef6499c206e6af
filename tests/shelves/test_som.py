import math

import numpy as np
import pytest

from indexer.shelves import som
from indexer.shelves.space import best_columns


def square(count=1500):
    return np.random.default_rng(0).random((count, 2), np.float32)


def grown(vectors, share, max_units=100):
    return som.grow(vectors, share * som.spread(vectors), max_units, np.random.default_rng(0))


def error_share(vectors, prototypes):
    units = som.nearest(vectors, prototypes)
    return som.unit_errors(vectors, units, units.max() + 1).sum() / som.spread(vectors)


def test_training_is_the_plain_batch_rule():
    vectors, rng = square(60), np.random.default_rng(1)
    start = rng.random((2, 3, 2), np.float32)
    places = list(np.ndindex(2, 3))
    plain = {place: start[place] for place in places}
    for radius in som.RADII:
        winners = [min(places, key=lambda place: math.dist(x, plain[place])) for x in vectors]
        for place in places:
            pulls = [math.exp(-(math.dist(place, won) ** 2) / 2 / radius**2) for won in winners]
            plain[place] = np.average(vectors, axis=0, weights=pulls)
    expected = np.array(list(plain.values())).reshape(2, 3, 2)
    assert som.train(vectors, start) == pytest.approx(expected, abs=1e-4)


def test_a_map_starts_at_two_by_two_and_grows_until_its_error_is_low_enough():
    vectors, sizes = square(), []
    for share in (1, 0.2, 0.1, 0.05):
        prototypes = grown(vectors, share)
        rows, columns, _ = prototypes.shape
        assert error_share(vectors, prototypes) <= share and abs(rows - columns) <= 1
        sizes.append(rows * columns)
    assert sizes[0] == 4 and sizes == sorted(set(sizes))


def test_a_full_map_stops_growing():
    assert grown(square(), 0, max_units=15).shape[:2] in ((3, 4), (4, 3))


@pytest.mark.parametrize("turned", [False, True])
def test_a_line_is_inserted_toward_the_least_similar_neighbour(turned):
    grid, expected = np.array([[0.0, 1], [8, 3]]), np.array([[0.0, 1], [4, 2], [8, 3]])
    if turned:
        grid, expected = grid.T, expected.T
    assert (som.insert_line(grid[..., None], worst=0)[..., 0] == expected).all()


def test_neighbouring_units_hold_neighbouring_data():
    vectors = square()
    prototypes = grown(vectors, 0, max_units=16)
    shuffled = np.random.default_rng(0).permutation(prototypes.reshape(16, 2)).reshape(4, 4, 2)
    assert som.topographic_error(vectors, prototypes) < 0.02
    assert som.topographic_error(vectors, shuffled) > 0.3


@pytest.mark.parametrize("width", [12, 100, 360, 374, 3000])
def test_the_best_columns_are_those_of_a_full_sort(width):
    scores = np.random.default_rng(width).random((50, width))
    assert (np.sort(best_columns(scores, 12)) == np.sort(scores.argsort()[:, -12:])).all()
