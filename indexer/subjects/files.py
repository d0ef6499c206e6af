"""Reading a vocabulary from SKOS, or from Annif's TSV and CSV."""

import bz2
import csv
import gzip
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from indexer.documents.characters import decode, one_line
from indexer.documents.walking import os_cause
from indexer.errors import DocumentError
from indexer.subjects.concepts import Concept, Kind, Name, language_of_tag

_OPENERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_URI = re.compile(r"<?([A-Za-z][\w+.-]*:[^\s<>]+)>?")
_XML = re.compile(rb"<\?xml|<!|<(\w+:)?RDF\b")


def read_concepts(path: Path) -> list[Concept]:
    """Raises DocumentError, with the file, the line and the cause."""
    try:
        with opened(path) as (file, ending):
            is_xml = _XML.match(file.read(200).lstrip(b"\xef\xbb\xbf \t\r\n"))
            file.seek(0)
            if ending in (".tsv", ".csv", ".txt") and not is_xml:
                concepts = list(_from_table(decode(file.read())))
            else:
                from indexer.subjects.skos import read_skos

                concepts = read_skos(file, ".rdf" if is_xml else ending)
        if all(concept.is_deprecated for concept in concepts):
            raise DocumentError("it holds no concept with a preferred label")
    except DocumentError as error:
        raise DocumentError(f"{path}: {error}") from None
    return concepts


@contextmanager
def opened(path: Path) -> Iterator[tuple[IO[bytes], str]]:
    """Give a file's bytes, unpacked, and the ending that it has when unpacked."""
    ending = path.suffix.lower()
    try:
        if ending == ".zip":
            with zipfile.ZipFile(path) as archive:
                members = archive.infolist()
                if not members:
                    raise DocumentError("the archive is empty")
                largest = max(members, key=lambda member: member.file_size)
                with archive.open(largest) as file:
                    yield file, Path(largest.filename).suffix.lower()
        else:
            with _OPENERS.get(ending, open)(path, "rb") as file:
                yield file, Path(path.stem).suffix.lower() if ending in _OPENERS else ending
    except (EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile) as error:
        raise DocumentError(f"damaged: {error}") from None
    except OSError as error:
        raise DocumentError(os_cause(error)) from None


def uri_in(text: str) -> str:
    """Give the URI that the text is, with or without angle brackets; else nothing."""
    return found[1] if (found := _URI.fullmatch(text.strip())) else ""


def _from_table(text: str) -> Iterator[Concept]:
    concepts: dict[str, Concept] = {}
    for line, cells in _rows(text):
        if not (uri := uri_in(cells.get("uri", ""))):
            raise DocumentError(f'line {line}: "{cells.get("uri", "")[:80]}" is not a URI')
        concept = concepts.setdefault(uri, Concept(uri))
        concept.notation = concept.notation or one_line(cells.get("notation", ""))
        for column, cell in cells.items():
            if column.partition("_")[0] == "label" and (label := one_line(cell)):
                concept.names.append(Name(Kind.PREFERRED, language_of_tag(column[6:]), label))
        if not concept.names:
            raise DocumentError(f"line {line}: {uri[:200]} has no label")
    yield from concepts.values()


def _rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Read a table with a header that has `uri`, or else Annif's TSV: URI, label, notation."""
    lines = text.removeprefix("\ufeff").splitlines(keepends=True)
    first = next(filter(str.strip, lines), "")
    delimiter = "\t" if "\t" in first else max(",;", key=first.count)
    columns = [cell.strip('" \r\n').lower() for cell in first.split(delimiter)]
    has_header = "uri" in columns
    if not has_header:
        if first and delimiter != "\t":
            raise DocumentError("line 1: expected the header uri,label_en, or URI, tab and label")
        columns = ["uri", "label", "notation"]
    quoting: Any = csv.QUOTE_MINIMAL if has_header else csv.QUOTE_NONE
    reader = csv.reader(lines, delimiter=delimiter, quoting=quoting, strict=True)
    try:
        rows = (cells for cells in reader if any(map(str.strip, cells)))
        for number, cells in enumerate(rows):
            if has_header and any(cells[len(columns) :]):
                raise csv.Error(f'more cells than the header has; quote those with "{delimiter}"')
            if number or not has_header:
                yield reader.line_num, dict(zip(columns, cells, strict=False))
    except csv.Error as error:
        raise DocumentError(f"line {reader.line_num}: {error}") from None
