"""Catalogue records: one document for each record of a file, whatever its format."""

import hashlib
import logging
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from indexer.documents.characters import one_line
from indexer.documents.columns import Columns as Columns
from indexer.documents.columns import whole_number
from indexer.documents.formats import record_format
from indexer.documents.limits import MAX_ID_BYTES, MAX_TITLE
from indexer.documents.metadata import short_values, year_in
from indexer.documents.options import DEFAULT_OPTIONS, ReadOptions
from indexer.documents.plain import parse_text
from indexer.documents.record_markup import without_markup
from indexer.documents.slices import slices
from indexer.documents.tables import JSON_ENDINGS, Row, column_name, read_rows, row_failure
from indexer.documents.tree import Deletion, Document, Failure
from indexer.errors import DocumentError

if TYPE_CHECKING:
    from lxml import etree

_ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+\d\d")
_columns = lru_cache(16)(Columns)
_log = logging.getLogger("indexer")


def read_records(path: Path, options: ReadOptions) -> Iterator[Document | Failure]:
    """Stream the records. Repeated ids are the caller's to find, who may read several files."""
    format = record_format(path) or "table"
    columns, row = _columns(options, format == "table"), None
    if format == "table":
        rows = _table_rows(path, columns)
    else:
        from indexer.documents.bibliographic.rows import bibliographic_rows

        rows = bibliographic_rows(path, format, [*columns.named, *columns.facets])
    for row in rows:
        if isinstance(row, Failure):
            yield row
            continue
        document = _record(row, columns, options)
        if cause := _fault(document):
            id = row.id or document.record_id
            yield row_failure(path, row.line, cause, id, "line" if format == "table" else "record")
        else:
            yield document
    if row is None:
        raise DocumentError("empty: it holds no records")


def read_oai_record(
    record: "etree._Element", options: ReadOptions = DEFAULT_OPTIONS
) -> Document | Deletion:
    """Read an OAI-PMH `record` element, in Dublin Core or MARC. The id is its header's.

    Raises DocumentError.
    """
    from indexer.documents.bibliographic.xml_records import oai_identifier, xml_row

    id, is_deleted = oai_identifier(record)
    if not id:
        raise DocumentError("its header has no identifier")
    if is_deleted:
        return Deletion(id)
    columns = _columns(options, False)
    row = xml_row(record, 0, [*columns.named, *columns.facets])
    document = _record(row._replace(id=id), columns, options)
    if cause := _fault(document):
        raise DocumentError(cause)
    document.line = None
    return document


def place_of(path: Path, line: int) -> str:
    """Give a record's `line` in words, such as "line 7" or "record 7"."""
    return f"{'line' if record_format(path) in ('table', None) else 'record'} {line}"


def _table_rows(path: Path, columns: Columns) -> Iterator[Row | Failure]:
    """Check the columns on the way. A line of JSON may leave out those that it has no value for."""
    is_json = not set(JSON_ENDINGS).isdisjoint(map(str.lower, path.suffixes))
    header, has_text, unseen = "", False, columns.named
    for row in read_rows(path, columns.expected):
        if isinstance(row, Row):
            if not header:
                if "indexer_export" in row.fields:
                    raise DocumentError("an export of a collection; read it with `indexer import`")
                columns.check(row, columns.required if is_json else columns.named)
                header = ", ".join(row.fields)[:300]
            has_text = has_text or bool(columns.layout(row).texts)
            unseen = [name for name in unseen if name not in row.fields]
        yield row
    if header and unseen:
        raise DocumentError(f'no line has a column "{unseen[0]}"; the first has {header}')
    if header and not has_text:
        message = "%s has no text column among %s. Only titles are read; see --text-column."
        _log.warning(message, path, header)


def _record(row: Row, columns: Columns, options: ReadOptions) -> Document:
    names = columns.layout(row).texts
    # A cell may have 100 MB. The reader holds on to the row, so leave no second copy there.
    row.fields.update({name: row.text(name) for name in names})
    texts = dict.fromkeys(without_markup(row.fields[name]) for name in names if row.fields[name])
    document = parse_text("\n\n".join(texts)) if texts else Document()
    document.format, document.line, document.marc = "record", row.line, row.marc
    columns.describe(document, row, leave_out=names)
    if row.id:
        document.id = row.id
        document.record_id = (row.marc and document.record_id) or row.id
    elif options.first_ids:
        document.id = _first_id(row, options)
    else:
        parts = (document.title, document.text, *document.authors, document.year, document.url)
        document.id = document.record_id or _digest(parts)
    row.fields.clear()
    return document


def _first_id(row: Row, options: ReadOptions) -> str:
    """Give the id by the columns that format 1 knew. People's corrections are stored under it."""

    def filled(named: str | None, usual: str) -> str:
        return next(filter(row.text, [column_name(named)] if named else usual.split(",")), "")

    def line(named: str | None, usual: str) -> str:
        return one_line(row.text(filled(named, usual)))

    if id := whole_number(line(options.id_column, "id,record_id,record id,identifier")):
        return id
    text = filled(None, "text,abstract,description,content,body,summary,beschreibung")
    texts = map(row.text, list(map(column_name, options.text_columns)) or [text])
    authors = row.values(filled(None, "authors,author,creator,autor,autoren,verfasser"))
    year = line(None, "year,jahr,erscheinungsjahr,publication year,issued,date,datum")
    title, url = line(options.title_column, "title,titel"), line(None, "url,link")
    words = title[:MAX_TITLE], parse_text("\n\n".join(texts)).text
    return _digest((*words, *short_values(authors), year_in(year), url[:MAX_TITLE] or None))


def _digest(parts: Iterable[object]) -> str:
    """Derive an id from what identifies a work, so that sorting the rows does not change it."""
    digest = hashlib.blake2b(digest_size=8)
    for number, part in enumerate(parts):
        digest.update(b"\0" if number else b"")
        for text in slices(str(part)):
            digest.update(text.encode())
    return digest.hexdigest()


def _fault(document: Document) -> str:
    """Give the reason why it cannot be used, if any. An unusable id is taken off it."""
    if _ROUNDED_NUMBER.fullmatch(document.id):
        document.record_id = None
        return f"a spreadsheet has rounded the id to {document.id}; format the column as text"
    if len(document.id.encode()) > MAX_ID_BYTES:
        document.record_id = None
        return f"the id is over {MAX_ID_BYTES} bytes long"
    return "" if document.title or document.text else "empty: no title and no text"
