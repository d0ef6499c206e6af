"""Reading a PDF into the document tree."""

import ctypes
import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from indexer.documents.builder import Piece, build
from indexer.documents.covers import is_cover_sheet
from indexer.documents.front_page import FrontPage
from indexer.documents.limits import MAX_PAGES
from indexer.documents.metadata import Properties, iso_date
from indexer.documents.ocr import ocr_available
from indexer.documents.pdf.extraction import PageText
from indexer.documents.pdf.first_page import front_page, title_of
from indexer.documents.pdf.hyphens import Hyphens, join_lines
from indexer.documents.pdf.lines import Page
from indexer.documents.pdf.margins import drop_margins, drop_watermarks
from indexer.documents.pdf.ordering import in_reading_order
from indexer.documents.pdf.paragraphs import Paragraph, body_size, paragraphs_of, rejoined
from indexer.documents.pdf.scans import adds_words, needs_ocr, scanned_page
from indexer.documents.pdf.structure import Bookmark, with_headings
from indexer.documents.tree import Document
from indexer.errors import DocumentError

_PDFIUM = threading.Lock()  # it is not thread-safe, even for different files
_HEADER = 0.065  # of the page's height
_CAUSES = {
    pdfium.FPDF_ERR_PASSWORD: "password-protected",
    pdfium.FPDF_ERR_SECURITY: "encrypted by a certificate or copy protection",
}


def read_pdf(source: Path | bytes, on_progress: Callable[[], object]) -> Document:
    with _PDFIUM:
        try:
            with closing(pypdfium2.PdfDocument(source)) as file:
                pages, unread = _pages(file, on_progress)
                bookmarks, properties = _bookmarks(file), _properties(file)
        except pypdfium2.PdfiumError as error:
            cause = _CAUSES.get(error.err_code, "damaged, cut short or no PDF file")
            raise DocumentError(cause) from None
    document, title, fronts = _document(pages, bookmarks)
    document.pages_needing_ocr = unread
    return properties.put_on(document, title, fronts)


def _pages(file: Any, on_progress: Callable[[], object]) -> tuple[list[Page], list[int]]:
    """Give the pages, and the numbers of the scanned ones that could not be read."""
    if len(file) > MAX_PAGES:
        raise DocumentError(f"too large: it has {len(file):,} pages; the limit is {MAX_PAGES:,}")
    pages, unread, is_numbered = [], [], False
    for number in range(1, len(file) + 1):
        try:
            page = file[number - 1]
        except pypdfium2.PdfiumError:
            raise DocumentError(f"damaged: page {number} cannot be read") from None
        with closing(page):
            text_page = page.get_textpage()
            text = PageText(text_page.raw, page.get_bbox(), number)
            is_scan = needs_ocr(page, text.text)
            scan = scanned_page(page, number) if is_scan and ocr_available() else None
            if is_scan and scan is None:
                unread.append(number)
            if scan and adds_words(scan, text.text):
                pages.append(scan)
            else:
                is_numbered = text.drop_line_numbers(is_numbered)
                pages.append(Page(number, text.height, text.lines()))
        on_progress()
    return pages, unread


def _document(
    pages: list[Page], bookmarks: list[Bookmark]
) -> tuple[Document, str | None, list[FrontPage]]:
    """Also give the title that it shows, and its first page followed by any cover sheet."""
    body = body_size(pages)
    drop_watermarks(pages, body)
    openings = [replace(page) for page in pages if page.lines][:2]
    drop_margins(pages, body)
    paragraphs: list[Paragraph] = []
    for page in pages:
        page.lines = page.lines if page.is_ordered else in_reading_order(page.lines)
        paragraphs += paragraphs_of(page, body)
    title, fronts = _opening(openings, paragraphs, body)
    shown = " ".join(map(_text, title))
    paragraphs = rejoined(with_headings(paragraphs, bookmarks, body, title))
    texts = [_text(paragraph) for paragraph in paragraphs]
    hyphens = Hyphens("\n".join(texts))
    pieces = (
        Piece(paragraph.kind, hyphens.resolve(text), paragraph.level, paragraph.first.page)
        for paragraph, text in zip(paragraphs, texts, strict=True)
    )
    first = paragraphs[0].first if paragraphs else None
    opens_with_header = first and first.size <= 12 and first.baseline < _HEADER * pages[0].height
    shown_title = None if opens_with_header and not shown else hyphens.resolve(shown)
    return build(pieces, "pdf"), shown_title, fronts


def _opening(
    pages: list[Page], paragraphs: list[Paragraph], body: float
) -> tuple[list[Paragraph], list[FrontPage]]:
    on_page = [[p for p in paragraphs if p.first.page == page.number] for page in pages]
    if not pages:
        return [], []
    title = title_of(on_page[0], body)
    if len(pages) == 1 or not is_cover_sheet(p.text for p in on_page[0]):
        return title, [front_page(pages[0], title)]
    own = title_of(on_page[1], body)
    words = _letters("".join(p.text for p in own))
    if not (own and words in _letters("".join(p.text for p in on_page[0]))):
        return title, [front_page(pages[0], title)]
    repeated = [p for p in on_page[0] if _letters(p.text) == words][:1]
    return own, [front_page(pages[1], own), front_page(pages[0], repeated)]


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))


def _text(paragraph: Paragraph) -> str:
    return join_lines([line.text for line in paragraph.lines])


def _bookmarks(file: Any) -> list[Bookmark]:
    return [
        Bookmark(entry.get_title(), entry.level + 1, index + 1)
        for entry in file.get_toc()
        if (place := entry.get_dest()) and (index := place.get_index()) is not None
    ]


def _properties(file: Any) -> Properties:
    return Properties(
        title=file.get_metadata_value("Title"),
        authors=[file.get_metadata_value("Author")],
        created=iso_date(file.get_metadata_value("CreationDate")),
        language=_language(file),
    )


def _language(file: Any) -> str:
    buffer = (ctypes.c_ushort * 64)()
    pdfium.FPDFCatalog_GetLanguage(file, buffer, ctypes.sizeof(buffer))
    return bytes(buffer).decode("utf-16-le", "ignore").rstrip("\0")
