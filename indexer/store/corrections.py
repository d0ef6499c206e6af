"""People's decisions on labels: the one thing in a collection that cannot be computed again.

They live in a store of their own, one sheet a document, and are copied into its record. A
corrector writes the sheet and then the record; an indexing run writes the record and then looks
at the sheet again. So whichever of the two comes second sees the other's work.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any, Literal, NamedTuple, Self

from indexer.labels.label import Correction
from indexer.labels.tags import TAG
from indexer.store.collection import Collection
from indexer.store.entry import Entry
from indexer.store.lowering import factors_for, verdicts
from indexer.store.profile import Profile
from indexer.store.rollback import rolled_back


@dataclass(frozen=True, slots=True)
class Decision:
    """An undone one stays on the sheet, so that an older copy cannot bring it back.

    One with no `kind` is about the whole document, which has been reviewed.
    """

    kind: str
    action: Literal["add", "accept", "reject", "review", "undo"]
    title: str
    wikidata: str | None = None
    at: int = 0  # microseconds since 1970
    uri: str | None = None
    bulk: str = ""  # the id of the bulk change that made it
    replaced: "Decision | None" = None  # what undoing that bulk change brings back

    @property
    def key(self) -> tuple[str, str]:
        """Give what it is about. A sheet keeps one decision for each key."""
        return self.kind, self.title.lower() if self.kind == "tag" else self.uri or self.title

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        replaced = data.get("replaced")
        nested: dict[str, Any] = {"replaced": replaced and cls.from_json(replaced)}
        return cls(**data | nested)


REVIEWED, NOT_REVIEWED = Decision("", "review", ""), Decision("", "undo", "")


class Decided(NamedTuple):
    """What an entry shows of its sheet."""

    corrections: list[Correction]
    reviewed_at: float
    corrected_at: float

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(entry.corrections, entry.reviewed_at, entry.corrected_at)


@dataclass(frozen=True, slots=True)
class Sheet:
    decisions: list[Decision] = field(default_factory=list)  # oldest first
    hash: str = ""  # of the file they were made on, by which they find it after a move
    moved: bool = False  # that file went elsewhere, so another at this path is not its new version
    applied: bool = False  # the record is known to show them

    def decided(self, hash: str) -> Decided:
        """Give what holds for a document with this content."""
        decisions = self.for_content(hash).decisions
        corrections = [
            Correction(made.kind, made.action, made.title, made.wikidata, made.uri)
            for made in decisions
            if made.action != "undo" and made.action != "review"
        ]
        reviewed = max((made.at for made in decisions if made.action == "review"), default=0)
        return Decided(corrections, reviewed / 1e6, decisions[-1].at / 1e6 if decisions else 0.0)

    def for_content(self, hash: str) -> "Sheet":
        return Sheet() if self.moved and self.hash != hash else self

    def merged(self, decisions: Iterable[Decision], hash: str) -> "Sheet":
        """Add decisions, keeping the latest on each label."""
        old = self.for_content(hash).decisions
        latest = {made.key: made for made in sorted([*old, *decisions], key=lambda made: made.at)}
        merged = sorted(latest.values(), key=lambda made: made.at)
        return Sheet(merged, hash, applied=self.applied and merged == self.decisions)

    def without_phrases(self) -> "Sheet":
        """Drop the decisions on suggested tags, which quote the text, and the review with them."""
        decisions = [made for made in self.decisions if made.kind != TAG or made.action == "add"]
        if decisions == self.decisions:
            return self
        # Tags that were rejected will be suggested again, so it needs another review.
        return replace(self, decisions=[made for made in decisions if made.kind], applied=False)

    @classmethod
    def from_json(cls, data: dict[str, Any] | None) -> Self:
        if not data:
            return cls()
        decisions = list(map(Decision.from_json, data["decisions"]))
        return cls(decisions, data["hash"], data["moved"], data["applied"])

    @classmethod
    def salvaged(cls, decided: Decided, hash: str) -> Self:
        """Make one from what an entry shows. Any dated decision wins over its corrections."""
        decisions = [
            Decision(it.kind, it.action, it.title, it.wikidata, n, it.uri)
            for n, it in enumerate(decided.corrections)
        ]
        review = [replace(REVIEWED, at=round(decided.reviewed_at * 1e6))]
        return cls(decisions + review if decided.reviewed_at else decisions, hash)


class Change(NamedTuple):
    """New decisions on one document."""

    id: str
    hash: str  # as its sheet has it
    decisions: Sequence[Decision]

    @classmethod
    def of(cls, entry: Entry, decisions: Sequence[Decision]) -> Self:
        # Records with the same words are common, and are not the same document.
        hash = entry.source["hash"] if entry.source["kind"] == "file" else ""
        return cls(entry.id, hash, decisions)


class Corrections:
    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._store = collection.store("corrections")
        self.improved: set[str] = set()  # keys of the labels that gained by what was shown so far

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

    def erase_phrases(self, ids: Iterable[str]) -> None:
        """Take a text's phrases off these sheets, and off those that it left at earlier paths."""
        own = self.sheets(ids)
        decisions = {made for sheet in own.values() for made in sheet.decisions}
        hashes = {sheet.hash for sheet in own.values()} - {""}
        earlier = {
            id: sheet
            for id, sheet in (self.all_sheets() if own else ())
            if sheet.moved and (sheet.hash in hashes or not decisions.isdisjoint(sheet.decisions))
        }
        due = (id for id, sheet in (own | earlier).items() if sheet.without_phrases() != sheet)
        self.change(dict.fromkeys(due, Sheet.without_phrases))

    def record(self, changes: Sequence[Change], bulk: str = "") -> None:
        """Store the decisions durably and show them in search, or on an error do neither."""
        ids = [change.id for change in changes]
        earlier = self.sheets(ids)
        own: dict[str, set[Decision]] = {id: set() for id in ids}

        def before(change: Change) -> list[Decision]:
            return earlier.get(change.id, Sheet()).for_content(change.hash).decisions

        def with_decisions(change: Change, sheet: Sheet) -> Sheet:
            # A later decision must win even if it was made where the clock is behind.
            now = max([time.time_ns() // 1000, *(made.at + 1 for made in sheet.decisions)])
            dated = [replace(made, at=now + n) for n, made in enumerate(change.decisions)]
            if bulk:
                old = {made.key: made for made in before(change)}
                dated = [replace(made, bulk=bulk, replaced=old.get(made.key)) for made in dated]
            own[change.id].update(dated)
            return sheet.merged(dated, change.hash)

        def without_them(change: Change, sheet: Sheet) -> Sheet:
            others = [made for made in sheet.decisions if made not in own[change.id]]
            kept = replace(sheet, decisions=others, applied=False)
            return kept.merged(before(change), change.hash)

        def recorded() -> dict[str, Sheet]:
            sheets = self.sheets(ids).items()
            return {id: sheet for id, sheet in sheets if not own[id].isdisjoint(sheet.decisions)}

        def is_shown() -> bool:
            sheets, entries = recorded(), self._collection.get(ids, light=True).values()
            return len(sheets) == len(ids) and all(
                Decided.of(entry) == sheets[entry.id].decided(entry.source["hash"])
                for entry in entries
            )

        def undo() -> None:
            self.change({change.id: partial(without_them, change) for change in changes})
            self.show(ids)  # another corrector may have shown them meanwhile

        with rolled_back("The correction", is_recorded=recorded, is_shown=is_shown, undo=undo):
            self.change({change.id: partial(with_decisions, change) for change in changes})
            self.show(ids)

    def show(self, ids: Sequence[str]) -> None:
        """Bring these documents' records in step with their sheets."""
        if not ids:
            return
        shown, profile = self.sheets(ids), self._collection.profile()

        def corrected(entry: Entry) -> Entry | None:
            sheet = shown.get(entry.id, Sheet())
            # Another corrector may have got here first, with a later sheet.
            if entry.corrected_at > sheet.decided(entry.source["hash"]).corrected_at:
                sheet = self.sheet(entry.id)
            before = verdicts(entry)
            if not self.apply(entry, sheet, profile, is_alone=len(ids) == 1):
                return None
            self.improved.update(verdicts(entry) - before)
            return entry

        def marked(id: str) -> Callable[[Sheet], Sheet]:
            return lambda sheet: replace(sheet, applied=True) if sheet == shown[id] else sheet

        self._collection.rewrite(ids, corrected)
        self.change({id: marked(id) for id, sheet in shown.items() if not sheet.applied})
        now = self.sheets(shown)
        self.show(
            [id for id, old in shown.items() if now.get(id, Sheet()).decisions != old.decisions]
        )

    def apply(
        self, entry: Entry, sheet: Sheet, profile: Profile | None = None, is_alone: bool = False
    ) -> bool:
        """Correct the entry in place, and tell whether that changed it."""
        decided = sheet.decided(entry.source["hash"])
        if decided == Decided.of(entry):
            return False
        is_reviewed = decided.reviewed_at > entry.reviewed_at
        # Format 1 stored no times, and importing it must need no knowledge base.
        is_relabelled = is_reviewed or decided.corrections != entry.corrections
        entry.corrections, entry.reviewed_at, entry.corrected_at = decided
        if is_relabelled:
            profile = profile or self._collection.profile()
            schemes = self._collection.schemes(profile)
            if is_reviewed:  # it keeps the weights that its reviewer saw
                entry.factors = factors_for(entry, self._collection, schemes, is_alone)
            entry.relabel(schemes, profile.settings.min_weight)
        return True
