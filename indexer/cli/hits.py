"""Search results and facets, laid out for a terminal."""

import shlex
import shutil
import textwrap

import typer

from indexer.cli.output import counted, note, plain, print_line, styled
from indexer.search.results import FacetValue, Hit, SearchResult
from indexer.spans import Span, pieces

_INDENT = " " * 4
_MAX_WIDTH, _BAR = 100, 24
_VALUES_SHOWN = 6
_REASONS = {
    "title": "the title",
    "identifier": "identified by {}",
    "words": "has {}",
    "label": "labelled {}",
    "author": "by {}",
    "concept": "about {}",
    "mention": "mentions {}",
    "related": "related: {}",
    "meaning": "close in meaning",
}


def show_result(result: SearchResult, offset: int) -> None:
    if result.did_you_mean:
        print_line(f"Did you mean: {result.did_you_mean}")
    summary = counted(result.total)
    shown = sum(not hit.partial for hit in result.hits)
    are_mixed = any(hit.partial for hit in result.hits[:shown])
    if are_mixed or (offset and result.near_misses):
        summary += f" and {counted(result.near_misses, 'near miss', 'es')}"
    elif 0 < shown < result.total:
        summary += f", showing {offset + 1:,} to {offset + shown:,}"
    print_line("".join([summary, *(f" · {x.facet} {x.label}" for x in result.filters)]) + "\n")
    for rank, hit in enumerate(result.hits, offset + 1):
        if rank == offset + shown + 1 and not are_mixed:
            typer.echo(styled("Near misses", bold=True) + "\n")
        _show_hit(rank, hit, are_mixed and hit.partial)
    # A facet with one value for all hits narrows nothing.
    useful = {
        name.removeprefix("column:"): values
        for name, values in result.facets.items()
        if any(value.count < result.total or value.has_children for value in values)
    }
    margin = max(map(len, useful), default=0) + 2
    for name, values in useful.items():
        counts = ", ".join(f"{x.label} ({x.count:,})" for x in values[:_VALUES_SHOWN])
        typer.echo(styled(name.ljust(margin), bold=True) + _wrapped(counts, [], " " * margin))


def _show_hit(rank: int, hit: Hit, is_marked: bool) -> None:
    title = _wrapped(hit.title or hit.id, hit.title_highlights, _INDENT, bold=True)
    typer.echo(f"{rank:>2}. {title}")
    page = hit.page and f"page {hit.page}"
    facts = [hit.title and hit.id, "; ".join(hit.authors[:3]), hit.year, hit.section, page]
    facts.append(is_marked and "near miss")
    if any(facts):
        _indented(" · ".join(str(fact) for fact in facts if fact), [], dim=True)
    if hit.snippet:
        _indented(hit.snippet, hit.highlights)
    if reasons := [_REASONS[x.kind].format(", ".join(x.values)) for x in hit.why]:
        _indented("Why: " + "; ".join(reasons), [], dim=True)
    print_line()


def _indented(text: str, highlights: list[Span], dim: bool = False) -> None:
    typer.echo(_INDENT + _wrapped(text, highlights, _INDENT, dim=dim))


def _wrapped(
    text: str, highlights: list[Span], indent: str, bold: bool = False, dim: bool = False
) -> str:
    width = max(20, min(shutil.get_terminal_size().columns, _MAX_WIDTH) - len(indent))
    lines, start = [], 0
    for line in textwrap.wrap(plain(text), width, expand_tabs=False, drop_whitespace=False):
        end = start + len(line)
        spans = [(max(a - start, 0), b - start) for a, b in highlights if a < end and b > start]
        runs = list(pieces(line.rstrip(), spans))
        if runs and not runs[0][1]:
            runs[0] = runs[0][0].lstrip(), False
        lines.append(
            "".join(
                styled(run, bold=bold or lit, dim=dim, color="yellow" if lit else None)
                for run, lit in runs
            )
        )
        start = end
    return f"\n{indent}".join(filter(None, lines))


def show_categories(kind: str, parent: str | None, children: list[FacetValue]) -> None:
    filter, tree = ("category", "") if kind == "category" else ("subject", f"--kind {kind} ")
    if not children:
        note(
            f"{parent} has no narrower categories. To list its documents: "
            f"indexer search --{filter} {shlex.quote(parent)}"
            if parent
            else f"No document has a {filter}."
        )
        return
    most = children[0].count
    for child in children:
        bar = "█" * max(1, round(_BAR * child.count / most))
        line = f"{child.count:>{len(f'{most:,}')},}  {styled(bar.ljust(_BAR), dim=True)}  "
        typer.echo(line + plain(child.label) + (" ›" if child.has_children else ""))
    if deeper := next((child for child in children if child.has_children), None):
        note(f"\n› has narrower ones: indexer facets {tree}{shlex.quote(deeper.value)}")
