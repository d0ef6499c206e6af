"""Taking a collection out as a file, and bringing a backup in."""

import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from indexer.api.context import Context
from indexer.api.workspace import StrPath, listed
from indexer.engine.queries import Query
from indexer.errors import IncompleteExportError, UsageError
from indexer.search.request import SearchRequest
from indexer.store.steps import LoadSteps, finish_if_allowed

if TYPE_CHECKING:
    from indexer.exports.importing import ImportReport


class Transfer:
    """`Library.export` and `import_file`. `matches` gives the query for a search's full matches."""

    def __init__(
        self, context: Context, steps: LoadSteps, matches: Callable[[str | SearchRequest], Query]
    ) -> None:
        self._context, self._collection, self._steps = context, context.collection, steps
        self._matches = matches

    def export(
        self,
        target: StrPath | BinaryIO,
        format: str = "jsonl",
        *,
        min_weight: float | None = None,
        schemes: str | Sequence[str] = (),
        reviewed: bool = False,
        changed_since: datetime | str | None = None,
        search: str | SearchRequest | None = None,
    ) -> int:
        """Write "jsonl", "csv", "dc", "marcxml", "marc", "dspace" or "review", and count them.

        A file at the path is replaced only by a finished export. `min_weight` is one cut for all
        schemes, in place of the collection's. The other options narrow it, and all must hold.
        """
        from indexer.exports.formats import format_named, write_export
        from indexer.exports.selection import Selection
        from indexer.exports.target import replacing

        format = format_named(format)
        if not self._collection.has_shelves_or_lexicons():
            self._collection.require()
        self._collection.profile().settings.with_cut(min_weight)  # checks the format and the cut
        if isinstance(target, io.TextIOBase):
            raise UsageError('Export writes bytes: use mode "wb", BytesIO or sys.stdout.buffer.')
        chosen = tuple(self._collection.schemes().require(name).name for name in listed(schemes))
        if format in ("marc", "marcxml") and not chosen:
            # Only the vocabulary knows its field and its code for $2.
            self._collection.all_schemes(self._collection.profile())
        query = None if search is None else self._matches(search)
        selection = Selection(chosen, min_weight, reviewed, _seconds(changed_since), query)
        finish_if_allowed(self._steps())
        if not isinstance(target, str | os.PathLike):
            return write_export(self._collection, format, target, selection)
        with replacing(Path(target)) as out:
            try:
                return write_export(self._collection, format, out, selection)
            except IncompleteExportError as error:
                incomplete = error  # the rest is written, and the file is kept
        raise incomplete

    def import_file(self, path: StrPath) -> "ImportReport":
        """Restore a JSON Lines export, with its corrections, uploads, lexicons and bookshelf."""
        from indexer.exports.importing import import_backup
        from indexer.sync.progress import Progress

        progress = Progress(self._context.progress and sys.stderr.isatty())
        progress.begin("Importing")
        with closing(progress):
            jobs = self._context.jobs
            report = import_backup(self._collection, Path(path), jobs, progress.on_documents)
        for step in self._steps():
            step.finish()
        return report


def _seconds(moment: datetime | str | None) -> float:
    """A time with no zone is local."""
    try:
        moment = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
        return moment.timestamp() if moment else 0.0
    except (ValueError, OverflowError):
        raise UsageError(f'"{moment}" is no date. Write 2026-03-31 or 2026-03-31T14:00.') from None
