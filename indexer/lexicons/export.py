"""Lexicons as CSV and as SKOS."""

import csv
import io
from collections.abc import Callable, Sequence
from urllib.parse import quote

from lxml import etree

from indexer.exports.spreadsheet import safe_cell
from indexer.exports.view import xml_text
from indexer.language.detection import UNKNOWN
from indexer.lexicons.terms import Member, term_key

_NAMESPACES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
}
_RDF, _SKOS = (f"{{{address}}}" for address in _NAMESPACES.values())
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def as_csv(members: Sequence[Member], base: str) -> bytes:
    """One row for each term and theme. The file can be given back as seeds."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["term", "theme", "status", "score", "lang"])
    writer.writerows(
        [safe_cell(x.term), safe_cell(x.theme), x.status, f"{x.score:g}", safe_cell(x.lang)]
        for x in members
    )
    return text.getvalue().encode("utf-8-sig", "replace")


def as_skos(members: Sequence[Member], base: str) -> bytes:
    """RDF/XML. A term is a concept and a theme a collection: a term is no kind of its theme."""
    root = etree.Element(f"{_RDF}RDF", nsmap=_NAMESPACES)
    _node(root, "ConceptScheme", f"{base}scheme", "Thematic lexicons")
    themes: dict[str, etree._Element] = {}
    concepts: dict[str, etree._Element] = {}
    for member in members:
        if member.theme not in themes:
            address = f"{base}theme/{_escaped(member.theme)}"
            themes[member.theme] = _node(root, "Collection", address, member.theme)
        address = f"{base}term/{_escaped(term_key(member.term))}"
        _link(themes[member.theme], "member", address)
        if address not in concepts:
            concepts[address] = _node(root, "Concept", address, member.term, member.lang)
            _link(concepts[address], "inScheme", f"{base}scheme")
        if member.status == "proposed":
            note = f"Proposed for {member.theme} by machine ({member.score:g}); not reviewed."
            etree.SubElement(concepts[address], f"{_SKOS}editorialNote").text = xml_text(note)
    return bytes(etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True))


def _node(
    root: etree._Element, kind: str, address: str, label: str, lang: str = ""
) -> etree._Element:
    node = etree.SubElement(root, f"{_SKOS}{kind}", {f"{_RDF}about": address})
    language = {_LANG: lang} if lang.isalpha() and lang != UNKNOWN else {}
    etree.SubElement(node, f"{_SKOS}prefLabel", language).text = xml_text(label)
    return node


def _link(node: etree._Element, relation: str, address: str) -> None:
    etree.SubElement(node, f"{_SKOS}{relation}", {f"{_RDF}resource": address})


def _escaped(text: str) -> str:
    return quote(text, safe="", errors="replace")


FORMATS: dict[str, Callable[[Sequence[Member], str], bytes]] = {"csv": as_csv, "skos": as_skos}
