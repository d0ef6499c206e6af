"""Putting finished records into a collection, in the order that survives a kill at any point."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from indexer.engine.queries import Record
from indexer.errors import IndexerError
from indexer.store import records
from indexer.store.collection import Collection
from indexer.store.corrections import Corrections, Decided, Sheet
from indexer.store.entry import Entry
from indexer.store.ledger import Holding, Ledger
from indexer.store.profile import Profile, WikiVersion
from indexer.store.staleness import StaleCounts
from indexer.store.withdrawals import Withdrawals


@dataclass(slots=True)
class Prepared:
    holding: Holding
    record: Record
    decided: Decided  # what the record shows of its sheet
    from_file: str | None = None  # the file that the id may be taken from

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(Holding.of(entry), records.to_record(entry), Decided.of(entry))


class Writer:
    """`wikis` are those that the records were tagged with. The collection adopts the ones used."""

    def __init__(self, collection: Collection, wikis: dict[str, WikiVersion]) -> None:
        self._collection = collection
        self._unadopted = dict(wikis)
        self._ledger = Ledger(collection)
        self._corrections = Corrections(collection)
        self._withdrawals = Withdrawals(collection)

    def store(self, batch: Sequence[Prepared]) -> dict[str, str]:
        """Add or replace documents, and give the cause for each id that was refused."""
        withdrawn = self._withdrawals.among(_ids(batch))
        batch = [item for item in batch if item.holding.id not in withdrawn]
        if not batch:
            return {}
        self._adopt_wikis(batch)
        from_files = {i.holding.id: i.from_file for i in batch if i.from_file is not None}
        taken = self._ledger.claim([item.holding for item in batch], from_files)
        refused = {id: repeated_id(holding) for id, holding in taken.items()}
        batch = [item for item in batch if item.holding.id not in refused]
        sheets = self._correct(batch)
        self._count_stale(batch)
        refused.update(self._collection.index.write(item.record for item in batch))
        batch = [item for item in batch if item.holding.id not in refused]
        self._catch_up(batch, sheets)
        self._ledger.settle([item.holding for item in batch])
        self._withdrawals.purge(sorted(self._withdrawals.among(_ids(batch))))
        return refused

    def store_retagged(self, batch: Sequence[Prepared]) -> dict[str, str]:
        """Replace only the documents that nobody has removed or changed since they were read."""
        self._adopt_wikis(batch)
        sheets = self._correct(batch)
        stale_counts = self._count_stale(batch)
        by_id = {item.holding.id: item for item in batch}

        def replaced(id: str, stored: Record | None) -> Record | None:
            new = by_id[id].holding.source() | {"stamp": ""}
            is_same = stored and records.source_of(stored) | {"stamp": ""} == new
            return by_id[id].record if is_same else None

        refused = dict(self._collection.index.update(by_id, replaced))
        batch = [item for item in batch if item.holding.id not in refused]
        self._catch_up(batch, sheets)
        self._ledger.amend([item.holding for item in batch], "stamp", "lang")
        stale_counts.add({lang: -n for lang, n in Counter(it.holding.lang for it in batch).items()})
        return refused

    def _count_stale(self, batch: Sequence[Prepared]) -> StaleCounts:
        """Count those that arrive with an earlier tagging, as imported ones may."""
        profile = self._collection.profile()
        stamps = {lang: profile.stamp(lang) for lang in {item.holding.lang for item in batch}}
        stale = Counter(h.lang for item in batch if (h := item.holding).stamp != stamps[h.lang])
        counts = StaleCounts(self._collection, profile)
        counts.add({lang: stale[lang] for lang in stamps})
        return counts

    def _adopt_wikis(self, batch: Sequence[Prepared]) -> None:
        langs = {item.holding.lang for item in batch}.intersection(self._unadopted)

        def adopt(profile: Profile) -> None:
            for lang in langs:
                wanted = self._unadopted[lang]
                if profile.wikis.setdefault(lang, wanted).hash != wanted.hash:
                    raise IndexerError(
                        "Another run has changed the collection's knowledge base to "
                        f'"{profile.wikis[lang].name}". Run this again.'
                    )

        if langs:
            self._collection.change_profile(adopt)
        for lang in langs:
            del self._unadopted[lang]

    def _correct(self, batch: Sequence[Prepared]) -> dict[str, Sheet]:
        sheets = self._corrections.sheets(_ids(batch))
        for item in batch:
            sheet = sheets.get(item.holding.id, Sheet())
            if sheet.decided(item.holding.hash) != item.decided:
                entry = records.from_record(item.record)
                self._corrections.apply(entry, sheet)
                item.record = records.to_record(entry)
        return sheets

    def _catch_up(self, batch: Sequence[Prepared], before: dict[str, Sheet]) -> None:
        """Put back any correction that was made just before the write, and lost under it."""
        now = self._corrections.sheets(_ids(batch))
        self._corrections.show([id for id, sheet in now.items() if sheet != before.get(id)])


def repeated_id(holder: Holding) -> str:
    return f"repeated id: it already belongs to {holder.file or 'an upload'}"


def _ids(batch: Sequence[Prepared]) -> list[str]:
    return [item.holding.id for item in batch]
