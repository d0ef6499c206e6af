"""Which knowledge base serves each language.

The collection's own come first. For other languages there are those given with --wiki or, if none
is given, the largest installed.
"""

import logging
import math
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from indexer.api.wikis import default_wikis, find_wiki, resolve_wiki
from indexer.api.workspace import StrPath, Workspace
from indexer.errors import NotFoundError, UsageError
from indexer.store.collection import Collection
from indexer.store.profile import Profile, WikiVersion
from indexer.wiki.knowledge_base import KnowledgeBase

# How long a call may go on using knowledge bases that another process has replaced.
RECHECK_SECONDS = 1.0
Versions = dict[str, WikiVersion]  # by language
_log = logging.getLogger("indexer")


class WikiChoice:
    def __init__(
        self,
        workspace: Workspace,
        collection: Collection,
        values: Sequence[StrPath],
        jobs: int | None,
        progress: bool,
    ) -> None:
        """`values` are names, dumps or Wikipedias' codes, which are built on first use."""
        self.values = values
        self._workspace, self._collection = workspace, collection
        self._jobs, self._progress = jobs, progress
        self._largest: tuple[float, Versions] = -math.inf, {}

    def for_storing(self) -> Profile:
        """Give the stored profile, with the knowledge bases that it would adopt.

        Raises UsageError if one that was given is not the collection's own for its language.
        """
        profile = self._collection.profile()
        for lang, wiki in self._given.items():
            if (own := profile.wikis.get(lang, wiki)).hash != wiki.hash:
                raise UsageError(
                    f'The collection "{self._collection.name}" is tagged with "{own.name}" '
                    f'({own.hash}), not "{wiki.name}" ({wiki.hash}). Leave out --wiki, or change '
                    "it with `indexer index --retag --wiki WIKI`."
                )
        return replace(profile, wikis=_first_of(profile.wikis, self._given, self._defaults()))

    def for_reading(self, may_lack: bool = False) -> Profile:
        """For work that stores nothing, those given win. Raises NotFoundError if there is none."""
        profile = self._collection.profile()
        if not (wikis := _first_of(self._given, profile.wikis, self._defaults())) and not may_lack:
            raise NotFoundError(
                "No knowledge base is installed. Get one with `indexer wiki fetch simple`, "
                "or add `--wiki DUMP`."
            )
        return replace(profile, wikis=wikis)

    def for_indexing(self, retag: bool, dry_run: bool) -> tuple[Versions, Versions]:
        """Give those that a run asks for, and those to adopt if their language turns up."""
        given = self._already_built() if dry_run else self._given
        self._largest = -math.inf, {}
        return _first_of(given, self._latest_builds() if retag else {}), self._defaults()

    @cached_property
    def _given(self) -> Versions:
        home, engine = self._workspace.home, self._workspace.engine
        return _by_language(
            resolve_wiki(value, home, engine=engine, jobs=self._jobs, progress=self._progress)
            for value in self.values
        )

    def _already_built(self) -> Versions:
        found = {value: find_wiki(value, self._workspace.home) for value in self.values}
        for value in (value for value, kb in found.items() if not kb):
            _log.warning("A real run would first build the knowledge base %s.", value)
        return _by_language(filter(None, found.values()))

    def _latest_builds(self) -> Versions:
        own = {(lang, wiki.name) for lang, wiki in self._collection.profile().wikis.items()}
        return _by_language(
            kb for kb in self._workspace.installed.list() if (kb.lang, kb.name) in own
        )

    def _defaults(self) -> Versions:
        """Give the largest installed of each language, unless any was given with --wiki."""
        if self.values:
            return {}
        if (now := time.monotonic()) - self._largest[0] > RECHECK_SECONDS:
            self._largest = now, _by_language(default_wikis(self._workspace.home))
        return self._largest[1]


def _by_language(wikis: Iterable[KnowledgeBase]) -> Versions:
    versions: Versions = {}
    for kb in wikis:
        first = versions.setdefault(kb.lang, WikiVersion(kb.name, kb.content_hash))
        if first.hash != kb.content_hash:
            raise UsageError(f"{first.name} and {kb.name} are both for {kb.lang}: give one.")
    return versions


def _first_of(*choices: Versions) -> Versions:
    merged: Versions = {}
    for versions in choices:
        merged |= {lang: wiki for lang, wiki in versions.items() if lang not in merged}
    return merged
