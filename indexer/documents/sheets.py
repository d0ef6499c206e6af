"""The cells of Excel and OpenDocument spreadsheets."""

import datetime
import logging
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from indexer.documents.limits import MAX_SPREADSHEET_BYTES, ROWS_ABOVE_HEADER, check_size
from indexer.errors import DocumentError

_log = logging.getLogger("indexer")


def sheet_rows(path: Path, rate: Callable[[list[str]], int]) -> Iterator[list[str]]:
    """Give the rows, from the first, of the visible sheet whose header is rated highest."""
    check_size(path.stat().st_size, MAX_SPREADSHEET_BYTES)
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            ratings = {}
            best = None
            for it in book.sheets_metadata:
                if it.visible == SheetVisibleEnum.Visible and it.typ == SheetTypeEnum.WorkSheet:
                    sheet = book.get_sheet_by_name(it.name, load_merged_cells=False)
                    head = islice(_rows(sheet), ROWS_ABOVE_HEADER)
                    ratings[it.name] = max(map(rate, head), default=-1)
                    if best is None or ratings[it.name] > ratings[best.name]:
                        best = sheet
    except PasswordError:
        raise DocumentError("password-protected") from None
    except CalamineError as error:
        raise DocumentError(f"not a spreadsheet that can be read: {error}") from None
    if best is None:
        return
    if others := [name for name, rating in ratings.items() if rating > 0 and name != best.name]:
        _log.warning('%s: only the sheet "%s" is read, not %s.', path, best.name, ", ".join(others))
    yield from _rows(best)


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    return (list(map(_text, row)) for row in (sheet.iter_rows() if sheet.start else ()))


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # Beyond 15 digits a spreadsheet has rounded the number, and shows it so.
        return f"{cell:.15G}" if abs(cell) < 1e15 else f"{cell:.5E}"
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell)
