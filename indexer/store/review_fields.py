"""The fields of a record by which the review queue is sorted and people's decisions are counted."""

from collections import Counter
from collections.abc import Iterator

from indexer.engine.queries import Record
from indexer.store.effective_labels import label_key
from indexer.store.entry import Entry

REVIEWED_AT, UNCERTAINTY = "reviewed_at", "uncertainty"
# Each value is one of the prefixes below, then a `label_key`.
DECISIONS = "label_decisions"
ACCEPTED, REJECTED, LOWERED = "accepted\t", "rejected\t", "lowered\t"
# Of a reviewed document, for each scheme: its name and the numbers accepted, rejected and added.
COUNTS = "review_counts"
_WEIGHED = 3  # suggestions of each scheme
_STEPS = 1_000_000  # so fine that few documents tie


def review_fields(entry: Entry) -> Record:
    labels = entry.meaning
    decisions = [
        *(ACCEPTED + label_key(x) for x in labels.labels if x.origin in ("accepted", "added")),
        *(REJECTED + label_key(x) for x in labels.rejected),
        *(LOWERED + key for key in entry.factors),
    ]
    return {
        UNCERTAINTY: round(_STEPS * uncertainty(entry)),
        REVIEWED_AT: round(entry.reviewed_at * 1000) or None,
        "changed_at": round(entry.changed_at * 1000),
        DECISIONS: decisions,
        COUNTS: list(_counts(entry)) if entry.reviewed_at else [],
    }


def uncertainty(entry: Entry) -> float:
    """Tell how near the best suggestions are to even odds, from 0 to 1. Decisions do not move it.

    Where a vocabulary suggests subjects, they alone count: they are what goes into the catalogue.
    """
    tagging, rankings = entry.tagging, dict[str, list[float]]()
    for subject in tagging.subjects:
        rankings.setdefault(subject.vocab, []).append(subject.weight)
    lists = (tagging.tags, tagging.articles, tagging.categories)
    weights = rankings.values() or ([x.weight for x in it[:_WEIGHED]] for it in lists)
    doubts = [4 * p * (1 - p) for ranking in weights for p in ranking[:_WEIGHED]]
    return sum(doubts) / max(len(doubts), _WEIGHED)


def _counts(entry: Entry) -> Iterator[str]:
    suggested = set(map(label_key, entry.suggestions()))
    counts = Counter((x.scheme, x.origin) for x in entry.meaning.labels)
    rejected = Counter(x.scheme for x in entry.meaning.rejected if label_key(x) in suggested)
    for scheme in dict.fromkeys([*(scheme for scheme, _ in counts), *rejected]):
        numbers = (counts[scheme, "accepted"], rejected[scheme], counts[scheme, "added"])
        if any(numbers):
            yield "\t".join(map(str, (scheme, *numbers)))
