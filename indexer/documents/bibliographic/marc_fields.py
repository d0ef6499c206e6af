"""What a MARC 21 record says about its work, as the columns of a row."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from indexer.documents.bibliographic.marc import SUBFIELD, MarcRecord
from indexer.documents.characters import one_line
from indexer.documents.tree import GivenSubject
from indexer.errors import DocumentError

_NOT_BIBLIOGRAPHIC = dict.fromkeys("uvxy", "a holdings") | {"z": "an authority"}
_THESAURI = {"0": "lcsh", "1": "lcshac", "2": "mesh", "3": "nal", "5": "cash", "6": "rvm"}
_CLASSIFICATIONS = {"080": "udc", "082": "ddc", "084": ""}
_HEADINGS = frozenset({"600", "610", "611", "630", "647", "648", "650", "651", "653", "689"})
_LOCAL_HEADINGS = frozenset({"690", "691"})
_COLUMN = re.compile(r"(\w{3})\$?(\w*)")
# An address that is a concept's own, and no link into a catalogue's search or a cluster of names.
_CONCEPT_URI = re.compile(r"https?://(?!viaf\.org)[^?\s]+")


def marc_columns(record: MarcRecord, named: Iterable[str] = ()) -> dict[str, Any]:
    """`named` are further columns, such as "500a". No other local or private field is given."""
    if kind := _NOT_BIBLIOGRAPHIC.get(record.leader[6:7]):
        raise DocumentError(f"{kind} record, which describes no work")
    fields: defaultdict[str, list[str]] = defaultdict(list)
    for field in record.fields:
        fields[field[:3]].append(field)
    if "245" not in fields and "200" in fields:
        raise DocumentError("UNIMARC, it seems; only MARC 21 is read")
    catalogued = record.without_suggestions() if "883" in fields else record

    def values(tag: str, codes: str) -> list[str]:
        return [value for field in fields.get(tag, ()) for value in subfields(codes)(field)]

    def first(tag: str, codes: str) -> str:
        return _trimmed(" ".join(subfields(codes)(fields[tag][0]))) if tag in fields else ""

    fixed = fields["008"][0][3:] if "008" in fields else ""
    number = fields["001"][0][3:].strip() if "001" in fields else ""
    imprints = [it for it in fields.get("264", ()) if it[4:5] == "1"] + fields.get("260", [])
    imprint = imprints[0] if imprints else ""
    year, language = fixed[7:11], fixed[35:38]
    columns = {
        # Koha and Sierra keep their own numbers in local fields, and may have no 001.
        "id": number or first("999", "c") or first("907", "a") or first("035", "a"),
        "title": _title(fields["245"][0]) if "245" in fields else "",
        "abstract": "\n\n".join(values("520", "ab")),
        "contents": _contents(values("505", "at")),
        "language": language if language.isalpha() and language != "und" else first("041", "a"),
        "authors": list(_authors(fields)),
        "year": year if year.isdigit() and "1000" < year < "2100" else _part(imprint, "c"),
        "url": next(_addresses(fields.get("856", ())), ""),
        "isbn": [it.rstrip(" :") for it in values("020", "a")],
        "issn": list(dict.fromkeys(values("022", "a"))),
        "lccn": first("010", "a"),
        "oclc": [it for it in values("035", "a") if it.startswith("(OCoLC)")],
        "identifiers": [" ".join(subfields("a2")(it)) for it in fields.get("024", ())],
        "publisher": _part(imprint, "b"),
        "edition": first("250", "a"),
        "series": first("490", "av"),
        "journal": first("773", "t"),
        **_subjects(catalogued.fields),
    }
    for name in named:
        if found := _COLUMN.fullmatch(name):
            tag, codes = found[1].upper(), found[2] or "a-z"
            if tag.isdigit() or tag in fields:
                chosen = (it for it in catalogued.fields if it.startswith(tag))
                columns[name] = [it[3:] if tag < "010" else _part(it, codes) for it in chosen]
    return columns


def heading_subjects(field: str) -> Iterator[GivenSubject]:
    """Give the subjects in a field 6XX, or the classes in a field 08X."""
    tag, source = field[:3], _part(field, "2") if "\x1f2" in field else ""
    uris = [it.removeprefix("(uri)").strip() for it in subfields("0")(field)]
    uri = max(uris, key=_uri_rank, default="")
    if tag in _CLASSIFICATIONS or tag == "653":
        source, names = _CLASSIFICATIONS.get(tag) or source, subfields("a")(field)
        for name in names:
            label = name.replace("/", "") if tag == "082" else _trimmed(name)
            yield GivenSubject(one_line(label), uri if len(names) == 1 else "", source)
        return
    label = _part(field, "abcdnpqt")
    if "\x1fg" in field:
        label += f" ({_part(field, 'g')})"
    if label or uri:
        label = "--".join([label, *map(_trimmed, subfields("vxyz")(field))])
        source = "gnd" if tag == "689" and uri else source or _THESAURI.get(field[4:5], "")
        yield GivenSubject(one_line(label), uri, "" if tag == "689" and not uri else source)


def is_heading(field: str) -> bool:
    tag = field[:3]
    return tag in _HEADINGS or tag in _CLASSIFICATIONS or tag in _LOCAL_HEADINGS


def _subjects(fields: list[str]) -> dict[str, list[GivenSubject]]:
    general: list[GivenSubject] = []
    classes: list[GivenSubject] = []
    local: list[GivenSubject] = []
    for field in fields:
        if (tag := field[:3]) in _HEADINGS:
            general += heading_subjects(field)
        elif tag in _CLASSIFICATIONS:
            classes += heading_subjects(field)
        elif tag in _LOCAL_HEADINGS:
            local += heading_subjects(field)
    return {"subjects": general, "subject.class": classes, "subject.local": local}


def _uri_rank(uri: str) -> tuple[bool, bool]:
    return bool(_CONCEPT_URI.fullmatch(uri)), uri.startswith("(DE-588)")


@cache
def subfields(codes: str) -> Callable[[str], list[str]]:
    """Give a function that lists a field's values with any of these codes."""
    return re.compile(f"\x1f[{codes}]([^\x1f]*)").findall


def _part(field: str, codes: str) -> str:
    return _trimmed(" ".join(subfields(codes)(field)))


def _trimmed(value: str) -> str:
    """Drop the cataloguing rules' punctuation and sorting marks, but not an initial's full stop."""
    if "<<" in value or "¬" in value:
        value = value.replace("<<", "").replace(">>", "").replace("¬", "")
    value = value.strip().rstrip(" /:;=,")
    if value.endswith(".") and value[-3:-2] not in " ." and not value.endswith(("..", "etc.")):
        return value[:-1].rstrip()
    return value.removesuffix(" .")


def _title(field: str) -> str:
    title = ""
    for subfield in field.split(SUBFIELD)[1:]:
        code, value = subfield[:1], subfield[1:].strip()
        if value and code in "abknp":
            is_joined = not title or title[-1] in ":;=.,/"
            title += (" " if is_joined else " : " if code == "b" else ". ") + value
    return _trimmed(title)


def _contents(parts: list[str]) -> str:
    """Make a sentence of each chapter's title, without its author."""
    if not parts:
        return ""
    titles = (it.partition(" / ")[0].strip(" /.") for part in parts for it in part.split("--"))
    return " ".join(it if it[-1] in "?!" else f"{it}." for it in titles if it)


def _authors(fields: dict[str, list[str]]) -> Iterator[str]:
    """Leave out names that belong to another work ($t), or to one copy ($5) such as its donor."""
    for tag in ("100", "110", "111", "700", "710", "720"):
        for field in fields.get(tag, ()):
            is_other = tag > "600" and ("\x1ft" in field or "\x1f5" in field)
            if not is_other and (tag != "710" or "\x1f4aut" in field or "\x1feauthor" in field):
                yield _part(field, "ab")


def _addresses(fields: Iterable[str]) -> Iterator[str]:
    """Give links to the work itself, and not to its cover or table of contents."""
    for field in fields:
        is_part = "\x1f3" in field and not re.search(r"(?i)\x1f3(?:voll|full)", field)
        if field[4:5] == "0" or (field[4:5] != "2" and not is_part):
            yield from subfields("u")(field)
