"""`indexer shelves`: the bookshelf."""

from typing import TYPE_CHECKING, Annotated

import typer

from indexer.cli import options
from indexer.cli.output import note, print_json, styled

if TYPE_CHECKING:
    from indexer.api.shelves import Shelf

shelves = typer.Typer(help="Arrange a collection on shelves by topic.", no_args_is_help=True)


def register(app: typer.Typer) -> None:
    app.add_typer(shelves, name="shelves")


@shelves.command()
@options.grouped("jobs")
def build(
    common: options.Common,
    tau1: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="A map grows until its error is under this share."),
    ] = None,
    tau2: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="A cell is divided while its error is above this."),
    ] = None,
    shelf_size: Annotated[
        int | None, typer.Option(metavar="N", help="Divide only cells with more documents.")
    ] = None,
    max_cells: Annotated[
        int | None, typer.Option(metavar="N", help="The most cells in one map.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Try another arrangement.")] = None,
) -> None:
    """Train the bookshelf, and give every document its shelf."""
    from indexer.shelves.settings import ShelfSettings

    settings = ShelfSettings(
        **options.given(tau1=tau1, tau2=tau2, shelf_size=shelf_size, max_cells=max_cells, seed=seed)
    )
    library = common.open()
    engine, own = library.collection.engine, library.collection.profile().wikis
    names = ", ".join(wiki.name for wiki in own.values()) or "none"
    note(f'Collection "{common.collection}" in the {engine.description}. Knowledge base: {names}.')
    top = library.shelves.build(settings)
    ends = [shelf for shelf in top.walk() if shelf.id and not shelf.children]
    levels = max((len(shelf.breadcrumbs) for shelf in ends), default=0)
    if common.as_json:
        facts = {"collection": common.collection, "documents": top.count}
        counts = {"cells": len(top.children), "shelves": len(ends), "levels": levels}
        print_json({**facts, **counts, "seconds": top.seconds})
    elif top.count:
        _print_tree(top.children, levels=1)
    if top.count:
        note(f"Documents: {top.count:,}. Shelves: {len(ends):,}. Levels: {levels}.")
        note(f"Seconds: {', '.join(f'{phase} {n:.1f}' for phase, n in top.seconds.items())}.")
    else:
        note("The collection is empty, so there is nothing to shelve.")


@shelves.command()
@options.grouped("jobs")
def show(
    common: options.Common,
    cell: Annotated[
        str, typer.Argument(metavar="[CELL]", help="An id or a label. Default: the top.")
    ] = "",
    depth: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Levels to print. Default: all.")
    ] = None,
    typical: Annotated[
        int, typer.Option(min=0, max=10, metavar="N", help="Typical documents for each shelf.")
    ] = 2,
) -> None:
    """Print the tree of cells; with --json, each document's path."""

    bookshelf = common.open().shelves
    if common.as_json:
        for place in bookshelf.placements(cell):
            print_json({"id": place.id, "path": place.path, "labels": place.labels})
        return
    top = bookshelf.show(cell, depth=depth, typical=typical)
    if not top.count:
        note("There is no document here.")
    _print_tree([top] if top.id else top.children)


def _print_tree(cells: list["Shelf"], indent: str = "", levels: int | None = None) -> None:
    for cell in cells:
        label = styled(cell.label, bold=not indent)
        typer.echo(f"{indent}{cell.id}  {label} {styled(f'({cell.count:,})', dim=True)}")
        if cell.children and levels != 1:
            _print_tree(cell.children, indent + "  ")
            continue
        for document in cell.typical:
            title = " ".join(document.title.split())[:80] or document.id
            typer.echo(styled(f"{indent}    · {title}", dim=True))
