"""Deciding what to do about the records of a CSV or JSON Lines file.

An id belongs to the first file that brings it, until that file no longer holds it. A record whose
id another file has is therefore put off until every file has been read.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import orjson
import xxhash

from indexer.documents.options import ReadOptions
from indexer.documents.tree import Document, Failure
from indexer.documents.walking import FoundFile, os_cause
from indexer.store.ledger import Holding, Table
from indexer.store.preparation import Job
from indexer.store.roots import file_hash, is_gone
from indexer.store.writing import repeated_id
from indexer.sync.choices import with_columns
from indexer.sync.cut_rows import (
    CUT_ROW,
    ends_within_character,
    may_end_within_row,
    seems_cut,
)
from indexer.sync.state import RunState


@dataclass(frozen=True, slots=True)
class _File:
    id: str
    place: str
    path: Path
    options: ReadOptions

    def read(self) -> Iterator[Document | Failure]:
        from indexer.documents.sources import read_documents

        return read_documents(self.path, self.options)

    def holding(self, document: Document) -> Holding:
        words = orjson.dumps([document.title, document.text])
        fields = replace(document, text="", blocks=[], line=None)
        rest = orjson.dumps(fields, list, orjson.OPT_SORT_KEYS)  # columns may change places
        hashes = xxhash.xxh3_128_hexdigest(words), xxhash.xxh3_64_hexdigest(rest)
        return Holding(document.id, "record", self.id, self.place, *hashes)


class TablePlanner:
    def __init__(self, state: RunState) -> None:
        self._state, self._survey = state, state.survey
        self._options_by_hash = {table.hash: table.options for table in state.tables.values()}
        self._contesting: dict[str, _File] = {}

    def plan(self, found: FoundFile, id: str, place: str, facts: str) -> Iterator[Job]:
        state = self._state
        if id in state.tables_read:  # the paths that were given overlap
            return
        old = state.tables_read[id] = state.tables.get(id, Table())
        try:
            hash = old.hash if facts and facts == old.signature else file_hash(Path(found.path))
        except OSError as error:
            state.tables_in_doubt.add(id)
            state.fail(id, os_cause(error), id)
            return
        remembered = old.options or self._options_by_hash.get(hash, {})  # the file may have moved
        options = with_columns(ReadOptions.from_json(remembered), state.request.columns)
        new = Table(options.to_json(), hash, facts, whole=True)
        if replace(old, signature=facts) == new and self._survey.is_settled(id):
            live, withdrawn = self._survey.see_file(id)
            state.report.unchanged += live
            state.report.withdrawn += withdrawn
            state.tables_read[id] = new
            return
        state.open_table(id)
        file = _File(id, place, Path(found.path), options)
        for item in self._unless_cut(file):
            if isinstance(item, Failure):
                self._note_failure(file, item)
                continue
            state.tables_read[id] = new  # columns are remembered only once they have given a record
            if job := self._plan_record(file, item):
                yield job
        if state.tables_read[id] is not new and id not in state.unfinished_files:
            self._note_empty(id)

    def _unless_cut(self, file: _File) -> Iterator[Document | Failure]:
        last, is_open = None, may_end_within_row(file.path)
        if is_open and ends_within_character(file.path):
            yield Failure(file.id, CUT_ROW)
            return
        for item in file.read():
            if last:
                yield last
            last = item
        if last and is_open:
            if isinstance(last, Failure):
                last = last._replace(record_id=None)
            elif seems_cut(last, self._survey.unseen_ids(file.id), self._state.collection):
                last = Failure(file.id, f"line {last.line}: {CUT_ROW}")
        if last:
            yield last

    def _note_empty(self, id: str) -> None:
        """An export that went wrong looks just like a list that was emptied on purpose."""
        self._state.unfinished_files.add(id)
        self._state.emptied_tables.add(id)
        if not self._state.request.prune:
            self._state.tables_in_doubt.add(id)
            self._state.fail(id, "empty: it holds no records", id)

    def _note_failure(self, file: _File, failure: Failure) -> None:
        id = failure.record_id
        self._state.fail(
            id or file.id, f"{file.id}, {failure.reason}" if id else failure.reason, file.id
        )
        if id is None:
            self._state.tables_in_doubt.add(file.id)
        elif (known := self._survey.get(id)) and known.holding.file == file.id:
            self._state.failed_records.add(id)

    def _plan_record(self, file: _File, document: Document) -> Job | None:
        known, new = self._survey.get(document.id), file.holding(document)
        old = known.holding if known else None
        if known and known.withdrawn:
            self._state.report.withdrawn += 1
            return None
        if known and known.seen:
            self._refuse(file, document, known.holding)
            return None
        if old and old.file != file.id:
            self._survey.contest(file.id, document.id)
            self._contesting[file.id] = file
            return None
        if not old:
            self._survey.put(new._replace(pending=True))
            return Job(new, "added", len(document.text), document)
        self._survey.see(old.id)
        if old.has_content_of(new) and not old.pending:
            self._state.report.unchanged += 1
            return None
        return Job(new, "updated" if old.stamp else "added", len(document.text), document)

    def plan_contested(self) -> Iterator[Job]:
        """Read those files again, so that their records need not wait in memory."""
        for file in self._contesting.values():
            for item in file.read():
                if isinstance(item, Failure) or not self._survey.is_contested(file.id, item.id):
                    continue
                if job := self._take(file, item):
                    yield job

    def _take(self, file: _File, document: Document) -> Job | None:
        known, new = self._survey.get(document.id), file.holding(document)
        assert known is not None
        old = known.holding
        if known.seen or not self._has_let_go(old, is_same=old.hash == new.hash):
            self._refuse(file, document, old)
            return None
        self._survey.put(old._replace(file=file.id, place=file.place, pending=True))
        self._state.open_table(old.file)
        action = "moved" if old.hash == new.hash else "updated"
        return Job(new, action, len(document.text), document, twin=old.id, from_file=old.file)

    def _has_let_go(self, old: Holding, is_same: bool) -> bool:
        """Where that is in doubt, only the same record may take the id, for that loses nothing."""
        state = self._state
        if old.kind != "record" or old.id in state.failed_records:
            return False
        if old.file in state.tables_read:
            return is_same or old.file not in state.tables_in_doubt
        path, scope = state.locate(old), state.scope_of(old.file)
        if scope and state.is_left_out(path, scope):
            return True
        return is_gone(path) if is_same else state.is_deleted(path)

    def _refuse(self, file: _File, document: Document, holder: Holding) -> None:
        cause = repeated_id(holder)
        if holder.file == file.id:
            cause = "repeated id: an earlier record of this file has it, and is kept"
        elif holder.file and not self._state.scope_of(holder.file):
            cause += "; if it has moved from there, index both files together"
        self._state.fail(document.id, f"{file.id}, line {document.line}: {cause}", file.id)
