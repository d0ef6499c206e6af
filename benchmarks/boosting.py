"""Fitting the trees that correct a logistic model's odds for each document's best candidates."""

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor

from indexer.tagging.trees import DEPTH, SPLITS


def fit_trees(
    table: np.ndarray, odds: np.ndarray, wanted: np.ndarray, weights: np.ndarray
) -> dict[str, list[float]]:
    """Give trees as `Trees` reads them. `table` has a row for each candidate."""
    chance = 1 / (1 + np.exp(-odds))
    variance = np.maximum(chance * (1 - chance), 0.02)
    model = HistGradientBoostingRegressor(
        learning_rate=0.07,
        max_iter=80,
        max_depth=DEPTH,
        min_samples_leaf=100,
        l2_regularization=30,
        max_features=0.3,
        early_stopping=False,
        random_state=0,
    )
    # One Newton step of the logistic loss.
    model.fit(table, (wanted - chance) / variance, variance * weights / weights.mean())
    trees = [_complete(stage[0].nodes) for stage in model._predictors]
    trees[0][2 * SPLITS :] += model._baseline_prediction.item()
    return {
        f"tree {number}": [int(x) if x == int(x) else x for x in tree.round(4).tolist()]
        for number, tree in enumerate(trees)
    }


def _complete(nodes: np.ndarray) -> np.ndarray:
    """Lay a tree out as a full heap, in which an early leaf stands for all below it."""
    heap = [nodes[0]]
    for place in range(SPLITS):
        node = heap[place]
        heap += [node, node] if node["is_leaf"] else [nodes[node["left"]], nodes[node["right"]]]
    splits, leaves = np.array(heap[:SPLITS]), np.array(heap[SPLITS:])
    return np.concatenate([splits["feature_idx"], splits["num_threshold"], leaves["value"]])
