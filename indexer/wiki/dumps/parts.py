"""Telling from Wikimedia's file names that a part of a dump is missing.

classic  dewiki-20261101-pages-articles-multistream2.xml-p297013p1262093.bz2
export   dewiki-2026-11-01-p297013p1262093.xml.bz2
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from indexer.wiki.dumps.page_props import read_page_props

_PART = re.compile(
    r"(?P<dump>.+?(?:-pages-(?:articles(?:-multistream)?|meta-current)|-\d{4}-\d\d-\d\d))"
    r"(?P<number>\d+)?(?:\.xml)?(?:-p(?P<first>\d+)p(?P<last>\d+))?(?:\.xml)?(?:\.(?:bz2|gz|xz))?"
)
_CHECKSUM_FILES = ("SHA256SUMS", "*-sha1sums.txt", "*-md5sums.txt")
# A name may give the ids of the part's first and last page, and deleted pages leave gaps.
_MAX_GAP, _FIRST_PAGE = 1000, 10
_NEWER_PAGES = 0.005  # the share of pages that may be made while a dump is being written
_DATE = re.compile(r"-(\d{4})-?(\d\d)-?\d\d")


def missing_part(
    paths: Sequence[Path], page_props: Path | None = None, database: str = ""
) -> str | None:
    """Describe a part that is not among these, if their names or their folder show one.

    A missing last part shows if it or the published list of checksums lies beside them, or if
    the `page_props` of the same month has many later pages.
    """
    given = [part for path in paths if (part := _part(path.name))]
    if not given:
        return None
    folder, known = paths[0].parent, set(map(_identity, given))
    lists = (path for pattern in _CHECKSUM_FILES for path in folder.glob(pattern))
    listed = [word.lstrip("*./") for path in lists for word in path.read_text("latin-1").split()]
    for name in [*listed, *sorted(path.name for path in folder.iterdir())]:
        part = _part(name)
        if part and part["dump"] == given[0]["dump"] and _identity(part) not in known:
            return name
    if known <= {_identity(part) for name in listed if (part := _part(name))}:
        return None
    gap = _missing_number(given) or _missing_pages(given)
    return gap or (_missing_end(given, page_props, database) if page_props else None)


def _part(name: str) -> re.Match[str] | None:
    match = _PART.fullmatch(name)
    return match if match and (match["number"] or match["first"]) else None


def _identity(part: re.Match[str]) -> tuple[str, ...]:
    """A part is the same whether or not it has been unpacked."""
    return part.group("dump", "number", "first", "last")


def _missing_number(parts: list[re.Match[str]]) -> str | None:
    numbers = {int(part["number"]) for part in parts if part["number"]}
    first_absent = min(set(range(1, len(numbers) + 2)) - numbers)
    is_missing = numbers and (first_absent < max(numbers) or len(parts) == 1)
    return f"part {first_absent}" if is_missing else None


def _missing_pages(parts: list[re.Match[str]]) -> str | None:
    spans = sorted((int(part["first"]), int(part["last"])) for part in parts if part["first"])
    if spans and (first := spans[0][0]) > max(_FIRST_PAGE, (spans[0][1] - first) / 10):
        return f"the part with the pages before p{first}"
    for (start, end), (next_start, next_end) in pairwise(spans):
        if next_start - end - 1 > min(_MAX_GAP, (end - start) / 2, (next_end - next_start) / 2):
            return f"the part with the pages p{end + 1} to p{next_start - 1}"
    return None


def _missing_end(parts: list[re.Match[str]], page_props: Path, database: str) -> str | None:
    last = max(int(part["last"] or 0) for part in parts)
    if not last or _DATE.findall(page_props.name) != _DATE.findall(parts[0]["dump"]):
        return None
    pages = read_page_props(page_props, database).item_pages
    is_missing = (pages > last).sum() > _NEWER_PAGES * len(pages)
    return f"the part with the pages after p{last}" if is_missing else None
