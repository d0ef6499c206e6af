"""What a collection remembers of its encoder."""

from dataclasses import dataclass

from indexer.arrays import Floats
from indexer.workers import core_count

_MAX_WORKERS = 4  # by default, since each holds the model in a gigabyte of memory


@dataclass(frozen=True, slots=True)
class EncoderVersion:
    name: str  # on the model hub, or a folder's absolute path
    fingerprint: str  # the same wherever the model lies; only its own vectors can be compared
    chance: float  # the usual cosine of unrelated texts

    def likeness(self, cosines: Floats) -> Floats:
        """Put cosines on one scale for all models: 0 for unrelated texts, 1 for the same."""
        return (cosines - self.chance) / (1 - self.chance)


def default_jobs(encoder: EncoderVersion | None) -> int:
    return min(core_count(), _MAX_WORKERS) if encoder else core_count()
