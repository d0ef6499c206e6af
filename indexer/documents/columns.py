"""Which of a record's columns hold what, and filling a document from them."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from indexer.documents.characters import one_line
from indexer.documents.identifiers import KINDS, identifiers_in
from indexer.documents.limits import MAX_IDENTIFIERS, MAX_SUBJECTS, MAX_TITLE
from indexer.documents.metadata import bounded, language_code, short_values, year_in
from indexer.documents.options import ReadOptions
from indexer.documents.record_markup import without_markup
from indexer.documents.tables import Row, as_text, column_name
from indexer.documents.tree import Document, GivenSubject
from indexer.errors import DocumentError

# The usual names of each column, best first. Those with a dot are DSpace's, less their "dc.".
_ID = (
    *("id", "record_id", "record id", "identifier"),
    *("mms id", "biblionumber", "ppn", "eid", "ut (unique wos id)", "pmid"),
)
_TITLE = ("title", "titel", "article title", "document title")
_TEXT = (
    *("abstract", "abstract note", "description.abstract", "summary", "zusammenfassung"),
    *("description", "beschreibung", "contents", "description.tableofcontents", "tableofcontents"),
    *("inhalt", "text", "content", "body", "full text", "volltext"),
)
_LANG = ("lang", "language", "language.iso", "sprache", "language of original document")
_AUTHORS = (
    *("authors", "author", "creator", "autor", "autoren", "verfasser"),
    *("contributor.author", "author names"),
)
_YEAR = (
    *("year", "jahr", "erscheinungsjahr", "publication year"),
    *("issued", "date.issued", "date", "datum"),
)
_URL = ("url", "link", "identifier.uri")
_SUBJECTS = ("subjects", "subject", "subject_uris", "schlagwörter", "schlagworte", "schlagwort")
# These count only in a table that has none of the above.
_KEYWORDS = (
    *("keywords", "author keywords", "index keywords", "keywords plus", "mesh terms"),
    *("manual tags", "automatic tags"),
)
_IDENTIFIERS = {kind: kind for kind in KINDS} | {"pubmed id": "pmid", "eissn": "issn"}

_DUBLIN_CORE = re.compile(r"(?:dc|dcterms)[.:]([^\[]+)(?:\[.*\])?")
_URIS = re.compile(r"(?:<?(?:https?://|urn:)[^\s<>]++>?,?\s*)+")
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^()]{0,200}\))")
_NAMES_WITH_INITIALS = re.compile(r"(?:[^,;]{2,60} [A-Z][A-Z.-]{0,8}(?:, |$)){2,}")


class Layout(NamedTuple):
    """The columns of one header that hold each field, best first."""

    id: list[str]
    title: list[str]
    texts: list[str]
    lang: list[str]
    authors: list[str]
    year: list[str]
    url: list[str]
    subjects: list[tuple[str, str]]  # with the vocabulary's code, if the name gives one
    identifiers: list[tuple[str, str]]  # with their kind, if the name gives one


class Columns:
    """Which columns hold what: the ones that the user named, else the usual ones."""

    def __init__(self, options: ReadOptions, is_table: bool = True) -> None:
        """A name that a record of another format does not have is meant for some table."""
        self._options, self._is_table = options, is_table
        self.facets = _names(*options.facet_columns)
        self.required = _names(options.id_column, options.title_column, *options.text_columns)
        optional = options.author_column, options.year_column, options.url_column
        self.named = [*self.required, *_names(*optional, *options.subject_columns)]
        usual = ["id", "title", "abstract", "text", *_TEXT, *_ID, *_TITLE, "dc.title"]
        self.expected = dict.fromkeys([*self.named, *usual])
        self._layouts = lru_cache(1000)(self._find_layout)

    def layout(self, row: Row) -> Layout:
        return self._layouts(tuple(row.fields))

    def _find_layout(self, header: tuple[str, ...]) -> Layout:
        options = self._options
        plain = {name: it[1] if (it := _DUBLIN_CORE.fullmatch(name)) else name for name in header}

        def find(usual: Sequence[str], *named: str | None) -> list[str]:
            chosen = [name for name in _names(*named) if name in plain]
            if chosen or (any(named) and self._is_table):
                return chosen
            return [name for wanted in usual for name in header if plain[name] == wanted]

        is_zotero = "item type" in plain
        qualified = sorted({it for it in plain.values() if it.startswith("subject.")})
        subjects = find([*_SUBJECTS, *qualified], *options.subject_columns)
        subjects = subjects or find(_KEYWORDS, *options.subject_columns)
        kinds = {
            name: _IDENTIFIERS.get(it.removeprefix("identifier."), "")
            for name, it in plain.items()
            if it in _IDENTIFIERS or it.startswith("identifier")
        }
        return Layout(
            id=find((*_ID, "key") if is_zotero else _ID, options.id_column),
            title=find(_TITLE, options.title_column),
            texts=[it for it in find(_TEXT, *options.text_columns) if it not in subjects],
            lang=find(_LANG),
            authors=find(_AUTHORS, options.author_column),
            year=find(_YEAR, options.year_column),
            url=find(_URL, options.url_column),
            subjects=[(name, plain[name].partition("subject.")[2]) for name in subjects],
            identifiers=list(kinds.items()),
        )

    def check(self, row: Row, required: Iterable[str]) -> None:
        """Refuse a file whose first row shows that the columns are not the expected ones."""
        found, layout = ", ".join(row.fields)[:300], self.layout(row)
        if missing := [name for name in required if name not in row.fields]:
            raise DocumentError(f'line {row.line} has no column "{missing[0]}"; it has {found}')
        if not layout.title and not layout.texts:
            raise DocumentError(
                f"no title or text column among {found}; "
                "name them with --title-column and --text-column"
            )

    def describe(self, document: Document, row: Row, leave_out: Collection[str] = ()) -> None:
        """Put what the row says about a document in place of what the document says itself."""
        layout = self.layout(row)
        filled = ((name, it) for name, it in row.fields.items() if it or it == 0)
        cells = {name: text for name, value in filled if (text := as_text(value))}
        id, lang, authors, year, url = (
            next(filter(cells.__contains__, names), "")
            for names in (layout.id, layout.lang, layout.authors, layout.year, layout.url)
        )
        code = language_code(cells[lang]) if lang else None
        titles = [name for name in layout.title if name in cells] or [""]
        title = next((name for name in titles[1:] if f"[{code}" in name), titles[0])
        document.lang = code or document.lang
        if id:
            document.record_id = whole_number(one_line(cells[id])) or document.record_id
        if title:
            document.title = one_line(without_markup(cells[title]))[:MAX_TITLE] or document.title
        if authors:
            document.authors = _authors(row.values(authors)) or document.authors
        if year:
            document.year = year_in(cells[year]) or document.year
        if url:
            document.url = one_line(cells[url])[:MAX_TITLE] or document.url
        document.identifiers = _identifiers(cells, layout, url) or document.identifiers
        subjects = (it for column in layout.subjects for it in _subjects(row, *column))
        document.subjects = list(dict.fromkeys(subjects))[:MAX_SUBJECTS]
        document.facets = {
            name: values for name in self.facets if (values := short_values(row.values(name)))
        }
        # A value that its field could not hold in full stays as metadata.
        is_only_year = year and whole_number(cells[year]) == str(document.year)
        used = (id, title, authors, url, lang if code else "", year if is_only_year else "")
        for name in (*used, *leave_out):
            cells.pop(name, None)
        document.metadata = bounded(document.metadata | cells)


def whole_number(cell: str) -> str:
    """Undo a table program's writing 7 as "7.0"."""
    return cell[:-2] if cell.endswith((".0", ",0")) and cell[:-2].isdigit() else cell


def _names(*headers: str | None) -> list[str]:
    return [column_name(header) for header in headers if header]


def _authors(values: list[str]) -> list[str]:
    """Also part "Liu R., Adler D.G.", and drop DSpace's "::authority::confidence"."""
    if len(values) == 1 and _NAMES_WITH_INITIALS.fullmatch(values[0]):
        values = values[0].split(", ")
    return short_values([value.partition("::")[0] for value in values])


def _identifiers(cells: dict[str, str], layout: Layout, url: str) -> list[str]:
    found = [
        identifier
        for name, kind in (*layout.identifiers, (url, ""))
        if name in cells
        for value in ([cells[name]] if kind else re.split(r"; |\|", cells[name]))
        for identifier in identifiers_in(value, kind)
    ]
    return short_values(found)[:MAX_IDENTIFIERS]


def _subjects(row: Row, column: str, source: str) -> Iterator[GivenSubject]:
    """Read URIs, notations and labels: a list, JSON objects, or a cell with several of them."""
    cell = row.fields[column]
    if isinstance(cell, list):
        values = cell
    elif column.startswith("dc."):
        values = row.text(column).split("||")
    elif len(values := row.values(column)) == 1 and column in _KEYWORDS:
        values = _COMMA_OUTSIDE_BRACKETS.split(values[0])
    for value in values:
        if isinstance(value, GivenSubject):
            yield value
        elif isinstance(value, dict):
            label, uri = value.get("label") or value.get("notation"), value.get("uri")
            if label or uri:
                yield GivenSubject(one_line(as_text(label)), as_text(uri), source)
        elif _URIS.fullmatch(text := one_line(as_text(value))[:MAX_TITLE]):
            yield from (GivenSubject("", uri.strip("<>,"), source) for uri in text.split())
        elif text:
            label, _, authority = text.partition("::")
            uri = authority.partition("::")[0]
            yield GivenSubject(label, uri if _URIS.fullmatch(uri) else "", source)
