"""The documents that wait for review, and how far the review has come."""

from collections.abc import Collection as Many
from dataclasses import dataclass, field
from typing import Literal

from indexer.engine.queries import Bool, Facet, Query, Range, Search
from indexer.labels.label import Label
from indexer.labels.schemes import Schemes
from indexer.store.collection import Collection
from indexer.store.effective_labels import Factors, label_key, lowered, shown_labels
from indexer.store.entry import Entry, iso_time
from indexer.store.lowering import Tallies, factors_of
from indexer.store.review_fields import COUNTS, REVIEWED_AT, UNCERTAINTY

Order = Literal["uncertainty", "newest"]
SORT_FIELDS = {"uncertainty": UNCERTAINTY, "newest": "recency"}
MAX_TEXT = 5000  # characters of a record
_UNDER_THE_CUT = 3  # suggestions that are offered in each controlled scheme
_MAX_COUNTS = 20_000


@dataclass(slots=True)
class ReviewLabel:
    scheme: str
    label: str
    address: str  # names it in a correction
    uri: str
    notation: str | None
    weight: float | None  # None unless it was suggested
    decision: Literal["accept", "reject"] | None
    is_shown: bool  # the document has it now
    is_lowered: bool  # since the collection often rejects it


@dataclass(slots=True)
class ReviewRecord:
    id: str
    title: str
    lang: str
    authors: list[str]
    year: int | None
    text: str  # its beginning
    is_cut: bool
    catalogued: list[str]  # the record's own subjects, which are not reviewed
    labels: list[ReviewLabel]
    reviewed_at: str | None


@dataclass(slots=True)
class SchemeCounts:
    accepted: int = 0
    rejected: int = 0
    added: int = 0


@dataclass(slots=True)
class ReviewQueue:
    """The counts are of the reviewed documents in the search. Added labels are not in the share."""

    total: int = 0
    reviewed: int = 0
    share_accepted: float | None = None
    schemes: dict[str, SchemeCounts] = field(default_factory=dict)
    records: list[ReviewRecord] = field(default_factory=list)


def find_waiting(
    collection: Collection, query: Query, order: Order, limit: int, offset: int, schemes: Many[str]
) -> tuple[ReviewQueue, list[str]]:
    """Give the progress in these schemes, with no records yet, and the ids of those that wait."""
    is_reviewed = Range(REVIEWED_AT, 1)
    unreviewed = Bool(filter=[query], must_not=[is_reviewed])
    waiting, done = collection.index.search_many(
        [
            Search(unreviewed, limit, offset, sort=SORT_FIELDS[order], descending=True),
            Search(Bool(filter=[query, is_reviewed]), 0, facets=[Facet(COUNTS, _MAX_COUNTS)]),
        ]
    )
    sums: dict[str, list[int]] = {}
    for value, documents in done.facets[0]:
        scheme, *numbers = value.split("\t")
        before = sums.get(scheme, (0, 0, 0))
        sums[scheme] = [old + documents * int(n) for old, n in zip(before, numbers, strict=True)]
    counts = {name: SchemeCounts(*sums[name]) for name in schemes if name in sums}
    accepted = sum(it.accepted for it in counts.values())
    decided = accepted + sum(it.rejected for it in counts.values())
    share = round(accepted / decided, 4) if decided else None
    queue = ReviewQueue(waiting.total + done.total, done.total, share, counts)
    return queue, [hit.id for hit in waiting.hits]


def review_record(
    entry: Entry, schemes: Schemes, names: Many[str], tallies: Tallies, min_weight: float | None
) -> ReviewRecord:
    """Give a document's labels in the schemes with these names, at their present weights."""
    document = entry.document
    own = [label.name for label in entry.meaning.labels if label.origin == "catalogued"]
    given = (it.label or ("" if own else it.uri) for it in document.subjects)
    labels = _review_labels(entry, schemes, factors_of(entry.suggestions, tallies), min_weight)
    return ReviewRecord(
        entry.id,
        document.title,
        entry.tagging.lang,
        document.authors,
        document.year,
        document.text[:MAX_TEXT],
        len(document.text) > MAX_TEXT,
        list(dict.fromkeys(filter(None, [*own, *given]))),
        [label for name in names for label in labels if label.scheme == name],
        iso_time(entry.reviewed_at),
    )


def _review_labels(
    entry: Entry, schemes: Schemes, factors: Factors, min_weight: float | None
) -> list[ReviewLabel]:
    suggestions, meaning = entry.suggestions(), entry.meaning
    ranking = {label_key(x): x for x in lowered(suggestions, factors)}
    above_cut = set(map(label_key, shown_labels(suggestions, factors, schemes, min_weight)))
    kept = {label_key(x): x for x in meaning.labels if x.origin != "suggested"}
    rejected = {label_key(x): x for x in meaning.rejected}
    offered: dict[str, int] = {}

    def is_listed(key: str, label: Label) -> bool:
        if key in kept:
            return kept[key].origin != "catalogued"
        if key in above_cut or key in rejected:
            return True
        offered[label.scheme] = offered.get(label.scheme, 0) + 1
        return schemes[label.scheme].is_controlled and offered[label.scheme] <= _UNDER_THE_CUT

    return [
        ReviewLabel(
            label.scheme,
            label.name,
            label.address,
            label.uri,
            label.notation,
            ranking[key].probability if key in ranking else None,
            "accept" if key in kept else "reject" if key in rejected else None,
            key in kept or (key in above_cut and key not in rejected),
            key in factors and key in ranking,
        )
        for key, label in (ranking | rejected | kept).items()
        if is_listed(key, label)
    ]
