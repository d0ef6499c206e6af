"""The export formats by name. Each one's libraries are imported when it is used."""

from dataclasses import replace
from typing import BinaryIO

from indexer.errors import UsageError
from indexer.store.collection import Collection
from indexer.store.entry import Entry

FORMATS = ("jsonl", "csv", "dc", "marcxml")
_OTHER_NAMES = {"json": "jsonl", "dublincore": "dc", "oaidc": "dc", "marc": "marcxml"}


def format_named(name: str) -> str:
    plain = "".join(filter(str.isalnum, name.lower()))
    if (format := _OTHER_NAMES.get(plain, plain)) not in FORMATS:
        raise UsageError(f'There is no export format "{name}". Use {", ".join(FORMATS)}.')
    return format


def write_export(
    collection: Collection, format: str, out: BinaryIO, min_weight: float | None = None
) -> int:
    """Give the number of documents written. `min_weight` replaces the collection's own cut."""
    schemes = collection.schemes()

    def shown(entry: Entry) -> Entry:
        if min_weight is not None:
            entry = replace(entry, meaning=replace(entry.meaning))
            entry.recut(schemes, min_weight)
        return entry

    if format == "jsonl":
        from indexer.exports.backup import write_backup

        return write_backup(collection, out, shown)
    if format == "csv":
        from indexer.exports.spreadsheet import write_csv as write
    elif format == "dc":
        from indexer.exports.dublin_core import write_dublin_core as write
    else:
        from indexer.exports.marc import write_marcxml as write
    return write(map(shown, collection.scan(light=True)), schemes, out)
