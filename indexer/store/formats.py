"""The format version of a collection's stored data, and reading what earlier releases stored.

Each step works on JSON alone, so that it serves records, withdrawn documents and backups alike.
"""

from typing import Any

from indexer.engine.protocol import unknown_format
from indexer.labels.label import Label, Origin
from indexer.labels.tags import tag_id
from indexer.labels.wikipedia import page_id

FORMAT = 2
Json = dict[str, Any]


def check_format(found: object, place: str) -> int:
    """Give a stored format version, if this release can read it. Raises FormatVersionError."""
    if found not in range(1, FORMAT + 1) or not isinstance(found, int):
        raise unknown_format(place, found, FORMAT)
    return found


def upgraded_entry(stored: Json) -> Json:
    """Give an entry's fields in the current format, without the version."""
    entry = dict(stored)
    found = check_format(entry.pop("format", 1), "A stored document")
    for step in _ENTRY_STEPS[found - 1 :]:
        entry = step(entry)
    return entry


def _entry_from_1(entry: Json) -> Json:
    """Format 1 had a list for each kind of label, and paths of bare titles."""
    old = entry["meaning"]

    def origin(scheme: str, name: str) -> Origin:
        return "added" if name in old["added"].get(scheme, ()) else "suggested"

    def page(scheme: str, it: Json) -> Label:
        title, item = it["title"], it["wikidata"]
        id, how = page_id(title, item), origin(scheme, title)
        return Label(scheme, id, title, it["weight"], it["url"], item, origin=how)

    def tag(it: Json) -> Label:
        text, links = it["text"], {name: it[name] for name in ("article", "category") if it[name]}
        return Label(
            "tag", tag_id(text), text, it["weight"], origin=origin("tag", text), links=links
        )

    def rejected(it: Json) -> Label:
        title = it["title"]
        id = tag_id(title) if it["kind"] == "tag" else page_id(title, it["wikidata"])
        return Label(it["kind"], id, title)

    labels = [
        *map(tag, old["tags"]),
        *(page("category", it) for it in old["categories"]),
        *(page("article", it) for it in old["articles"]),
        *(Label("theme", theme, theme) for theme in entry["themes"]),
    ]
    meaning = {name: old[name] for name in ("concepts", "synonyms", "sketch")} | {
        "labels": labels,
        "rejected": [rejected(it) for it in entry["corrections"] if it["action"] == "reject"],
        "paths": [
            [("category", page_id(title, old["path_ids"].get(title)), title) for title in path]
            for path in old["paths"]
        ],
    }
    return entry | {"meaning": meaning}


_ENTRY_STEPS = [_entry_from_1]
