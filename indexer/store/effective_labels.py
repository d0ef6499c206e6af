"""A document's labels after the cut and corrections, and what search derives from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from indexer.documents.tree import Document
from indexer.labels.label import LEAST_WEIGHT, Correction, Label, Path
from indexer.labels.scheme import Evidence, Scheme
from indexer.labels.schemes import Schemes
from indexer.labels.wikipedia import ARTICLE, CATEGORY, page_id
from indexer.store.sketches import sketch_of
from indexer.tagging.result import (
    Subject,
    Tag,
    Tagging,
    WikiLabel,
    subjects_among,
    tags_among,
    wiki_labels,
)
from indexer.wiki.categories.table import OTHER
from indexer.wiki.term_weights import TermWeights

# By `label_key`, what a suggestion's weight is multiplied by, since the label is often rejected.
Factors = Mapping[str, float]


@dataclass(slots=True)
class EffectiveLabels:
    """It is stored, so that a record is rewritten, exported and imported with no knowledge base."""

    labels: list[Label] = field(default_factory=list)  # in each scheme, the best first
    rejected: list[Label] = field(default_factory=list)
    paths: list[Path] = field(default_factory=list)
    # The articles that the text names, and those that it is about: weights by id.
    concepts: dict[str, float] = field(default_factory=dict)
    synonyms: list[str] = field(default_factory=list)  # of the labels, and the concepts' names
    sketch: str = ""  # the text's most telling terms, packed by `sketches`

    def of(self, scheme: str) -> list[Label]:
        return [label for label in self.labels if label.scheme == scheme]

    def paths_of(self, scheme: str) -> list[Path]:
        return [path for path in self.paths if path[0].scheme == scheme]

    @property
    def tags(self) -> list[Tag]:
        return tags_among(self.labels)

    @property
    def articles(self) -> list[WikiLabel]:
        return wiki_labels(self.of("article"))

    @property
    def categories(self) -> list[WikiLabel]:
        return wiki_labels(self.of("category"))

    @property
    def subjects(self) -> list[Subject]:
        return subjects_among(self.labels)

    def set_suggestions(self, suggested: Iterable[Label], scheme: str | None = None) -> None:
        """Replace the machine's labels, in one scheme or in all. People's decisions stand."""
        kept = [x for x in self.labels if x.origin != "suggested" or scheme not in (None, x.scheme)]
        decided = {(label.scheme, label.id) for label in (*kept, *self.rejected)}
        self.labels = kept + [x for x in suggested if (x.scheme, x.id) not in decided]
        if names := {(label.scheme, label.name) for label in self.rejected}:
            self.labels = [_unlinked(label, names) for label in self.labels]

    def drop_paths_to(self, labels: Iterable[Label]) -> None:
        """Drop the paths that end in one of these. A top category stays: the text speaks for it."""
        ends = {(label.scheme, label.id) for label in labels}
        kept = [path for path in self.paths if (path[-1].scheme, path[-1].id) not in ends]
        for top, *_ in self.paths_of(CATEGORY):
            if top.name != OTHER and all(path[0].id != top.id for path in kept):
                kept.append([top])
        self.paths = kept

    def to_json(self) -> dict[str, Any]:
        return {
            "labels": list(map(list, self.labels)),
            "rejected": list(map(list, self.rejected)),
            "paths": [list(map(_step, path)) for path in self.paths],
            "concepts": self.concepts,
            "synonyms": self.synonyms,
            "sketch": self.sketch,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        nested: dict[str, Any] = {
            "labels": [Label(*row) for row in data["labels"]],
            "rejected": [Label(*row) for row in data["rejected"]],
            "paths": [[Label(*row) for row in path] for path in data["paths"]],
        }
        return cls(**data | nested)


def _step(label: Label) -> list[Any]:
    """Of a path's step, store what a link to it needs."""
    return list(label[: 5 if label.id == label.uri else 3])


def label_key(label: Label) -> str:
    return f"{label.scheme}\t{label.id}"


def lowered(labels: list[Label], factors: Factors) -> list[Label]:
    """Multiply the labels' weights by their factors, and rank each scheme's anew."""
    if not factors:
        return labels
    places = {scheme: n for n, scheme in enumerate(dict.fromkeys(x.scheme for x in labels))}
    weighed = (
        x._replace(probability=max(round(x.probability * factor, 4), LEAST_WEIGHT))
        if (factor := factors.get(label_key(x)))
        else x
        for x in labels
    )
    return sorted(weighed, key=lambda x: (places[x.scheme], -x.probability))


def shown_labels(
    labels: list[Label], factors: Factors, schemes: Schemes, min_weight: float | None
) -> list[Label]:
    """Lower and cut suggestions. A lowered one is not shown merely to fill up a short list."""
    shown = schemes.cut(lowered(labels, factors), min_weight)
    if not factors or min_weight is not None:
        return shown
    return [
        x for x in shown if label_key(x) not in factors or x.probability >= schemes[x.scheme].cut
    ]


def effective_labels(
    document: Document,
    tagging: Tagging,
    ranked: Iterable[Label],
    suggested: Iterable[Label],
    corrections: Sequence[Correction],
    schemes: Schemes,
) -> EffectiveLabels:
    """`ranked` are all the machine's labels, and `suggested` those that passed the cut.

    Raises NotFoundError if the knowledge base of the document's language has been removed.
    """
    lang, title = tagging.lang, document.title
    terms = TermWeights(f"{title}\n{title}\n{document.text}", lang, schemes.wikis.get(lang))
    result = EffectiveLabels(*_decided(corrections, tagging, schemes), sketch=sketch_of(terms))
    _add_catalogued(result, document, schemes, lang)
    result.set_suggestions(suggested)
    uncut = EffectiveLabels(result.labels, result.rejected)
    uncut.set_suggestions(ranked)
    evidence = Evidence(title, terms, uncut.labels)
    for scheme in schemes:
        labels = result.of(scheme.name)
        if scheme.has_tree:
            paths = scheme.paths(labels, lang, evidence)
            result.paths += _below_rejections(paths, result.rejected, scheme, lang)
        if scheme.is_controlled:
            result.synonyms += [x for it in labels for x in (it.name, *scheme.synonyms(it, lang))]
    _add_concepts(result, tagging, schemes.articles)
    return result


def _decided(
    corrections: Sequence[Correction], tagging: Tagging, schemes: Schemes
) -> tuple[list[Label], list[Label]]:
    """Give the labels that people kept and those they rejected, under their present names."""
    if not corrections:
        return [], []
    latest, lang = {}, tagging.lang
    for correction in corrections:
        label = schemes[correction.kind].current(correction, lang)
        latest[label.scheme, label.id] = correction.action, label
    added = [x._replace(origin="added") for action, x in latest.values() if action == "add"]
    accepted = {key: x for key, (action, x) in latest.items() if action == "accept"}
    # Those that are still suggested keep their order and their links.
    ranked = [x for x in tagging.labels() if accepted.pop((x.scheme, x.id), None)]
    kept = [x._replace(probability=1.0, origin="accepted") for x in (*ranked, *accepted.values())]
    return added + kept, [label for action, label in latest.values() if action == "reject"]


def _add_catalogued(
    result: EffectiveLabels, document: Document, schemes: Schemes, lang: str
) -> None:
    """A subject that the record has gained stands, even if it was rejected as a suggestion."""
    own = {
        label_key(label): label._replace(origin="catalogued")
        for scheme in (schemes.others if document.subjects else ())
        for label in scheme.catalogued(document.subjects, lang)
    }
    kept = set(map(label_key, result.labels))
    result.labels[:0] = [label for key, label in own.items() if key not in kept]
    result.rejected = [label for label in result.rejected if label_key(label) not in own]


def _unlinked(label: Label, rejected: set[tuple[str, str]]) -> Label:
    if not label.links:
        return label
    return label._replace(links=dict(link for link in label.links.items() if link not in rejected))


def _below_rejections(
    paths: list[Path], rejected: list[Label], scheme: Scheme, lang: str
) -> list[Path]:
    """What lies below a rejected label keeps its place, under the scheme's fallback top."""
    ids = {label.id for label in rejected if label.scheme == scheme.name}
    kept = []
    for path in paths:
        depth = max((n for n, step in enumerate(path, 1) if step.id in ids), default=0)
        if rest := path[depth:]:
            top = scheme.fallback_top(lang) if depth else None
            kept.append([top, *rest] if top else rest)
    return kept


def _add_concepts(result: EffectiveLabels, tagging: Tagging, articles: Scheme) -> None:
    rejected = {label.id for label in result.rejected if label.scheme == ARTICLE}
    concepts = {label.id: label.probability for label in result.of(ARTICLE)}
    for title, weight in tagging.concepts.items():
        label = articles.find(title, tagging.lang)
        if (id := label.id if label else page_id(title, None)) not in rejected:
            result.synonyms += [] if id in concepts else [title]
            concepts[id] = max(weight, concepts.get(id, 0))
    result.concepts = concepts
