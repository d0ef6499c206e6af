"""Tagging documents, each against the knowledge base of its language."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from indexer.batches import batches
from indexer.documents.body import body_blocks, language_of
from indexer.documents.tree import Block, Document
from indexer.engine.protocol import Engine
from indexer.language.tokens import WORD
from indexer.language.vocabulary import token_forms
from indexer.memory import keep_freed_memory
from indexer.tagging.analysis import Analyser, Analysis
from indexer.tagging.long_texts import is_too_long, merge_taggings, split_document
from indexer.tagging.report import Reporter
from indexer.tagging.result import Tagging
from indexer.tagging.scoring import Model, shipped_models
from indexer.tagging.settings import TaggingSettings
from indexer.wiki.knowledge_base import KnowledgeBase

# Enough to make the fixed cost of a stage small, and little enough to keep memory small.
BATCH_DOCUMENTS, BATCH_CHARACTERS = 400, 450_000


class Tagger:
    """Tags documents in batches. Not thread-safe: give each thread or process its own."""

    def __init__(
        self,
        wikis: Sequence[KnowledgeBase],
        engine: Engine,
        settings: TaggingSettings | None = None,
        models: dict[str, Model] | None = None,
    ) -> None:
        keep_freed_memory()
        self.settings = settings or TaggingSettings()
        self._wikis = {kb.lang: kb for kb in wikis}
        self._engine, self._models = engine, models or shipped_models()
        self._analysers: dict[str, Analyser] = {}
        self._reporters: dict[str, Reporter] = {}

    def tag(self, document: Document, explain: bool = False) -> Tagging:
        return self.tag_many([document], explain)[0]

    def tag_many(self, documents: Iterable[Document], explain: bool = False) -> list[Tagging]:
        """Give each document's tagging, in order. It is the same as `tag` gives, and quicker.

        A document in a language that has no knowledge base here gets an empty one.
        """
        results: list[Tagging] = []
        for batch in document_batches(documents):
            bodies = list(map(body_blocks, batch))
            languages = [
                language_of(document, tuple(self._wikis), self._familiarity, body)
                for document, body in zip(batch, bodies, strict=True)
            ]
            tagged = {}
            for lang in set(languages):
                own = [n for n, its in enumerate(languages) if its == lang]
                found = self._tag([batch[n] for n in own], [bodies[n] for n in own], lang, explain)
                tagged[lang] = iter(found)
            results += [next(tagged[lang]) for lang in languages]
        return results

    def analyse(
        self, documents: list[Document], lang: str, bodies: list[list[Block]] | None = None
    ) -> Analysis:
        """Give the tables of all stages for one of `document_batches`, read as being in `lang`."""
        if lang not in self._analysers:
            kb = self._wikis[lang]
            self._analysers[lang] = Analyser(kb, self._engine, self.settings, self._models)
        return self._analysers[lang].analyse(documents, bodies or list(map(body_blocks, documents)))

    def _tag(
        self, documents: list[Document], bodies: list[list[Block]], lang: str, explain: bool
    ) -> list[Tagging]:
        if lang not in self._wikis:
            return [Tagging(document.id, lang, document.title) for document in documents]
        if lang not in self._reporters:
            self._reporters[lang] = Reporter(self._wikis[lang], self.settings)
        report = self._reporters[lang].report
        if not is_too_long(documents[0]):  # such a document is a batch of its own
            return report(self.analyse(documents, lang, bodies), explain)
        parts = list(split_document(documents[0], bodies[0]))
        taggings = [
            report(self.analyse([it.document], lang, [it.body]), explain)[0] for it in parts
        ]
        return [merge_taggings(parts, taggings)]

    def _familiarity(self, text: str, lang: str) -> float:
        """Give a score that rises with how common the text's words are in a language's wiki."""
        kb = self._wikis[lang]
        ids = kb.terms.find(token_forms(WORD.findall(text), lang)["term"])
        frequencies = kb.terms.article_frequency[ids[ids >= 0]]
        return float(np.log1p(1e4 * frequencies / (kb.article_count + 1)).sum())


def document_batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Cut documents into the batches that are analysed together."""
    return batches(documents, BATCH_DOCUMENTS, lambda it: len(it.text), BATCH_CHARACTERS)
