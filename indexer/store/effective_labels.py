"""A document's labels after the cut and corrections, and what search derives from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from indexer.documents.tree import Document
from indexer.labels.label import LEAST_WEIGHT, Correction, Label, Path
from indexer.labels.scheme import Evidence, Scheme
from indexer.labels.schemes import Schemes
from indexer.labels.wikipedia import ARTICLE, CATEGORY, page_id
from indexer.store.sketches import sketches_of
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
from indexer.wiki.term_weights import TermWeights, sample_of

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
        if decided := {(label.scheme, label.id) for label in (*kept, *self.rejected)}:
            suggested = (x for x in suggested if (x.scheme, x.id) not in decided)
        self.labels = [*kept, *suggested]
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


class Suggested(NamedTuple):
    """What a document's effective labels are made from."""

    document: Document
    tagging: Tagging
    ranked: Sequence[Label]  # all the machine's labels
    shown: Sequence[Label]  # those that passed the cut
    corrections: Sequence[Correction]


def effective_labels(
    batch: Sequence[Suggested], lang: str, schemes: Schemes
) -> list[EffectiveLabels]:
    """Take up to MAX_OWNERS documents in one language.

    Raises NotFoundError if the knowledge base of that language has been removed.
    """
    titles = [it.document.title for it in batch]
    texts = [text_to_weigh(it.document) for it in batch]
    terms = TermWeights(texts, lang, schemes.wikis.get(lang))
    results, uncut = [], []
    for it, sketch in zip(batch, sketches_of(terms), strict=True):
        result = EffectiveLabels(*_decided(it.corrections, it.tagging, schemes), sketch=sketch)
        _add_catalogued(result, it.document, schemes, lang)
        result.set_suggestions(it.shown)
        results.append(result)
        every = EffectiveLabels(result.labels, result.rejected)
        every.set_suggestions(it.ranked)
        uncut.append(every.labels)
    for scheme in schemes:
        _add_paths_and_synonyms(results, scheme, lang, Evidence(titles, terms, uncut))
    for it, result in zip(batch, results, strict=True):
        _add_concepts(result, it.tagging, schemes.articles)
    return results


def text_to_weigh(document: Document) -> str:
    """Give the text for a document's `TermWeights`, in which the title counts twice."""
    return f"{document.title}\n" * 2 + sample_of(document.text)


def _add_paths_and_synonyms(
    results: list[EffectiveLabels], scheme: Scheme, lang: str, evidence: Evidence
) -> None:
    shown = [result.of(scheme.name) for result in results]
    if scheme.has_tree:
        for result, paths in zip(results, scheme.paths(shown, lang, evidence), strict=True):
            result.paths += _below_rejections(paths, result.rejected, scheme, lang)
    if scheme.is_controlled:
        for result, labels in zip(results, shown, strict=True):
            result.synonyms += [x for it in labels for x in (it.name, *scheme.synonyms(it, lang))]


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
    if not (ids := {label.id for label in rejected if label.scheme == scheme.name}):
        return paths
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
