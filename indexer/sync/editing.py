"""Changes that people make to single documents, other than corrections."""

from collections.abc import Callable, Sequence
from functools import partial

from indexer.documents.tree import Document
from indexer.errors import EngineError, NotFoundError, UsageError
from indexer.sources.records import id_fault
from indexer.store.collection import Collection
from indexer.store.corrections import Corrections
from indexer.store.fingerprints import CorrectedFingerprints
from indexer.store.ledger import Holding, Ledger
from indexer.store.profile import Profile
from indexer.store.rollback import PartialEditError, rolled_back
from indexer.store.steps import Step
from indexer.store.uploads import Upload, Uploads
from indexer.store.withdrawals import Withdrawal, Withdrawals, erasure_mark
from indexer.store.writing import Prepared, Writer, repeated_id
from indexer.sync.following import SheetChange
from indexer.sync.preparation import Job, Preparer
from indexer.tagging.result import Tagging


class Editor:
    """It prepares and stores a document as a run does, but at once, and takes back what fails."""

    def __init__(
        self,
        collection: Collection,
        profile: Callable[[], Profile],
        tag_many: Callable[[Sequence[Document], Profile], list[Tagging]],
        steps: Callable[[], Sequence[Step]],
    ) -> None:
        """`profile` has the knowledge bases to tag with, adopted by the collection or not."""
        self._collection, self._profile = collection, profile
        self._tag_many, self._steps = tag_many, steps
        self._ledger, self._withdrawals = Ledger(collection), Withdrawals(collection)

    def add(self, upload: Upload, document: Document, id: str | None, replacing: bool) -> str:
        """Store an upload that has been read and give its id, or on an error store nothing."""
        holding = upload.holding(id)
        self._check_free(holding, replacing)
        store = self._prepare(Job(holding, "added", document))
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
            self._lift(family)
            store()
            self._withdrawals.erase(id)
            self._withdrawals.unmark_erased(id)
        return id

    def _is_indexed(self, holding: Holding) -> bool:
        exists = self._collection.exists()
        stored = self._collection.get([holding.id], light=True).get(holding.id) if exists else None
        return stored is not None and Holding.of(stored).has_content_of(holding)

    def _check_free(self, new: Holding, replacing: bool) -> None:
        if cause := id_fault(new.id):
            raise UsageError(f"{cause.capitalize()}.")
        withdrawal = self._withdrawals.get(new.id)
        if not (old := withdrawal.holding if withdrawal else self._ledger.holding(new.id)):
            return
        if old.kind != "upload" or not (replacing or old.has_content_of(new)):
            raise UsageError(f'"{new.id}" is a {repeated_id(old)}.')

    def restore(self, id: str) -> str:
        """Give the id under which it is back, which differs if its file has moved.

        The id of a copy, or of a document that was held back, lets in only that one.
        """
        if (own := self._withdrawals.get(id)) and own.role != "original":
            self._withdrawals.exempt(id, [own.first_id, own.holding.hash])
            self._lift([own])
            return id
        family = self._withdrawals.family(id)
        first_id = own.first_id if own else id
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
            if holding and holding.kind != "upload":  # whatever other withdrawn one it resembles
                self._withdrawals.exempt(id, [holding.hash])
            was = Holding.of(entry) if entry else None
            self._lift(family, current=was)
            if holding and id != first_id:
                self._inherit(first_id, holding)
            if was:
                at = holding or was
                back = was._replace(id=at.id, file=at.file, place=at.place)
                self._prepare(Job(back, "moved", entry))()
            self._withdrawals.erase(first_id)
            self._withdrawals.unmark_erased(first_id)
        return id

    def _lift(self, withdrawals: list[Withdrawal], current: Holding | None = None) -> None:
        """Their sources passed these over, and must give them again, unless one is `current`."""
        self._ledger.distrust_cursors(
            it
            for it in (withdrawal.holding for withdrawal in withdrawals)
            if not (current and it.kind == "external" and it.has_content_of(current))
        )
        self._withdrawals.lift(withdrawals)

    def _inherit(self, old_id: str, heir: Holding) -> None:
        corrections = Corrections(self._collection)
        if decisions := corrections.sheet(old_id).decisions:
            corrections.change({heir.id: SheetChange().inherit(decisions, heir)})

    def resolve(self, id: str, is_same: bool) -> None:
        """Answer the question whether this document is the earlier one that it resembles."""
        withdrawal, store = self._withdrawals.get(id), CorrectedFingerprints(self._collection)
        if withdrawal and withdrawal.role == "uncertain":
            self._withdrawals.withdraw(id) if is_same else self.restore(id)
            return
        if not ((lookalike := store.lookalikes().get(id)) and lookalike.is_asked):
            raise NotFoundError(f'There is no open question about "{id}".')
        if is_same:
            self._inherit(lookalike.ids[0], Holding.of(self._collection.entry(id, light=True)))
            Corrections(self._collection).show([id])
            store.forget(lookalike.ids)
        store.put_lookalikes({id: None})

    def erase(self, id: str) -> None:
        """Withdraw a document and keep nothing of its text. An upload is gone altogether."""
        self._withdrawals.withdraw(id)
        try:
            family = self._withdrawals.family(id)
            self._withdrawals.purge([id])  # a withdrawal may have left that to the next run
            self._withdrawals.put(
                self._withdrawals.fingerprinted(w) for w in family if not w.fingerprints
            )
            self._withdrawals.mark_erased([erasure_mark(family[0].first_id)])
            self._withdrawals.erase(family[0].first_id)
            if uploads := [w for w in family if (w.holding.id, w.holding.kind) == (id, "upload")]:
                Uploads(self._collection).erase(id)
                Corrections(self._collection).erase(id)
                CorrectedFingerprints(self._collection).forget([id])
                self._withdrawals.lift(uploads)
            left = (w.holding.id for w in family if w not in uploads)
            Corrections(self._collection).erase_phrases(left)
        except (EngineError, OSError) as error:
            raise PartialEditError(
                f'"{id}" is withdrawn, but not yet erased, so erase it again: {error}'
            ) from error

    def _prepare(self, job: Job) -> Callable[[], None]:
        """Do the job, and give the call that stores its result."""
        profile, steps = self._profile(), self._steps()
        applies = [step.apply for step in steps]
        preparer = Preparer(
            self._collection, profile, applies, lambda it: self._tag_many(it, profile)
        )
        (prepared,) = preparer.prepare([job])

        def store() -> None:
            assert isinstance(prepared, Prepared)
            for id, reason in Writer(self._collection, profile.wikis).store([prepared]).items():
                raise EngineError(f'"{id}" was not stored: {reason}')
            for step in steps:
                step.finish()

        return store
