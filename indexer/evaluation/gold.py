"""Reading labelled records."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from indexer.documents.options import ReadOptions
from indexer.documents.records import Columns, read_records
from indexer.documents.tables import CSV_ENDINGS, JSON_ENDINGS, Row, read_rows
from indexer.documents.tree import Document, Failure
from indexer.errors import DocumentError, NotFoundError, naming_file
from indexer.labels.scheme import Scheme

COLUMNS = {
    "tags": ("tags", "keyphrases", "keywords"),
    "articles": ("articles",),
    "categories": ("categories",),
}

_TABLES = {*CSV_ENDINGS, *JSON_ENDINGS, ".xlsx", ".xls", ".ods", ".txt", ".json"}


class LabelledRecord(NamedTuple):
    document: Document
    labels: dict[str, list[str]]
    subjects: dict[str, list[str]]  # URIs, by vocabulary

    @property
    def needs_wiki(self) -> bool:
        return any(self.labels.values())


def read_gold(
    path: Path, options: ReadOptions, schemes: Sequence[Scheme] = ()
) -> tuple[list[LabelledRecord], list[Failure]]:
    """Give the records that have labels, and those that failed. No labels at all is an error."""
    if not path.exists():
        raise NotFoundError(f"{path}: there is no such file.")
    if not path.is_file():  # a pipe would be empty when the labels are read
        raise DocumentError(f"{path}: labelled records must be in a file, not a pipe or a folder.")
    with naming_file(path):
        items = list(read_records(path, options))
        # MARC and its like have subjects, but no columns.
        is_table = not _TABLES.isdisjoint(map(str.lower, path.suffixes or [".csv"]))
        rows = read_rows(path, Columns(options).expected) if is_table else ()
        labels = {row.line: _labels(row) for row in rows if isinstance(row, Row)}
    failures = [item for item in items if isinstance(item, Failure)]
    every = (
        LabelledRecord(item, labels.get(item.line or 0, {}), _subjects(item, schemes))
        for item in items
        if isinstance(item, Document)
    )
    records = [record for record in every if record.needs_wiki or record.subjects]
    if not records:
        wanted = "tags, articles or categories, or subjects of a vocabulary given with --vocab"
        cause = failures[0].reason if failures else f"no record has {wanted}"
        raise DocumentError(f"{path}: {cause}")
    return records, failures


def _subjects(document: Document, schemes: Sequence[Scheme]) -> dict[str, list[str]]:
    found = {it.name: it.catalogued(document.subjects, document.lang or "") for it in schemes}
    return {name: [label.id for label in labels] for name, labels in found.items() if labels}


def _labels(row: Row) -> dict[str, list[str]]:
    return {
        kind: [label for name in names for label in row.values(name)]
        for kind, names in COLUMNS.items()
    }
