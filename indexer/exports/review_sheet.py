"""The review sheet: one row a label, with a column for a cataloguer's decision."""

from collections.abc import Iterable
from typing import BinaryIO

from indexer.exports.spreadsheet import csv_writer, safe_cell
from indexer.labels.schemes import Schemes
from indexer.store.entry import Entry

COLUMNS = ("id", "title", "scheme", "label", "uri", "weight", "decision")


def write_review_sheet(entries: Iterable[Entry], schemes: Schemes, out: BinaryIO) -> int:
    """Write a row for each label but a record's own subjects, and count the documents."""
    writer = csv_writer(out)
    writer.writerow(COLUMNS)
    count, places = 0, {scheme.name: n for n, scheme in enumerate(schemes.in_review_order())}
    for entry in entries:
        id, title = safe_cell(entry.id), safe_cell(entry.document.title)
        writer.writerows(
            (
                *(id, title, x.scheme, safe_cell(x.name), safe_cell(x.uri), f"{x.probability:.2f}"),
                "" if x.origin == "suggested" else "accept",
            )
            for x in sorted(entry.meaning.labels, key=lambda x: places.get(x.scheme, 0))
            if x.origin != "catalogued"
        )
        count += 1
    return count
