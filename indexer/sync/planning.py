"""Going through everything that a run covers, and giving the work that it needs."""

import os
from collections.abc import Callable, Iterator
from pathlib import PurePath

from indexer.batches import WRITE_BYTES
from indexer.documents.formats import holds_records
from indexer.documents.walking import FoundFile, Walk, files_under, is_hidden, os_cause
from indexer.store.preparation import Job
from indexer.store.roots import signature
from indexer.store.uploads import Uploads
from indexer.sync.catalogues import Catalogues
from indexer.sync.files import FilePlanner
from indexer.sync.scopes import Scope
from indexer.sync.state import RunState
from indexer.sync.tables import TablePlanner


def plan(state: RunState, catalogues: Catalogues, on_file: Callable[[], object]) -> Iterator[Job]:
    files, tables = FilePlanner(state, catalogues), TablePlanner(state)
    for scope in state.scopes:
        for file in _files_in(scope, state):
            on_file()
            if file.path in state.catalogue_paths:
                continue
            id, place = state.roots.identify(file.path)
            facts = signature(file.size, file.modified_ns, file.changed_ns)
            if not catalogues.in_use and state.survey.see_untouched(id, place, facts):
                state.report.unchanged += 1
            elif holds_records(PurePath(id)):
                yield from tables.plan(file, id, place, facts)
            elif job := files.plan(file, id, place, facts):
                yield job
    yield from tables.plan_contested()
    yield from _unfinished_uploads(state)


def count_files(state: RunState) -> int:
    return sum(
        sum(1 for _ in _walk(scope, state, Walk())) if scope.is_folder else 1
        for scope in state.scopes
    )


def _walk(scope: Scope, state: RunState, found: Walk) -> Iterator[FoundFile]:
    under = "/".join(scope.path.relative_to(scope.root_path).parts)
    return files_under(scope.root_path, state.profile.excludes, under, found)


def _files_in(scope: Scope, state: RunState) -> Iterator[FoundFile]:
    if not os.path.exists(scope.path):  # noqa: PTH110 - never raises
        return
    if scope.is_folder:
        yield from _walk(scope, state, found := Walk())
        for failure in found.unreadable:
            id = f"{scope.root}/{failure.id}".rstrip("/")
            state.fail(id, failure.reason, id)
        state.report.unsupported.update(PurePath(name).suffix.lower() for name in found.unsupported)
    elif is_hidden(scope.path.name) or state.is_left_out(scope.path, scope):
        state.report.notes.append(f"{scope.id} is hidden, excluded or a catalogue: skipped.")
    else:
        try:
            facts = scope.path.stat()
        except OSError as error:
            state.fail(scope.id, os_cause(error), scope.id)
            return
        yield FoundFile(str(scope.path), "", facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns)


def _unfinished_uploads(state: RunState) -> Iterator[Job]:
    for upload in Uploads(state.collection).holdings():
        known = state.survey.get(upload.id)
        if known and (known.withdrawn or known.holding.kind != "upload"):
            continue
        old = known.holding if known else None
        if not old or old.pending or not old.has_content_of(upload):
            yield Job(upload, "updated" if old and old.stamp else "added", WRITE_BYTES)


def plan_retagging(state: RunState) -> Iterator[Job]:
    """Give every document, in the paths or not, that is tagged otherwise than the rest."""
    for lang in state.survey.languages():
        for holding in state.survey.stale(lang, state.profile.stamp(lang)):
            yield Job(holding, "retagged", holding.size, twin=holding.id)
