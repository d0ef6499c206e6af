"""What state a collection is in."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from indexer.documents.ocr import ocr_lacks
from indexer.engine.queries import EVERYTHING, Facet, Search
from indexer.errors import NotFoundError
from indexer.store.collection import Collection
from indexer.store.entry import iso_time
from indexer.store.fingerprints import CorrectedFingerprints
from indexer.store.ledger import Ledger, Problem
from indexer.store.profile import WikiVersion
from indexer.store.staleness import StaleCounts
from indexer.store.withdrawals import Withdrawal, Withdrawals

_MAX_LANGUAGES = 500
_REPEAT = re.compile("repeated id|id was used before")


@dataclass(frozen=True, slots=True)
class Question:
    """Is this document that earlier one? Meanwhile it, or the corrections, are held back."""

    id: str
    resembles: str
    about: Literal["withdrawal", "corrections"]


@dataclass(frozen=True, slots=True)
class WithdrawnDocument:
    id: str
    title: str
    withdrawn_at: str | None  # the first release did not note it
    is_kept: bool  # its text is set aside; an erased one has no title either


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
    unsupported: dict[str, int] = field(default_factory=dict)  # skipped files, by ending
    kept: dict[str, int] = field(default_factory=dict)  # documents, by the place that is gone
    outdated: list[str] = field(default_factory=list)  # failed ids whose earlier text is stored
    ocr_lacks: list[str] = field(default_factory=list)  # on this machine, if a scan is waiting
    encoder: str | None = None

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


def withdrawn_document(collection: Collection, id: str) -> WithdrawnDocument:
    withdrawals = Withdrawals(collection)
    if not (withdrawal := withdrawals.get(id)):
        raise NotFoundError(f'"{id}" is not withdrawn from "{collection.name}".')
    entry = withdrawals.set_aside(withdrawal.first_id)
    title = entry.document.title if entry else ""
    return WithdrawnDocument(id, title, iso_time(withdrawal.at), entry is not None)


def _add_omissions(status: Status, ledger: Ledger) -> None:
    """Fill in `unsupported`, `kept`, `outdated` and `ocr_lacks`."""
    counts = {"unsupported": Counter[str](), "kept": Counter[str]()}
    for omission, count in ledger.omissions().items():
        counts[omission.kind][omission.name] += count
    status.unsupported, status.kept = (dict(it.most_common()) for it in counts.values())
    failed = {problem.id for problem in status.failed}
    stored = {id for id, holding in ledger.get_many(failed).items() if holding.stamp}
    if tables := failed.intersection(name for name, _ in (ledger.cursors() if failed else ())):
        stored |= tables.intersection(holding.file for holding in ledger.holdings())
    # A second file or record with a stored document's id fails too, and outdates nothing.
    repeats = {it.id for it in status.failed if _REPEAT.search(it.reason)}
    status.outdated = sorted(stored - repeats)
    if any(problem.is_scan for problem in (*status.failed, *status.needs_ocr)):
        status.ocr_lacks = ocr_lacks()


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
        encoder=profile.encoder.name if profile.encoder else None,
        roots={name: root.path for name, root in profile.roots.items()},
        excludes=profile.excludes,
        catalogues={id: file.path for id, file in profile.catalogues.items()},
        retagging=profile.retagging,
        questions=open_questions(collection, withdrawals),
        sources=[name for name, it in Ledger(collection).cursors() if it.kind == "external"],
    )
    _add_omissions(status, Ledger(collection))
    if status.exists:
        search = Search(EVERYTHING, limit=0, facets=[Facet("lang", _MAX_LANGUAGES)])
        found = collection.index.search(search)
        status.documents, status.languages = found.total, dict(found.facets[0])
        status.retag_due = StaleCounts(collection, profile).total(status.languages)
    return status
