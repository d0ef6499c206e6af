"""Fitting `Trees` with scikit-learn."""

from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from indexer.arrays import Bools
from indexer.subjects.pairs import Features
from indexer.subjects.trees import MAX_LEAVES, Trees

TREES, RATE = 160, 0.1


def fit_trees(features: Features, is_right: Bools) -> Trees:
    rng = np.random.default_rng(0)
    # Most wrong candidates are plainly so. A sample of them, weighted up, teaches as much.
    chances = np.where(is_right, 1, np.clip(features["score_share"] ** 2 * 3, 0.12, 1))
    kept = rng.random(len(chances)) < chances
    names = [name for name, values in features.items() if values.min() < values.max()]
    model = HistGradientBoostingClassifier(
        learning_rate=RATE,
        max_iter=TREES,
        max_leaf_nodes=MAX_LEAVES,
        min_samples_leaf=50,
        l2_regularization=20,
        max_features=0.3,
        max_bins=63,
        early_stopping=False,
        random_state=0,
    )
    columns = np.column_stack([features[name][kept].astype(np.float32) for name in names])
    return exported(model.fit(columns, is_right[kept], 1 / chances[kept]), names)


def exported(model: Any, names: list[str]) -> Trees:
    trees = Trees({}, [], shift=round(float(model._baseline_prediction[0, 0]), 4))

    def add(nodes: Any, number: int) -> int:
        """Add the leaves below a node, and give their bits."""
        node, leaves = nodes[number], trees.leaves[-1]
        if node["is_leaf"]:
            leaves.append(round(float(node["value"]), 4))
            return 1 << len(leaves) - 1
        left = add(nodes, node["left"])
        split = float(f"{node['num_threshold']:.7g}"), len(trees.leaves) - 1, left
        trees.splits.setdefault(names[node["feature_idx"]], []).append(split)
        return left | add(nodes, node["right"])

    for [predictor] in model._predictors:
        trees.leaves.append([])
        add(predictor.nodes, 0)
    return trees
