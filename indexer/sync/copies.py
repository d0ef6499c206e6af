"""Whether a collection holds, or has withdrawn, a document that somebody is about to add."""

from dataclasses import dataclass

from indexer.engine.queries import OneOf, Search
from indexer.store.collection import Collection
from indexer.store.entry import Entry
from indexer.store.fingerprints import HashedText
from indexer.store.ledger import Holding
from indexer.store.status import withdrawn_document
from indexer.store.withdrawals import Withdrawals
from indexer.sync.similarity import FingerprintIndex, Verdict, compare, neighbours_of

_MAX_COPIES = 5


@dataclass(frozen=True, slots=True)
class Copy:
    id: str
    title: str
    is_sure: bool  # or else it is much alike, as another version is
    is_withdrawn: bool = False
    withdrawn_at: str | None = None


def copies_of(entry: Entry, holding: Holding, collection: Collection) -> list[Copy]:
    """Compare a previewed entry as a run would compare a new file. The surest come first."""
    if not collection.exists():
        return []
    text, neighbours = HashedText(entry.document, holding), neighbours_of(entry, collection)
    held = {
        id: compare(it.fingerprint(), text, False, [x for x in neighbours.values() if x is not it])
        for id, it in neighbours.items()
    }
    same_bytes = collection.index.search(Search(OneOf("hash", [holding.hash]), _MAX_COPIES)).hits
    held |= {hit.id: Verdict.SAME for hit in same_bytes}
    found = collection.get((id for id, verdict in held.items() if verdict), light=True)
    copies = [Copy(id, it.document.title, held[id] == Verdict.SAME) for id, it in found.items()]
    for id, verdict in _withdrawn(text, holding, list(neighbours.values()), collection).items():
        it = withdrawn_document(collection, id)
        copies.append(Copy(id, it.title, verdict == Verdict.SAME, True, it.withdrawn_at))
    return sorted(copies, key=lambda it: (not it.is_sure, not it.is_withdrawn, it.id))[:_MAX_COPIES]


def _withdrawn(
    text: HashedText, holding: Holding, neighbours: list[HashedText], collection: Collection
) -> dict[str, Verdict]:
    """Give the verdicts by the id under which each was withdrawn."""
    store = Withdrawals(collection)
    certain = [store.fingerprinted(it) for it in store.all() if it.role != "uncertain"]
    index = FingerprintIndex([(it.first_id, x) for it in certain for x in it.fingerprints])
    verdicts = {it.first_id: Verdict.SAME for it in certain if it.holding.hash == holding.hash}
    for id, fingerprint in index.candidates(text):
        if verdict := compare(fingerprint, text, False, neighbours):
            verdicts[id] = max(verdict, verdicts.get(id, verdict))
    return verdicts
