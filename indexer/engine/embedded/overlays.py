"""Field values that are kept in a file beside an index, and joined in when it is read.

tantivy changes a record only by indexing it again. An overlay saves that, and in return a filter on
its field is a set of ids, and a facet reads the key of every hit.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import orjson

from indexer.engine.protocol import Overlay, unknown_format
from indexer.engine.queries import ID_KEY, Bool, Facet, OneOf, Prefix, Query, Record, id_key
from indexer.files import write_synced

FORMAT = 1
MAX_RECORDS = 30_000  # a search filtered to a quarter of so many takes about 0.1 s longer


class OverlayFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._latest: tuple[object, list[OverlayReader]] = (None, [])

    def readers(self) -> "list[OverlayReader]":
        """Give the same list until the file changes."""
        try:
            status = self._path.stat()
            version = status.st_ino, status.st_mtime_ns, status.st_size
            if self._latest[0] != version:
                stored = orjson.loads(self._path.read_bytes())
                if stored["format"] != FORMAT:
                    raise unknown_format(self._path, stored["format"], FORMAT)
                self._latest = version, [OverlayReader(Overlay(*x)) for x in stored["overlays"]]
        except FileNotFoundError:
            if self._latest[0]:
                self._latest = None, []
        return self._latest[1]

    def change(self, change: Callable[[list[Overlay]], list[Overlay]]) -> None:
        """The caller holds the index's lock."""
        old = [reader.overlay for reader in self.readers()]
        (draft := self._path.with_suffix(".draft")).unlink(missing_ok=True)  # left by a kill
        if (new := change(old)) != old:
            stored = orjson.dumps({"format": FORMAT, "overlays": list(map(list, new))})
            write_synced(draft, stored)
            draft.replace(self._path)


class OverlayReader:
    def __init__(self, overlay: Overlay) -> None:
        self.overlay, self.field = overlay, overlay.field
        self.own_values = Prefix(overlay.field, overlay.prefix)  # such records are not overlaid
        self._groups = {key: group for group, keys in enumerate(overlay.keys) for key in keys}

    def widened(self, query: Query) -> Query:
        """Give a query that also matches by the overlaid values."""
        if isinstance(query, OneOf | Prefix) and query.field == self.field:
            pairs = zip(self.overlay.fields, self.overlay.keys, strict=True)
            matches = _value_test(query)
            keys = [
                key for own, keys in pairs if any(map(matches, own[self.field])) for key in keys
            ]
            overlaid = Bool(filter=[OneOf(ID_KEY, keys)], must_not=[self.own_values])
            return Bool(should=[query, overlaid]) if keys else query
        changes: dict[str, Any] = {}
        for name in (field.name for field in fields(query)):
            if isinstance(part := getattr(query, name), Query):
                changes[name] = self.widened(part)
            elif isinstance(query, Bool) and isinstance(part, Sequence):
                changes[name] = list(map(self.widened, part))
        return replace(query, **changes) if changes else query

    def join(self, record: Record) -> None:
        """Give the record its overlaid fields, in place."""
        own = record.get(self.field, [])
        group = self._groups.get(id_key(record["id"]), -1)
        if group >= 0 and not any(value.startswith(self.overlay.prefix) for value in own):
            added = self.overlay.fields[group]
            record |= {name: list(values) for name, values in added.items()}
            record[self.field] = own + added[self.field]

    def count(self, keys: Sequence[int]) -> Counter[str]:
        """Count the overlaid values of the records with these keys."""
        counts: Counter[str] = Counter()
        for group, size in Counter(map(self._groups.get, keys)).items():
            for value in () if group is None else self.overlay.fields[group][self.field]:
                counts[value] += size
        return counts


def _value_test(query: OneOf | Prefix) -> Callable[[str], bool]:
    if isinstance(query, OneOf):
        return set(query.values).__contains__
    return lambda value: value.startswith(query.prefix)


def leading_values(facet: Facet, counts: Counter[str]) -> list[tuple[str, int]]:
    """Give what the facet asks for, from the counts of all values."""
    asked = counts.keys() if facet.values is None else counts.keys() & facet.values
    pairs = [(value, counts[value]) for value in asked if value.startswith(facet.prefix)]
    return sorted(pairs, key=lambda pair: (-pair[1], pair[0]))[: facet.limit]
