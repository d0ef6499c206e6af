"""`indexer export` and `indexer import`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from indexer.cli import options, reports
from indexer.cli.output import note, print_json, print_line


@options.grouped("wikis", "jobs", "as_json")
def export(
    common: options.Common,
    format: Annotated[
        str,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="jsonl (the backup), csv, dc (Dublin Core) or marcxml.",
        ),
    ] = "jsonl",
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Default: standard output."),
    ] = None,
    min_weight: options.MinWeight = None,
) -> None:
    """Write out every document with its labels."""

    with common.open() as library:
        target = output if output and output != Path("-") else sys.stdout.buffer
        count = library.export(target, format, min_weight=min_weight)
        sys.stdout.flush()
        engine = library.collection.engine.description
    note(f'Exported {reports.counted(count)} from "{common.collection}" in the {engine}.')


@options.grouped()
def import_(
    common: options.Common,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="From `export --format jsonl`.")],
) -> None:
    """Restore a JSON Lines export, corrections included."""
    from indexer.errors import NotFoundError, UsageError

    with common.open() as library:
        with reports.resumable():
            report = library.import_file(file)
        try:
            library.wikis()  # builds any that --wiki names
        except (NotFoundError, UsageError) as error:
            note(str(error))
        engine = library.collection.engine.description
    reports.show_problems("Failed", report.failed, note)
    if common.as_json:
        print_json(report.to_json())
    else:
        count = reports.counted(report.imported)
        print_line(f'Imported {count} into "{common.collection}" in the {engine}.')
    raise typer.Exit(1 if report.failed else 0)


def register(app: typer.Typer) -> None:
    app.command()(export)
    app.command("import")(import_)
