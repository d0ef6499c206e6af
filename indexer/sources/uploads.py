"""Uploads as a source: checking what a client sent, and reading it."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import TypedDict, Unpack

from indexer.documents.characters import clean, one_line
from indexer.documents.formats import ENDINGS, format_of, holds_records
from indexer.documents.limits import MAX_TEXT_BYTES, MAX_TITLE, MEGABYTE, check_size
from indexer.documents.metadata import language_code, year_in
from indexer.documents.tree import Document
from indexer.errors import DocumentError, UsageError
from indexer.sources.protocol import Cursor, Item, Source
from indexer.store.collection import Collection
from indexer.store.ledger import Holding, Ledger
from indexer.store.uploads import Upload, Uploads
from indexer.store.withdrawals import Withdrawals

MAX_UPLOAD_BYTES = 200 * MEGABYTE


class Description(TypedDict, total=False):
    """What a client may say about an upload. It wins over what the file says."""

    title: str
    lang: str | None
    authors: str | Sequence[str]
    year: int | None
    url: str | None
    subjects: str | Sequence[str]  # labels, notations or URIs


def new_upload(content: str | bytes, name: str | None, **given: Unpack[Description]) -> Upload:
    """Check a text, or a file's bytes with its name. Raises DocumentError and UsageError."""
    if unknown := given.keys() - Description.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    data = clean(content).encode() if isinstance(content, str) else content
    check_size(len(data), MAX_TEXT_BYTES if name is None else MAX_UPLOAD_BYTES, "the upload")
    lang, year = given.get("lang") or "", given.get("year")
    if lang and not language_code(lang):
        raise UsageError(f'"{clean(lang[:50])}" is not a language\'s code, such as en or de.')
    if year is not None and str(year_in(str(year))) != str(year):
        raise UsageError(f'"{_line(str(year))[:50]}" is not a year, such as 2019.')
    fields = {
        "authors": _lines(given.get("authors")),
        "year": str(year or ""),
        "url": _line(given.get("url") or ""),
        "subjects": _lines(given.get("subjects")),
    }
    name = "" if name is None else _safe_name(name)
    title, filled = _line(given.get("title") or ""), {k: v for k, v in fields.items() if v}
    return Upload(data, name, title, language_code(lang), filled)


def _line(text: str) -> str:
    return one_line(clean(text))[:MAX_TITLE]


def _lines(values: str | Sequence[str] | None) -> list[str]:
    return list(filter(None, map(_line, [values] if isinstance(values, str) else values or ())))


def _safe_name(name: str) -> str:
    """Keep the last part of a name that a client sent."""
    last = PurePosixPath(one_line(clean(name)).replace("\\", "/")).name
    return last[-90:].lstrip(".") or "upload"


def upload_format(upload: Upload) -> str | None:
    return format_of(PurePosixPath(upload.name)) if upload.name else "text"


def read_upload(upload: Upload) -> Document:
    """Raises DocumentError."""
    from indexer.documents.columns import Columns
    from indexer.documents.options import DEFAULT_OPTIONS
    from indexer.documents.plain import parse_text
    from indexer.documents.tables import Row

    document = _read_file(upload) if upload.name else parse_text(upload.data.decode())
    document.title = upload.title or document.title
    document.lang = upload.lang or document.lang
    if upload.fields:
        Columns(DEFAULT_OPTIONS).describe(document, Row(1, dict(upload.fields)))
    if not (document.text or upload.title):
        scanned = "its pages are scans, and OCR needs Tesseract"
        raise DocumentError(scanned if document.pages_needing_ocr else "empty: it holds no text")
    return document


def _read_file(upload: Upload) -> Document:
    from indexer.sources.folders import read_file

    name = PurePosixPath(upload.name.lower())
    endings = "".join(ending for ending in name.suffixes[-1:] if ending in ENDINGS)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / f"upload{endings}").write_bytes(upload.data)
        if format_of(name) == "records" or holds_records(path):
            raise DocumentError("a file of records holds many documents; use `indexer index`")
        return read_file(path)


class StoredUpload(Item):
    size = MAX_UPLOAD_BYTES  # not known until it is loaded

    def __init__(self, holding: Holding) -> None:
        self.holding = holding

    def read(self, collection: Collection) -> Document:
        if not (upload := Uploads(collection).get(self.holding.id)):
            raise DocumentError("the upload is no longer stored")
        return read_upload(upload)


class UnfinishedUploads(Source):
    """Those whose bytes are stored, but which the index lacks, as after a kill."""

    kind = "upload"

    def __init__(self, collection: Collection) -> None:
        self._collection = collection

    def changes(self, cursor: Cursor) -> Iterator[StoredUpload]:
        uploads = {it.id: it for it in Uploads(self._collection).holdings()}
        withdrawn = Withdrawals(self._collection).among(uploads)
        known = Ledger(self._collection).get_many(uploads)
        for id, upload in uploads.items():
            old = known.get(id)
            if id in withdrawn or (old and old.kind != "upload"):
                continue
            if not old or old.pending or not old.has_content_of(upload):
                yield StoredUpload(upload)
