"""Setting an entry's effective labels from its tagging and its corrections."""

from indexer.library.collection import Collection
from indexer.library.entry import Entry
from indexer.library.profile import Profile


def apply_labels(entry: Entry, collection: Collection, profile: Profile) -> None:
    entry.relabel(collection.schemes(profile), profile.settings.min_weight)
