"""The stages of tagging, in order. Each runs once for a whole batch of documents.

A stage gives a table: parallel arrays whose rows are grouped by document (`by_document`), and
which point into earlier tables by row number. No value depends on another document of the batch.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from indexer.arrays import Floats
from indexer.documents.tree import Block, Document
from indexer.engine.protocol import Engine
from indexer.tagging.blocklist import Blocklist
from indexer.tagging.keyphrases.candidates import Phrases, find_phrases
from indexer.tagging.keyphrases.features import phrase_features
from indexer.tagging.keyphrases.selection import ChosenTags, choose_tags
from indexer.tagging.linking.chains import Chains, build_chains
from indexer.tagging.linking.features import concept_features
from indexer.tagging.linking.key_concepts import find_key_concepts
from indexer.tagging.linking.mentions import find_mentions
from indexer.tagging.linking.senses import Concepts, disambiguate
from indexer.tagging.scoring import Candidates, Model
from indexer.tagging.settings import TaggingSettings
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.text.reader import BatchReader
from indexer.tagging.text.themes import lift_weak_themes
from indexer.tagging.topics.articles import ArticleFinder, ArticleSources
from indexer.tagging.topics.categories import CategoryFinder, Votes
from indexer.tagging.topics.effort import Efforts
from indexer.tagging.topics.hits import page_features, weigh_hits
from indexer.tagging.topics.names import NameMatcher
from indexer.tagging.topics.nominations import Voters, choose_voters
from indexer.tagging.topics.queries import Queries, plan_queries, send_queries
from indexer.tagging.topics.shrinking import Rounds, run_rounds
from indexer.tagging.topics.sparse_rows import SparseRows
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.sections import SectionSearch


@dataclass(slots=True)
class Analysis:
    """The tables of all stages, for one batch."""

    text: TextBatch
    concepts: Concepts
    chains: Chains
    phrases: Phrases
    tags: ChosenTags
    queries: Queries
    rounds: Rounds
    candidates: dict[str, Candidates]  # by model: "tags", "concepts", "articles", "categories"
    voters: Voters
    category_votes: Votes

    @property
    def concept_probabilities(self) -> Floats:
        """The probability that an editor would link each named concept."""
        return self.candidates["concepts"].probabilities


class Analyser:
    """Runs the stages against one knowledge base. Not thread-safe."""

    def __init__(
        self, kb: KnowledgeBase, engine: Engine, settings: TaggingSettings, models: dict[str, Model]
    ) -> None:
        self._kb, self._settings, self._models = kb, settings, models
        self._reader, self._sections = BatchReader(kb), SectionSearch(kb, engine)
        self._blocked = Blocklist(kb, settings)
        self._article_terms = SparseRows(kb.article_terms, kb.article_term_counts, len(kb.terms))
        self._articles = ArticleFinder(kb, self._blocked, models["articles"])
        self._categories = CategoryFinder(
            kb, self._blocked.allowed_categories, models["categories"]
        )

    def analyse(self, documents: Sequence[Document], bodies: Sequence[list[Block]]) -> Analysis:
        """Analyse from 1 to MAX_OWNERS documents, given the blocks of each one's body text."""
        kb, settings, blocked = self._kb, self._settings, self._blocked
        text = self._reader.read(documents, bodies)
        mentions = find_mentions(text, kb)
        concepts = disambiguate(text, mentions, kb, blocked)
        chains = build_chains(text, concepts, settings)

        phrases = find_phrases(text, concepts)
        scored = {"tags": self._score_phrases(text, phrases, concepts, chains)}
        as_tags = scored["tags"].probabilities
        tags = choose_tags(text, phrases, as_tags, max(settings.max_tags, settings.max_query_tags))

        efforts = Efforts(text)
        queries = plan_queries(text, tags, concepts, chains, efforts, kb, settings)
        found = send_queries(text, queries, efforts, self._sections, blocked, kb, settings)
        queries, rounds = run_rounds(text, queries, found, self._article_terms, settings)
        hits = weigh_hits(queries, found, rounds, kb)

        features = concept_features(text, concepts, chains, phrases, as_tags)
        features |= page_features(concepts.by_document, concepts.ids, concepts.fit, hits, kb)
        scored["concepts"] = named = self._models["concepts"].score(
            concepts.by_document, concepts.ids, features, text.conditions
        )

        key_concepts = find_key_concepts(text, phrases, as_tags, mentions, concepts, kb)
        sources = ArticleSources(named, key_concepts, phrases, as_tags, hits)
        matcher = NameMatcher(text, phrases, as_tags, kb)
        articles, titles = self._articles.find(text, sources, matcher)

        limit = settings.max_articles if settings.linked_categories else 0
        voters = choose_voters(hits, articles, limit, kb)
        categories, votes = self._categories.find(
            text, concepts, hits, voters, articles, titles, matcher, efforts
        )
        scored |= {"articles": articles, "categories": categories}
        return Analysis(
            text, concepts, chains, phrases, tags, queries, rounds, scored, voters, votes
        )

    def _score_phrases(
        self, text: TextBatch, phrases: Phrases, concepts: Concepts, chains: Chains
    ) -> Candidates:
        features = phrase_features(text, phrases, concepts, chains, self._kb)
        by_document, rows = phrases.by_document, np.arange(len(phrases.keys))
        scored = self._models["tags"].score(by_document, rows, features, text.conditions)
        lifted = lift_weak_themes(scored.probabilities, text.theme[phrases.starts], by_document)
        scored.probabilities = lifted * self._blocked.allows_phrases(phrases.keys)
        return scored
