"""Weighing labels again, by how like the document their names are.

It is a logistic model for each kind of label, with the weights in weights.json.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from indexer.arrays import Floats, logistic
from indexer.encoder.model import open_encoder
from indexer.encoder.vectors import Vectors
from indexer.encoder.version import EncoderVersion, shipped_weights

SUBJECTS = "subjects"
LEAST_WEIGHT = 0.01  # a label under it cannot reach a cut, and is not worth encoding
_KEPT_NAMES = 50_000

Ranking = Sequence[tuple[str, float]]  # a document's labels of one kind: names and probabilities


class Reweigher:
    """It caches the vectors of labels' names. Not thread-safe."""

    def __init__(self, encoder: EncoderVersion) -> None:
        self._encoder = encoder
        self._names: dict[str, Floats] = {}

    def weights(
        self, kind: str, documents: Sequence[Vectors], rankings: Sequence[Ranking]
    ) -> list[list[float]]:
        """Give each label's new probability. `kind` is "articles", "categories" or SUBJECTS."""
        tables, model = self.features(documents, rankings), shipped_weights()[kind]
        return [reweighed(kind, model, *pair) for pair in zip(rankings, tables, strict=True)]

    def features(
        self, documents: Sequence[Vectors], rankings: Sequence[Ranking]
    ) -> list[dict[str, Floats]]:
        """Give each document's features, with a number for each label of LEAST_WEIGHT or more."""
        rankings = [[it for it in ranking if it[1] >= LEAST_WEIGHT] for ranking in rankings]
        if len(self._names) > _KEPT_NAMES:
            self._names.clear()
        if new := list({name for it in rankings for name, _ in it if name not in self._names}):
            self._names.update(zip(new, open_encoder(self._encoder).queries(new), strict=True))
        return [
            self._features(x, it) if it else {} for x, it in zip(documents, rankings, strict=True)
        ]

    def _features(self, document: Vectors, ranking: Ranking) -> dict[str, Floats]:
        likeness = self._encoder.likeness
        names = np.array([self._names[name] for name, _ in ranking])
        weights = np.array([weight for _, weight in ranking]).clip(max=0.999)
        text, title = likeness(names @ document.whole()), document.unit()[0]
        among = likeness(names @ names.T)
        np.fill_diagonal(among, 0)
        return {
            "bias": np.ones(len(names)),
            "odds": np.log(weights / (1 - weights)),
            "text": text,
            "title": likeness(names @ title) if title.any() else text,
            # Some texts are like all of their labels, and some labels like all the others.
            "text of all": np.full(len(names), weights @ text / weights.sum()),
            "other labels": among @ weights / (weights.sum() - weights + 0.5),
            "a better label": (among * (weights > weights[:, None])).max(1),
        }


def reweighed(
    kind: str, model: Mapping[str, float], ranking: Ranking, features: Mapping[str, Floats]
) -> list[float]:
    weights = np.array([weight for _, weight in ranking])
    if features:
        weighed = weights >= LEAST_WEIGHT
        odds = np.array(list(model.values())) @ np.array([features[name] for name in model])
        if kind == SUBJECTS:  # training has told how many subjects a record of this catalogue has
            odds += _shift(odds, weights[weighed].sum())
        weights[weighed] = logistic(odds)
    rounded: list[float] = weights.clip(0.0001).round(4).tolist()
    return rounded


def _shift(odds: Floats, total: float) -> float:
    """Give what to add to the log odds for their probabilities to have this sum."""
    shifts = np.linspace(-8, 8, 161)
    return float(np.interp(total, logistic(odds + shifts[:, None]).sum(1), shifts))
