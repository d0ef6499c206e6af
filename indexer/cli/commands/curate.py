"""`indexer remove`, `indexer restore` and `indexer correct`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from indexer.cli import options, reports
from indexer.cli.output import note, print_json, print_line
from indexer.errors import NotFoundError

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
def restore(
    common: options.Common,
    ids: Ids,
) -> None:
    """Bring back documents that `remove` withdrew."""

    with common.open() as library:

        def bring_back(id: str) -> str:
            entry = library.restore(id)
            return f"Restored {entry.id}." if entry else f"The next `index` brings {id} back."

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
        print_json({"id": id, outcome: True}) if as_json else print_line(message)
    raise typer.Exit(1 if failures else 0)


def _labels(name: str, help: str) -> Any:
    return typer.Option(name, metavar="LABEL", help=f"{help} Repeatable.")


@options.grouped("wikis", "jobs")
def correct(
    common: options.Common,
    id: Annotated[str, typer.Argument(metavar="ID", help="As `search` shows it.")],
    add: Annotated[list[str] | None, _labels("--add", "Add a label.")] = None,
    reject: Annotated[list[str] | None, _labels("--reject", "Take a label off.")] = None,
    undo: Annotated[list[str] | None, _labels("--undo", "Forget a correction.")] = None,
) -> None:
    """Correct a document's labels, or with no option show them.

    A LABEL is a tag's words, or KIND:NAME as in article:Jazz.
    """

    with common.open() as library:
        if add or reject or undo:
            entry = library.correct(id, add=add or (), reject=reject or (), undo=undo or ())
        else:
            entry = library.get(id, text=False)
    if common.as_json:
        print_json({name: value for name, value in entry.describe().items() if name != "text"})
    else:
        _show_labels(entry, library.schemes())


def _show_labels(entry: "Entry", schemes: "Schemes") -> None:
    print_line(f"{entry.id}  {entry.document.title}".rstrip())
    for scheme in schemes:
        names = [x.name + " (added)" * (x.origin == "added") for x in entry.meaning.of(scheme.name)]
        if names or scheme not in schemes.others:
            print_line(f"  {scheme.list_name.capitalize() + ':':11} {'; '.join(names) or 'none'}")
    if rejected := [f"{c.kind}:{c.title}" for c in entry.corrections if c.action == "reject"]:
        print_line(f"  {'Rejected:':12}{'; '.join(rejected)}")


def register(app: typer.Typer) -> None:
    app.command()(remove)
    app.command()(restore)
    app.command()(correct)
