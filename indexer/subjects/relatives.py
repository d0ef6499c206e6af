"""Candidates that go with the best so far: by the hierarchy, or in the training records."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from indexer.arrays import Floats, Ints, Ragged
from indexer.subjects.pairs import (
    Features,
    Proposal,
    best_pairs,
    concepts_of,
    looked_up,
    paired,
    ranks,
    summed,
    texts_of,
    with_standing,
)
from indexer.subjects.tables import Tables
from indexer.subjects.texts import Batch
from indexer.subjects.vocabulary import Vocabulary

SEEDS, CANDIDATES, COMPANIONS = 10, 8, 20
_LINKS = 4  # broader or related concepts that are followed from one


class RelativeSource:
    def __init__(self, vocabulary: Vocabulary, model: Tables | None) -> None:
        self._vocabulary, self._model = vocabulary, model

    def propose(self, batch: Batch, earlier: Sequence[Proposal]) -> Proposal:
        pairs, scores = summed(
            np.concatenate([it.pairs for it in earlier]),
            np.concatenate([it.scores for it in earlier]),
        )
        places = ranks(texts_of(pairs), scores)
        seeds = pairs[places < SEEDS], scores[places < SEEDS]
        reached = {
            "narrower_score": _spread(*seeds, self._vocabulary.broader, _LINKS),
            "related_score": _spread(*seeds, self._vocabulary.related, _LINKS),
        }
        if self._model is not None:
            companions = self._model.ragged("companions")
            is_old = concepts_of(seeds[0]) < len(companions.offsets) - 1
            seed, at = companions.select(concepts_of(seeds[0][is_old]))
            concepts = self._vocabulary.current[companions.values[at]]
            shares = seeds[1][is_old][seed] * self._model["companions.weights"][at]
            found = paired(texts_of(seeds[0][is_old])[seed], concepts)
            reached["companion_score"] = summed(found[concepts >= 0], shares[concepts >= 0])
        every = summed(*map(np.concatenate, zip(*reached.values(), strict=True)))
        known = {"score": scores, "score_place": 1 / (1 + places)}
        return Proposal(
            *best_pairs(*every, CANDIDATES), partial(self._describe, pairs, known, reached)
        )

    def _describe(
        self, scored: Ints, known: Features, reached: dict[str, tuple[Ints, Floats]], pairs: Ints
    ) -> Features:
        features = looked_up(scored, known, pairs)
        for name, (found, scores) in reached.items():
            features |= looked_up(found, {name: scores}, pairs)
        broader = self._vocabulary.broader
        pair, at = broader.select(concepts_of(pairs), _LINKS)
        parents = paired(texts_of(pairs)[pair], broader.values[at])
        below, sums = reached["narrower_score"]
        of_parents = looked_up(scored, {"broader_score": known["score"]}, parents)
        of_parents |= looked_up(below, {"sibling_score": sums}, parents)
        features |= {name: np.bincount(pair, it, len(pairs)) for name, it in of_parents.items()}
        return with_standing(features, pairs, "score")


def _spread(pairs: Ints, scores: Floats, links: Ragged, limit: int) -> tuple[Ints, Floats]:
    pair, at = links.select(concepts_of(pairs), limit)
    return summed(paired(texts_of(pairs)[pair], links.values[at]), scores[pair])
