"""`indexer collections`."""

import typer

from indexer.cli import options
from indexer.cli.output import note, print_result


@options.grouped("collection", "wikis", "jobs")
def collections(common: options.Common) -> None:
    """List the collections."""
    from indexer.api.library import list_collections

    if not (found := list_collections(common.url)):
        note("There is no collection yet. Make one with `indexer index PATH`.")
    for it in found:
        count = it["documents"]
        size = "from another release" if count is None else f"documents: {count:,}"
        wikis, roots = ", ".join(it["wikis"].values()), ", ".join(it["roots"])
        facts = f"{size}; knowledge bases: {wikis or 'none'}; roots: {roots or 'none'}"
        print_result(it, f"{it['name']}  ({facts})", common.as_json)


def register(app: typer.Typer) -> None:
    app.command()(collections)
