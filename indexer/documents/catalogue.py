"""A catalogue that describes files: its rows are joined to them by path."""

import json
import os
import unicodedata
from pathlib import Path
from urllib.parse import unquote

from indexer.documents.columns import Columns
from indexer.documents.options import DEFAULT_OPTIONS, ReadOptions
from indexer.documents.tables import Row, read_rows, row_failure
from indexer.documents.tree import Document, Failure
from indexer.errors import DocumentError, naming_file

_PATH = ("path", "file", "filename", "file name", "file_name", "pfad", "datei", "dateiname")


class Catalogue:
    """A row's path is absolute, or relative to the catalogue or to the folder being read."""

    def __init__(self, path: Path, options: ReadOptions = DEFAULT_OPTIONS) -> None:
        self.path = path
        self.options = options
        self.failures: list[Failure] = []
        self._folder = path.resolve().parent
        self._rows: dict[str, Row] = {}
        self._ignoring_case: dict[str, list[str]] = {}
        self._matched: set[str] = set()
        with naming_file(path):
            self._read()

    def row_for(self, file: Path, root: Path | None = None) -> Row | None:
        """Find the row of a file that was found under the folder `root`."""
        real = file.resolve()
        spellings = [os.path.relpath(real, self._folder), str(real), str(file.absolute())]
        if root:
            spellings += [
                os.path.relpath(file, root),
                os.path.relpath(file, root.absolute().parent),
            ]
        keys = [_key(spelling) for spelling in spellings]
        # Catalogues made on Windows are careless of letter case.
        keys += [
            same[0] for key in keys if len(same := self._ignoring_case.get(key.lower(), [])) == 1
        ]
        for key in keys:
            if key in self._rows:
                self._matched.add(key)
                return self._rows[key]
        return None

    def apply(self, document: Document, file: Path, root: Path | None = None) -> None:
        if row := self.row_for(file, root):
            apply_row(document, row, self.options)

    def unmatched(self) -> list[Failure]:
        """List the rows that no call of `row_for` has given."""
        return [
            self._failure(row, f"no file was found at {key}")
            for key, row in self._rows.items()
            if key not in self._matched
        ]

    def _read(self) -> None:
        columns: set[str] = set()
        for row in read_rows(self.path, [*_PATH, *Columns(self.options).expected]):
            if isinstance(row, Failure):
                self.failures.append(row)
            else:
                columns.update(row.fields)
                self._add(row)
        found = ", ".join(sorted(columns))[:300] or "no rows"
        if not columns.intersection(_PATH):
            raise DocumentError(f'no "path" or "file" column; it has {found}')
        if missing := [name for name in Columns(self.options).facets if name not in columns]:
            raise DocumentError(f'no column "{missing[0]}" to make a facet of; it has {found}')

    def _add(self, row: Row) -> None:
        stated = next(filter(None, map(row.text, _PATH)), "")
        key = _key(unquote(stated[7:]) if stated.startswith("file://") else stated)
        if not stated:
            self.failures.append(self._failure(row, "it names no file"))
        elif key in self._rows:
            cause = f"{stated} was already described on line {self._rows[key].line}, which is kept"
            self.failures.append(self._failure(row, cause))
        else:
            self._rows[key] = row
            self._ignoring_case.setdefault(key.lower(), []).append(key)

    def _failure(self, row: Row, cause: str) -> Failure:
        return row_failure(self.path, row.line, cause)


def apply_row(document: Document, row: Row, options: ReadOptions = DEFAULT_OPTIONS) -> None:
    """Let the row's title, author, year, language, record id and URL win over the file's."""
    Columns(options).describe(document, row, leave_out=_PATH)


def row_fingerprint(row: Row | None) -> str:
    """Give a string that changes when the row does, but not when it only moves."""
    return json.dumps(row.fields, sort_keys=True) if row else ""


def _key(path: str) -> str:
    return unicodedata.normalize("NFC", os.path.normpath(path.replace("\\", "/")))
