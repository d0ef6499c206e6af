"""People's corrections of a document's labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from indexer.api.context import Context
from indexer.errors import UsageError
from indexer.labels.wikipedia import ARTICLE
from indexer.store.corrections import Corrections
from indexer.store.entry import Entry
from indexer.store.label_input import LabelReader, Named
from indexer.store.rollback import stating_outcome
from indexer.store.steps import Edit, LoadSteps, keeping_in_step

MAX_LABELS = 500  # in one correction


@dataclass(frozen=True, slots=True)
class Suggestion:
    kind: str
    title: str
    url: str


class Correcting:
    def __init__(self, context: Context, steps: LoadSteps) -> None:
        self._collection, self._steps = context.collection, steps

    def correct(
        self,
        id: str,
        *,
        add: str | Sequence[Named] = (),
        reject: str | Sequence[Named] = (),
        undo: str | Sequence[Named] = (),
    ) -> Entry:
        """Add or reject labels, or undo earlier corrections: all of them, or on an error none.

        A label is "words", "KIND:Name" as in "article:Jazz", or a pair of kind and name. On return
        the change is durable and shows in search.
        """
        add, reject, undo = ([it] if isinstance(it, str) else it for it in (add, reject, undo))
        if not 0 < len(add) + len(reject) + len(undo) <= MAX_LABELS:
            raise UsageError(f"Give from 1 to {MAX_LABELS} labels to add, reject or undo.")
        entry, schemes = self._collection.entry(id, light=True), self._collection.schemes()
        schemes.wikis.get(entry.tagging.lang)  # one that was removed must stop this now
        reader = LabelReader(entry, schemes)
        # In this order, "reject X, add x" respells a label.
        steps = ((reader.undo, undo), (reader.reject, reject), (reader.add, add))
        decisions = [made for read, labels in steps for label in labels for made in read(label)]
        rejected = [made.title for made in decisions if made.action == "reject"]
        edit = Edit("correct", [id], rejected)
        with stating_outcome("The correction"), keeping_in_step(self._steps(), edit):
            Corrections(self._collection).record(entry, decisions)
        return self._collection.entry(id, light=True)

    def suggest_labels(
        self, prefix: str, kind: str = ARTICLE, lang: str | None = None, limit: int = 10
    ) -> list[Suggestion]:
        """Complete a label from its scheme's names, in one language or in each."""
        scheme = self._collection.schemes().require(kind)
        lists = [scheme.complete(prefix, x, limit) for x in ([lang] if lang else scheme.languages)]
        in_turns = filter(None, chain.from_iterable(zip_longest(*lists)))
        return [Suggestion(kind, label.name, label.uri) for label in in_turns][:limit]
