"""`indexer export` and `indexer import`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from indexer.cli import options, reports
from indexer.cli.output import counted, note, output_target, print_result
from indexer.errors import NotFoundError, UsageError


@options.grouped("wikis", "jobs", "as_json")
def export(
    common: options.Common,
    format: Annotated[
        str,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="jsonl (the backup), csv, dc, marcxml, marc (binary), dspace or review.",
        ),
    ] = "jsonl",
    output: options.Output = None,
    min_weight: options.MinWeight = None,
    scheme: Annotated[
        list[str] | None,
        options.option("--scheme", "NAME", "Only this kind of label or vocabulary. Repeatable."),
    ] = None,
    reviewed: Annotated[bool, typer.Option("--reviewed", help="Only reviewed documents.")] = False,
    changed_since: Annotated[
        str | None,
        options.option("--changed-since", "DATE", "Only those indexed or corrected since then."),
    ] = None,
    search: Annotated[
        str | None, options.option("--search", "QUERY", "Only those that match in full.")
    ] = None,
    filter: options.Filters = None,
) -> None:
    """Write out the documents with their labels. A MARC record comes back whole, with subjects."""
    is_search = search is not None or filter
    request = options.search_request(search or "", filter or ()) if is_search else None
    with common.open() as library:
        count = library.export(
            output_target(output),
            format,
            min_weight=min_weight,
            schemes=scheme or (),
            reviewed=reviewed,
            changed_since=changed_since,
            search=request,
        )
        sys.stdout.flush()
        engine = library.collection.engine.description
    note(f'Exported {counted(count)} from "{common.collection}" in the {engine}.')


@options.grouped()
def import_(
    common: options.Common,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="From `export --format jsonl`.")],
) -> None:
    """Restore a JSON Lines export, corrections included."""
    with common.open() as library:
        with reports.resumable():
            report = library.import_file(file)
        try:
            library.wikis()  # builds any that --wiki names
        except (NotFoundError, UsageError) as error:
            note(str(error))
        engine = library.collection.engine.description
    reports.show_problems("Failed", report.failed, note)
    line = f'Imported {counted(report.imported)} into "{common.collection}" in the {engine}.'
    print_result(report.to_json(), line, common.as_json)
    raise typer.Exit(1 if report.failed else 0)


def register(app: typer.Typer) -> None:
    app.command()(export)
    app.command("import")(import_)
