"""BibTeX and BibLaTeX entries, as the columns of rows."""

import logging
import re
from collections.abc import Iterable, Iterator
from typing import Any

from bibtexparser import model
from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names

from indexer.documents.bibliographic.keys import database_id
from indexer.documents.record_markup import from_latex
from indexer.documents.streams import check_record_size
from indexer.errors import DocumentError

logging.getLogger("bibtexparser").setLevel(logging.ERROR)  # its warnings become failures here
_BLOCK_START = re.compile(r"\s*@\w+\s*[{(]")
_JOINED_PARTS = re.compile(r'"[^"]*"|\{[^{}]*\}|[^\s#]+')
_KEYWORDS = ("keywords", "keyword", "author_keywords", "keywords-plus")


def bibtex_records(lines: Iterable[str]) -> Iterator[dict[str, Any] | DocumentError]:
    """Stream each entry's columns. The parser gets one block at a time, since it keeps them all."""
    strings: dict[str, str] = {}
    for text in _blocks(lines):
        for block in parse_string(text, parse_stack=[]).blocks:
            if isinstance(block, model.DuplicateFieldKeyBlock | model.DuplicateBlockKeyBlock):
                block = block.ignore_error_block or block  # Scopus repeats fields and keys
            if isinstance(block, model.String):
                strings[block.key.lower()] = _value(block.value, strings)
            elif isinstance(block, model.Entry):
                fields = {it.key.lower(): _value(it.value, strings) for it in block.fields[::-1]}
                yield _columns(block, fields)
            elif isinstance(block, model.ParsingFailedBlock):
                cause = str(getattr(block.error, "abort_reason", block.error))[:200]
                is_open = "end of file" in cause
                yield DocumentError(f"not valid BibTeX: {'a brace is open' if is_open else cause}")


def _blocks(lines: Iterable[str]) -> Iterator[str]:
    block: list[str] = []
    size = 0
    for line in lines:
        if _BLOCK_START.match(line := line.lstrip("\ufeff")):
            yield "\n".join(block)
            block, size = [], 0
        if not line.startswith("%") or not line.lstrip("% ").startswith("@"):
            block.append(line.rstrip("\r\n"))
        check_record_size(size := size + len(line))
    yield "\n".join(block)


def _value(written: str, strings: dict[str, str]) -> str:
    """Take off the braces or quotation marks, and fill in abbreviations joined by #."""
    if written[:1] + written[-1:] == "{}" or (written[:1] == '"' and "#" not in written):
        return written[1:-1]
    parts = _JOINED_PARTS.findall(written)
    return "".join(it[1:-1] if it[0] in '"{' else strings.get(it.lower(), it) for it in parts)


def _columns(entry: model.Entry, fields: dict[str, str]) -> dict[str, Any]:
    def text(*names: str) -> str:
        return from_latex(" ".join(next(filter(None, map(fields.get, names)), "").split()))

    def verbatim(name: str) -> str:
        return re.sub(r"\\url|[\\{}]", "", fields.get(name, ""))

    def people(name: str) -> list[str]:
        names = split_multiple_persons_names(" ".join(fields.get(name, "").split()))
        return [from_latex(it) for it in names if it != "others"]

    keywords = filter(None, map(text, _KEYWORDS))
    is_arxiv = text("archiveprefix", "eprinttype").lower() == "arxiv"
    return {
        "id": database_id(verbatim("url")) or entry.key,
        "title": ": ".join(filter(None, [text("title"), text("subtitle")])) or text("booktitle"),
        "abstract": text("abstract"),
        "language": text("language", "langid").replace("ngerman", "german"),
        "authors": people("author"),
        "year": text("year", "date"),
        "url": verbatim("url"),
        "subjects": [part for it in keywords for part in it.split(";" if ";" in it else ",")],
        "doi": verbatim("doi"),
        "arxiv": verbatim("eprint") if is_arxiv else "",
        "type": entry.entry_type,
        "editor": people("editor"),
        "journal": text("journal", "journaltitle", "booktitle"),
        "publisher": text("publisher", "school", "institution"),
        "issue": text("number", "issue"),
        **{name: text(name) for name in ("isbn", "issn", "pmid", "volume", "pages", "series")},
    }
