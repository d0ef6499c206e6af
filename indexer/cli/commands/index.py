"""`indexer index` and `indexer status`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from indexer.cli import options, reports
from indexer.cli.output import note, plain, print_json, print_line

if TYPE_CHECKING:
    from indexer.sync.request import Removal


def _flag(name: str, help: str) -> Any:
    return typer.Option(name, help=help)


def _patterns(name: str, help: str) -> Any:
    return typer.Option(name, metavar="PATTERN", help=f"{help} Repeatable.")


@options.grouped()
def index(
    columns: options.Columns,
    common: options.Common,
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="PATH...", help="Files and folders.")
    ] = None,
    dry_run: Annotated[bool, _flag("--dry-run", "List what would change; change nothing.")] = False,
    retag: Annotated[
        bool, _flag("--retag", "Tag every document anew, from its stored text.")
    ] = False,
    settings: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Tagging settings, in TOML. Remembered.")
    ] = None,
    min_weight: options.MinWeight = None,
    vocabs: options.Vocabs = None,
    forget_vocabs: Annotated[
        list[str] | None, options.option("--forget-vocab", "NAME", "Stop using a vocabulary.")
    ] = None,
    exclude: Annotated[list[str] | None, _patterns("--exclude", "Leave out. Remembered.")] = None,
    unexclude: Annotated[list[str] | None, _patterns("--unexclude", "Forget a pattern.")] = None,
    metadata: options.Metadata = None,
    forget_metadata: Annotated[
        bool, _flag("--forget-metadata", "Stop using the catalogue of these paths.")
    ] = False,
    root: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Name a new root, or point a known one at PATH."),
    ] = None,
    prune: Annotated[
        bool, _flag("--prune", "Also remove the documents of missing and empty folders.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Confirm a large removal.")] = False,
) -> None:
    """Tag and store documents. Run again, it brings the collection in step with the files."""

    def list_change(action: str, id: str) -> None:
        if dry_run and not common.as_json:
            print_line(f"{action:9}{id}")

    library = common.open()
    with library, reports.resumable():
        report = library.index(
            paths or (),
            dry_run=dry_run,
            retag=retag,
            settings=settings,
            min_weight=min_weight,
            vocabs=vocabs or (),
            forget_vocabs=forget_vocabs or (),
            exclude=exclude or (),
            unexclude=unexclude or (),
            metadata=metadata,
            forget_metadata=forget_metadata,
            columns=columns.read_options(),
            root=root,
            prune=prune,
            confirm=yes or _ask,
            on_change=list_change,
        )
        reports.show_warnings(library, report)
        if common.as_json:
            print_json(report.to_json())
        else:
            reports.show_summary(report)
            if not dry_run and 0 < report.added == report.documents:
                reports.show_next_steps(library, common.url)
    raise typer.Exit(0 if report.ok else 1)


def _ask(removal: "Removal") -> bool:
    question = f'Remove {removal.count:,} of the {removal.total:,} documents of "{removal.root}"?'
    return sys.stdin.isatty() and sys.stderr.isatty() and typer.confirm(plain(question), err=True)


@options.grouped("wikis", "jobs")
def status(
    common: options.Common,
) -> None:
    """Show a collection's size, knowledge bases, roots and failed documents."""

    with common.open() as library:
        state = library.status()
        if common.as_json:
            print_json(state.to_json())
        else:
            reports.show_status(library, state)
        if not state.exists:
            note(f"It does not exist yet: run `{reports.command(library, 'index', 'PATH')}`.")


def register(app: typer.Typer) -> None:
    app.command()(index)
    app.command()(status)
