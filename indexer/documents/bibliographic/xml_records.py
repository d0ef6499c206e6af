"""The records in XML: MARCXML, Dublin Core, and either inside OAI-PMH or another wrapper.

The text is cut at each record's start tag and each piece is parsed alone. So memory stays flat, one
malformed record spoils no other, and responses that were saved into one file are all read.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import IO, NamedTuple
from xml.sax.saxutils import quoteattr

from lxml import etree

from indexer.documents.bibliographic.dublin_core import ELEMENTS, dublin_core_columns
from indexer.documents.bibliographic.marc import MarcRecord
from indexer.documents.bibliographic.marc_fields import marc_columns
from indexer.documents.limits import MEGABYTE
from indexer.documents.streams import check_record_size, open_bytes, open_text
from indexer.documents.tables import Row
from indexer.errors import DocumentError

_MARC_FIELDS = ("{*}leader", "{*}controlfield", "{*}datafield")
_TITLES = tuple(name.replace("*", "title") for name in ELEMENTS)
_SAMPLE = 64_000
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_RECORD_CONTENT = re.compile(r"<(?:\w+:)?(?:leader|controlfield|datafield|header|title)[\s>]")


class _Unit(NamedTuple):
    """The element that is a record in one file."""

    name: str  # with its prefix
    is_oai: bool
    namespaces: str  # the declarations that it inherits


def may_hold_records(path: Path) -> bool:
    """Tell all but XML of another kind. A file that cannot be read may have held records."""
    try:
        with open_bytes(path) as file:
            root = _lenient_tree(file.read(_SAMPLE))
    except (OSError, DocumentError):
        return True
    return root is None or _is_empty_export(root) or _find_unit(root) is not None


def xml_records(path: Path) -> Iterator[etree._Element | DocumentError]:
    """Stream each record's element, or the reason why it cannot be parsed."""
    with open_text(path, is_markup=True) as file:
        start = file.read(MEGABYTE)
        root = _lenient_tree(_DECLARATION.sub("", start[:_SAMPLE]).encode(errors="replace"))
        if root is None or not (unit := _find_unit(root)):
            error = "" if root is None else root.findtext("{*}error[@code]", "")
            if root is not None and _is_empty_export(root) and not error:
                return
            said = f"; the server said: {error[:200]}" if error else ""
            raise DocumentError(f"no MARC or Dublin Core record is found in this XML{said}")
        parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
        end_tag, piece, is_whole = re.compile(rf"</{re.escape(unit.name)}\s*>"), "", True
        for piece in _pieces(start, file, unit):
            ends = [found.end() for found in end_tag.finditer(piece)]
            end = ends[-1 if unit.is_oai else 0] if ends else 0
            if is_whole := bool(end):
                yield _parsed(piece[:end], unit, parser)
            if _RECORD_CONTENT.search(piece, end):
                yield DocumentError(f"it is not a whole <{unit.name}> element")
            elif not end:
                is_whole = True  # a wrapper of the same name, or an empty element
        if is_whole and not re.search(rf"</(?:\w+:)?{re.escape(_local_name(root))}\s*>", piece):
            yield DocumentError("cut short: the file ends before it")


def oai_identifier(record: etree._Element) -> tuple[str, bool]:
    """Give the identifier in a record's OAI header, if any, and whether it is deleted."""
    if (header := record.find("{*}header")) is None:
        return "", False
    return header.findtext("{*}identifier", "").strip(), header.get("status") == "deleted"


def xml_row(record: etree._Element, number: int, named: Iterable[str] = ()) -> Row:
    """Read the MARC or Dublin Core in or below this element. Raises DocumentError."""
    inner = record if (metadata := record.find("{*}metadata")) is None else metadata
    for field in inner.iter(*_MARC_FIELDS):
        marc = MarcRecord.from_xml(_parent(field))
        return Row(number, marc_columns(marc, named), marc.to_text())
    for element in inner.iter(*ELEMENTS):
        if element.tag.partition("}")[2] != "dc":
            return Row(number, dublin_core_columns(_parent(element)))
    raise DocumentError("it holds neither MARC 21 nor Dublin Core")


def _lenient_tree(start: bytes) -> etree._Element | None:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
    try:
        return etree.fromstring(start.lstrip(), parser)
    except etree.XMLSyntaxError:
        return None


def _is_empty_export(root: etree._Element) -> bool:
    name = _local_name(root)
    return name == "OAI-PMH" or (name in ("collection", "records") and not len(root))


def _find_unit(root: etree._Element) -> _Unit | None:
    for element in root.iter("{*}header", *_MARC_FIELDS, *_TITLES):
        record, is_oai = _parent(element), _local_name(element) == "header"
        if not is_oai or (_local_name(record) == "record" and oai_identifier(record)[0]):
            name = ":".join(filter(None, [record.prefix, _local_name(record)]))
            namespaces = "".join(
                f" xmlns{':' if prefix else ''}{prefix or ''}={quoteattr(uri)}"
                for prefix, uri in _parent(record).nsmap.items()
            )
            return _Unit(name, is_oai, namespaces)
    return None


def _pieces(text: str, file: IO[str], unit: _Unit) -> Iterator[str]:
    """Yield the text from each record's start tag to the next one's."""
    header = r"[^<]*<(?:\w+:)?header[\s>]" if unit.is_oai else ""
    start_tag = re.compile(rf"<{re.escape(unit.name)}(?=[\s>]){header}")
    while True:
        block = file.read(MEGABYTE)
        text = _COMMENT.sub("", text) if "-->" in text else text
        starts = [found.start() for found in start_tag.finditer(text)]
        yield from (text[a:b] for a, b in pairwise(starts))
        text = text[starts[-1] if starts else 0 :]
        if not block:
            yield text
            return
        check_record_size(len(text))
        text += block


def _parsed(piece: str, unit: _Unit, parser: etree.XMLParser) -> etree._Element | DocumentError:
    try:
        return etree.fromstring(f"<x{unit.namespaces}>{piece}</x>".encode(), parser)[0]
    except UnicodeError:
        return DocumentError("it has a byte that is not in the file's encoding")
    except etree.XMLSyntaxError as error:
        return DocumentError(f"not well-formed XML: {str(error.msg).partition(', line')[0]}")


def _parent(element: etree._Element) -> etree._Element:
    return element if (parent := element.getparent()) is None else parent


def _local_name(element: etree._Element) -> str:
    return element.tag.rpartition("}")[2].rpartition(":")[2]
