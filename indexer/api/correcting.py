"""People's corrections of a document's labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from indexer.api.context import Context
from indexer.errors import UsageError
from indexer.labels.wikipedia import ARTICLE
from indexer.store.corrections import NOT_REVIEWED, REVIEWED, Change
from indexer.store.deciding import Decider
from indexer.store.entry import Entry
from indexer.store.label_input import LabelReader, Named
from indexer.store.steps import LoadSteps

MAX_LABELS = 500  # in one correction
Labels = str | Sequence[Named]


@dataclass(frozen=True, slots=True)
class Suggestion:
    kind: str
    title: str
    url: str
    address: str  # names it in a correction, also where a vocabulary has two labels of this title


class Correcting:
    def __init__(self, context: Context, steps: LoadSteps) -> None:
        self._collection, self._decider = context.collection, Decider(context.collection, steps)

    def correct(
        self,
        id: str,
        *,
        add: Labels = (),
        reject: Labels = (),
        undo: Labels = (),
        accept: Labels = (),
        reviewed: bool | None = None,
    ) -> Entry:
        """Accept, add or reject labels, or undo that: all of them, or on an error none.

        A label is "words", "KIND:Name" as in "article:Jazz", or a pair of kind and name. `reviewed`
        marks the document as reviewed, or as not. On return all is durable and shows in search.
        """
        add, reject, undo, accept = map(listed_labels, (add, reject, undo, accept))
        count = len(add) + len(reject) + len(undo) + len(accept)
        if count > MAX_LABELS or (not count and reviewed is None):
            raise UsageError(f"Give from 1 to {MAX_LABELS} labels to accept, add, reject or undo.")
        entry = self._collection.entry(id, light=True)
        schemes = self._collection.all_schemes(self._collection.profile())
        schemes.wikis.get(entry.tagging.lang)  # one that was removed must stop this now
        reader = LabelReader(entry, schemes)
        # In this order, "reject X, add x" respells a label.
        steps = (
            (reader.undo, undo),
            (reader.reject, reject),
            (reader.accept, accept),
            (reader.add, add),
        )
        decisions = [made for read, labels in steps for label in labels for made in read(label)]
        if reviewed or (reviewed is False and entry.reviewed_at):
            decisions.append(REVIEWED if reviewed else NOT_REVIEWED)
        if decisions:
            self._decider.write([Change.of(entry, decisions)])
        return self._collection.entry(id, light=True)

    def suggest_labels(
        self, prefix: str, kind: str = ARTICLE, lang: str | None = None, limit: int = 10
    ) -> list[Suggestion]:
        """Complete a label from its scheme's names, in one language or in each."""
        scheme = self._collection.schemes().require(kind)
        lists = [scheme.complete(prefix, x, limit) for x in ([lang] if lang else scheme.languages)]
        in_turns = filter(None, chain.from_iterable(zip_longest(*lists)))
        return [Suggestion(kind, label.name, label.uri, label.address) for label in in_turns][
            :limit
        ]


def listed_labels(labels: Labels) -> Sequence[Named]:
    return [labels] if isinstance(labels, str) else labels
