"""Turning features into probabilities, with the weights in weights.json."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Floats, Ints, find_sorted, logistic
from indexer.segments import Segments, id_pairs
from indexer.tagging.trees import Trees

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
Features = dict[str, NDArray[Any]]  # by name, an array with a number for each candidate
Weights = dict[str, list[float]]  # of one model: "bias", each feature, and any "tree N"
RERANKED = 40


@dataclass(slots=True)
class Candidates:
    """The candidates for one kind of label, one row each, with what a model made of them."""

    by_document: Segments
    ids: Ints  # rows of `Phrases`, or the knowledge base's concepts or categories
    features: Features
    conditions: Floats  # a row for each document
    probabilities: Floats  # 0 for one that is ruled out

    def best(self, limit: int | Ints) -> Ints:
        """Give the rows of each document's likeliest candidates."""
        return self.by_document.best_positive(self.probabilities, limit)

    def find(self, documents: Ints, ids: Ints) -> Ints:
        """Give the row of each pair of a document and an id, or -1."""
        return find_sorted(id_pairs(self.by_document.owner, self.ids), id_pairs(documents, ids))


@dataclass(frozen=True)
class Model:
    """A logistic model. A feature has one weight for each of a document's conditions."""

    names: tuple[str, ...]  # of the features that it uses; any others are ignored
    weights: Floats  # the first row is the bias
    trees: Trees | None = None  # correct the odds of each document's RERANKED best candidates

    def score(
        self, by_document: Segments, ids: Ints, features: Features, conditions: Floats
    ) -> Candidates:
        """Give each candidate its probability. `conditions` has a row for each document."""
        table = np.concatenate([features[name] for name in self.names], dtype=np.float32)
        table = table.reshape(len(self.names), -1)
        features = features | dict(zip(self.names, table, strict=True))  # in half the memory
        odds = np.empty(len(ids))
        of_documents = np.vecdot(conditions[:, None], self.weights).astype(np.float32)
        for span, weights in zip(by_document.spans, of_documents, strict=True):
            # Copied, since BLAS may round differently on a part of a larger matrix.
            odds[span] = weights[1:] @ np.ascontiguousarray(table[:, span]) + weights[0]
        if self.trees:
            rows = by_document.best(odds, RERANKED)
            best = by_document.subset(rows)
            inputs = tree_inputs(
                table.take(rows, 1), odds[rows], best.ranks, conditions[best.owner]
            )
            odds[rows] += self.trees.total(inputs)
        probabilities = logistic(odds)
        return Candidates(by_document, ids, features, conditions, probabilities)


def make_models(weights: dict[str, Weights]) -> dict[str, Model]:
    """Give the models of "tags", "concepts", "articles" and "categories"."""
    return {task: _model(by_name) for task, by_name in weights.items()}


def _model(weights: Weights) -> Model:
    linear = {name: row for name, row in weights.items() if not name.startswith("tree ")}
    trees = [row for name, row in weights.items() if name not in linear]
    table = np.array(list(linear.values()))
    return Model(tuple(linear)[1:], table, Trees(trees) if trees else None)


def tree_inputs(table: Floats, odds: Floats, ranks: Ints, conditions: Floats) -> Floats:
    """Add to a table with a row for each feature the further rows that trees may split by."""
    return np.vstack([table, odds, ranks, *conditions.T], dtype=np.float32)


@cache
def shipped_models() -> dict[str, Model]:
    return make_models(json.loads(WEIGHTS_FILE.read_text("ascii")))
