"""Documents that a person has taken out. They stay out, whatever happens to their files."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

import xxhash

from indexer.store.collection import Collection
from indexer.store.entry import Entry
from indexer.store.fingerprints import Fingerprint, HashedText
from indexer.store.ledger import Holding, Ledger
from indexer.store.rollback import rolled_back


@dataclass(frozen=True, slots=True)
class Withdrawal:
    """One id that stays out. Those with the same `first_id` are a family, and are one document."""

    holding: Holding
    first_id: str  # the id under which it was withdrawn; each move or copy adds a withdrawal
    moves: int = 0
    role: Literal["original", "copy", "uncertain"] = "original"
    fingerprints: tuple[Fingerprint, ...] = ()  # of the withdrawn text, and of the latest one
    is_gone: bool = False  # an earlier run has found it gone from its source
    at: float = 0.0  # when it was withdrawn, in seconds since 1970; format 1 did not note it

    def to_json(self) -> list[Any]:
        fingerprints = [it.to_json() for it in self.fingerprints]
        return [
            list(self.holding),
            self.first_id,
            self.moves,
            self.role,
            fingerprints,
            self.is_gone,
            self.at,
        ]

    @classmethod
    def from_json(cls, stored: list[Any]) -> Self:
        """Format 1 stored only the first three fields."""
        fields: list[Any] = [Holding(*stored[0]), *stored[1:]]
        fields[4:5] = [tuple(map(Fingerprint.from_json, it)) for it in stored[4:5]]
        return cls(*fields)

    def with_latest(self, fingerprint: Fingerprint) -> Self:
        return replace(
            self, fingerprints=tuple(dict.fromkeys([*self.fingerprints[:1], fingerprint]))
        )


def hashed_text(entry: Entry) -> HashedText:
    return HashedText(entry.document, Holding.of(entry))


def erasure_mark(id: str) -> str:
    """Give what stands for an erased document. Of an upload, not even the id is kept."""
    return xxhash.xxh3_128_hexdigest(id.encode(errors="surrogatepass"))


class Withdrawals:
    """The withdrawn entry is set aside, so that restoring it needs neither file nor tagging."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._store = collection.store("withdrawn")

    def among(self, ids: Iterable[str]) -> set[str]:
        """Give those of the ids that are withdrawn."""
        found = self._store.get_many(f"id/{id}" for id in ids)
        return {key.removeprefix("id/") for key in found}

    def get(self, id: str) -> Withdrawal | None:
        stored = self._store.get(f"id/{id}")
        return Withdrawal.from_json(stored) if stored else None

    def all(self) -> Iterator[Withdrawal]:
        return (Withdrawal.from_json(stored) for _, stored in self._store.items("id/"))

    def family(self, id: str) -> list[Withdrawal]:
        """Give the withdrawals of one document. The last is where the original now lies."""
        if not (own := self.get(id)):
            return []
        family = [withdrawal for withdrawal in self.all() if withdrawal.first_id == own.first_id]
        return sorted(family, key=lambda it: (it.role == "original", it.moves))

    def fingerprinted(self, withdrawal: Withdrawal) -> Withdrawal:
        """Give one of format 1 a fingerprint, if its text was set aside. It stores nothing."""
        if withdrawal.fingerprints or not (entry := self.set_aside(withdrawal.first_id)):
            return withdrawal
        return withdrawal.with_latest(hashed_text(entry).fingerprint())

    def put(self, withdrawals: Iterable[Withdrawal]) -> None:
        self._store.put_many({f"id/{w.holding.id}": w.to_json() for w in withdrawals})

    def follow(self, old_id: str, new: Withdrawal) -> None:
        """Put it, unless the document has been restored meanwhile."""
        if new.holding.id == old_id:
            self._store.update(f"id/{old_id}", lambda old: old and new.to_json())
        elif self.among([old_id]):
            self.put([new])

    def withdraw(self, id: str) -> None:
        """Take a document out and set it aside, or on an error do neither.

        For one that was held back as uncertain, it confirms that it is a copy.
        """
        known = self.get(id)
        entry = None if known else self._collection.entry(id)
        if known and known.role == "uncertain":
            self.follow(id, replace(known, role="copy"))
        with rolled_back(
            "The withdrawal",
            is_recorded=lambda: self.among([id]),
            is_shown=lambda: not self._collection.get([id], light=True),
            undo=lambda: known or self._store.put_many({f"id/{id}": None, f"entry/{id}": None}),
        ):
            if entry:
                # The labels may hold words of a document that is erased later.
                self._store.put(f"entry/{id}", entry.to_json() | {"shelf_labels": []})
                fingerprint = hashed_text(entry).fingerprint()
                self.put(
                    [Withdrawal(Holding.of(entry), id, fingerprints=(fingerprint,), at=time.time())]
                )
            self.purge([id])

    def purge(self, ids: list[str]) -> None:
        """Take withdrawn documents out of the index and the ledger."""
        if ids:
            self._collection.index.write(delete=ids)
            Ledger(self._collection).forget(ids)

    def set_aside(self, id: str) -> Entry | None:
        """Give the entry that was withdrawn under this id, unless it has been erased."""
        stored = self._store.get(f"entry/{id}")
        return Entry.from_json(stored) if stored else None

    def lift(self, family: Iterable[Withdrawal]) -> None:
        """Delete these withdrawals, so that their documents may come in again."""
        self._store.put_many({f"id/{withdrawal.holding.id}": None for withdrawal in family})

    def erase(self, id: str) -> None:
        if self._store.get(f"entry/{id}"):
            self._store.put(f"entry/{id}", None)

    def erasure_marks(self) -> set[str]:
        """By these, importing an earlier backup knows what it must not bring back."""
        return {key.removeprefix("erased/") for key, _ in self._store.items("erased/")}

    def mark_erased(self, marks: Iterable[str]) -> None:
        self._store.put_many({f"erased/{mark}": 1 for mark in marks})

    def unmark_erased(self, id: str) -> None:
        if self._store.get(key := f"erased/{erasure_mark(id)}"):
            self._store.put(key, None)

    def exemptions(self) -> dict[str, list[str]]:
        """Give by id the content hashes that a person let in, and the `first_id`s it is not."""
        return {key.removeprefix("exempt/"): it for key, it in self._store.items("exempt/")}

    def exempt(self, id: str, exemptions: Iterable[str]) -> None:
        self._store.update(f"exempt/{id}", lambda old: sorted({*(old or ()), *exemptions}))
