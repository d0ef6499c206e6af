"""The work on a document that needs no lock: reading, tagging and building its record."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from indexer.documents.tree import Document
from indexer.errors import DocumentError, IndexerError
from indexer.sources.protocol import Item
from indexer.store.collection import Collection
from indexer.store.entry import Entry
from indexer.store.fingerprints import Fingerprint, HashedText
from indexer.store.labelling import apply_labels
from indexer.store.ledger import Holding
from indexer.store.profile import Profile
from indexer.store.steps import Apply
from indexer.store.writing import Prepared
from indexer.tagging.result import Tagging
from indexer.workers import still_working, stop_clock

TagMany = Callable[[Sequence[Document]], list[Tagging]]
# The last only reads a withdrawn file, to know it again.
Action = Literal["added", "updated", "moved", "retagged", "fingerprint"]
_SAFE_BYTES = 2_000_000


def needs_worker(format: str | None, size: int) -> bool:
    """Tell whether work on so many bytes of this format must be in a process that may die.

    Only plain text is read by our own code, in linear time. A large text may exhaust the memory.
    """
    return format != "text" or size >= _SAFE_BYTES


@dataclass(slots=True)
class Job:
    holding: Holding  # as it will be, but for what tagging finds
    action: Action
    content: Item | Document | Entry | None = None  # unread, read, or tagged earlier
    has_new_text: bool = False  # so it may be a withdrawn or corrected document under another id
    twin: str = ""  # a stored document that may be the same, and save the work
    from_file: str | None = None  # the file that the id is taken from

    @property
    def size(self) -> int:
        """Give roughly the bytes that it works on."""
        if isinstance(self.content, Item):
            return self.content.size
        return len(self.content.text) if isinstance(self.content, Document) else self.holding.size

    @property
    def needs_worker(self) -> bool:
        format = self.content.format if isinstance(self.content, Item) else "text"
        return needs_worker(format, self.size)


# A string is the cause of a failure. None is a document that left before it could be tagged anew.
Outcome = Prepared | Fingerprint | str | None


class Preparer:
    """Not thread-safe. Without `tag_many`, it makes a tagger when it first needs one."""

    def __init__(
        self,
        collection: Collection,
        profile: Profile,
        steps: Sequence[Apply],
        tag_many: TagMany | None = None,
    ) -> None:
        self._collection, self._profile, self._steps = collection, profile, steps
        self._given_tagger = tag_many

    def __call__(self, jobs: list[Job]) -> list[Outcome]:
        """Do the jobs, blaming a fault in our own code on the one document that meets it."""
        try:
            return self.prepare(jobs)
        except Exception as error:
            if isinstance(error, IndexerError | OSError):
                raise  # the engine's or the disk's: the next document would fare no better
            if len(jobs) > 1:
                return [outcome for job in jobs for outcome in self([job])]
            return [f"could not be processed ({type(error).__name__}: {error})"]

    def prepare(self, jobs: list[Job]) -> list[Outcome]:
        stop_clock()
        wanted = {job.twin for job in jobs if job.twin}
        twins = self._collection.get(wanted) if wanted else {}
        loaded = [self._load(job, twins.get(job.twin)) for job in jobs]
        stop_clock()  # the limit is for parsers; a wiki's first use may take hours
        documents = [item for item in loaded if isinstance(item, Document)]
        if self._profile.encoder:
            self._lend_vectors(jobs, loaded)
        taggings = iter(self._tag_many(documents) if documents else ())
        results = [
            self._entry(item, next(taggings), job.holding) if isinstance(item, Document) else item
            for job, item in zip(jobs, loaded, strict=True)
        ]
        if new := [x for x, was in zip(results, loaded, strict=True) if x is not was]:
            apply_labels([x for x in new if isinstance(x, Entry)], self._collection, self._profile)
        for apply in self._steps:
            apply([item for item in results if isinstance(item, Entry)])
        return [
            _prepared(job, item) if isinstance(item, Entry) else item
            for job, item in zip(jobs, results, strict=True)
        ]

    def _lend_vectors(self, jobs: list[Job], loaded: Sequence[object]) -> None:
        """Give a document that was read again its stored vectors, for its unchanged passages."""
        read = {
            job.twin or job.holding.moved_from or job.holding.id: item
            for job, item in zip(jobs, loaded, strict=True)
            if isinstance(item, Document) and not item.vectors
        }
        if read and self._collection.exists():
            for id, record in self._collection.index.get(read, ["vectors"]).items():
                read[id].vectors = record.get("vectors", "")

    @cached_property
    def _tag_many(self) -> TagMany:
        return self._given_tagger or self._collection.new_tagger(self._profile).tag_many

    def _load(self, job: Job, twin: Entry | None) -> Entry | Document | Fingerprint | str | None:
        """Give a document if it is yet to be tagged."""
        holding, content = job.holding, job.content
        if content is None:
            if twin:  # a run that was killed may have left the ledger behind the record
                job.holding = Holding.of(twin)
            return twin.document if twin else None
        if isinstance(content, Entry):
            return self._reused(content, holding)
        if twin and (twin.source["hash"], twin.source["extras"]) == (holding.hash, holding.extras):
            return self._reused(twin, holding)
        if isinstance(content, Item):
            still_working()
            try:
                content = content.read(self._collection)
            except DocumentError as error:
                return str(error)
        content.id, content.line = holding.id, None
        return (
            HashedText(content, holding).fingerprint() if job.action == "fingerprint" else content
        )

    def _reused(self, entry: Entry, holding: Holding) -> Entry | Document:
        """Give the entry under the holding's id, or only its document if its tagging is stale."""
        document, stamp = replace(entry.document, id=holding.id), entry.source["stamp"]
        if stamp != self._profile.stamp(entry.tagging.lang):
            return document
        tagging, source = replace(entry.tagging, id=holding.id), holding._replace(stamp=stamp)
        return replace(entry, document=document, tagging=tagging, source=source.source())

    def _entry(self, document: Document, tagging: Tagging, holding: Holding) -> Entry:
        source = holding._replace(stamp=self._profile.stamp(tagging.lang)).source()
        return Entry(document, tagging, source=source, indexed_at=time.time())


def start_preparer(
    open_collection: Callable[[], Collection], profile: Profile, steps: Sequence[Apply]
) -> Preparer:
    return Preparer(open_collection(), profile, steps)


def _prepared(job: Job, entry: Entry) -> Prepared:
    prepared = Prepared.of(entry)
    prepared.holding = prepared.holding._replace(
        signature=job.holding.signature, moved_from=job.holding.moved_from
    )
    prepared.from_file = job.from_file
    return prepared
