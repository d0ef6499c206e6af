"""A set of lexicons: the seeds, what the learner has proposed, and what people have decided."""

import unicodedata
from dataclasses import astuple, dataclass, field, replace
from typing import NamedTuple

COLLECTION = "collection:"  # starts the name of a corpus that is a collection
OWN = ""  # names the lexicon's own collection, so that a backup may be imported under any name


def tidy(text: str) -> str:
    """Give the text in NFC, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\0", " ").split())


def term_key(text: str) -> str:
    """Give the spelling by which terms are compared and stored."""
    return tidy(text).lower()


@dataclass(frozen=True, slots=True)
class Seed:
    """A given term. One with no theme is an example of what to leave out."""

    term: str
    themes: list[str]
    langs: list[str] = field(default_factory=list)  # of the corpora that it was found in
    example: str = ""
    difficulty: float | None = None  # in [0, 1]: how badly its themes fit the evidence
    suggested: str | None = None  # the theme that the evidence prefers to the given ones


@dataclass(frozen=True, slots=True)
class Proposal:
    term: str
    themes: list[str]  # the likeliest first; a listed term may have none
    scores: dict[str, float]  # probabilities, also of the themes that fell just short
    lang: str = ""
    example: str = ""
    corpus: str = ""


@dataclass(frozen=True, slots=True)
class Decision:
    """What people have said about one term. It outweighs both seeds and proposals."""

    term: str
    accepted: list[str] = field(default_factory=list)
    rejected: list[str] = field(default_factory=list)
    no_other: bool = False  # the term has no theme beyond the accepted ones
    lang: str = ""

    @property
    def is_rejection(self) -> bool:
        return self.no_other or bool(self.rejected)

    def allows(self, theme: str) -> bool:
        return theme in self.accepted or not (self.no_other or theme in self.rejected)

    def accepting(self, themes: list[str]) -> "Decision":
        rejected = [theme for theme in self.rejected if theme not in themes]
        return replace(self, accepted=sorted({*self.accepted, *themes}), rejected=rejected)

    def rejecting(self, themes: list[str]) -> "Decision":
        """Reject these themes; with none given, all."""
        if not themes:
            return replace(self, accepted=[], no_other=True)
        accepted = [theme for theme in self.accepted if theme not in themes]
        return replace(self, accepted=accepted, rejected=sorted({*self.rejected, *themes}))


@dataclass(frozen=True, slots=True)
class Member:
    """A term in one theme's lexicon."""

    term: str
    theme: str
    status: str  # "seed", "accepted" or "proposed"
    score: float  # 1 unless proposed
    lang: str


class Citation(NamedTuple):
    """The document that an example quotes."""

    collection: str
    id: str
    version: int


@dataclass(slots=True)
class Lexicon:
    """All themes' terms. The dictionaries are keyed by `term_key`."""

    seeds: dict[str, Seed] = field(default_factory=dict)
    proposals: dict[str, Proposal] = field(default_factory=dict)
    decisions: dict[str, Decision] = field(default_factory=dict)
    sources: dict[str, Citation] = field(default_factory=dict)  # none for an example from a file
    has_sources: bool = True  # format 1 recorded none

    def quoted(self, key: str) -> Seed | Proposal | None:
        """Give the seed or proposal that has this key's example."""
        return self.seeds.get(key) or self.proposals.get(key)

    def set_example(self, key: str, example: str) -> None:
        if key in self.seeds:
            self.seeds[key] = replace(self.seeds[key], example=example)
        else:
            self.proposals[key] = replace(self.proposals[key], example=example)

    def term_keys(self) -> list[str]:
        return sorted({*self.seeds, *self.proposals, *self.decisions})

    def spelling(self, key: str) -> str:
        return (self.seeds.get(key) or self.proposals.get(key) or self.decisions[key]).term

    def language(self, key: str) -> str:
        """Give "" for a term that belongs to no one language."""
        if seed := self.seeds.get(key):
            return seed.langs[0] if len(seed.langs) == 1 else ""
        return (self.proposals.get(key) or self.decisions[key]).lang

    def members_for(self, key: str) -> list[Member]:
        seed, proposal = self.seeds.get(key), self.proposals.get(key)
        decision = self.decisions.get(key) or Decision("")
        found = {x: ("proposed", proposal.scores[x]) for x in proposal.themes} if proposal else {}
        found |= dict.fromkeys(decision.accepted, ("accepted", 1.0))
        found |= dict.fromkeys(seed.themes if seed else (), ("seed", 1.0))
        lang = self.language(key)
        return [
            Member(self.spelling(key), theme, status, score, lang)
            for theme, (status, score) in found.items()
            if decision.allows(theme)
        ]

    def members(self) -> list[Member]:
        """Give every theme's terms, in the order of the themes and then of the terms."""
        members = [member for key in self.term_keys() for member in self.members_for(key)]
        return sorted(members, key=lambda member: member.theme)

    def is_given(self, key: str) -> bool:
        """Tell that people have given the term, as a seed or by a decision."""
        return key in self.seeds or key in self.decisions

    def given_themes(self, key: str) -> list[str]:
        """Give the themes that a term has from people."""
        return [x.theme for x in self.members_for(key) if x.status != "proposed"]

    def themes(self) -> list[str]:
        """Give the themes that people have named."""
        named = [seed.themes for seed in self.seeds.values()]
        named += [decision.accepted for decision in self.decisions.values()]
        return sorted({theme for themes in named for theme in themes})

    def set_seeds(self, seeds: dict[str, Seed]) -> None:
        """Replace the seeds. What was proposed for a theme that is gone goes with it."""
        unchanged = {
            key: old
            for key, old in self.seeds.items()
            if key in seeds and astuple(old)[:2] == astuple(seeds[key])[:2]
        }
        self.seeds = seeds | unchanged
        self.sources = {k: x for k, x in self.sources.items() if k in unchanged or k not in seeds}
        themes = set(self.themes())
        self.proposals = {
            key: replace(proposal, themes=kept)
            for key, proposal in self.proposals.items()
            if key not in seeds and (kept := [x for x in proposal.themes if x in themes])
        }

    def add_round(
        self, proposals: list[Proposal], rated: list[Seed], sources: dict[str, Citation]
    ) -> None:
        """Keep a round's proposals and rated seeds, with the sources of their examples."""
        for proposal in proposals:
            self.proposals.pop(key := term_key(proposal.term), None)
            self.sources.pop(key, None)
            if proposal.themes:
                self.proposals[key] = proposal
        for found in rated:
            if seed := self.seeds.get(key := term_key(found.term)):
                langs, example = sorted({*seed.langs, *found.langs}), found.example or seed.example
                self.seeds[key] = replace(found, themes=seed.themes, langs=langs, example=example)
                if found.example:
                    self.sources.pop(key, None)
        stored = {term_key(x.term) for x in proposals} | self.seeds.keys()
        self.sources |= {key: source for key, source in sources.items() if key in stored}
