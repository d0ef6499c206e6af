"""Letting a withdrawal follow its document to a copy, or to an edited version under another id."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from indexer.store.entry import Entry
from indexer.store.fingerprints import HashedText
from indexer.store.ledger import Holding
from indexer.store.withdrawals import Withdrawal, Withdrawals
from indexer.sync.similarity import Candidate, FingerprintIndex, Verdict, compare, neighbours_of
from indexer.sync.state import RunState

# Of a document that format 1 erased or exported, only the size of its text is known. If it has
# gone, so many new documents of about that size are held back.
_SUSPECTS, _SIZE_SHARE, _SIZE_SLACK = 3, 0.2, 200


class WithdrawalFollower:
    def __init__(self, state: RunState) -> None:
        self._state, self._store = state, Withdrawals(state.collection)
        self._exemptions = self._store.exemptions() if state.withdrawals else {}
        self._suspects: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
        for id, old in list(state.withdrawals.items()):
            if not state.request.dry_run and (new := self._store.fingerprinted(old)) != old:
                self._store.follow(id, new)
                state.withdrawals[id] = new
        certain = self._certain()
        self._by_hash = {w.holding.hash: w for w in certain if w.holding.kind == "file"}
        self._unknown = [w.holding for w in certain if not (w.fingerprints or w.is_gone)]

    def _certain(self) -> list[Withdrawal]:
        return [it for it in self._state.withdrawals.values() if it.role != "uncertain"]

    @cached_property
    def index(self) -> FingerprintIndex:
        return FingerprintIndex(
            [(w.holding.id, x) for w in self._certain() for x in w.fingerprints]
        )

    def refresh(self) -> None:
        """Take in the fingerprints that the run has made."""
        vars(self).pop("index", None)

    def suspects(self, new: Holding, text: HashedText, by_size: bool) -> bool:
        """Tell whether its bytes or its size are those of a withdrawal with no fingerprint."""
        alike = [
            old
            for old in (self._unknown if by_size else ())
            if (old.kind, old.lang) == (new.kind, new.lang) and text.kind != "identified"
            if abs(new.size - old.size) <= _SIZE_SHARE * old.size + _SIZE_SLACK
        ]
        for old in alike:
            nearest = [*self._suspects[old.id], (abs(new.size - old.size), new.id)]
            self._suspects[old.id] = sorted(nearest)[:_SUSPECTS]
        return bool(alike) or new.hash in self._by_hash

    def keeps_out(
        self, new: Holding, entry: Entry, text: HashedText, found: list[Candidate]
    ) -> bool:
        """Withdraw the new document if it is, or may be, one of these or of the suspected."""
        state, exempt = self._state, self._exemptions.get(new.id, ())
        verdicts = [it for it in self._verdicts(new, entry, text, found) if it[0]]
        verdicts = [(verdict, old) for verdict, old in verdicts if old.first_id not in exempt]
        if not verdicts or new.hash in exempt:
            return False
        verdict, old = max(verdicts, key=lambda it: it[0])
        original = self._original(old)
        kept = Withdrawal(new, old.first_id, original.moves, "uncertain", (text.fingerprint(),))
        if verdict == Verdict.SAME:
            has_moved = state.has_left(original.holding.id)
            kept = replace(kept, role="original" if has_moved else "copy")
            kept = replace(kept, moves=original.moves + has_moved)
            state.report.notes.append(f"{new.id} stays out: it is the withdrawn {old.first_id}.")
        state.keep_withdrawn(old.holding.id, kept)
        if state.ledger.holding(new.id):  # it has replaced another document
            self._store.purge([new.id])
        state.report.withdrawn += 1
        return True

    def _verdicts(
        self, new: Holding, entry: Entry, text: HashedText, found: list[Candidate]
    ) -> list[tuple[Verdict, Withdrawal]]:
        state = self._state
        if new.kind == "file" and (same := self._by_hash.get(new.hash)):
            return [(Verdict.SAME, same)]
        neighbours = list(neighbours_of(entry, state.collection).values()) if found else []
        verdicts = []
        for id, fingerprint in found:
            old = state.withdrawals[id]
            original = self._original(old)
            is_gone = state.has_left(original.holding.id)
            is_gone &= fingerprint.kind == "file" or not original.is_gone
            verdicts.append((compare(fingerprint, text, is_gone, neighbours), old))
        for id, nearest in self._suspects.items():
            old = state.withdrawals[id]
            if any(it == new.id for _, it in nearest) and not old.fingerprints:
                is_gone = state.has_left(self._original(old).holding.id)
                verdicts.append((Verdict.UNCERTAIN if is_gone else Verdict.DIFFERENT, old))
        return verdicts

    def _original(self, member: Withdrawal) -> Withdrawal:
        """Give the member of its family that the withdrawn document itself has last moved to."""
        family = (it for it in self._state.withdrawals.values() if it.first_id == member.first_id)
        return max(family, key=lambda it: (it.role == "original", it.moves))

    def note_the_gone(self) -> None:
        """Mark the withdrawn documents that have left their sources, and drop such questions."""
        state = self._state
        for id, it in list(state.withdrawals.items()):
            if it.is_gone or not (state.source.covers(it.holding.file) and state.has_left(id)):
                continue
            visit = state.visits.get(it.holding.file)
            if state.source.absence(it.holding).away or (visit and visit.is_in_doubt):
                continue
            if it.role == "uncertain":
                state.lift(it)
            else:
                self._store.follow(id, replace(it, is_gone=True))
