"""Re-ordering the engine's best hits by how they resemble each other.

Documents that answer one question tend to be alike, so a hit gains from being like the very best
ones, and from having near neighbours that score well. Only the first WINDOW hits move, whatever
page is asked for, and their scores only rise. So totals, facets and paging are the engine's own.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from indexer.arrays import Floats
from indexer.store.sketches import similarities

WINDOW = 40
# What the engine adds to the score of a document whose title or identifier is the query.
EXACT_BONUS = 10_000.0

_FEEDBACK, _FEEDBACK_SHARPNESS = 0.35, 9.0
_SMOOTHING, _NEIGHBOURS = 0.75, 5
# Likeness below this is chance, and moves no hit.
_CHANCE = 0.14


class Place(NamedTuple):
    key: int
    score: float
    exact: bool = False
    partial: bool = False
    close_at: int | None = None  # where a passage starts that the encoder finds close to the query


class Candidates(NamedTuple):
    """An engine's first hits, the best first."""

    keys: Sequence[int]
    scores: Sequence[float]
    sketches: Sequence[Sequence[int]] = ()  # a list for each column; with none, no hit moves


def ranked_places(full: Candidates, near: Candidates | None = None) -> list[Place]:
    """Order the hits, of which there may be more than WINDOW.

    Near misses have a say in the order of the full matches, but come after them all.
    """
    keys, scores, sketches = full
    if near:
        keys, scores = [*keys, *near.keys], [*scores, *near.scores]
        sketches = [[*a, *b] for a, b in zip(sketches, near.sketches, strict=True)]
    new = rescored(scores[:WINDOW], [column[:WINDOW] for column in sketches]).tolist()
    rows = enumerate(zip(keys, [*new, *scores[WINDOW:]], scores, strict=True))
    places = [
        Place(key, score, own >= EXACT_BONUS, row >= len(full.keys))
        for row, (key, score, own) in rows
    ]
    return sorted(places, key=lambda place: (place.partial, -place.score))


def rescored(scores: Sequence[float], sketches: Sequence[Sequence[int]]) -> Floats:
    """Give new scores for the first hits. With no sketches, they keep their order."""
    own = np.array(scores)
    exact = own >= EXACT_BONUS
    own[exact] -= EXACT_BONUS
    best = own.max(initial=0.0)
    if sketches and len(own) > _NEIGHBOURS and best > 0:
        own += best * _support(own / best, similarities(sketches))
    own[exact] += own.max(initial=0.0) + 1
    return own


def _support(scores: Floats, likeness: Floats) -> Floats:
    trust = np.exp(_FEEDBACK_SHARPNESS * (scores - 1))
    feedback = likeness @ trust / trust.sum()
    cutoffs = np.partition(likeness, -_NEIGHBOURS)[:, -_NEIGHBOURS, None]
    nearest = (likeness * (likeness >= cutoffs)) ** 2
    smoothed = (nearest @ scores + _CHANCE**2 * scores) / (nearest.sum(1) + _CHANCE**2)
    support: Floats = _FEEDBACK * feedback / max(feedback.max(), _CHANCE) + _SMOOTHING * smoothed
    return support
