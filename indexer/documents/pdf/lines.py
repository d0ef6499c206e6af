"""A page's lines of text, with their places and fonts."""

import re
from collections.abc import Callable
from dataclasses import dataclass

Place = Callable[[int], tuple[float, float, float]]  # a character's left, right and bottom
HYPHEN_BREAK = "\ufffe"  # how pdfium writes a hyphen at the end of a line


@dataclass(slots=True)
class Line:
    """Measures are in points, from the top left corner of the page as its text reads."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False
    page: int = 0
    # Where it may hold authors: the text with a sign for each raised mark, and a tab for each gap.
    marked: str = ""

    @property
    def top(self) -> float:
        return self.baseline - 0.7 * self.size


@dataclass(slots=True)
class Page:
    number: int
    height: float
    lines: list[Line]
    is_ordered: bool = False  # Tesseract finds the reading order itself


_WORD = re.compile(r"[^\W\d_]{2,}")


def is_prose(text: str) -> bool:
    """Tell a line of running text from a table's cell, a label or a formula."""
    return len(text) >= 20 and len(_WORD.findall(text, 0, 80)) >= 3
