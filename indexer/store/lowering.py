"""Lowering the weights of labels that a collection keeps rejecting.

The counts come from the index, so they follow every undo, withdrawal and import by themselves.
Vocabularies are left alone, since their models learn from the decisions.
"""

import logging
import time
from collections.abc import Mapping
from weakref import WeakKeyDictionary

from indexer.engine.queries import EVERYTHING, Facet, OneOf, Search
from indexer.errors import EngineError
from indexer.labels.schemes import Schemes
from indexer.store.collection import Collection
from indexer.store.effective_labels import Factors, label_key, shown_labels
from indexer.store.entry import Entry
from indexer.store.review_fields import ACCEPTED, DECISIONS, LOWERED, REJECTED
from indexer.tagging.result import Tagging

_PRIOR = 4  # decisions, half of them for the label, that every label starts with
_STEP = 0.05  # between factors
_WORTH_RAISING = 0.1
_MAX_LABELS = 10_000  # the most often rejected
_KEPT_SECONDS, _KEPT_COSTS = 1.0, 50  # counts are reused so long, or so many times what they took
_counted: WeakKeyDictionary[Collection, tuple[float, Factors]] = WeakKeyDictionary()
_log = logging.getLogger("indexer")


def factor(accepted: int, rejected: int) -> float:
    """Give twice the label's estimated share of acceptance, up to 1. One rejection is forgiven."""
    share = (accepted + _PRIOR / 2) / (accepted + max(rejected - 1, 0) + _PRIOR)
    return round(max(1, round(min(1, 2 * share) / _STEP)) * _STEP, 2)


def current_factors(collection: Collection, schemes: Schemes) -> Factors:
    """Give the factors under 1. Another process's decisions count after about a second."""
    start = time.monotonic()
    if (known := _counted.get(collection)) and start < known[0]:
        return known[1]
    try:
        factors = _count(collection, {scheme.name for scheme in schemes.others})
    except EngineError as error:  # tagging alone must not need a collection that can be opened
        _log.warning("Labels that were often rejected keep their weights: %s", error)
        factors = {}
    end = time.monotonic()
    _counted[collection] = end + max(_KEPT_SECONDS, _KEPT_COSTS * (end - start)), factors
    return factors


def forget_counts(collection: Collection) -> None:
    _counted.pop(collection, None)


def _count(collection: Collection, learning: set[str]) -> Factors:
    if not (next(collection.store("corrections").items(), None) and collection.exists()):
        return {}
    rejected = _values(collection, Facet(DECISIONS, _MAX_LABELS, REJECTED))
    keys = {value.removeprefix(REJECTED): count for value, count in rejected.items() if count > 1}
    values = [ACCEPTED + key for key in keys if key.partition("\t")[0] not in learning]
    accepted = _values(collection, Facet(DECISIONS, len(values), values=values)) if values else {}
    factors = {
        (key := value.removeprefix(ACCEPTED)): factor(accepted.get(value, 0), keys[key])
        for value in values
    }
    return {key: it for key, it in factors.items() if it < 1}


def _values(collection: Collection, facet: Facet) -> Mapping[str, int]:
    return dict(collection.index.search(Search(EVERYTHING, 0, facets=[facet])).facets[0])


def factors_for(entry: Entry, collection: Collection, schemes: Schemes) -> dict[str, float]:
    """Give the current factors of this document's suggestions."""
    factors = current_factors(collection, schemes)
    keys = map(label_key, entry.tagging.labels()) if factors else ()
    return {key: factors[key] for key in keys if key in factors}


def cut_tagging(
    tagging: Tagging, collection: Collection, schemes: Schemes, min_weight: float | None
) -> Tagging:
    """Give a copy with the labels that the collection would show."""
    if not (factors := current_factors(collection, schemes)):
        return tagging.cut(schemes, min_weight)
    return tagging.with_labels(shown_labels(tagging.labels(), factors, schemes, min_weight))


def lowered_too_far(collection: Collection) -> list[str]:
    """Give the documents with a label that was lowered by rejections that no longer weigh so."""
    if not (stored := _values(collection, Facet(DECISIONS, 10 * _MAX_LABELS, LOWERED))):
        return []
    factors = current_factors(collection, collection.schemes())

    def is_too_low(value: str) -> bool:
        key, _, old = value.removeprefix(LOWERED).rpartition("\t")
        return key not in factors or factors[key] - float(old) > _WORTH_RAISING

    values = list(filter(is_too_low, stored))
    return (
        [it["id"] for it in collection.index.scan(OneOf(DECISIONS, values), ())] if values else []
    )


def raise_weights(collection: Collection, ids: list[str]) -> None:
    """Give these documents' lowered labels their current factors."""
    profile = collection.profile()
    schemes = collection.schemes(profile)
    now = current_factors(collection, schemes)

    def raised(entry: Entry) -> Entry:
        entry.factors = {
            key: max(old, now[key]) for key, old in entry.factors.items() if key in now
        }
        entry.relabel(schemes, profile.settings.min_weight)
        return entry

    collection.rewrite(ids, raised)
