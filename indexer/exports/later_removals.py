"""What an import must leave out, since it was withdrawn or erased after the backup was made."""

from collections.abc import Iterable

from indexer.store.collection import Collection
from indexer.store.corrections import Sheet
from indexer.store.ledger import Holding, Ledger
from indexer.store.withdrawals import Withdrawal, Withdrawals, erasure_mark


class LaterRemovals:
    """`exported` are the backup's own withdrawals. Make it before anything is imported."""

    def __init__(self, collection: Collection, exported: Iterable[Withdrawal]) -> None:
        store, known = Withdrawals(collection), {it.first_id for it in exported}
        self._ledger, self._marks = Ledger(collection), store.erasure_marks()
        own = [it for it in store.all() if it.role != "uncertain"]
        erased = [it.holding for it in own if erasure_mark(it.first_id) in self._marks]
        self._erased_ids = {it.id for it in erased}
        self._erased_files = _file_hashes(erased)
        self._withdrawn_files = _file_hashes(it.holding for it in own if it.first_id not in known)

    def is_gone(self, id: str) -> bool:
        """Tell whether it is an erased upload, of which nothing may come back."""
        is_marked = bool(self._marks) and erasure_mark(id) in self._marks
        return is_marked and id not in self._erased_ids and not self._ledger.holding(id)

    def keeps_out(self, new: Holding) -> bool:
        """Also keep out a withdrawn file under the path that it had earlier."""
        is_withdrawn = new.kind == "file" and new.hash in self._withdrawn_files
        return self.is_gone(new.id) or (is_withdrawn and not self._ledger.holding(new.id))

    def sheet(self, id: str, sheet: Sheet) -> Sheet:
        """Give what may be imported of a document's decisions."""
        if self.is_gone(id):
            return Sheet()
        is_earlier_path = sheet.hash in self._erased_files and not self._ledger.holding(id)
        return sheet.without_phrases() if id in self._erased_ids or is_earlier_path else sheet


def _file_hashes(holdings: Iterable[Holding]) -> set[str]:
    return {it.hash for it in holdings if it.kind == "file"}
