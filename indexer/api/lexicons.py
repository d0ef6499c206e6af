"""A collection's thematic lexicons: growing, reviewing and exporting them."""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from indexer.api.context import Context
from indexer.api.workspace import StrPath, listed
from indexer.errors import NotFoundError, UsageError
from indexer.lexicons.settings import LexiconSettings
from indexer.lexicons.step import LexiconStep
from indexer.lexicons.storage import LexiconStorage
from indexer.lexicons.terms import (
    COLLECTION,
    Decision,
    Lexicon,
    Member,
    Proposal,
    Seed,
    term_key,
    tidy,
)
from indexer.progress import OnProgress, no_progress

if TYPE_CHECKING:
    from indexer.api.growth import CorpusSource, Growth, Seeds
    from indexer.lexicons.growing import Round

Themes = str | Sequence[str]


@dataclass(frozen=True, slots=True)
class Theme:
    """A theme, with its numbers of terms."""

    name: str
    seeds: int
    accepted: int
    proposed: int  # and not yet reviewed


class Lexicons:
    """`library.lexicons`. Every change also updates the documents' `theme` facet."""

    def __init__(self, context: Context) -> None:
        self._context, self._collection = context, context.collection
        self._storage = LexiconStorage(context.collection.store("lexicons"))

    def grow(
        self,
        seeds: "Seeds | None" = None,
        corpora: "StrPath | Sequence[CorpusSource] | None" = None,
        *,
        terms: StrPath | Sequence[str] | None = None,
        categories: Themes = (),
        settings: LexiconSettings | None = None,
        add: bool = False,
        dry_run: bool = False,
        on_round: "Callable[[Round], object]" = lambda _: None,
        on_progress: OnProgress = no_progress,
    ) -> "Growth":
        """Run one round for each corpus; by default one, on this collection.

        `seeds` is a file, or a mapping from term to themes; they replace the stored ones, or with
        `add` join them. `terms`, a file or a list, limits the candidates. `categories` add seeds,
        each as "THEME=Category".
        """
        from indexer.api.growth import Grower

        lexicon = self._load()
        grower = Grower(self._context, lexicon, settings or LexiconSettings(), on_progress)
        grower.set_seeds(seeds, listed(categories), add)
        corpora = corpora or COLLECTION + self._collection.name
        sequence = [corpora] if isinstance(corpora, str | os.PathLike) else corpora
        growth = grower.grow(sequence, terms, on_round)
        if growth.learnt and not dry_run:
            self._storage.save(lexicon)
            growth.changed_documents = self.apply(on_progress)
        return growth

    def themes(self) -> list[Theme]:
        lexicon = self._load()
        counts = Counter((member.theme, member.status) for member in lexicon.members())
        return [
            Theme(name, *(counts[name, status] for status in ("seed", "accepted", "proposed")))
            for name in lexicon.themes()
        ]

    def members(self, theme: str | None = None) -> list[Member]:
        """Give the terms of one theme or of all. Rejected ones are not among them."""
        lexicon = self._load()
        wanted = _known(lexicon, theme) if theme else lexicon.themes()
        return [member for member in lexicon.members() if member.theme in wanted]

    def proposals(self, theme: str | None = None) -> list[Proposal]:
        """Give the terms that wait for review, the likeliest first, with their undecided themes."""
        lexicon = self._load()
        wanted = set(_known(lexicon, theme) if theme else lexicon.themes())
        waiting = []
        for key, proposal in sorted(lexicon.proposals.items()):
            members = lexicon.members_for(key)
            themes = [x.theme for x in members if x.status == "proposed" and x.theme in wanted]
            waiting += [replace(proposal, themes=themes)] if themes else []
        return sorted(waiting, key=lambda proposal: -proposal.scores[proposal.themes[0]])

    def doubtful_seeds(self, theme: str | None = None) -> list[Seed]:
        """Give the seeds that nobody has reviewed, the most difficult first."""
        lexicon = self._load()
        wanted = _known(lexicon, theme)[0] if theme else None
        seeds = [
            seed
            for key, seed in sorted(lexicon.seeds.items())
            if seed.difficulty is not None and key not in lexicon.decisions
            if wanted is None or wanted in seed.themes
        ]
        return sorted(seeds, key=lambda seed: -(seed.difficulty or 0))

    def decisions(self) -> list[Decision]:
        return [decision for _, decision in sorted(self._load().decisions.items())]

    def accept(self, term: str, themes: Themes = ()) -> list[str]:
        """Confirm a term's themes, or give it these. Give the themes that it now has."""
        from indexer.lexicons.seeds import can_be_found

        lexicon, key = self._load(), term_key(term)
        if not (chosen := _known(lexicon, themes)):
            chosen = [member.theme for member in lexicon.members_for(_existing(lexicon, term))]
            if not chosen and key in lexicon.decisions and lexicon.decisions[key].is_rejection:
                raise UsageError(f"{term!r} was rejected. Name the theme to accept it for.")
        elif key not in lexicon.term_keys() and not can_be_found(term):
            raise UsageError(f"{term[:60]!r} cannot be a term: it needs one to seven words.")
        return self._decide(lexicon, term, lambda decision: decision.accepting(chosen))

    def reject(self, term: str, themes: Themes = ()) -> list[str]:
        """Take these themes from a term, or all of them for good. Give those that it still has."""
        lexicon = self._load()
        _existing(lexicon, term)
        chosen = _known(lexicon, themes)
        return self._decide(lexicon, term, lambda decision: decision.rejecting(chosen))

    def undo(self, term: str) -> list[str]:
        """Forget what was decided about a term. Give the themes that it has again."""
        lexicon = self._load()
        _existing(lexicon, term)
        return self._decide(lexicon, term, lambda decision: None)

    def apply(self, on_progress: OnProgress = no_progress) -> int:
        """Work out every document's themes again, and count the documents that changed."""
        from indexer.lexicons.themes import write_themes

        return write_themes(self._collection, self._load(), report=on_progress)

    def export(
        self,
        target: StrPath | BinaryIO,
        format: str = "csv",
        *,
        proposed: bool = True,
        base_uri: str | None = None,
    ) -> int:
        """Write "csv" or "skos", with or without the unreviewed terms. Count the entries."""
        from indexer.exports.target import replacing
        from indexer.lexicons.export import FORMATS

        if format not in FORMATS:
            raise UsageError(f"Lexicons are exported as {' or '.join(FORMATS)}, not {format!r}.")
        base = base_uri or f"urn:topic-indexer:{self._collection.name}:"
        if not re.fullmatch(r'[A-Za-z][\w+.-]*:[^\x00-\x20<>"{}|\\^`]+', base):
            raise UsageError(f"{base!r} is no URI. One is https://example.org/lexicon/.")
        if not (members := self.members()):
            raise NotFoundError("There are no lexicons yet. Make them with `indexer lexicon grow`.")
        members = [member for member in members if proposed or member.status != "proposed"]
        data = FORMATS[format](members, base if base[-1] in "/#:" else f"{base}/")
        if isinstance(target, str | os.PathLike):
            with replacing(Path(target)) as out:
                out.write(data)
        else:
            target.write(data)
        return len(members)

    def step(self) -> LexiconStep:
        """Give what keeps the lexicons in step with one indexing run or edit."""
        return LexiconStep(self._collection, self._storage, self._context.workspace.collection)

    def _load(self) -> Lexicon:
        return self.step().current()

    def _decide(
        self, lexicon: Lexicon, term: str, change: Callable[[Decision], Decision | None]
    ) -> list[str]:
        from indexer.lexicons.themes import write_themes

        key, fresh = term_key(term), Decision(tidy(term))
        if key in lexicon.term_keys():
            fresh = Decision(lexicon.spelling(key), lang=lexicon.language(key))
        self._storage.decide(term, lambda decision: change(decision or fresh))
        lexicon = self._load()
        write_themes(self._collection, lexicon, [term])
        return [x.theme for x in lexicon.members_for(key)] if key in lexicon.term_keys() else []


def _known(lexicon: Lexicon, themes: Themes) -> list[str]:
    """Spell themes as the lexicons do. An unknown one raises NotFoundError."""
    spellings = {theme.lower(): theme for theme in lexicon.themes()}
    for theme in listed(themes):
        if term_key(theme) not in spellings:
            known = ", ".join(spellings.values()) or "none yet"
            raise NotFoundError(f"There is no theme {theme!r}. The themes are: {known}.")
    return [spellings[term_key(theme)] for theme in listed(themes)]


def _existing(lexicon: Lexicon, term: str) -> str:
    if (key := term_key(term)) not in lexicon.term_keys():
        raise NotFoundError(f"{term!r} is neither a seed nor a proposed or accepted term.")
    return key
