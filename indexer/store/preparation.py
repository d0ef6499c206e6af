"""The work on a document that needs no lock: reading, tagging and building its record."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from indexer.documents.options import DEFAULT_OPTIONS, ReadOptions
from indexer.documents.tree import Document, Failure
from indexer.errors import DocumentError, IndexerError
from indexer.store.collection import Collection
from indexer.store.entry import Entry
from indexer.store.labelling import apply_labels
from indexer.store.ledger import Holding, page_ranges
from indexer.store.profile import Profile
from indexer.store.steps import Apply
from indexer.store.uploads import Uploads, read_upload
from indexer.store.writing import Prepared
from indexer.tagging.result import Tagging
from indexer.workers import still_working, stop_clock

if TYPE_CHECKING:
    from indexer.documents.tables import Row


@dataclass(slots=True)
class Job:
    holding: Holding  # as it will be, but for what tagging finds
    action: str  # "added", "updated", "moved" or "retagged"
    size: int  # roughly, of its text
    document: Document | None = None
    path: str = ""
    row: "Row | None" = None  # what a catalogue says about the file
    options: ReadOptions = DEFAULT_OPTIONS
    twin: str = ""  # a stored document that may be the same, and save the work
    from_file: str | None = None  # the file that the id is taken from


# A string is the cause of a failure. None is a document that left before it could be tagged anew.
Outcome = Prepared | str | None


class Preparer:
    """One to a process, and not thread-safe."""

    def __init__(self, collection: Collection, profile: Profile, steps: Sequence[Apply]) -> None:
        self._collection, self._profile, self._steps = collection, profile, steps
        self._tagger = collection.new_tagger(profile)

    def __call__(self, jobs: list[Job]) -> list[Outcome]:
        try:
            return self._prepare(jobs)
        except Exception as error:
            if isinstance(error, IndexerError | OSError):
                raise  # the engine's or the disk's: the next document would fare no better
            if len(jobs) > 1:
                return [outcome for job in jobs for outcome in self([job])]
            return [f"could not be processed ({type(error).__name__}: {error})"]

    def _prepare(self, jobs: list[Job]) -> list[Outcome]:
        stop_clock()
        twins = self._twins(jobs)
        loaded = [self._load(job, twins.get(job.twin)) for job in jobs]
        stop_clock()  # the limit is for parsers; a wiki's first use may take hours
        documents = [item for item in loaded if isinstance(item, Document)]
        taggings = iter(self._tagger.tag_many(documents))
        results = [
            make_entry(item, next(taggings), job.holding, self._collection, self._profile)
            if isinstance(item, Document)
            else item
            for job, item in zip(jobs, loaded, strict=True)
        ]
        for apply in self._steps:
            apply([item for item in results if isinstance(item, Entry)])
        return [
            _prepared(job, item) if isinstance(item, Entry) else item
            for job, item in zip(jobs, results, strict=True)
        ]

    def _twins(self, jobs: list[Job]) -> dict[str, Entry]:
        wanted = {job.twin for job in jobs if job.twin}
        return self._collection.get(wanted) if wanted else {}

    def _load(self, job: Job, twin: Entry | None) -> Entry | Document | str | None:
        holding = job.holding
        if job.action == "retagged":
            if twin:  # a run that was killed may have left the ledger behind the record
                job.holding = Holding.of(twin)
            return twin.document if twin else None
        if twin and (twin.source["hash"], twin.source["extras"]) == (holding.hash, holding.extras):
            document = replace(twin.document, id=holding.id)
            if twin.source["stamp"] != self._profile.stamp(twin.tagging.lang):
                return document
            source = holding._replace(stamp=twin.source["stamp"]).source()
            tagging = replace(twin.tagging, id=holding.id)
            return replace(twin, document=document, tagging=tagging, source=source)
        try:
            document = job.document or self._read(job)
        except DocumentError as error:
            return str(error)
        document.id, document.line = holding.id, None
        return document

    def _read(self, job: Job) -> Document:
        if job.holding.kind != "upload":
            still_working()
            return _read_file(job)
        if not (upload := Uploads(self._collection).get(job.holding.id)):
            raise DocumentError("the upload is no longer stored")
        still_working()
        return read_upload(upload)


def make_entry(
    document: Document, tagging: Tagging, holding: Holding, collection: Collection, profile: Profile
) -> Entry:
    source = holding._replace(stamp=profile.stamp(tagging.lang)).source()
    entry = Entry(document, tagging, source=source, indexed_at=time.time())
    apply_labels(entry, collection, profile)
    return entry


def start_preparer(
    open_collection: Callable[[], Collection], profile: Profile, steps: Sequence[Apply]
) -> Preparer:
    return Preparer(open_collection(), profile, steps)


def _read_file(job: Job) -> Document:
    from indexer.documents.catalogue import apply_row
    from indexer.documents.sources import read_documents

    (document,) = read_documents(Path(job.path), job.options, still_working)
    if isinstance(document, Failure):
        raise DocumentError(document.reason)
    if job.row:
        apply_row(document, job.row, job.options)
    elif not document.text:
        raise DocumentError(needs_ocr(page_ranges(document.pages_needing_ocr)))
    return document


def needs_ocr(pages: str) -> str:
    return f"needs OCR for page{'' if pages.isdigit() else 's'} {pages}, which Tesseract does"


def _prepared(job: Job, entry: Entry) -> Prepared:
    prepared = Prepared.of(entry)
    prepared.holding = prepared.holding._replace(
        signature=job.holding.signature, moved_from=job.holding.moved_from
    )
    prepared.from_file = job.from_file
    return prepared
