"""How the bookshelf and the lexicons, which are derived from the documents, keep in step.

What is withdrawn, erased or rejected must be gone from them. So they give it up before the edit is
written: a kill between the two writes then hides too much, and never too little.
"""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from collections.abc import Collection as Many
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, Protocol

from indexer.batches import batches
from indexer.engine.queries import ID_KEY, OneOf, Search, id_key
from indexer.errors import EngineError, IndexerError
from indexer.store.collection import Collection
from indexer.store.entry import Entry

Apply = Callable[[list[Entry]], None]

_POSTPONED = "The shelves and lexicons will catch up at the next `index`: %s"
_log = logging.getLogger("indexer")


@dataclass(frozen=True, slots=True)
class Edit:
    """One change that a person makes to any number of documents."""

    action: Literal["correct", "withdraw", "erase", "restore"]
    ids: Many[str]
    rejected: Many[str] = ()  # the names of the labels that a correction rejects
    spares_subjects: bool = False  # it changes nothing that a vocabulary learns from

    @property
    def removes(self) -> bool:
        return self.action in ("withdraw", "erase")


class Step(Protocol):
    """Making one costs nothing."""

    @property
    def apply(self) -> Apply:
        """Sets fields of a batch of entries in place. It is pickled, and runs in the workers."""

    def finish(self) -> None:
        """Catch up with every change to the documents, and migrate what an older release stored.

        Call it at the end of every indexing run, also of one that only removed documents or found
        nothing to do, after an import or an upgrade, and before an export. If nothing has changed,
        it is quick and writes nothing.
        """

    def before_edit(self, edit: Edit) -> None:
        """Give up all that the edit will take away. The documents are still as they were."""

    def after_edit(self, edit: Edit) -> None:
        """Catch up with the edit's documents as they now are, whether or not it was written."""


# Gives the steps when they are first needed.
LoadSteps = Callable[[], Sequence[Step]]


@contextmanager
def keeping_in_step(steps: Sequence[Step], edit: Edit) -> Iterator[None]:
    """Wrap the writes of an edit. If entering fails, the edit must not be written."""
    try:
        for step in steps:
            step.before_edit(edit)
        yield
    finally:
        catch_up(steps, edit)


def catch_up(steps: Sequence[Step], edit: Edit) -> None:
    """Call `after_edit`, which is all that a restore needs. A failure is only logged."""
    for step in steps:
        try:
            step.after_edit(edit)
        except (IndexerError, OSError) as error:
            _log.warning(_POSTPONED, error)


def finish_if_allowed(steps: Sequence[Step]) -> None:
    """Call `finish` for somebody who may have no right to write. A failure is only logged."""
    for step in steps:
        try:
            step.finish()
        except (EngineError, OSError) as error:
            _log.warning(_POSTPONED, error)


def version_of(entry: Entry) -> int:
    """Give a number that changes when a document is indexed again, but not by a correction."""
    return round(entry.indexed_at * 1000)  # as the field `recency`


def versions_of(collection: Collection, ids: Iterable[str]) -> dict[str, int]:
    """Give the version of each of these documents that exists, without reading its record."""
    versions: dict[str, int] = {}
    for batch in batches(ids, 5000):
        by_key = {id_key(id): id for id in batch}
        search = Search(OneOf("id", batch), len(batch), count=False, columns=[ID_KEY, "recency"])
        found = zip(*collection.index.search(search).columns, strict=True)
        versions |= {by_key[key]: version for key, version in found}
    return versions
