"""Lowering the weights of labels that a collection keeps rejecting.

The counts come from the index, so they follow every undo, withdrawal and import by themselves.
Vocabularies are left alone, since their models learn from the decisions.
"""

import logging
import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from indexer.batches import batches
from indexer.engine.queries import EVERYTHING, Facet, OneOf, Search
from indexer.errors import EngineError
from indexer.labels.label import Label
from indexer.labels.schemes import Schemes
from indexer.store.collection import Collection
from indexer.store.effective_labels import label_key, shown_labels
from indexer.store.entry import Entry
from indexer.store.review_fields import ACCEPTED, DECISIONS, LOWERED, REJECTED
from indexer.tagging.result import Tagging

_PRIOR = 4  # decisions that a suggestion's own weight is worth
_WORTH_RAISING = 0.1  # of a factor
_MAX_LABELS = 10_000  # the most often rejected
_FEW_ENTRIES, _AT_ONCE = 100, 2000
_KEPT_SECONDS, _KEPT_COSTS = 1.0, 50  # counts are reused so long, or so many times what they took
_log = logging.getLogger("indexer")


class Tally(NamedTuple):
    """On how many documents a label was accepted or added, and on how many rejected."""

    accepted: int
    rejected: int

    @property
    def is_against(self) -> bool:
        """Whether rejections outnumber acceptances by two or more."""
        return self.rejected - 1 > self.accepted

    def factor(self, weight: float) -> float:
        """Give what takes a weight down to its mean with the decisions, or else 1."""
        mean = (self.accepted + _PRIOR * weight) / (self.accepted + self.rejected - 1 + _PRIOR)
        return round(mean / weight, 4) if self.is_against and mean < weight else 1.0


Tallies = Mapping[str, Tally]  # by `label_key`
_counted: WeakKeyDictionary[Collection, tuple[float, Tallies]] = WeakKeyDictionary()


def current_tallies(collection: Collection, schemes: Schemes) -> Tallies:
    """Give the tallies that lower a label. They are cached for about a second."""
    start = time.monotonic()
    if (known := _counted.get(collection)) and start < known[0]:
        return known[1]
    try:
        tallies = _count(collection, {scheme.name for scheme in schemes.others})
    except EngineError as error:  # tagging alone must not need a collection that can be opened
        _log.warning("Labels that were often rejected keep their weights: %s", error)
        tallies = {}
    end = time.monotonic()
    _counted[collection] = end + max(_KEPT_SECONDS, _KEPT_COSTS * (end - start)), tallies
    return tallies


def forget_tallies(collection: Collection) -> None:
    _counted.pop(collection, None)


def _count(collection: Collection, learning: set[str]) -> Tallies:
    if not (next(collection.store("corrections").items(), None) and collection.exists()):
        return {}
    rejected = _counts(collection, Facet(DECISIONS, _MAX_LABELS, REJECTED))
    return _against(collection, {x: n for x, n in rejected.items() if _scheme(x) not in learning})


def tallies_for(entries: Sequence[Entry], collection: Collection, schemes: Schemes) -> Tallies:
    """For a few documents, count their suggestions alone. That is quick in any collection."""
    if len(entries) > _FEW_ENTRIES:
        return current_tallies(collection, schemes)
    learning = {scheme.name for scheme in schemes.others}
    keys = {label_key(label) for entry in entries for label in entry.suggestions()}
    values = [REJECTED + key for key in keys if _scheme(key) not in learning]
    return _against(collection, _counts(collection, Facet(DECISIONS, len(values), values=values)))


def _against(collection: Collection, rejected: dict[str, int]) -> Tallies:
    keys = [key for key, count in rejected.items() if count > 1]
    accepted = _counts(collection, Facet(DECISIONS, len(keys), values=[ACCEPTED + x for x in keys]))
    tallies = {key: Tally(accepted.get(key, 0), rejected[key]) for key in keys}
    return {key: tally for key, tally in tallies.items() if tally.is_against}


def _counts(collection: Collection, facet: Facet) -> dict[str, int]:
    """Give the numbers of documents by `label_key`."""
    search = Search(EVERYTHING, 0, facets=[facet])
    found = collection.index.search(search).facets[0] if facet.limit else []
    return {value.partition("\t")[2]: count for value, count in found}


def _scheme(key: str) -> str:
    return key.partition("\t")[0]


def factors_of(labels: Callable[[], Iterable[Label]], tallies: Tallies) -> dict[str, float]:
    """Give the factors under 1 of a document's suggestions."""
    weights = {label_key(label): label.probability for label in labels()} if tallies else {}
    factors = ((key, tallies[key].factor(it)) for key, it in weights.items() if key in tallies)
    return {key: factor for key, factor in factors if factor < 1}


def factors_for(
    entry: Entry, collection: Collection, schemes: Schemes, is_alone: bool = False
) -> dict[str, float]:
    """Counting all labels pays only if more documents follow."""
    count = partial(tallies_for, [entry]) if is_alone else current_tallies
    return factors_of(entry.suggestions, count(collection, schemes))


def cut_tagging(
    tagging: Tagging, collection: Collection, schemes: Schemes, min_weight: float | None
) -> Tagging:
    """Give a copy with the labels that the collection would show."""
    if not (factors := factors_of(tagging.labels, current_tallies(collection, schemes))):
        return tagging.cut(schemes, min_weight)
    return tagging.with_labels(shown_labels(tagging.labels(), factors, schemes, min_weight))


def verdicts(entry: Entry) -> Counter[str]:
    """Give 1 for each label that was accepted or added, and -1 for each rejected one."""
    labels = entry.meaning
    found = Counter(label_key(x) for x in labels.labels if x.origin in ("accepted", "added"))
    found.subtract(map(label_key, labels.rejected))
    return found


def lowered_too_far(collection: Collection, improved: Iterable[str]) -> list[str]:
    """Of the documents where one of these labels is lowered, give those that are worth raising."""
    ids, schemes = [], collection.schemes()
    having = OneOf(DECISIONS, [LOWERED + key for key in improved])
    for entries in batches(collection.scan(having, light=True), _AT_ONCE):
        now = tallies_for(entries, collection, schemes)
        ids += [entry.id for entry in entries if _is_too_low(entry, now)]
    return ids


def _is_too_low(entry: Entry, tallies: Tallies) -> bool:
    factors, stored = factors_of(entry.suggestions, tallies), entry.factors.items()
    return any(key not in factors or factors[key] - x > _WORTH_RAISING for key, x in stored)


def raise_weights(collection: Collection, ids: list[str]) -> None:
    """Give these documents' lowered labels their current factors."""
    profile = collection.profile()
    schemes = collection.schemes(profile)
    tallies = tallies_for(list(collection.get(ids, light=True).values()), collection, schemes)

    def raised(entry: Entry) -> Entry:
        now, stored = factors_of(entry.suggestions, tallies), entry.factors.items()
        entry.factors = {key: max(old, now[key]) for key, old in stored if key in now}
        entry.relabel(schemes, profile.settings.min_weight)
        return entry

    collection.rewrite(ids, raised)
