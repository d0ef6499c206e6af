"""Removing the documents whose files or records are gone, and only those."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from indexer.batches import batches
from indexer.store.ledger import Holding
from indexer.store.roots import is_gone
from indexer.sync.large_removals import large_removals
from indexer.sync.request import Removal
from indexer.sync.scopes import id_and_above
from indexer.sync.state import RunState


def doom_the_gone(state: RunState) -> None:
    """Mark in the survey what is to go."""
    for holding in state.survey.moved_away():
        path = state.locate(holding)
        # Outside the paths given, a copy on another drive must not pass for a move.
        if is_gone(path) if state.scope_of(holding.file) else state.is_deleted(path):
            state.survey.doom(holding.id, moved=True)
    judge = _Judge(state)
    for holding in state.survey.unseen():
        if judge.is_due(holding):
            state.survey.doom(holding.id, asked=judge.is_asked_for(holding))
    for removal in list(large_removals(state.survey, state.tables_read)):
        _confirm(state, removal)
    for file, count in judge.in_doubt.items():
        state.report.notes.append(
            f"Records no longer found in {file}: {count:,}. They stay until all of it can be read."
        )


def _confirm(state: RunState, removal: Removal) -> None:
    if state.request.dry_run:
        state.report.notes.append(f'Removing so much of "{removal.root}" will need confirmation.')
    elif not state.request.confirm(removal):
        state.report.unconfirmed.append(removal)
        state.survey.spare(removal.root)
        state.unfinished_files.update(
            f for f in state.tables_read if removal.root in id_and_above(f)
        )


class _Judge:
    def __init__(self, state: RunState) -> None:
        self._state = state
        self._fate = lru_cache(1024)(self._fate_of_file)
        self.in_doubt: Counter[str] = Counter()

    def is_due(self, holding: Holding) -> bool:
        state = self._state
        if holding.file in state.tables_in_doubt:
            self.in_doubt[holding.file] += 1
            return False
        if holding.file in state.tables_read:
            return holding.id not in state.failed_records
        fate = self._fate(holding.file, holding.place)
        if isinstance(fate, Path):
            state.report.kept[str(fate)] += 1
        return fate is True

    def is_asked_for(self, holding: Holding) -> bool:
        state = self._state
        if holding.file in state.tables_read:
            return holding.file in state.emptied_tables
        path, scope = state.locate(holding), state.scope_of(holding.file)
        return bool(scope and state.is_left_out(path, scope)) or state.is_away(path.parent)

    def _fate_of_file(self, file: str, place: str) -> bool | Path:
        """Tell whether the file's documents go, or give the absent folder that saves them."""
        state = self._state
        if not (scope := state.scope_of(file)):
            return False
        path = state.roots.locate(file, place)
        if state.is_left_out(path, scope) or state.is_deleted(path):
            return True
        if not state.is_away(folder := path.parent):
            return False
        while folder != scope.path and folder != folder.parent and state.is_away(folder.parent):
            folder = folder.parent
        return folder


def remove_the_doomed(state: RunState) -> None:
    for moved in (True, False):
        for batch in batches(state.survey.doomed(moved), 5000):
            ids = (
                [holding.id for holding in batch]
                if state.request.dry_run
                else _delete(state, batch)
            )
            for id in () if moved else ids:
                state.done("removed", id)


def _delete(state: RunState, holdings: list[Holding]) -> list[str]:
    for file in _tables_of(holdings):
        state.open_table(file)
    state.save_notes()
    ids = state.ledger.disown(holdings)
    state.collection.index.write(delete=ids)
    state.ledger.forget(ids)
    return ids


def _tables_of(holdings: Iterable[Holding]) -> set[str]:
    return {holding.file for holding in holdings if holding.kind == "record"}


def close_tables(state: RunState) -> None:
    """Trust the signatures of the files whose records are now all as they should be."""
    state.ledger.put_tables(
        {
            file: replace(table, whole=False) if file in state.unfinished_files else table
            for file, table in state.tables_read.items()
            if file in state.opened_tables or table != state.tables.get(file)
        }
    )
