"""What tagging says about a document. Lists are best first and weights lie in [0, 1].

Nothing here refers to a knowledge base's internal numbers, so a stored result outlives it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import orjson

from indexer.labels.label import Label
from indexer.labels.scheme import Reason
from indexer.labels.schemes import Schemes
from indexer.labels.tags import TAG, tag_id
from indexer.labels.wikipedia import ARTICLE, CATEGORY, page_id


@dataclass(slots=True)
class Tag:
    text: str
    weight: float
    article: str | None = None
    category: str | None = None


@dataclass(slots=True)
class WikiLabel:
    """A Wikipedia article or category."""

    title: str
    url: str
    weight: float
    wikidata: str | None = None


@dataclass(slots=True)
class Subject:
    """A label of a vocabulary, or of any further scheme."""

    vocab: str
    uri: str
    label: str
    notation: str | None
    weight: float


@dataclass(slots=True)
class Chain:
    """A meta-chain: `terms` are its articles' titles, `words` the text's own spellings of them."""

    label: str
    weight: float
    terms: list[str]
    words: list[str]


@dataclass(slots=True)
class SectionTopic:
    """The topic of the text from character `start` to the next section."""

    heading: str
    label: str | None
    start: int
    level: int


@dataclass(slots=True)
class QueryRound:
    chain: str
    tags: list[str]
    best_article: str | None
    best_weight: float
    holding: int


@dataclass(slots=True)
class Explanation:
    rounds: list[QueryRound] = field(default_factory=list)
    # Chains whose queries found no article at the threshold, even at the fewest tags allowed.
    unmatched_chains: list[str] = field(default_factory=list)
    category_sources: dict[str, list[str]] = field(default_factory=dict)
    # The semantic graph among the chains' terms: two titles and their relatedness.
    edges: list[tuple[str, str, float]] = field(default_factory=list)
    subjects: list[Reason] = field(default_factory=list)


@dataclass(slots=True)
class Tagging:
    id: str
    lang: str
    title: str
    wiki: str | None = None  # None where no knowledge base covers the language
    tags: list[Tag] = field(default_factory=list)
    articles: list[WikiLabel] = field(default_factory=list)
    categories: list[WikiLabel] = field(default_factory=list)
    chains: list[Chain] = field(default_factory=list)
    sections: list[SectionTopic] = field(default_factory=list)
    topicality: float = 0.0
    # A longer list than `articles`, title to weight, for search and shelving.
    concepts: dict[str, float] = field(default_factory=dict)
    explanation: Explanation | None = None
    subjects: list[Subject] = field(default_factory=list)

    def labels(self) -> list[Label]:
        """Give the tags, categories, articles and subjects in their common form."""
        return [
            *(Label(TAG, tag_id(x.text), x.text, x.weight, links=_links(x)) for x in self.tags),
            *(
                Label(scheme, page_id(x.title, x.wikidata), x.title, x.weight, x.url, x.wikidata)
                for scheme, pages in ((CATEGORY, self.categories), (ARTICLE, self.articles))
                for x in pages
            ),
            *(
                Label(x.vocab, x.uri, x.label, x.weight, x.uri, notation=x.notation)
                for x in self.subjects
            ),
        ]

    def with_labels(self, chosen: Sequence[Label]) -> Self:
        """Give a copy that has these labels in place of its own."""
        return replace(
            self,
            tags=tags_among(chosen),
            articles=wiki_labels(x for x in chosen if x.scheme == ARTICLE),
            categories=wiki_labels(x for x in chosen if x.scheme == CATEGORY),
            subjects=subjects_among(chosen),
        )

    def cut(self, schemes: Schemes, min_weight: float | None) -> Self:
        """Give a copy with the labels that are shown."""
        return self.with_labels(schemes.cut(self.labels(), min_weight))

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = orjson.loads(orjson.dumps(self))
        return data

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        explanation = data.get("explanation")
        nested: dict[str, Any] = {
            "tags": [Tag(**item) for item in data["tags"]],
            "articles": [WikiLabel(**item) for item in data["articles"]],
            "categories": [WikiLabel(**item) for item in data["categories"]],
            "subjects": [Subject(**item) for item in data.get("subjects", ())],
            "chains": [Chain(**item) for item in data["chains"]],
            "sections": [SectionTopic(**item) for item in data["sections"]],
            "explanation": explanation
            and Explanation(
                **explanation
                | {
                    "rounds": [QueryRound(**item) for item in explanation["rounds"]],
                    "subjects": [Reason(**item) for item in explanation.get("subjects", ())],
                }
            ),
        }
        return cls(**data | nested)


def tags_among(chosen: Sequence[Label]) -> list[Tag]:
    """A tag names its category only if that is among these labels too."""
    categories = {x.name for x in chosen if x.scheme == CATEGORY}
    tags = []
    for label in chosen:
        if label.scheme == TAG:
            links = label.links or {}
            category = links[CATEGORY] if links.get(CATEGORY) in categories else None
            tags.append(Tag(label.name, label.probability, links.get(ARTICLE), category))
    return tags


def wiki_labels(chosen: Iterable[Label]) -> list[WikiLabel]:
    return [WikiLabel(x.name, x.uri, x.probability, x.wikidata) for x in chosen]


def subjects_among(chosen: Iterable[Label]) -> list[Subject]:
    """Give the labels that are known by their URIs."""
    return [
        Subject(x.scheme, x.uri, x.name, x.notation, x.probability) for x in chosen if x.id == x.uri
    ]


def _links(tag: Tag) -> dict[str, str]:
    return {name: it for name, it in ((ARTICLE, tag.article), (CATEGORY, tag.category)) if it}
