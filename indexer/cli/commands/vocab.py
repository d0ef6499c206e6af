"""`indexer vocab`: loading and managing a library's own vocabularies."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from indexer.cli import options
from indexer.cli.options import option
from indexer.cli.output import note, print_result

if TYPE_CHECKING:
    from indexer.api.vocabularies import VocabularyInfo

Name = Annotated[str, typer.Argument(metavar="NAME", help="The vocabulary.")]
vocab = typer.Typer(help="Load and manage your own vocabularies.", no_args_is_help=True)


def register(app: typer.Typer) -> None:
    app.add_typer(vocab, name="vocab")


def _show(it: "VocabularyInfo", as_json: bool) -> None:
    edition = it.edition
    facts = [
        f"{edition.concepts:,} {'classes' if edition.is_classification else 'concepts'}",
        f"labels in {', '.join(edition.languages)}",
        *[f"{edition.deprecated:,} deprecated"] * bool(edition.deprecated),
        *[f"{edition.tied:,} tied to Wikipedia"] * bool(edition.tied),
        f"trained on {it.training.records:,} records" if it.training else "not trained",
    ]
    print_result(it.to_json(), f"{it.name}  ({'; '.join(facts)})", as_json)


@vocab.command()
@options.grouped("collection", "wikis", "url", "jobs")
def load(
    common: options.Common,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="SKOS, or Annif's TSV or CSV.")],
    name: Annotated[str, option("--name", "NAME", "What commands and filters call it.")],
    lang: Annotated[str | None, option("--lang", "CODE", "For labels that state none.")] = None,
    code: Annotated[str | None, option("--code", "CODE", "Its source code, for MARC's $2.")] = None,
) -> None:
    """Load a vocabulary, or a newer edition, which keeps what was learned."""
    from indexer.api.vocabularies import load_vocabulary

    _show(loaded := load_vocabulary(file, name, lang=lang, code=code), common.as_json)
    if not (loaded.training or common.as_json):
        note(f"Next: `indexer train {name} RECORDS`, or at once `indexer suggest {name} PATH`.")


@vocab.command("list")
@options.grouped("collection", "wikis", "url", "jobs")
def list_all(common: options.Common) -> None:
    """List the vocabularies."""
    from indexer.api.vocabularies import list_vocabularies

    if not (found := list_vocabularies()):
        note("There is no vocabulary yet. Load one with `indexer vocab load FILE --name NAME`.")
    for it in found:
        _show(it, common.as_json)


@vocab.command()
@options.grouped("collection", "wikis", "url", "jobs")
def remove(common: options.Common, name: Name) -> None:
    """Delete a vocabulary and its model. Collections keep their labels and corrections."""
    from indexer.api.vocabularies import remove_vocabulary

    remove_vocabulary(name)
    print_result({"removed": name}, f"Removed {name}.", common.as_json)


@vocab.command()
@options.grouped("wikis", "jobs")
def gaps(
    common: options.Common,
    name: Name,
    limit: Annotated[int, option("--limit", "N", "How many to list.", min=1)] = 50,
) -> None:
    """List a collection's frequent tags that match no concept."""
    from indexer.api.vocabularies import vocabulary_gaps

    if not (found := vocabulary_gaps(name, common.collection, limit=limit, url=common.url)):
        note("No frequent tag lacks a concept.")
    for gap in found:
        print_result(asdict(gap), f"{gap.documents:7,}  {gap.tag}", common.as_json)
