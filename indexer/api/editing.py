"""Single documents: reading, adding and withdrawing them."""

from functools import cached_property
from typing import TYPE_CHECKING

from indexer.api.context import Context
from indexer.documents.tree import Document
from indexer.errors import DocumentError
from indexer.store.entry import Entry
from indexer.store.rollback import stating_outcome
from indexer.store.steps import Edit, LoadSteps, catch_up, keeping_in_step

if TYPE_CHECKING:
    from indexer.store.editing import Editor
    from indexer.store.originals import Original
    from indexer.store.uploads import Upload
    from indexer.workers import Workers


class Editing:
    """On return, each change is durable and shows in search. An error says if it was stored."""

    def __init__(self, context: Context, steps: LoadSteps) -> None:
        self._context, self.collection, self._steps = context, context.collection, steps

    def open_original(self, id: str) -> "Original":
        """Open the file or upload that a document was read from. A record has none."""
        from indexer.store.originals import open_original

        return open_original(self.collection, id)

    def add_text(
        self,
        text: str,
        *,
        title: str = "",
        lang: str | None = None,
        id: str | None = None,
        replace: bool = False,
    ) -> Entry:
        """Add a text that has no file. An id that is taken is refused, unless `replace` is set."""
        from indexer.store.uploads import new_upload

        return self._add(new_upload(text, None, title, lang), id, replace)

    def add_file(
        self,
        name: str,
        data: bytes,
        *,
        title: str = "",
        lang: str | None = None,
        id: str | None = None,
        replace: bool = False,
    ) -> Entry:
        """Add an uploaded file, whose bytes the collection keeps."""
        from indexer.store.uploads import new_upload

        return self._add(new_upload(data, name, title, lang), id, replace)

    def read_file(
        self, name: str, data: bytes, *, title: str = "", lang: str | None = None
    ) -> Document:
        """Parse an uploaded file in a worker, storing nothing. Raises DocumentError."""
        from indexer.store.uploads import new_upload

        return self._read(new_upload(data, name, title, lang))

    def read_text(self, text: str, *, title: str = "", lang: str | None = None) -> Document:
        """Parse a text as `add_text` would, storing nothing. Raises DocumentError."""
        from indexer.store.uploads import new_upload

        return self._read(new_upload(text, None, title, lang))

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
            entry = self._add(upload, id, replace=True)
        catch_up(self._steps(), Edit("restore", [id]))
        return entry

    def _add(self, upload: "Upload", id: str | None, replace: bool) -> Entry:
        with stating_outcome("The upload"):
            id = self._editor.add(upload, self._read(upload), id, replace)
        return self.collection.entry(id)

    def _read(self, upload: "Upload") -> Document:
        from indexer.store.uploads import read_upload
        from indexer.workers import Lost

        try:
            result = self._readers.call(upload) if upload.name else read_upload(upload)
            if isinstance(result, Lost):
                raise DocumentError(result.reason)
        except DocumentError as error:
            raise DocumentError(f"{upload.name or 'The text'}: {error}") from None
        return result

    @property
    def _readers(self) -> "Workers[Upload, Document]":
        from indexer.documents.limits import READ_SECONDS
        from indexer.store.uploads import start_reading
        from indexer.workers import Workers

        # A pool starts nothing until it is called, so one that loses a race costs nothing.
        pool = Workers(start_reading, self._context.jobs, time_limit=READ_SECONDS)
        readers: Workers[Upload, Document] = vars(self).setdefault("_reader_pool", pool)
        return readers

    @cached_property
    def _editor(self) -> "Editor":
        from indexer.store.editing import Editor

        return Editor(
            self.collection, self._context.choice.for_storing, self._context.tag, self._steps
        )
