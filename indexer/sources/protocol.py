"""What a source of documents can do: say what has changed since a cursor."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from indexer.documents.tree import Deletion, Document, Failure
from indexer.store.collection import Collection
from indexer.store.ledger import Holding, Kind, Problem
from indexer.store.profile import Profile

Cursor = Any  # JSON of the source's own choosing; None before its first run
# Gives the ids of a source's stored records that it has not yielded so far in this run.
UnlistedIds = Callable[[], Iterable[str]]


class Checkpoint(NamedTuple):
    """The cursor is saved once all earlier changes are stored. An id may come again after it."""

    cursor: Cursor


class Listing(NamedTuple):
    """What follows is all that the source has, so any other document of its is removed.

    A `Failure` with no record id calls the removal off. The cursor, if any, is saved afterwards.
    """

    cursor: Cursor = None


class Note(NamedTuple):
    """A sentence for the report."""

    text: str


class Unsupported(NamedTuple):
    """A file that is skipped for its format."""

    ending: str
    folder: str = ""  # its id


class Item(ABC):
    """A document that is costly to read. Sync reads it only if it changed, and may pickle it."""

    holding: Holding  # its `hash` may be left to `content_hash`
    size: int  # in bytes
    keeps_extras = False  # what `holding.extras` stands for could not be read; keep what is stored

    @property
    def format(self) -> str | None:
        """Name the format, as far as that is known without reading."""
        return None

    def content_hash(self) -> str:
        """Raises DocumentError."""
        return self.holding.hash

    @abstractmethod
    def read(self, collection: Collection) -> Document:
        """Raises DocumentError."""

    def as_source(self, unlisted: UnlistedIds) -> "Source | None":
        """Give the source of its records, if it holds many documents."""
        return None


# A Document is new, changed or neither: sync finds out which. It needs an id. A Failure is of one
# record, if it has a `record_id`, else of the source. A Problem is reported as it is. A Deletion
# is made without a question.
Change = Document | Item | Deletion | Checkpoint | Listing | Failure | Problem | Note | Unsupported


@dataclass(frozen=True, slots=True)
class Absence:
    """Why a document's file was not listed. All false means that nothing is known."""

    is_gone: bool = False
    is_excluded: bool = False
    away: str = ""  # the missing, unreadable or empty folder that it lay in


class Source(ABC):
    """A new source needs a `name` and `changes`. The rest serves those that are made of files."""

    name = ""  # of the owner of its records, and of its cursor; empty if it yields only items
    kind: Kind = "external"
    place = ""  # see Holding.place

    @abstractmethod
    def changes(self, cursor: Cursor) -> Iterable[Change]:
        """Give what is new, changed or deleted since the cursor. Giving more does no harm.

        Raising DocumentError is the same as ending with a Failure.
        """

    def rewound(self, cursor: Cursor) -> Cursor:
        """Give a cursor from which everything comes again, as is needed when documents are lost."""
        return None

    def prepare(self, profile: Profile) -> None:  # noqa: B027 - most have nothing to do
        """Put into the profile what the collection must remember, or raise before any write.

        It may run more than once.
        """

    def place_of(self, record: Document) -> str:
        """Say where a person finds the record."""
        return self.name

    def count_items(self) -> int:
        """Give the number of items to come, for a progress bar, or 0."""
        return 0

    def covers(self, file: str) -> bool:
        """Tell whether this run decides on the documents and problems of this `Holding.file`."""
        return file == self.name != ""

    def absence(self, holding: Holding) -> Absence:
        return Absence()

    def has_content(self, holding: Holding, hash: str) -> bool:
        """Tell whether the holding's file has this content now."""
        return False
