"""Letting corrections follow their documents.

It goes by what is stored, not by what one run saw happen: content hashes for a file that moved, and
fingerprints for a copy or an edited version. So it also finds a document that left long ago, and
finishes what a killed run began.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from indexer.batches import batches
from indexer.store.corrections import Corrections, Decision, Sheet
from indexer.store.entry import Entry
from indexer.store.fingerprints import CorrectedFingerprints, Fingerprint, Lookalike
from indexer.store.ledger import Holding
from indexer.store.withdrawals import hashed_text
from indexer.sync.similarity import FingerprintIndex, Verdict, compare, neighbours_of
from indexer.sync.state import RunState


@dataclass(slots=True)
class SheetChange:
    left: str = ""  # the hash of content that has left this id, taking its corrections along
    hash: str | None = None  # of the file that is here now; empty for a record
    inherited: list[Decision] = field(default_factory=list)

    def inherit(self, decisions: list[Decision], heir: Holding) -> "SheetChange":
        self.hash = heir.hash if heir.kind == "file" else ""
        self.inherited += decisions
        return self

    def __call__(self, sheet: Sheet) -> Sheet:
        if self.left and sheet.hash == self.left:
            sheet = replace(sheet, moved=True)
        return sheet if self.hash is None else sheet.merged(self.inherited, self.hash)


class CorrectionFollower:
    def __init__(self, state: RunState) -> None:
        self._state, self._corrections = state, Corrections(state.collection)
        self._store = CorrectedFingerprints(state.collection)

    @cached_property
    def index(self) -> FingerprintIndex:
        return FingerprintIndex(list(self.fingerprints.items()))

    @cached_property
    def fingerprints(self) -> dict[str, Fingerprint]:
        """Those of the corrected documents. Get them before any is overwritten or removed."""
        state, stored = self._state, self._store.all()
        wanted, due = {}, []
        for id, sheet in self._corrections.all_sheets():
            known = state.inventory.get(id)
            live = known.holding if known and known.holding.stamp and not known.withdrawn else None
            if sheet.moved and not (live and live.hash == sheet.hash):
                continue
            if id in stored:
                wanted[id] = stored[id][1]
            if live and (id not in stored or stored[id][0] != live.hash):
                due.append(id)
        for batch in batches(due, 100):
            entries = state.collection.get(batch).items()
            taken = {id: (it.source["hash"], hashed_text(it).fingerprint()) for id, it in entries}
            self._store.put(taken)
            wanted |= {id: fingerprint for id, (_, fingerprint) in taken.items()}
        self._store.forget(stored.keys() - wanted.keys())
        return wanted

    def note(self, lookalikes: Mapping[str, Lookalike]) -> None:
        """Call it before those documents are stored."""
        self._store.put_lookalikes(lookalikes)

    def follow_lookalikes(self) -> None:
        """Decide on each stored document that resembles a corrected one."""
        state, lookalikes = self._state, self._store.lookalikes()
        self._store.put_lookalikes({id: None for id in lookalikes if state.has_left(id)})
        due = (id for id, it in lookalikes.items() if not it.is_asked and state.inventory.live(id))
        for batch in batches((id for id in due if not state.has_left(id)), 100):
            changes: defaultdict[str, SheetChange] = defaultdict(SheetChange)
            entries = state.collection.get(batch).items()
            questions = {id: self._follow(entry, lookalikes[id], changes) for id, entry in entries}
            self._corrections.change(changes)
            self._store.put_lookalikes(questions)
            self._store.forget(state.replaced.intersection(changes))

    def _follow(
        self, entry: Entry, lookalike: Lookalike, changes: defaultdict[str, SheetChange]
    ) -> Lookalike | None:
        """Add to `changes` what the entry inherits, or give the question for a person."""
        state, text = self._state, hashed_text(entry)
        neighbours = neighbours_of(entry, state.collection)
        is_settled, uncertain = False, []
        for id, sheet in self._corrections.sheets(lookalike.ids).items():
            if not (old := self.fingerprints.get(id)):
                continue
            is_gone = state.has_left(id)
            others = [it for x, it in neighbours.items() if x != id and it.digest != old.digest]
            may_be_replaced = is_gone and (old.kind == "file" or bool(state.inventory.get(id)))
            verdict = compare(old, text, may_be_replaced, others)
            if verdict == Verdict.SAME:
                is_settled = True
                changes[entry.id].inherit(sheet.decisions, Holding.of(entry))
                if is_gone:
                    changes[id].left = sheet.hash
                    state.replaced.add(id)
            elif verdict == Verdict.UNCERTAIN and is_gone:  # else its corrections stay in use
                uncertain.append(id)
        return Lookalike(uncertain[:1], is_asked=True) if uncertain and not is_settled else None

    def follow_moves(self) -> None:
        """Give moved files their corrections, and show all that are not yet shown."""
        corrections = self._corrections
        changes: defaultdict[str, SheetChange] = defaultdict(SheetChange)
        unshown = []
        for id, sheet in corrections.all_sheets():
            if sheet.hash:
                self._trace(id, sheet, changes)
            if not sheet.applied and self._state.inventory.live(id):
                unshown.append(id)
        now = corrections.sheets(changes)
        due = {id: it for id, it in changes.items() if it(now.get(id, Sheet())) != now.get(id)}
        corrections.change(due)  # all at once, since two files may have changed places
        corrections.show([*{*unshown, *due}])

    def _trace(self, id: str, sheet: Sheet, changes: defaultdict[str, SheetChange]) -> None:
        inventory = self._state.inventory
        here, known = inventory.live(id), inventory.get(id)
        is_here = (here and here.hash == sheet.hash) or (known and known.withdrawn)
        heirs = [
            heir
            for heir in inventory.live_files(sheet.hash)
            if heir.id != id and (heir.moved_from == id or not is_here)
        ]
        for heir in heirs:
            changes[heir.id].inherit(sheet.decisions, heir)
        # A file that was edited keeps its corrections even if a copy of the old version turns up.
        if heirs and not is_here and (not here or here.moved_from):
            changes[id].left = sheet.hash
        if here and known and known.seen and (here.hash != sheet.hash or sheet.moved):
            changes[id].hash = here.hash
