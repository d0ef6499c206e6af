"""`indexer train` and `indexer suggest`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from indexer.cli import options
from indexer.cli.commands.vocab import Name
from indexer.cli.options import option
from indexer.cli.output import note_failure, print_json, print_line, styled

if TYPE_CHECKING:
    from indexer.api.suggesting import Suggested
    from indexer.api.training import TrainingReport
    from indexer.subjects.calibration import AtCut

_LISTED = 10


def register(app: typer.Typer) -> None:
    app.command()(train)
    app.command()(suggest)


@options.grouped("facet_columns", "wikis")
def train(
    columns: options.Columns,
    common: options.Common,
    context: typer.Context,
    name: Name,
    records: Annotated[
        list[Path] | None,
        typer.Argument(metavar="RECORDS...", help="Records with subjects, or Annif's corpora."),
    ] = None,
    metadata: options.Metadata = None,
) -> None:
    """Train a vocabulary on records or a collection with subjects."""
    from indexer.api.training import train_vocabulary

    source = context.get_parameter_source("collection")
    report = train_vocabulary(
        name,
        records or (),
        collection=None if records and source and source.name == "DEFAULT" else common.collection,
        columns=columns.read_options(),
        metadata=metadata,
        url=common.url,
        jobs=common.jobs,
    )
    for failure in report.failed:
        note_failure(failure)
    if common.as_json:
        print_json(report.to_json())
    else:
        _show_training(report)
    raise typer.Exit(bool(report.failed))


def _figures(it: "AtCut") -> str:
    return f"precision {it.precision:.0%}, recall {it.recall:.0%}"


def _show_training(report: "TrainingReport") -> None:
    training = report.training
    assert training
    expected = training.expected
    print_line(
        f"Trained {report.vocabulary} on {training.records:,} records with "
        f"{training.subjects:,} distinct subjects."
    )
    print_line(f"Tested on {expected.held_out:,} of them, held out (nDCG@5 {expected.ndcg:.1%}):")
    print_line(f"  at the cut of {expected.default.cut:.2f}: {_figures(expected.default)}")
    if precise := expected.precise:
        print_line(f"  with --min-weight {precise.cut:.2f}: {_figures(precise)}")
    else:
        print_line("  no cut gives 80% precision")
    if report.skipped:
        print_line(f"Records with no subject of this vocabulary: {report.skipped:,}.")
    if report.other_sources:
        counts = (f"{code} ({n:,})" for code, n in report.other_sources.most_common(_LISTED))
        print_line(f"Subjects of other vocabularies: {', '.join(counts)}.")
    if report.unknown:
        print_line(f"Subjects that it lacks, or has several concepts for: {len(report.unknown):,}.")
        for subject, count in report.unknown.most_common(_LISTED):
            print_line(f"{count:7,}  {subject}")
        if len(report.unknown) > _LISTED:
            print_line("--json lists them all.")


@options.grouped("facet_columns", "collection", "wikis", "url")
def suggest(
    columns: options.Columns,
    common: options.Common,
    name: Name,
    paths: options.Paths,
    limit: Annotated[int, option("--limit", "N", "The most subjects for a document.", min=1)] = 10,
    min_weight: options.MinWeight = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the words and similar records behind each.")
    ] = False,
    settings: options.Settings = None,
    metadata: options.Metadata = None,
) -> None:
    """Print documents' subjects from one vocabulary. Needs no knowledge base."""
    from indexer.api.suggesting import suggest_subjects
    from indexer.documents.tree import Failure

    failed = False
    for result in suggest_subjects(
        name,
        paths,
        limit=limit,
        min_weight=min_weight,
        explain=explain,
        settings=settings,
        columns=columns.read_options(),
        metadata=metadata,
        jobs=common.jobs,
    ):
        if isinstance(result, Failure):
            note_failure(result)
            failed = True
        elif common.as_json:
            print_json(result.to_json())
        else:
            _show_subjects(result)
    raise typer.Exit(failed)


def _show_subjects(result: "Suggested") -> None:
    id = f"  {styled(result.id, dim=True)}" if result.title else ""
    typer.echo(styled(result.title or result.id, bold=True) + id)
    for number, it in enumerate(result.subjects):
        notation = f"{it.notation} " if it.notation else ""
        name = styled(notation + it.name.removeprefix(notation))
        typer.echo(f"  {it.probability:.2f}  {name}  {styled(it.uri, dim=True)}")
        for reason in (result.reasons or [])[number : number + 1]:
            for heading, items in (("words", reason.words), ("like", reason.records)):
                if items:
                    print_line(f"{'':8}{heading}: {' · '.join(items)}")
    if not result.subjects:
        print_line("  No subject passes the cut. --min-weight 0 shows the candidates.")
    print_line()
