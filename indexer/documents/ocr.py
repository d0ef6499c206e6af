"""Recognising the text of a picture with Tesseract, where it is installed."""

import os
import shutil
from functools import cache
from typing import NamedTuple

from indexer.documents.limits import OCR_PAGE_SECONDS

_DEFAULT_LANGUAGES = ("eng", "deu")
_LINE_CLASSES = ("ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat")
_LEAST_CONFIDENCE = 35  # of 100, over a line: below it, "words" are specks in a picture


class RecognisedLine(NamedTuple):
    """Measures are in pixels."""

    text: str
    left: float
    right: float
    baseline: float
    size: float


def ocr_available() -> bool:
    return shutil.which("tesseract") is not None


def ocr_lacks() -> list[str]:
    """Give what must be installed before any scan can be read: "tesseract", or languages' codes."""
    if not ocr_available():
        return ["tesseract"]
    _installed_languages.cache_clear()  # a server outlasts an installation
    named = os.environ.get("INDEXER_OCR_LANGUAGES", "").split("+")
    wanted = list(filter(None, named)) or list(_DEFAULT_LANGUAGES)
    missing = [name for name in wanted if name not in _installed_languages()]
    return missing if missing == wanted or any(named) else []


def recognise(picture: bytes, dots_per_inch: int) -> list[RecognisedLine] | None:
    """Give the lines in reading order, or None if Tesseract fails or runs out of time."""
    installed = _installed_languages()
    usual = "+".join(name for name in _DEFAULT_LANGUAGES if name in installed)
    languages = os.environ.get("INDEXER_OCR_LANGUAGES") or usual
    layout = "1" if "osd" in installed else "3"  # 1 also turns a page the right way up
    options = ["-l", languages, "--psm", layout, "--dpi", str(dots_per_inch)]
    output = _tesseract(["stdin", "stdout", *options, "-c", "tessedit_create_hocr=1"], picture)
    return _lines(output) if output else None


@cache
def _installed_languages() -> list[str]:
    return (_tesseract(["--list-langs"]) or b"").decode(errors="replace").splitlines()[1:]


def _tesseract(arguments: list[str], given: bytes = b"") -> bytes | None:
    import subprocess

    try:
        return subprocess.run(
            ["tesseract", *arguments],
            input=given,
            capture_output=True,
            check=True,
            timeout=OCR_PAGE_SECONDS,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},  # files already run side by side
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return None


def _lines(hocr: bytes) -> list[RecognisedLine]:
    from lxml import html

    lines = []
    for span in html.fromstring(hocr).iter("span"):
        if span.get("class") not in _LINE_CLASSES or not (
            text := " ".join("".join(map(str, span.itertext())).split())
        ):
            continue
        confidences = [_facts(word.get("title", ""))["x_wconf"][0] for word in span]
        if sum(confidences) >= _LEAST_CONFIDENCE * len(confidences):
            lines.append(_placed(text, _facts(span.get("title", ""))))
    return lines


def _placed(text: str, facts: dict[str, list[float]]) -> RecognisedLine:
    """Measure along the text, which may run sideways or upside down in the picture."""
    left, top, right, bottom = facts["bbox"]
    left, right, bottom = {
        90: (-bottom, -top, right),
        180: (-right, -left, -top),
        270: (top, bottom, -left),
    }.get(round(facts.get("textangle", [0])[0]), (left, right, bottom))
    rise = facts.get("baseline", [0, 0])[1]
    return RecognisedLine(text, left, right, bottom + rise, max(facts.get("x_size", [1])[0], 8))


def _facts(title: str) -> dict[str, list[float]]:
    """Read an hOCR title such as "bbox 10 20 300 60; x_size 40"."""
    return {name: list(map(float, values)) for name, *values in map(str.split, title.split(";"))}
