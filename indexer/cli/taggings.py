"""Showing a document's labels, and the reasons for them, on a terminal."""

import shutil
import textwrap
from collections.abc import Iterable
from itertools import groupby

import typer

from indexer.cli.output import print_line, styled
from indexer.language.detection import UNKNOWN
from indexer.tagging.result import Explanation, Tagging

_LABEL_WIDTH = 14


def missing_wiki(tagging: Tagging) -> str:
    lack = "has subjects only" if tagging.subjects else "is not tagged"
    if tagging.lang == UNKNOWN:
        return f"{tagging.id} {lack}: its language was not recognised."
    return (
        f'{tagging.id} {lack}: no knowledge base for "{tagging.lang}" is in use. '
        f"`indexer wiki fetch {tagging.lang}` gets one."
    )


def show_tagging(tagging: Tagging) -> None:
    name = styled(tagging.title or tagging.id, bold=True)
    facts = [tagging.id] * bool(tagging.title) + [tagging.lang, tagging.wiki or "no knowledge base"]
    typer.echo(f"{name}  {styled(' · '.join(facts), dim=True)}")
    _row("Tags", (f"{tag.text} ({tag.weight:.2f})" for tag in tagging.tags))
    _row("Articles", (f"{it.title} ({it.weight:.2f})" for it in tagging.articles))
    _row("Categories", (f"{it.title} ({it.weight:.2f})" for it in tagging.categories))
    for vocab, subjects in groupby(tagging.subjects, lambda it: it.vocab):
        _row(vocab, (f"{it.label} ({it.weight:.2f})" for it in subjects))
    if tagging.explanation and tagging.wiki:
        _show_topics(tagging)
        _show_queries(tagging.explanation)
    if tagging.explanation:
        _show_reasons(tagging, tagging.explanation)
    print_line()


def _row(label: str, items: Iterable[str]) -> None:
    """Wrap between items only."""
    text = " · ".join(item.replace(" ", "\xa0") for item in items) or "none"
    first = f"  {label} ".ljust(_LABEL_WIDTH)
    width = min(shutil.get_terminal_size().columns, 120)
    lines = textwrap.fill(
        text,
        width,
        initial_indent=first,
        subsequent_indent=" " * _LABEL_WIDTH,
        break_on_hyphens=False,
    )
    print_line(lines.replace("\xa0", " "))


def _heading(text: str) -> None:
    typer.echo(styled(f"\n  {text}", bold=True))


def _show_topics(tagging: Tagging) -> None:
    _heading(f"Chains (topicality {tagging.topicality:.2f})")
    for chain in tagging.chains:
        _row(f"  {chain.weight:.2f}", chain.terms)
    _heading("Sections")
    for section in tagging.sections:
        indent = "  " * max(section.level, 1)
        print_line(f"  {indent}{section.heading or '(start)'} → {section.label or '-'}")


def _show_reasons(tagging: Tagging, explanation: Explanation) -> None:
    shown = {(it.vocab, it.uri) for it in tagging.subjects}
    for reason in (it for it in explanation.subjects if (it.vocab, it.uri) in shown):
        _heading(f"{reason.label} ({reason.vocab})")
        _row("  Words", reason.words)
        _row("  Records", reason.records)


def _show_queries(explanation: Explanation) -> None:
    for chain, group in groupby(explanation.rounds, lambda round: round.chain):
        rounds = list(group)
        _heading(f"Queries for {chain or 'the whole text'}")
        _row("  Tags", rounds[0].tags)
        for it in rounds:
            best = f"best {it.best_weight:4.0%}, {it.holding:3} at the threshold"
            print_line(f"    {len(it.tags):3} tags: {best}  {it.best_article or ''}")
        if chain in explanation.unmatched_chains:
            print_line("    No article reaches the threshold, even with the fewest tags allowed.")
    _heading("Articles that gave each category")
    for category, articles in explanation.category_sources.items():
        print_line(f"    {category} ← {' · '.join(articles)}")
