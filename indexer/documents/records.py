"""Catalogue records: one document for each row of a CSV or JSON Lines file."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from indexer.documents.characters import one_line
from indexer.documents.limits import MAX_ID_BYTES, MAX_TITLE
from indexer.documents.metadata import bounded, language_code, short_values, year_in
from indexer.documents.options import ReadOptions
from indexer.documents.plain import parse_text
from indexer.documents.slices import slices
from indexer.documents.tables import Row, as_text, column_name, read_rows, row_failure
from indexer.documents.tree import Document, Failure
from indexer.errors import DocumentError

# The usual names of each column, best first.
_ID = ("id", "record_id", "record id", "identifier")
_TITLE = ("title", "titel")
_TEXT = ("text", "abstract", "description", "content", "body", "summary", "beschreibung")
_LANG = ("lang", "language", "sprache")
_AUTHORS = ("authors", "author", "creator", "autor", "autoren", "verfasser")
_YEAR = ("year", "jahr", "erscheinungsjahr", "publication year", "issued", "date", "datum")
_URL = ("url", "link")
_ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+\d\d")


def read_records(path: Path, options: ReadOptions) -> Iterator[Document | Failure]:
    """Stream the records. Repeated ids are the caller's to find, who may read several files."""
    columns = Columns(options)
    is_checked, row = False, None
    for row in read_rows(path, columns.expected):
        if isinstance(row, Failure):
            yield row
            continue
        if not is_checked:
            if "indexer_export" in row.fields:
                raise DocumentError("an export of a collection; read it with `indexer import`")
            columns.check(row)
            is_checked = True
        document = _record(row, columns)
        if cause := _id_fault(document.id):
            yield row_failure(path, row.line, cause)
        elif not document.title and not document.text:
            yield row_failure(path, row.line, "empty: no title and no text", document.record_id)
        else:
            yield document
    if row is None:
        raise DocumentError("empty: it holds no records")


class Columns:
    """Which columns hold what: the ones that the user named, else the usual ones."""

    def __init__(self, options: ReadOptions) -> None:
        self.id = (column_name(options.id_column),) if options.id_column else _ID
        self.title = (column_name(options.title_column),) if options.title_column else _TITLE
        self.named_texts = tuple(map(column_name, options.text_columns))
        self.facets = tuple(map(column_name, options.facet_columns))
        named = filter(None, [options.id_column, options.title_column, *options.text_columns])
        self.named = tuple(map(column_name, named))
        self.expected = dict.fromkeys([*self.named, "id", "title", *_TEXT, *_ID, *_TITLE])

    def check(self, row: Row) -> None:
        """Refuse a file whose first row shows that the columns are not the expected ones."""
        found = ", ".join(row.fields)[:300]
        if missing := [name for name in self.named if name not in row.fields]:
            raise DocumentError(f'line {row.line} has no column "{missing[0]}"; it has {found}')
        if not row.fields.keys() & {*self.title, *self.named_texts, *_TEXT}:
            raise DocumentError(
                f"no title or text column among {found}; "
                "name them with --title-column and --text-column"
            )

    def describe(self, document: Document, row: Row, leave_out: Sequence[str] = ()) -> None:
        """Put what the row says about a document in place of what the document says itself."""
        id, title = _filled(row, self.id), _filled(row, self.title)
        lang, authors, url = _filled(row, _LANG), _filled(row, _AUTHORS), _filled(row, _URL)
        year = _filled(row, _YEAR)
        document.record_id = _whole(one_line(row.text(id))) or document.record_id
        document.title = one_line(row.text(title))[:MAX_TITLE] or document.title
        document.lang = language_code(row.text(lang)) or document.lang
        document.authors = short_values(row.values(authors)) or document.authors
        document.year = year_in(row.text(year)) or document.year
        document.url = one_line(row.text(url))[:MAX_TITLE] or document.url
        document.facets = {
            n: values for n in self.facets if (values := short_values(row.values(n)))
        }
        # A value that its field could not hold in full stays as metadata.
        used = {id, title, authors, url, *leave_out, lang if language_code(row.text(lang)) else ""}
        used.add(year if _whole(row.text(year)) == str(document.year) else "")
        others = {name: as_text(value) for name, value in row.fields.items() if name not in used}
        document.metadata = bounded({**document.metadata, **others})


def _record(row: Row, columns: Columns) -> Document:
    text_columns = columns.named_texts or (_filled(row, _TEXT),)
    # A cell may have 100 MB. The reader holds on to the row, so leave no second copy there.
    row.fields.update({name: row.text(name) for name in row.fields.keys() & text_columns})
    document = parse_text("\n\n".join(map(row.text, text_columns)))
    document.format, document.line = "record", row.line
    columns.describe(document, row, leave_out=text_columns)
    row.fields.clear()
    document.id = document.record_id or _stable_id(document)
    return document


def _filled(row: Row, names: Sequence[str]) -> str:
    return next((name for name in names if name in row.fields and row.text(name)), "")


def _whole(cell: str) -> str:
    """Undo a table program's writing 7 as "7.0"."""
    return cell[:-2] if cell.endswith((".0", ",0")) and cell[:-2].isdigit() else cell


def _stable_id(document: Document) -> str:
    """Derive an id from what identifies a work, so that sorting the rows does not change it."""
    parts = (document.title, document.text, *document.authors, document.year, document.url)
    digest = hashlib.blake2b(digest_size=8)
    for number, part in enumerate(parts):
        digest.update(b"\0" if number else b"")
        for text in slices(str(part)):
            digest.update(text.encode())
    return digest.hexdigest()


def _id_fault(id: str) -> str:
    if _ROUNDED_NUMBER.fullmatch(id):
        return f"a spreadsheet has rounded the id to {id}; format the column as text"
    return f"the id is over {MAX_ID_BYTES} bytes long" if len(id.encode()) > MAX_ID_BYTES else ""
