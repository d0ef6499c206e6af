"""Where each document came from, kept apart from the index so that a run can read it quickly.

A holding is marked pending before its record is written and settled afterwards. Wherever a run is
killed, the index therefore holds nothing that the ledger does not know, and the ledger takes
nothing for done that is not.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple, Self

import xxhash

from indexer.batches import batches
from indexer.store.collection import Collection
from indexer.store.entry import Entry

_NEEDS_OCR = "needs OCR"
_SOURCE_FIELDS = ("kind", "file", "place", "hash", "extras", "stamp")
# A record comes from a file. An external one comes from any other source, such as a repository.
Kind = Literal["file", "record", "upload", "external"]


class Holding(NamedTuple):
    id: str
    kind: Kind
    file: str  # the id of its file, or the name of its source; empty for an upload
    place: str  # that id as the disk spells it, percent-encoded, where the two differ
    hash: str  # of the file's bytes, or the record's title and text
    extras: str = ""  # stands for a file's reader and catalogue row, or a record's other fields
    stamp: str = ""  # see Profile.stamp; empty until the document is first stored
    lang: str = ""
    size: int = 0  # of its text
    ocr: str = ""  # the pages that wait for OCR, as "1-3, 7"
    signature: str = ""  # the file's size and times, where they can stand for its hash
    moved_from: str = ""
    pending: bool = False
    claim: str = ""  # while pending, the version that is being written

    @property
    def root(self) -> str:
        return self.file.partition("/")[0]

    def has_content_of(self, other: "Holding") -> bool:
        mine = (self.file, self.place, self.hash, self.extras)
        return mine == (other.file, other.place, other.hash, other.extras)

    @property
    def version(self) -> str:
        return f"{self.hash} {self.extras} {self.stamp}"

    def source(self) -> dict[str, Any]:
        """Give the part that is stored with the document."""
        return {"root": self.root} | {name: getattr(self, name) for name in _SOURCE_FIELDS}

    @classmethod
    def of(cls, entry: Entry) -> Self:
        source = {name: entry.source[name] for name in _SOURCE_FIELDS}
        ocr = page_ranges(entry.document.pages_needing_ocr)
        return cls(
            entry.id, **source, lang=entry.tagging.lang, size=len(entry.document.text), ocr=ocr
        )


@dataclass(frozen=True, slots=True)
class SavedCursor:
    """How far a source has been read."""

    kind: Kind
    cursor: Any = None
    is_trusted: bool = False  # the index holds what the source had at the cursor, and no more

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        if "whole" in stored:  # format 1 knew only tables
            return cls(
                "record", {name: stored[name] for name in ("options", "hash")}, stored["whole"]
            )
        return cls(**stored)


@dataclass(frozen=True, slots=True)
class Problem:
    """A document, file or folder that is not in the collection as it should be."""

    id: str
    reason: str
    file: str = ""  # the id of the file or folder whose next run decides on it afresh
    kind: Literal["failed", "ocr"] = "failed"

    @property
    def is_scan(self) -> bool:
        return self.reason.startswith(_NEEDS_OCR)

    def to_json(self) -> dict[str, str]:
        return {"id": self.id, "reason": self.reason}


class Omission(NamedTuple):
    """Files that a run skipped for their ending, or documents that it kept though they are gone."""

    kind: Literal["unsupported", "kept"]
    name: str  # the ending, or the place that is gone
    file: str  # as a Problem's


class Ledger:
    def __init__(self, collection: Collection) -> None:
        self._store = collection.store("ledger")

    def holding(self, id: str) -> Holding | None:
        return _holding(id, self._store.get(f"document/{id}"))

    def get_many(self, ids: Iterable[str]) -> dict[str, Holding]:
        found = self._store.get_many(f"document/{id}" for id in ids)
        return {
            (id := key.removeprefix("document/")): Holding(id, *it) for key, it in found.items()
        }

    def holdings(self, prefix: str = "") -> Iterator[Holding]:
        for key, fields in self._store.items(f"document/{prefix}"):
            yield Holding(key.removeprefix("document/"), *fields)

    def claim(self, wanted: Sequence[Holding], from_files: Mapping[str, str]) -> dict[str, Holding]:
        """Mark these as pending, and give the holdings that stand in the way of any.

        An id that belongs to another file is taken only if `from_files` names that file.
        """

        def claimed(new: Holding, old: Holding | None) -> Holding:
            if old and old.file not in (new.file, from_files.get(new.id)):
                return old
            known = (old or new._replace(stamp=""))._replace(pending=True, claim=new.version)
            return known._replace(kind=new.kind, file=new.file, place=new.place)

        now = self._update(wanted, claimed)
        return {new.id: old for new in wanted if (old := now[new.id]) and old.file != new.file}

    def settle(self, holdings: Sequence[Holding]) -> None:
        """Where another run wrote another version meanwhile, the next one sorts it out."""

        def settled(new: Holding, old: Holding | None) -> Holding:
            if not old:
                return new
            latest = old.claim if old.pending else old.version
            is_mine = (old.file, latest) == (new.file, new.version)
            return new if is_mine else old._replace(pending=True, claim="")

        self._update(holdings, settled)

    def amend(self, holdings: Sequence[Holding], *names: str) -> None:
        """Copy these fields to the holdings that still stand for the same content."""

        def amended(new: Holding, old: Holding | None) -> Holding | None:
            if old and old.has_content_of(new):
                return old._replace(**{name: getattr(new, name) for name in names})
            return old

        self._update(holdings, amended)

    def disown(self, holdings: Sequence[Holding]) -> list[str]:
        """Mark these as pending before they are deleted, and give those no other file has taken."""

        def marked(new: Holding, old: Holding | None) -> Holding | None:
            return old._replace(pending=True) if old and old.file == new.file else old

        now = self._update(holdings, marked)
        return [new.id for new in holdings if (old := now[new.id]) and old.file == new.file]

    def forget(self, ids: Iterable[str]) -> None:
        self._store.put_many({f"document/{id}": None for id in ids})

    def _update(
        self,
        holdings: Sequence[Holding],
        change: Callable[[Holding, Holding | None], Holding | None],
    ) -> dict[str, Holding | None]:
        by_key = {f"document/{holding.id}": holding for holding in holdings}

        def changed(key: str, fields: list[Any] | None) -> list[Any] | None:
            holding = change(by_key[key], _holding(by_key[key].id, fields))
            return list(holding[1:]) if holding else None

        stored = self._store.update_many(by_key, changed) if by_key else {}
        return {new.id: _holding(new.id, stored.get(key)) for key, new in by_key.items()}

    def cursors(self, prefix: str = "") -> Iterator[tuple[str, SavedCursor]]:
        for key, stored in self._store.items(f"table/{prefix}"):
            yield key.removeprefix("table/"), SavedCursor.from_json(stored)

    def put_cursors(self, by_source: Mapping[str, SavedCursor]) -> None:
        self._put({f"table/{name}": asdict(saved) for name, saved in by_source.items()})

    def distrust_cursors(self, holdings: Iterable[Holding]) -> None:
        """Make the sources of these records give everything again at their next run."""

        def distrusted(_: str, old: dict[str, Any] | None) -> dict[str, Any] | None:
            return old and asdict(SavedCursor.from_json(old)) | {"is_trusted": False}

        if keys := {f"table/{it.file}" for it in holdings if it.kind in ("record", "external")}:
            self._store.update_many(keys, distrusted)

    def problems(self) -> list[Problem]:
        found = [Problem(**problem) for _, problem in self._store.items("problem/")]
        return sorted(found, key=lambda problem: (problem.file, problem.id, problem.reason))

    def put_problems(self, new: Iterable[Problem], solved: Iterable[Problem]) -> None:
        self._put(
            {_problem_key(problem): asdict(problem) for problem in new}
            | dict.fromkeys(map(_problem_key, solved))
        )

    def omissions(self) -> dict[Omission, int]:
        return {Omission(*stored[:3]): stored[3] for _, stored in self._store.items("omission/")}

    def put_omissions(self, counts: Mapping[Omission, int]) -> None:
        """A count of 0 deletes one."""
        self._put({f"omission/{_digest(it)}": [*it, n] if n else None for it, n in counts.items()})

    def _put(self, values: Mapping[str, Any]) -> None:
        for batch in batches(values.items()):
            self._store.put_many(dict(batch))


def _holding(id: str, fields: list[Any] | None) -> Holding | None:
    return Holding(id, *fields) if fields else None


def _problem_key(problem: Problem) -> str:
    return f"problem/{_digest(problem)}"


def _digest(value: object) -> str:
    return xxhash.xxh3_128_hexdigest(repr(value).encode())


def page_ranges(pages: Sequence[int]) -> str:
    present = set(pages)
    firsts = sorted(page for page in present if page - 1 not in present)
    lasts = sorted(page for page in present if page + 1 not in present)
    spans = zip(firsts, lasts, strict=True)
    return ", ".join(f"{first}-{last}" if last > first else str(first) for first, last in spans)


def needs_ocr(pages: str) -> str:
    return f"{_NEEDS_OCR} for page{'' if pages.isdigit() else 's'} {pages}, which Tesseract does"
