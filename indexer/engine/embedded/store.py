"""A store in one SQLite file."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import orjson

from indexer.disk import make_writable_folder
from indexer.engine.protocol import Store, unknown_format
from indexer.errors import EngineError

FORMAT = 1
WAIT_SECONDS = 600
PAGE = 1000


class EmbeddedStore(Store):
    """Connects for each call, so that threads and forked processes need no care."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def get_many(self, keys: Iterable[str]) -> dict[str, Any]:
        with self._transaction() as db:
            return {key: value for key in keys if (value := _read(db, key)) is not None}

    def items(self, prefix: str = "") -> Iterator[tuple[str, Any]]:
        start = _encoded(prefix)
        end = start + b"\xff"  # UTF-8 never holds this byte
        while True:
            with self._transaction() as db:
                rows = db.execute(
                    "SELECT key, value FROM entries WHERE key >= ? AND key < ? ORDER BY 1 LIMIT ?",
                    (start, end, PAGE),
                ).fetchall()
            for key, value in rows:
                yield key.decode("utf-8", "surrogatepass"), orjson.loads(value)
            if len(rows) < PAGE:
                return
            start = rows[-1][0] + b"\0"

    def put_many(self, values: Mapping[str, Any]) -> None:
        if values:
            with self._transaction(writing=True) as db:
                for key, value in values.items():
                    _write(db, key, value)

    def update_many(self, keys: Iterable[str], change: Callable[[str, Any], Any]) -> dict[str, Any]:
        values = {}
        with self._transaction(writing=True) as db:
            for key in dict.fromkeys(keys):
                values[key] = change(key, _read(db, key))
                _write(db, key, values[key])
        return values

    def drop(self) -> None:
        self._path.unlink(missing_ok=True)
        self._path.with_name(f"{self._path.name}-journal").unlink(missing_ok=True)

    @contextmanager
    def _transaction(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        if writing:
            make_writable_folder(self._path.parent)
        path = self._path if writing or self._path.exists() else ":memory:"
        try:
            with closing(sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)) as db:
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                self._prepare(db, writing)
                yield db
                db.execute("COMMIT")
        except sqlite3.Error as error:
            raise EngineError(f"Cannot use {self._path}: {error}") from error

    def _prepare(self, db: sqlite3.Connection, writing: bool) -> None:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version == 0:
            # A reader of a store that nobody has written sees an empty table of its own.
            table = "TABLE" if writing else "TEMP TABLE"
            db.execute(f"CREATE {table} entries (key BLOB PRIMARY KEY, value BLOB NOT NULL)")
            if writing:
                db.execute(f"PRAGMA user_version = {FORMAT}")
        elif version != FORMAT:
            raise unknown_format(self._path, version, FORMAT)


def _encoded(key: str) -> bytes:
    return key.encode("utf-8", "surrogatepass")


def _read(db: sqlite3.Connection, key: str) -> Any:
    row = db.execute("SELECT value FROM entries WHERE key = ?", (_encoded(key),)).fetchone()
    return orjson.loads(row[0]) if row else None


def _write(db: sqlite3.Connection, key: str, value: Any) -> None:
    if value is None:
        db.execute("DELETE FROM entries WHERE key = ?", (_encoded(key),))
    else:
        db.execute("REPLACE INTO entries VALUES (?, ?)", (_encoded(key), orjson.dumps(value)))
