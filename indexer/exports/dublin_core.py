"""Simple Dublin Core, in the `oai_dc` container that repositories harvest."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from lxml import etree

from indexer.exports.view import best_first, xml_text
from indexer.labels.schemes import Schemes
from indexer.sources.originals import media_type
from indexer.store.entry import Entry

_DC = "http://purl.org/dc/elements/1.1/"
_OAI_DC = "http://www.openarchives.org/OAI/2.0/oai_dc/"


def write_dublin_core(entries: Iterable[Entry], schemes: Schemes, out: BinaryIO) -> int:
    out.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<records>\n')
    count = 0
    for entry in entries:
        record = etree.Element(f"{{{_OAI_DC}}}dc", nsmap={"oai_dc": _OAI_DC, "dc": _DC})
        for name, value in dict.fromkeys(_elements(entry, schemes)):
            if value:
                etree.SubElement(record, f"{{{_DC}}}{name}").text = xml_text(value)
        out.write(etree.tostring(record, encoding="utf-8", pretty_print=True))
        count += 1
    out.write(b"</records>\n")
    return count


def _elements(entry: Entry, schemes: Schemes) -> Iterator[tuple[str, str | None]]:
    document = entry.document
    yield from (("identifier", it) for it in (document.record_id, entry.id, document.url))
    yield from (("identifier", it) for it in document.identifiers)
    yield "title", document.title
    yield from (("creator", author) for author in document.authors)
    yield "date", str(document.year or "")
    yield "language", entry.tagging.lang
    yield "type", "Text"
    yield "format", media_type(entry.id) if entry.source.get("kind") == "file" else None
    spellings: dict[str, str] = {}
    for subject in best_first(entry, schemes):
        spellings.setdefault(subject.name.lower(), subject.name)
    yield from (("subject", title) for title in spellings.values())
