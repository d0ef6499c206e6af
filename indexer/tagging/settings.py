"""What a library may change about tagging."""

import tomllib
from dataclasses import asdict, dataclass, fields, replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

from indexer.documents.characters import decode
from indexer.errors import IndexerError, UsageError

COMMUNITY_METHODS = ("leiden", "girvan-newman", "none")
_FRACTIONS = ("article_threshold", "min_relatedness")
_MAX_COUNT = 1000


@dataclass(frozen=True, slots=True)
class TaggingSettings:
    """docs/tagging.md describes each setting."""

    max_tags: int = 15
    max_articles: int = 10
    max_categories: int = 8
    min_weight: float | None = None

    chains: bool = True
    paragraph_window: int = 3
    network_distance: int = 3
    min_relatedness: float = 0.15
    communities: str = "leiden"

    shrinking: bool = True
    article_threshold: float = 0.8
    enough_articles: int = 80
    max_query_tags: int = 25
    min_query_tags: int = 2
    max_query_chains: int = 3
    query_candidates: int = 250
    linked_categories: bool = True

    blocked_tags: tuple[str, ...] = ()
    blocked_articles: tuple[str, ...] = ()
    blocked_categories: tuple[str, ...] = ()
    blocked_subjects: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for setting in fields(self):
            if expected := _unmet(setting.name, getattr(self, setting.name), setting.default):
                raise UsageError(f"the setting {setting.name} must be {expected}")
        if self.min_query_tags > self.max_query_tags:
            raise UsageError("the setting min_query_tags must not be above max_query_tags")

    def with_cut(self, min_weight: float | None) -> Self:
        """Give these settings with the value of --min-weight, if that was given."""
        return self if min_weight is None else replace(self, min_weight=min_weight)

    def to_json(self) -> dict[str, Any]:
        return {k: list(v) if isinstance(v, tuple) else v for k, v in asdict(self).items()}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        known = [setting.name for setting in fields(cls)]
        if unknown := [name for name in data if name not in known]:
            raise UsageError(f"unknown setting {unknown[0]}; the settings are {', '.join(known)}")
        values: dict[str, Any] = {k: tuple(v) if type(v) is list else v for k, v in data.items()}
        return cls(**values)


def _unmet(name: str, value: object, default: object) -> str | None:
    """Say what the value should have been, if it is not that."""
    if name == "communities":
        return None if value in COMMUNITY_METHODS else f"one of {', '.join(COMMUNITY_METHODS)}"
    if name == "min_weight":
        fits = value is None or (isinstance(value, int | float) and 0 <= value <= 1)
        return None if fits else "a number from 0 to 1"
    if name in _FRACTIONS:
        fits = isinstance(value, int | float) and 0 < value <= 1
        return None if fits else "a number above 0, up to 1"
    if isinstance(default, bool):
        return None if isinstance(value, bool) else "true or false"
    if isinstance(default, int):
        least = 0 if name == "paragraph_window" else 1
        most = 4 if name == "network_distance" else _MAX_COUNT
        fits = type(value) is int and least <= value <= most
        return None if fits else f"a whole number from {least} to {most}"
    fits = isinstance(value, tuple) and all(isinstance(item, str) for item in value)
    return None if fits else 'a list of names, such as ["Music"]'


def load_settings(path: Path) -> TaggingSettings:
    """Read a TOML file."""
    try:
        return TaggingSettings.from_json(tomllib.loads(decode(path.read_bytes())))
    except (tomllib.TOMLDecodeError, IndexerError, OSError) as error:
        raise UsageError(f"{path}: {error}") from error


def as_settings(given: TaggingSettings | str | PathLike[str]) -> TaggingSettings:
    """Give settings as they are, and read those of a path."""
    return given if isinstance(given, TaggingSettings) else load_settings(Path(given))
