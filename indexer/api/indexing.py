"""Bringing a collection in step with files, or with any other source."""

import logging
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from indexer.api.context import Context
from indexer.api.workspace import StrPath, listed
from indexer.documents.options import DEFAULT_OPTIONS, ReadOptions
from indexer.errors import UsageError
from indexer.store.profile import Profile
from indexer.tagging.settings import TaggingSettings, load_settings

if TYPE_CHECKING:
    from indexer.sources.protocol import Source
    from indexer.store.steps import LoadSteps, Step
    from indexer.sync.request import IndexReport, Removal

_log = logging.getLogger("indexer")


class SyncOptions(TypedDict, total=False):
    """The keywords of `sync`, for the calls that pass them on."""

    dry_run: bool
    retag: bool
    settings: TaggingSettings | StrPath | None
    min_weight: float | None
    vocabs: str | Sequence[str]
    forget_vocabs: str | Sequence[str]
    prune: bool
    confirm: "bool | Callable[[Removal], bool]"
    on_change: Callable[[str, str], object]


class Indexing:
    def __init__(self, context: Context, steps: "LoadSteps") -> None:
        self._context, self._steps = context, steps
        self.workspace, self.collection = context.workspace, context.collection
        self.jobs, self.progress = context.jobs, context.progress

    def index(
        self,
        paths: StrPath | Sequence[StrPath] = (),
        *,
        exclude: str | Sequence[str] = (),
        unexclude: str | Sequence[str] = (),
        metadata: StrPath | None = None,
        forget_metadata: bool = False,
        columns: ReadOptions = DEFAULT_OPTIONS,
        root: str | None = None,
        **options: Unpack[SyncOptions],
    ) -> "IndexReport":
        """Tag and store what is new or changed under the paths, and remove what is gone.

        The arguments are the options of `indexer index`; see also `sync`.
        """
        from indexer.sources.choices import FolderOptions
        from indexer.sources.folders import Folders
        from indexer.store.status import status_of
        from indexer.sync.request import IndexReport

        def is_retag_due() -> bool:
            is_asked = any(map(options.get, ("retag", "vocabs", "forget_vocabs")))
            return is_asked or bool(status_of(self.collection).retag_due)

        if not (given := listed(paths)) and not is_retag_due():
            raise UsageError("Give the files or folders to index, or --retag.")
        if "" in given or (metadata and forget_metadata):
            raise UsageError("A path is empty." if "" in given else "Give --metadata or forget it.")
        if not given:
            self.collection.require()
        chosen = FolderOptions(
            [Path(path).expanduser() for path in given],
            listed(exclude),
            listed(unexclude),
            Path(metadata) if metadata else None,
            forget_metadata,
            columns,
            root,
        )
        folders = Folders(self.collection, chosen, options.get("prune", False))
        if folders.paths or is_retag_due():
            report = self.sync(folders, **options)
        else:  # a mistyped path makes no collection
            dry_run = options.get("dry_run", False)
            report = IndexReport(self.collection.name, dry_run, self.collection.count())
        report.failed[:0] = folders.unusable
        return report

    def sync(
        self,
        source: "Source",
        *,
        dry_run: bool = False,
        retag: bool = False,
        settings: TaggingSettings | StrPath | None = None,
        min_weight: float | None = None,
        vocabs: str | Sequence[str] = (),
        forget_vocabs: str | Sequence[str] = (),
        prune: bool = False,
        confirm: "bool | Callable[[Removal], bool]" = False,
        on_change: Callable[[str, str], object] = lambda action, id: None,
    ) -> "IndexReport":
        """Tag and store what has changed in a source since its last run, and remove what is gone.

        `confirm` answers whether to make a large removal. A bad document raises nothing: it is in
        the report's `failed`.
        """
        from indexer.sync.request import IndexRequest
        from indexer.sync.run import Run

        if settings is not None and not isinstance(settings, TaggingSettings):
            settings = load_settings(Path(settings))
        if min_weight is not None:
            settings = (settings or self.collection.profile().settings).with_cut(min_weight)
        changes = {
            **self.workspace.versions_of(listed(vocabs)),
            **dict.fromkeys(listed(forget_vocabs)),
        }
        for name in listed(forget_vocabs):
            if name not in self.collection.profile().vocabs:
                raise UsageError(f'The collection has no subjects of "{name}".')
        ask = confirm if callable(confirm) else lambda _: confirm
        request = IndexRequest(dry_run, retag, settings, prune, ask, on_change, changes)
        report = Run(
            self.collection,
            request,
            partial(self._context.choice.for_indexing, retag, dry_run),
            partial(self.workspace.collection, self.collection.name),
            self._get_ready,
            self._announce,
            self.jobs,
            self.progress and sys.stderr.isatty(),
        )(source)
        if not dry_run:  # also after a run that only removed documents
            for step in self._steps():
                step.finish()
        return report

    def _announce(self, profile: Profile) -> None:
        if self.progress:
            wikis = ", ".join(f"{wiki.name} ({lang})" for lang, wiki in profile.wikis.items())
            print(
                f'Collection "{self.collection.name}" in the {self.collection.engine.description}. '
                f"Knowledge base: {wikis or 'none'}.",
                file=sys.stderr,
            )

    def _get_ready(self) -> Sequence["Step"]:
        from indexer.wiki.sections import SectionSearch

        wikis, settings = list(self.collection.wikis().values()), self.collection.profile().settings
        for kb in wikis:
            SectionSearch(kb, self.collection.engine).load(self.progress)
        if wikis and (settings.blocked_articles or settings.blocked_categories):
            from indexer.tagging.blocklist import warn_of_unknown_blocks

            warn_of_unknown_blocks(wikis, settings)
        return self._steps()
