"""The JSON Lines export, which is also the backup.

Each line is a document. The first also carries the collection's profile, and the last carries
what belongs to no document, with the count that shows the file to be whole.
"""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any, BinaryIO

import orjson

from indexer.store.collection import FEATURE_STORES, Collection
from indexer.store.corrections import Corrections
from indexer.store.entry import Entry
from indexer.store.fingerprints import CorrectedFingerprints
from indexer.store.formats import FORMAT
from indexer.store.ledger import Ledger
from indexer.store.uploads import Uploads
from indexer.store.withdrawals import Withdrawals

MARK = "indexer_export"


def write_backup(collection: Collection, out: BinaryIO, shown: Callable[[Entry], Entry]) -> int:
    """`shown` gives an entry as the line's documented fields show it. It is stored unchanged."""
    corrections, uploads = Corrections(collection), Uploads(collection)
    count, written_uploads = 0, set()
    line: dict[str, Any] = {MARK: FORMAT, "profile": collection.profile().to_json()}
    for entry in collection.scan():
        if count:
            out.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))
            line = {MARK: FORMAT}
        line |= shown(entry).describe() | {"entry": _without_text(entry)}
        if entry.source["kind"] == "upload" and (upload := uploads.get(entry.id)):
            line["upload"] = upload.to_json()
            written_uploads.add(entry.id)
        count += 1
    line["end"] = {
        "documents": count,
        "corrections": {id: asdict(sheet) for id, sheet in corrections.all_sheets()},
        "uploads": dict(_other_uploads(uploads, written_uploads)),
        **_the_rest(collection),
    }
    out.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))
    return count


def _without_text(entry: Entry) -> dict[str, Any]:
    stored = entry.to_json()
    del stored["document"]["text"]
    return stored


def _other_uploads(uploads: Uploads, written: set[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Give the withdrawn ones, of which there is no other copy."""
    for holding in uploads.holdings():
        if holding.id not in written and (upload := uploads.get(holding.id)):
            yield holding.id, upload.to_json()


def _the_rest(collection: Collection) -> dict[str, Any]:
    ledger, withdrawals = Ledger(collection), Withdrawals(collection)
    tables = [(file, it.cursor) for file, it in ledger.cursors() if it.kind == "record"]
    return {
        "withdrawn": [withdrawals.fingerprinted(it).to_json() for it in withdrawals.all()],
        "erased": sorted(withdrawals.erasure_marks()),
        "exempt": withdrawals.exemptions(),
        "corrected": CorrectedFingerprints(collection).to_json(),
        "columns": {file: cursor["options"] for file, cursor in tables if cursor},
        "problems": list(map(asdict, ledger.problems())),
        "stores": {kind: dict(collection.store(kind).items()) for kind in FEATURE_STORES},
    }


def entry_of(line: dict[str, Any]) -> Entry:
    stored = line["entry"]
    return Entry.from_json(stored | {"document": stored["document"] | {"text": line["text"]}})
