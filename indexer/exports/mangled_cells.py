"""Finding the text that a cell held before a spreadsheet opened and saved it.

A spreadsheet turns "007" into 7, "9783161484100" into 9.78316E+12 and "3-14" into a date. Saved in
a Windows code page, other scripts become question marks.
"""

import re
from collections.abc import Iterable
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from functools import cached_property
from typing import TypeVar

from indexer.exports.spreadsheet import safe_cell

Key = TypeVar("Key")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(E[+-]?\d{1,3})?", re.IGNORECASE)
_MONTH = r"(jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
_PART = rf"(\d{{1,4}}+|{_MONTH}+)"
_DATE = re.compile(rf"(?=.*\d){_PART}(([-/.:, T]+|(?<=[a-z])|(?=[a-z])){_PART}){{1,5}}", re.I)
_ERROR = re.compile(r"#[A-Z0-9/]+[?!]|#N/A|#NV|#{3,}|Err:\d+")
_KEPT_DIGITS = 15
_MAX_DATE = 30  # characters


def is_converted(cell: str) -> bool:
    """Tell whether a spreadsheet may have made this cell out of another text."""
    return bool(
        "?" in cell or _ERROR.fullmatch(cell) or _number(cell) is not None or _is_date(cell)
    )


def plain_key(text: str) -> str:
    """Give what is left of a text however it is saved."""
    return re.sub("[^a-z0-9]", "", text[:300].lower())


def unguarded(cell: str) -> str:
    """Take off the apostrophes by which `safe_cell` keeps a text from running as a formula."""
    bare = re.sub(r"(^|;)'", r"\1", cell)
    return bare if safe_cell(bare) == cell else cell


class Originals:
    """Texts, by what a spreadsheet can make of them."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = list(texts)
        self._by_digits: dict[int, dict[Decimal, list[str]]] = {}

    def written_as(self, cell: str) -> list[str]:
        """Give the texts that are exported as this cell."""
        return self._by_cell.get(safe_cell(cell), [])

    def converted_to(self, cell: str) -> list[str]:
        """Give the texts that may have become this cell."""
        found = self._by_letters.get(_ascii(cell), []) if "?" in cell else []
        if (number := _number(cell)) is not None:
            digits = len(number.as_tuple().digits) if "e" in cell.lower() else _KEPT_DIGITS
            digits = min(digits, _KEPT_DIGITS)
            found = found + self._rounded(digits).get(Context(digits).plus(number), [])
        # A date may be saved as its serial number, which has five digits.
        is_date = _is_date(cell) or (cell.isdecimal() and len(cell) == 5)
        return list(dict.fromkeys(found + self._dates if is_date else found))

    @cached_property
    def _by_cell(self) -> dict[str, list[str]]:
        return _grouped((safe_cell(text), text) for text in self._texts)

    @cached_property
    def _by_letters(self) -> dict[str, list[str]]:
        return _grouped(
            (_ascii(safe_cell(text)), text) for text in self._texts if not text.isascii()
        )

    @cached_property
    def _dates(self) -> list[str]:
        return list(filter(_is_date, self._texts))

    def _rounded(self, digits: int) -> dict[Decimal, list[str]]:
        if digits not in self._by_digits:
            numbers = ((number, x) for x in self._texts if (number := _number(x)) is not None)
            # Excel cuts off what is past its last digit, and rounds what it shows.
            ways = [Context(digits, rounding) for rounding in (ROUND_HALF_UP, ROUND_DOWN)]
            ways = ways if digits == _KEPT_DIGITS else ways[:1]
            self._by_digits[digits] = _grouped((way.plus(n), x) for n, x in numbers for way in ways)
        return self._by_digits[digits]


def _number(text: str) -> Decimal | None:
    return Decimal(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def _is_date(text: str) -> bool:
    return len(text) <= _MAX_DATE and not text.isdecimal() and bool(_DATE.fullmatch(text))


def _ascii(text: str) -> str:
    return re.sub(r"[^ -~]+|\?+", "", text)


def _grouped(pairs: Iterable[tuple[Key, str]]) -> dict[Key, list[str]]:
    groups: dict[Key, list[str]] = {}
    for key, text in pairs:
        groups.setdefault(key, []).append(text)
    return groups
