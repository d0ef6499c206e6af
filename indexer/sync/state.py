"""What the stages of one run share."""

from collections import Counter
from dataclasses import dataclass, replace

from indexer.sources.protocol import Absence, Source
from indexer.store.collection import Collection
from indexer.store.ledger import Holding, Ledger, Omission, Problem, SavedCursor
from indexer.store.profile import Profile
from indexer.store.withdrawals import Withdrawal, Withdrawals
from indexer.sync.inventory import Inventory
from indexer.sync.request import IndexReport, IndexRequest


@dataclass(slots=True)
class Visit:
    """What a run has learnt from one named source, such as a table."""

    source: Source
    cursor: SavedCursor  # as it is to be saved at the end
    is_listing: bool = False
    awaits_success: bool = False  # the cursor is to be trusted only if none of its records fails
    is_in_doubt: bool = False  # a record that was not seen may still be there
    records: int = 0


class RunState:
    def __init__(
        self,
        collection: Collection,
        profile: Profile,
        request: IndexRequest,
        source: Source,
        report: IndexReport,
    ) -> None:
        self.collection, self.profile, self.request = collection, profile, request
        self.source, self.report = source, report
        self.ledger = Ledger(collection)
        self.withdrawals = {w.holding.id: w for w in Withdrawals(collection).all()}
        withdrawn = (w.holding for w in self.withdrawals.values())
        self.inventory = Inventory(self.ledger.holdings(), withdrawn)
        self.cursors = dict(self.ledger.cursors())  # as stored, by the source's name
        self.visits: dict[str, Visit] = {}
        self.deleted: dict[str, Holding] = {}  # as the source has said since its last checkpoint
        self.replaced: set[str] = set()  # ids whose documents were recognised under another
        self.failed_records: set[str] = set()  # still in their sources, but unreadable
        self.failed_files: set[str] = set()
        self.omissions: Counter[Omission] = Counter()
        # A source that gives only its changes does not repeat an earlier failure.
        self.unsolved = {it.id for it in self.ledger.problems() if it.file == source.name != it.id}
        # Written along with the next batch, which saves a commit for each.
        self._new_cursors: dict[str, SavedCursor] = {}
        self._new_signatures: list[Holding] = []

    def fail(self, id: str, reason: str, file: str = "") -> None:
        self.report.failed.append(Problem(id, reason, file))
        self.failed_files.add(file)

    def done(self, action: str, id: str) -> None:
        self.report.count(action)
        self.request.on_change(action, id)

    def note_stored(self, action: str, holding: Holding) -> None:
        if action == "retagged":
            self.inventory.restamp(holding)
        else:
            self.inventory.put(holding)
        self.done(action, holding.id)

    def is_deleted(self, absence: Absence) -> bool:
        """Tell that a file is gone, and not merely out of reach."""
        return absence.is_gone and (self.request.prune or not absence.away)

    def has_left(self, id: str) -> bool:
        """Tell that no source has this id now, as far as the run has seen."""
        if not (known := self.inventory.get(id)) or id in self.deleted:
            return True
        if known.seen or id in self.failed_records:
            return False
        visit = self.visits.get(known.holding.file)
        return visit.is_listing if visit else self.source.absence(known.holding).is_gone

    def keep_withdrawn(self, old_id: str, new: Withdrawal) -> None:
        """Store the new content or the new id of the withdrawal that has `old_id`."""
        self.withdrawals[new.holding.id] = new
        self.inventory.put(new.holding, withdrawn=True)
        if not self.request.dry_run:
            Withdrawals(self.collection).follow(old_id, new)

    def lift(self, withdrawal: Withdrawal) -> None:
        del self.withdrawals[withdrawal.holding.id]
        self.inventory.drop([withdrawal.holding.id])
        if not self.request.dry_run:
            Withdrawals(self.collection).lift([withdrawal])

    def note_cursor(self, name: str, cursor: SavedCursor) -> None:
        if self.cursors.get(name) != cursor:
            self.cursors[name] = self._new_cursors[name] = cursor

    def distrust_cursor(self, name: str) -> None:
        """Call it before a record changes otherwise than the cursor says."""
        if name in self.cursors:
            self.note_cursor(name, replace(self.cursors[name], is_trusted=False))

    def note_signature(self, holding: Holding) -> None:
        self._new_signatures.append(holding)
        if len(self._new_signatures) >= 5000:
            self.save_notes()

    def save_notes(self) -> None:
        if not self.request.dry_run:
            self.ledger.put_cursors(self._new_cursors)
            self.ledger.amend(self._new_signatures, "signature")
        self._new_cursors, self._new_signatures = {}, []
