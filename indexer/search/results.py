"""What a reader gets back. Every string is plain text, never markup."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from indexer.spans import Span

ReasonKind = Literal[
    "title", "identifier", "words", "label", "author", "concept", "mention", "related", "meaning"
]


@dataclass(slots=True)
class Reason:
    """Why a document is a hit.

    title: the query is its title · identifier: `values` are its id, ISBN, DOI or file name ·
    words: they are the query's words that it holds · label, author: those are in these labels or
    names · concept, mention: it is about these subjects or names them, in other words than the
    query's · related: it is about these, which are close to the query's · meaning: the encoder
    finds it close to the query, and there are no `values`.
    """

    kind: ReasonKind
    values: list[str]


@dataclass(slots=True)
class FacetValue:
    """Adding `value` to the filters under this facet's name gives `count` hits."""

    value: str
    label: str
    count: int
    has_children: bool = False  # in a tree


@dataclass(slots=True)
class Hit:
    id: str
    title: str
    score: float
    snippet: str = ""
    highlights: list[Span] = field(default_factory=list)  # within the snippet
    title_highlights: list[Span] = field(default_factory=list)
    # Where the snippet is: its heading, its page, and its first character in the document's text.
    section: str | None = None
    page: int | None = None
    position: int | None = None
    why: list[Reason] = field(default_factory=list)
    lang: str = ""
    format: str = ""
    authors: list[str] = field(default_factory=list)
    year: int | None = None
    url: str | None = None
    tags: list[str] = field(default_factory=list)  # the first few
    partial: bool = False  # a near miss, which neither the total nor the facets count


@dataclass(slots=True)
class ActiveFilter:
    facet: str
    value: str  # as the request had it
    label: str


@dataclass(slots=True)
class SearchResult:
    total: int  # of full matches
    hits: list[Hit] = field(default_factory=list)
    facets: dict[str, list[FacetValue]] = field(default_factory=dict)
    filters: list[ActiveFilter] = field(default_factory=list)
    did_you_mean: str | None = None
    near_misses: int = 0  # that can be paged through beside the full matches

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(slots=True)
class Completion:
    """A label, author or title. `value` filters the facet `kind` and gives `count` hits."""

    kind: str
    value: str
    label: str
    count: int
