"""What a run is asked to do, and what it reports."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from indexer.encoder.version import EncoderVersion
from indexer.store.ledger import Problem
from indexer.store.status import Question
from indexer.tagging.settings import TaggingSettings


@dataclass(frozen=True, slots=True)
class Removal:
    """A removal so large that it may be an accident."""

    root: str  # or the id of a folder or file within one
    count: int
    total: int


@dataclass(frozen=True, slots=True)
class IndexRequest:
    dry_run: bool = False
    retag: bool = False
    settings: TaggingSettings | None = None
    prune: bool = False  # remove the documents of missing and empty folders too
    confirm: Callable[[Removal], bool] = lambda _: False
    on_change: Callable[[str, str], object] = lambda action, id: None
    # Versions by name: of vocabularies to add, and None for those to forget.
    vocabs: Mapping[str, str | None] = field(default_factory=dict)
    encoder: EncoderVersion | None = None  # to use from now on
    forget_encoder: bool = False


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
    questions: list[Question] = field(default_factory=list)
    kept: Counter[str] = field(default_factory=Counter)  # documents, by missing or empty folder
    untagged: dict[str, int] = field(default_factory=dict)  # documents, by language with no wiki
    unsupported: Counter[str] = field(default_factory=Counter)  # files, by ending
    notes: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        is_held_back = any(it.about == "withdrawal" for it in self.questions)
        return not (self.failed or self.unconfirmed or self.kept or is_held_back)

    def count(self, action: str) -> None:
        setattr(self, action, getattr(self, action) + 1)

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__} | {
            "failed": [problem.to_json() for problem in self.failed],
            "needs_ocr": [problem.to_json() for problem in self.needs_ocr],
            "questions": list(map(asdict, self.questions)),
            "unconfirmed": [{"root": it.root, "count": it.count} for it in self.unconfirmed],
        }
