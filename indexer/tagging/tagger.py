"""Tagging documents, each against the knowledge base of its language."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

import numpy as np

from indexer.arrays import Floats, Ints
from indexer.batches import batches
from indexer.documents.body import body_blocks, language_of
from indexer.documents.tree import Block, Document
from indexer.engine.protocol import Engine
from indexer.language.tokens import WORD
from indexer.language.vocabulary import token_forms
from indexer.tagging.analysis import Alignment, Analyser, Content
from indexer.tagging.long_texts import is_too_long, merge_taggings, split_document
from indexer.tagging.report import report
from indexer.tagging.result import Tagging
from indexer.tagging.scoring import Model, shipped_models
from indexer.tagging.settings import TaggingSettings
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.sections import SectionSearch

# Enough to make a request to a server worth it, and little enough to keep memory small.
BATCH_DOCUMENTS, BATCH_CHARACTERS = 32, 500_000


class Tagger:
    """Not thread-safe: give each thread or process its own."""

    def __init__(
        self,
        wikis: Sequence[KnowledgeBase],
        engine: Engine,
        settings: TaggingSettings | None = None,
        models: dict[str, Model] | None = None,
    ) -> None:
        self.settings = settings or TaggingSettings()
        self._wikis = {kb.lang: kb for kb in wikis}
        self._engine, self._models = engine, models or shipped_models()
        self._stages: dict[str, tuple[Analyser, SectionSearch]] = {}

    def tag(self, document: Document, explain: bool = False) -> Tagging:
        return self.tag_many([document], explain)[0]

    def tag_many(self, documents: Iterable[Document], explain: bool = False) -> list[Tagging]:
        results: list[Tagging] = []
        for batch in batches(documents, BATCH_DOCUMENTS, lambda it: len(it.text), BATCH_CHARACTERS):
            matter = list(map(body_blocks, batch))
            languages = [
                language_of(document, tuple(self._wikis), self._familiarity, blocks)
                for document, blocks in zip(batch, matter, strict=True)
            ]
            tagged = {}
            for lang in set(languages):
                own = [its == lang for its in languages]
                tagged[lang] = self._tag(
                    list(compress(batch, own)), list(compress(matter, own)), lang, explain
                )
            results += [next(tagged[lang]) for lang in languages]
        return results

    def analyse(
        self, documents: list[Document], lang: str, matter: list[list[Block]] | None = None
    ) -> list[tuple[Content, Alignment]]:
        """Run every stage on documents of one language, with two requests to the engine at most."""
        if lang not in self._stages:
            kb = self._wikis[lang]
            analyser = Analyser(kb, self.settings, self._models)
            self._stages[lang] = analyser, SectionSearch(kb, self._engine)
        analyser, sections = self._stages[lang]
        contents = analyser.read(documents, matter or list(map(body_blocks, documents)))
        found = {
            limit: iter(sections.candidates(_queries(contents, limit), limit))
            for limit in {content.candidate_limit for content in contents}
        }
        candidates = [[next(found[it.candidate_limit]) for _ in it.queries] for it in contents]
        return list(zip(contents, analyser.align(contents, candidates), strict=True))

    def _tag(
        self, documents: list[Document], matter: list[list[Block]], lang: str, explain: bool
    ) -> Iterator[Tagging]:
        if lang not in self._wikis:
            yield from (Tagging(document.id, lang, document.title) for document in documents)
            return
        if is_too_long(documents[0]):  # and so a batch of its own
            parts = list(split_document(documents[0], matter[0]))
            taggings = [
                report(*analysed, self._wikis[lang], self.settings, explain)
                for part in parts
                for analysed in self.analyse([part.document], lang, [part.body])
            ]
            yield merge_taggings(parts, taggings)
            return
        for content, alignment in self.analyse(documents, lang, matter):
            yield report(content, alignment, self._wikis[lang], self.settings, explain)

    def _familiarity(self, text: str, lang: str) -> float:
        kb = self._wikis[lang]
        ids = kb.terms.find(token_forms(WORD.findall(text), lang)["term"])
        frequencies = kb.terms.article_frequency[ids[ids >= 0]]
        return float(np.log1p(1e4 * frequencies / (kb.article_count + 1)).sum())


def _queries(contents: list[Content], limit: int) -> list[tuple[Ints, Floats]]:
    return [
        (query.term_ids, query.term_weights)
        for content in contents
        if content.candidate_limit == limit
        for query in content.queries
    ]
