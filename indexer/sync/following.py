"""Letting corrections follow their files.

It goes by the content hashes on the sheets and in the ledger, not by what one run saw happen. So
it also finds a file that left long ago, and finishes what a killed run began.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from indexer.store.corrections import Corrections, Decision, Sheet
from indexer.sync.state import RunState


@dataclass(slots=True)
class _Fate:
    left: str = ""  # the hash of content that has left this id, taking its corrections along
    hash: str = ""  # of the content that is here now
    inherited: list[Decision] = field(default_factory=list)

    def __call__(self, sheet: Sheet) -> Sheet:
        if self.left and sheet.hash == self.left:
            sheet = replace(sheet, moved=True)
        return sheet.merged(self.inherited, self.hash) if self.hash else sheet


def follow_files(state: RunState) -> None:
    corrections = Corrections(state.collection)
    fates: defaultdict[str, _Fate] = defaultdict(_Fate)
    unshown = []
    for id, sheet in corrections.all_sheets():
        if sheet.hash:
            _trace(state, id, sheet, fates)
        if not sheet.applied and state.survey.live(id):
            unshown.append(id)
    now = corrections.sheets(fates)
    changes = {id: fate for id, fate in fates.items() if fate(now.get(id, Sheet())) != now.get(id)}
    corrections.change(changes)  # all at once, since two files may have changed places
    corrections.show([*{*unshown, *changes}])


def _trace(state: RunState, id: str, sheet: Sheet, fates: defaultdict[str, _Fate]) -> None:
    here = state.survey.live(id)
    known = state.survey.get(id)
    is_here = (here and here.hash == sheet.hash) or (known and known.withdrawn)
    heirs = [
        heir
        for heir in state.survey.live_files(sheet.hash)
        if heir.id != id and (heir.moved_from == id or not is_here)
    ]
    for heir in heirs:
        fates[heir.id].hash = heir.hash
        fates[heir.id].inherited += sheet.decisions
    # A file that was edited keeps its corrections even if a copy of the old version turns up.
    if heirs and not is_here and (not here or here.moved_from):
        fates[id].left = sheet.hash
    if here and known and known.seen and (here.hash != sheet.hash or sheet.moved):
        fates[id].hash = here.hash
