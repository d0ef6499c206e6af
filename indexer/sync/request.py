"""What a run is asked to do, and what it reports."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from indexer.documents.options import DEFAULT_OPTIONS, ReadOptions
from indexer.store.ledger import Problem
from indexer.tagging.settings import TaggingSettings


@dataclass(frozen=True, slots=True)
class Removal:
    """A removal so large that it may be an accident."""

    root: str  # or the id of a folder or file within one
    count: int
    total: int


@dataclass(frozen=True, slots=True)
class IndexRequest:
    paths: Sequence[Path] = ()
    dry_run: bool = False
    retag: bool = False
    settings: TaggingSettings | None = None
    exclude: Sequence[str] = ()
    unexclude: Sequence[str] = ()
    metadata: Path | None = None
    forget_metadata: bool = False
    columns: ReadOptions = DEFAULT_OPTIONS
    root: str | None = None
    prune: bool = False  # remove the documents of missing and empty folders too
    confirm: Callable[[Removal], bool] = lambda _: False
    on_change: Callable[[str, str], object] = lambda action, id: None
    # Versions by name: of vocabularies to add, and None for those to forget.
    vocabs: Mapping[str, str | None] = field(default_factory=dict)


@dataclass(slots=True)
class IndexReport:
    """In a dry run, the counts are of what would happen."""

    collection: str
    dry_run: bool = False
    documents: int = 0  # in the collection afterwards
    added: int = 0
    updated: int = 0
    moved: int = 0
    retagged: int = 0
    removed: int = 0
    unchanged: int = 0
    withdrawn: int = 0  # left out, since a person removed them
    failed: list[Problem] = field(default_factory=list)
    needs_ocr: list[Problem] = field(default_factory=list)
    unconfirmed: list[Removal] = field(default_factory=list)
    kept: Counter[str] = field(default_factory=Counter)  # documents, by missing or empty folder
    untagged: dict[str, int] = field(default_factory=dict)  # documents, by language with no wiki
    unsupported: Counter[str] = field(default_factory=Counter)  # files, by ending
    notes: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not (self.failed or self.unconfirmed or self.kept)

    def count(self, action: str) -> None:
        setattr(self, action, getattr(self, action) + 1)

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__} | {
            "failed": [problem.to_json() for problem in self.failed],
            "needs_ocr": [problem.to_json() for problem in self.needs_ocr],
            "unconfirmed": [{"root": it.root, "count": it.count} for it in self.unconfirmed],
        }
