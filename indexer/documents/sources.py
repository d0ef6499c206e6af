"""Reading any one file. Each format's libraries are imported when a file needs them."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from indexer.documents.characters import decode_slices
from indexer.documents.formats import format_of, holds_records, true_format
from indexer.documents.limits import MAX_FILE_BYTES, MAX_TEXT_BYTES, check_size
from indexer.documents.metadata import Properties
from indexer.documents.options import DEFAULT_OPTIONS, ReadOptions
from indexer.documents.plain import read_text
from indexer.documents.tree import Document, Failure
from indexer.documents.walking import normal_name
from indexer.errors import DocumentError, os_cause

STANDARD_INPUT = Path("-")


def read_documents(
    path: Path,
    options: ReadOptions = DEFAULT_OPTIONS,
    on_progress: Callable[[], object] = lambda: None,
) -> Iterator[Document | Failure]:
    """Give the file's document, with the path as its id, or one for each of its records.

    Bad input gives a Failure and never raises. `on_progress` is called after each page of a PDF
    and each slice of Markdown, so that a time limit can apply to that instead of the book.
    """
    id = normal_name(str(path))
    try:
        if holds_records(path):
            from indexer.documents.records import read_records

            yield from read_records(path, options)
        else:
            document = _read_file(path, on_progress)
            if not (document.text or document.pages_needing_ocr):
                raise DocumentError("empty: it holds no text")
            document.id = id
            yield document
    except DocumentError as error:
        yield Failure(id, str(error))
    except OSError as error:
        yield Failure(id, os_cause(error))
    except RecursionError:
        yield Failure(id, "nested too deeply")


def _read_file(path: Path, on_progress: Callable[[], object]) -> Document:
    if path == STANDARD_INPUT:
        data = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
        check_size(len(data), MAX_TEXT_BYTES, "standard input")
        return _read(data, true_format(data, "text"), on_progress)
    if not path.is_file():  # a pipe can be read only once
        data = path.read_bytes()
        return _read(data, true_format(data, format_of(path) or "text"), on_progress)
    with path.open("rb") as file:
        format = true_format(file.read(1024), format_of(path) or (None if path.suffix else "text"))
    is_text = format in ("text", "markdown", "html")
    check_size(path.stat().st_size, MAX_TEXT_BYTES if is_text else MAX_FILE_BYTES)
    if format == "pdf":
        from indexer.documents.pdf.reader import read_pdf

        return read_pdf(path, on_progress)
    return _read(path.read_bytes(), format, on_progress)


def _read(data: bytes, format: str, on_progress: Callable[[], object]) -> Document:
    if format == "text":
        return Properties().put_on(read_text(decode_slices(data)))
    if format == "markdown":
        from indexer.documents.markdown import read_markdown

        return read_markdown(_reporting(decode_slices(data), on_progress))
    if format == "html":
        from indexer.documents.webpages import read_webpage

        return read_webpage(data)
    if format == "pdf":
        from indexer.documents.pdf.reader import read_pdf

        return read_pdf(data, on_progress)
    from indexer.documents.office import read_office

    return read_office(data, format)


def _reporting(texts: Iterator[str], on_progress: Callable[[], object]) -> Iterator[str]:
    for text in texts:
        yield text
        on_progress()
