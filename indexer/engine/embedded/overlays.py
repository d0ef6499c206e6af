"""Field values that are kept in a file beside an index, and joined in when it is read.

tantivy changes a record only by indexing it again. An overlay saves that, and in return a filter on
its field is a set of ids, and a facet reads the key of every hit.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from indexer.engine.protocol import Overlay, unknown_format
from indexer.engine.queries import ID_KEY, Bool, Facet, OneOf, Prefix, Query, Record, id_key
from indexer.files import write_synced

if TYPE_CHECKING:
    from indexer.arrays import Ints

FORMAT = 1
MAX_RECORDS = 100_000  # among so many, a search filtered to a tenth takes about 0.1 s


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
            stored = orjson.dumps({"format": FORMAT, "overlays": [[*it] for it in new]})
            write_synced(draft, stored)
            draft.replace(self._path)


class OverlayReader:
    """Each of its tables is made when it is first needed."""

    def __init__(self, overlay: Overlay) -> None:
        self.overlay, self.field = overlay, overlay.field
        self.own_values = Prefix(overlay.field, overlay.prefix)  # such records are not overlaid

    @cached_property
    def _group_by_key(self) -> dict[int, int]:
        return {key: group for group, keys in enumerate(self.overlay.keys) for key in keys}

    @cached_property
    def _sorted_groups(self) -> "tuple[Ints, Ints]":
        """All keys, sorted, and the group of each. A last group of -1 stands for any other key."""
        import numpy as np

        from indexer.arrays import lengths_of, sort_with_order

        sizes = lengths_of(self.overlay.keys)
        keys, order = sort_with_order(np.fromiter(chain(*self.overlay.keys), np.int64))
        return keys, np.append(np.arange(len(sizes)).repeat(sizes)[order], -1)

    @cached_property
    def _groups_by_value(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for group, added in enumerate(self.overlay.fields):
            for value in added[self.field]:
                found.setdefault(value, []).append(group)
        return found

    def widened(self, query: Query) -> Query:
        """Give a query that also matches by the overlaid values."""
        if isinstance(query, OneOf | Prefix) and query.field == self.field:
            values = filter(_value_test(query), self._groups_by_value)
            groups = {group for value in values for group in self._groups_by_value[value]}
            keys = list(chain(*map(self.overlay.keys.__getitem__, groups)))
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
        group = self._group_by_key.get(id_key(record["id"]), -1)
        if group >= 0 and not any(value.startswith(self.overlay.prefix) for value in own):
            added = self.overlay.fields[group]
            record |= {name: list(values) for name, values in added.items()}
            record[self.field] = own + added[self.field]

    def count(self, keys: Sequence[int], but: Sequence[int]) -> Counter[str]:
        """Count the overlaid values of the records with these keys, less those in `but`."""
        import numpy as np

        from indexer.arrays import find_sorted

        counts: Counter[str] = Counter()
        wanted = np.setdiff1d(np.array(keys, np.int64), np.array(but, np.int64), True)
        table, groups = self._sorted_groups
        sizes = np.bincount(groups[find_sorted(table, np.sort(wanted))] + 1)[1:]
        for group in sizes.nonzero()[0].tolist():
            for value in self.overlay.fields[group][self.field]:
                counts[value] += int(sizes[group])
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
