"""Putting a document together from what a reader finds, the same way for every format."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from indexer.documents.characters import clean
from indexer.documents.headings import is_caption, named_heading
from indexer.documents.limits import MAX_BLOCKS
from indexer.documents.slices import SLICE
from indexer.documents.tree import BLOCK_SEPARATOR, Block, BlockKind, Document

_SHARED_BLOCK_CHARACTERS = 1000
_SPACES = re.compile(r"  +")
_AROUND_BREAK = re.compile(r" ?\n\s*")


class Piece(NamedTuple):
    """A block with its own text, before it has a place in a document."""

    kind: BlockKind
    text: str
    level: int = 0
    page: int | None = None


def assemble(pieces: Iterable[Piece], format: str) -> Document:
    """Join pieces whose text is final. Beyond MAX_BLOCKS, short ones share a block."""
    joined = ""
    pending: list[str] = []
    blocks: list[Block] = []
    end = 0
    for kind, text, level, page in pieces:
        start = end
        if text:
            separator = BLOCK_SEPARATOR if end else ""
            start += len(separator)
            end = start + len(text)
            pending += separator, text
        last = blocks[-1] if len(blocks) >= MAX_BLOCKS else None
        if last and last.page == page and last.end - last.start < _SHARED_BLOCK_CHARACTERS:
            blocks[-1] = Block("paragraph", last.start, end, 0, page)
        else:
            blocks.append(Block(kind, start, end, level, page))
        if end - len(joined) > SLICE:
            # Python grows this string in place. One join at the end would hold the text twice.
            joined += "".join(pending)
            pending.clear()
    joined += "".join(pending)
    return Document(text=joined, blocks=blocks, format=format)


def build(pieces: Iterable[Piece], format: str) -> Document:
    """Tidy the pieces, find the standard headings that lack a style, and pair up captions."""
    document = assemble(_without_replaced_images(_classified(map(_tidy, pieces))), format)
    document.blocks = _with_levels(document.blocks)
    return document


def _classified(pieces: Iterable[Piece]) -> Iterator[tuple[Piece, bool]]:
    """Yield each piece with its true kind, and whether it is a paragraph that is a caption."""
    for piece in pieces:
        if not piece.text and piece.kind != "image":
            continue
        if piece.kind != "paragraph":
            yield piece, False
        elif named := named_heading(piece.text):
            heading, rest = named
            yield Piece("heading", " ".join(heading.split()), 0, piece.page), False
            if rest:
                yield piece._replace(text=rest), False
        elif is_caption(piece.text):
            yield piece._replace(kind="image"), True
        else:
            yield piece, False


def _without_replaced_images(pieces: Iterable[tuple[Piece, bool]]) -> Iterator[Piece]:
    """Drop an image's alternative text where a printed caption follows it."""
    for (piece, _), following in pairwise(chain(pieces, [(Piece("image", ""), False)])):
        if not (following[1] and piece.kind == "image" and not is_caption(piece.text)):
            yield piece


def table_text(rows: Iterable[Iterable[str]]) -> str:
    """Write a row to a line, with a bar between cells so that no phrase runs across them."""
    cells = ([" ".join(cell.split()) for cell in row] for row in rows)
    return "\n".join(" | ".join(filter(None, row)) for row in cells if any(row))


def _tidy(piece: Piece) -> Piece:
    text = clean(piece.text)
    if piece.kind in ("heading", "image"):
        text = " ".join(text.split())
    elif piece.kind == "paragraph" or piece.kind == "footnote":
        text = _SPACES.sub(" ", text.replace("\t", " "))
        text = _AROUND_BREAK.sub("\n", text) if "\n" in text else text
    return Piece(piece.kind, text.strip(), piece.level, piece.page)


def _with_levels(blocks: list[Block]) -> list[Block]:
    """Give headings of unknown level that of the main sections: the highest that recurs."""
    levels = sorted(block.level for block in blocks if block.kind == "heading" and block.level)
    main = next((a for a, b in pairwise(levels) if a == b), 1)
    return [b._replace(level=main) if b.kind == "heading" and not b.level else b for b in blocks]
