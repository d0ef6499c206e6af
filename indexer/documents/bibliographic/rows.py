"""The records of a bibliographic file as rows, numbered from 1."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from indexer.documents.bibliographic.marc import binary_records
from indexer.documents.bibliographic.marc_fields import marc_columns
from indexer.documents.streams import open_bytes, read_lines
from indexer.documents.tables import Row, row_failure
from indexer.documents.tree import Failure
from indexer.errors import DocumentError


def bibliographic_rows(path: Path, format: str, named: Sequence[str]) -> Iterator[Row | Failure]:
    """`format` is from `record_format`. `named` are the columns that the user asked for."""
    if format == "marc":
        return _marc_rows(path, named)
    if format == "xml":
        return _xml_rows(path, named)
    if format == "bibtex":
        from indexer.documents.bibliographic.bibtex import bibtex_records

        return _reference_rows(path, bibtex_records(read_lines(path)))
    from indexer.documents.bibliographic.tagged import tagged_records, web_of_science_table

    if format == "wos_table":
        return _reference_rows(path, web_of_science_table(read_lines(path)))
    return _reference_rows(path, tagged_records(read_lines(path), format))


def _marc_rows(path: Path, named: Sequence[str]) -> Iterator[Row | Failure]:
    with open_bytes(path) as file:
        for number, record in enumerate(binary_records(file), 1):
            try:
                if isinstance(record, DocumentError):
                    raise record
                yield Row(number, marc_columns(record, named), record.to_text())
            except DocumentError as error:
                yield _failure(path, number, error)


def _xml_rows(path: Path, named: Sequence[str]) -> Iterator[Row | Failure]:
    from indexer.documents.bibliographic.xml_records import oai_identifier, xml_records, xml_row

    for number, record in enumerate(xml_records(path), 1):
        id = ""
        try:
            if isinstance(record, DocumentError):
                raise record
            id, is_deleted = oai_identifier(record)
            if not is_deleted:
                yield xml_row(record, number, named)._replace(id=id)
        except DocumentError as error:
            yield _failure(path, number, error, id)


def _reference_rows(
    path: Path, records: Iterable[dict[str, Any] | DocumentError]
) -> Iterator[Row | Failure]:
    """Keys such as "Li2020" recur in one export. A later record then gets an id made up for it."""
    keys = set()
    for number, record in enumerate(records, 1):
        if isinstance(record, DocumentError):
            yield _failure(path, number, record)
            continue
        if record["id"] in keys:
            record["id"] = ""
        keys.add(record["id"])
        yield Row(number, record)


def _failure(path: Path, number: int, error: DocumentError, id: str = "") -> Failure:
    return row_failure(path, number, str(error), id or None, "record")
