"""What sync needs to know of a record from any source: that it is usable, and its version."""

from dataclasses import fields, replace

import orjson
import xxhash

from indexer.documents.characters import clean, one_line
from indexer.documents.limits import MAX_ID_BYTES, MAX_TEXT_BYTES, MAX_TITLE, check_size
from indexer.documents.tree import Document
from indexer.errors import DocumentError
from indexer.sources.protocol import Source
from indexer.store.ledger import Holding

_FIELDS = [it.name for it in fields(Document) if it.name != "vectors"]
# These are hashed even when empty, and later ones are not, so format 1's hashes stay valid.
_FORMAT_1_FIELDS = {
    *("id", "title", "text", "blocks", "format", "lang", "authors", "year", "record_id", "url"),
    *("metadata", "facets", "pages_needing_ocr", "line"),
}


def holding_of(record: Document, source: Source) -> Holding:
    """Hash a record. A change to any of its fields changes `hash` or `extras`."""
    values = {name: getattr(record, name) for name in _FIELDS} | {"text": "", "blocks": []}
    values["line"] = None
    rest = {
        name: dict(sorted(value.items())) if isinstance(value, dict) else value  # columns may move
        for name, value in values.items()
        if value or name in _FORMAT_1_FIELDS
    }
    hash = xxhash.xxh3_128_hexdigest(orjson.dumps([record.title, record.text]))
    extras = xxhash.xxh3_64_hexdigest(orjson.dumps(rest, list))
    return Holding(record.id, source.kind, source.name, source.place, hash, extras)


def id_fault(id: object) -> str:
    """Say what is wrong with an id that a program chose, if anything."""
    if not (isinstance(id, str) and id and id.strip() == id and id.isprintable()):
        return "an id must be a printable string, with no space at either end"
    return f"an id may have at most {MAX_ID_BYTES} bytes" * (len(id.encode()) > MAX_ID_BYTES)


def checked(record: Document) -> Document:
    """Clean a program's record, and give a bare text its paragraphs. Raises DocumentError."""
    from indexer.documents.plain import parse_text

    if cause := id_fault(record.id):
        raise DocumentError(cause)
    check_size(len(record.text), MAX_TEXT_BYTES, "the text")
    body = record if record.blocks else parse_text(clean(record.text))
    title = one_line(clean(record.title))[:MAX_TITLE]
    if not (title or body.text):
        raise DocumentError("empty: no title and no text")
    return replace(record, title=title, text=body.text, blocks=body.blocks)
