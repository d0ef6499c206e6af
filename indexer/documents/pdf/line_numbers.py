"""Leaving out the numbers that manuscripts and transcripts print beside their lines."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median

from indexer.documents.pdf.lines import Place, is_prose

Span = tuple[int, int]

# A number may be stored before its line, after it, or apart.
_TRAILING = re.compile(r"(?:^|(?<! ) +|(?<=[^\d ]))(\d{1,4})$")
_LEADING = re.compile(r"^(\d{1,4})(?: +|$)")
_YEARS = range(1400, 2100)
_COLUMN_WIDTH = 14  # points


def without_line_numbers(text: str, spans: list[Span], place: Place, goes_on: bool) -> list[Span]:
    """Give the lines' spans less their numbers. `goes_on` says that the page before had some."""
    for pattern in (_TRAILING, _LEADING):
        is_leading = pattern is _LEADING
        found = {
            span: match
            for span in spans
            if text[span[0] if is_leading else span[1] - 1].isdigit()
            and (match := pattern.search(text[slice(*span)]))
        }
        if len(found) < (1 if goes_on else 4):
            continue
        for column in _columns(found, place):
            rests = {
                (a, b): (a + found[a, b].end(), b) if is_leading else (a, a + found[a, b].start())
                for a, b in column
            }
            left = [rest for span in spans if (rest := rests.get(span, span))[0] < rest[1]]
            numbers = [int(found[span][1]) for span in column]
            worded = [span for span in left if not text[slice(*span)].isdigit()]
            is_apart = all(start == end for start, end in rests.values())
            if _count_lines(numbers, [text[slice(*it)] for it in worded], is_apart, goes_on):
                at = place(column[0][0] + found[column[0]].end(1) - 1)
                if _is_in_margin(at[0], worded, place):
                    # pdfium may take the first nine for one word that is written downwards.
                    spans = [span for span in left if text[slice(*span)] != "123456789"]
    return spans


def _columns(found: dict[Span, re.Match[str]], place: Place) -> list[list[Span]]:
    """Group the numbers that stand below each other, in the order of the file."""
    edges = {span: place(span[0] + match.end(1) - 1)[1] for span, match in found.items()}
    columns: defaultdict[float, list[Span]] = defaultdict(list)
    for span, edge in edges.items():
        columns[next((it for it in columns if abs(it - edge) < _COLUMN_WIDTH), edge)].append(span)
    return list(columns.values())


def _count_lines(numbers: list[int], lines: list[str], is_apart: bool, goes_on: bool) -> bool:
    """Tell numbers that count each line or each fifth from a list's, a table's or the contents'."""
    steps = Counter(b - a for a, b in pairwise(sorted(numbers)))
    step, count = steps.most_common(1)[0] if steps else (1, 0)
    if step not in (1, 5) or count < 0.8 * (len(numbers) - 1):
        return False
    covers = step * len(numbers) >= (0.4 if is_apart else 0.7) * len(lines)
    if goes_on or (is_apart and len(numbers) >= 15 and numbers[0] not in _YEARS):
        return covers
    prose = sum(is_prose(line) and not line[-1].isdigit() for line in lines)
    is_dated = numbers[0] in _YEARS
    return covers and len(numbers) >= 4 and not is_dated and 2 * prose >= len(lines)


def _is_in_margin(left: float, lines: list[Span], place: Place) -> bool:
    if not lines:
        return True
    is_before = median(place(start)[0] for start, _ in lines) > left
    inside = sum(
        place(start)[0] < left + 2 if is_before else place(end - 1)[1] > left
        for start, end in lines
    )
    return inside <= max(2, len(lines) // 10) and 2 * inside < len(lines)
