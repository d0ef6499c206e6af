"""Setting newly tagged entries' effective labels."""

from collections.abc import Sequence

from indexer.store.collection import Collection
from indexer.store.entry import Entry, relabel_all
from indexer.store.lowering import factors_for
from indexer.store.profile import Profile


def apply_labels(entries: Sequence[Entry], collection: Collection, profile: Profile) -> None:
    schemes = collection.all_schemes(profile)
    for entry in entries:
        entry.factors = factors_for(entry, collection, schemes)
    relabel_all(entries, schemes, profile.settings.min_weight)
