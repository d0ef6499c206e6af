"""Annif's corpus formats that are not ordinary tables: its TSV, and its folders of full texts."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from indexer.documents.characters import clean, decode, one_line
from indexer.documents.tree import Document, Failure, GivenSubject
from indexer.errors import DocumentError, os_cause
from indexer.subjects.files import opened, uri_in

_LINE = re.compile(rb"[^\t]*\t\s*<?(?:https?://|urn:)[^\t]*(\t\s*<?(?:https?://|urn:)[^\t]*)*")
_SUBJECT_FILES = (".tsv", ".key")


def annif_corpus(path: Path) -> Iterator[Document | Failure] | None:
    """Give the documents, or None if the path is in none of these formats."""
    if path.is_dir():
        files = sorted(path.iterdir())
        texts = [it for it in files if it.suffix == ".txt" and _subject_file(it)]
        documents = [*texts, *(it for it in files if it.suffix == ".json")]
        return map(_from_folder, documents) if documents else None
    if not path.is_file() or ".tsv" not in map(str.lower, path.suffixes):
        return None
    try:
        with opened(path) as (file, _):
            first = file.readline(1_000_000).replace(b"\0", b"")
    except DocumentError:
        return None  # the ordinary reader will say why
    return _from_tsv(path) if _LINE.fullmatch(first) else None


def _from_tsv(path: Path) -> Iterator[Document | Failure]:
    try:
        with opened(path) as (file, _):
            lines = decode(file.read()).split("\n")
    except DocumentError as error:
        yield Failure(str(path), str(error))
        return
    for number, line in enumerate(lines, 1):
        text, tab, uris = line.partition("\t")
        if tab:
            subjects = [GivenSubject(uri=uri_in(it) or it) for it in uris.split()]
            yield Document(f"{path.name}:{number}", text=clean(text), subjects=subjects)
        elif line.strip():
            yield Failure(str(path), f"line {number}: no tab between the text and its subjects")


def _subject_file(text: Path) -> Path | None:
    return next(filter(Path.is_file, map(text.with_suffix, _SUBJECT_FILES)), None)


def _from_folder(path: Path) -> Document | Failure:
    try:
        text = decode(path.read_bytes())
        if path.suffix == ".json":
            return _from_json(path, json.loads(text))
        rows = [
            it.split("\t") for it in decode((_subject_file(path) or path).read_bytes()).splitlines()
        ]
        subjects = [
            GivenSubject(one_line(row[-1]), uri_in(row[0])) for row in rows if row[0].strip()
        ]
        return Document(path.name, text=clean(text), subjects=subjects)
    except OSError as error:
        return Failure(str(path), os_cause(error))
    except DocumentError as error:
        return Failure(str(path), str(error))
    except (ValueError, TypeError, AttributeError, RecursionError):
        return Failure(str(path), "not a JSON object with a `text` and `subjects`")


def _from_json(path: Path, data: Any) -> Document:
    given: list[dict[str, str]] = data.get("subjects", [])
    metadata: dict[str, str] = data.get("metadata", {})
    subjects = [
        GivenSubject(one_line(x.get("label", "")), one_line(x.get("uri", ""))) for x in given
    ]
    title, text = one_line(metadata.get("title", "")), clean(data.get("text", ""))
    return Document(path.name, title, text, subjects=subjects)
