"""Turning bytes into text, and typography into the plain letters that it stands for."""

import codecs
import re
import unicodedata
from collections.abc import Iterator

from indexer.documents.slices import MAX_WHOLE, SLICE, recut
from indexer.errors import DocumentError

_UNICODE = ("utf_32", "utf_16", "utf_8")
# Nearly any bytes are valid cp1252. These are letters of UTF-8, or a word of another script.
_NOT_WESTERN = re.compile(rb"\xc3[\x9f-\xbf]|\xe2\x80[\x90-\xa6]|[\xe0-\xfe]{5}")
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
_SOFT_BREAK = re.compile(r"\xad[ \t]*\n[ \t]*(?=[^\W\d])")
_SOFT_RANGE = re.compile(r"\xad(?<=\d\xad)(?=\d)")  # some PDF converters write "12–15" so


def encoding_of(data: bytes, declared: str | None = None) -> str:
    """Name the first that fits of UTF-32, UTF-16, UTF-8, the declared encoding and cp1252."""
    from charset_normalizer import from_bytes

    order = [*_UNICODE, *filter(None, [declared]), "cp1252"]
    # Left to rank them itself, the library now and then prefers cp1252 for valid UTF-8.
    matches = from_bytes(data, cp_isolation=order, threshold=1e9, steps=1, chunk_size=32)
    fitting = {name for match in matches for name in match.could_be_from_charset}
    name = next((name for name in order if name in fitting), None)
    if name is None or (name == "cp1252" and _NOT_WESTERN.search(data)):
        if declared != "utf_8":  # like a browser, bear with a page's few stray bytes
            raise DocumentError("not wholly in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
        return declared
    return "utf_8_sig" if name == "utf_8" else name


def decode(data: bytes, declared: str | None = None) -> str:
    return check_is_text(data.decode(encoding_of(data, declared), "replace"))


def decode_slices(data: bytes, declared: str | None = None) -> Iterator[str]:
    """Yield `decode(data, declared)` whole, or in slices if the data is over MAX_WHOLE bytes."""
    if len(data) <= MAX_WHOLE:
        yield decode(data, declared)
        return
    chunks = (data[start : start + SLICE] for start in range(0, len(data), SLICE))
    texts = codecs.iterdecode(chunks, encoding_of(data, declared), "replace")
    yield from map(check_is_text, recut(texts))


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
    if "\xad" in text:
        text = _SOFT_RANGE.sub("–", _SOFT_BREAK.sub("", text))
    return unicodedata.normalize("NFC", _ODD.sub(lambda odd: _PLAIN.get(odd[0], ""), text))


def one_line(text: str) -> str:
    return " ".join((text if text.isascii() and text.isprintable() else clean(text)).split())
