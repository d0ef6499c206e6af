"""A mapping as a tantivy schema, and records as tantivy documents."""

from collections.abc import Sequence

import orjson
import tantivy

from indexer.engine.mappings import Mapping, to_json
from indexer.engine.queries import Record

# Each field's JSON is stored apart, so that a hit list never decodes a book's text.
_STORED = "stored:"
_ADD = {
    "keyword": tantivy.Document.add_text,
    "text": tantivy.Document.add_text,
    "integer": tantivy.Document.add_integer,
    "long": tantivy.Document.add_integer,
}


def make_schema(mapping: Mapping) -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for name, field in mapping.searchable.items():
        if field.type == "text":
            option = "position" if field.positions else "freq"
            builder.add_text_field(name, tokenizer_name="whitespace", index_option=option)
        elif field.type == "keyword":
            is_column = field.column and field.embedded != "terms"
            builder.add_text_field(name, fast=is_column, tokenizer_name="raw", index_option="basic")
        else:
            builder.add_integer_field(name, indexed=field.indexed, fast=field.column)
    for name in mapping.stored_embedded:
        builder.add_bytes_field(_STORED + name, stored=True)
    return builder.build()


def to_document(mapping: Mapping, record: Record) -> tantivy.Document:
    """Raise ValueError for a record that does not fit the mapping."""
    document = tantivy.Document()
    for name, values in mapping.indexed_values(mapping.keyed(record)).items():
        add = _ADD[mapping.fields[name].type]
        for value in values:
            add(document, name, value)  # type: ignore[operator]
    for name in mapping.stored_embedded:
        if name in record:
            document.add_bytes(_STORED + name, to_json(record[name]))
    return document


def to_record(mapping: Mapping, document: tantivy.Document, fields: Sequence[str] | None) -> Record:
    return {
        name: orjson.loads(value)
        for name in (mapping.stored_embedded if fields is None else ("id", *fields))
        if (value := document.get_first(_STORED + name)) is not None
    }


def stored_fields(document: tantivy.Document) -> Record:
    """Give all that a document stores, whatever mapping it was written with."""
    fields = document.to_dict().items()
    return {name.removeprefix(_STORED): orjson.loads(values[0]) for name, values in fields}
