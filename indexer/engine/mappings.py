"""Reading mappings/*.json, the one description of an index's fields for both engines."""

import json
import sys
from dataclasses import dataclass
from functools import cache
from typing import Any

import orjson

from indexer.engine.queries import ID_KEY, Record, id_key
from indexer.locations import shipped

MAX_KEYWORD_BYTES = 32_766  # Lucene's limit for one term
_LONGEST_TEXT = {"keyword": MAX_KEYWORD_BYTES // 4, "text": sys.maxsize}
_INTEGER_LIMITS = {"integer": 2**31, "long": 2**63}
_PYTHON_TYPES: dict[str, tuple[type, ...]] = {
    "keyword": (str,),
    "text": (str,),
    "integer": (int,),
    "long": (int,),
}


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    type: str
    indexed: bool  # queries find it
    column: bool  # it can be counted and sorted by
    index_options: str  # of a text: "docs", "freqs" or "positions"
    stored: bool
    server_only: bool  # for Kibana: the embedded engine only stores it
    embedded: str | None  # see `Mapping`
    longest_text: int  # that surely fits; 0 for a number
    integer_limit: int  # 0 for a text

    def values(self, value: Any) -> list[Any]:
        """Give the values to index. Raise ValueError for one that does not fit."""
        values = list(value) if isinstance(value, (list, tuple)) else [value]
        allowed = _PYTHON_TYPES[self.type]
        if not set(map(type, values)).issubset(allowed):
            values = [v for v in values if v is not None]
            for item in values:
                if not isinstance(item, allowed):
                    found = type(item).__name__
                    raise ValueError(f"field {self.name} takes {self.type}, not {found}")
        if not values:
            return values
        if self.type == "keyword":
            is_long = max(map(len, values)) > self.longest_text
            if is_long and any(len(v.encode()) > MAX_KEYWORD_BYTES for v in values):
                raise ValueError(f"field {self.name} has a value over {MAX_KEYWORD_BYTES} bytes")
            return list(dict.fromkeys(values))
        if (limit := self.integer_limit) and not -limit <= min(values) <= max(values) < limit:
            raise ValueError(f"field {self.name} has a value out of range")
        return values


class Mapping:
    """A flat Elasticsearch mapping.

    Queries may use integers, keywords and text with the whitespace analyzer, unless the field has
    `"meta": {"embedded": "skip"}`. All else is indexed on a server alone, for other programs. With
    "omit" the embedded engine does not even store it, and with "terms" it keeps no column.
    """

    def __init__(self, body: dict[str, Any]) -> None:
        properties = dict(body["properties"])
        self.has_ids = "id" in properties
        if self.has_ids:
            properties[ID_KEY] = {"type": "long"}
        self.body = body | {"properties": properties}
        self.format: int = body["_meta"]["format"]
        self.fields = {name: self._field(name, spec) for name, spec in properties.items()}
        self.searchable = {
            name: field
            for name, field in self.fields.items()
            if (field.indexed or field.column) and not field.server_only
        }
        self.stored = [name for name, field in self.fields.items() if field.stored]
        self.stored_embedded = [x for x in self.stored if self.fields[x].embedded != "omit"]

    def _field(self, name: str, spec: dict[str, Any]) -> Field:
        kind, source = spec["type"], self.body.get("_source", {})
        embedded = spec.get("meta", {}).get("embedded")
        return Field(
            name=name,
            type=kind,
            indexed=spec.get("index", True),
            column=kind != "text" and spec.get("doc_values", True),
            index_options=spec.get("index_options", "positions"),
            stored=source.get("enabled", True)
            and name not in (ID_KEY, *source.get("excludes", ())),
            server_only=kind not in _PYTHON_TYPES
            or (kind == "text" and spec.get("analyzer") != "whitespace")
            or embedded in ("skip", "omit"),
            embedded=embedded,
            longest_text=_LONGEST_TEXT.get(kind, 0),
            integer_limit=_INTEGER_LIMITS.get(kind, 0),
        )

    def keyed(self, record: Record) -> Record:
        return record | {ID_KEY: id_key(record["id"])} if self.has_ids else record

    def indexed_values(self, record: Record) -> Record:
        """Check a record, so that both engines refuse the same ones, and give what to index."""
        if unknown := record.keys() - self.fields.keys():
            raise ValueError(f"field {min(unknown)} is not in the mapping")
        values = {name: record[name] for name in record.keys() & self.searchable.keys()}
        for name, value in values.items():
            field, kind = self.searchable[name], type(value)
            # Most values are single and plainly right.
            if kind is str and field.longest_text > len(value):
                continue
            if not (kind is int and -field.integer_limit <= value < field.integer_limit):
                values[name] = field.values(value)
        return values


@cache
def load_mapping(name: str) -> Mapping:
    return Mapping(json.loads((shipped("mappings") / f"{name}.json").read_bytes()))


class JsonText(bytes):
    """A field's value that is written as JSON already, for a field that is only stored."""


def _fragment(value: object) -> orjson.Fragment:
    if not isinstance(value, JsonText):
        raise TypeError
    return orjson.Fragment(bytes(value))


def to_json(value: Any) -> bytes:
    try:
        return orjson.dumps(value, _fragment)
    except orjson.JSONEncodeError as error:
        raise ValueError(f"it cannot be written as JSON: {error}") from None
