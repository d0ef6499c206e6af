"""The user's choices about how files are read."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """A column left unnamed is found by its usual names. Letter case never matters."""

    id_column: str | None = None
    title_column: str | None = None
    text_columns: tuple[str, ...] = ()
    facet_columns: tuple[str, ...] = ()
    author_column: str | None = None
    year_column: str | None = None
    url_column: str | None = None
    subject_columns: tuple[str, ...] = ()
    first_ids: bool = False  # format 1 has read this table, and its records keep those ids

    def to_json(self) -> dict[str, Any]:
        return {k: list(v) if isinstance(v, tuple) else v for k, v in asdict(self).items()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "ReadOptions":
        values: dict[str, Any] = {
            k: tuple(v) if isinstance(v, list) else v for k, v in stored.items()
        }
        is_format_1 = "id_column" in stored and stored["id_column"] is None
        values.setdefault("first_ids", is_format_1)
        return cls(**values)


DEFAULT_OPTIONS = ReadOptions()
