"""What state a collection is in."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from indexer.engine.queries import EVERYTHING, Facet, Search
from indexer.store.collection import Collection
from indexer.store.fingerprints import CorrectedFingerprints
from indexer.store.ledger import Ledger, Problem
from indexer.store.profile import WikiVersion
from indexer.store.staleness import StaleCounts
from indexer.store.withdrawals import Withdrawal, Withdrawals

_MAX_LANGUAGES = 500


@dataclass(frozen=True, slots=True)
class Question:
    """Is this document that earlier one? Meanwhile it, or the corrections, are held back."""

    id: str
    resembles: str
    about: Literal["withdrawal", "corrections"]


@dataclass(slots=True)
class Status:
    collection: str
    engine: str
    exists: bool
    documents: int = 0
    failed: list[Problem] = field(default_factory=list)
    needs_ocr: list[Problem] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    languages: dict[str, int] = field(default_factory=dict)
    wikis: dict[str, WikiVersion] = field(default_factory=dict)  # by language
    vocabs: list[str] = field(default_factory=list)
    roots: dict[str, str] = field(default_factory=dict)
    excludes: list[str] = field(default_factory=list)
    catalogues: dict[str, str] = field(default_factory=dict)
    retagging: bool = False  # an `index --retag` is under way, or was interrupted
    retag_due: int = 0  # documents whose labels come from earlier models, settings or wikis
    questions: list[Question] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)  # other than files, such as repositories

    @property
    def untagged(self) -> dict[str, int]:
        return {lang: count for lang, count in self.languages.items() if lang not in self.wikis}

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {
            "failed": [problem.to_json() for problem in self.failed],
            "needs_ocr": [problem.to_json() for problem in self.needs_ocr],
            "untagged": self.untagged,
        }


def open_questions(collection: Collection, withdrawals: Iterable[Withdrawal]) -> list[Question]:
    lookalikes = CorrectedFingerprints(collection).lookalikes().items()
    return [
        *(
            Question(w.holding.id, w.first_id, "withdrawal")
            for w in withdrawals
            if w.role == "uncertain"
        ),
        *(Question(id, it.ids[0], "corrections") for id, it in lookalikes if it.is_asked),
    ]


def status_of(collection: Collection) -> Status:
    profile, problems = collection.profile(), Ledger(collection).problems()
    withdrawals = list(Withdrawals(collection).all())
    status = Status(
        collection.name,
        collection.engine.description,
        collection.exists(),
        failed=[problem for problem in problems if problem.kind == "failed"],
        needs_ocr=[problem for problem in problems if problem.kind == "ocr"],
        withdrawn=sorted({withdrawal.first_id for withdrawal in withdrawals}),
        wikis=profile.wikis,
        vocabs=list(profile.vocabs),
        roots={name: root.path for name, root in profile.roots.items()},
        excludes=profile.excludes,
        catalogues={id: file.path for id, file in profile.catalogues.items()},
        retagging=profile.retagging,
        questions=open_questions(collection, withdrawals),
        sources=[name for name, it in Ledger(collection).cursors() if it.kind == "external"],
    )
    if status.exists:
        search = Search(EVERYTHING, limit=0, facets=[Facet("lang", _MAX_LANGUAGES)])
        found = collection.index.search(search)
        status.documents, status.languages = found.total, dict(found.facets[0])
        status.retag_due = StaleCounts(collection, profile).total(status.languages)
    return status
