"""What the rest of the product may ask of a search engine.

Handles cost nothing to make, and threads may share them. Each process opens its own engine.
Reading never creates anything. A failed or partial answer raises EngineError.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from indexer.engine.queries import EVERYTHING, Query, Record, Results, Search, Terms
from indexer.errors import FormatVersionError, NotFoundError, UsageError

# Given an id and its stored record, or None, gives the record to store, or None for no change.
Change = Callable[[str, Record | None], Record | None]


class MissingIndexError(NotFoundError):
    """An index was read that nobody has written. That is never the same as "no hits"."""


class Rejected(NamedTuple):
    """A record that was not stored. Its earlier version, if any, is still there."""

    id: str
    reason: str


class Overlay(NamedTuple):
    """Values that records get without being indexed again, in groups.

    The records whose `id_key` is in `keys[n]` get `fields[n]`, which are lists of keywords. Those
    of `field` start with `prefix`, are added to a record's own, and can be filtered and counted.
    The others replace a record's own, and are only read along with `field`. A record that has a
    value with the prefix itself, as after an `update`, gets nothing.
    """

    field: str
    prefix: str
    fields: list[Record]
    keys: list[list[int]]


class Index(ABC):
    """Records, each a JSON object with a string "id", whose fields a mapping describes."""

    @abstractmethod
    def exists(self) -> bool: ...

    @abstractmethod
    def write(self, records: Iterable[Record] = (), delete: Iterable[str] = ()) -> list[Rejected]:
        """Delete these ids, then add or replace these records, creating the index if need be.

        On return all is durable and visible to every reader. A call costs a commit: batch.
        """

    @abstractmethod
    def update(self, ids: Iterable[str], change: Change) -> list[Rejected]:
        """Rewrite records so that no concurrent write is lost, creating the index if need be.

        `change` runs again for a record that changed meanwhile. It must not write to this index.
        """

    @abstractmethod
    def build(self, records: Iterable[Record]) -> None:
        """Fill an index that is never written again. It appears whole or not at all.

        Does nothing if it exists. The records need no id, and are the same for the same name.
        """

    @abstractmethod
    def upgrade(self, convert: Callable[[Iterable[Record]], Iterable[Record]]) -> None:
        """If the index has an earlier format, replace it by one that holds `convert(records)`.

        The old one stays until the new one is whole. After a kill, call this again first.
        """

    @abstractmethod
    def drop(self) -> None:
        """Delete the index, of whatever format version, if it exists."""

    @abstractmethod
    def get(self, ids: Iterable[str], fields: Sequence[str] | None = None) -> dict[str, Record]:
        """Give those of the records that exist, with "id" and these top-level fields, or all."""

    @abstractmethod
    def scan(
        self, query: Query = EVERYTHING, fields: Sequence[str] | None = None
    ) -> Iterator[Record]:
        """Stream every match once, in the order of the ids. The caller may write meanwhile."""

    @abstractmethod
    def search_many(self, searches: Sequence[Search]) -> list[Results]:
        """Run the searches; on a server, in one request."""

    @abstractmethod
    def top_numbers(self, queries: Sequence[Terms], field: str, limit: int) -> list[list[int]]:
        """Give an integer field of each query's best hits, ties by that integer: the fast path."""

    @abstractmethod
    def document_frequencies(self, field: str, terms: Sequence[str]) -> list[int]:
        """Count the records that hold each token. Deleted ones may count for a while."""

    @abstractmethod
    def complete(self, field: str, prefix: str, limit: int) -> list[tuple[str, int]]:
        """Give a keyword field's commonest values that start so, with their counts."""

    def takes_overlays(self) -> bool:
        """Tell whether a new overlay is possible, and better than updating the records."""
        return False

    def change_overlays(self, change: Callable[[list[Overlay]], list[Overlay]]) -> None:  # noqa: B027 - a server has none
        """Replace the overlays atomically. Of two that set a field, the later one counts."""

    def search(self, search: Search) -> Results:
        return self.search_many([search])[0]

    def count(self, query: Query = EVERYTHING) -> int:
        return self.search(Search(query, limit=0)).total


class Store(ABC):
    """Durable JSON values by key. One that was never written is empty. None means no value."""

    @abstractmethod
    def get_many(self, keys: Iterable[str]) -> dict[str, Any]:
        """Give the values of those keys that have one."""

    @abstractmethod
    def items(self, prefix: str = "") -> Iterator[tuple[str, Any]]:
        """Stream the entries in the order of their keys. The caller may write meanwhile."""

    @abstractmethod
    def put_many(self, values: Mapping[str, Any]) -> None:
        """Set the values; None deletes. On return they are durable and visible."""

    @abstractmethod
    def update_many(self, keys: Iterable[str], change: Callable[[str, Any], Any]) -> dict[str, Any]:
        """Replace each value by `change(key, value)`, atomically for each, and give the new ones.

        `change` may run more than once, and must not write to this store. Make it idempotent:
        when a server's answer is lost, it is applied to its own result.
        """

    @abstractmethod
    def drop(self) -> None: ...

    def get(self, key: str) -> Any:
        return self.get_many([key]).get(key)

    def put(self, key: str, value: Any) -> None:
        self.put_many({key: value})

    def update(self, key: str, change: Callable[[Any], Any]) -> Any:
        return self.update_many([key], lambda _, value: change(value))[key]


class Engine(ABC):
    """Indices and stores share one set of names."""

    description: str  # for people, with no secret in it
    url: str | None = None  # a server's address, with no secret in it; None when embedded

    @abstractmethod
    def index(self, name: str, mapping: str) -> Index:
        """Give the index of this name, whose fields `mappings/{mapping}.json` describes."""

    @abstractmethod
    def store(self, name: str) -> Store: ...

    def free_space(self) -> int | None:
        """Give the bytes that a new index could take on a server, if the rights allow asking."""
        return None

    def close(self) -> None:  # noqa: B027 - the embedded engine holds nothing open
        """Release connections."""


def checked_name(name: str) -> str:
    """Allow what is safe both as a folder's name and as a server's index name."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,149}", name):
        raise UsageError(
            f"{name!r} cannot name an index: use up to 150 lower-case letters, digits, - and _"
        )
    return name


def unknown_format(place: object, found: object, known: object) -> FormatVersionError:
    return FormatVersionError(
        f"{place} has format version {found}, and this release knows versions up to {known}. "
        "Use the release that wrote it, or a later one."
    )
