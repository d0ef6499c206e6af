"""Markdown: CommonMark, with tables, footnotes and a front matter's title, author and date."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from indexer.documents.builder import Piece, build
from indexer.documents.characters import clean
from indexer.documents.limits import MAX_NESTING
from indexer.documents.markup import parse_html, pieces_of
from indexer.documents.metadata import Properties, iso_date
from indexer.documents.tree import Document

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\w[\w-]*:.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_FIELD = re.compile(r"^(\w+):[ \t]*(.*(?:\n[ \t]*- .*)*)", re.MULTILINE)
_NOTE = re.compile(r"^\[\^[\w-]+\]:", re.MULTILINE)
_NOTE_MARK = re.compile(r"\[\^[\w-]+\]")
_IS_NOTE = "\n[^note] "


def read_markdown(texts: Iterable[str]) -> Document:
    """Read a text that comes whole or in slices."""
    texts = map(clean, texts)
    first = next(texts)
    front = _FRONT_MATTER.match(first)
    pieces = _pieces(chain([first[front.end() if front else 0 :]], texts))
    return _properties(front[1] if front else "").put_on(build(map(_noted, pieces), "markdown"))


def _pieces(texts: Iterable[str]) -> Iterator[Piece]:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable(
        ["table", "strikethrough"]
    )
    links: dict[str, Any] = {}
    reopening = ""
    for text in texts:
        # CommonMark would take a footnote of one word for a link's address, and drop it.
        body = reopening + _NOTE.sub(_IS_NOTE, text)
        tokens = parser.parse(body, links)
        reopening = _unfinished(tokens[-1]) if tokens else ""
        markup = parser.renderer.render(tokens, parser.options, links)
        del tokens  # a hundred times the text's size, in a table
        yield from pieces_of(parse_html(f"<body>{markup}</body>"))


def _unfinished(last: Token) -> str:
    """Give the line that reopens the code block in which a slice ends, if there is one."""
    if last.type != "fence" or not last.map:
        return ""
    is_closed = last.map[1] - last.map[0] == len(last.content.splitlines()) + 2
    return "" if is_closed else last.markup + "\n"


def _noted(piece: Piece) -> Piece:
    if piece.kind == "code":
        return piece
    kind = "footnote" if piece.text.startswith(_IS_NOTE.strip()) else piece.kind
    return Piece(kind, _NOTE_MARK.sub("", piece.text), piece.level)


def _properties(front_matter: str) -> Properties:
    fields = {name.lower(): value.strip(" \"'") for name, value in _FIELD.findall(front_matter)}
    authors = fields.get("author") or fields.get("authors", "")
    names = authors.strip("[]").split(",") if authors[:1] == "[" else re.split(r"\n\s*- ", authors)
    return Properties(
        title=fields.get("title", ""),
        authors=[name.strip(" \"'") for name in names],
        published=iso_date(fields.get("date", "")),
        language=fields.get("lang") or fields.get("language", ""),
        is_edited=True,
    )
