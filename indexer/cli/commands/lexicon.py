"""`indexer lexicon`: growing thematic lexicons, and reviewing them."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from indexer.cli import options
from indexer.cli.output import note, output_target, print_result

lexicon = typer.Typer(help="Grow thematic lexicons from seed terms.", no_args_is_help=True)
OneTheme = Annotated[str | None, typer.Argument(metavar="[THEME]", help="Default: all.")]
Term = Annotated[str, typer.Argument(metavar="TERM")]
Themes = Annotated[
    list[str] | None, typer.Argument(metavar="[THEME]...", help="Default: all that it has.")
]
Shown = Annotated[
    int | None, typer.Option("--limit", min=1, metavar="N", help="Default: 30, or all with --json.")
]
_SHOWN = 30
_BETWEEN_PATHS = "\0"  # no path holds it


def register(app: typer.Typer) -> None:
    app.add_typer(lexicon, name="lexicon")


class _SeveralPaths(TyperCommand):
    """Lets one --corpus take several paths, as a shell's wildcard gives them."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        joined: list[str] = []
        for arg in args:
            before_last, last = ["", "", *joined[-2:]][-2:]
            in_corpus = before_last == "--corpus" or last.startswith("--corpus=")
            if in_corpus and not arg.startswith("-"):
                joined[-1] += _BETWEEN_PATHS + arg
            else:
                joined.append(arg)
        return super().parse_args(ctx, joined)


def _count(help: str) -> Any:
    return typer.Option(metavar="N", min=1, help=help)


@lexicon.command(cls=_SeveralPaths)
@options.grouped()
def grow(
    common: options.Common,
    seeds: Annotated[
        Path | None,
        typer.Argument(metavar="[SEEDS]", help="A table of terms and themes. Default: stored."),
    ] = None,
    corpus: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATH...",
            help="Files, folders or collection:NAME. Each --corpus is one round. "
            "Default: the collection.",
        ),
    ] = None,
    terms: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Judge only the terms in this file.")
    ] = None,
    category: Annotated[
        list[str] | None,
        typer.Option(metavar="[THEME=]TITLE", help="Take seeds from a category. Repeatable."),
    ] = None,
    learner: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="ridge (default), or boosting: on the corpus alone."),
    ] = None,
    rounds: Annotated[int | None, _count("Rounds of boosting.")] = None,
    committee: Annotated[int | None, _count("Stumps in each round of boosting.")] = None,
    threshold: Annotated[
        float | None, typer.Option(metavar="P", help="The least probability to propose.")
    ] = None,
    limit: Annotated[int | None, _count("The most terms a round adds to one theme.")] = None,
    lang: Annotated[
        str | None, typer.Option(metavar="CODE", help="Default: the corpus's commonest language.")
    ] = None,
    add: Annotated[bool, typer.Option("--add", help="Keep the stored seeds too.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Store nothing.")] = False,
) -> None:
    """Learn the seeds' themes from a corpus, and propose further terms."""
    from indexer.cli.growth import report_growth, report_round
    from indexer.lexicons.settings import LexiconSettings

    chosen = options.given(
        learner=learner, rounds=rounds, committee=committee, threshold=threshold, limit=limit
    )
    settings = LexiconSettings(**chosen, lang=lang and lang.lower())
    library = common.open()
    note(f'Collection "{common.collection}" in the {library.collection.engine.description}.')
    growth = library.lexicons.grow(
        seeds,
        [paths.split(_BETWEEN_PATHS) for paths in corpus or ()],
        terms=terms,
        categories=category or (),
        settings=settings,
        add=add,
        dry_run=dry_run,
        on_round=report_round,
    )
    report_growth(growth, dry_run, common.as_json)


@lexicon.command()
@options.grouped("wikis", "jobs")
def show(common: options.Common, theme: OneTheme = None) -> None:
    """List the themes, or one theme's terms."""
    lexicons = common.open().lexicons
    rows: list[tuple[Any, str]]
    if theme:
        rows = [(x, f"{x.term}  ({x.status})") for x in lexicons.members(theme)]
    else:
        rows = [
            (x, f"{x.name}: {x.seeds} seeds, {x.accepted} accepted, {x.proposed} proposed")
            for x in lexicons.themes()
        ]
    _print(rows, common.as_json, "There are no terms yet. Start with `indexer lexicon grow SEEDS`.")


@lexicon.command()
@options.grouped("wikis", "jobs")
def proposals(common: options.Common, theme: OneTheme = None, limit: Shown = None) -> None:
    """List the proposed terms that wait for review, the likeliest first."""
    from indexer.cli.growth import proposal_line

    found = common.open().lexicons.proposals(theme)[: _shown(limit, common.as_json)]
    rows = [(x, f"{proposal_line(x)}\n      {x.example}".rstrip()) for x in found]
    _print(rows, common.as_json, "No term waits for review.")


@lexicon.command()
@options.grouped("wikis", "jobs")
def doubts(common: options.Common, theme: OneTheme = None, limit: Shown = None) -> None:
    """List the seeds by difficulty: wrong entries come first."""
    rows = []
    for seed in common.open().lexicons.doubtful_seeds(theme)[: _shown(limit, common.as_json)]:
        hint = f" (looks like {seed.suggested})" if seed.suggested else ""
        line = f"{seed.difficulty:.2f}  {seed.term}: {', '.join(seed.themes) or 'no theme'}{hint}"
        rows.append((seed, f"{line}\n      {seed.example}".rstrip()))
    _print(rows, common.as_json, "No seed waits for review.")


@lexicon.command()
@options.grouped("wikis", "jobs")
def accept(common: options.Common, term: Term, themes: Themes = None) -> None:
    """Confirm a term's themes, or add it to the themes named."""
    _print_term(term, common.open().lexicons.accept(term, themes or ()), common.as_json)


@lexicon.command()
@options.grouped("wikis", "jobs")
def reject(common: options.Common, term: Term, themes: Themes = None) -> None:
    """Take a term out of the themes named, or out of all."""
    _print_term(term, common.open().lexicons.reject(term, themes or ()), common.as_json)


@lexicon.command()
@options.grouped("wikis", "jobs")
def undo(common: options.Common, term: Term) -> None:
    """Forget what was decided about a term."""
    _print_term(term, common.open().lexicons.undo(term), common.as_json)


@lexicon.command()
@options.grouped("wikis", "jobs")
def apply(common: options.Common) -> None:
    """Work out every document's themes again, as after an interrupted run."""
    changed = common.open().lexicons.apply()
    print_result(
        {"changed": changed}, f"Documents whose themes changed: {changed:,}.", common.as_json
    )


@lexicon.command()
@options.grouped("wikis", "jobs", "as_json")
def export(
    common: options.Common,
    format: Annotated[str, typer.Option(metavar="NAME", help="csv or skos.")] = "csv",
    output: options.Output = None,
    reviewed: Annotated[
        bool, typer.Option("--reviewed", help="Leave out proposals that nobody has accepted.")
    ] = False,
    base_uri: Annotated[
        str | None, typer.Option(metavar="URI", help="What SKOS addresses start with.")
    ] = None,
) -> None:
    """Write the lexicons as CSV or SKOS."""
    target = output_target(output)
    count = common.open().lexicons.export(target, format, proposed=not reviewed, base_uri=base_uri)
    note(f"Entries exported: {count:,}.")


def _shown(limit: int | None, as_json: bool) -> int | None:
    return limit or (None if as_json else _SHOWN)


def _print(rows: list[tuple[Any, str]], as_json: bool, if_none: str) -> None:
    if not rows:
        note(if_none)
    for value, line in rows:
        print_result(asdict(value), line, as_json)


def _print_term(term: str, themes: list[str], as_json: bool) -> None:
    print_result(
        {"term": term, "themes": themes}, f"{term}: {', '.join(themes) or 'no theme'}", as_json
    )
