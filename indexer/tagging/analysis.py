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
from indexer.tagging.linking.mentions import find_mentions
from indexer.tagging.linking.senses import Concepts, disambiguate
from indexer.tagging.scoring import Candidates, Model
from indexer.tagging.settings import TaggingSettings
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.text.reader import BatchReader
from indexer.tagging.text.themes import lift_weak_themes
from indexer.tagging.topics.articles import article_candidates, concept_features
from indexer.tagging.topics.categories import NAMED_VOTERS, CategoryFinder, Votes, choose_voters
from indexer.tagging.topics.hits import Hits, weigh_hits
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
    candidates: dict[str, Candidates]  # by model: "tags", "articles" and "categories"
    concept_probabilities: Floats  # of each named concept, as an article
    category_votes: Votes


class Analyser:
    """Runs the stages against one knowledge base. Not thread-safe."""

    def __init__(
        self, kb: KnowledgeBase, engine: Engine, settings: TaggingSettings, models: dict[str, Model]
    ) -> None:
        self._kb, self._settings, self._models = kb, settings, models
        self._reader, self._sections = BatchReader(kb), SectionSearch(kb, engine)
        self._blocked = Blocklist(kb, settings)
        self._article_terms = SparseRows(kb.article_terms, kb.article_term_counts, len(kb.terms))
        self._category_finder = CategoryFinder(kb, self._blocked.allowed_categories)

    def analyse(self, documents: Sequence[Document], bodies: Sequence[list[Block]]) -> Analysis:
        """Analyse from 1 to MAX_OWNERS documents, given the blocks of each one's body text."""
        kb, settings, blocked = self._kb, self._settings, self._blocked
        text = self._reader.read(documents, bodies)
        concepts = disambiguate(text, find_mentions(text, kb), kb, blocked)
        chains = build_chains(text, concepts, settings)

        phrases = find_phrases(text, concepts)
        as_tags = self._score_phrases(text, phrases, concepts, chains)
        wanted = max(settings.max_tags, settings.max_query_tags)
        tags = choose_tags(text, phrases, as_tags.probabilities, wanted)

        queries = plan_queries(text, tags, concepts, chains, kb, settings)
        query, found = send_queries(text, queries, self._sections, settings)
        allowed = blocked.allows_articles(found)
        pairs = query[allowed], found[allowed]
        rounds = run_rounds(text, queries, pairs, self._article_terms, settings)
        hits = weigh_hits(text, queries, rounds, kb)

        named = concept_features(text, concepts, chains, phrases, as_tags.probabilities)
        by_document, ids, features, rows = article_candidates(
            text, concepts, named, hits, blocked, kb
        )
        articles = self._models["articles"].score(by_document, ids, features, text.conditions)
        of_concepts = articles.probabilities[rows]
        categories, votes = self._score_categories(text, concepts, of_concepts, hits)
        candidates = {"tags": as_tags, "articles": articles, "categories": categories}
        return Analysis(
            text, concepts, chains, phrases, tags, queries, rounds, candidates, of_concepts, votes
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

    def _score_categories(
        self, text: TextBatch, concepts: Concepts, probabilities: Floats, hits: Hits
    ) -> tuple[Candidates, Votes]:
        """`probabilities` are the named concepts', as articles."""
        limit = NAMED_VOTERS if self._settings.linked_categories else 0
        best = concepts.by_document.best(probabilities, limit)
        named, ids = concepts.by_document.subset(best), concepts.ids[best]
        voters = choose_voters(hits, named, ids, probabilities[best])
        main = named.owner[named.ranks == 0], ids[named.ranks == 0]
        by_document, ids, features, votes = self._category_finder.candidates(
            text, concepts, voters, main
        )
        return self._models["categories"].score(by_document, ids, features, text.conditions), votes
