"""A collection's lexicons in its store.

Seeds and proposals are one value, which a run replaces whole. Each term's decision has a key of
its own, so that no run and no other decision can overwrite it.
"""

from collections.abc import Callable
from dataclasses import asdict, astuple
from typing import Any

import orjson
from xxhash import xxh3_128_hexdigest

from indexer.engine.protocol import Store, unknown_format
from indexer.lexicons.terms import Citation, Decision, Lexicon, Proposal, Seed, term_key

FORMAT = 2  # format 1 did not record which document an example quotes
_GROWN, _DECISION = "grown", "decision/"

Stored = dict[str, Any] | None


class LexiconStorage:
    def __init__(self, store: Store) -> None:
        self._store = store

    def load(self) -> Lexicon:
        return self._lexicon(self._store.get(_GROWN))

    def save(self, lexicon: Lexicon) -> None:
        """Store all but the decisions, which stay as they are."""
        self._store.put(_GROWN, _grown(lexicon))

    def change(self, change: Callable[[Lexicon], bool]) -> Lexicon:
        """Alter the lexicon in place and save it, if `change` gives True. It may run again."""
        while change(lexicon := self._lexicon(old := self._store.get(_GROWN))):
            if self._swap(old, _grown(lexicon)):
                break
        return lexicon

    def decide(self, term: str, change: Callable[[Decision | None], Decision | None]) -> None:
        def changed(stored: Stored) -> Stored:
            decision = change(_decision(stored))
            return {"format": FORMAT, "decision": asdict(decision)} if decision else None

        digest = xxh3_128_hexdigest(term_key(term).encode("utf-8", "surrogatepass"))
        self._store.update(_DECISION + digest, changed)

    def _swap(self, old: Stored, new: Stored) -> bool:
        return bool(self._store.update(_GROWN, lambda now: new if now == old else now) == new)

    def _lexicon(self, stored: Stored) -> Lexicon:
        grown = _checked(stored) or {"format": FORMAT, "seeds": [], "proposals": []}
        decisions = [_decision(value) for _, value in self._store.items(_DECISION)]
        return Lexicon(
            {term_key(row[0]): Seed(*row) for row in grown["seeds"]},
            {term_key(row[0]): Proposal(*row) for row in grown["proposals"]},
            {term_key(decision.term): decision for decision in decisions if decision},
            {key: Citation(*row) for key, row in grown.get("sources", {}).items()},
            has_sources=grown["format"] > 1,
        )


def _grown(lexicon: Lexicon) -> Stored:
    value = {
        "format": FORMAT,
        "seeds": list(map(astuple, lexicon.seeds.values())),
        "proposals": list(map(astuple, lexicon.proposals.values())),
        "sources": {key: x for key, x in lexicon.sources.items() if lexicon.quoted(key)},
    }
    stored: Stored = orjson.loads(orjson.dumps(value, default=list))  # as a store gives it back
    return stored


def _decision(stored: Stored) -> Decision | None:
    return Decision(**value["decision"]) if (value := _checked(stored)) else None


def _checked(stored: Stored) -> Stored:
    if stored and stored.get("format") not in (1, FORMAT):
        raise unknown_format("The collection's lexicon", stored.get("format"), FORMAT)
    return stored
