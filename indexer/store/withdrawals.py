"""Documents that a person has taken out. They stay out, whatever happens to their files."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from indexer.store.collection import Collection
from indexer.store.entry import Entry
from indexer.store.ledger import Holding, Ledger
from indexer.store.rollback import rolled_back


@dataclass(frozen=True, slots=True)
class Withdrawal:
    holding: Holding
    first_id: str  # the id under which it was withdrawn; each move of its file adds a withdrawal
    moves: int = 0

    def to_json(self) -> list[Any]:
        return [list(self.holding), self.first_id, self.moves]

    @classmethod
    def from_json(cls, stored: list[Any]) -> Self:
        return cls(Holding(*stored[0]), *stored[1:])


class Withdrawals:
    """The withdrawn entry is set aside, so that restoring it needs neither file nor tagging."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._store = collection.store("withdrawn")

    def among(self, ids: Iterable[str]) -> set[str]:
        found = self._store.get_many(f"id/{id}" for id in ids)
        return {key.removeprefix("id/") for key in found}

    def all(self) -> Iterator[Withdrawal]:
        return (Withdrawal.from_json(stored) for _, stored in self._store.items("id/"))

    def family(self, id: str) -> list[Withdrawal]:
        """Give the withdrawals of one document, the latest last."""
        if not (found := self._store.get(f"id/{id}")):
            return []
        first_id = Withdrawal.from_json(found).first_id
        family = [withdrawal for withdrawal in self.all() if withdrawal.first_id == first_id]
        return sorted(family, key=lambda withdrawal: withdrawal.moves)

    def put(self, withdrawals: Iterable[Withdrawal]) -> None:
        self._store.put_many({f"id/{w.holding.id}": w.to_json() for w in withdrawals})

    def follow(self, old_id: str, new: Withdrawal) -> None:
        """Put it, unless the document has been restored meanwhile."""
        if new.holding.id == old_id:
            self._store.update(f"id/{old_id}", lambda old: old and new.to_json())
        elif self.among([old_id]):
            self.put([new])

    def withdraw(self, id: str) -> None:
        """Take a document out and set it aside, or on an error do neither."""
        is_new = not self.among([id])
        entry = self._collection.entry(id) if is_new else None
        with rolled_back(
            "The withdrawal",
            is_recorded=lambda: self.among([id]),
            is_shown=lambda: not self._collection.get([id], light=True),
            undo=lambda: is_new and self._store.put_many({f"id/{id}": None, f"entry/{id}": None}),
        ):
            if entry:
                # The labels may hold words of a document that is erased later.
                self._store.put(f"entry/{id}", entry.to_json() | {"shelf_labels": []})
                self.put([Withdrawal(Holding.of(entry), id)])
            self.purge([id])

    def purge(self, ids: list[str]) -> None:
        """Take withdrawn documents out of the index and the ledger."""
        if ids:
            self._collection.index.write(delete=ids)
            Ledger(self._collection).forget(ids)

    def set_aside(self, id: str) -> Entry | None:
        stored = self._store.get(f"entry/{id}")
        return Entry.from_json(stored) if stored else None

    def lift(self, family: Iterable[Withdrawal]) -> None:
        self._store.put_many({f"id/{withdrawal.holding.id}": None for withdrawal in family})

    def erase(self, id: str) -> None:
        if self._store.get(f"entry/{id}"):
            self._store.put(f"entry/{id}", None)
