"""Setting an entry's effective labels from its tagging and its corrections."""

from indexer.store.collection import Collection
from indexer.store.entry import Entry
from indexer.store.profile import Profile


def apply_labels(entry: Entry, collection: Collection, profile: Profile) -> None:
    entry.relabel(collection.schemes(profile), profile.settings.min_weight)
