"""Documents that were handed in and have no file on any disk. The collection keeps their bytes."""

import base64
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, Self

import xxhash

from indexer.documents.characters import clean, one_line
from indexer.documents.formats import ENDINGS, holds_records
from indexer.documents.limits import MAX_TEXT_BYTES, MAX_TITLE, MEGABYTE, check_size
from indexer.documents.metadata import language_code
from indexer.documents.tree import Document, Failure
from indexer.errors import DocumentError, UsageError
from indexer.store.collection import Collection
from indexer.store.ledger import Holding
from indexer.workers import still_working

UPLOADS_ROOT = "uploads"  # starts their ids, so no folder may have this name
MAX_UPLOAD_BYTES = 200 * MEGABYTE
_CHUNK_BYTES = 750_000


@dataclass(frozen=True, slots=True)
class Upload:
    data: bytes
    name: str = ""  # a file's name; without one, the data is plain text in UTF-8
    title: str = ""
    lang: str | None = None

    def holding(self, id: str | None = None) -> Holding:
        hash = xxhash.xxh3_128_hexdigest(self.data)
        extras = xxhash.xxh3_64_hexdigest(repr((self.name, self.title, self.lang)).encode())
        # The same thing sent twice is one document.
        short = xxhash.xxh3_64_hexdigest(f"{hash}{extras}".encode())
        own_id = "/".join(filter(None, [UPLOADS_ROOT, short, self.name]))
        return Holding(id or own_id, "upload", "", "", hash, extras)

    def to_json(self) -> dict[str, Any]:
        data = base64.b64encode(self.data).decode()
        return {"name": self.name, "title": self.title, "lang": self.lang, "data": data}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(
            base64.b64decode(stored["data"]), stored["name"], stored["title"], stored["lang"]
        )


def new_upload(content: str | bytes, name: str | None, title: str, lang: str | None) -> Upload:
    """Check what a client sent: a text, or a file's bytes with its name."""
    data = clean(content).encode() if isinstance(content, str) else content
    check_size(len(data), MAX_TEXT_BYTES if name is None else MAX_UPLOAD_BYTES, "the upload")
    if lang and not language_code(lang):
        raise UsageError(f'"{clean(lang[:50])}" is not a language\'s code, such as en or de.')
    name = "" if name is None else _safe_name(name)
    return Upload(data, name, one_line(clean(title))[:MAX_TITLE], language_code(lang or ""))


def _safe_name(name: str) -> str:
    """Keep the last part of a name that a client sent."""
    last = PurePosixPath(one_line(clean(name)).replace("\\", "/")).name
    return last[-90:].lstrip(".") or "upload"


def read_upload(upload: Upload) -> Document:
    """Parse it. A file's parser may crash, so call this in a worker for anything but text."""
    if upload.name:
        document = _read_file(upload)
    else:
        from indexer.documents.plain import parse_text

        document = parse_text(upload.data.decode())
    document.title = upload.title or document.title
    document.lang = upload.lang or document.lang
    if not (document.text or upload.title):
        scanned = "its pages are scans, and OCR needs Tesseract"
        raise DocumentError(scanned if document.pages_needing_ocr else "empty: it holds no text")
    return document


def start_reading() -> Callable[[Upload], Document]:
    return read_upload


def _read_file(upload: Upload) -> Document:
    from indexer.documents.sources import read_documents

    if holds_records(name := PurePosixPath(upload.name)):
        raise DocumentError("a file of records holds many documents; use `indexer index`")
    ending = name.suffix.lower()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"upload{ending if ending in ENDINGS else ''}"
        path.write_bytes(upload.data)
        (document,) = read_documents(path, on_progress=still_working)
    if isinstance(document, Failure):
        raise DocumentError(document.reason)
    return document


class Uploads:
    def __init__(self, collection: Collection) -> None:
        self._store = collection.store("uploads")

    def holdings(self) -> Iterator[Holding]:
        return (Holding(*facts["holding"]) for _, facts in self._store.items("facts/"))

    def get(self, id: str) -> Upload | None:
        if not (facts := self._store.get(f"facts/{id}")):
            return None
        chunks = self._store.get_many(facts["chunks"])
        if len(chunks) < len(facts["chunks"]):  # it was erased or replaced just now
            return None
        data = b"".join(base64.b64decode(chunks[key]) for key in facts["chunks"])
        return Upload(data, facts["name"], facts["title"], facts["lang"])

    def put(self, id: str, upload: Upload, replacing: bool = False) -> bool:
        """Give False if another has the id. The facts go last, so no part shows by itself."""
        holding = upload.holding(id)
        chunks = _chunk_starts(holding, upload)
        for key, start in chunks.items():
            self._store.put(
                key, base64.b64encode(upload.data[start : start + _CHUNK_BYTES]).decode()
            )
        facts = {"name": upload.name, "title": upload.title, "lang": upload.lang}
        return self._set(id, facts | {"holding": list(holding), "chunks": list(chunks)}, replacing)

    def holding(self, id: str) -> Holding | None:
        facts = self._store.get(f"facts/{id}")
        return Holding(*facts["holding"]) if facts else None

    def take_back(self, id: str, upload: Upload, earlier: Upload | None) -> None:
        """Undo a `put` that may have stopped anywhere, leaving the earlier upload or none."""
        if self.holding(id) == (holding := upload.holding(id)):
            self.put(id, earlier, replacing=True) if earlier else self.erase(id)
        in_use = _chunks_of(self._store.get(f"facts/{id}"))
        self._store.put_many(dict.fromkeys(_chunk_starts(holding, upload).keys() - in_use))

    def erase(self, id: str) -> None:
        self._set(id, None, replacing=True)

    def _set(self, id: str, facts: dict[str, Any] | None, replacing: bool) -> bool:
        chunks = set(_chunks_of(facts))

        def chosen(old: dict[str, Any] | None) -> dict[str, Any] | None:
            chunks.update(_chunks_of(old))
            return old if old and not replacing else facts

        now = self._store.update(f"facts/{id}", chosen)
        self._store.put_many(dict.fromkeys(chunks.difference(_chunks_of(now))))
        return bool(now == facts)


def _chunk_starts(holding: Holding, upload: Upload) -> dict[str, int]:
    starts = range(0, len(upload.data), _CHUNK_BYTES)
    return {f"data/{holding.id}/{holding.hash}/{start}": start for start in starts}


def _chunks_of(facts: dict[str, Any] | None) -> list[str]:
    return facts["chunks"] if facts else []
