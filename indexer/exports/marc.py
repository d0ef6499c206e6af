"""MARC 21 with the labels as headings: in the record that a document came as, or in a short one."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import BinaryIO

from indexer.documents.bibliographic.marc import MarcRecord, data_field
from indexer.documents.metadata import marc_language
from indexer.errors import DocumentError, IncompleteExportError
from indexer.exports.marc_headings import Headings
from indexer.exports.view import xml_text
from indexer.labels.schemes import Schemes
from indexer.store.entry import Entry

# A new record of a monograph, in Unicode, at the abbreviated level.
_LEADER = "00000nam a22000003  4500"
_ARTICLES = {
    "en": "an?(?! (?:to|is|priori|posteriori|&) )",
    "de": "d(?:e[rsmn]|ie|as)|ein(?:e[rsmn]?)?",
    "fr": "les?|la|une?", "es": "el|las?|los?|una?", "it": "il|l[aeo]|i|gli|un[ao]?",
    "pt": "[oa]s?|uma?", "nl": "de|het|een", "sv": "de[nt]|en|ett", "da": "de[nt]|en|et",
}  # fmt: skip
_STANDARD_NUMBERS = {"isbn": "020", "issn": "022"}
_NUMBER_SOURCES = {"doi": "doi", "urn": "urn", "handle": "hdl"}


def write_marcxml(entries: Iterable[Entry], schemes: Schemes, out: BinaryIO) -> int:
    out.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
    out.write(b'<collection xmlns="http://www.loc.gov/MARC21/slim">\n')
    headings, count = Headings(schemes), 0
    for entry in entries:
        out.write(_record(entry, headings).to_xml() + b"\n")
        count += 1
    out.write(b"</collection>\n")
    return count


def write_marc(entries: Iterable[Entry], schemes: Schemes, out: BinaryIO) -> int:
    """Write ISO 2709 in UTF-8."""
    headings, count, too_long = Headings(schemes), 0, []
    for entry in entries:
        try:
            out.write(_record(entry, headings).to_binary())
            count += 1
        except DocumentError:
            too_long.append(entry.id)
    if too_long:
        raise IncompleteExportError(
            f"Written: {count:,} records. Too long for binary MARC, and left out: "
            f"{len(too_long):,} ({', '.join(too_long[:20])}). Use --format marcxml."
        )
    return count


def _record(entry: Entry, headings: Headings) -> MarcRecord:
    if stored := entry.document.marc:
        record = MarcRecord.from_text(stored).without_suggestions()
    else:
        record = MarcRecord(_LEADER, sorted(_description(entry), key=lambda field: field[:3]))
    headings.add_to(record, entry)
    return record


def _description(entry: Entry) -> Iterator[str]:
    document, lang = entry.document, entry.tagging.lang
    yield "001" + xml_text(document.record_id or entry.id)
    yield f"005{datetime.fromtimestamp(entry.changed_at, UTC):%Y%m%d%H%M%S}.0"
    dates = f"s{document.year:04}    " if 0 < (document.year or 0) < 10_000 else "nuuuuuuuu"
    yield f"008{entry.indexed_time:%y%m%d}{dates}xx {'|' * 17}{marc_language(lang)} d"
    for identifier in document.identifiers:
        kind, _, value = identifier.partition(":")
        if tag := _STANDARD_NUMBERS.get(kind):
            yield data_field(tag, "  ", [("a", value)])
        elif source := _NUMBER_SOURCES.get(kind):
            yield data_field(
                "024", "7 ", [("a", identifier if kind == "urn" else value), ("2", source)]
            )
    if len(lang) == 2:
        yield data_field("041", " 7", [("a", lang), ("2", "iso639-1")])
    if document.title:
        yield data_field("245", f"0{non_filing(document.title, lang)}", [("a", document.title)])
    if document.year:
        yield data_field("264", " 1", [("c", str(document.year))])
    # Names are not checked against an authority file, which is what 720 is for.
    yield from (data_field("720", "  ", [("a", author)]) for author in document.authors)
    if document.url:
        yield data_field("856", "40", [("u", document.url)])


def non_filing(title: str, lang: str) -> int:
    """Count the characters of an opening article, and of the marks around it."""
    elided = "|(?:l|un)['’]" if lang in ("fr", "it", "ca") else ""
    found = re.match(rf"(?i)\W*(?:(?:the|{_ARTICLES.get(lang, 'the')}) {elided})\W*(?=\w)", title)
    return found.end() if found and found.end() < 10 else 0
