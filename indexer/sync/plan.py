"""Turning a source's changes into jobs, by comparing them with the ledger.

An id belongs to the first source that brings it, until that source no longer has it. A record whose
id another source has therefore waits until every source has been read.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import PurePath

from indexer.documents.ocr import ocr_available
from indexer.documents.tree import Deletion, Document, Failure
from indexer.errors import DocumentError
from indexer.sources import protocol
from indexer.sources.protocol import Checkpoint, Item, Source
from indexer.sources.records import checked, holding_of
from indexer.store.fingerprints import HashedText
from indexer.store.ledger import Holding, Omission, Problem, SavedCursor
from indexer.store.writing import repeated_id
from indexer.sync.inventory import Known
from indexer.sync.preparation import Action, Job
from indexer.sync.state import RunState, Visit
from indexer.sync.waiting import Waiting


class Planner:
    def __init__(self, state: RunState, on_item: Callable[[], object]) -> None:
        self._state, self._inventory, self._on_item = state, state.inventory, on_item
        self._can_ocr = cache(ocr_available)
        self._contested: Waiting[tuple[Holding, Document]] = Waiting()

    def plan(self, source: Source) -> Iterator[Job | Checkpoint]:
        """At a checkpoint, the caller must finish all earlier jobs before it asks for more."""
        yield from self._plan_source(source)
        yield from filter(None, (self._take(*record) for record in self._contested.drain()))

    def _plan_source(self, source: Source) -> Iterator[Job | Checkpoint]:
        state, name = self._state, source.name
        if name in state.visits:  # the paths that were given overlap
            return
        visit = Visit(source, state.cursors.get(name, SavedCursor(source.kind)))
        if name:
            state.visits[name] = visit
        # After a checkpoint, a pending record comes again anyway.
        is_settled = source.kind != "record" or self._inventory.is_settled(name)
        cursor = visit.cursor.cursor
        if not (visit.cursor.is_trusted and is_settled):
            cursor = source.rewound(cursor)
        try:
            yield from self._plan_changes(source, cursor, visit)
        except DocumentError as error:
            self._note_failure(source, Failure(name, str(error)), visit)
        if visit.is_listing and not (visit.records or name in state.failed_files):
            # An export that went wrong looks just like a list that was emptied on purpose.
            if not state.request.prune:
                self._note_failure(source, Failure(name, "empty: it holds no records"), visit)
        elif name and not (visit.is_listing or visit.is_in_doubt):
            live, withdrawn = self._inventory.see_rest(name)
            state.report.unchanged += live
            state.report.withdrawn += withdrawn

    def _plan_changes(
        self, source: Source, cursor: protocol.Cursor, visit: Visit
    ) -> Iterator[Job | Checkpoint]:
        state, listed = self._state, None
        for change in source.changes(cursor):
            match change:
                case Document():
                    visit.records += 1
                    if listed is not None:  # only once it has given a record
                        visit.cursor = SavedCursor(source.kind, listed, is_trusted=True)
                        visit.awaits_success, listed = True, None
                    if job := self._plan_record(source, change):
                        yield job
                case Item():
                    yield from self._plan_item(change)
                case Checkpoint():
                    visit.cursor = SavedCursor(source.kind, change.cursor, is_trusted=True)
                    if source is state.source:  # a table's can wait until the end
                        yield change
                case protocol.Listing():
                    visit.is_listing, listed = True, change.cursor
                    visit.cursor = replace(visit.cursor, is_trusted=False)
                    state.distrust_cursor(source.name)
                    state.unsolved.clear()
                case Deletion():
                    self._note_deletion(source, change.id)
                case Failure():
                    self._note_failure(source, change, visit)
                case Problem():
                    state.fail(change.id, change.reason, change.file)
                case protocol.Note():
                    state.report.notes.append(change.text)
                case protocol.Unsupported():
                    state.report.unsupported[change.ending] += 1
                    state.omissions[Omission("unsupported", *change)] += 1
                case _:
                    raise TypeError(f'The source "{source.name}" gave {change!r:.80}, not a change')

    def _note_failure(self, source: Source, failure: Failure, visit: Visit) -> None:
        state, id, name = self._state, failure.record_id, source.name
        state.fail(id or name, f"{name}, {failure.reason}" if id else failure.reason, name)
        if id is None:
            visit.is_in_doubt = True
        elif (known := self._inventory.get(id)) and known.holding.file == name:
            state.failed_records.add(id)

    def _note_deletion(self, source: Source, id: str) -> None:
        self._state.unsolved.discard(id)
        if (known := self._inventory.get(id)) and known.holding.file == source.name:
            self._inventory.see(id)
            self._state.deleted[id] = known.holding

    def _plan_record(self, source: Source, document: Document) -> Job | None:
        state = self._state
        state.unsolved.discard(document.id)
        try:
            document = checked(document) if source.kind == "external" else document
        except DocumentError as error:
            state.fail(str(document.id or source.name)[:200], str(error), source.name)
            state.failed_records.add(document.id)
            return None
        new, is_back = holding_of(document, source), state.deleted.pop(document.id, None)
        known = self._known(new, new.hash)
        if known and known.withdrawn:
            self._keep_out_record(known, new, document)
        elif known and known.seen == self._inventory.round and not is_back:
            self._refuse(new, document, known.holding)
        elif known and known.holding.file != new.file:
            self._contested.add((new, document))
        else:
            return self._job(new, known, document)
        return None

    def _known(self, new: Holding, hash: str) -> Known | None:
        """A document that was held back as uncertain is judged afresh when it has changed."""
        withdrawal = self._state.withdrawals.get(new.id)
        if withdrawal and withdrawal.role == "uncertain" and withdrawal.holding.hash != hash:
            self._state.lift(withdrawal)
        return self._inventory.get(new.id)

    def _job(self, new: Holding, known: Known | None, content: Document | Item) -> Job | None:
        """Give the job that makes the stored document `new`, if it is not that already."""
        if not known:
            self._inventory.put(new._replace(pending=True))
            return Job(new, "added", content, has_new_text=True)
        old = known.holding
        self._inventory.see(old.id, changed=new.hash != old.hash)
        if old.has_content_of(new) and not old.pending and not (old.ocr and self._can_ocr()):
            self._state.report.unchanged += 1
            if new.signature != old.signature:
                self._state.note_signature(new)
            return None
        if old.stamp and old.hash == new.hash:
            return Job(new._replace(moved_from=old.moved_from), "updated", content)
        return Job(new, "updated" if old.stamp else "added", content, has_new_text=True)

    def _keep_out_record(self, known: Known, new: Holding, document: Document) -> None:
        """Keep up with a withdrawn record's content, by which it is known under another id."""
        state, old = self._state, self._state.withdrawals[new.id]
        state.report.withdrawn += 1
        self._inventory.see(new.id)
        is_same = old.fingerprints and old.holding.has_content_of(new) and not old.is_gone
        if old.holding.kind == new.kind and not is_same:
            latest = old.with_latest(HashedText(document, new).fingerprint())
            state.keep_withdrawn(new.id, replace(latest, holding=new, is_gone=False))

    def _take(self, new: Holding, document: Document) -> Job | None:
        """Give a record an id that another source had, if that has let go of it."""
        known = self._inventory.get(new.id)
        assert known is not None
        old = known.holding
        if known.seen or not self._has_let_go(old, is_same := old.hash == new.hash):
            self._refuse(new, document, old)
            return None
        self._inventory.put(old._replace(file=new.file, place=new.place, pending=True))
        if old.file not in self._state.visits:
            self._state.distrust_cursor(old.file)
        action: Action = "moved" if is_same else "updated"
        return Job(new, action, document, not is_same, twin=old.id, from_file=old.file)

    def _has_let_go(self, old: Holding, is_same: bool) -> bool:
        """Where that is in doubt, only the same record may take the id, for that loses nothing."""
        state = self._state
        if old.kind == state.source.kind == "external":  # as when a repository's address changes
            return is_same
        if old.kind != "record" or old.id in state.failed_records:
            return False
        if visit := state.visits.get(old.file):
            return is_same or not visit.is_in_doubt
        absence = state.source.absence(old)
        return absence.is_excluded or (absence.is_gone if is_same else state.is_deleted(absence))

    def _refuse(self, new: Holding, document: Document, holder: Holding) -> None:
        cause = repeated_id(holder)
        if holder.file == new.file:
            cause = "repeated id: an earlier record of this file has it, and is kept"
        elif holder.kind == new.kind == "record" and not self._state.source.covers(holder.file):
            cause += "; if it has moved from there, index both files together"
        place = self._state.visits[new.file].source.place_of(document)
        self._state.fail(new.id, f"{place}: {cause}", new.file)

    def _plan_item(self, item: Item) -> Iterator[Job | Checkpoint]:
        self._on_item()
        if self._inventory.see_untouched(item.holding):
            self._state.report.unchanged += 1
            return
        id = item.holding.id
        # A file that was withdrawn as one document stays out, even if it is now read as records.
        is_withdrawn = (it := self._state.withdrawals.get(id)) and it.holding.kind == "file"
        if not is_withdrawn and (table := item.as_source(partial(self._inventory.unseen_ids, id))):
            yield from self._plan_source(table)
        elif job := self._plan_single(item):
            yield job

    def _plan_single(self, item: Item) -> Job | None:
        state, new = self._state, item.holding
        known = self._inventory.get(new.id)
        old = known.holding if known else None
        if known and known.holding.file != new.file and not known.withdrawn:
            state.fail(new.id, repeated_id(known.holding), new.file)
            return None
        if known and known.seen:  # the paths that were given overlap
            return None
        try:
            is_untouched = old and new.signature and new.signature == old.signature
            new = new._replace(hash=old.hash if old and is_untouched else item.content_hash())
        except DocumentError as error:
            self._inventory.see(new.id)
            if known and known.withdrawn:
                state.report.withdrawn += 1
            else:
                state.fail(new.id, str(error), new.file)
            return None
        if (known := self._known(new, new.hash)) and known.withdrawn:
            return self._keep_out_item(new.id, new, item)
        keeps_extras = known and known.holding.extras and item.keeps_extras
        if known and keeps_extras:
            new = new._replace(extras=known.holding.extras)
        if not (job := self._job(new, known, item)):
            return None
        job.twin = new.id if keeps_extras else ""
        return self._traced(job, item) if job.has_new_text and new.kind == "file" else job

    def _keep_out_item(self, old_id: str, new: Holding, item: Item) -> Job | None:
        """Follow a withdrawn file to its new content or path. A job takes its fingerprint."""
        state, old = self._state, self._state.withdrawals[old_id]
        state.report.withdrawn += 1
        self._inventory.see(new.id, changed=new.hash != old.holding.hash)
        if old.holding.kind != new.kind:
            return None
        where = {name: getattr(new, name) for name in ("id", "file", "place")}
        now = old.holding._replace(**where, hash=new.hash, signature=new.signature)
        is_current = old.fingerprints and old.holding.hash == new.hash
        # New content is noted only with its fingerprint, so that a kill cannot part the two.
        if now != old.holding and (is_current or new.id != old_id):
            moves = old.moves + (new.id != old_id)
            state.keep_withdrawn(old_id, replace(old, holding=now, moves=moves, is_gone=False))
        return None if is_current else Job(now, "fingerprint", item)

    def _traced(self, job: Job, item: Item) -> Job | None:
        """Find out whether the file's bytes came from another path."""
        new = job.holding
        for known in self._inventory.once_held(new.hash, new.id.rpartition("/")[2]):
            old = known.holding
            if old.id == new.id or not old.stamp or self._state.source.has_content(old, new.hash):
                continue
            self._inventory.pair(old.id)
            if known.withdrawn:  # if it has replaced another document, it is compared later
                return job if job.action == "updated" else self._keep_out_item(old.id, new, item)
            is_read_alike = PurePath(old.id).suffix == PurePath(new.id).suffix and not old.ocr
            twin = old.id if is_read_alike else job.twin
            return Job(new._replace(moved_from=old.id), "moved", item, twin=twin)
        return job


def plan_retagging(state: RunState) -> Iterator[Job]:
    """Give every document, of this source or not, that is tagged otherwise than the rest."""
    for lang in state.inventory.languages():
        for holding in state.inventory.stale(lang, state.profile.stamp(lang)):
            yield Job(holding, "retagged", twin=holding.id)
