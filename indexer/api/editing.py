"""Single documents: reading, adding, correcting, withdrawing."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from indexer.api.base import LibraryBase
from indexer.documents.tree import Document
from indexer.errors import DocumentError, UsageError
from indexer.library.entry import Entry, LabelKind
from indexer.library.rollback import stating_outcome
from indexer.library.steps import Edit, Step, catch_up, keeping_in_step

if TYPE_CHECKING:
    from indexer.library.editing import Editor
    from indexer.library.labels import Named, Suggestion
    from indexer.library.originals import Original
    from indexer.library.uploads import Upload
    from indexer.workers import Workers

MAX_LABELS = 500  # in one correction


class Editing(LibraryBase, ABC):
    """On return, each change is durable and shows in search. An error says if it was stored."""

    @abstractmethod
    def _steps(self) -> Sequence[Step]: ...

    def get(self, id: str, text: bool = True) -> Entry:
        """Give a document: its labels after corrections are in `.meaning`."""
        return self.collection.entry(id, light=not text)

    def open_original(self, id: str) -> "Original":
        """Open the file or upload that a document was read from. A record has none."""
        from indexer.library.originals import open_original

        return open_original(self.collection, id)

    def correct(
        self,
        id: str,
        *,
        add: "str | Sequence[Named]" = (),
        reject: "str | Sequence[Named]" = (),
        undo: "str | Sequence[Named]" = (),
    ) -> Entry:
        """Add or reject labels, or undo earlier corrections: all of them, or on an error none.

        A label is "words", "article:Title", "category:Title", or a pair of kind and title.
        """
        from indexer.library.corrections import Corrections
        from indexer.library.labels import LabelReader

        add, reject, undo = ([it] if isinstance(it, str) else it for it in (add, reject, undo))
        if not 0 < len(add) + len(reject) + len(undo) <= MAX_LABELS:
            raise UsageError(f"Give from 1 to {MAX_LABELS} labels to add, reject or undo.")
        entry = self.collection.entry(id, light=True)
        kb = self.collection.wiki_for(entry.tagging.lang)
        reader = LabelReader(entry, kb, lambda: self.collection.wikis().values())
        # In this order, "reject X, add x" respells a label.
        steps = ((reader.undo, undo), (reader.reject, reject), (reader.add, add))
        decisions = [made for read, labels in steps for label in labels for made in read(label)]
        rejected = [made.title for made in decisions if made.action == "reject"]
        edit = Edit("correct", [id], rejected)
        with stating_outcome("The correction"), keeping_in_step(self._steps(), edit):
            Corrections(self.collection).record(entry, decisions)
        return self.get(id, text=False)

    def suggest_labels(
        self, prefix: str, kind: LabelKind = "article", lang: str | None = None, limit: int = 10
    ) -> "list[Suggestion]":
        """Complete a label from Wikipedia's names, in one language or in each."""
        from indexer.library.labels import suggest

        wikis = [kb for kb in self.collection.wikis().values() if lang in (None, kb.lang)]
        lists = [suggest(kb, kind, prefix, limit) for kb in wikis]
        ranked = sorted(
            ((n, it) for found in lists for n, it in enumerate(found)), key=lambda x: x[0]
        )
        return [suggestion for _, suggestion in ranked[:limit]]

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
        from indexer.library.uploads import new_upload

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
        from indexer.library.uploads import new_upload

        return self._add(new_upload(data, name, title, lang), id, replace)

    def read_file(self, name: str, data: bytes) -> Document:
        """Parse an uploaded file in a worker, storing nothing. Raises DocumentError."""
        from indexer.library.uploads import new_upload

        return self._read(new_upload(data, name, "", None))

    def remove(self, id: str, *, erase: bool = False) -> None:
        """Withdraw a document: it stays out until `restore`, even while its file is there.

        With `erase`, the collection keeps none of its text, and an upload cannot be restored.
        """
        from indexer.library.withdrawals import Withdrawals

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
        from indexer.library.uploads import Uploads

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
        return self.get(id)

    def _read(self, upload: "Upload") -> Document:
        from indexer.library.uploads import read_upload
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
        from indexer.library.uploads import start_reading
        from indexer.workers import Workers

        # A pool starts nothing until it is called, so one that loses a race costs nothing.
        pool = Workers(start_reading, self.jobs, time_limit=READ_SECONDS)
        readers: Workers[Upload, Document] = vars(self).setdefault("_reader_pool", pool)
        return readers

    @cached_property
    def _editor(self) -> "Editor":
        from indexer.library.editing import Editor

        return Editor(self.collection, self._profile, self.tag, self._steps)
