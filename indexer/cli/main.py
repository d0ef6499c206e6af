"""The `indexer` command."""

import atexit
import gc
import os
import sys
from typing import Annotated

import typer

from indexer.cli.commands import (
    collections,
    curate,
    export,
    index,
    kibana,
    lexicon,
    parse,
    review,
    search,
    serve,
    shelves,
    subjects,
    tag,
    vocab,
    wiki,
)
from indexer.errors import IndexerError, UsageError
from indexer.memory import collect_seldom

app = typer.Typer(
    help="Suggest subjects for records and documents, review them, and search the collection.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # importing rich would double the start-up time
    pretty_exceptions_enable=False,
)
for module in (index, collections, search, serve, subjects, tag, review, curate, export, parse):
    module.register(app)
for module in (kibana, vocab, wiki, shelves, lexicon):
    module.register(app)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"topic-indexer {version('topic-indexer')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Work is spread over processes; threads inside each small matrix product only compete.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_seldom()
    atexit.register(gc.freeze)
    try:
        app(prog_name="indexer")
    except (IndexerError, OSError) as error:
        from indexer.cli.output import note

        note(f"Error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
