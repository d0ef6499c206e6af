"""`indexer tag` and `indexer eval`."""

from pathlib import Path
from typing import Annotated

import typer

from indexer.cli import options
from indexer.cli.output import note, note_failure, print_dataclass, print_json, print_line


def register(app: typer.Typer) -> None:
    app.command()(tag)
    app.command("eval")(evaluate)


@options.grouped("facet_columns")
def tag(
    columns: options.Columns,
    common: options.Common,
    paths: options.Paths,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the chains, query rounds and voting articles.")
    ] = False,
    settings: options.Settings = None,
    min_weight: options.MinWeight = None,
    vocabs: options.Vocabs = None,
    metadata: options.Metadata = None,
) -> None:
    """Print documents' tags, Wikipedia articles and categories. Stores nothing."""
    from indexer.api.tagging import tag_paths
    from indexer.cli.taggings import missing_wiki, show_tagging
    from indexer.documents.tree import Failure

    failed, untagged = False, set()
    for result in tag_paths(
        paths,
        columns=columns.read_options(),
        metadata=metadata,
        explain=explain,
        min_weight=min_weight,
        settings=settings,
        vocabs=vocabs or (),
        **common.keywords(),
    ):
        if isinstance(result, Failure):
            note_failure(result)
            failed = True
            continue
        if result.wiki is None and result.lang not in untagged:
            note(missing_wiki(result))
            untagged.add(result.lang)
        if common.as_json:
            print_dataclass(result)
        else:
            show_tagging(result)
    raise typer.Exit(failed)


@options.grouped("facet_columns")
def evaluate(
    columns: options.Columns,
    common: options.Common,
    gold: Annotated[
        Path,
        typer.Argument(metavar="GOLD", help="Records with tags, articles, categories or subjects."),
    ],
    k: Annotated[
        int | None,
        typer.Option(
            "-k",
            min=1,
            metavar="N",
            help="Labels compared. Default: 10; categories and subjects 5.",
        ),
    ] = None,
    settings: options.Settings = None,
    vocabs: options.Vocabs = None,
) -> None:
    """Measure the suggestions on your own labelled records."""
    from dataclasses import asdict

    from indexer.api import tagging

    evaluation = tagging.evaluate(
        gold,
        k=k,
        columns=columns.read_options(),
        settings=settings,
        vocabs=vocabs or (),
        **common.keywords(),
    )
    if not common.as_json:
        print_line(f"{'':18}{'records':>8}{'precision':>11}{'recall':>9}{'F1':>9}{'nDCG':>9}")
    for score in evaluation.scores:
        if common.as_json:
            print_json(asdict(score))
        else:
            figures = f"{score.records:8,}{score.precision:11.1%}{score.recall:9.1%}{score.f1:9.1%}"
            print_line(f"{f'{score.kind} at {score.k}':18}{figures}{score.ndcg:9.1%}")
    for failure in evaluation.failed:
        note_failure(failure)
    raise typer.Exit(bool(evaluation.failed))
