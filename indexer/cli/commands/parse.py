"""`indexer parse`: show the logical structure that a file is read into."""

import sys
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from indexer.cli import options
from indexer.cli.output import note, note_failure, print_json, print_line

if TYPE_CHECKING:
    from indexer.documents.tree import Document, Failure


class Format(StrEnum):
    cesdoc = "cesdoc"
    text = "text"
    json = "json"


def register(app: typer.Typer) -> None:
    app.command()(parse)


@options.grouped("collection", "wikis", "url")
def parse(
    columns: options.Columns,
    common: options.Common,
    paths: options.Paths,
    format: Annotated[Format, typer.Option("--format", help="What to print.")] = Format.text,
    metadata: options.Metadata = None,
) -> None:
    """Show the text and structure that are read from files."""
    from indexer.api.documents import read_paths
    from indexer.api.views import as_json, as_text

    chosen = columns.read_options()
    failures: list[Failure] = []
    documents = _collecting_failures(
        read_paths(paths, chosen, metadata=metadata, jobs=common.jobs), failures
    )
    if common.as_json or format == Format.json:
        for document in documents:
            print_json(as_json(document))
    elif format == Format.cesdoc:
        _print_cesdoc(documents)
    else:
        for document in documents:
            print_line(as_text(document) + "\n")
    for failure in failures:
        note_failure(failure)
    if failures:
        raise typer.Exit(1)


def _collecting_failures(
    results: Iterable["Document | Failure"], failures: list["Failure"]
) -> Iterator["Document"]:
    from indexer.documents.tree import Failure

    for result in results:
        if isinstance(result, Failure):
            failures.append(result)
        else:
            if result.pages_needing_ocr:
                pages = ", ".join(map(str, result.pages_needing_ocr))
                note(f"{result.id}: scanned pages that need OCR by Tesseract: {pages}")
            yield result


def _print_cesdoc(documents: Iterator["Document"]) -> None:
    from indexer.api.views import cesdoc_file

    sys.stdout.buffer.writelines(f"{line}\n".encode() for line in cesdoc_file(documents))
