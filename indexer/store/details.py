"""The field `details` of a record: all of an entry that has no field of its own."""

from dataclasses import fields, replace
from typing import Any

import orjson

from indexer.engine.mappings import JsonText
from indexer.engine.queries import Record
from indexer.store.entry import Entry
from indexer.store.formats import FORMAT

OWN_FIELDS = ("source", "shelf", "shelf_labels")
_NAMES = [it.name for it in fields(Entry) if it.name not in OWN_FIELDS]
_TABLES = ("tags", "articles", "categories", "chains", "sections", "subjects")  # of a tagging


def details_text(entry: Entry) -> JsonText:
    """Write it as text, which is small and quick to pass on.

    Lists of labels are written column by column, in `columns`: they then compress far better.
    """
    tagging, meaning = entry.tagging, entry.meaning
    no_tables: dict[str, Any] = {name: [] for name in _TABLES}
    details = {name: getattr(entry, name) for name in _NAMES} | {
        "format": FORMAT,
        "document": replace(entry.document, text="", blocks=[], marc="", vectors=""),
        "tagging": replace(tagging, concepts={}, **no_tables),
        "meaning": replace(meaning, labels=[], concepts={}).to_json(),
        "columns": {
            "tables": {name: _columns(it) for name in _TABLES if (it := getattr(tagging, name))},
            "labels": list(zip(*meaning.labels, strict=True)),
            "concepts": [[list(x), list(x.values())] for x in (tagging.concepts, meaning.concepts)],
        },
    }
    return JsonText(orjson.dumps(details, default=list))


def _columns(items: list[Any]) -> dict[str, list[Any]]:
    return {name: [getattr(item, name) for item in items] for name in items[0].__slots__}


def details_of(record: Record, labels_only: bool = False) -> Record:
    """Give it in the form of `Entry.to_json`. `labels_only` may leave other lists empty."""
    stored = record["details"]
    details: Record = orjson.loads(bytes(stored)) if isinstance(stored, JsonText) else dict(stored)
    if not (columns := details.pop("columns", None)):  # format 1
        return details
    meaning = details["meaning"] | {"labels": list(zip(*columns["labels"], strict=True))}
    tagging = dict(details["tagging"])
    if not labels_only:
        for name, table in columns["tables"].items():
            rows = zip(*table.values(), strict=True)
            tagging[name] = [dict(zip(table, row, strict=True)) for row in rows]
        for holder, (keys, weights) in zip((tagging, meaning), columns["concepts"], strict=True):
            holder["concepts"] = dict(zip(keys, weights, strict=True))
    return details | {"tagging": tagging, "meaning": meaning}
