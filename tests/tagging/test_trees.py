import numpy as np

from indexer.tagging.trees import SPLITS, Trees


def walk(tree, values):
    node = 0
    while node < SPLITS:
        node = 2 * node + 1 + (values[int(tree[node])] > tree[SPLITS + node])
    return tree[SPLITS + node]


def test_the_trees_give_what_walking_down_each_gives():
    random = np.random.default_rng(0)
    trees = [
        [*random.integers(6, size=SPLITS), *random.normal(size=2 * SPLITS + 1)] for _ in range(9)
    ]
    table = random.normal(size=(6, 200))
    expected = [sum(walk(tree, values) for tree in trees) for values in table.T]
    assert np.allclose(Trees(trees).total(table), expected, atol=1e-5)
