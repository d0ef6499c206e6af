"""DSpace's batch-edit CSV, for the documents that were read from its metadata export."""

import logging
import re
from collections.abc import Iterable
from typing import BinaryIO

from indexer.documents.limits import MAX_METADATA_FIELDS, MAX_METADATA_VALUE
from indexer.errors import IncompleteExportError, UsageError
from indexer.exports.spreadsheet import FORMULA_STARTS, csv_writer
from indexer.exports.view import best_first
from indexer.labels.schemes import Schemes
from indexer.store.entry import Entry

_SUBJECT = re.compile(r"dc\.subject(?:\[.*\])?")
_ITEM_ID = re.compile(r"[\da-fA-F-]+")  # a UUID, or before DSpace 6 a number
_REGION = re.compile(r"(?<=[_-])[a-z]{2}(?=\])")
_BETWEEN = "||"
_log = logging.getLogger("indexer")


def write_batch_edit(entries: Iterable[Entry], schemes: Schemes, out: BinaryIO) -> int:
    """DSpace puts a cell in place of the item's values, so each one repeats those that it had."""
    rows, others, cut = [], 0, []
    for entry in entries:
        document, metadata = entry.document, entry.document.metadata
        is_item = "collection" in metadata or any(name.startswith("dc.") for name in metadata)
        cells = {name: value for name, value in metadata.items() if _SUBJECT.fullmatch(name)}
        if not (is_item and _ITEM_ID.fullmatch(document.record_id or "")):
            others += 1
        elif len(metadata) >= MAX_METADATA_FIELDS or MAX_METADATA_VALUE in map(len, cells.values()):
            cut.append(entry.id)
        else:
            _add_labels(cells, entry, schemes)
            rows.append(
                {"id": document.record_id, "collection": metadata.get("collection")} | cells
            )
    if others and not rows:
        raise UsageError("No document is a DSpace item. Index its metadata export (CSV) first.")
    if others:
        _log.warning("Left out, since they are not DSpace items: %d documents.", others)
    # An empty cell would take an item out of its collections.
    first = ["id", "collection"] if all(row["collection"] for row in rows) else ["id"]
    names = first + sorted({name for row in rows for name in row} - {"id", "collection"})
    writer = csv_writer(out, with_bom=False)
    # Column names are stored in lower case, and to DSpace en_US is not en_us.
    writer.writerow(_REGION.sub(lambda region: region[0].upper(), name) for name in names)
    writer.writerows([row.get(name, "") for name in names] for row in rows)
    if cut:
        raise IncompleteExportError(
            f"Written: {len(rows):,} items. Left out, since their metadata was too long to be "
            f"stored whole: {len(cut):,} ({', '.join(cut[:20])})."
        )
    return len(rows)


def _add_labels(cells: dict[str, str], entry: Entry, schemes: Schemes) -> None:
    """Append to the item's subject column of its own language, or else to any that it uses."""
    own = f"dc.subject[{entry.tagging.lang}"
    column = min(cells, key=lambda name: not name.startswith(own), default=f"{own}]")
    values = [cells[column]] if column in cells else []
    known = {subject.label.lower() for subject in entry.document.subjects}
    for label in best_first(entry, schemes):
        name = label.name
        # DSpace has no way to escape its separators, and would keep a spreadsheet's apostrophe.
        is_plain = not (name.startswith(FORMULA_STARTS) or "|" in name or "::" in name)
        if is_plain and label.origin != "catalogued" and name.lower() not in known:
            known.add(name.lower())
            values.append(name)
    cells[column] = _BETWEEN.join(values)
