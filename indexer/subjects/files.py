"""Reading a vocabulary from SKOS, or from Annif's TSV and CSV."""

import bz2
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
from indexer.documents.tables import Row, read_rows
from indexer.documents.tree import Failure
from indexer.errors import DocumentError, naming_file, os_cause
from indexer.subjects.concepts import Concept, Kind, Name, language_of_tag

_OPENERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_URI = re.compile(r"<?([A-Za-z][\w+.-]*:[^\s<>]+)>?")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_LABEL_COLUMN = re.compile(r"label(?:[_ @-]([a-z]{2,3}(?:-\w+)?))?")
_XML = re.compile(rb"<\?xml|<!|<(\w+:)?RDF\b")


def read_concepts(path: Path) -> list[Concept]:
    """Raises DocumentError, with the file, the line and the cause."""
    with naming_file(path):
        with opened(path) as (file, ending):
            is_xml = _XML.match(file.read(200).lstrip(b"\xef\xbb\xbf \t\r\n"))
            file.seek(0)
            if ending in (".tsv", ".csv", ".txt") and not is_xml:
                concepts = _from_table(path, decode(file.read()))
            else:
                from indexer.subjects.skos import read_skos

                concepts = read_skos(file, ".rdf" if is_xml else ending)
        if all(concept.is_deprecated for concept in concepts):
            raise DocumentError("it holds no concept with a preferred label")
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


def _from_table(path: Path, text: str) -> list[Concept]:
    concepts: dict[str, Concept] = {}
    for row in _rows(path, text):
        if isinstance(row, Failure):
            raise DocumentError(row.reason)
        if not (uri := uri_in(row.text("uri"))):
            raise DocumentError(f'line {row.line}: "{row.text("uri")[:80]}" is not a URI')
        concept = concepts.setdefault(uri, Concept(uri))
        concept.notation = concept.notation or one_line(row.text("notation"))
        for column in filter(None, map(_LABEL_COLUMN.fullmatch, row.fields)):
            if label := one_line(row.text(column[0])):
                concept.names.append(Name(Kind.PREFERRED, language_of_tag(column[1]), label))
        if not concept.names:
            raise DocumentError(f"line {row.line}: {uri[:200]} has no label")
    return list(concepts.values())


def _rows(path: Path, text: str) -> Iterator[Row | Failure]:
    """Read Annif's TSV, which has no header, or else a table that has the column `uri`."""
    first, tab, _ = text.lstrip().partition("\t")
    if not (tab and uri_in(_unquoted(first))):
        yield from read_rows(path, ("uri", "label_en", "notation"))
        return
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip():
            cells = map(_unquoted, line.split("\t"))
            yield Row(number, dict(zip(("uri", "label", "notation"), cells, strict=False)))


def _unquoted(cell: str) -> str:
    """Undo a spreadsheet's quoting. A label's own quotation marks stay."""
    return found[1].replace('""', '"') if (found := _QUOTED.fullmatch(cell)) else cell
