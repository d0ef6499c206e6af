"""`indexer wiki`: knowledge bases."""

from pathlib import Path
from typing import Annotated, Any

import typer

from indexer.cli import options
from indexer.cli.output import note, print_result

wiki = typer.Typer(help="Build and manage knowledge bases.", no_args_is_help=True)
Name = Annotated[
    str | None,
    typer.Option("--name", metavar="NAME", help="What to call it. Default: after the dump."),
]


def register(app: typer.Typer) -> None:
    app.add_typer(wiki, name="wiki")


@wiki.command()
@options.grouped("collection", "wikis")
def build(
    common: options.Common,
    dumps: Annotated[
        list[Path],
        typer.Argument(metavar="DUMP...", help="MediaWiki XML: plain, bz2, gz or xz; all parts."),
    ],
    name: Name = None,
    page_props: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The page_props SQL dump. Default: one beside DUMP."),
    ] = None,
    incomplete: Annotated[
        bool, typer.Option("--incomplete", help="Build even if parts of the dump are missing.")
    ] = False,
) -> None:
    """Build a knowledge base from a dump, and index its article sections."""
    from indexer.api.wikis import build_wiki, describe_wiki

    kb = build_wiki(
        dumps,
        name,
        page_props=page_props,
        incomplete=incomplete,
        url=common.url,
        jobs=common.jobs,
        progress=True,
    )
    _report(describe_wiki(kb), common.as_json)


@wiki.command()
@options.grouped("collection", "wikis")
def fetch(
    common: options.Common,
    code: Annotated[str, typer.Argument(metavar="CODE", help="A Wikipedia: simple, en, de, ...")],
    name: Name = None,
    mirror: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="A mirror of dumps.wikimedia.org. Default: INDEXER_MIRROR."
        ),
    ] = None,
) -> None:
    """Download a Wikipedia's latest dump, then build from it."""
    from indexer.api.wikis import describe_wiki, fetch_wiki

    kb = fetch_wiki(code, name, mirror=mirror, url=common.url, jobs=common.jobs, progress=True)
    _report(describe_wiki(kb), common.as_json)


@wiki.command("list")
@options.grouped("collection", "wikis", "url", "jobs")
def list_installed(common: options.Common) -> None:
    """Show the installed knowledge bases."""
    from indexer.api.wikis import list_wikis

    found = list_wikis()
    if not found:
        note("No knowledge base is installed. Get one with `indexer wiki fetch simple`.")
    for described in found:
        print_result(described, _summary(described), common.as_json)


@wiki.command()
@options.grouped("collection", "wikis", "jobs")
def remove(
    common: options.Common,
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="A name, or NAME@HASH for one earlier version.")
    ],
) -> None:
    """Remove a knowledge base, its section index and its downloaded dump."""
    from indexer.api.wikis import remove_wiki

    removal = remove_wiki(name, url=common.url)
    print_result(removal._asdict(), f"Removed {', '.join(removal.removed)}.", common.as_json)
    for collection in removal.collections:
        note(
            f'The collection "{collection}" was tagged with it. Build it again from the same dump, '
            f"or run `indexer index --retag --collection {collection} --wiki WIKI`."
        )


@wiki.command()
@options.grouped()
def related(
    common: options.Common,
    terms: Annotated[
        list[str] | None, typer.Argument(metavar="[A B]", help="Two terms or titles.")
    ] = None,
    pairs: Annotated[
        Path | None, typer.Option(metavar="FILE", help='JSON Lines or CSV with "a" and "b".')
    ] = None,
) -> None:
    """Give the relatedness of two terms or titles, from 0 to 1."""
    if len(terms or ()) != (0 if pairs else 2):
        raise typer.BadParameter("give two terms, or --pairs FILE.")
    from indexer.api.relatedness import read_pairs, related_pairs

    asked = read_pairs(pairs) if pairs else [(terms[0], terms[1])] if terms else []
    for pair in related_pairs(asked, **common.keywords()):
        print_result(pair, f"{pair['score']:.3f}  {pair['a']} – {pair['b']}", common.as_json)


def _report(described: dict[str, Any], as_json: bool) -> None:
    print_result(described, _summary(described), as_json)
    if not as_json:
        note(f"Next: indexer index FOLDER --wiki {described['name']}")


def _summary(wiki: dict[str, Any]) -> str:
    from indexer.disk import format_size

    name = f"{wiki['name']}@{wiki['hash']}"
    if "error" in wiki:
        return f"{name}\n  {wiki['error']}"
    earlier = "" if wiki.get("current", True) else ", an earlier version"
    counts = (
        "articles", "sections", "pages_without_text", "categories", "redirects",
        "disambiguation_pages", "portals", "links",
    )  # fmt: skip
    found = ", ".join(f"{wiki[key]:,} {key.replace('_', ' ')}" for key in counts if wiki[key])
    lines = [f"{name} ({wiki['lang']}, {format_size(wiki['bytes'])}{earlier})", found]
    if wiki["rebuild_adds"]:
        lines.append(f"Only a rebuild would add: {', '.join(wiki['rebuild_adds'])}.")
    return "\n  ".join(lines)
