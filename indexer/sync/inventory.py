"""A run's working copy of the ledger. It is in a temporary file, so that memory stays flat."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, NamedTuple

from indexer.store.ledger import Holding

_COLUMNS = ", ".join(Holding._fields)
_SLOTS = ", ".join("?" * len(Holding._fields))
_ASSIGN = ", ".join(
    f"{name} = excluded.{name}" for name in (*Holding._fields[1:], "seen", "withdrawn")
)
_LIVE = "stamp != '' AND NOT withdrawn AND cause = ''"
_WITHIN = "(file = ?1 OR (file > ?1 || '/' AND file < ?1 || '0'))"  # "0" follows "/"
_PAGE = 1000
# Why a document is to be removed. The second is one that was excluded, pruned or replaced.
Cause = Literal["gone", "expected", "moved"]


class Known(NamedTuple):
    holding: Holding
    seen: int  # the round in which a source last gave the id, or 0
    withdrawn: bool


class Loss(NamedTuple):
    """The documents of one file that are to go."""

    file: str
    count_all: int
    unasked: int  # those that go though the user neither excluded nor pruned them
    size: int  # the file's documents when the run began


class Inventory:
    def __init__(self, holdings: Iterable[Holding], withdrawn: Iterable[Holding]) -> None:
        self.round = 1  # each checkpoint begins another
        self._db = db = sqlite3.connect("")
        db.execute("PRAGMA journal_mode = OFF")
        # `earlier` is the hash when the run began; `paired` says that its whereabouts are known.
        db.execute(
            f"CREATE TABLE held ({_COLUMNS}, earlier, first_file, seen DEFAULT 0, "
            "withdrawn DEFAULT 0, paired DEFAULT 0, cause DEFAULT '', PRIMARY KEY (id))"
        )
        names = f"{_COLUMNS}, earlier, first_file, withdrawn"
        insert = f"REPLACE INTO held ({names}) VALUES ({_SLOTS}, ?, ?, ?)"
        db.executemany(insert, ((*holding, holding.hash, holding.file, 0) for holding in holdings))
        # A withdrawal that was cut short has left its document in the ledger.
        self.half_withdrawn: list[str] = []
        for holding in withdrawn:
            self.half_withdrawn += [holding.id] if self.get(holding.id) else []
            db.execute(insert, (*holding, holding.hash, holding.file, 1))
        db.execute("CREATE INDEX by_file ON held (file)")
        db.execute("CREATE INDEX by_earlier ON held (earlier) WHERE kind = 'file'")

    def close(self) -> None:
        self._db.close()

    def get(self, id: str) -> Known | None:
        query = f"SELECT {_COLUMNS}, seen, withdrawn FROM held WHERE id = ?"
        row = self._db.execute(query, (id,)).fetchone()
        return Known(Holding(*row[:-2]), *row[-2:]) if row else None

    def see(self, id: str, changed: bool = False) -> None:
        """Only the content of a changed file can have moved elsewhere."""
        query = "UPDATE held SET seen = ?, paired = paired OR ? WHERE id = ?"
        self._db.execute(query, (self.round, not changed, id))

    def see_untouched(self, new: Holding) -> bool:
        """Settle the commonest case, a file that needs nothing, in one statement."""
        query = (
            "UPDATE held SET seen = 1, paired = 1 WHERE id = ? AND place = ? AND signature = ? "
            "AND extras = ? AND ocr = '' AND NOT (pending OR seen OR withdrawn)"
        )
        values = new.id, new.place, new.signature, new.extras
        return bool(new.signature and self._db.execute(query, values).rowcount)

    def put(self, holding: Holding, withdrawn: bool = False) -> None:
        self._db.execute(
            f"INSERT INTO held ({_COLUMNS}, seen, withdrawn) VALUES ({_SLOTS}, ?, ?) "
            f"ON CONFLICT (id) DO UPDATE SET {_ASSIGN}",
            (*holding, self.round, withdrawn),
        )

    def restamp(self, holding: Holding) -> None:
        query = "UPDATE held SET stamp = ?, lang = ? WHERE id = ?"
        self._db.execute(query, (holding.stamp, holding.lang, holding.id))

    def drop(self, ids: Iterable[str]) -> None:
        self._db.executemany("DELETE FROM held WHERE id = ?", ((id,) for id in ids))

    def see_rest(self, file: str) -> tuple[int, int]:
        """Take a source's unseen records as seen. Count the live ones and the withdrawn ones."""
        unseen = "file = ? AND NOT seen"
        query = f"SELECT total(NOT withdrawn), total(withdrawn) FROM held WHERE {unseen}"
        live, withdrawn = self._db.execute(query, (file,)).fetchone()
        self._db.execute(f"UPDATE held SET seen = 1 WHERE {unseen}", (file,))
        return int(live), int(withdrawn)

    def is_settled(self, file: str) -> bool:
        query = "SELECT 1 FROM held WHERE file = ? AND pending AND NOT withdrawn LIMIT 1"
        return not self._db.execute(query, (file,)).fetchone()

    def count_settled(self) -> int:
        query = "SELECT count(*) FROM held WHERE NOT pending AND NOT withdrawn"
        return int(self._db.execute(query).fetchone()[0])

    def unsettle_all_but(self, ids: Iterable[str]) -> Iterator[Holding]:
        """Mark as pending, and give, the holdings whose documents are not among these."""
        self._db.execute("CREATE TABLE present (id PRIMARY KEY) WITHOUT ROWID")
        self._db.executemany("INSERT INTO present VALUES (?)", ((id,) for id in ids))
        lost = "NOT withdrawn AND id NOT IN present"
        self._db.execute(f"UPDATE held SET pending = 1 WHERE {lost}")
        return self._where(lost)

    def once_held(self, hash: str, name: str) -> Iterator[Known]:
        """Give the files that had this content when the run began, those of this name first."""
        query = (
            f"SELECT {_COLUMNS}, seen, withdrawn FROM held WHERE kind = 'file' AND earlier = ? "
            "AND NOT paired "
            "ORDER BY substr(id, -length(?2)) != ?2, withdrawn, id LIMIT 20"
        )
        rows = self._db.execute(query, (hash, f"/{name}")).fetchall()
        return (Known(Holding(*row[:-2]), *row[-2:]) for row in rows)

    def pair(self, id: str) -> None:
        self._db.execute("UPDATE held SET paired = 1 WHERE id = ?", (id,))

    def unseen(self) -> Iterator[Holding]:
        return self._where("NOT seen AND NOT withdrawn AND cause = '' AND kind != 'upload'")

    def moved_away(self) -> Iterator[Holding]:
        """Give the unseen files whose content is known to have gone to another id."""
        self._db.execute(
            "CREATE TABLE moves AS SELECT old.id FROM held new JOIN held old "
            "ON old.id = new.moved_from AND old.hash = new.hash WHERE new.stamp != ''"
        )
        self._db.execute("CREATE INDEX by_id ON moves (id)")
        return self._where("NOT seen AND NOT withdrawn AND id IN moves")

    def mark(self, id: str, cause: Cause) -> None:
        """Mark a document for removal."""
        self._db.execute("UPDATE held SET cause = ? WHERE id = ?", (cause, id))

    def unmark(self, place: str) -> None:
        """Keep the documents of a root, folder or file after all."""
        query = f"UPDATE held SET cause = '' WHERE cause IN ('gone', 'expected') AND {_WITHIN}"
        self._db.execute(query, (place,))

    def marked(self, is_moved: bool) -> Iterator[Holding]:
        return self._where("cause = 'moved'" if is_moved else "cause IN ('gone', 'expected')")

    def unseen_ids(self, file: str) -> Iterator[str]:
        query = "SELECT id FROM held WHERE file = ? AND stamp != '' AND NOT (seen OR withdrawn)"
        return (id for (id,) in self._db.execute(query, (file,)))

    def losses_by_file(self) -> list[Loss]:
        query = (
            "SELECT file, count(*), sum(cause = 'gone') FROM held "
            "WHERE cause IN ('gone', 'expected') AND stamp != '' GROUP BY +file"
        )
        rows = self._db.execute(query).fetchall()
        if rows:
            self._db.execute("CREATE TABLE sizes (file PRIMARY KEY, size) WITHOUT ROWID")
            self._db.execute(
                "INSERT INTO sizes SELECT first_file, count(*) FROM held "
                "WHERE first_file != '' AND stamp != '' AND NOT withdrawn GROUP BY 1"
            )
        return [Loss(file, n, unasked, self.size_at_start(file)[1]) for file, n, unasked in rows]

    def size_at_start(self, place: str) -> tuple[int, int]:
        """Count the files and the documents that a root, folder or file had."""
        query = f"SELECT count(*), total(size) FROM sizes WHERE {_WITHIN}"
        files, documents = self._db.execute(query, (place,)).fetchone()
        return files, int(documents)

    def has_survivor(self, folder: str) -> bool:
        """Tell that a document that the folder had is still there, or known to have moved."""
        survives = "(seen OR cause = 'moved')"
        query = f"SELECT 1 FROM held WHERE {_WITHIN} AND first_file != '' AND {survives}"
        return bool(self._db.execute(query, (folder,)).fetchone())

    def live(self, id: str) -> Holding | None:
        query = f"SELECT {_COLUMNS} FROM held WHERE id = ? AND {_LIVE}"
        row = self._db.execute(query, (id,)).fetchone()
        return Holding(*row) if row else None

    def live_files(self, hash: str) -> list[Holding]:
        self._db.execute("CREATE INDEX IF NOT EXISTS by_hash ON held (hash) WHERE kind = 'file'")
        query = f"SELECT {_COLUMNS} FROM held WHERE kind = 'file' AND hash = ? AND {_LIVE}"
        return [Holding(*row) for row in self._db.execute(query, (hash,))]

    def stale(self, lang: str, stamp: str) -> Iterator[Holding]:
        return self._where(f"lang = ? AND stamp != ? AND {_LIVE}", lang, stamp)

    def count_stale(self, stamp: Callable[[str], str]) -> dict[str, int]:
        """Count, for each language, the documents without its stamp."""
        query = f"SELECT lang, stamp, count(*) FROM held WHERE {_LIVE} GROUP BY 1, 2"
        counts: dict[str, int] = {}
        for lang, own, count in self._db.execute(query):
            counts[lang] = counts.get(lang, 0) + count * (own != stamp(lang))
        return counts

    def awaiting_ocr(self) -> Iterator[Holding]:
        return self._where(f"ocr != '' AND {_LIVE}")

    def languages(self) -> dict[str, int]:
        return dict(self._db.execute(f"SELECT lang, count(*) FROM held WHERE {_LIVE} GROUP BY 1"))

    def _where(self, condition: str, *values: Any) -> Iterator[Holding]:
        """Go page by page, so that the caller may write meanwhile."""
        query = (
            f"SELECT {_COLUMNS} FROM held WHERE {condition} AND id > ? ORDER BY id LIMIT {_PAGE}"
        )
        last = ""
        while rows := self._db.execute(query, (*values, last)).fetchall():
            yield from (Holding(*row) for row in rows)
            last = rows[-1][0]
