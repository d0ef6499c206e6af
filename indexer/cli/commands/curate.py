"""`indexer remove`, `indexer restore` and `indexer correct`."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from indexer.cli import options, reports
from indexer.cli.commands.review import describe_change
from indexer.cli.output import note, print_json, print_line, print_result
from indexer.errors import NotFoundError, UsageError

if TYPE_CHECKING:
    from indexer.labels.schemes import Schemes
    from indexer.store.entry import Entry

Ids = Annotated[list[str], typer.Argument(metavar="ID...", help="As `search` shows them.")]


@options.grouped("wikis", "jobs")
def remove(
    common: options.Common,
    ids: Ids,
    erase: Annotated[
        bool, typer.Option("--erase", help="Keep none of the text. An upload is gone for good.")
    ] = False,
) -> None:
    """Withdraw documents. They stay out until restored; their files are not touched."""

    with common.open() as library:

        def withdraw(id: str) -> str:
            library.remove(id, erase=erase)
            back = reports.command(library, "restore", id, url=common.url)
            return f"Erased {id}." if erase else f"Withdrew {id}. To bring it back: {back}"

        _for_each(ids, withdraw, "withdrawn", common.as_json)


@options.grouped("wikis", "jobs")
def restore(common: options.Common, ids: Ids) -> None:
    """Bring back documents that `remove` withdrew."""

    with common.open() as library:

        def bring_back(id: str) -> str:
            entry = library.restore(id)
            return f"Restored {entry.id}." if entry else f"Index its file to bring {id} back."

        _for_each(ids, bring_back, "restored", common.as_json)


def _for_each(ids: list[str], act: Callable[[str], str], outcome: str, as_json: bool) -> None:
    failures = 0
    for id in ids:
        try:
            message = act(id)
        except NotFoundError as error:
            note(f"Error: {error}")
            failures += 1
            continue
        print_result({"id": id, outcome: True}, message, as_json)
    raise typer.Exit(1 if failures else 0)


def _labels(name: str, help: str) -> Any:
    return typer.Option(name, metavar="LABEL", help=f"{help} Repeatable.")


@options.grouped("wikis", "jobs")
def correct(
    common: options.Common,
    id: Annotated[str | None, typer.Argument(metavar="[ID]", help="As `search` shows it.")] = None,
    add: Annotated[list[str] | None, _labels("--add", "Add a label.")] = None,
    accept: Annotated[list[str] | None, _labels("--accept", "Confirm a suggestion.")] = None,
    reject: Annotated[list[str] | None, _labels("--reject", "Take a label off.")] = None,
    undo: Annotated[list[str] | None, _labels("--undo", "Forget a correction.")] = None,
    reviewed: Annotated[
        bool | None,
        typer.Option("--reviewed/--not-reviewed", help="Mark the document as reviewed, or not."),
    ] = None,
    search: Annotated[
        str | None, options.option("--search", "QUERY", "Add or reject on all that match in full.")
    ] = None,
    filter: options.Filters = None,
    sheet: Annotated[
        Path | None, options.option("--from", "FILE", "Load a sheet from `export --format review`.")
    ] = None,
    undo_bulk: Annotated[
        str | None, options.option("--undo-bulk", "CHANGE", "Take back a --search or --from.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only count what --search or --from would change.")
    ] = False,
) -> None:
    """Accept, reject or add labels. It takes a document, a search result or a sheet.

    A LABEL is a tag's words, or KIND:NAME as in article:Jazz. An ID alone shows its labels.
    """
    is_search = search is not None or bool(filter)
    given = {"add": add, "reject": reject, "accept": accept, "undo": undo, "reviewed": reviewed}
    asked: dict[str, Any] = {name: it for name, it in given.items() if it not in (None, [])}
    if sum((id is not None, is_search, sheet is not None, undo_bulk is not None)) != 1:
        raise UsageError("Give one of: an ID, --search or --filter, --from, --undo-bulk.")
    if id is None and (wrong := asked.keys() - ({"add", "reject"} if is_search else set())):
        raise UsageError(f"--{min(wrong)} needs an ID.")
    if dry_run and not (is_search or sheet):
        raise UsageError("--dry-run goes with --search, --filter or --from.")
    with common.open() as library:
        if id is not None:
            entry = library.correct(id, **asked) if asked else library.get(id, text=False)
            _show_labels(entry, library.schemes(), common.as_json)
            return
        if undo_bulk is not None:
            change = library.review.undo(undo_bulk)
        elif sheet:
            change = library.review.load_sheet(sheet, dry_run=dry_run)
        else:
            request = options.search_request(search or "", filter or ())
            change = library.review.correct_all(request, **asked, dry_run=dry_run)
        back = reports.command(library, "correct", "--undo-bulk", change.id, url=common.url)
    if common.as_json:
        print_json(asdict(change))
    elif not change.documents:
        print_line("There was nothing to change.")
    else:
        outcome = "Would be stored" if dry_run else "Stored" if undo_bulk is None else "Undone"
        print_line(f"{outcome}, on {describe_change(change)}.")
        if change.id and undo_bulk is None:
            print_line(f"To take it back: {back}")


def _show_labels(entry: "Entry", schemes: "Schemes", as_json: bool) -> None:
    if as_json:
        print_json({name: it for name, it in entry.describe().items() if name != "text"})
        return
    print_line(f"{entry.id}  {entry.document.title}".rstrip())
    for scheme in schemes:
        names = [
            x.name + f" ({x.origin})" * (x.origin != "suggested")
            for x in entry.meaning.of(scheme.name)
        ]
        if names or scheme not in schemes.others:
            print_line(f"  {scheme.list_name.capitalize() + ':':11} {'; '.join(names) or 'none'}")
    if rejected := [f"{c.kind}:{c.title}" for c in entry.corrections if c.action == "reject"]:
        print_line(f"  {'Rejected:':12}{'; '.join(rejected)}")
    if reviewed := entry.describe()["reviewed_at"]:
        print_line(f"  {'Reviewed:':12}{reviewed}")


def register(app: typer.Typer) -> None:
    app.command()(remove)
    app.command()(restore)
    app.command()(correct)
