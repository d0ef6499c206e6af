"""`indexer index`, `harvest`, `resolve` and `status`."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

from indexer.cli import options, reports
from indexer.cli.output import note, plain, print_json, print_line
from indexer.errors import UsageError

if TYPE_CHECKING:
    from indexer.api.indexing import SyncOptions
    from indexer.api.library import Library
    from indexer.sync.request import IndexReport, Removal


def _flag(name: str, help: str) -> Any:
    return typer.Option(name, help=help)


def _patterns(name: str, help: str) -> Any:
    return typer.Option(name, metavar="PATTERN", help=f"{help} Repeatable.")


@dataclass(frozen=True, slots=True)
class Syncing:
    """The options of a run, whatever its source."""

    dry_run: Annotated[bool, _flag("--dry-run", "List what would change; change nothing.")] = False
    retag: Annotated[bool, _flag("--retag", "Tag every document anew, from its stored text.")] = (
        False
    )
    settings: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Tagging settings, in TOML. Remembered.")
    ] = None
    min_weight: options.MinWeight = None
    vocabs: options.Vocabs = None
    forget_vocabs: Annotated[
        list[str] | None, options.option("--forget-vocab", "NAME", "Stop using a vocabulary.")
    ] = None
    encoder: Annotated[
        str | None,
        options.option("--encoder", "MODEL", "A sentence-transformers name or folder. Remembered."),
    ] = None
    forget_encoder: Annotated[bool, _flag("--forget-encoder", "Stop using the encoder.")] = False
    prune: Annotated[
        bool, _flag("--prune", "Also remove the documents of missing and empty folders.")
    ] = False
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Confirm a large removal.")] = False

    def keywords(self, as_json: bool, may_ask: bool = True) -> "SyncOptions":
        def list_change(action: str, id: str) -> None:
            if self.dry_run and not as_json:
                print_line(f"{action:9}{id}")

        return {
            "dry_run": self.dry_run,
            "retag": self.retag,
            "settings": self.settings,
            "min_weight": self.min_weight,
            "vocabs": self.vocabs or (),
            "forget_vocabs": self.forget_vocabs or (),
            "encoder": self.encoder,
            "forget_encoder": self.forget_encoder,
            "prune": self.prune,
            "confirm": self.yes or (may_ask and _ask),
            "on_change": list_change,
        }


@options.grouped()
def index(
    syncing: Syncing,
    columns: options.Columns,
    common: options.Common,
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="PATH...", help="Files and folders.")
    ] = None,
    exclude: Annotated[list[str] | None, _patterns("--exclude", "Leave out. Remembered.")] = None,
    unexclude: Annotated[list[str] | None, _patterns("--unexclude", "Forget a pattern.")] = None,
    metadata: options.Metadata = None,
    forget_metadata: Annotated[
        bool, _flag("--forget-metadata", "Stop using the catalogue of these paths.")
    ] = False,
    root: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The folder's name in ids. A known name is pointed at PATH."
        ),
    ] = None,
    watch: Annotated[bool, _flag("--watch", "Keep running, and follow the files.")] = False,
) -> None:
    """Tag and store documents. Run again, it brings the collection in step with the files."""

    chosen: dict[str, Any] = {
        "exclude": exclude or (),
        "unexclude": unexclude or (),
        "metadata": metadata,
        "forget_metadata": forget_metadata,
        "columns": columns.read_options(),
        "root": root,
        **syncing.keywords(common.as_json, may_ask=not watch),
    }
    if watch:
        with common.open() as library:
            _watch(library, library.watch(paths or (), **chosen), common)
    _run(common, lambda library: library.index(paths or (), **chosen))


def _watch(library: "Library", runs: Iterator["IndexReport"], common: options.Common) -> NoReturn:
    """Show a run only if it changed something, or its warnings differ from the last one's."""
    last_warnings = None
    note("Watching for changes. Ctrl-C stops it.")
    try:
        for report in runs:
            warnings = report.failed, report.unconfirmed, report.kept, report.questions
            changes = report.added + report.updated + report.moved + report.removed
            if changes or warnings != last_warnings:
                _show(library, report, common)
                sys.stdout.flush()
            last_warnings = warnings
    except KeyboardInterrupt:
        raise typer.Exit from None
    raise typer.Exit(1)  # none of the paths exists


@options.grouped()
def harvest(
    syncing: Syncing,
    columns: options.Columns,
    common: options.Common,
    address: Annotated[str, typer.Argument(metavar="URL", help="The repository's base URL.")],
    set: Annotated[str | None, options.option("--set", "SET", "Only this set.")] = None,
    prefix: Annotated[
        str | None,
        options.option("--prefix", "PREFIX", "oai_dc at first, or a MARC format. Remembered."),
    ] = None,
    full: Annotated[
        bool, _flag("--full", "List everything again, and remove what is no longer listed.")
    ] = False,
) -> None:
    """Tag and store the records of an OAI-PMH repository. Run again, it follows the changes."""

    chosen: dict[str, Any] = {"set": set, "prefix": prefix, "full": full}
    chosen |= {"columns": columns.read_options(), **syncing.keywords(common.as_json)}
    _run(common, lambda library: library.harvest(address, **chosen))


def _run(common: options.Common, run: Callable[["Library"], "IndexReport"]) -> None:
    with common.open() as library, reports.resumable():
        _show(library, report := run(library), common)
        if not (common.as_json or report.dry_run) and 0 < report.added == report.documents:
            reports.show_next_steps(library, common.url)
    raise typer.Exit(0 if report.ok else 1)


def _show(library: "Library", report: "IndexReport", common: options.Common) -> None:
    reports.show_warnings(library, report, common.url)
    print_json(report.to_json()) if common.as_json else reports.show_summary(report)


def _ask(removal: "Removal") -> bool:
    question = f'Remove {removal.count:,} of the {removal.total:,} documents of "{removal.root}"?'
    return sys.stdin.isatty() and sys.stderr.isatty() and typer.confirm(plain(question), err=True)


@options.grouped("wikis", "jobs")
def resolve(
    common: options.Common,
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="As `status` lists them.")],
    same: Annotated[bool, _flag("--same", "It is the earlier document.")] = False,
    different: Annotated[bool, _flag("--different", "It is another document.")] = False,
) -> None:
    """Say whether documents are the earlier ones they resemble. `status` lists the questions."""

    if same == different:
        raise UsageError("Give either --same or --different.")
    with common.open() as library:
        held_back = {it.id for it in library.status().questions if it.about == "withdrawal"}
        for id in ids:
            library.resolve(id, same=same)
            if common.as_json:
                print_json({"id": id, "same": same})
            elif id in held_back:
                print_line(f"{id} stays out." if same else f"The next run brings {id} in.")
            else:
                print_line(f"{id} {'now has' if same else 'does not get'} the corrections.")


@options.grouped("wikis", "jobs")
def status(common: options.Common) -> None:
    """Show a collection's size, folders and failed documents."""

    with common.open() as library:
        state = library.status()
        if common.as_json:
            print_json(state.to_json())
        else:
            reports.show_status(library, state, common.url)
        if not state.exists:
            note(f"It does not exist yet: run `{reports.command(library, 'index', 'PATH')}`.")


def register(app: typer.Typer) -> None:
    app.command()(index)
    app.command()(harvest)
    app.command()(resolve)
    app.command()(status)
