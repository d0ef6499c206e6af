"""Rows of CSV, JSON Lines and spreadsheet files, as spreadsheets and Windows save them.

Every table that users bring is read here: records, catalogues, queries, pairs, seeds and gold.
"""

import csv
import json
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, partial
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, NamedTuple

from indexer.documents.characters import check_is_text, one_line
from indexer.documents.limits import MAX_TEXT_BYTES, ROWS_ABOVE_HEADER
from indexer.documents.streams import read_lines
from indexer.documents.tree import Failure, GivenSubject
from indexer.errors import DocumentError, naming_file

JSON_ENDINGS = (".jsonl", ".ndjson")
CSV_ENDINGS = (".csv", ".tsv")
_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"
_HEADER_CHARACTERS = 20_000
_SPREADSHEET_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Each row's line number, with its fields or the cause of its failure.
_Rows = Iterator[tuple[int, dict[str, Any] | str]]


class Row(NamedTuple):
    """Column names are in lower case. Values are strings from a sheet, and anything from JSON."""

    line: int  # or the record's number, where the file is no table
    fields: dict[str, Any]
    marc: str = ""  # the record that the fields are from
    id: str = ""  # from an OAI-PMH header

    def text(self, column: str) -> str:
        return as_text(self.fields.get(column))

    def values(self, column: str) -> list[str]:
        """Read a JSON list, or a cell with ";" or "|" between its values."""
        value = self.fields.get(column)
        parts = value if isinstance(value, list) else as_text(value).replace("|", ";").split(";")
        return list(dict.fromkeys(filter(None, (one_line(as_text(part)) for part in parts))))


def as_text(value: object) -> str:
    """Write a value as a person would: 7.0 is "7", and null is empty."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list):
        return "; ".join(filter(None, map(as_text, value)))
    if isinstance(value, GivenSubject):
        return value.label or value.uri
    if isinstance(value, float) and (value.is_integer() or value != value):
        return str(int(value)) if value == value else ""
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def column_name(header: str) -> str:
    return one_line(header).lower()


def read_table(path: Path, required: Collection[str], optional: Collection[str] = ()) -> list[Row]:
    """Read a whole table, or raise at its first fault with the file, the line and the cause."""
    rows = []
    with naming_file(path):
        for row in read_rows(path, [*required, *optional]):
            if isinstance(row, Failure):
                raise DocumentError(row.reason)
            if missing := [name for name in required if name not in row.fields]:
                found = ", ".join(row.fields)
                raise DocumentError(f'line {row.line} has no "{missing[0]}"; it has {found}')
            rows.append(row)
    return rows


def read_rows(path: Path, expected: Collection[str]) -> Iterator[Row | Failure]:
    """Stream the rows, and a Failure for each bad one. A fault of the whole file is raised.

    The header is the line that holds the most expected column names.
    """
    rows = _sheet_rows(path, expected) if _is_spreadsheet(path) else _text_rows(path, expected)
    for line, row in rows:
        yield Row(line, row) if isinstance(row, dict) else row_failure(path, line, row)


def row_failure(
    path: Path, line: int, cause: str, id: str | None = None, unit: str = "line"
) -> Failure:
    return Failure(id or f"{path}:{line}", f"{unit} {line}: {cause}", line, id)


def read_cells(path: Path, expected: Collection[str]) -> list[tuple[int, list[str]]] | None:
    """Give the rows that hold anything, with their lines, of a table that may have no header.

    Give None for JSON Lines, and for a pipe, which `read_table` could then not read.
    """
    if not path.is_file():
        return None
    try:
        if _is_spreadsheet(path):
            from indexer.documents.sheets import sheet_rows

            rows = list(enumerate(sheet_rows(path, partial(_known_names, expected=expected)), 1))
        else:
            lines = list(read_lines(path))
            if not check_is_text(first := next(filter(None, map(str.strip, lines)), "")):
                return []
            if path.suffix.lower() in JSON_ENDINGS or first.startswith('{"'):
                return None
            # The delimiter is in most lines, and comes before those that part a cell's values.
            firsts = (next((x for x in line if x in _DELIMITERS), "") for line in lines)
            counts = Counter(filter(None, firsts))
            delimiter = max(counts, key=counts.__getitem__, default=",")
            reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
            rows = [(reader.line_num, cells) for cells in reader]
    except (DocumentError, csv.Error) as error:
        raise DocumentError(f"{path}: {error}") from None
    trimmed = ((line, [cell.strip().strip("\x1a") for cell in cells]) for line, cells in rows)
    return [(line, cells) for line, cells in trimmed if any(cells)]


def _is_spreadsheet(path: Path) -> bool:
    if not path.is_file():  # a pipe can be read only once
        return False
    with path.open("rb") as file:
        return file.read(4) in _SPREADSHEET_STARTS


def _sheet_rows(path: Path, expected: Collection[str]) -> _Rows:
    from indexer.documents.sheets import sheet_rows

    rate = partial(_known_names, expected=expected)
    rows = sheet_rows(path, rate)
    if not (head := list(islice(rows, ROWS_ABOVE_HEADER))):
        return
    header = max(head, key=rate)
    if not rate(header):
        raise _no_header(expected, (", ".join(filter(None, cells)) for cells in head))
    names, first = list(map(column_name, header)), head.index(header) + 1
    for line, cells in enumerate(chain(head[first:], rows), first + 1):
        if cells != header and any(map(str.strip, cells)):
            yield line, _named_cells(names, cells)


def _text_rows(path: Path, expected: Collection[str]) -> _Rows:
    lines = read_lines(path)
    waiting = deque(islice(lines, ROWS_ABOVE_HEADER))
    head = [line[:_HEADER_CHARACTERS] for line in waiting]
    # A line may have 100 MB, so none is kept once it has been read.
    lines = chain((waiting.popleft() for _ in head), lines)
    if not check_is_text(first := next(filter(None, map(str.strip, head)), "")):
        return iter(())
    is_json = path.suffix.lower() in JSON_ENDINGS or first.startswith('{"')
    return _json_rows(lines) if is_json else _csv_rows(head, lines, expected)


def _json_rows(lines: Iterable[str]) -> _Rows:
    stripped = map(lambda line: line.strip("\ufeff\x1a\0\xa0 \t\r\n"), lines)  # noqa: C417 - a generator would keep each line
    rows = map(partial(_json_row, name_of=cache(column_name)), count(1), stripped)
    return ((number, row) for number, row in enumerate(rows, 1) if row is not None)


def _json_row(number: int, line: str, name_of: Callable[[str], str]) -> dict[str, Any] | str | None:
    """Give a line's fields, the cause of its failure, or None for an empty line."""
    if not line:
        return None
    if line in ("[", "{") or (number == 1 and line.startswith("[{")):
        raise DocumentError(f"line {number}: this is JSON, not JSON Lines (one object a line)")
    try:
        value = json.loads(line.removesuffix(","), strict=False)
    except (ValueError, RecursionError) as error:
        return f"not valid JSON: {getattr(error, 'msg', 'too deep or too long')}"
    if not isinstance(value, dict):
        return "not a JSON object"
    return {name_of(key): item for key, item in value.items()}


def _csv_rows(head: list[str], lines: Iterable[str], expected: Collection[str]) -> _Rows:
    """`head` holds the beginnings of the first of `lines`."""
    csv.field_size_limit(MAX_TEXT_BYTES)
    last, delimiter = _find_header(head, expected)
    narrow_lines = map(_narrowed, islice(lines, last, None))
    header: list[str] = []
    while True:
        line_count, cells = _csv_row(narrow_lines, delimiter)
        if not line_count:
            return
        line, last = last + 1, last + line_count
        if cells is None:
            cause = "a quotation mark is stray or not closed"
            if not header:
                raise DocumentError(f"line {line}: {cause}")
            yield line, cause + (f", which spoils the lines up to {last}" if last > line else "")
        elif not header:
            header, names = cells, [column_name(cell) for cell in cells]
        elif any(cell.strip() for cell in cells[len(header) :]):
            yield line, f'more cells than the header has; quote values that hold "{delimiter}"'
        elif cells != header and any(cell.strip(" \t\xa0\x1a") for cell in cells):
            fields = _named_cells(names, cells)
            del cells
            yield line, fields


def _csv_row(narrow_lines: Iterator[str], delimiter: str) -> tuple[int, list[str] | None]:
    """Give the number of lines that the next row takes, and its cells; None if it is malformed."""
    # A reader keeps four bytes for each character of its longest cell, so each row has its own.
    reader = csv.reader(narrow_lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        cells = next(reader, [])
    except csv.Error:
        return reader.line_num, None
    line_count = reader.line_num
    del reader
    return line_count, [cell.encode("latin-1").decode() for cell in cells]


def _narrowed(line: str) -> str:
    """Give the line's UTF-8 as characters. One emoji would make Python store four bytes each."""
    return line if line.isascii() else line.encode().decode("latin-1")


def _named_cells(names: list[str], cells: list[str]) -> dict[str, Any]:
    fields = dict.fromkeys(filter(None, names), "")
    for position, (name, cell) in enumerate(zip(names, cells, strict=False), 1):
        if cell := cell.strip():
            name = name or f"column {position}"
            # Catalogue exports repeat a column for each further author or subject.
            between = "||" if name.startswith("dc.") else "; "
            fields[name] = fields[name] + between + cell if fields.get(name) else cell
    return fields


def _find_header(head: list[str], expected: Collection[str]) -> tuple[int, str]:
    """Give the number of lines above the header, and the delimiter."""
    best, found = (0, False), (0, "")
    for above, line in enumerate(head):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            score = (_known_names(cells, expected), len(cells) > 1)
            if score[0] and score > best:
                best, found = score, (above, delimiter if len(cells) > 1 else _NO_DELIMITER)
    if not best[0]:
        raise _no_header(expected, head)
    return found


def _known_names(cells: Iterable[str], expected: Collection[str]) -> int:
    """Count the expected names. DSpace puts a language after them, as in "dc.title[en]"."""
    names = {column_name(cell[:_HEADER_CHARACTERS]) for cell in cells}
    return sum(name in expected or name.partition("[")[0] in expected for name in names)


def _no_header(expected: Collection[str], head: Iterable[str]) -> DocumentError:
    wanted = ", ".join(list(expected)[:6])
    first = one_line(next((line for line in head if line.strip()), ""))[:200]
    return DocumentError(f"no header row with any of the columns {wanted}; it starts: {first}")
