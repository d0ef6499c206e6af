"""Single documents: reading, adding and withdrawing them."""

from functools import cached_property
from typing import TYPE_CHECKING, Unpack

from indexer.api.context import Context
from indexer.documents.tree import Document
from indexer.errors import DocumentError, UsageError
from indexer.store.entry import Entry
from indexer.store.rollback import stating_outcome
from indexer.store.steps import Edit, LoadSteps, catch_up, keeping_in_step

if TYPE_CHECKING:
    from indexer.sources.originals import Original
    from indexer.sources.uploads import Description
    from indexer.store.status import WithdrawnDocument
    from indexer.store.uploads import Upload
    from indexer.sync.copies import Copy
    from indexer.sync.editing import Editor
    from indexer.workers import Workers


class Editing:
    """On return, each change is durable and shows in search. An error says if it was stored."""

    def __init__(self, context: Context, steps: LoadSteps) -> None:
        self._context, self.collection, self._steps = context, context.collection, steps

    def open_original(self, id: str) -> "Original":
        """Open the file or upload that a document was read from. A record has none."""
        from indexer.sources.originals import open_original

        return open_original(self.collection, id)

    def add_text(
        self,
        text: str,
        *,
        id: str | None = None,
        replace: bool = False,
        restore: bool = False,
        **given: "Unpack[Description]",
    ) -> Entry:
        """Add a text that has no file. An id that is taken is refused, unless `replace` is set.

        It may be given a `title`, `lang`, `authors`, `year`, `url` and `subjects`. An upload that
        is withdrawn is refused, unless `restore` is set, which lifts the withdrawal.
        """
        return self._add(_upload(text, None, given), id, replace, restore)

    def add_file(
        self,
        name: str,
        data: bytes,
        *,
        id: str | None = None,
        replace: bool = False,
        restore: bool = False,
        **given: "Unpack[Description]",
    ) -> Entry:
        """Add an uploaded file, whose bytes the collection keeps. The rest is as for `add_text`."""
        return self._add(_upload(data, name, given), id, replace, restore)

    def read_file(self, name: str, data: bytes, **given: "Unpack[Description]") -> Document:
        """Parse an uploaded file as `add_file` would, storing nothing. Raises DocumentError."""
        return self._read(_upload(data, name, given))

    def read_text(self, text: str, **given: "Unpack[Description]") -> Document:
        """Parse a text as `add_text` would, storing nothing. Raises DocumentError."""
        return self._read(_upload(text, None, given))

    def copies_of(self, preview: Entry, content: str | bytes) -> "list[Copy]":
        """Give the held and the withdrawn documents that a text or a file's bytes would repeat."""
        from indexer.sync.copies import copies_of

        upload = _upload(content, None if isinstance(content, str) else preview.id, {})
        return copies_of(preview, upload.holding(), self.collection)

    def withdrawn(self, id: str) -> "WithdrawnDocument":
        """Give the title and the date of one of `status().withdrawn`."""
        from indexer.store.status import withdrawn_document

        return withdrawn_document(self.collection, id)

    def close(self) -> None:
        if readers := vars(self).pop("_reader_pool", None):
            readers.close()

    def remove(self, id: str, *, erase: bool = False) -> None:
        """Withdraw a document: it stays out until `restore`, even while its file is there.

        With `erase`, the collection keeps none of its text, and an upload cannot be restored.
        """
        from indexer.store.withdrawals import Withdrawals

        self.collection.require()
        self.collection.profile()  # refuses an unknown format
        edit = Edit("erase" if erase else "withdraw", [id])
        with stating_outcome("The withdrawal"), keeping_in_step(self._steps(), edit):
            if erase:
                self._editor.erase(id)
            else:
                Withdrawals(self.collection).withdraw(id)

    def restore(self, id: str) -> Entry | None:
        """Take back a removal. None: no text was kept, and the next `index` brings it back."""
        from indexer.store.uploads import Uploads

        self.collection.require()
        with stating_outcome("The restoration"):
            id = self._editor.restore(id)
        entry = self.collection.get([id], light=True).get(id)
        if not entry and (upload := Uploads(self.collection).get(id)):  # as after an import
            entry = self._add(upload, id, replace=True, restore=True)
        catch_up(self._steps(), Edit("restore", [id]))
        return entry

    def resolve(self, id: str, *, same: bool) -> None:
        """Answer one of `status().questions`: is this document the earlier one that it resembles?

        If so, it stays out, or gets the corrections. If not, the next run stores one held back.
        """
        self.collection.require()
        with stating_outcome("The answer"), keeping_in_step(self._steps(), Edit("correct", [id])):
            self._editor.resolve(id, same)

    def _add(self, upload: "Upload", id: str | None, replace: bool, restore: bool) -> Entry:
        from indexer.store.withdrawals import Withdrawals

        with stating_outcome("The upload"):
            withdrawal = (
                None if restore else Withdrawals(self.collection).get(upload.holding(id).id)
            )
            if withdrawal and withdrawal.holding.kind == "upload":
                raise UsageError(
                    f'"{withdrawal.holding.id}" is withdrawn. Restore it first, or send it with '
                    "`restore` set."
                )
            id = self._editor.add(upload, self._read(upload), id, replace)
        return self.collection.entry(id)

    def _read(self, upload: "Upload") -> Document:
        from indexer.sources.uploads import read_upload, upload_format
        from indexer.sync.preparation import needs_worker
        from indexer.workers import Lost

        try:
            is_risky = needs_worker(upload_format(upload), len(upload.data))
            result = self._readers.call(upload) if is_risky else read_upload(upload)
            if isinstance(result, Lost):
                raise DocumentError(result.reason)
        except DocumentError as error:
            raise DocumentError(f"{upload.name or 'The text'}: {error}") from None
        return result

    @property
    def _readers(self) -> "Workers[Upload, Document]":
        from indexer.documents.limits import READ_SECONDS
        from indexer.sources.uploads import read_upload
        from indexer.workers import Workers, always

        # A pool starts nothing until it is called, so one that loses a race costs nothing.
        pool = Workers(always(read_upload), self._context.jobs, time_limit=READ_SECONDS)
        readers: Workers[Upload, Document] = vars(self).setdefault("_reader_pool", pool)
        return readers

    @cached_property
    def _editor(self) -> "Editor":
        from indexer.sync.editing import Editor

        return Editor(
            self.collection, self._context.choice.for_storing, self._context.tag_many, self._steps
        )


def _upload(content: str | bytes, name: str | None, given: "Description") -> "Upload":
    from indexer.sources.uploads import new_upload

    return new_upload(content, name, **given)
