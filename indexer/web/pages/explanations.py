"""A document's query rounds, grouped by query."""

from dataclasses import dataclass

from indexer.tagging.result import Explanation, QueryRound


@dataclass(frozen=True, slots=True)
class ShrinkingQuery:
    chain: str
    rounds: list[QueryRound]
    held: bool


def shrinking_queries(explanation: Explanation) -> list[ShrinkingQuery]:
    """Group the rounds: each of a query's has the tags of the one before, less the last."""
    queries: list[ShrinkingQuery] = []
    for it in explanation.rounds:
        before = queries[-1].rounds[-1] if queries else None
        if not (before and before.chain == it.chain and before.tags[:-1] == it.tags):
            held = it.chain not in explanation.unmatched_chains
            queries.append(ShrinkingQuery(it.chain, [], held))
        queries[-1].rounds.append(it)
    return queries
