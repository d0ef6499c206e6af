"""Recognising a withdrawn or corrected document in a new text, before that is stored."""

from collections.abc import Iterator
from typing import NamedTuple

from indexer.store import records
from indexer.store.fingerprints import HashedText, Lookalike
from indexer.store.withdrawals import hashed_text
from indexer.store.writing import Prepared
from indexer.sync.following import CorrectionFollower
from indexer.sync.similarity import Candidate, FingerprintIndex
from indexer.sync.state import RunState
from indexer.sync.waiting import Waiting
from indexer.sync.withdrawn import WithdrawalFollower


class Ready(NamedTuple):
    """A job's result, ready to be stored."""

    action: str
    prepared: Prepared
    has_new_text: bool


class Recognition:
    """It costs nothing in a collection with no withdrawal and no correction."""

    def __init__(self, state: RunState) -> None:
        self._state = state
        self.withdrawals, self.corrections = WithdrawalFollower(state), CorrectionFollower(state)
        self._waiting: Waiting[Ready] = Waiting()

    def screen(self, batch: list[Ready]) -> list[Ready]:
        """Give those that may be stored now. One that resembles a withdrawn document waits.

        Only when its source has been read is it known whether the withdrawn one is still there.
        """
        passed, lookalikes = [], {}
        for item in batch:
            holding = item.prepared.holding
            is_new = item.has_new_text and holding.kind != "upload"  # somebody sent that on purpose
            if is_new and (self._state.withdrawals or self.corrections.index):
                text = hashed_text(records.from_record(item.prepared.record))
                if found := self._candidates(item, self.corrections.index, text):
                    lookalikes[holding.id] = Lookalike([id for id, _ in found])
                is_suspect = self.withdrawals.suspects(holding, text, by_size=not found)
                if is_suspect or self._candidates(item, self.withdrawals.index, text):
                    self._waiting.add(item)
                    continue
            passed.append(item)
        self.corrections.note(lookalikes)
        return passed

    def released(self) -> Iterator[Ready]:
        """Keep out those of the waiting that are or may be withdrawn, and give the others."""
        if self._waiting:
            self.withdrawals.refresh()
        for item in self._waiting.drain():
            text = hashed_text(entry := records.from_record(item.prepared.record))
            found = self._candidates(item, self.withdrawals.index, text)
            if not self.withdrawals.keeps_out(item.prepared.holding, entry, text, found):
                yield item

    def before_removal(self) -> None:
        """Make sure that each corrected document can be recognised after it is gone."""
        if not self._state.request.dry_run:
            _ = self.corrections.fingerprints

    def _candidates(
        self, item: Ready, index: FingerprintIndex, text: HashedText
    ) -> list[Candidate]:
        """Of an edited document, give only those that the edit has brought it closer to."""
        id = item.prepared.holding.id
        found = [(other, it) for other, it in index.candidates(text) if other != id]
        if found and item.action == "updated" and (stored := self._state.collection.get([id])):
            earlier = hashed_text(stored[id])
            return [x for x in found if text.contains(x[1]).sum() > earlier.contains(x[1]).sum()]
        return found
