"""A MARC 21 record, kept field for field as it came, and its stored, binary and XML forms.

A field is a string: its tag, then its data, or its two indicators and its subfields as ISO 2709
has them. pymarc's objects cost as much time as all the rest of reading a record, and
mend fields that must go back unchanged, so it is used only for the MARC-8 character sets.
"""

import html
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import IO, TYPE_CHECKING, NamedTuple, Self

from indexer.documents.limits import MEGABYTE
from indexer.documents.streams import check_record_size
from indexer.errors import DocumentError

if TYPE_CHECKING:
    from lxml import etree

SUBFIELD, _FIELD_END, _RECORD_END = "\x1f", "\x1e", b"\x1d"
PROCESS = "topic-indexer"  # in 883 $a
_MAX_FIELD, _MAX_RECORD = 9_999, 99_999  # bytes, in ISO 2709
_MAX_VALUE = 2400  # characters
_CONTROLS = re.compile("[\x00-\x1f\ud800-\udfff]")
_HEAD = re.compile(r"\d{5}[ -~]{19}(?:[\w ]{3}\d{9})+", re.ASCII)
_NEXT_RECORD = re.compile(rb"\d{5}[a-z][a-z ]{2}..22\d{5}...45..\d{12}")
_PADDING = b"\xef\xbb\xbf\0\x1a \t\r\n"
_NOT_ANSEL = re.compile(rb"[\x80-\x87\x8a-\x8c\x8f-\xa0\xaf\xbb\xbe\xbf\xc9-\xdf\xfc\xfd\xff]")
_REFERENCE = re.compile(r"&#x((?!D[89A-F])[1-9A-F][0-9A-F]{3}|0[1-9A-F][0-9A-F]{2});")
_LINK = re.compile(r"\x1f8(\d{1,4})(?!\d)")  # Alma also keeps its long holdings ids in $8
_XML_BYTES = bytes(n if n > 0x1D or n in b"\t\n\r" else 0x20 for n in range(256))
_CODE = re.compile(rb"\x1f(&#?\w+;|[\xc0-\xff][\x80-\xbf]+|[^\x1f<])")
_SUBFIELD = re.compile(_CODE.pattern + rb"([^\x1f]*)")


class MarcRecord(NamedTuple):
    leader: str
    fields: list[str]

    @classmethod
    def from_text(cls, text: str) -> Self:
        leader, *fields = text.split(_FIELD_END)
        return cls(leader, fields)

    def to_text(self) -> str:
        """Give the form of `Document.marc`: ISO 2709 with no directory, and so with no limits."""
        return _FIELD_END.join([self.leader, *self.fields])

    @classmethod
    def from_binary(cls, data: bytes) -> Self:
        """Go by the fields' terminators, since converters leave the stated lengths wrong."""
        head, *bodies = _decoded(data).removesuffix(_FIELD_END).split(_FIELD_END)
        if not _HEAD.fullmatch(head):
            raise DocumentError("damaged: no MARC leader and directory")
        entries = range(24, len(head), 12)
        if len(entries) != len(bodies):
            raise DocumentError(f"damaged: it lists {len(entries)} fields and has {len(bodies)}")
        starts = [head[at + 7 : at + 12] for at in entries]
        if starts != (ordered := sorted(starts)) and len(data) <= _MAX_RECORD:
            by_start = dict(zip(ordered, bodies, strict=True))
            bodies = (
                [by_start[start] for start in starts] if len(by_start) == len(bodies) else bodies
            )
        fields = [head[at : at + 3] + body for at, body in zip(entries, bodies, strict=True)]
        return cls(head[:24], fields)

    def to_binary(self) -> bytes:
        """Give ISO 2709 in UTF-8. Raises DocumentError if the record does not fit."""
        bodies = [(field[3:] + _FIELD_END).encode() for field in self.fields]
        directory, start = "", 0
        for field, body in zip(self.fields, bodies, strict=True):
            directory += f"{field[:3]}{len(body):04}{start:05}"
            start += len(body)
        base = 24 + len(directory) + 1
        if base + start + 1 > _MAX_RECORD or max(map(len, bodies)) > _MAX_FIELD:
            raise DocumentError("too long for binary MARC")
        old = self.leader.replace("#", " ").ljust(24)
        head = f"{base + start + 1:05}{old[5:9]}a22{base:05}{old[17:20]}4500{directory}{_FIELD_END}"
        return head.encode("ascii", "replace") + b"".join(bodies) + _RECORD_END

    @classmethod
    def from_xml(cls, record: "etree._Element") -> Self:
        """Read a `record` element, in any namespace or none."""
        leader, fields = "", []
        for element in record.iterchildren("{*}leader", "{*}controlfield", "{*}datafield"):
            tag = element.get("tag", "")
            if element.tag.endswith("leader"):
                leader = element.text or ""
            elif len(tag) != 3 or not tag.replace(" ", "0").isalnum():
                raise DocumentError(f'damaged: a field has the tag "{tag[:20]}"')
            elif element.tag.endswith("controlfield"):
                fields.append(tag + (element.text or ""))
            else:
                parts = [f"{tag}{element.get('ind1') or ' ':.1}{element.get('ind2') or ' ':.1}"]
                parts += [
                    (it.get("code") or " ") + (it.text or "")
                    for it in element.iterchildren("{*}subfield")
                ]
                fields.append(SUBFIELD.join(parts))
        return cls(leader, fields)

    def to_xml(self) -> bytes:
        """Give a `record` element in UTF-8, for a collection in the MARCXML namespace."""
        leader = self.leader.ljust(24)
        text = _FIELD_END.join([f"{leader[:9]}a{leader[10:]}", *self.fields])
        data = text.replace("\ufffe", " ").replace("\uffff", " ").encode(errors="replace")
        first, *fields = _escaped(data.translate(_XML_BYTES)).split(b"\x1e")
        parts = [b"<record><leader>", first, b"</leader>"]
        for field in fields:
            head, mark, rest = field.partition(b"\x1f")
            if rest[:1].isalnum():
                parts += _opening(head, rest[:1]), rest[1:], b"</subfield></datafield>"
            elif mark or (len(head) == 5 and head > b"010" and head[:3] != b"FMT"):
                subfields = _SUBFIELD.sub(rb'<subfield code="\1">\2</subfield>', mark + rest)
                parts += _opening(head), subfields.replace(mark, b""), b"</datafield>"
            else:
                parts.append(b'<controlfield tag="%b">%b</controlfield>' % (head[:3], head[3:]))
        xml = b"".join([*parts, b"</record>"])
        # One pass for each code that occurs is many times quicker than a step for each subfield.
        while (at := xml.find(b"\x1f")) >= 0:
            if found := _CODE.match(xml, at):
                xml = xml.replace(found[0], b'</subfield><subfield code="%b">' % found[1])
            else:
                xml = xml[:at] + xml[at + 1 :]
        return xml

    def without_suggestions(self) -> Self:
        """Drop the headings that this program once suggested, with their fields 883."""
        ours, theirs = set[str](), set[str]()
        for field in self.fields:
            if field.startswith("883"):
                (ours if _is_ours(field) else theirs).update(_LINK.findall(field))
        # A catalogue that merged two records may have given two processes one link number.
        if not (ours := ours - theirs):
            return self
        kept = [
            field
            for field in self.fields
            if not field.startswith(("0", "6", "883")) or ours.isdisjoint(_LINK.findall(field))
        ]
        return self._replace(fields=kept)

    def last_link(self) -> int:
        """Give the highest link number in any $8."""
        return max(map(int, _LINK.findall(self.to_text())), default=0)


def data_field(tag: str, indicators: str, subfields: Iterable[tuple[str, str]]) -> str:
    """Make a field of the subfields that have a value, each cut so that it fits ISO 2709."""
    field = tag + indicators
    for code, value in subfields:
        if value:
            text = value if value.isprintable() else _CONTROLS.sub(" ", value)
            field += f"{SUBFIELD}{code}{text[:_MAX_VALUE]}"
    return field


def binary_records(file: IO[bytes]) -> Iterator[MarcRecord | DocumentError]:
    """Stream an ISO 2709 file. A damaged record gives its error, and the next one is found."""
    rest = b""
    while block := file.read(MEGABYTE):
        *chunks, rest = (rest + block).split(_RECORD_END)
        check_record_size(len(rest))
        for chunk in chunks:
            yield from _records_in(chunk.lstrip(_PADDING))
    if rest.strip(_PADDING):
        yield DocumentError("cut short: the file ends within it")


def _records_in(chunk: bytes) -> Iterator[MarcRecord | DocumentError]:
    """There is more than one if a record has lost its end."""
    start = 0
    if chunk and chunk[:5] != b"%05d" % (len(chunk) + 1):
        for following in _NEXT_RECORD.finditer(chunk, 1):
            yield DocumentError("damaged: it has no end")
            start = following.start()
    try:
        if chunk:
            yield MarcRecord.from_binary(chunk[start:])
    except DocumentError as error:
        yield error


def _decoded(data: bytes) -> str:
    """Many records in UTF-8 say that they are in MARC-8, which is never valid UTF-8 by chance."""
    is_marc8 = data[9:10] != b"a"
    try:
        text = data.decode()
        if not (is_marc8 and text.isascii() and ("\x1b" in text or "&#x" in text)):
            return text
    except UnicodeError:
        if not is_marc8:
            raise DocumentError("not valid UTF-8, which its leader states") from None
    if b"\x1b" not in data and _NOT_ANSEL.search(data):
        raise DocumentError("neither MARC-8 nor UTF-8; export it as UTF-8")
    return "".join(map(_from_marc8, re.split(rb"(\x1e|\x1f.)", data)))


def _from_marc8(value: bytes) -> str:
    from pymarc import marc8_to_unicode

    try:
        is_plain = value.isascii() and b"\x1b" not in value
        text = value.decode() if is_plain else marc8_to_unicode(value, True)
    except (UnicodeError, TypeError):
        raise DocumentError("not valid MARC-8") from None
    return _REFERENCE.sub(lambda it: chr(int(it[1], 16)), text)


def _is_ours(provenance: str) -> bool:
    return f"{SUBFIELD}a{PROCESS}{SUBFIELD}" in provenance + SUBFIELD


@lru_cache(1000)
def _opening(escaped_head: bytes, code: bytes = b"") -> bytes:
    """Give a data field's start tag, and that of its first subfield if a code is given."""
    head = html.unescape(escaped_head.decode()).ljust(5)
    values = tuple(_escaped(part.encode()) for part in (head[:3], head[3], head[4]))
    subfield = b'<subfield code="%b">' % code if code else b""
    return b'<datafield tag="%b" ind1="%b" ind2="%b">' % values + subfield


def _escaped(data: bytes) -> bytes:
    data = data.replace(b"&", b"&amp;").replace(b"<", b"&lt;").replace(b">", b"&gt;")
    return data.replace(b'"', b"&quot;").replace(b"\r", b"&#13;")
