"""People's corrections: the one thing in a collection that cannot be computed again.

They live in a store of their own, one sheet a document, and are copied into its record. A
corrector writes the sheet and then the record; an indexing run writes the record and then looks
at the sheet again. So whichever of the two comes second sees the other's work.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, Self

from indexer.labels.label import Correction
from indexer.store.collection import Collection
from indexer.store.entry import Entry
from indexer.store.labelling import apply_labels
from indexer.store.rollback import rolled_back


@dataclass(frozen=True, slots=True)
class Decision:
    """An undone correction stays on the sheet, so that an older copy cannot bring it back."""

    kind: str
    action: Literal["add", "reject", "undo"]
    title: str
    wikidata: str | None = None
    at: int = 0  # microseconds since 1970
    uri: str | None = None


@dataclass(frozen=True, slots=True)
class Sheet:
    decisions: list[Decision] = field(default_factory=list)  # oldest first
    hash: str = ""  # of the file they were made on, by which they find it after a move
    moved: bool = False  # that file went elsewhere, so another at this path is not its new version
    applied: bool = False  # the record is known to show them

    def corrections(self, hash: str) -> list[Correction]:
        """Give those that hold for a document with this content."""
        return [
            Correction(made.kind, made.action, made.title, made.wikidata, made.uri)
            for made in self.for_content(hash).decisions
            if made.action != "undo"
        ]

    def for_content(self, hash: str) -> "Sheet":
        return Sheet() if self.moved and self.hash != hash else self

    def merged(self, decisions: Iterable[Decision], hash: str) -> "Sheet":
        """Add decisions, keeping the latest on each label."""
        old = self.for_content(hash).decisions
        latest = {
            (made.kind, made.title.lower() if made.kind == "tag" else made.uri or made.title): made
            for made in sorted([*old, *decisions], key=lambda made: made.at)
        }
        merged = sorted(latest.values(), key=lambda made: made.at)
        return Sheet(merged, hash, applied=self.applied and merged == self.decisions)

    @classmethod
    def from_json(cls, data: dict[str, Any] | None) -> Self:
        if not data:
            return cls()
        decisions = [Decision(**made) for made in data["decisions"]]
        return cls(decisions, data["hash"], data["moved"], data["applied"])


class Corrections:
    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._store = collection.store("corrections")

    def sheet(self, id: str) -> Sheet:
        return Sheet.from_json(self._store.get(id))

    def sheets(self, ids: Iterable[str]) -> dict[str, Sheet]:
        return {id: Sheet.from_json(data) for id, data in self._store.get_many(ids).items()}

    def all_sheets(self) -> Iterator[tuple[str, Sheet]]:
        return ((id, Sheet.from_json(data)) for id, data in self._store.items())

    def change(self, changes: Mapping[str, Callable[[Sheet], Sheet]]) -> None:
        def changed(id: str, data: dict[str, Any] | None) -> dict[str, Any] | None:
            sheet = changes[id](Sheet.from_json(data))
            return asdict(sheet) if sheet.decisions else None

        if changes:
            self._store.update_many(changes, changed)

    def erase(self, id: str) -> None:
        self._store.put(id, None)

    def record(self, entry: Entry, decisions: Sequence[Decision]) -> None:
        """Store the decisions durably and show them in search, or on an error do neither."""
        # Records with the same words are common, and are not the same document.
        hash = entry.source["hash"] if entry.source["kind"] == "file" else ""
        earlier = self.sheet(entry.id).for_content(hash).decisions
        own: set[Decision] = set()

        def with_decisions(sheet: Sheet) -> Sheet:
            # A later decision must win even if it was made where the clock is behind.
            now = max([time.time_ns() // 1000, *(made.at + 1 for made in sheet.decisions)])
            own.update(dated := [replace(made, at=now + n) for n, made in enumerate(decisions)])
            return sheet.merged(dated, hash)

        def without_them(sheet: Sheet) -> Sheet:
            others = [made for made in sheet.decisions if made not in own]
            return replace(sheet, decisions=others, applied=False).merged(earlier, hash)

        def is_recorded() -> bool:
            return bool(own) and not own.isdisjoint(self.sheet(entry.id).decisions)

        def is_shown() -> bool:
            stored = self._collection.entry(entry.id, light=True)
            return stored.corrections == self.sheet(entry.id).corrections(stored.source["hash"])

        def undo() -> None:
            self.change({entry.id: without_them})
            self.show([entry.id])  # another corrector may have shown them meanwhile

        with rolled_back("The correction", is_recorded=is_recorded, is_shown=is_shown, undo=undo):
            self.change({entry.id: with_decisions})
            self.show([entry.id])

    def show(self, ids: Sequence[str]) -> None:
        """Bring these documents' records in step with their sheets."""
        if not ids:
            return
        shown = self.sheets(ids)

        def corrected(entry: Entry) -> Entry | None:
            return entry if self.apply(entry, self.sheet(entry.id)) else None

        def marked(id: str) -> Callable[[Sheet], Sheet]:
            return lambda sheet: replace(sheet, applied=True) if sheet == shown[id] else sheet

        self._collection.rewrite(ids, corrected)
        self.change({id: marked(id) for id, sheet in shown.items() if not sheet.applied})

    def apply(self, entry: Entry, sheet: Sheet) -> bool:
        """Correct the entry in place, and tell whether that changed it."""
        corrections = sheet.corrections(entry.source["hash"])
        if corrections == entry.corrections:
            return False
        entry.corrections = corrections
        apply_labels(entry, self._collection, self._collection.profile())
        return True
