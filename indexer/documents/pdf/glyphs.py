"""Mending characters by where they are drawn: loose accents, and soft hyphens that show."""

import re

from indexer.documents.pdf.lines import Place

# Older TeX fonts draw an accent as a character of its own, over the letter.
_ACCENTS = {
    "¨": "\u0308", "´": "\u0301", "`": "\u0300", "ˋ": "\u0300", "ˆ": "\u0302", "^": "\u0302",
    "˜": "\u0303", "~": "\u0303", "ˇ": "\u030c", "˚": "\u030a", "¸": "\u0327", "˘": "\u0306",
    "˙": "\u0307", "˝": "\u030b", "¯": "\u0304", "˛": "\u0328",
}  # fmt: skip
TO_MEND = re.compile(f"[\xad{''.join(_ACCENTS)}]")
_ACCENT_REACH = 40  # characters; some files store an accent at its line's end


def mended(text: str, start: int, end: int, size: float, place: Place) -> list[str]:
    """Give a string, which may be empty, for each character of the line `text[start:end]`."""

    def gap(first: int, second: int) -> float:
        return place(second)[0] - place(first)[1]

    characters = list(text[start:end])
    for found in TO_MEND.finditer(text, start, end):
        at = found.start()
        if found[0] == "\xad":
            is_between = start < at < end - 1 and text[at + 1].isalpha()
            if is_between and gap(at - 1, at + 1) > 0.2 * size:
                characters[at - start] = "-"
        elif (letter := _letter_under(text, at, range(start, end), place)) is not None:
            base = characters[letter - start].replace("ı", "i")
            characters[letter - start], characters[at - start] = base + _ACCENTS[found[0]], ""
            # pdfium takes the step to an accent and back for a space.
            before, after = at - (text[at - 1] == " "), at + (text[at + 1 : at + 2] == " ")
            if start < before < after < end - 1:
                space = " " if gap(before - 1, after + 1) >= 0.15 * size else ""
                characters[before - start : after - start + 1] = [space, *[""] * (after - before)]
    return characters


def _letter_under(text: str, accent: int, line: range, place: Place) -> int | None:
    middle = sum(place(accent)[:2]) / 2
    for at in (accent + 1, *range(accent - 1, accent - _ACCENT_REACH, -1), accent + 2):
        if at in line and text[at].isalpha() and text[at] not in _ACCENTS:
            left, right, _ = place(at)
            if left < middle < right:
                return at
    return None
