"""Bringing what a run was told into the collection's profile, or refusing it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from indexer.documents.options import ReadOptions
from indexer.documents.walking import normal_name
from indexer.errors import UsageError
from indexer.store.profile import CatalogueFile, Profile, WikiVersion
from indexer.sync.request import IndexRequest
from indexer.sync.scopes import Scope, id_and_above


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
    profile.settings = request.settings or profile.settings


def choose_excludes(profile: Profile, request: IndexRequest, scopes: Sequence[Scope]) -> None:
    dropped = {_from_root(pattern, request.paths, scopes) for pattern in request.unexclude}
    added = [_from_root(pattern, request.paths, scopes) for pattern in request.exclude]
    if not all(pattern.strip("./ ") for pattern in added):
        raise UsageError("--exclude needs a name or a pattern, such as drafts or '*.tmp.txt'.")
    if unknown := dropped.difference(profile.excludes):
        known = ", ".join(profile.excludes) or "none"
        raise UsageError(f"{min(unknown)} is not excluded. The collection's patterns: {known}.")
    kept = [pattern for pattern in profile.excludes if pattern not in dropped]
    profile.excludes = list(dict.fromkeys([*kept, *added]))


def _from_root(pattern: str, given: Sequence[Path], scopes: Sequence[Scope]) -> str:
    """Let a pattern begin with a path that was given, as the shell completes it."""
    for path in given:
        if path.parts and Path(pattern) != path and Path(pattern).is_relative_to(path):
            full = path.resolve() / Path(pattern).relative_to(path)
            if scope := next((s for s in scopes if full.is_relative_to(s.path)), None):
                pattern = f"/{full.relative_to(scope.root_path).as_posix()}"
                break
    return normal_name(pattern)


def choose_catalogue(profile: Profile, request: IndexRequest, scopes: Sequence[Scope]) -> None:
    """A catalogue is remembered for the paths it was given with, in place of any below them."""
    ids = {id for scope in scopes for id in scope.ids}
    earlier = profile.catalogues
    if request.metadata or request.forget_metadata:
        profile.catalogues = {k: v for k, v in earlier.items() if ids.isdisjoint(id_and_above(k))}
    for id in ids:
        old = earlier.get(id)
        if request.forget_metadata:
            if not profile.catalogues.keys().isdisjoint(id_and_above(id)):
                raise UsageError(f"The catalogue of {id} was given for a folder above it.")
        elif path := str(request.metadata.resolve()) if request.metadata else old and old.path:
            stored = old.options if old and old.path == path else {}
            options = with_columns(ReadOptions.from_json(stored), request.columns)
            profile.catalogues[id] = CatalogueFile(path, options.to_json())


def with_columns(remembered: ReadOptions, given: ReadOptions) -> ReadOptions:
    named = {name: getattr(given, name) for name, value in given.to_json().items() if value}
    return replace(remembered, **named)
