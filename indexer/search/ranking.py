"""Re-ordering the engine's best hits by how they resemble each other.

Documents that answer one question tend to be alike, so a hit gains from being like the very best
ones, and from having near neighbours that score well. Only the first WINDOW hits move, whatever
page is asked for, and their scores only rise. So totals, facets and paging are the engine's own.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from indexer.arrays import Floats, best_first
from indexer.store.sketches import similarities

WINDOW = 50
# What the engine adds to the score of a document whose title is the query.
TITLE_BONUS = 10_000.0

_FEEDBACK, _FEEDBACK_SHARPNESS = 0.3, 8.0
_SMOOTHING, _NEIGHBOURS = 0.8, 5
# Likeness below this is chance, and moves no hit.
_CHANCE = 0.05


class Place(NamedTuple):
    key: int
    score: float
    titled: bool = False


def ranked_places(
    keys: Sequence[int], scores: Sequence[float], sketches: Sequence[Sequence[int]]
) -> list[Place]:
    """Order the engine's first hits, of which there may be more than WINDOW."""
    window = rescored(scores[:WINDOW], [column[:WINDOW] for column in sketches])
    new = window.tolist()
    moved = [Place(keys[x], new[x], scores[x] >= TITLE_BONUS) for x in best_first(window).tolist()]
    return moved + list(map(Place, keys[WINDOW:], scores[WINDOW:]))


def rescored(scores: Sequence[float], sketches: Sequence[Sequence[int]]) -> Floats:
    """Give new scores for the first hits. With no sketches, they keep their order."""
    own = np.array(scores)
    titled = own >= TITLE_BONUS
    own[titled] -= TITLE_BONUS
    best = own.max(initial=0.0)
    if sketches and len(own) > _NEIGHBOURS and best > 0:
        own += best * _support(own / best, similarities(sketches))
    own[titled] += own.max(initial=0.0) + 1
    return own


def _support(scores: Floats, likeness: Floats) -> Floats:
    trust = np.exp(_FEEDBACK_SHARPNESS * (scores - 1))
    feedback = likeness @ trust / (trust.sum() - trust)
    cutoffs = np.partition(likeness, -_NEIGHBOURS)[:, -_NEIGHBOURS, None]
    nearest = likeness * (likeness >= cutoffs)
    smoothed = (nearest @ scores + _CHANCE * scores) / (nearest.sum(1) + _CHANCE)
    support: Floats = _FEEDBACK * feedback / max(feedback.max(), _CHANCE) + _SMOOTHING * smoothed
    return support
