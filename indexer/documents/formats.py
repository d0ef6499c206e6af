"""Which files are read, and as what."""

import re
from pathlib import PurePath

from indexer.errors import DocumentError

ENDINGS = {
    ".txt": "text", ".text": "text", ".md": "markdown", ".markdown": "markdown", ".pdf": "pdf",
    ".odt": "odt", ".docx": "docx", ".doc": "doc", ".rtf": "rtf", ".epub": "epub",
    ".html": "html", ".htm": "html", ".xhtml": "html",
    ".csv": "records", ".tsv": "records", ".jsonl": "records", ".ndjson": "records",
    ".xlsx": "records", ".xls": "records", ".ods": "records",
}  # fmt: skip
_SIGNATURES = {b"%PDF-": "pdf", b"{\\rtf": "rtf", b"PK\x03\x04": "zip", b"\xd0\xcf\x11\xe0": "doc"}
_WEB_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)", re.I)


def format_of(path: PurePath) -> str | None:
    if (ending := path.suffix.lower()) in (".gz", ".xz"):  # only records are read packed
        return "records" if ENDINGS.get(PurePath(path.stem).suffix.lower()) == "records" else None
    return ENDINGS.get(ending)


def holds_records(path: PurePath) -> bool:
    """Tell whether the file gives many documents with ids of their own."""
    return format_of(path) == "records"


def true_format(start: bytes, named: str | None) -> str:
    """Let a file's first bytes overrule its name: many a ".doc" is RTF, HTML or DOCX."""
    if not start:
        raise DocumentError("empty: the file has no bytes")
    if named is None:
        raise DocumentError(f"not a format that is read, which are {' '.join(ENDINGS)}")
    for signature, format in _SIGNATURES.items():
        if start.startswith(signature):
            return named if format == "zip" and named in ("docx", "odt", "epub") else format
    if _WEB_PAGE.match(start) and named != "markdown":
        if named == "pdf":
            raise DocumentError("a web page saved as .pdf; its download probably failed")
        return "html"
    return named
