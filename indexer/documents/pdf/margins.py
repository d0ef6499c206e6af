"""Dropping running headers, footers, page numbers and watermarks."""

import re
from collections import Counter, defaultdict

from indexer.documents.pdf.lines import Line, Page

_MARGIN = 0.2  # of the page's height
_ROWS = 3
_NEARBY_PAGES = 4
_DIGITS = re.compile(r"\d+|\b[ivxlc]+\b|\s+")
_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:(?:page|seite|p\.|s\.) ?)?(\d{1,4}|[ivx]{1,6})"
    r"(?: ?(?:/|of|von) ?\d{1,4})?[-–—\]) ]*",
    re.IGNORECASE,
)
_WATERMARK = re.compile(
    r"(?i)draft|entwurf|confidential|vertraulich|preprint|(?:for )?(?:peer )?review(?: only| copy)"
    r"|for peer review|(?:accepted|author) manuscript|(?:uncorrected|journal pre-?) ?proofs?"
    r"|do not (?:copy|cite|distribute)|not for distribution|retracted|article in press"
)
_OUTER_NUMBER = re.compile(r"^\d{1,4}\b|\b\d{1,4}$")


def drop_margins(pages: list[Page], body_size: float) -> None:
    """Remove the outer lines that recur at one height on nearby pages, or count the pages."""
    edges = [(page, rows) for page in pages for rows in outer_rows(page)]
    seen: defaultdict[object, set[int]] = defaultdict(set)
    for _, rows in edges:
        for line in (line for row in rows for line in row):
            for mark in _marks(line):
                seen[mark, round(line.baseline / 4)].add(line.page)

    def is_running(line: Line) -> bool:
        nearby = range(line.page - _NEARBY_PAGES, line.page + _NEARBY_PAGES + 1)
        height = round(line.baseline / 4)
        for mark in _marks(line):
            places = [seen.get((mark, height + off), ()) for off in (-1, 0, 1)]
            count = sum(any(page in place for place in places) for page in nearby)
            # Larger type that recurs is a heading, such as that of slides or short chapters.
            is_small = line.size < 1.15 * body_size
            if count >= (2 if is_small and isinstance(mark, str) else 3) and (
                is_small or isinstance(mark, str)
            ):
                return True
        return False

    for page, rows in edges:
        dropped: set[int] = set()
        for depth, row in enumerate(rows):
            numbers = [] if depth else [x for x in row if _PAGE_NUMBER.fullmatch(x.text)]
            running = [line for line in row if is_running(line)] + (
                numbers if len(row) == 1 else []
            )
            dropped.update(map(id, running))
            if not running:
                break
        if len(dropped) < len(page.lines):
            page.lines = [line for line in page.lines if id(line) not in dropped]


def drop_watermarks(pages: list[Page], body_size: float) -> None:
    """Remove large text that is a usual stamp, or stands amid nearly every page."""
    large = [[line for line in page.lines if line.size >= 1.6 * body_size] for page in pages]
    amid = Counter(
        text
        for page, lines in zip(pages, large, strict=True)
        for text in {it.text for it in lines if 0.25 < it.baseline / (page.height or 1) < 0.8}
    )
    recurring = {text for text, count in amid.items() if count >= max(2, 0.8 * len(pages))}
    for page, lines in zip(pages, large, strict=True):
        marks = [
            line for line in lines if line.text in recurring or _WATERMARK.fullmatch(line.text)
        ]
        if marks and len(marks) < len(page.lines):
            dropped = set(map(id, marks))
            page.lines = [line for line in page.lines if id(line) not in dropped]


def _marks(line: Line) -> list[str | int]:
    """Give a line's wording less its numbers, and how far its outer numbers are from the page's."""
    offsets = [int(number) - line.page for number in _OUTER_NUMBER.findall(line.text)]
    wording = _DIGITS.sub("", line.text.lower())
    return [wording, *offsets] if any(map(str.isalpha, wording)) else [*offsets]


def outer_rows(page: Page) -> list[list[list[Line]]]:
    """Give the rows of the head and of the foot, outermost first, that a gap sets off."""
    lines = sorted(page.lines, key=lambda line: line.baseline)
    head = _set_off(lines, 0, page.height)
    return [head, _set_off(lines[::-1], page.height, page.height)]


def _set_off(lines: list[Line], edge: float, height: float) -> list[list[Line]]:
    rows: list[list[Line]] = []
    apart = 0
    for line in lines:
        step = abs(line.baseline - rows[-1][0].baseline) if rows else height
        if step < line.size / 2:
            rows[-1].append(line)
            continue
        if rows and step > 1.5 * min(line.size, rows[-1][0].size):
            apart = len(rows)
        if len(rows) == _ROWS or abs(line.baseline - edge) > _MARGIN * height:
            break
        rows.append([line])
    return rows[:apart]
