"""Taking a collection out as a file, and bringing a backup in."""

import io
import os
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from indexer.api.context import Context
from indexer.api.workspace import StrPath
from indexer.errors import UsageError
from indexer.store.steps import LoadSteps, finish_if_allowed

if TYPE_CHECKING:
    from indexer.exports.importing import ImportReport


class Transfer:
    def __init__(self, context: Context, steps: LoadSteps) -> None:
        self._context, self._collection, self._steps = context, context.collection, steps

    def export(
        self, target: StrPath | BinaryIO, format: str = "jsonl", *, min_weight: float | None = None
    ) -> int:
        """Write "jsonl", "csv", "dc" or "marcxml", and count the documents.

        A file at the path is replaced only by a complete export. `min_weight` is one cut for all
        schemes, in place of the collection's.
        """
        from indexer.exports.formats import format_named, write_export
        from indexer.exports.target import replacing

        format = format_named(format)
        if not self._collection.has_guests():
            self._collection.require()
        self._collection.profile().settings.with_cut(min_weight)  # checks the format and the cut
        if isinstance(target, io.TextIOBase):
            raise UsageError('Export writes bytes: use mode "wb", BytesIO or sys.stdout.buffer.')
        finish_if_allowed(self._steps())
        if not isinstance(target, str | os.PathLike):
            return write_export(self._collection, format, target, min_weight)
        with replacing(Path(target)) as out:
            return write_export(self._collection, format, out, min_weight)

    def import_file(self, path: StrPath) -> "ImportReport":
        """Restore a JSON Lines export, with its corrections, uploads, lexicons and bookshelf."""
        from indexer.exports.importing import import_backup
        from indexer.store.progress import Progress

        progress = Progress(self._context.progress and sys.stderr.isatty())
        progress.begin("Importing")
        with closing(progress):
            jobs = self._context.jobs
            report = import_backup(self._collection, Path(path), jobs, progress.on_documents)
        for step in self._steps():
            step.finish()
        return report
