"""A mapping as a tantivy schema, and records as tantivy documents."""

from collections.abc import Sequence

import orjson
import tantivy

from indexer.engine.embedded.packing import pack, unpack
from indexer.engine.mappings import Mapping, to_json
from indexer.engine.queries import Record

_INDEX_OPTIONS = {"docs": "basic", "freqs": "freq", "positions": "position"}
_PACKED = "stored"
# A large field is stored by itself, so that a hit list never unpacks a book's text.
_APART, _LARGE = "stored:", 100_000


def make_schema(mapping: Mapping) -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for name, field in mapping.searchable.items():
        if field.type == "text":
            option = _INDEX_OPTIONS[field.index_options]
            builder.add_text_field(name, tokenizer_name="whitespace", index_option=option)
        elif field.type == "keyword":
            is_column = field.column and field.embedded != "terms"
            builder.add_text_field(name, fast=is_column, tokenizer_name="raw", index_option="basic")
        else:
            builder.add_integer_field(name, indexed=field.indexed, fast=field.column)
    for name in mapping.stored_embedded:
        builder.add_bytes_field(_APART + name, stored=True)
    if mapping.stored_embedded:
        builder.add_bytes_field(_PACKED, stored=True)
    return builder.build()


def to_document(mapping: Mapping, schema: tantivy.Schema, record: Record) -> tantivy.Document:
    """Raise ValueError for a record that does not fit the mapping."""
    document = tantivy.Document.from_dict(mapping.indexed_values(mapping.keyed(record)), schema)
    small = {}
    for name in filter(record.__contains__, mapping.stored_embedded):
        if len(value := to_json(record[name])) < _LARGE:
            small[name.encode()] = value
        else:
            document.add_bytes(_APART + name, value)
    if small:
        document.add_bytes(_PACKED, pack(small))
    return document


def to_record(mapping: Mapping, document: tantivy.Document, fields: Sequence[str] | None) -> Record:
    small = _unpacked(document)
    return {
        name: orjson.loads(value)
        for name in (mapping.stored_embedded if fields is None else ("id", *fields))
        if (value := small.get(name.encode()) or document.get_first(_APART + name))
    }


def stored_fields(document: tantivy.Document) -> Record:
    """Give all that a document stores, whatever mapping it was written with."""
    small = {name.decode(): value for name, value in _unpacked(document).items()}
    apart = {x.removeprefix(_APART): it[0] for x, it in document.to_dict().items() if x != _PACKED}
    return {name: orjson.loads(value) for name, value in (small | apart).items()}


def _unpacked(document: tantivy.Document) -> dict[bytes, bytes]:
    packed = document.get_first(_PACKED)
    return unpack(packed) if packed else {}
