"""A PDF's title, and the lines around it, past any cover sheet and the journal's masthead."""

import re
from itertools import groupby, takewhile

from indexer.documents.bylines import byline
from indexer.documents.front_page import FrontLine, FrontPage
from indexer.documents.headings import heading_number, named_heading, section_role
from indexer.documents.pdf.lines import HYPHEN_BREAK, Line, Page
from indexer.documents.pdf.margins import outer_rows
from indexer.documents.pdf.paragraphs import Paragraph
from indexer.documents.titles import SOURCE_LINE, is_masthead

STAMP = re.compile(r"arXiv:|https?:|www\.|doi\b", re.IGNORECASE)
WORD = re.compile(r"[^\W\d_]{3}")
_NOTE = re.compile(r"\d{1,2} ?[A-Z]")
_LONGEST_TITLE = 300


def title_of(page: list[Paragraph], body: float) -> list[Paragraph]:
    """Give the first run of the page's largest words that is no masthead, if it stands out."""
    worded = [p for p in page if WORD.search(p.text) and not STAMP.match(p.text)]
    if not worded:
        return []
    largest = run = _largest_run(worded)
    front = list(takewhile(lambda p: not _opens_text(p, body), worded))
    while _is_masthead(run, worded):
        front = [p for p in front if all(p is not it for it in run)]
        others = [p for p in front if p.first.size > 1.1 * body or p.first.bold]
        if not (others := [p for p in others if _may_be_title(p.text)]):
            run = largest
            break
        run = _largest_run(others)
    text = " ".join(p.text for p in run)
    is_section = section_role(text) or heading_number(text)
    stands_out = len(run) < len(worded) and not text.endswith(".")
    return run if stands_out and len(text) <= _LONGEST_TITLE and not is_section else []


def front_page(page: Page, title: list[Paragraph]) -> FrontPage:
    """`page` still has its margins."""
    margins = [line for rows in outer_rows(page) for row in rows for line in row]
    top, end = (title[0].first.baseline, title[-1].lines[-1].baseline) if title else (0, 0)
    left = min((line.left for p in title for line in p.lines), default=0)
    outer = [
        line
        for line in page.lines
        if line.baseline < top - 2
        or (line in margins and line.baseline > end + 2 and not _is_note(line))
    ]
    below = [line for line in page.lines if line.baseline > end + 2]
    # A column beside the title, with the editors and the history, would cut through the byline.
    beside = [line for line in below if line.right < left and line.size < 9]
    rows = _rows([line for line in below if line not in beside])
    aside = (FrontLine(line.text) for line in beside)
    return FrontPage([line.text for line in outer], [*rows, *aside], bool(title))


def _rows(lines: list[Line]) -> list[FrontLine]:
    """Give the lines from the top down. Names that stand side by side make one."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if len(line.text) <= 8 and not WORD.search(line.text) and not line.text[-4:].isdigit():
            continue  # a raised mark
        last = rows[-1][-1] if rows else None
        is_level = last and line.baseline - last.baseline < line.size / 3
        if last and is_level and line.marked and last.marked:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [
        FrontLine(
            "\t".join(it.marked or it.text for it in sorted(row, key=lambda it: it.left)).replace(
                HYPHEN_BREAK, "-"
            ),
            (round(row[0].size), row[0].bold),
        )
        for row in rows
    ]


def _is_note(line: Line) -> bool:
    return bool(_NOTE.match(line.text))


def _largest_run(paragraphs: list[Paragraph]) -> list[Paragraph]:
    least = 0.97 * max(p.first.size for p in paragraphs)
    runs = groupby(paragraphs, lambda p: p.first.size >= least)
    run = next(list(run) for is_large, run in runs if is_large)
    return run[:1] if is_masthead(run[0].text) else run


def _opens_text(paragraph: Paragraph, body: float) -> bool:
    is_prose = len(paragraph.text) > _LONGEST_TITLE and paragraph.first.size < 1.1 * body
    return is_prose or bool(named_heading(paragraph.first.text))


def _is_masthead(run: list[Paragraph], page: list[Paragraph]) -> bool:
    """Know a journal's name by its wording, or by the volume that follows it."""
    text = " ".join(p.text for p in run)
    after = [p.text for p in page[page.index(run[-1]) + 1 :][:2]]
    is_cited = re.compile(rf"{re.escape(text)},? \(?(?:vol\w*\.? )?\d", re.IGNORECASE).match
    has_volume = after and SOURCE_LINE.search(after[0][:40]) and not byline(after[-1])
    is_short = len(text.split()) <= 8
    return is_masthead(text) or bool(
        is_short and (has_volume or any(is_cited(p.text) for p in page))
    )


def _may_be_title(text: str) -> bool:
    names = byline(text)
    is_byline = names and (names.is_sure or names.is_likely)
    return (
        len(WORD.findall(text)) > 2 and " " in text and not (is_byline or SOURCE_LINE.search(text))
    )
