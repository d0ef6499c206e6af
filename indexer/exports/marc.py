"""MARCXML that a catalogue can merge into its own records, by the number in field 001."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from pymarc import Field, Indicators, Record, Subfield, XMLWriter

from indexer.exports.view import subjects, xml_text
from indexer.labels.schemes import Schemes
from indexer.store.entry import Entry

# A new record of a monograph, in Unicode, at the abbreviated level.
_LEADER = "00000nam a22000003  4500"
_PROCESS = "topic-indexer"
_MAX_VALUE = 2400  # characters; a field holds 9,999 bytes once it is converted to ISO 2709


def write_marcxml(entries: Iterable[Entry], schemes: Schemes, out: BinaryIO) -> int:
    writer, count = XMLWriter(out), 0
    for entry in entries:
        record = Record(leader=_LEADER, force_utf8=True)
        record.fields = sorted(_fields(entry, schemes), key=lambda field: field.tag)
        writer.write(record)
        count += 1
    writer.close(close_fh=False)
    return count


def _fields(entry: Entry, schemes: Schemes) -> Iterator[Field]:
    document, made = entry.document, entry.indexed_time
    yield Field("001", data=xml_text(document.record_id or entry.id))
    yield Field("005", data=f"{made:%Y%m%d%H%M%S}.0")
    year = f"s{document.year:04}" if 0 < (document.year or 0) < 10_000 else "nuuuu"
    unknown_end = "    " if year[0] == "s" else "uuuu"
    yield Field("008", data=f"{made:%y%m%d}{year}{unknown_end}xx {'|' * 20} d")
    if len(lang := entry.tagging.lang) == 2:
        yield _field("041", " 7", ("a", lang), ("2", "iso639-1"))
    if document.title:
        yield _field("245", "00", ("a", document.title))
    if document.year:
        yield _field("264", " 1", ("c", str(document.year)))
    # Names are not checked against an authority file, which is what 720 is for.
    yield from (_field("720", "  ", ("a", author)) for author in document.authors)
    if document.url:
        yield _field("856", "40", ("u", document.url))
    yield from _subject_fields(entry, schemes)


def _subject_fields(entry: Entry, schemes: Schemes) -> Iterator[Field]:
    """Each subject that the machine made is linked by $8 to a field 883 that says so."""
    links, day = 0, f"{entry.indexed_time:%Y%m%d}"
    for label in subjects(entry, schemes):
        link = f"{(links := links + 1)}\\p" if label.origin == "suggested" else ""
        heading = schemes[label.scheme].marc_heading(label, entry.tagging.lang)
        yield _field(heading.tag, heading.indicators, ("8", link), *heading.subfields)
        if link:
            confidence = f"{label.probability:.3f}"
            yield _field("883", "0 ", ("8", link), ("a", _PROCESS), ("c", confidence), ("d", day))


def _field(tag: str, indicators: str, *subfields: tuple[str, str]) -> Field:
    filled = [Subfield(code, xml_text(value[:_MAX_VALUE])) for code, value in subfields if value]
    return Field(tag, Indicators(*indicators), filled)
