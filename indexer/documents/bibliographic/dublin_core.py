"""What a Dublin Core record says about its work, as the columns of a row."""

import re
from collections import defaultdict
from typing import Any

from lxml import etree

from indexer.documents.characters import one_line
from indexer.documents.metadata import year_in
from indexer.documents.tree import GivenSubject

ELEMENTS = ("{http://purl.org/dc/elements/1.1/}*", "{http://purl.org/dc/terms/}*")
_RESOURCE = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}resource"
_TYPE = "{http://www.w3.org/2001/XMLSchema-instance}type"
_CLASS = re.compile(r"(?:info:eu-repo/classification/)?(ddc|udc|msc|jel)[:/] ?(\S+)", re.IGNORECASE)
_NO_ID = re.compile(r"(?i)issn|^\d{4}-\d{3}[\dX]$|\s")  # a journal's number, or a citation
_ADDRESS = re.compile(r"https?://\S+")
_KEPT = ("contributor", "publisher", "type", "rights", "source", "coverage")


def dublin_core_columns(record: etree._Element) -> dict[str, Any]:
    """Read the simple and qualified elements directly inside `record`."""
    values: defaultdict[str, list[str]] = defaultdict(list)
    subjects = []
    for element in record.iterchildren(*ELEMENTS):
        name, text = element.tag.partition("}")[2], "".join(map(str, element.itertext())).strip()
        if name == "subject":
            subjects += _subjects(element, one_line(text))
        elif text := text or element.get(_RESOURCE, ""):
            values[name].append(text)
    identifiers = values["identifier"]
    texts = dict.fromkeys(values["abstract"] + values["description"])
    return {
        "id": next((it for it in identifiers if not _NO_ID.search(it)), ""),
        "title": next(iter(values["title"]), ""),
        "alternative title": values["title"][1:] + values["alternative"],
        "abstract": "\n\n".join(it for it in texts if not _ADDRESS.fullmatch(it)),
        "contents": "\n\n".join(values["tableOfContents"]),
        "language": list(dict.fromkeys(values["language"])),
        "authors": values["creator"],
        "year": _date(values["issued"] or values["date"] or values["created"]),
        "url": next(filter(_ADDRESS.fullmatch, identifiers), ""),
        "identifiers": identifiers,
        "subjects": subjects,
        **{name: values[name] for name in _KEPT},
    }


def _subjects(element: etree._Element, text: str) -> list[GivenSubject]:
    uri = element.get(_RESOURCE) or element.get("valueURI") or ""
    source = element.get(_TYPE, "").rpartition(":")[2].lower()
    if found := _CLASS.fullmatch(text):
        return [GivenSubject(found[2], uri, found[1].lower())]
    if uri or _ADDRESS.fullmatch(text):
        return [GivenSubject(text if uri else "", uri or text, source)]
    return [GivenSubject(it.strip(), "", source) for it in text.split(";") if it.strip()]


def _date(dates: list[str]) -> str:
    """Repositories also list the moments of deposit and release, which have a time of day."""
    return min(dates, key=lambda it: ("T" in it[10:11], year_in(it) or 9999), default="")
