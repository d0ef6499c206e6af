"""An installed vocabulary as a scheme."""

from collections.abc import Sequence
from functools import lru_cache

from indexer.documents.tree import Document, GivenSubject
from indexer.labels.label import Label, Path
from indexer.labels.scheme import Evidence, MarcHeading, Reason, Scheme, Wording
from indexer.subjects.concepts import Kind
from indexer.subjects.suggester import Suggester

MAX_SUBJECTS = 10  # that are kept for a document
_PATHS, _SYNONYMS, _CACHED = 40, 8, 50_000
_FEW_CLASSES = 100  # so short a list is a tree of one level, which the home page shows


class VocabularyScheme(Scheme):
    """A deprecated concept's URI and labels lead to the concept that replaces it."""

    uses_encoder = True

    def __init__(self, suggester: Suggester) -> None:
        self.suggester, self.vocabulary = suggester, suggester.vocabulary
        edition = self.vocabulary.edition
        super().__init__(self.vocabulary.name, edition.languages)
        title = (
            self.name.upper() if self.name == edition.code.lower() and len(self.name) < 5 else ""
        )
        title = title or self.name.replace("_", " ").replace("-", " ").capitalize()
        self.wording = Wording(title, title)
        is_classes = edition.is_classification or edition.concepts <= _FEW_CLASSES
        self.has_tree = is_classes or len(self.vocabulary.broader.values) > 0
        self.cut, self.version = suggester.cut, suggester.manifest.version
        self._label = lru_cache(_CACHED)(self._make_label)

    def _make_label(self, concept: int, lang: str) -> Label:
        vocabulary = self.vocabulary
        uri, notation = vocabulary.uris[concept], vocabulary.notations[concept] or None
        return Label(self.name, uri, vocabulary.label(concept, lang), 1.0, uri, None, notation)

    def concept(self, uri: str) -> int | None:
        """Give the current concept for a URI."""
        return self.vocabulary.resolve(GivenSubject(uri=uri))

    def suggest(
        self, documents: Sequence[Document], limit: int = MAX_SUBJECTS, lang: str | None = None
    ) -> list[list[Label]]:
        """The labels are named in `lang`, or else in each document's language."""
        texts = list(map(self.suggester.text, documents))
        return [
            [
                self._label(concept, lang or text.lang)._replace(probability=weight)
                for concept, weight in ranking
            ]
            for text, ranking in zip(texts, self.suggester.suggest(texts, limit), strict=True)
        ]

    def explain(self, document: Document, labels: Sequence[Label]) -> list[Reason]:
        from indexer.subjects.explanation import explain

        concepts = [self.concept(label.id) or 0 for label in labels]
        found = explain(self.suggester, self.suggester.text(document), concepts)
        return [Reason(self.name, x.id, x.name, *why) for x, why in zip(labels, found, strict=True)]

    def catalogued(self, subjects: Sequence[GivenSubject], lang: str) -> list[Label]:
        concepts = dict.fromkeys(self.vocabulary.resolve(subject, lang) for subject in subjects)
        return [self._label(concept, lang) for concept in concepts if concept is not None]

    def find(self, name: str, lang: str) -> Label | None:
        """Of homonyms it gives none, so that nobody is given the wrong one."""
        concepts = self.vocabulary.by_name(name, lang)
        return self._label(concepts[0], lang) if len(concepts) == 1 else None

    def label(self, id: str, lang: str) -> Label | None:
        concept = self.concept(id)
        concept = self.vocabulary.by_uri(id) if concept is None else concept
        return None if concept is None else self._label(concept, lang)

    def ids(self, name: str) -> tuple[str, ...]:
        if label := self.label(name, self.languages[0]):
            return (label.id,)
        found = (it for lang in self.languages for it in self.vocabulary.by_name(name, lang))
        return tuple(self.vocabulary.uris[concept] for concept in dict.fromkeys(found))

    def complete(self, prefix: str, lang: str, limit: int) -> list[Label]:
        return [self._label(concept, lang) for concept in self.vocabulary.complete(prefix, limit)]

    def paths(
        self, shown: Sequence[Sequence[Label]], lang: str, evidence: Evidence
    ) -> list[list[Path]]:
        return [[path for it in labels for path in self._paths_to(it, lang)] for labels in shown]

    def _paths_to(self, label: Label, lang: str) -> list[Path]:
        concept = self.concept(label.id)
        found = [] if concept is None else self.vocabulary.paths(concept, _PATHS)
        return [[self._label(step, lang) for step in path] for path in found] or [[label]]

    def synonyms(self, label: Label, lang: str) -> Sequence[str]:
        names = () if (it := self.concept(label.id)) is None else self.vocabulary.names(it)
        others = (x.text for x in names if x.kind <= Kind.ALTERNATIVE and x.text != label.name)
        return list(dict.fromkeys(others))[:_SYNONYMS]

    def size(self, lang: str) -> int:
        return self.vocabulary.edition.concepts

    def marc_heading(self, label: Label, lang: str) -> MarcHeading:
        """A heading is in the vocabulary's main language, as an authority file has it."""
        edition = self.vocabulary.edition
        label = self.label(label.id, self.languages[0]) or label
        source = [("2", edition.code), ("0", label.uri)]
        if edition.is_classification and label.notation:
            return MarcHeading("084", "  ", [("a", label.notation), *source])
        return MarcHeading("650", " 7", [("a", label.name), *source])
