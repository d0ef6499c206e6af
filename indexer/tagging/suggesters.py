"""Everything that suggests labels for a document: the tagger, then each further scheme."""

from collections.abc import Sequence
from dataclasses import replace

from indexer.documents.tree import Document
from indexer.encoder.reweighing import SUBJECTS, Reweigher
from indexer.encoder.vectors import Vectors, encode_documents
from indexer.encoder.version import EncoderVersion
from indexer.engine.protocol import Engine
from indexer.labels.label import Label
from indexer.labels.schemes import Schemes
from indexer.tagging.result import Explanation, Tagging, WikiLabel, subjects_among
from indexer.tagging.settings import TaggingSettings
from indexer.tagging.tagger import Tagger


class Suggesters:
    """Not thread-safe. Raises NotFoundError if one of the knowledge bases has been removed."""

    def __init__(
        self,
        schemes: Schemes,
        engine: Engine,
        settings: TaggingSettings,
        encoder: EncoderVersion | None = None,
    ) -> None:
        self._encoder, self._reweigher = encoder, Reweigher(encoder) if encoder else None
        self._others = schemes.others
        self._blocked = {
            (scheme.name, id)
            for scheme in self._others
            for it in settings.blocked_subjects
            for id in scheme.ids(it)
        }
        self._tagger = Tagger(schemes.wikis.all(), engine, settings)

    def tag_many(self, documents: Sequence[Document], explain: bool = False) -> list[Tagging]:
        """Give each document's full rankings, labels under the cut too, and set its vectors."""
        vectors = encode_documents(self._encoder, documents) if self._encoder else []
        for number, document in enumerate(documents):
            document.vectors = vectors[number].to_text() if vectors else ""
        taggings = self._tagger.tag_many(documents, explain)
        self._reweigh("articles", vectors, [it.articles for it in taggings])
        self._reweigh("categories", vectors, [it.categories for it in taggings])
        # The tagger's guess at a title's language leans to its knowledge bases, so a scheme's own
        # guess stands where the scheme has no labels in that language.
        for scheme in self._others:
            in_language = [
                replace(document, lang=tagging.lang)
                if tagging.lang in scheme.languages
                else document
                for document, tagging in zip(documents, taggings, strict=True)
            ]
            suggested = scheme.suggest(in_language)
            if self._reweigher and scheme.uses_encoder:
                rankings = [[(x.name, x.probability) for x in it] for it in suggested]
                weights = self._reweigher.weights(SUBJECTS, vectors, rankings)
                suggested = list(map(_with_weights, suggested, weights))
            for tagging, document, labels in zip(taggings, in_language, suggested, strict=True):
                labels = [it for it in labels if (it.scheme, it.id) not in self._blocked]
                tagging.subjects += subjects_among(labels)
                if explain and labels:
                    tagging.explanation = tagging.explanation or Explanation()
                    tagging.explanation.subjects += scheme.explain(document, labels)
        return taggings

    def _reweigh(self, kind: str, vectors: list[Vectors], lists: list[list[WikiLabel]]) -> None:
        """Change the lists in place."""
        if not self._reweigher:
            return
        rankings = [[(x.title, x.weight) for x in labels] for labels in lists]
        for labels, weights in zip(
            lists, self._reweigher.weights(kind, vectors, rankings), strict=True
        ):
            for label, weight in zip(labels, weights, strict=True):
                label.weight = weight
            labels.sort(key=lambda label: -label.weight)


def _with_weights(labels: list[Label], weights: list[float]) -> list[Label]:
    changed = (it._replace(probability=x) for it, x in zip(labels, weights, strict=True))
    return sorted(changed, key=lambda label: -label.probability)
