"""`indexer kibana`: the dashboard."""

from typing import Annotated

import typer

from indexer.cli import options
from indexer.cli.output import note, print_json, print_line
from indexer.locations import DEFAULT_COLLECTION


def register(app: typer.Typer) -> None:
    app.command()(kibana)


def kibana(
    url: Annotated[
        str, typer.Argument(metavar="URL", help="Kibana's address, perhaps with USER:PASSWORD@.")
    ],
    collection: options.Collection = DEFAULT_COLLECTION,
    space: Annotated[
        str | None, typer.Option("--space", metavar="ID", help="The Kibana space.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace what is there, with any edits.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Install a collection's dashboard in Kibana."""
    from indexer.api.kibana import install_kibana

    done = install_kibana(url, collection, space, overwrite)
    if as_json:
        print_json(vars(done))
        return
    for name in done.installed:
        note(f"Installed {name}")
    if done.kept:
        note(f"Kept {len(done.kept)} objects that were there already; --overwrite resets them.")
    print_line(done.dashboard_url)
