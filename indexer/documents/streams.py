"""Opening a file of records, which may be packed and of any size, as bytes or as text."""

import gzip
import io
import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

from indexer.documents.characters import MIXED_ENCODINGS, encoding_of
from indexer.documents.limits import MAX_TEXT_BYTES, MEGABYTE
from indexer.errors import DocumentError

UNPACKERS: dict[str, Any] = {".xz": lzma.open, ".gz": gzip.open}


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Raises DocumentError if the packing, or an encoding laid over it, is damaged."""
    try:
        with UNPACKERS.get(path.suffix.lower(), open)(path, "rb") as file:
            yield file if file.seekable() else io.BytesIO(file.read())
    except UnicodeError:
        raise DocumentError(MIXED_ENCODINGS) from None
    except (EOFError, lzma.LZMAError, zlib.error) as error:
        raise DocumentError(f"damaged: {error}") from None


@contextmanager
def open_text(path: Path, is_markup: bool = False) -> Iterator[IO[str]]:
    """Line ends are kept. In markup, a stray byte becomes a lone surrogate and raises nothing."""
    with open_bytes(path) as file:
        encoding = encoding_of(_telling_part(file), is_markup)
        file.seek(0)
        errors = "surrogateescape" if is_markup else "strict"
        yield io.TextIOWrapper(file, encoding, errors, newline="")


def read_lines(path: Path) -> Iterator[str]:
    with open_text(path) as text:
        yield from map(_within_limit, iter(partial(text.readline, MAX_TEXT_BYTES), ""))


def check_record_size(size: int, what: str = "a record") -> None:
    if size >= MAX_TEXT_BYTES:
        raise DocumentError(f"too large: {what} is over {MAX_TEXT_BYTES // MEGABYTE} MB")


def _within_limit(line: str) -> str:
    check_record_size(len(line), "a line")
    return line


def _telling_part(file: IO[bytes]) -> bytes:
    """Give the file's beginning, and the first stretch that is not ASCII."""
    start = b""
    for part in iter(partial(file.read, MEGABYTE), b""):
        if not part.isascii():
            return start + part
        start = start or part[:1000]
    return start
