"""DOCX, DOC, ODT, RTF and EPUB, through anydoc's document model."""

import io
import re
import zipfile
from collections.abc import Iterator

import anydoc

from indexer.documents.builder import Piece, build, table_text
from indexer.documents.headings import heading_number, is_caption
from indexer.documents.properties import ZIP_FAULTS, read_properties
from indexer.documents.superscripts import parted_from_raised, with_raised_marked
from indexer.documents.tree import Document
from indexer.errors import DocumentError

_OLD_WORD = re.compile(rb"Word\.Document\.[67]|Microsoft Word (?:6\.0|95)")
_AUTOMATIC_CAPTION = re.compile(r"Description automatically generated|AI-generated|Automatisch gen")
_ODT_PARTS = {"content.xml", "styles.xml", "META-INF/manifest.xml"}
_LONGEST_HEADING = 120


def read_office(data: bytes, named_format: str) -> Document:
    format = anydoc.format_from_bytes(data) or anydoc.format_from_extension(named_format)
    if format is None or format not in ("doc", "docx", "odt", "rtf", "epub"):
        raise DocumentError(f"it holds {(format or 'ZIP').upper()} data, which is not read")
    properties = read_properties(data, format)
    source = _parse(
        with_raised_marked(_text_parts(data) if format == "odt" else data, format), format
    )
    blocks = source.blocks
    if format == "epub" and properties.title:
        blocks = blocks[1:]  # anydoc puts the package's title first; a title page repeats it
    pieces = list(_pieces(blocks))
    for note in source.notes:
        pieces.append(Piece("footnote", "\n".join(piece.text for piece in _pieces(note.blocks))))
    return properties.put_on(build(pieces, format))


def _text_parts(data: bytes) -> bytes:
    """Repack the parts that an ODT's text needs: a damaged picture must not cost the text."""
    repacked = io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(repacked, "w") as new:
            new.writestr("mimetype", "application/vnd.oasis.opendocument.text")
            for name in sorted(_ODT_PARTS.intersection(old.namelist())):
                new.writestr(name, old.read(name))
    except ZIP_FAULTS as error:
        raise DocumentError(f"damaged, or no ODT file: {error}") from None
    return repacked.getvalue()


def _parse(data: bytes, format: anydoc.Format) -> anydoc.Document:
    try:
        # anydoc's other functions can send a file to a hosted service.
        return anydoc.to_document(data, format)
    except anydoc.EncryptedError:
        raise DocumentError("password-protected") from None
    except anydoc.ResourceLimitError as error:
        raise DocumentError(f"too large or nested too deeply: {error}") from None
    except anydoc.ConvertError as error:
        if format == "doc" and _OLD_WORD.search(data):
            raise DocumentError("Word 6 or 95, which is not read; save it as DOCX") from None
        raise DocumentError(f"damaged, or no {format.upper()} file: {error}") from None


def _pieces(blocks: list[anydoc.Block], *, listed: bool = False) -> Iterator[Piece]:
    for block in blocks:
        match block.kind:
            case "heading" | "paragraph":
                yield from _paragraph(block, listed)
            case "block_quote":
                yield from _pieces(block.blocks or [], listed=listed)
            case "code_block":
                yield Piece("code", parted_from_raised(block.text or ""))
            case "list" if block.list:
                for item in block.list.items:
                    yield from _pieces(item.blocks, listed=True)
            case "table" if block.table:
                yield from _table(block.table)


def _paragraph(block: anydoc.Block, listed: bool) -> Iterator[Piece]:
    inlines = list(_flattened(block.content or []))
    text = parted_from_raised("".join(map(_inline_text, inlines)))
    if block.kind == "heading":
        yield Piece("heading", text, block.level or 1)
    elif not listed and _is_bold_heading(text.strip(), inlines):
        yield Piece("heading", text, len(heading_number(text.strip()) or ()))
    else:
        yield Piece("paragraph", text)
    for inline in inlines:
        if inline.kind == "image":
            alt = inline.alt or ""
            yield Piece("image", "" if _AUTOMATIC_CAPTION.search(alt) else alt)


def _flattened(inlines: list[anydoc.Inline]) -> Iterator[anydoc.Inline]:
    for inline in inlines:
        if inline.kind == "link":
            yield from _flattened(inline.content or [])
        else:
            yield inline


def _inline_text(inline: anydoc.Inline) -> str:
    if inline.kind == "text":
        return inline.text or ""
    return {"line_break": "\n", "image": " ", "math": " "}.get(inline.kind, "")


def _is_bold_heading(text: str, inlines: list[anydoc.Inline]) -> bool:
    """Many writers make a heading with the bold button instead of a style."""
    if not 2 < len(text) <= _LONGEST_HEADING or text[-1] in ".,;" or is_caption(text):
        return False
    runs = [inline for inline in inlines if inline.kind == "text" and (inline.text or "").strip()]
    return any(map(str.isalpha, text)) and all(run.style and run.style.bold for run in runs)


def _table(table: anydoc.Table) -> Iterator[Piece]:
    rows = [[slot.cell.blocks for slot in row if slot.cell] for row in table.grid]
    if table.kind == "layout" or all(len(row) == 1 for row in rows):
        yield from _pieces([block for row in rows for cell in row for block in cell])
    else:
        cells = ((" ".join(piece.text for piece in _pieces(cell)) for cell in row) for row in rows)
        yield Piece("table", table_text(cells))
