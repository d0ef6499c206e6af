"""Reading SKOS, SKOS-XL and the GND's subject headings from RDF."""

import codecs
import io
import sys
from collections.abc import Iterable
from functools import cache
from typing import IO, Any
from xml.parsers import expat

from pyoxigraph import Literal, NamedNode, RdfFormat, parse

from indexer.documents.characters import one_line
from indexer.errors import DocumentError
from indexer.subjects.concepts import Concept, Kind, Name, language_of_tag

_SKOS, _XL = "http://www.w3.org/2004/02/skos/core#", "http://www.w3.org/2008/05/skos-xl#"
_OWL, _TERMS = "http://www.w3.org/2002/07/owl#", "http://purl.org/dc/terms/"
_GND, _MADS = "https://d-nb.info/standards/elementset/gnd#", "http://www.loc.gov/mads/rdf/v1#"
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_LITERALS = {f"{_XL}literalForm", "http://www.w3.org/2000/01/rdf-schema#label"}
_NOTATION, _DEPRECATED = f"{_SKOS}notation", f"{_OWL}deprecated"
_NAMES = {
    f"{space}{name}Label": kind
    for space in (_SKOS, _XL)
    for name, kind in (("pref", Kind.PREFERRED), ("alt", Kind.ALTERNATIVE), ("hidden", Kind.HIDDEN))
} | {
    f"{_GND}preferredNameForTheSubjectHeading": Kind.PREFERRED,
    f"{_GND}variantNameForTheSubjectHeading": Kind.ALTERNATIVE,
}
_LINKS = {
    f"{_SKOS}broader": "broader",
    **{f"{_GND}broaderTerm{it}": "broader" for it in ("General", "Generic", "Instantial")},
    f"{_SKOS}related": "related",
    f"{_GND}relatedTerm": "related",
    f"{_SKOS}exactMatch": "mappings",
    f"{_SKOS}closeMatch": "mappings",
    f"{_OWL}sameAs": "mappings",
    f"{_TERMS}isReplacedBy": "replaced_by",
    f"{_MADS}useInstead": "replaced_by",
}
_BACK_LINKS = {f"{_SKOS}narrower": "broader", f"{_TERMS}replaces": "replaced_by"}
_NO_CONCEPTS = {f"{_SKOS}{name}" for name in ("ConceptScheme", "Collection", "OrderedCollection")}
_READ = {*_NAMES, *_LINKS, *_BACK_LINKS, *_LITERALS, _TYPE, _NOTATION, _DEPRECATED}
_BASE = "urn:topic-indexer:vocabulary/"  # for relative addresses
_MAX_LINKS = 64  # of one kind, from one concept


def read_skos(file: IO[bytes], ending: str) -> list[Concept]:
    """Give the concepts that have a preferred label, and the deprecated ones."""
    # Turtle's parser also reads N-Triples.
    format = {".rdf": RdfFormat.RDF_XML, ".nq": RdfFormat.N_QUADS}.get(ending, RdfFormat.TURTLE)
    if format == RdfFormat.RDF_XML:
        _check_xml(file)
    try:
        return _Graph(_triples(_rewound(file), format)).concepts()
    except SyntaxError as error:
        line = error.lineno or _failing_line(_rewound(file), format)
        cause = error.msg.partition(": ")[2] if error.lineno else error.msg
        raise DocumentError(f"line {line}: not valid {format.name}: {cause[:300]}") from None


def _triples(file: Any, format: RdfFormat) -> Iterable[Any]:
    return parse(file, format, base_iri=_BASE, lenient=True)


def _rewound(file: IO[bytes]) -> IO[bytes]:
    file.seek(0)
    if file.read(3) != codecs.BOM_UTF8:
        file.seek(0)
    return file


def _check_xml(file: IO[bytes]) -> None:
    """The RDF parser takes XML that was cut short for whole."""
    try:
        expat.ParserCreate().ParseFile(file)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise DocumentError(f"line {error.lineno}: not valid XML: {cause}") from None


class _LineByLine(io.RawIOBase):
    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.line, self._has_ended = file, 0, True

    def read(self, size: int = -1) -> bytes:
        data = self._file.readline(size)
        self.line += self._has_ended
        self._has_ended = data.endswith(b"\n")
        return data


def _failing_line(file: IO[bytes], format: RdfFormat) -> int:
    """Parse once more, for a parser that does not say where it failed."""
    lines = _LineByLine(file)
    try:
        for _ in _triples(lines, format):
            pass
    except SyntaxError:
        pass
    return lines.line


class _Graph:
    def __init__(self, triples: Iterable[Any]) -> None:
        self._concepts: dict[str, Concept] = {}
        self._label_nodes: list[tuple[Concept, int, str]] = []
        self._literals: dict[str, list[tuple[str, str]]] = {}  # of SKOS-XL labels, and rdfs:label
        self._left_out: set[str] = set()
        self._language = cache(language_of_tag)
        for triple in triples:
            if (predicate := triple.predicate.value) in _READ:
                self._add(triple.subject, predicate, triple.object)

    def _concept(self, uri: str) -> Concept:
        return self._concepts.get(uri) or self._concepts.setdefault(uri, Concept(sys.intern(uri)))

    def _add(self, subject: Any, predicate: str, value: Any) -> None:
        if predicate in _LITERALS and isinstance(value, Literal):
            literal = self._language(value.language), one_line(value.value)
            self._literals.setdefault(subject.value, []).append(literal)
        elif not isinstance(subject, NamedNode):
            return
        elif (kind := _NAMES.get(predicate)) is not None:
            concept = self._concept(subject.value)
            if not isinstance(value, Literal):
                self._label_nodes.append((concept, kind, value.value))
            elif text := one_line(value.value):
                concept.names.append(Name(kind, self._language(value.language), text))
        elif predicate in _LINKS and isinstance(value, NamedNode):
            self._link(subject.value, _LINKS[predicate], value.value)
        elif predicate in _BACK_LINKS and isinstance(value, NamedNode):
            self._link(value.value, _BACK_LINKS[predicate], subject.value)
        elif predicate == _TYPE:
            if value.value in _NO_CONCEPTS:
                self._left_out.add(subject.value)
        elif predicate == _NOTATION:
            concept = self._concept(subject.value)
            concept.notation = concept.notation or one_line(value.value)
        elif predicate == _DEPRECATED:
            self._concept(subject.value).is_deprecated = value.value in ("true", "1")

    def _link(self, uri: str, relation: str, target: str) -> None:
        concept = self._concept(uri)
        targets = getattr(concept, relation)
        if target != uri and len(targets) < _MAX_LINKS and target not in targets:
            setattr(concept, relation, (*targets, sys.intern(target)))

    def concepts(self) -> list[Concept]:
        for concept, kind, node in self._label_nodes:
            concept.names += [Name(kind, *it) for it in self._literals.get(node, ()) if it[1]]
        kept = []
        for concept in self._concepts.values():
            concept.is_deprecated |= bool(concept.replaced_by)
            is_named = any(name.kind == Kind.PREFERRED for name in concept.names)
            if concept.is_deprecated and not is_named:
                literals = self._literals.get(concept.uri, ())
                concept.names += [Name(Kind.PREFERRED, *it) for it in literals if it[1]]
            if (is_named or concept.is_deprecated) and concept.uri not in self._left_out:
                kept.append(concept)
        return kept
