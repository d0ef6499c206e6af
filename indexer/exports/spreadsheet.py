"""CSV that is safe to open in a spreadsheet."""

import codecs
import csv
from collections.abc import Iterable
from typing import TYPE_CHECKING, BinaryIO

from indexer.labels.schemes import Schemes
from indexer.store.entry import Entry

if TYPE_CHECKING:
    from _csv import Writer

_COLUMNS = ("id", "title", "authors", "year", "lang", "format", "record_id", "url", "file")
# Scripts read these by position. The columns of further schemes follow them.
_FIRST_SCHEMES = ("tag", "article", "category", "theme")
_MAX_CELL = 32_000  # Excel spills a longer cell into the next row
FORMULA_STARTS = tuple("=+-@＝＋－＠")
# A spreadsheet set to split at semicolons or tabs would start a cell there, so lists use neither.
_LIST_SEPARATOR = " | "


def csv_writer(out: BinaryIO, with_bom: bool = True) -> "Writer":
    """Give a writer of quoted cells in UTF-8. Without the byte order mark, Excel reads cp1252."""
    if with_bom:
        out.write(codecs.BOM_UTF8)
    return csv.writer(codecs.getwriter("utf-8")(out), quoting=csv.QUOTE_ALL)


def write_csv(entries: Iterable[Entry], schemes: Schemes, out: BinaryIO) -> int:
    writer = csv_writer(out)
    names = list(dict.fromkeys([*_FIRST_SCHEMES, *(scheme.name for scheme in schemes)]))
    writer.writerow([*_COLUMNS, *(schemes[name].list_name for name in names)])
    count = 0
    for entry in entries:
        writer.writerow(map(safe_cell, _row(entry, names)))
        count += 1
    return count


def _row(entry: Entry, schemes: list[str]) -> list[str]:
    document, meaning = entry.document, entry.meaning
    return [
        entry.id,
        document.title,
        _LIST_SEPARATOR.join(document.authors),
        str(document.year or ""),
        entry.tagging.lang,
        document.format,
        document.record_id or "",
        document.url or "",
        entry.source.get("file", ""),
        *(_LIST_SEPARATOR.join(label.name for label in meaning.of(name)) for name in schemes),
    ]


def safe_cell(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would run as a formula."""
    parts = " ".join(text[:_MAX_CELL].split()).split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(FORMULA_STARTS) else p for p in parts)
