"""Finding a PDF's headings, from its bookmarks or else its fonts."""

import re
import unicodedata
from collections import Counter, defaultdict
from typing import NamedTuple

from indexer.documents.headings import (
    follows,
    heading_number,
    is_caption,
    named_heading,
    section_role,
)
from indexer.documents.pdf.first_page import STAMP, WORD
from indexer.documents.pdf.paragraphs import Paragraph

_NUMBERING = re.compile(
    r"(?:(?:chapter|kapitel|part|teil|appendix|anhang) )?(?:[\d.]+|[ivx]+\.|[a-z](?:\.\d+)*\.?) "
)
_NOT_LETTERS = re.compile(r"[\W_]+")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){4}|^\d.* \d+$")
_LONGEST_HEADING = 200
_MOST_LINES = 3
_DEEPEST = 6


class Bookmark(NamedTuple):
    title: str
    level: int
    page: int


def with_headings(
    paragraphs: list[Paragraph], bookmarks: list[Bookmark], body: float, title: list[Paragraph]
) -> list[Paragraph]:
    """Use the bookmarks if the pages show most of them; those of scans often name only files."""
    paragraphs, found = _bookmarked(paragraphs, bookmarks, body)
    if found < max(3, len(bookmarks) / 2):
        _mark_by_font(paragraphs, body, title)
    return paragraphs


def _key(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    number = _NUMBERING.match(text)
    return _NOT_LETTERS.sub("", text[number.end() if number else 0 :])


def _bookmarked(
    paragraphs: list[Paragraph], bookmarks: list[Bookmark], body: float
) -> tuple[list[Paragraph], int]:
    wanted: defaultdict[int, defaultdict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for bookmark in bookmarks:
        if key := _key(bookmark.title):
            wanted[bookmark.page][key].append(min(bookmark.level, _DEEPEST))
    marked, found = [], 0
    for paragraph in paragraphs:
        marked.append(paragraph)
        if not (levels := wanted.get(paragraph.first.page)):
            continue
        lines = paragraph.lines
        for count in range(1, min(len(lines), _MOST_LINES) + 1):
            key = _key(" ".join(line.text for line in lines[:count]))
            if levels.get(key):
                marked[-1] = Paragraph(lines[:count], "heading", levels[key].pop(0))
                marked += [Paragraph(lines[count:])] if lines[count:] else []
                found += 1
                if not levels[key]:
                    del levels[key]
                break
            if not any(other.startswith(key) for other in levels):
                break
    return marked, found


def _mark_by_font(paragraphs: list[Paragraph], body: float, title: list[Paragraph]) -> None:
    headings = []
    last_number: tuple[int, ...] = ()
    for paragraph in paragraphs:
        if paragraph.kind != "paragraph" or not _could_be_heading(paragraph):
            continue
        first, text = paragraph.first, paragraph.text
        number = heading_number(text)
        is_next = number and follows(number, last_number) and (len(number) > 1 or text.isupper())
        is_bold = first.size >= 0.9 * body and all(line.bold for line in paragraph.lines)
        if first.size >= 1.15 * body or is_bold or is_next or (number == () and text.isupper()):
            headings.append(paragraph)
            last_number = number or last_number
    headings = _less_front_matter(headings, paragraphs, title)
    styles = Counter(_style(heading) for heading in headings)
    ranked = sorted(styles, reverse=True)
    for heading in headings:
        # A style that is used once, as the title's is, does not push the others down.
        above = sum(styles[style] > 1 for style in ranked[: ranked.index(_style(heading))])
        heading.kind = "heading"
        number = heading_number(heading.text)
        if number or (number == () and heading.text.isupper()):
            heading.level = len(number) or 1
        else:
            heading.level = min(above + 1, _DEEPEST)


def _style(paragraph: Paragraph) -> tuple[int, bool]:
    return round(paragraph.first.size), paragraph.text.isupper()


def _could_be_heading(paragraph: Paragraph) -> bool:
    if len(paragraph.lines) > _MOST_LINES:
        return False
    text = paragraph.text
    if len(text) > _LONGEST_HEADING or text[-1] in ".,;:" or text[0].islower() or is_caption(text):
        return False
    is_worded = WORD.search(text) and 2 * sum(map(str.isalpha, text)) > len(text)
    return bool(is_worded) and not _CONTENTS_ENTRY.search(text) and not STAMP.match(text)


def _less_front_matter(
    headings: list[Paragraph], paragraphs: list[Paragraph], title: list[Paragraph]
) -> list[Paragraph]:
    """Between a paper's title and its abstract, large type is for the authors' names."""
    for at, paragraph in enumerate(paragraphs):
        if paragraph.first.page > (title or paragraphs)[0].first.page:
            break
        named = named_heading(paragraph.first.text)
        if named and section_role(named[0]) == "abstract":
            front = {id(p) for p in paragraphs[:at]} - {id(p) for p in title}
            return [heading for heading in headings if id(heading) not in front]
    return headings
