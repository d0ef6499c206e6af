"""Setting a newly tagged entry's effective labels."""

from indexer.store.collection import Collection
from indexer.store.entry import Entry
from indexer.store.lowering import factors_for
from indexer.store.profile import Profile


def apply_labels(entry: Entry, collection: Collection, profile: Profile) -> None:
    schemes = collection.all_schemes(profile)
    entry.factors = factors_for(entry, collection, schemes)
    entry.relabel(schemes, profile.settings.min_weight)
