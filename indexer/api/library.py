"""A collection of documents, and everything that can be done with it."""

import io
import logging
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Self

from indexer.api.base import DEFAULT_COLLECTION, RECHECK_SECONDS
from indexer.api.editing import Editing
from indexer.api.indexing import Indexing
from indexer.api.search import Searching
from indexer.api.workspace import StrPath
from indexer.errors import NotFoundError, UsageError
from indexer.library.entry import Entry
from indexer.library.profile import WikiVersion

if TYPE_CHECKING:
    from indexer.api.lexicons import Lexicons
    from indexer.api.shelves import Shelves
    from indexer.library.exports.importing import ImportReport
    from indexer.library.search.searcher import Searcher
    from indexer.library.status import Status
    from indexer.library.steps import Step
    from indexer.tagging.result import Tagging

_log = logging.getLogger("indexer")


class Library(Indexing, Editing, Searching):
    """Threads may share one, while other processes write to the same collection."""

    _searching: "tuple[float, object, Searcher] | None" = None  # when checked, for which wikis

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if readers := vars(self).pop("_reader_pool", None):
            readers.close()
        self.workspace.close()

    def status(self) -> "Status":
        from indexer.library.status import status_of

        return status_of(self.collection)

    def explain(self, id: str) -> "Tagging":
        """Tag a stored document again with its explanation, less the labels that were rejected."""
        from indexer.library.rejections import without_rejected

        entry = self.collection.entry(id, light=True)
        version = (entry.indexed_at, entry.source["hash"], entry.source["stamp"])
        return without_rejected(self._explained(id, version), entry)

    @cached_property
    def _explained(self) -> "Callable[[str, object], Tagging]":
        """A reader goes back and forth between the views, and a book takes seconds to tag."""
        return lru_cache(32)(lambda id, _: self.tag(self.get(id).document, explain=True))

    def documents(self, text: bool = False) -> Iterator[Entry]:
        """Stream every document, in the order of the ids."""
        self.collection.require()
        return self.collection.scan(light=not text)

    def export(self, target: StrPath | BinaryIO, format: str = "jsonl") -> int:
        """Write "jsonl", "csv", "dc" or "marcxml", and count the documents.

        A file at the path is replaced only by a complete export.
        """
        from indexer.library.exports.formats import format_named, write_export
        from indexer.library.exports.target import replacing

        format = format_named(format)
        if not self.collection.has_guests():
            self.collection.require()
        self.collection.profile()  # refuses an unknown format
        if isinstance(target, io.TextIOBase):
            raise UsageError('Export writes bytes: use mode "wb", BytesIO or sys.stdout.buffer.')
        if not isinstance(target, str | os.PathLike):
            return write_export(self.collection, format, target)
        with replacing(Path(target)) as out:
            return write_export(self.collection, format, out)

    def import_file(self, path: StrPath) -> "ImportReport":
        """Restore a JSON Lines export, with its corrections, uploads, lexicons and bookshelf."""
        from indexer.library.exports.importing import import_backup
        from indexer.library.progress import Progress

        progress = Progress(self.progress and sys.stderr.isatty())
        progress.begin("Importing")
        with closing(progress):
            report = import_backup(self.collection, Path(path), self.jobs, progress.on_documents)
        for step in self._steps():
            step.finish()
        return report

    def drop(self) -> None:
        """Delete the collection for good, with its corrections and uploads. Files are untouched."""
        self.collection.drop()

    @cached_property
    def shelves(self) -> "Shelves":
        from indexer.api.shelves import Shelves

        return Shelves(self)

    @cached_property
    def lexicons(self) -> "Lexicons":
        from indexer.api.lexicons import Lexicons

        return Lexicons(self)

    @property
    def searcher(self) -> "Searcher":
        last, now = self._searching, time.monotonic()
        if last and last[1] == self.collection.last_seen_wikis and now - last[0] < RECHECK_SECONDS:
            return last[2]
        self.collection.require()
        if self._wiki_values:
            self._profile()  # refuses a knowledge base that is not the collection's
        wikis = self.collection.profile().wikis
        searcher = last[2] if last and last[1] == wikis else self._new_searcher(wikis)
        self._searching = now, wikis, searcher
        return searcher

    def _new_searcher(self, wanted: dict[str, WikiVersion]) -> "Searcher":
        from indexer.library.search.searcher import Searcher

        wikis = []
        for wiki in wanted.values():
            try:
                wikis.append(self.collection.open_wiki(wiki))
            except NotFoundError as error:
                _log.warning("%s Until then, queries are matched by their words alone.", error)
        return Searcher(self.collection.index, wikis, self.tag, lambda: self.shelves.names())

    def _steps(self) -> Sequence["Step"]:
        return [step for step in (self.shelves.step(), self.lexicons.step()) if step]


def open_library(
    name: str = DEFAULT_COLLECTION,
    *,
    wikis: StrPath | Sequence[StrPath] | None = None,
    url: str | None = None,
    home: StrPath | None = None,
    jobs: int | None = None,
    progress: bool = False,
) -> Library:
    """Open a collection. The first `index`, `add_text`, `add_file` or `import_file` makes it.

    `wikis`, `url` and `jobs` are as the command line's options; `home` replaces INDEXER_HOME.
    """
    return Library(name, wikis=wikis, url=url, home=home, jobs=jobs, progress=progress)
