"""The export formats by name. Each one's libraries are imported when it is used."""

from collections.abc import Iterable
from typing import BinaryIO

import orjson

from indexer.errors import UsageError
from indexer.exports.selection import Selection
from indexer.labels.schemes import Schemes
from indexer.store import records
from indexer.store.collection import Collection
from indexer.store.entry import Entry

FORMATS = ("jsonl", "csv", "dc", "marcxml", "marc", "dspace", "review")
_OTHER_NAMES = {"json": "jsonl", "dublincore": "dc", "oaidc": "dc", "mrc": "marc", "marc21": "marc"}
_FIELDS = {"jsonl": records.STORED, "marcxml": records.WITH_MARC, "marc": records.WITH_MARC}


def format_named(name: str) -> str:
    plain = "".join(filter(str.isalnum, name.lower()))
    if (format := _OTHER_NAMES.get(plain, plain)) not in FORMATS:
        raise UsageError(f'There is no export format "{name}". Use {", ".join(FORMATS)}.')
    return format


def write_export(collection: Collection, format: str, out: BinaryIO, selection: Selection) -> int:
    """Give the number of documents written. Raises IncompleteExportError once the rest is."""
    schemes = collection.schemes()
    if format == "jsonl" and selection.is_whole:
        from indexer.exports.backup import write_backup

        return write_backup(collection, out, lambda entry: selection.shown(entry, schemes))
    if format == "jsonl":
        write = _write_json_lines
    elif format == "csv":
        from indexer.exports.spreadsheet import write_csv as write
    elif format == "dc":
        from indexer.exports.dublin_core import write_dublin_core as write
    elif format == "dspace":
        from indexer.exports.dspace import write_batch_edit as write
    elif format == "review":
        from indexer.exports.review_sheet import write_review_sheet as write
    elif format == "marc":
        from indexer.exports.marc import write_marc as write
    else:
        from indexer.exports.marc import write_marcxml as write
    return write(selection.entries(collection, _FIELDS.get(format, records.LIGHT)), schemes, out)


def _write_json_lines(entries: Iterable[Entry], schemes: Schemes, out: BinaryIO) -> int:
    """Write a part of a collection, without the fields for `import`, and count the documents."""
    count = 0
    for entry in entries:
        out.write(orjson.dumps(entry.describe(), option=orjson.OPT_APPEND_NEWLINE))
        count += 1
    return count
