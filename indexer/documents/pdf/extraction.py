"""Asking pdfium for a page's lines. Calls are few for each line, since they are the main cost."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import pypdfium2.raw as pdfium

from indexer.documents.bylines import MARK
from indexer.documents.pdf.glyphs import TO_MEND, mended
from indexer.documents.pdf.line_numbers import without_line_numbers
from indexer.documents.pdf.lines import HYPHEN_BREAK, Line, is_prose
from indexer.documents.pdf.ordering import is_out_of_order

_LINE = re.compile(
    rf"[^\s{HYPHEN_BREAK}](?:[^\r\n{HYPHEN_BREAK}]*[^\s{HYPHEN_BREAK}])?{HYPHEN_BREAK}?"
)
# Digits stuck to a word, which in smaller type are a footnote's number and no part of it.
_NOTE_MARK = re.compile(r"\d(?:(?<=[a-zäöüß]{3}\d)\d?\b|(?<=^\d)\d?(?=[A-ZÄÖÜ][a-zäöü ]))")
_BYLINE_PAGES = 2  # the first may be a cover sheet
_SPACE = re.compile(" +")
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi|bx|[-,.]b[di]?$", re.IGNORECASE)
_GUTTER = 0.9  # in units of the font size: wider than the spaces of justified text
_WATERMARK_SIZE = 18  # points; oblique text that is smaller labels a chart
_SAMPLED_LINES = 6
_LONGEST_LABEL = 5  # a bullet or number before a gap stays with its line


class PageText:
    def __init__(self, text_page: Any, box: tuple[float, float, float, float], number: int) -> None:
        self._page, self._box, self._number = text_page, box, number
        self._rect, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._name = ctypes.create_string_buffer(128)
        self._is_bold: dict[bytes, bool] = {}
        self.text = self._characters()
        self._spans = [line.span() for line in _LINE.finditer(self.text)]
        self._turns = self._quarter_turns()
        self.height = box[2] - box[0] if self._turns % 2 else box[3] - box[1]

    def drop_line_numbers(self, goes_on: bool) -> bool:
        """Tell whether there were any. `goes_on` says that the page before had them."""
        spans = self._spans
        self._spans = without_line_numbers(self.text, spans, self._place, goes_on)
        return self._spans is not spans

    def lines(self) -> list[Line]:
        """Give the lines in the order of the file."""
        lines = self._lines(self._spans)
        if self._runs_across_columns() or is_out_of_order(lines):
            return self._lines(self._parted_at_gutters(lines))
        return lines

    def _lines(self, spans: Iterable[tuple[int, int]]) -> list[Line]:
        lines: list[Line] = []
        for start, end in spans:
            if not (line := self._line(start, end, lines[-1].size if lines else 0)):
                continue
            lines.append(line)
            is_front = line.baseline < 0.6 * self.height or len(self._spans) < 25
            if self._number <= _BYLINE_PAGES and is_front:
                words = line.text.split()
                if len(line.text) < 200 and 2 * sum(it[0].isupper() for it in words) >= len(words):
                    line.marked = self._marked(start, end, line.size)
        return lines

    def _characters(self) -> str:
        """Give one character for each of pdfium's, so that the positions agree."""
        count = max(pdfium.FPDFText_CountChars(self._page), 0)
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        written = pdfium.FPDFText_GetText(self._page, 0, count, buffer) - 1
        text = bytes(buffer)[: 2 * max(written, 0)].decode("utf-16-le", "replace")
        if len(text) == count:
            return text
        codes = (pdfium.FPDFText_GetUnicode(self._page, at) for at in range(count))
        return "".join(chr(min(code, 0x10FFFF)) for code in codes).replace("\x02", HYPHEN_BREAK)

    def _quarter_turns(self) -> int:
        """Find which way most of the text runs, as on a page that is set sideways."""
        turns: Counter[int] = Counter()
        for start, end in self._spans[:: len(self._spans) // _SAMPLED_LINES + 1]:
            pdfium.FPDFText_GetMatrix(self._page, start, self._matrix)
            turns[round(math.atan2(self._matrix.b, self._matrix.a) / math.pi * 2) % 4] += (
                end - start
            )
        return turns.most_common(1)[0][0] if turns else 0

    def _place(self, at: int) -> tuple[float, float, float]:
        """Give a character's left, right and bottom."""
        rect, (left, bottom, right, top) = self._rect, self._box
        pdfium.FPDFText_GetLooseCharBox(self._page, at, rect)
        match self._turns:
            case 0:
                return rect.left - left, rect.right - left, top - rect.bottom
            case 1:
                return rect.bottom - bottom, rect.top - bottom, rect.right - left
            case 2:
                return right - rect.right, right - rect.left, rect.top - bottom
            case _:
                return top - rect.top, top - rect.bottom, right - rect.left

    def _font(self, at: int) -> tuple[float, bool]:
        pdfium.FPDFText_GetMatrix(self._page, at, self._matrix)
        scale = math.hypot(self._matrix.c, self._matrix.d)
        size = abs(pdfium.FPDFText_GetFontSize(self._page, at)) * scale
        name = (
            self._name.value
            if pdfium.FPDFText_GetFontInfo(self._page, at, self._name, 128, None)
            else b""
        )
        if name not in self._is_bold:
            self._is_bold[name] = _BOLD.search(name.rpartition(b"+")[2]) is not None
        return round(size, 1) or 1, self._is_bold[name]

    def _line(self, start: int, end: int, usual_size: float) -> Line | None:
        """Give None for a watermark. pdfium may also join one to the line before or after."""
        middle = (start + end) // 2
        while self.text[middle].isspace():  # spaces are often pdfium's own, and have no font
            middle += 1
        size, bold = self._font(middle)
        left, _, first_bottom = self._place(start)
        _, right, bottom = self._place(end - 1)
        is_uneven = abs(bottom - first_bottom) > 1
        if is_uneven or size >= _WATERMARK_SIZE:
            first = next((at for at in range(start, end) if self._is_upright(at)), end)
            last = next((at for at in range(end, first, -1) if self._is_upright(at - 1)), first)
            if (first, last) != (start, end):
                return self._line(first, last, usual_size) if first < last else None
        if bold or size != usual_size:
            (first_size, first_bold), (last_size, last_bold) = (
                self._font(start),
                self._font(end - 1),
            )
            size, bold = sorted((first_size, size, last_size))[1], bold and first_bold and last_bold
        if is_uneven:  # a raised mark or a dropped capital at one end
            bottom = sorted((first_bottom, self._place(middle)[2], bottom))[1]
        text = self._wording(start, end, size)
        left, right = sorted((left, right))
        return Line(text, left, right, bottom - size / 4, size, bold, self._number)

    def _is_upright(self, at: int) -> bool:
        """Tell a character that is neither a space nor large and oblique."""
        size, matrix = self._font(at)[0], self._matrix
        across, up = sorted((abs(matrix.a), abs(matrix.b)))
        return not self.text[at].isspace() and (size < _WATERMARK_SIZE or across < 0.25 * up)

    def _wording(self, start: int, end: int, size: float) -> str:
        text = self.text[start:end]
        marks = [it for it in _NOTE_MARK.finditer(text) if self._is_small(start + it.start(), size)]
        if marks or TO_MEND.search(text):
            characters = mended(self.text, start, end, size, self._place)
            for mark in marks:
                characters[mark.start()] = " " + characters[mark.start()]
                characters[mark.end() - 1] += " "
            text = "".join(characters).strip() or text
        return _whole_characters(text)

    def _marked(self, start: int, end: int, size: float) -> str:
        characters = mended(self.text, start, end, size, self._place)
        for at, _ in self._gaps(start, end):
            characters[at - start - 1] = "\t"
        for at, character in enumerate(characters):
            # Small capitals are small too, and are stored as capitals.
            may_be_mark = character.strip() and not character.isupper()
            if (
                may_be_mark
                and self._is_small(start + at, size)
                and self._is_raised(start + at, start)
            ):
                characters[at] = MARK
        return _whole_characters("".join(characters))

    def _is_small(self, at: int, size: float) -> bool:
        return self._font(at)[0] < 0.85 * size

    def _is_raised(self, at: int, first: int) -> bool:
        return at == first or abs(self._place(at)[2] - self._place(first)[2]) > 1.5

    def _runs_across_columns(self) -> bool:
        """Some files hold a line of each column in turn, and pdfium makes one line of them."""
        long = [span for span in self._spans if span[1] - span[0] > 45]
        return any(self._gutters(*span) for span in long[len(long) // 8 :: len(long) // 4 + 1])

    def _gutters(self, start: int, end: int) -> list[tuple[int, float]]:
        """Find wide gaps with prose before them: where the text goes on, and at what place."""
        if pdfium.FPDFText_CountRects(self._page, start, end - start) < 2:
            return []
        return [
            gap
            for gap in self._gaps(start, end)
            if is_prose(self.text[start : gap[0]]) and is_prose(self.text[gap[0] : end])
        ]

    def _gaps(self, start: int, end: int) -> Iterator[tuple[int, float]]:
        least = _GUTTER * self._font(start)[0]
        for space in _SPACE.finditer(self.text, start, end):
            resumes = self._place(space.end())[0]
            if resumes - self._place(space.start() - 1)[1] > least:
                yield space.end(), resumes

    def _parted_at_gutters(self, whole: list[Line]) -> Iterator[tuple[int, int]]:
        gaps = {span: list(self._gaps(*span)) for span in self._spans}
        # A column begins where several lines start, or go on, with prose.
        edges = Counter(
            round(place)
            for (_, end), found in gaps.items()
            for (at, place), (until, _) in pairwise([*found, (end, 0)])
            if is_prose(self.text[at:until])
        )
        edges.update(round(line.left) for line in whole if is_prose(line.text))
        columns = [edge for edge, lines in edges.items() if lines >= 3]
        for (start, end), found in gaps.items():
            cuts = [at for at, place in found if any(-2 < place - edge < 25 for edge in columns)]
            cuts = [at for at in cuts if at - start > _LONGEST_LABEL]
            for first, until in pairwise([start, *cuts, end]):
                yield first, first + len(self.text[first:until].rstrip())


def _whole_characters(text: str) -> str:
    """pdfium may count the halves of a surrogate pair as two characters."""
    if text.isascii():
        return text
    text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")
    return unicodedata.normalize("NFC", text) or "\ufffd"
