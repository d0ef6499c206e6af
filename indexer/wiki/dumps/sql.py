"""A table of MediaWiki's database, as mysqldump writes it."""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from operator import itemgetter
from pathlib import Path

from indexer.wiki.dumps.compression import DumpError, read_blocks

_COLUMN = re.compile(rb"^\s*`(\w+)`", re.MULTILINE)
_DATABASE = re.compile(rb"Database: (\w+)")
_PROGRAM = re.compile(rb"(?:.*\n)?-- (?:MySQL|MariaDB) dump")  # which also writes a closing line
_VALUE = rb"'(?:[^'\\]++|\\.)*+'|[^,()']*+"
_ESCAPE = re.compile(rb"\\(.)")
_MAX_LINE = 64 * 2**20


class SqlTable:
    def __init__(self, path: Path, name: str, database: str) -> None:
        """Read the table's layout. Raises DumpError for another table, or one of another wiki."""
        self.path, self._name = path, name
        with closing(read_blocks(path)) as blocks:
            head = next(blocks, b"")
        table = re.search(rb"CREATE TABLE[^(]*`%b` \((.*?)\n\)" % name.encode(), head, re.DOTALL)
        if not table:
            raise self._wrong_table()
        named = _DATABASE.search(head, 0, table.start())
        if named and database and (other := named[1].decode()) != database:
            raise DumpError(f"{path} belongs to {other}, and the dump to {database}.")
        self.columns = [column.decode() for column in _COLUMN.findall(table[1])]
        self._start = table.end()
        # A compressed file that is cut short fails when it is unpacked.
        self._has_last_line = path.suffix.lower() == ".sql" and bool(_PROGRAM.match(head))

    def rows(self, *columns: str) -> Iterator[list[tuple[bytes, ...]]]:
        """Give two or more columns as written, quotes included, some thousand rows at a time."""
        if not set(columns) <= set(self.columns):
            raise self._wrong_table()
        values = (
            (b"(?:_binary )?(%b)" if column in columns else b"(?:_binary )?(?:%b)") % _VALUE
            for column in self.columns
        )
        row = re.compile(rb"\(%b\)" % b",".join(values))
        in_order = itemgetter(*map(sorted(columns, key=self.columns.index).index, columns))
        for statements in self._statements():
            yield list(map(in_order, row.findall(statements)))

    def _statements(self) -> Iterator[bytes]:
        blocks = read_blocks(self.path)
        pending, last, complete = b"", b";", not self._has_last_line
        for block in chain([next(blocks)[self._start :]], blocks, [b"\n"]):
            whole, _, pending = (pending + block).rpartition(b"\n")  # values escape their line ends
            if len(pending) > _MAX_LINE:
                raise DumpError.damaged(self.path, "a statement has no end")
            lines = whole.splitlines()
            complete |= any(line.startswith(b"-- Dump completed") for line in lines)
            if lines := [line for line in lines if line.startswith((b"INSERT", b"("))]:
                last = lines[-1].rstrip()[-1:]
                yield b"\n".join(lines)
        if last != b";" or not complete:
            raise DumpError.damaged(self.path, "it ends too early")

    def _wrong_table(self) -> DumpError:
        return DumpError(f"{self.path} is not an SQL dump of MediaWiki's {self._name} table.")


def sql_title(value: bytes) -> str:
    """Give the title in a quoted value."""
    return _ESCAPE.sub(rb"\1", value[1:-1]).decode(errors="replace").replace("_", " ")
