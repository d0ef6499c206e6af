"""Writing people's decisions, on one document or on many, with all that is derived from them."""

import logging
import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from indexer.batches import batches
from indexer.errors import EngineError, IndexerError, NotFoundError
from indexer.labels.tags import TAG
from indexer.labels.wikipedia import ARTICLE, CATEGORY
from indexer.store.collection import Collection
from indexer.store.corrections import Change, Corrections, Decision
from indexer.store.lowering import forget_tallies, lowered_too_far, raise_weights
from indexer.store.rollback import stating_outcome
from indexer.store.steps import Edit, LoadSteps, keeping_in_step

_AT_ONCE = 2000  # documents
_NAMED_LABELS = 3
_log = logging.getLogger("indexer")


@dataclass(slots=True)
class BulkChange:
    """Decisions that were made together, and can be undone together by `id`."""

    id: str  # empty if nothing was changed
    documents: int = 0
    accepted: int = 0  # labels, the added ones included
    rejected: int = 0
    reviewed: int = 0  # documents
    labels: list[str] = field(default_factory=list)  # the commonest few
    at: str = ""

    @classmethod
    def of(cls, id: str, changes: Sequence[Change]) -> "BulkChange":
        decisions = [made for change in changes for made in change.decisions]
        actions = Counter(made.action for made in decisions)
        labels = Counter(made.title for made in decisions if made.kind).most_common(_NAMED_LABELS)
        first = min((made.at for made in decisions), default=0)
        at = datetime.fromtimestamp(first / 1e6, UTC) if first else datetime.now(UTC)
        counts = (actions["accept"] + actions["add"], actions["reject"], actions["review"])
        names = [name for name, _ in labels]
        return cls(id, len(changes), *counts, names, at.isoformat("T", "seconds"))


class Decider:
    def __init__(self, collection: Collection, steps: LoadSteps) -> None:
        self._collection, self._steps = collection, steps

    def write(self, changes: Sequence[Change], bulk: str = "") -> None:
        """Store them and show them in search. An error says what was stored."""
        corrections = Corrections(self._collection)
        for number, batch in enumerate(batches(changes, _AT_ONCE)):
            made = [decision for change in batch for decision in change.decisions]
            rejected = list(dict.fromkeys(it.title for it in made if it.action == "reject"))
            spares_subjects = all(it.kind in ("", TAG, ARTICLE, CATEGORY) for it in made)
            edit = Edit("correct", [change.id for change in batch], rejected, spares_subjects)
            try:
                with stating_outcome("The correction"), keeping_in_step(self._steps(), edit):
                    corrections.record(batch, bulk)
            except EngineError as error:
                if not number:
                    raise
                done = f"Only the first {number * _AT_ONCE:,} documents were changed"
                advice = f', in the bulk change "{bulk}"' if bulk else ""
                raise EngineError(f"{error} {done}{advice}. Do it again for the rest.") from error
            finally:
                forget_tallies(self._collection)
        if corrections.improved:
            self._raise_weights(corrections.improved)

    def _raise_weights(self, improved: set[str]) -> None:
        try:
            for ids in batches(lowered_too_far(self._collection, improved), _AT_ONCE):
                with keeping_in_step(self._steps(), Edit("correct", ids, spares_subjects=True)):
                    raise_weights(self._collection, ids)
        except (IndexerError, OSError) as error:
            _log.warning("Some weights stay lowered until `index --retag`: %s", error)

    def write_bulk(self, changes: Sequence[Change], dry_run: bool = False) -> BulkChange:
        id = secrets.token_hex(4) if changes and not dry_run else ""
        if id:
            self.write(changes, id)
        return BulkChange.of(id, changes)

    def bulk_changes(self) -> list[BulkChange]:
        """Give those of which anything still holds, the latest first. It reads every sheet."""
        found = self._by_bulk()
        order = sorted(found, key=lambda id: -found[id][0].decisions[0].at)
        return [BulkChange.of(id, found[id]) for id in order]

    def undo_bulk(self, id: str) -> BulkChange:
        """Bring back what it replaced, except where somebody has decided anew since."""
        if not (changes := self._by_bulk().get(id)):
            raise NotFoundError(f'There is no bulk change "{id}", or it is undone already.')
        self.write([it._replace(decisions=list(map(_before, it.decisions))) for it in changes])
        return BulkChange.of(id, changes)

    def _by_bulk(self) -> dict[str, list[Change]]:
        found: dict[str, list[Change]] = {}
        for id, sheet in Corrections(self._collection).all_sheets():
            for bulk in () if sheet.moved else {made.bulk for made in sheet.decisions} - {""}:
                own = [made for made in sheet.decisions if made.bulk == bulk]
                found.setdefault(bulk, []).append(Change(id, sheet.hash, own))
        return found


def _before(made: Decision) -> Decision:
    return made.replaced or replace(made, action="undo", bulk="")
