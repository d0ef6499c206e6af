"""Choosing the passage of a hit that shows the most of a query."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from indexer.documents.tree import BLOCK_SEPARATOR
from indexer.search.occurrences import Haystack
from indexer.search.query_terms import Word
from indexer.spans import Span

LENGTH = 220
_LEAD_IN = 90
_PLACES_PER_WORD = 12
_MAX_HEADING = 200
_SENTENCE_END = re.compile(r"[.!?]\s+|\n+")
_HEADING_END = re.compile(r"(?<![.!?:\s])\n\n")
_SPACES = re.compile(r"\s+")
ELLIPSIS = "…"


@dataclass(slots=True)
class Snippet:
    text: str
    highlights: list[Span]
    position: int  # in the whole text, as is the next
    first_mark: int
    found: list[int]  # the numbers of the words that the whole text holds


def best_snippet(
    haystack: Haystack, words: Sequence[Word], skip: int = 0, thorough: bool = True
) -> Snippet:
    """`skip` is the length of an opening that the reader sees anyway, such as the title."""
    text, limit = haystack.text, _PLACES_PER_WORD if len(words) < 5 else _PLACES_PER_WORD // 3
    places = haystack.places(words, limit, thorough)
    start, end = _around(text, _best_anchor(list(places.values()), skip), skip)
    spans = []
    for number, known in places.items():
        if len(known) >= limit and known[-1][0] < end:
            known = haystack.find(words[number], LENGTH, start, end)
        spans += [(a, min(b, end)) for a, b in known if start <= a < end]
    spans = merged(spans)
    # A next paragraph is shown only if it adds something.
    needed = max(start + LENGTH // 3, spans[-1][1] if spans else 0)
    if (cut := text.find(BLOCK_SEPARATOR, needed, end)) > 0:
        end = cut
    first_mark = spans[0][0] if spans else start
    return Snippet(*_excerpt(text, start, end, spans, skip), start, first_mark, list(places))


def _best_anchor(places: list[list[Span]], skip: int) -> int | None:
    """Give the start of the stretch with the most different words, the rarer the better."""
    marks = sorted((a, word) for word, spans in enumerate(places) for a, _ in spans if a >= skip)
    worth = [1 + 1 / len(spans) for spans in places]
    inside = [0] * len(places)
    best, best_score, score, first = None, 0.0, 0.0, 0
    for place, word in marks:
        score += 0.1 if inside[word] else worth[word]
        inside[word] += 1
        while marks[first][0] < place - (LENGTH - _LEAD_IN - 20):
            left = marks[first][1]
            inside[left] -= 1
            score -= 0.1 if inside[left] else worth[left]
            first += 1
        if score > best_score + 1e-9:
            best, best_score = marks[first][0], score
    return best


def _around(text: str, anchor: int | None, skip: int) -> Span:
    """Start at a sentence if one starts just before the anchor, and never cut a word."""
    start = skip
    if anchor is not None and anchor - _LEAD_IN > skip:
        start = anchor - _LEAD_IN
        sentences = [match.end() for match in _SENTENCE_END.finditer(text, start, anchor)]
        start = sentences[-1] if sentences else text.find(" ", start, anchor) + 1 or anchor
    if gap := _SPACES.match(text, start):
        start = gap.end()
    end = start + LENGTH
    if end >= len(text):
        return start, len(text)
    cut = text.rfind(" ", end - 20, end + 1)
    return start, cut if cut > 0 else end


def _excerpt(
    text: str, start: int, end: int, spans: list[Span], skip: int
) -> tuple[str, list[Span]]:
    """Put the stretch on one line, and move the highlights with it."""
    before = text[max(start - 3, skip) : start]
    mid_sentence = before.strip() and "\n" not in before and before.rstrip()[-1] not in ".!?"
    line = ELLIPSIS + " " if mid_sentence else ""
    highlights, done = [], start
    for a, b in spans:
        line += _one_line(text[done:a])
        marked = _one_line(text[a:b])
        highlights.append((len(line), len(line) + len(marked)))
        line, done = line + marked, b
    line += _one_line(text[done:end]).rstrip()
    goes_on = end < len(text) and not text.startswith(BLOCK_SEPARATOR, end)
    return line + (" " + ELLIPSIS if goes_on else ""), highlights


def _one_line(text: str) -> str:
    if text.isprintable() and "  " not in text:
        return text
    return _SPACES.sub(" ", _HEADING_END.sub(" · ", text))


def merged(spans: list[Span]) -> list[Span]:
    """Sort the spans, and join those that overlap."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def locate(text: str, landmarks: dict[str, Any], position: int) -> tuple[str | None, int | None]:
    """Give the heading and the page that a position lies under."""
    headings, pages = landmarks["headings"], landmarks["pages"]
    heading = page = None
    if number := bisect_right(headings, [position, len(text)]):
        start, end = headings[number - 1]
        heading = _one_line(text[start : min(end, start + _MAX_HEADING)])
    if number := bisect_right(pages, position, key=lambda row: row[0]):
        page = pages[number - 1][1]
    return heading, page
