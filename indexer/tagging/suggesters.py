"""Everything that suggests labels for a document: the tagger, then each further scheme."""

from collections.abc import Sequence
from dataclasses import replace

from indexer.documents.tree import Document
from indexer.engine.protocol import Engine
from indexer.labels.schemes import Schemes
from indexer.tagging.result import Tagging, subjects_among
from indexer.tagging.settings import TaggingSettings
from indexer.tagging.tagger import Tagger


class Suggesters:
    """Not thread-safe. Raises NotFoundError if one of the knowledge bases has been removed."""

    def __init__(self, schemes: Schemes, engine: Engine, settings: TaggingSettings) -> None:
        self._others = schemes.others
        self._tagger = Tagger(schemes.wikis.all(), engine, settings)

    def tag_many(self, documents: Sequence[Document], explain: bool = False) -> list[Tagging]:
        """Give each document's full rankings, with the labels under the cut."""
        taggings = self._tagger.tag_many(documents, explain)
        pairs = zip(documents, taggings, strict=True)
        in_language = [replace(document, lang=tagging.lang) for document, tagging in pairs]
        for scheme in self._others:
            for tagging, labels in zip(taggings, scheme.suggest(in_language), strict=True):
                tagging.subjects += subjects_among(labels)
        return taggings
