"""Deciding what to do about a file that is one document."""

from contextlib import suppress
from functools import cache
from pathlib import Path, PurePath

import xxhash

from indexer.batches import WRITE_BYTES
from indexer.documents.catalogue import row_fingerprint
from indexer.documents.formats import format_of
from indexer.documents.limits import MAX_FILE_BYTES, check_size
from indexer.documents.ocr import ocr_available
from indexer.documents.walking import FoundFile, os_cause
from indexer.errors import DocumentError
from indexer.store.ledger import Holding
from indexer.store.preparation import Job
from indexer.store.roots import file_hash, has_content
from indexer.store.writing import repeated_id
from indexer.sync.catalogues import Catalogues
from indexer.sync.state import RunState
from indexer.sync.survey import Known

# Any other format goes to a worker by itself, since its parser is slow and may crash.
_PLAIN_FORMATS = ("text", "markdown")


class FilePlanner:
    def __init__(self, state: RunState, catalogues: Catalogues) -> None:
        self._state, self._survey, self._catalogues = state, state.survey, catalogues
        self._can_ocr = cache(ocr_available)

    def plan(self, file: FoundFile, id: str, place: str, facts: str) -> Job | None:
        state, known = self._state, self._survey.get(id)
        if known and known.holding.file != id and not known.withdrawn:
            state.fail(id, repeated_id(known.holding), id)
            return None
        if known and known.seen:  # the paths that were given overlap
            return None
        old = known.holding if known else None
        job = Job(Holding(id, "file", id, place, "", signature=facts), "", 0, path=file.path)
        extras = self._describe(job, old)
        if known and known.withdrawn:
            self._keep_out(known.holding, file, facts)
            return None
        if not known:
            self._survey.put(job.holding._replace(pending=True))
        try:
            hash = old.hash if old and facts and facts == old.signature else _hash(file)
        except DocumentError as error:
            self._survey.see(id)
            state.fail(id, str(error), id)
            return None
        job.holding = job.holding._replace(hash=hash, extras=extras)
        if old:
            self._survey.see(id, changed=hash != old.hash)
        if old and self._is_current(old, job.holding):
            state.report.unchanged += 1
            if facts != old.signature:
                state.note_signature(job.holding)
            return None
        job.action = "updated" if old and old.stamp else "added"
        job.size = file.size if format_of(PurePath(id)) in _PLAIN_FORMATS else WRITE_BYTES
        return self._traced(job, old)

    def _keep_out(self, old: Holding, file: FoundFile, facts: str) -> None:
        """Keep up with a withdrawn file's content, by which it is known after a move."""
        self._survey.see(old.id)
        self._state.report.withdrawn += 1
        if old.kind == "file" and not (facts and facts == old.signature):
            with suppress(DocumentError):
                self._state.keep_withdrawn(old.id, old._replace(hash=_hash(file), signature=facts))

    def _describe(self, job: Job, old: Holding | None) -> str:
        """Give the job its catalogue row, and return the row's hash."""
        if not (described := self._catalogues.describe(job.holding.id, job.path)):
            return ""
        catalogue, job.row = described
        job.options = catalogue.options
        if job.row:
            return xxhash.xxh3_64_hexdigest(f"{row_fingerprint(job.row)}{job.options}".encode())
        if old and old.extras and catalogue.failures:
            job.twin = old.id  # its row may be one of those that could not be read
            return old.extras
        return ""

    def _is_current(self, old: Holding, new: Holding) -> bool:
        return old.has_content_of(new) and not old.pending and not (old.ocr and self._can_ocr())

    def _traced(self, job: Job, old: Holding | None) -> Job | None:
        """Find out whether the content came from another path."""
        new = job.holding
        if old and old.hash == new.hash and old.stamp:
            job.holding = new._replace(moved_from=old.moved_from)
            return job
        if not (origin := self._origin(new)):
            return job
        self._survey.pair(origin.holding.id)
        if origin.withdrawn:
            if old and old.stamp:  # it has replaced a document that nobody withdrew
                return job
            self._state.keep_withdrawn(origin.holding.id, new)
            self._state.report.withdrawn += 1
            return None
        job.action, job.holding = "moved", new._replace(moved_from=origin.holding.id)
        same_ending = Path(origin.holding.id).suffix == Path(new.id).suffix
        if same_ending and not origin.holding.ocr:
            job.twin = origin.holding.id
        return job

    def _origin(self, new: Holding) -> Known | None:
        for known in self._survey.once_held(new.hash, new.id.rpartition("/")[2]):
            old = known.holding
            if (
                old.id != new.id
                and old.stamp
                and not has_content(self._state.locate(old), new.hash)
            ):
                return known
        return None


def _hash(file: FoundFile) -> str:
    check_size(file.size, MAX_FILE_BYTES)
    try:
        return file_hash(Path(file.path))
    except OSError as error:
        raise DocumentError(os_cause(error)) from None
