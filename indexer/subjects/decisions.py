"""The documents that a vocabulary learns from between trainings, in SQLite beside its model.

Of a text only hashes of its stems are kept. A source is a collection, or Annif's `learn`.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from indexer.errors import FormatVersionError, IndexerError

if TYPE_CHECKING:
    import sqlite3

_FORMAT = 1
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS decisions (
    source TEXT, id TEXT, digest INTEGER, is_complete INTEGER,
    accepted BLOB, rejected BLOB, terms BLOB, counts BLOB, PRIMARY KEY (source, id));
CREATE TABLE IF NOT EXISTS hidden (source TEXT, id TEXT, PRIMARY KEY (source, id));
CREATE TABLE IF NOT EXISTS changes (one INTEGER PRIMARY KEY, mark INTEGER);
PRAGMA user_version = {_FORMAT};
"""


class Row(NamedTuple):
    source: str
    id: str
    digest: int  # changes when the document or its decisions do
    is_complete: bool  # a subject that it lacks does not fit it
    accepted: bytes  # concepts, as int32
    rejected: bytes
    terms: bytes  # uint32
    counts: bytes  # uint8


class Decisions:
    """Threads and processes may share one."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "decisions.sqlite"

    def mark(self) -> int:
        """Give a number that is another after each change; 0 if there never was one."""
        return next((int(mark) for (mark,) in self._select("SELECT mark FROM changes")), 0)

    def rows(self) -> list[Row]:
        rows = self._select("SELECT * FROM decisions WHERE length(accepted) + length(rejected)")
        return sorted(map(Row._make, rows))

    def digests(self, source: str) -> dict[int, str]:
        return dict(self._select("SELECT digest, id FROM decisions WHERE source = ?", source))

    def hidden(self) -> set[tuple[str, str]]:
        """Give the training records that no longer count as similar ones: sources and ids."""
        return set(self._select("SELECT source, id FROM hidden"))

    def change(
        self,
        source: str,
        *,
        forget: Iterable[str] = (),
        learn: Sequence[Row] = (),
        hide: Iterable[str] = (),
        show: Iterable[str] = (),
    ) -> None:
        """Do all of it or none. What is already so is not written."""
        gone, shown, hiding = ([(source, id) for id in ids] for ids in (forget, show, hide))
        if not (learn or hiding or ((gone or shown) and self._path.exists())):
            return
        with self._connected("rwc") as connection, connection:
            connection.executescript(f"PRAGMA secure_delete = ON; BEGIN IMMEDIATE; {_SCHEMA}")
            connection.executemany("DELETE FROM decisions WHERE source = ? AND id = ?", gone)
            connection.executemany("DELETE FROM hidden WHERE source = ? AND id = ?", shown)
            connection.executemany("REPLACE INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", learn)
            connection.executemany("INSERT OR IGNORE INTO hidden VALUES (?, ?)", hiding)
            if connection.total_changes:
                connection.execute("REPLACE INTO changes VALUES (1, random() | 1)")

    def _select(self, query: str, *values: object) -> list[tuple]:  # type: ignore[type-arg]
        if not self._path.exists():
            return []
        with self._connected("rw") as connection:  # which falls back to reading only
            is_made = connection.execute("PRAGMA user_version").fetchone()[0]
            return connection.execute(query, values).fetchall() if is_made else []

    @contextmanager
    def _connected(self, mode: str) -> Iterator["sqlite3.Connection"]:
        import sqlite3

        try:
            address = f"{self._path.absolute().as_uri()}?mode={mode}"
            with closing(sqlite3.connect(address, timeout=60, uri=True)) as connection:
                if connection.execute("PRAGMA user_version").fetchone()[0] > _FORMAT:
                    raise FormatVersionError(f"{self._path} is from a later release.")
                yield connection
        except sqlite3.Error as error:
            raise IndexerError(f"Cannot use {self._path}: {error}") from error
