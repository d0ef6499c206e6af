"""What a collection remembers of its encoder."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from indexer.arrays import Floats

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_MAX_WORKERS = 4  # by default, since each holds the model in a gigabyte of memory


@dataclass(frozen=True, slots=True)
class EncoderVersion:
    name: str  # on the model hub, or a folder's absolute path
    fingerprint: str  # the same wherever the model lies; only its own vectors can be compared
    chance: float  # the usual cosine of unrelated texts

    def likeness(self, cosines: Floats) -> Floats:
        """Put cosines on one scale for all models: 0 for unrelated texts, 1 for the same."""
        return (cosines - self.chance) / (1 - self.chance)


@cache
def shipped_weights() -> dict[str, dict[str, float]]:
    """Give the second stage's model for each kind of label."""
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_bytes())
    return weights


def default_jobs(encoder: EncoderVersion | None) -> int:
    """Give the number of workers for a run that does not set --jobs."""
    from indexer.workers import core_count

    return min(core_count(), _MAX_WORKERS) if encoder else core_count()
