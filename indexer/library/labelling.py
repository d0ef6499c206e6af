"""Setting an entry's effective labels from its tagging and its corrections."""

from indexer.library.collection import Collection
from indexer.library.entry import Entry
from indexer.library.profile import Profile


def apply_labels(entry: Entry, collection: Collection, profile: Profile) -> None:
    from indexer.library.meaning import interpret

    wiki = profile.wikis.get(entry.tagging.lang)
    blocked = profile.settings.blocked_categories
    kb = collection.open_wiki(wiki) if wiki else None
    entry.meaning = interpret(entry.document, entry.tagging, entry.corrections, kb, blocked)
