import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from indexer.arrays import sort_with_order
from indexer.segments import Segments, Squares, distinct_ids

LISTS = st.lists(st.lists(st.integers(0, 5), max_size=6), min_size=1, max_size=5)


def flat(lists):
    values = np.array([value for own in lists for value in own], np.intp)
    return Segments.of_sizes(np.array(list(map(len, lists)))), values


@given(LISTS)
def test_segments_agree_with_a_loop_over_lists(lists):
    segments, values = flat(lists)
    assert segments.split(values.tolist()) == lists
    assert segments.sum(values).tolist() == list(map(sum, lists))
    assert segments.max(values).tolist() == [max(own, default=0) for own in lists]
    best = segments.best(values, 2)
    assert segments.subset(best).split(values[best].tolist()) == [
        sorted(own, reverse=True)[:2] for own in lists
    ]
    firsts = segments.ranks[segments.argmax(values)].tolist()
    assert firsts == [own.index(max(own)) for own in lists if own]
    table, ids, row = distinct_ids(segments.owner, values, segments.count)
    assert table.split(ids.tolist()) == [sorted(set(own)) for own in lists]
    assert (ids[row] == values).all() and (table.owner[row] == segments.owner).all()


@given(LISTS)
def test_squares_have_a_cell_for_each_pair_of_an_owners_rows(lists):
    segments, _ = flat(lists)
    squares = Squares(segments)
    first, second = (segments.owner[:, None] == segments.owner).nonzero()
    cells = squares.cells(first, second)
    assert cells.tolist() == list(range(squares.cell_count))
    assert np.array_equal(squares.pairs(cells), (first, second))
    assert [it.shape for it in squares.matrices(cells)] == [(len(own),) * 2 for own in lists]


def test_the_best_rows_are_found_for_any_signs_and_any_number_of_owners():
    random = np.random.default_rng(0)
    for count in (3, 2**19):  # the second leaves too few bits for the ranks
        segments = Segments(np.sort(random.integers(0, 3, 9000)), count)
        scores = random.choice([-np.inf, -2.5, -1e-9, -0.0, 0.0, 1e-9, 0.3, 7.0], 9000)
        assert (segments.best(scores) == np.lexsort((-scores, segments.owner))).all()


def test_the_quick_sort_is_stable_for_any_integers():
    random = np.random.default_rng(0)
    small = random.integers(0, 50, 2000)
    for keys in (small, small - 25, small.astype(np.uint64) + np.uint64(2**63), small << 56):
        ordered, order = sort_with_order(keys)
        assert (order == keys.argsort(kind="stable")).all() and (ordered == keys[order]).all()
