"""Which files are read, and as what."""

import re
from contextlib import suppress
from pathlib import Path, PurePath

from indexer.documents.streams import UNPACKERS, open_bytes
from indexer.errors import DocumentError

# Raise it when files are read so much better that the next `index` should read them all again.
READER_VERSION = "2"
_RECORD_ENDINGS = {
    ".csv": "table", ".tsv": "table", ".jsonl": "table", ".ndjson": "table",
    ".xlsx": "table", ".xls": "table", ".ods": "table",
    ".mrc": "marc", ".marc": "marc", ".marcxml": "xml", ".xml": "xml",
    ".ris": "ris", ".ciw": "wos", ".nbib": "medline", ".enw": "endnote",
    ".bib": "bibtex", ".bibtex": "bibtex",
}  # fmt: skip
ENDINGS = {
    ".txt": "text", ".text": "text", ".md": "markdown", ".markdown": "markdown", ".pdf": "pdf",
    ".odt": "odt", ".docx": "docx", ".doc": "doc", ".rtf": "rtf", ".epub": "epub",
    ".html": "html", ".htm": "html", ".xhtml": "html",
    **dict.fromkeys(_RECORD_ENDINGS, "records"),
}  # fmt: skip
_SIGNATURES = {b"%PDF-": "pdf", b"{\\rtf": "rtf", b"PK\x03\x04": "zip", b"\xd0\xcf\x11\xe0": "doc"}
_WEB_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)", re.I)
# Databases save all of these as ".txt". Some put a few short lines about themselves first.
_RECORD_STARTS = re.compile(
    rb"""
      (?P<marc>\d{5}[a-z][a-z ]{2}.{4}\d{5}.{7}\d{24})
    | (?P<xml>(?:<\?[^>]*>\s*)*<(?:\w+:)?(?:OAI-PMH|collection|record|dc)[\s>])
    | (?P<ris>(?:[^\n]{0,100}\n){0,8}?TY\ {1,2}-\ +\w+\s+[A-Z][A-Z\d]\ {1,2}-\ )
    | (?P<wos>(?:FN\ [^\r\n]+\s+VR\ [\d.]+\s+)?PT\ [A-Z]\s+[A-Z][A-Z\d]\ )
    | (?P<wos_table>PT\tAU\t)
    | (?P<medline>PMID-\ +\d+\s+[A-Z]{2}[A-Z\ ]{2}-\ )
    | (?P<endnote>%0\ [^\r\n]+\s+%\S\ )
    | (?P<bibtex>(?:(?:%|Scopus|EXPORT\ DATE)[^\r\n]*+\s+)*@\w+\s*\{[^\s,]*,\s*\w+\s*=)
    """,
    re.VERBOSE,
)


def format_of(path: PurePath) -> str | None:
    """Give the format by the name alone."""
    return "records" if _named_record_format(path) else ENDINGS.get(path.suffix.lower())


def holds_records(path: PurePath) -> bool:
    """Tell whether the file gives many documents with ids of their own. See `record_format`."""
    return format_of(path) == "records" or record_format(path) is not None


def record_format(path: PurePath) -> str | None:
    """Name the format of a file of records. The first bytes of a Path overrule its name."""
    if isinstance(path, Path) and format_of(path) in (None, "text", "records"):
        with suppress(OSError, DocumentError):  # whoever reads the file reports that
            if path.is_file():  # a pipe can be read only once
                with open_bytes(path) as file:
                    start = file.read(2048).replace(b"\0", b"")  # as in UTF-16
                start = start.replace("\xa0".encode(), b" ").replace("–".encode(), b"-")
                if found := _RECORD_STARTS.match(start.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")):
                    return found.lastgroup
    return _named_record_format(path)


def _named_record_format(path: PurePath) -> str | None:
    ending = path.suffix.lower()
    return _RECORD_ENDINGS.get(
        PurePath(path.stem).suffix.lower() if ending in UNPACKERS else ending
    )


def is_read_in_folders(path: str) -> bool:
    """Go by the ending. Most XML holds no records, so that is looked into."""
    if (ending := path[path.rfind(".") :].lower()) == ".xml":
        from indexer.documents.bibliographic.xml_records import may_hold_records

        return may_hold_records(Path(path))
    return ending in ENDINGS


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
