"""RIS and its relatives, the tagged formats of Web of Science, PubMed and EndNote."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

import rispy

from indexer.documents.bibliographic.keys import database_id
from indexer.documents.streams import check_record_size
from indexer.documents.tree import GivenSubject
from indexer.errors import DocumentError

# Only these may have one space before the dash: a text's next line can start with "US - ".
_STANDARD_TAG = "|".join(rispy.TAG_KEY_MAPPING.keys() - {"UK"})
_START, _END = "START", "ER"


def _columns(**tags: str) -> dict[str, str]:
    return {tag: column for column, listed in tags.items() for tag in listed.split()}


class _Ris(rispy.RisParser):  # type: ignore[misc]
    START_TAG, FIRST_TAG = _START, "TY"
    DEFAULT_MAPPING = _columns(
        type="TY", title="TI T1", book="BT CT", abstract="AB N2", authors="AU A1", editor="A2 ED",
        year="PY Y1", date="DA", keywords="KW", language="LA", url="UR", doi="DO", serial="SN",
        journal="T2 JF JO JA", publisher="PB", volume="VL", issue="IS", accession="AN", key="ID",
    )  # fmt: skip
    DEFAULT_DELIMITER_MAPPING: ClassVar[dict[str, str]] = {}
    LINE = re.compile(rf"([A-Z][A-Z\d](?=  )|{_STANDARD_TAG}) {{1,2}}[-–—](.*)")
    HAS_END = True

    def __init__(self) -> None:
        mapping = self.DEFAULT_MAPPING | {_START: "start"}
        super().__init__(mapping=mapping, list_tags=list(mapping), skip_unknown_tags=True)

    def parse_line(self, line: str) -> tuple[str | None, str]:
        if found := self.LINE.match(line):
            return found[1], found[2].strip()
        return (_END, "") if line == _END else (None, line.strip())


class _WebOfScience(_Ris):
    FIRST_TAG = "PT"
    DEFAULT_MAPPING = _columns(
        type="DT", title="TI", abstract="AB", authors="AF", initials="AU", editor="BE",
        year="PY", keyword_lines="DE", more_keyword_lines="ID", language="LA", doi="DI", pmid="PM",
        serial="SN EI BN", journal_lines="SO", publisher="PU", volume="VL", issue="IS",
        accession="UT",
    )  # fmt: skip
    LINE = re.compile(r"(?!FN|VR|EF)([A-Z][A-Z\d])(?= |$)(.*)")


class _Medline(_Ris):
    FIRST_TAG = "PMID"
    DEFAULT_MAPPING = _columns(
        pmid="PMID", type="PT", title="TI", book="BTI", abstract="AB OAB", authors="FAU CN",
        initials="AU", year="DP", keywords="OT", mesh="MH", language="LA", doi="AID LID",
        serial="IS ISBN", journal="JT", volume="VI", issue="IP",
    )  # fmt: skip
    LINE = re.compile(r"(?=.{4}[-–—])([A-Z]{2,4}) *[-–—](.*)")
    HAS_END = False


class _EndNote(_Ris):
    FIRST_TAG = "%0"
    DEFAULT_MAPPING = _columns(
        type="%0", title="%T", abstract="%X", authors="%A", editor="%E", year="%D", keywords="%K",
        language="%G", url="%U", doi="%R", serial="%@", journal="%J %B", publisher="%I",
        volume="%V", issue="%N", accession="%M", key="%F",
    )  # fmt: skip
    LINE = re.compile(r"(%\S)(?= |$)(.*)")
    HAS_END = False


_PARSERS = {"ris": _Ris, "wos": _WebOfScience, "medline": _Medline, "endnote": _EndNote}
_ISSN = re.compile(r"(?<![\d-])\d{4}-?\d{3}[\dX](?![\d-])")


def tagged_records(lines: Iterable[str], format: str) -> Iterator[dict[str, Any] | DocumentError]:
    """Stream each record's columns. rispy gets one at a time, since it keeps all that it reads."""
    parser = _PARSERS[format]()
    record: list[str] = []
    has_start, size = False, 0

    def finished() -> dict[str, Any]:
        # rispy drops what is not between a start and an end, and programs leave out either.
        (tags,) = parser.parse_lines(iter([_START, *record, _END]))
        return _named(tags)

    for line in lines:
        line = line.replace("\ufeff", "").replace("\xa0", " ").rstrip("\x1a\0 \t\r\n")
        tag, value = parser.parse_line(line)
        if record and (tag == _END or (tag == parser.FIRST_TAG and has_start)):
            yield finished()
            record, has_start, size = [], False, 0
        if record and format == "medline" and not tag:
            record[-1] += f" {value}"  # elsewhere, a new line may be a new keyword or author
        elif line and tag != _END and (record or tag):
            record.append(line)
            has_start = has_start or tag == parser.FIRST_TAG
        check_record_size(size := size + len(line))
    if record:
        is_cut = parser.HAS_END
        yield DocumentError('cut short: it does not end with "ER"') if is_cut else finished()


def web_of_science_table(lines: Iterable[str]) -> Iterator[dict[str, Any] | DocumentError]:
    """Stream the tab-delimited export. Its header has the tags, and it quotes nothing."""
    rows = (line.lstrip("\ufeff").rstrip("\r\n").split("\t") for line in lines if line.strip())
    header, names = next(rows, []), _WebOfScience.DEFAULT_MAPPING
    for cells in rows:
        if len(cells) < len(header) - 1:
            yield DocumentError("cut short: it has fewer cells than the header")
        elif cells != header:
            yield _named(
                {
                    names[tag]: cell.split("; ") if tag in ("AU", "AF") else [cell]
                    for tag, cell in zip(header, cells, strict=False)
                    if tag in names and cell
                }
            )


def _named(tags: dict[str, list[str]]) -> dict[str, Any]:
    def listed(*names: str) -> list[str]:
        return list(dict.fromkeys(next(filter(None, map(tags.get, names)), [])))

    def joined(*names: str) -> str:
        return " ".join(listed(*names)).strip()

    def first(*names: str) -> str:
        return next(filter(None, listed(*names)), "")

    keywords = [*listed("keywords"), joined("keyword_lines"), joined("more_keyword_lines")]
    subjects = [
        *(GivenSubject(it.partition("/")[0].lstrip("*"), "", "mesh") for it in listed("mesh")),
        *(part.strip() for it in keywords for part in it.split(";") if part.strip()),
    ]
    serials, url = "; ".join(listed("serial")), first("url").partition(" ")[0].rstrip(";")
    return {
        "id": database_id(url, first("accession", "pmid").partition(";")[0], first("key")),
        "title": joined("title", "book"),
        "abstract": joined("abstract"),
        "language": listed("language"),
        "authors": listed("authors", "initials"),
        "year": first("year", "date"),
        "url": url,
        "subjects": subjects,
        "doi": [it.removesuffix(" [doi]") for it in listed("doi") if not it.endswith("[pii]")],
        "pmid": first("pmid"),
        "issn": list(dict.fromkeys(_ISSN.findall(serials))),
        "isbn": _ISSN.sub("", serials) if re.search(r"[\dX-]{10}", serials) else "",
        "journal": first("journal") or joined("journal_lines"),
        "editor": listed("editor"),
        **{name: first(name) for name in ("type", "publisher", "volume", "issue")},
    }
