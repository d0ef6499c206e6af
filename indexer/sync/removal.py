"""Removing the documents that their sources no longer have, and only those."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from indexer.batches import batches
from indexer.documents.walking import normal_name
from indexer.sources.scopes import id_and_above
from indexer.store.ledger import Holding, Omission
from indexer.sync.inventory import Cause
from indexer.sync.large_removals import large_removals
from indexer.sync.request import Removal
from indexer.sync.state import RunState


def mark_removals(state: RunState) -> None:
    """Mark in the inventory what is to go, asking first where that is much."""
    for holding in state.inventory.moved_away():
        absence = state.source.absence(holding)
        # Outside the paths given, a copy on another drive must not pass for a move.
        if absence.is_gone if state.source.covers(holding.file) else state.is_deleted(absence):
            state.inventory.mark(holding.id, "moved")
    in_doubt: Counter[str] = Counter()
    for holding in state.inventory.unseen():
        if (visit := state.visits.get(holding.file)) and visit.is_in_doubt:
            in_doubt[holding.file] += visit.is_listing
        elif cause := _cause(state, holding):
            state.inventory.mark(holding.id, "expected" if holding.id in state.replaced else cause)
    for removal in list(large_removals(state.inventory, state.visits)):
        _confirm(state, removal)
    for file, count in (+in_doubt).items():
        state.report.notes.append(
            f"Records no longer found in {file}: {count:,}. They stay until all of it can be read."
        )


def _cause(state: RunState, holding: Holding) -> Cause | None:
    """Tell why a document that the run has not seen is to go, if it is."""
    if visit := state.visits.get(holding.file):
        if holding.id in state.failed_records:
            return None
        return "gone" if visit.records else "expected"
    if not state.source.covers(holding.file):
        return None
    if holding.kind == "record" and state.inventory.live(holding.file):
        return "gone"  # its file is now one document
    absence = state.source.absence(holding)
    if absence.is_excluded or state.is_deleted(absence):
        return "expected" if absence.is_excluded or absence.away else "gone"
    if absence.away:
        state.report.kept[absence.away] += 1
        folder = holding.file.rpartition("/")[0]
        decided_by = folder if state.source.covers(folder) else holding.file
        state.omissions[Omission("kept", normal_name(absence.away), decided_by)] += 1
    return None


def _confirm(state: RunState, removal: Removal) -> None:
    if state.request.dry_run:
        state.report.notes.append(f'Removing so much of "{removal.root}" will need confirmation.')
    elif not state.request.confirm(removal):
        state.report.unconfirmed.append(removal)
        state.omissions[Omission("kept", removal.root, removal.root)] = removal.count
        state.inventory.unmark(removal.root)
        for name, visit in state.visits.items():
            if visit.is_listing and removal.root in id_and_above(name):
                visit.cursor, visit.is_in_doubt = replace(visit.cursor, is_trusted=False), True


def remove_marked(state: RunState) -> None:
    for is_moved in (True, False):
        remove(state, state.inventory.marked(is_moved), is_reported=not is_moved)


def remove_deleted(state: RunState) -> None:
    """Remove what the source has said is deleted."""
    remove(state, [it for id, it in state.deleted.items() if id not in state.withdrawals])
    state.inventory.drop(state.deleted.keys() - state.withdrawals.keys())
    for id in state.deleted.keys() & state.withdrawals.keys():
        if state.withdrawals[id].role == "uncertain":  # the question goes with the record
            state.lift(state.withdrawals[id])
    state.deleted.clear()


def remove(state: RunState, holdings: Iterable[Holding], is_reported: bool = True) -> None:
    for batch in batches(holdings, 5000):
        ids = [it.id for it in batch] if state.request.dry_run else _delete(state, batch)
        for id in ids if is_reported else ():
            state.done("removed", id)


def _delete(state: RunState, holdings: list[Holding]) -> list[str]:
    for file in {holding.file for holding in holdings if holding.kind == "record"}:
        state.distrust_cursor(file)
    state.save_notes()
    ids = state.ledger.disown(holdings)
    state.collection.index.write(delete=ids)
    state.ledger.forget(ids)
    return ids
