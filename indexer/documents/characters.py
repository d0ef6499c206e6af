"""Turning bytes into text, and typography into the plain letters that it stands for."""

import codecs
import re
import unicodedata
from collections.abc import Iterator

from indexer.documents.slices import MAX_WHOLE, SLICE, recut
from indexer.errors import DocumentError

MIXED_ENCODINGS = "its parts have different encodings; save it as UTF-8"
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "cp1250", "cp1251")
_PLAIN = {
    **dict.fromkeys("\r\x0b\x85\u2028", "\n"),
    **dict.fromkeys("\x0c\u2029", "\n\n"),
    **dict.fromkeys("\xa0\u202f\u205f" + "".join(map(chr, range(0x2000, 0x200B))), " "),
    **dict.fromkeys("\u2010\u2011", "-"),
    **{chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
}
_ODD = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\xa0\xad\u2000-\u200b\u200e-\u2011\u2028-\u202f\u205f\u2060"
    "\ud800-\udfff\ufb00-\ufb06\ufeff\ufffc\ufffe\uffff]"
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_RAISED_NUMBER = re.compile(r"[¹²³⁴-⁹](?<=[a-zäöüß]{3}.)")  # a note's, and not that of "km²"
_SOFT_BREAK = re.compile(r"\xad[ \t]*\n[ \t]*(?=[^\W\d])")
_SOFT_RANGE = re.compile(r"\xad(?<=\d\xad)(?=\d)")  # some PDF converters write "12–15" so


def encoding_of(data: bytes, is_markup: bool = False) -> str:
    """Name one of the UTFs or Windows-1250 to 1252, or any encoding that markup declares."""
    if data.isascii():
        return "utf-8"
    import chardet

    declares = is_markup and re.search(rb"(?i)(?:charset|encoding) ?=", data[:4096])
    found = chardet.detect(
        data,
        include_encodings=None if declares else _ENCODINGS,
        max_bytes=len(data),
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    # Any bytes are valid in a code page, so UTF-8 with a stray byte would be garbled unnoticed.
    sample = data[:MAX_WHOLE].decode(errors="replace") if found != "utf-8" else ""
    stray = sample.count("\ufffd")
    is_utf8 = 0 < 2 * stray <= len(sample) - len(sample.encode("ascii", "ignore"))
    return "utf-8-sig" if is_utf8 or not found else found


def decode(data: bytes) -> str:
    return "".join(decode_slices(data))


def decode_slices(data: bytes, is_markup: bool = False) -> Iterator[str]:
    """Yield the text whole, or in slices if the data is over MAX_WHOLE bytes.

    Raises DocumentError, but like a browser it bears with stray bytes in markup.
    """
    step = SLICE if len(data) > MAX_WHOLE else MAX_WHOLE
    chunks = (data[start : start + step] for start in range(0, len(data), step))
    errors = "replace" if is_markup else "strict"
    texts = codecs.iterdecode(chunks, encoding_of(data, is_markup), errors)
    try:
        yield from map(check_is_text, recut(texts) if step == SLICE else ["".join(texts)])
    except UnicodeError:
        check_is_text(data[:4096].decode("latin-1"))
        raise DocumentError(MIXED_ENCODINGS) from None


def check_is_text(text: str) -> str:
    if text.count("\0", 0, 4096) * 100 > min(len(text), 4096):
        raise DocumentError("binary data, or UTF-16 with no byte order mark; save it as UTF-8")
    return text


def clean(text: str) -> str:
    """Give NFC text with plain line ends and spaces, no ligatures and nothing invisible."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    if not text.isascii():
        text = _RAISED_NUMBER.sub(r" \g<0>", text)
    if "\xad" in text:
        text = _SOFT_RANGE.sub("–", _SOFT_BREAK.sub("", text))
    return unicodedata.normalize("NFC", _ODD.sub(lambda odd: _PLAIN.get(odd[0], ""), text))


def one_line(text: str) -> str:
    return " ".join((text if text.isascii() and text.isprintable() else clean(text)).split())
