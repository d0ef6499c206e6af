"""Reviewing a collection's labels: record by record, across a search result, or in a sheet."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from indexer.api.context import Context
from indexer.api.correcting import MAX_LABELS, Labels, listed_labels
from indexer.api.workspace import StrPath, listed
from indexer.engine.queries import Bool, Query
from indexer.errors import UsageError
from indexer.labels.schemes import Schemes
from indexer.labels.tags import TAG
from indexer.search.request import SearchRequest
from indexer.store.corrections import Change, Decision
from indexer.store.deciding import BulkChange, Decider
from indexer.store.entry import Entry
from indexer.store.label_input import LabelReader, Named, parse_label
from indexer.store.lowering import tallies_for
from indexer.store.review_queue import (
    SORT_FIELDS,
    Order,
    ReviewQueue,
    ReviewRecord,
    find_waiting,
    review_record,
)
from indexer.store.steps import LoadSteps

MAX_RECORDS = 100  # of the queue, in one call


class Review:
    """A search is given as for `Library.search`, and stands for all that it matches in full."""

    def __init__(self, context: Context, steps: LoadSteps, matches: Callable[..., Query]) -> None:
        self._collection, self._matches = context.collection, matches
        self._decider = Decider(context.collection, steps)

    def queue(
        self,
        query: str | SearchRequest = "",
        *,
        order: Order = "uncertainty",
        limit: int = 10,
        offset: int = 0,
        schemes: str | Sequence[str] = (),
        **filters: Any,
    ) -> ReviewQueue:
        """Give a search's progress and its next unreviewed records, in these schemes or in all."""
        if order not in SORT_FIELDS:
            raise UsageError(f"The order is {' or '.join(SORT_FIELDS)}, not {order!r}.")
        if not (0 <= limit <= MAX_RECORDS and offset >= 0):
            raise UsageError(f"The limit is from 0 to {MAX_RECORDS}, and the offset at least 0.")
        matches, names = self._matches(query, **filters), self.scheme_names(schemes)
        queue, ids = find_waiting(self._collection, matches, order, limit, offset, names)
        entries = self._collection.get(ids)
        queue.records = self._records([entries[id] for id in ids if id in entries], names)
        return queue

    def record(self, id: str, schemes: str | Sequence[str] = ()) -> ReviewRecord:
        """Give one document as the queue would, reviewed or not."""
        return self._records([self._collection.entry(id)], self.scheme_names(schemes))[0]

    def scheme_names(self, chosen: str | Sequence[str] = ()) -> list[str]:
        """Give these schemes or all, in the order of review: a library's own vocabularies first."""
        schemes = self._collection.schemes()
        wanted = {schemes.require(name) for name in listed(chosen)} or set(schemes)
        return [it.name for it in schemes.in_review_order() if it in wanted]

    def _records(self, entries: list[Entry], names: list[str]) -> list[ReviewRecord]:
        profile = self._collection.profile()
        schemes, cut = self._collection.schemes(profile), profile.settings.min_weight
        tallies = tallies_for(entries, self._collection, schemes)
        return [review_record(entry, schemes, names, tallies, cut) for entry in entries]

    def correct_all(
        self,
        query: str | SearchRequest = "",
        *,
        add: Labels = (),
        reject: Labels = (),
        dry_run: bool = False,
        **filters: Any,
    ) -> BulkChange:
        """Add labels to every hit, and reject labels on the hits that have them.

        Labels are named as for `Library.correct`. `undo` takes the result's id.
        """
        add, reject = listed_labels(add), listed_labels(reject)
        if not 0 < len(add) + len(reject) <= MAX_LABELS:
            raise UsageError(f"Give from 1 to {MAX_LABELS} labels to add or reject.")
        hits, schemes = self._matches(query, **filters), self._schemes()
        changes: dict[str, Change] = {}
        for labels, decide in ((reject, self._rejections), (add, self._additions)):
            for named in labels:
                for entry, decisions in decide(hits, named, schemes):
                    earlier = changes[entry.id].decisions if entry.id in changes else ()
                    changes[entry.id] = Change.of(entry, [*earlier, *decisions])
        return self._decider.write_bulk([it for it in changes.values() if it.decisions], dry_run)

    def _rejections(
        self, hits: Query, named: Named, schemes: Schemes
    ) -> Iterator[tuple[Entry, list[Decision]]]:
        given, name = parse_label(named, schemes)
        for scheme in [given] if given else schemes:
            having = Bool(filter=[hits, self._matches(filters={scheme.name: [name]})])
            yield from self._decide(having, schemes, LabelReader.reject, (scheme.name, name))

    def _additions(
        self, hits: Query, named: Named, schemes: Schemes
    ) -> Iterator[tuple[Entry, list[Decision]]]:
        scheme, name = parse_label(named, schemes)
        return self._decide(
            hits, schemes, LabelReader.accept, (scheme.name if scheme else TAG, name)
        )

    def _decide(
        self,
        hits: Query,
        schemes: Schemes,
        read: Callable[[LabelReader, Named], list[Decision]],
        label: Named,
    ) -> Iterator[tuple[Entry, list[Decision]]]:
        """Pass over the documents that cannot take the label, unless none can."""
        refusal, is_known = None, False
        unknown_in: set[str] = set()  # languages; looking for similar names is slow
        for entry in self._collection.scan(hits, light=True):
            if entry.tagging.lang in unknown_in:
                continue
            reader = LabelReader(entry, schemes)
            try:
                yield entry, reader.changes_among(read(reader, label))
                is_known = True
            except UsageError as error:
                refusal = refusal or error
                if read is LabelReader.accept:
                    unknown_in.add(entry.tagging.lang)
        if refusal and not is_known:
            raise refusal

    def load_sheet(self, path: StrPath, *, dry_run: bool = False) -> BulkChange:
        """Load the decisions of a sheet from `export(format="review")`, as one bulk change.

        Raises DocumentError, naming the bad rows, before anything is changed.
        """
        from indexer.exports.review_reading import read_sheet

        self._collection.require()
        changes = read_sheet(Path(path), self._collection, self._schemes())
        return self._decider.write_bulk(changes, dry_run)

    def bulk_changes(self) -> list[BulkChange]:
        """List those that can be undone, the latest first."""
        return self._decider.bulk_changes()

    def undo(self, id: str) -> BulkChange:
        """Take back a bulk change, except where somebody has decided anew since."""
        self._schemes()
        return self._decider.undo_bulk(id)

    def _schemes(self) -> Schemes:
        schemes = self._collection.all_schemes(self._collection.profile())
        schemes.wikis.all()  # one that was removed must stop a change before it begins
        return schemes
