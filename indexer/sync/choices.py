"""Bringing the way of tagging that a run asks for into the collection's profile, or refusing it."""

from indexer.errors import UsageError
from indexer.store.profile import Profile, WikiVersion
from indexer.sync.request import IndexRequest


def choose_tagging(
    profile: Profile, request: IndexRequest, wikis: dict[str, WikiVersion], is_empty: bool
) -> None:
    """A collection is tagged in one way throughout, so only `retag` may change the way."""
    others = [
        f'the knowledge base "{old.name}" ({old.hash}) for {lang}, not "{new.name}" ({new.hash})'
        for lang, new in wikis.items()
        if (old := profile.wikis.get(lang, new)).hash != new.hash
    ]
    if request.settings not in (None, profile.settings):
        others.append("other settings")
    if others and not (request.retag or is_empty):
        raise UsageError(
            f"The collection is tagged with {others[0]}. Add --retag to tag all of it anew, "
            "or name another collection with --collection."
        )
    if request.retag and (others or not profile.retagging):  # else this resumes an earlier one
        profile.generation += 1
        profile.retagging = True
    profile.wikis |= wikis
    vocabs = {**profile.vocabs, **request.vocabs}  # a change makes every document stale
    profile.vocabs = {name: version for name, version in vocabs.items() if version is not None}
    profile.encoder = None if request.forget_encoder else request.encoder or profile.encoder
    profile.settings = request.settings or profile.settings
