"""Changes that people make to single documents, other than corrections."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from indexer.documents.limits import MAX_ID_BYTES
from indexer.documents.tree import Document
from indexer.errors import EngineError, NotFoundError, UsageError
from indexer.store.collection import Collection
from indexer.store.corrections import Corrections
from indexer.store.entry import Entry
from indexer.store.ledger import Holding, Ledger
from indexer.store.preparation import make_entry
from indexer.store.profile import Profile, WikiVersion
from indexer.store.rollback import PartialEditError, rolled_back
from indexer.store.steps import Step
from indexer.store.uploads import Upload, Uploads
from indexer.store.withdrawals import Withdrawals
from indexer.store.writing import Prepared, Writer, repeated_id
from indexer.tagging.result import Tagging


class Editor:
    """`profile` has the knowledge bases that `tag` uses, adopted by the collection or not."""

    def __init__(
        self,
        collection: Collection,
        profile: Callable[[], Profile],
        tag: Callable[[Document], Tagging],
        steps: Callable[[], Sequence[Step]],
    ) -> None:
        self._collection, self._profile, self._tag, self._steps = collection, profile, tag, steps
        self._ledger, self._withdrawals = Ledger(collection), Withdrawals(collection)

    def add(self, upload: Upload, document: Document, id: str | None, replacing: bool) -> str:
        """Store an upload that has been read and give its id, or on an error store nothing."""
        holding = upload.holding(id)
        self._check_free(holding, replacing)
        profile = self._profile()
        entry = self._tagged(replace(document, id=holding.id), holding, profile)
        id, uploads = holding.id, Uploads(self._collection)
        earlier, family = uploads.get(id), self._withdrawals.family(id)

        def is_recorded() -> bool:
            is_new = earlier != upload or not self._withdrawals.among([id])
            return is_new and uploads.holding(id) == holding

        def undo() -> None:
            self._withdrawals.put(family)
            uploads.take_back(id, upload, earlier)
            if not uploads.holding(id) and (claim := self._ledger.holding(id)) and not claim.file:
                self._withdrawals.purge([id])

        with rolled_back(
            "The upload",
            is_recorded=is_recorded,
            is_shown=partial(self._is_indexed, holding),
            undo=undo,
            finished_by="`restore` and the next `index`" if family else "the next `index`",
        ):
            if not uploads.put(id, upload, replacing):
                raise UsageError(f'"{id}" is a {repeated_id(holding)}.')
            self._withdrawals.lift(family)
            self._store(entry, profile.wikis)
            self._withdrawals.erase(id)
        return id

    def _is_indexed(self, holding: Holding) -> bool:
        exists = self._collection.exists()
        stored = self._collection.get([holding.id], light=True).get(holding.id) if exists else None
        return stored is not None and Holding.of(stored).has_content_of(holding)

    def _check_free(self, new: Holding, replacing: bool) -> None:
        if not (isinstance(new.id, str) and new.id.strip() == new.id and new.id.isprintable()):
            raise UsageError("An id must be a printable string, with no space at either end.")
        if len(new.id.encode()) > MAX_ID_BYTES:
            raise UsageError(f"An id may have at most {MAX_ID_BYTES} bytes.")
        family = self._withdrawals.family(new.id)
        if not (old := family[-1].holding if family else self._ledger.holding(new.id)):
            return
        if old.kind != "upload" or not (replacing or old.has_content_of(new)):
            raise UsageError(f'"{new.id}" is a {repeated_id(old)}.')

    def restore(self, id: str) -> str:
        """Give the id under which it is back, which differs if its file has moved."""
        family = self._withdrawals.family(id)
        first_id = family[0].first_id if family else id
        entry = self._withdrawals.set_aside(first_id)
        if not (family or entry):
            raise NotFoundError(f'"{id}" is not withdrawn from "{self._collection.name}".')
        holding = family[-1].holding if family else None
        id = holding.id if holding else first_id
        with rolled_back(
            "The restoration",
            is_recorded=lambda: not self._withdrawals.among([id]),
            is_shown=lambda: not entry or self._collection.get([id], light=True),
            undo=lambda: self._withdrawals.put(family),
        ):
            # The pending holding makes the next run look at the file, whatever happens here.
            self._ledger.claim([holding] if holding else [], {})
            self._withdrawals.lift(family)
            if entry:
                was, at = Holding.of(entry), holding or Holding.of(entry)
                self._bring_back(entry, was._replace(id=at.id, file=at.file, place=at.place))
            self._withdrawals.erase(first_id)
        return id

    def _bring_back(self, entry: Entry, holding: Holding) -> None:
        if holding.id != entry.id:
            corrections = Corrections(self._collection)
            decisions = corrections.sheet(entry.id).decisions
            if decisions:
                corrections.change(
                    {holding.id: lambda sheet: sheet.merged(decisions, holding.hash)}
                )
        entry.document.id = entry.tagging.id = holding.id
        entry.source = holding.source()
        profile = self._profile()
        if holding.stamp != profile.stamp(entry.tagging.lang):
            entry = self._tagged(entry.document, holding, profile)
        if holding.kind == "record":  # its file may have changed while it was passed over
            self._ledger.distrust_table(holding.file)
        self._store(entry, profile.wikis)

    def erase(self, id: str) -> None:
        """Withdraw a document and keep nothing of its text. An upload is gone altogether."""
        self._withdrawals.withdraw(id)
        try:
            family = self._withdrawals.family(id)
            self._withdrawals.purge([id])  # a withdrawal may have left that to the next run
            self._withdrawals.erase(family[0].first_id)
            if family[0].holding.kind == "upload":
                Uploads(self._collection).erase(id)
                Corrections(self._collection).erase(id)
                self._withdrawals.lift(family)
        except (EngineError, OSError) as error:
            raise PartialEditError(
                f'"{id}" is withdrawn, but not yet erased, so erase it again: {error}'
            ) from error

    def _tagged(self, document: Document, holding: Holding, profile: Profile) -> Entry:
        return make_entry(document, self._tag(document), holding, self._collection, profile)

    def _store(self, entry: Entry, wikis: dict[str, WikiVersion]) -> None:
        steps = self._steps()
        for step in steps:
            step.apply([entry])
        for reason in Writer(self._collection, wikis).store([Prepared.of(entry)]).values():
            raise EngineError(f'"{entry.id}" was not stored: {reason}')
        for step in steps:
            step.finish()
