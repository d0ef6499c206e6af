"""What `indexer lexicon grow` prints."""

from typing import TYPE_CHECKING

import typer

from indexer.cli.output import note, note_failure, print_result
from indexer.errors import IndexerError

if TYPE_CHECKING:
    from indexer.api.growth import Growth
    from indexer.lexicons.growing import Round
    from indexer.lexicons.terms import Proposal

_DOUBTS_SHOWN, _DOUBTFUL = 5, 0.5


def proposal_line(proposal: "Proposal") -> str:
    score = f"{proposal.scores[proposal.themes[0]]:.2f}" if proposal.themes else "   -"
    return f"{score}  {proposal.term}: {', '.join(proposal.themes) or 'no theme'}"


def report_round(result: "Round") -> None:
    from indexer.lexicons.growing import MIN_SEEDS

    evidence = f'with the knowledge base "{result.wiki}"' if result.wiki else "on the corpus alone"
    proposed = sum(bool(proposal.themes) for proposal in result.proposals)
    note(f"{result.corpus}: {result.documents:,} documents ({result.lang}), {evidence}.")
    if result.share_read < 1:
        note(f"  A sample of {result.share_read:.0%} of the text was read.")
    if others := ", ".join(f"{n:,} in {lang}" for lang, n in result.other_languages.items()):
        note(f"  Documents left out: {others}. Give them a run of their own with --lang.")
    small = [f"{theme} ({count})" for theme, count in result.small_themes.items()]
    doubtful = [x.term for x in result.seeds if x.suggested and (x.difficulty or 0) >= _DOUBTFUL]
    for heading, names in (
        ("Seeds that are not in the corpus", result.missing_seeds),
        ("Listed terms that are not in the corpus", result.missing_terms),
        (f"Themes not grown, for having fewer than {MIN_SEEDS} usable seeds", small),
        ("The most doubtful seeds", doubtful[:_DOUBTS_SHOWN]),
    ):
        if names:
            note(f"  {heading}: {', '.join(names)}.")
    note(f"  Terms given a theme: {proposed:,} of {result.candidates:,} candidates.")


def report_growth(growth: "Growth", dry_run: bool, as_json: bool) -> None:
    for failure in growth.failures:
        note_failure(failure)
    if not growth.learnt:
        raise IndexerError("No theme has enough seeds in the corpus, so nothing was stored.")
    for proposal in growth.terms:
        fields = {x: getattr(proposal, x) for x in ("term", "themes", "scores", "example")}
        print_result(fields, proposal_line(proposal), as_json)
    if dry_run:
        note("Nothing was stored.")
    else:
        if growth.dropped_seeds:
            note(f"Stored seeds that these have replaced: {len(growth.dropped_seeds):,}.")
        if growth.changed_documents:
            note(f"Documents whose themes changed: {growth.changed_documents:,}.")
        note("Next: indexer lexicon proposals, indexer lexicon doubts")
    if growth.failures:
        raise typer.Exit(1)
