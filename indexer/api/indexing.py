"""Bringing a collection in step with files, or with any other source."""

import logging
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, TypedDict, Unpack

from indexer.api.context import Context
from indexer.api.workspace import StrPath, listed
from indexer.documents.options import DEFAULT_OPTIONS, ReadOptions
from indexer.errors import IndexerError, UsageError
from indexer.store.profile import Profile
from indexer.tagging.settings import TaggingSettings, as_settings

if TYPE_CHECKING:
    from indexer.sources.choices import FolderOptions
    from indexer.sources.folders import Folders
    from indexer.sources.protocol import Source
    from indexer.store.steps import LoadSteps, Step
    from indexer.sync.request import IndexReport, Removal

_RETRY_SECONDS = 30
_log = logging.getLogger("indexer")


class SyncOptions(TypedDict, total=False):
    """The keywords of `sync`, for the calls that pass them on."""

    dry_run: bool
    retag: bool
    settings: TaggingSettings | StrPath | None
    min_weight: float | None
    vocabs: str | Sequence[str]
    forget_vocabs: str | Sequence[str]
    encoder: StrPath | None
    forget_encoder: bool
    prune: bool
    confirm: "bool | Callable[[Removal], bool]"
    on_change: Callable[[str, str], object]


class IndexOptions(SyncOptions, total=False):
    """The keywords of `index`, which are the options of `indexer index`."""

    exclude: str | Sequence[str]
    unexclude: str | Sequence[str]
    metadata: StrPath | None
    forget_metadata: bool
    columns: ReadOptions
    root: str | None


class Indexing:
    """`Library.index`, `watch`, `harvest` and `sync`."""

    def __init__(self, context: Context, steps: "LoadSteps") -> None:
        self._context, self._steps = context, steps
        self.workspace, self.collection = context.workspace, context.collection
        self.jobs, self.progress = context.jobs, context.progress

    def index(
        self, paths: StrPath | Sequence[StrPath] = (), **options: Unpack[IndexOptions]
    ) -> "IndexReport":
        """Tag and store what is new or changed under the paths, and remove what is gone."""
        return self._index(*_split_options(paths, options))[0]

    def watch(
        self,
        paths: StrPath | Sequence[StrPath],
        *,
        stop: Event | None = None,
        **options: Unpack[IndexOptions],
    ) -> Iterator["IndexReport"]:
        """Index the paths now and whenever their files change, giving each run's report.

        It ends when `stop` is set. Only the first run raises; a later one that fails is repeated.
        """
        from indexer.sources import watching
        from indexer.sources.choices import FolderOptions

        files, first = _split_options(paths, options)
        if not files.paths or first.get("dry_run"):
            raise UsageError("--watch needs a path, and does not go with --dry-run.")
        files = replace(files, rest_seconds=watching.REST_SECONDS)
        # The rest is remembered, or must not happen unattended, as --prune on an absent drive.
        later = FolderOptions(files.paths, columns=files.columns, rest_seconds=files.rest_seconds)
        again: SyncOptions = {"confirm": first.get("confirm", False)}
        if "on_change" in first:
            again["on_change"] = first["on_change"]
        catalogues = [Path(it.path) for it in self.collection.profile().catalogues.values()]
        watched = [it.resolve() for it in (*files.paths, *catalogues, files.metadata) if it]
        with closing(watching.Watcher(watched, self.workspace.home, stop or Event())) as watcher:
            report, folders = self._index(files, first)
            watcher.recheck(folders.busy)
            yield report
            while folders.paths and watcher.wait():
                try:
                    report, now = self._index(later, again)
                except (IndexerError, OSError) as error:
                    _log.warning("This run failed, and will be repeated: %s", error)
                    watcher.recheck([""], _RETRY_SECONDS)
                    continue
                watcher.recheck(now.busy)
                yield report

    def _index(
        self, files: "FolderOptions", options: SyncOptions
    ) -> tuple["IndexReport", "Folders"]:
        from indexer.sources.folders import Folders
        from indexer.store.status import status_of
        from indexer.sync.request import IndexReport

        folders = Folders(self.collection, files, options.get("prune", False))
        for_all = ("retag", "vocabs", "forget_vocabs", "encoder", "forget_encoder")
        is_asked = folders.paths or any(map(options.get, for_all))
        if is_asked or status_of(self.collection).retag_due:
            if not files.paths:
                self.collection.require()
            report = self.sync(folders, **options)
        elif files.paths:  # a mistyped path makes no collection
            dry_run = options.get("dry_run", False)
            report = IndexReport(self.collection.name, dry_run, self.collection.count())
        else:
            raise UsageError("Give the files or folders to index, or --retag.")
        report.failed[:0] = folders.unusable
        return report, folders

    def harvest(
        self,
        url: str,
        *,
        set: str | None = None,
        prefix: str | None = None,
        full: bool = False,
        columns: ReadOptions = DEFAULT_OPTIONS,
        **options: Unpack[SyncOptions],
    ) -> "IndexReport":
        """Sync an OAI-PMH repository. Raises IndexerError if it does not answer as one.

        A later failure is in the report's `failed`, and the next call goes on from there.
        """
        from indexer.sources.oai import Repository
        from indexer.sources.oai_client import OaiClient

        with closing(OaiClient(url)) as client:
            return self.sync(Repository(client, set, prefix, columns, full), **options)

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
        encoder: StrPath | None = None,
        forget_encoder: bool = False,
        prune: bool = False,
        confirm: "bool | Callable[[Removal], bool]" = False,
        on_change: Callable[[str, str], object] = lambda action, id: None,
    ) -> "IndexReport":
        """Tag and store what has changed in a source since its last run, and remove what is gone.

        `confirm` answers whether to make a large removal. A bad document raises nothing: it is in
        the report's `failed`.
        """
        from indexer.encoder.model import choose_encoder
        from indexer.sync.request import IndexRequest
        from indexer.sync.run import Run

        settings = None if settings is None else as_settings(settings)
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
        if encoder is not None and forget_encoder:
            raise UsageError("Give --encoder or forget it.")
        chosen = None if encoder is None else choose_encoder(encoder, download=not dry_run)
        request = replace(request, encoder=chosen, forget_encoder=forget_encoder)
        steps = self._steps()
        report = Run(
            self.collection,
            request,
            partial(self._context.choice.for_indexing, retag, dry_run),
            partial(self.workspace.collection, self.collection.name),
            partial(self._load_wikis, steps),
            self._announce,
            self.jobs,
            self.progress and sys.stderr.isatty(),
        )(source)
        if not dry_run:  # also after a run that only removed documents
            for step in steps:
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

    def _load_wikis(self, steps: Sequence["Step"]) -> Sequence["Step"]:
        """Index the knowledge bases' sections if need be, and give the steps back to the run."""
        from indexer.wiki.sections import SectionSearch

        wikis, settings = list(self.collection.wikis().values()), self.collection.profile().settings
        for kb in wikis:
            SectionSearch(kb, self.collection.engine).load(self.progress)
        if wikis and (settings.blocked_articles or settings.blocked_categories):
            from indexer.tagging.blocklist import warn_of_unknown_blocks

            warn_of_unknown_blocks(wikis, settings)
        return steps


def _split_options(
    paths: StrPath | Sequence[StrPath], options: IndexOptions
) -> tuple["FolderOptions", SyncOptions]:
    """Give the options about files, checked, and the others."""
    from indexer.sources.choices import FolderOptions

    given, rest = listed(paths), options.copy()
    metadata, forget_metadata = rest.pop("metadata", None), rest.pop("forget_metadata", False)
    if "" in given or (metadata and forget_metadata):
        raise UsageError("A path is empty." if "" in given else "Give --metadata or forget it.")
    files = FolderOptions(
        [Path(path).expanduser() for path in given],
        listed(rest.pop("exclude", ())),
        listed(rest.pop("unexclude", ())),
        Path(metadata) if metadata else None,
        forget_metadata,
        rest.pop("columns", DEFAULT_OPTIONS),
        rest.pop("root", None),
    )
    return files, rest
