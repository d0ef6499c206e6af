"""HTML and XHTML: the main text, without menus and advertising."""

import re
import warnings
from collections.abc import Iterator
from itertools import chain, pairwise

from lxml import etree, html

from indexer.documents.builder import Piece, build
from indexer.documents.characters import decode_slices, one_line
from indexer.documents.long_pages import small_pages
from indexer.documents.markup import parse_html, pieces_of, text_of
from indexer.documents.metadata import Properties, iso_date
from indexer.documents.slices import SLICE
from indexer.documents.tree import Document

_MAX_TREE_BYTES, _MAX_TREE_TAGS = 16_000_000, 300_000
_SITE_SEPARATOR = re.compile(r" [|–—·»-] | :: ")
_FURNITURE = re.compile(
    r"nav|menu|side|foot(?!note)|banner|cookie|comment|sponsor|promo|werbung|anzeige|\bad(?:s?\b|vert)",
    re.IGNORECASE,
)
_EXTRACTED_TAGS = {"row": "tr", "cell": "td", "lb": "br", "graphic": "img"}


def read_webpage(data: bytes) -> Document:
    """Read a page's main text, or all the text of one that is too large to search for that."""
    texts = decode_slices(data, is_markup=True)
    if len(data) > _MAX_TREE_BYTES or data.count(b"<") > _MAX_TREE_TAGS:
        first = next(texts)
        pages = map(parse_html, filter(str.strip, small_pages(chain([first], texts))))
        document = build(chain.from_iterable(map(pieces_of, pages)), "html")
        return _properties(parse_html(f"{first[:SLICE]}<p>")).put_on(document)
    page = parse_html("".join(texts))
    properties = _properties(page)
    pieces = pieces_of(page)
    if not _is_all_text(page):
        pieces = list(_with_lost_headings(_main_text(page), pieces))
    return properties.put_on(build(pieces, "html"))


def _is_all_text(page: html.HtmlElement) -> bool:
    """Recognise a book or an exported report, where an extractor could only lose something."""
    if page.xpath("//nav | //aside | //footer | //form | //script | //iframe | //*[@role]"):
        return False
    if _FURNITURE.search(" ".join(page.xpath("//@class | //@id"))):
        return False
    linked = sum(map(len, page.xpath("//a[@href][not(starts-with(@href, '#'))]//text()")))
    return linked < 0.02 * len(page.text_content())


def _main_text(page: html.HtmlElement) -> list[Piece]:
    with warnings.catch_warnings(action="ignore"):  # about proxies, which reading never uses
        import trafilatura

    extracted = trafilatura.bare_extraction(page, include_comments=False, include_images=True)
    if not isinstance(extracted, trafilatura.settings.Document):
        return []
    for element in extracted.body.iter():
        if element.tag == "head":
            element.tag = element.get("rend", "h2")
        elif element.tag == "code" and "\n" in "".join(map(str, element.itertext())):
            element.tag = "pre"
        else:
            element.tag = _EXTRACTED_TAGS.get(element.tag, element.tag)
    return pieces_of(extracted.body)


def _with_lost_headings(main: list[Piece], whole: list[Piece]) -> Iterator[Piece]:
    """The extractor drops some subheadings. Put back those that stood right above kept text."""

    def opening(piece: Piece) -> str:
        return "".join(piece.text.split())[:80]

    kept = set(map(opening, main))
    lost = {
        opening(below): heading
        for heading, below in pairwise(whole)
        if heading.kind == "heading" and heading.level > 1 and opening(heading) not in kept
    }
    for piece in main:
        if len(key := opening(piece)) > 30 and key in lost:
            yield lost.pop(key)
        yield piece


def _properties(page: html.HtmlElement) -> Properties:
    stated: dict[str, list[str]] = {}
    for meta in page.iter("meta"):
        name = meta.get("name") or meta.get("property") or meta.get("itemprop") or ""
        if content := meta.get("content", "").strip():
            stated.setdefault(name.lower().replace("dcterms.", "dc."), []).append(content)

    def values(*names: str) -> list[str]:
        return next((stated[name] for name in names if name in stated), [""])

    authors = values("citation_author", "dc.creator", "author", "article:author")
    published = values(
        "citation_publication_date", "citation_date", "dc.issued", "dc.date.issued",
        "article:published_time", "datepublished", "dc.date",
    )  # fmt: skip
    title = values("citation_title", "dc.title", "og:title")[0] or page.findtext(".//title") or ""
    return Properties(
        title=_without_site_name(one_line(title), page, values("og:site_name")[0]),
        authors=[name for name in authors if "://" not in name],
        published=iso_date(published[0].replace("/", "-")),
        doi=values("citation_doi", "prism.doi", "dc.identifier")[0],
        language=page.get("lang") or page.get("xml:lang") or values("dc.language")[0],
    )


def _without_site_name(title: str, page: etree._Element, site: str) -> str:
    parts = _SITE_SEPARATOR.split(title)
    if len(parts) == 1:
        return title
    for heading in page.iter("h1", "h2"):
        text = one_line(text_of(heading))
        if text in title and len(text) >= max(map(len, parts)):
            return text
    is_site = parts[-1] == site or title.endswith(f" | {parts[-1]}")
    return title[: -len(parts[-1])].rstrip(" |–—·»:-") if is_site else title
