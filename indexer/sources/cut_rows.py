"""Telling that a CSV file was cut within its last row. A cut line of JSON does not parse."""

import codecs
import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from indexer.batches import batches
from indexer.documents.tables import CSV_ENDINGS
from indexer.documents.tree import Document, Failure
from indexer.sources.protocol import UnlistedIds
from indexer.store.collection import Collection

CUT_ROW = "the file ends within a row, so it seems cut; if it is whole, end it with a line break"
_MAX_COMPARED = 1000


def without_cut_row(
    records: Iterator[Document | Failure], path: Path, unlisted: UnlistedIds, collection: Collection
) -> Iterator[Document | Failure]:
    """Pass on the records of a file, but a Failure for a cut last one."""
    if not _may_end_within_row(path):
        yield from records
        return
    if _ends_within_character(path):
        yield Failure(str(path), CUT_ROW)
        return
    last = None
    for record in records:
        if last:
            yield last
        last = record
    if isinstance(last, Failure):
        yield last._replace(record_id=None)
    elif last:
        is_cut = _seems_cut(last, list(islice(unlisted(), _MAX_COMPARED + 1)), collection)
        yield Failure(str(path), f"line {last.line}: {CUT_ROW}") if is_cut else last


def _may_end_within_row(path: Path) -> bool:
    """Tell that this is a CSV file with no line break at its end."""
    if path.suffix.lower() not in CSV_ENDINGS:
        return False
    with path.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 8))
        return not file.read().rstrip(b"\0\x1a").endswith((b"\n", b"\r"))  # UTF-16, DOS


def _ends_within_character(path: Path) -> bool:
    """Tell that the file is UTF-8 but for its last bytes. It would be read as Windows-1252."""
    decoder = codecs.getincrementaldecoder("utf-8")()
    with path.open("rb") as file:
        try:
            while block := file.read(1 << 20):
                decoder.decode(block)
        except UnicodeError:
            return False
    return bool(decoder.getstate()[0])


def _seems_cut(last: Document, ids: list[str], collection: Collection) -> bool:
    """Tell that a file's last record is shorter than its stored version, or begins another one.

    `ids` are those of the file's stored records that it has not given in this run. A cut
    may change the id, so each of them may be the whole one.
    """
    return len(ids) > _MAX_COMPARED or any(
        _length(last) < _length(entry.document) if id == last.id else _begins(last, entry.document)
        for batch in batches(ids, 100)
        for id, entry in collection.get(batch).items()
    )


def _length(record: Document) -> int:
    short = [record.title, record.url, record.year, record.lang, *record.authors]
    values = [*filter(None, short), *record.metadata.values()]
    return len(record.text) + sum(len(str(value)) for value in values)


def _begins(part: Document, whole: Document) -> bool:
    return (
        (whole.record_id or "").startswith(part.record_id or "")
        and whole.title.startswith(part.title)
        and whole.text.startswith(part.text[:-2])  # where it is cut, the parser may tidy up
    )
