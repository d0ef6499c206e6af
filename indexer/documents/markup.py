"""Turning HTML elements into pieces. Web pages and Markdown both end here."""

import re
from collections.abc import Iterator

from lxml import etree, html

from indexer.documents.builder import Piece, table_text
from indexer.documents.limits import MAX_NESTING
from indexer.errors import DocumentError

SKIPPED_TAGS = frozenset(
    ["head", "script", "style", "template", "svg", "math", "select", "button", "iframe", "object"]
)
BLOCK_TAGS = frozenset(
    [
        "address",
        "article",
        "aside",
        "blockquote",
        "body",
        "caption",
        "center",
        "dd",
        "details",
        "div",
        "dl",
        "dt",
        "fieldset",
        "footer",
        "form",
        "header",
        "hr",
        "html",
        "item",
        "li",
        "list",
        "main",
        "nav",
        "ol",
        "p",
        "quote",
        "section",
        "summary",
        "table",
        "td",
        "th",
        "tr",
        "ul",
    ]
)
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
# XHTML may write these as empty elements, which HTML leaves open around all that follows.
_SELF_CLOSED = re.compile(r"<(a|script|title|style|iframe|textarea)((?:\s[^<>]*[\"'\s])?)/>")
# A note's number is no part of the word before it, while a unit such as "km" has its power.
_RAISED_NUMBER = re.compile(r"<sup(?<=[^\W\d]{3}<sup)(?:\s[^<>]*)?>(?:<a\s[^<>]*>)?\d")
_WHITE_SPACE = re.compile(r"\s+")


def parse_html(text: str) -> html.HtmlElement:
    text = _RAISED_NUMBER.sub(r" \g<0>", _SELF_CLOSED.sub(r"<\1\2></\1>", text))
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    try:
        root = html.document_fromstring(text.encode(errors="replace"), parser)
    except etree.ParserError:
        raise DocumentError("empty: it holds no text") from None
    if root.xpath("/*" * (MAX_NESTING + 1)):
        raise too_deep()
    return root


def too_deep() -> DocumentError:
    return DocumentError(f"nested too deeply: the limit is {MAX_NESTING} levels")


def pieces_of(root: etree._Element) -> list[Piece]:
    walker = _Walker()
    walker.children(root)
    walker.end_paragraph()
    return walker.pieces


def text_of(element: etree._Element) -> str:
    return " ".join(piece.text for piece in pieces_of(element))


class _Walker:
    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self._words: list[str] = []
        self._images: list[Piece] = []

    def children(self, element: etree._Element) -> None:
        self._words.append(_WHITE_SPACE.sub(" ", element.text or ""))
        for child in element:
            if child.tag not in SKIPPED_TAGS:
                self._element(child)
            self._words.append(_WHITE_SPACE.sub(" ", child.tail or ""))

    def end_paragraph(self) -> None:
        paragraphs = re.split(r"\n ?\n", "".join(self._words))  # two <br> part paragraphs
        self.pieces += [Piece("paragraph", text) for text in paragraphs if text.strip()]
        self.pieces += self._images
        self._words, self._images = [], []

    def _element(self, element: etree._Element) -> None:
        if element.tag == "br":
            self._words.append("\n")
        elif element.tag == "img":
            self._images.append(Piece("image", element.get("alt", "")))
        elif (pieces := _whole(element)) is not None:
            self.end_paragraph()
            self.pieces += pieces
        elif element.tag in BLOCK_TAGS:
            self.end_paragraph()
            self.children(element)
            self.end_paragraph()
        else:
            self.children(element)


def _whole(element: etree._Element) -> list[Piece] | None:
    """Read an element that is a block of its own kind."""
    tag = element.tag
    if tag in _HEADINGS:
        words = (piece.text for piece in pieces_of(element) if piece.kind != "image")
        return [Piece("heading", " ".join(words).strip(" ¶"), _HEADINGS[tag])]
    if tag == "pre":
        return [Piece("code", "".join(map(str, element.itertext())))]
    if tag == "figcaption":
        return [Piece("image", text_of(element))]
    if tag == "figure":
        pieces = pieces_of(element)
        captions = [Piece("image", text_of(caption)) for caption in element.findall("figcaption")]
        return [piece for piece in pieces if not captions or piece.kind != "image"] + captions
    return list(_table(element)) if tag == "table" and _holds_data(element) else None


def _holds_data(table: etree._Element) -> bool:
    """Tell a table from a page layout that is made with one."""
    is_layout = any(True for _ in table.iterdescendants("table", "pre", *_HEADINGS))
    cells = list(table.iter("td", "th"))
    return not is_layout and len(cells) > 1 and all(len(cell.findall("p")) < 3 for cell in cells)


def _table(table: etree._Element) -> Iterator[Piece]:
    yield from (Piece("paragraph", text_of(caption)) for caption in table.iter("caption"))
    yield Piece("table", table_text(map(text_of, row) for row in table.iter("tr")))
