"""`indexer serve`: the web application and the HTTP API."""

import os
from typing import Annotated

import typer

from indexer.cli import options
from indexer.cli.output import note


def register(app: typer.Typer) -> None:
    app.command()(serve)


@options.grouped("as_json")
def serve(
    common: options.Common,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but loopback needs a token.")
    ] = "127.0.0.1",
    token: Annotated[
        str | None,
        typer.Option(
            "--token",
            metavar="TOKEN",
            envvar="INDEXER_TOKEN",
            help="Allows everything. The variable keeps it out of the process list.",
        ),
    ] = None,
    public: Annotated[
        bool, typer.Option("--public", help="Show metadata and labels without the token.")
    ] = False,
    public_text: Annotated[
        bool, typer.Option("--public-text", help="With --public: also text, snippets, originals.")
    ] = False,
    public_column: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="With --public: also this column. Repeatable."),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name by which browsers reach the server. Repeatable."),
    ] = None,
    max_upload: Annotated[int, typer.Option(metavar="MB", help="The largest upload.")] = 100,
) -> None:
    """Serve the web application, the HTTP API and Annif's API."""
    from indexer.web.server import Server
    from indexer.web.settings import ServerSettings
    from indexer.web.startup import get_ready

    # A reader should hear soon that the search server is down. An indexing run can wait longer.
    os.environ.setdefault("INDEXER_RETRY_SECONDS", "10")
    hosts, columns = tuple(allow_host or ()), tuple(public_column or ())
    settings = ServerSettings(token, public, public_text, hosts, max_upload, columns)
    with common.open() as library:
        server = Server(library, settings, host, port)
        for line in get_ready(library, settings):
            note(line)
        note(f"Serving {server.url}/ with the API's docs at {server.url}/api/docs. Ctrl-C stops.")
        server.run()
