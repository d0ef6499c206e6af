"""Bringing what a run was told about its files into the collection's profile, or refusing it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from indexer.documents.options import DEFAULT_OPTIONS, ReadOptions
from indexer.documents.walking import normal_name
from indexer.errors import UsageError
from indexer.sources.scopes import Scope, id_and_above
from indexer.store.profile import CatalogueFile, Profile


@dataclass(frozen=True, slots=True)
class FolderOptions:
    paths: Sequence[Path] = ()
    exclude: Sequence[str] = ()
    unexclude: Sequence[str] = ()
    metadata: Path | None = None
    forget_metadata: bool = False
    columns: ReadOptions = DEFAULT_OPTIONS
    root: str | None = None
    rest_seconds: float = 0  # a file that changed more lately is left for a later run


def choose_excludes(profile: Profile, given: FolderOptions, scopes: Sequence[Scope]) -> None:
    dropped = {_from_root(pattern, given.paths, scopes) for pattern in given.unexclude}
    added = [_from_root(pattern, given.paths, scopes) for pattern in given.exclude]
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


def choose_catalogue(profile: Profile, given: FolderOptions, scopes: Sequence[Scope]) -> None:
    """A catalogue is remembered for the paths it was given with, in place of any below them."""
    ids = {id for scope in scopes for id in scope.ids}
    earlier = profile.catalogues
    if given.metadata or given.forget_metadata:
        profile.catalogues = {k: v for k, v in earlier.items() if ids.isdisjoint(id_and_above(k))}
    for id in ids:
        old = earlier.get(id)
        if given.forget_metadata:
            if not profile.catalogues.keys().isdisjoint(id_and_above(id)):
                raise UsageError(f"The catalogue of {id} was given for a folder above it.")
        elif path := str(given.metadata.resolve()) if given.metadata else old and old.path:
            stored = old.options if old and old.path == path else {}
            options = with_columns(ReadOptions.from_json(stored), given.columns)
            profile.catalogues[id] = CatalogueFile(path, options.to_json())


def with_columns(remembered: ReadOptions, given: ReadOptions) -> ReadOptions:
    named = {name: getattr(given, name) for name, value in given.to_json().items() if value}
    return replace(remembered, **named)
