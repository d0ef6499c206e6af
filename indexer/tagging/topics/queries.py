"""Making a query for each main chain, from the tags that are nearest to it in meaning."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from indexer.arrays import Floats, Ints, distinct, group_sum, take_or_zero
from indexer.segments import Segments, distinct_ids
from indexer.tagging.blocklist import Blocklist
from indexer.tagging.keyphrases.selection import ChosenTags
from indexer.tagging.linking.chains import Chains
from indexer.tagging.linking.senses import Concepts
from indexer.tagging.settings import TaggingSettings
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.topics.effort import Efforts
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.sections import SectionSearch
from indexer.wiki.vectors import unit

_LEAST_NEARNESS = 0.15
# Terms in a third of all articles would make the engine read the whole wiki.
_COMMON_TERM_IDF = 0.12


@dataclass(slots=True)
class Queries:
    """One row for each query. One that has no tags is never sent."""

    by_document: Segments
    chain: Ints  # its row of `Chains`; -1 in a document with no chain
    chain_weight: Floats
    directions: Floats  # the unit vector of its chain, or of a document that has only one query
    # For each tag of each query, the heaviest first:
    tags: Segments  # by query
    tag: Ints  # its row of `ChosenTags`
    tag_weights: Floats
    # For each distinct term of each query:
    terms: Segments  # by query
    term: Ints  # its row of `DocumentTerms`
    term_weights: Floats
    # For each term of each of those tags:
    part_tag: Ints  # the row of `tags`
    part_term: Ints  # the row of `terms`
    part_shares: Floats  # how much of the tag the term is


class Found(NamedTuple):
    """One row for each article that each query found."""

    by_query: Segments
    articles: Ints
    fit: Floats  # its likeness to the document
    nearness: Floats  # to the query's chain


def plan_queries(
    text: TextBatch,
    tags: ChosenTags,
    concepts: Concepts,
    chains: Chains,
    efforts: Efforts,
    kb: KnowledgeBase,
    settings: TaggingSettings,
) -> Queries:
    """Give a document one query for each main chain, or one for its whole text if it has none."""
    terms = text.terms
    usable = (terms.ids[tags.term] >= 0) & (terms.idf[tags.term] > _COMMON_TERM_IDF)
    stems, term = tags.stems.subset(usable), tags.term[usable]
    shares = stems.share_of_sum(terms.idf[term], 1e-9)
    by_document, chain, directions = _main_chains(text, concepts, chains, efforts, kb, settings)

    query, tag = tags.by_document.rows_of(by_document.owner)
    pair, stem = stems.rows_of(tag)
    nearness = kb.term_vectors.cosines(terms.ids[term[stem]], directions, query[pair]).clip(0)
    weights = group_sum(pair, shares[stem] * (nearness + _LEAST_NEARNESS), len(tag))
    weights *= tags.probabilities[tag] * settings.shrinking
    kept = Segments(query, len(chain)).best_positive(weights, settings.max_query_tags)
    query, tag, weights = query[kept], tag[kept], weights[kept]

    part_tag, stem = stems.rows_of(tag)
    query_terms, term, part_term = distinct_ids(query[part_tag], term[stem], len(chain))
    return Queries(
        by_document=by_document,
        chain=chain,
        chain_weight=take_or_zero(chains.weights, chain) + (chain < 0),
        directions=directions,
        tags=Segments(query, len(chain)),
        tag=tag,
        tag_weights=weights,
        terms=query_terms,
        term=term,
        term_weights=group_sum(part_term, weights[part_tag] * shares[stem]),
        part_tag=part_tag,
        part_term=part_term,
        part_shares=shares[stem],
    )


def _main_chains(
    text: TextBatch,
    concepts: Concepts,
    chains: Chains,
    efforts: Efforts,
    kb: KnowledgeBase,
    settings: TaggingSettings,
) -> tuple[Segments, Ints, Floats]:
    """Give the queries by document, and each one's chain and unit vector."""
    is_main = chains.weights >= efforts.main_chain_weights[chains.by_document.owner]
    counts = np.minimum(chains.by_document.sum(is_main).astype(int), settings.max_query_chains)
    by_document = Segments.of_sizes(np.maximum(counts, 1))
    owner = by_document.owner
    chain = np.where(counts[owner] > 0, chains.by_document.offsets[owner] + by_document.ranks, -1)
    directions = text.terms.document_vectors[owner]
    salience = concepts.salience.astype(np.float32)
    for document in (counts > 1).nonzero()[0].tolist():
        queries, own = by_document.spans[document], concepts.by_document.spans[document]
        vectors = kb.concept_vectors.rows(concepts.ids[own])
        members = chains.of_concept[own] == chain[queries, None]
        directions[queries] = unit((members * salience[own]) @ vectors)
    return by_document, chain, directions


def send_queries(
    text: TextBatch,
    queries: Queries,
    efforts: Efforts,
    sections: SectionSearch,
    blocked: Blocklist,
    kb: KnowledgeBase,
    settings: TaggingSettings,
) -> Found:
    """Ask the engine, in one request for each number of candidates."""
    document = queries.by_document.owner
    sent = queries.terms.best_positive(queries.term_weights, efforts.query_terms[document])
    spans, term = queries.terms.subset(sent).spans, queries.term[sent]
    # Undo the engine's IDF: common words, such as "singer", lead to the right kind of article.
    ids, boosts = text.terms.ids[term], np.sqrt(queries.term_weights[sent]) / text.terms.idf[term]
    asked, found = [], []
    divisors = efforts.candidate_divisors[document]
    for divisor in distinct(divisors).tolist():
        numbers = (divisors == divisor).nonzero()[0].tolist()
        weighted = [(ids[spans[query]], boosts[spans[query]]) for query in numbers]
        asked += numbers
        found += sections.candidates(weighted, -(-settings.query_candidates // divisor))
    query, articles = np.array(asked).repeat(list(map(len, found))), np.concatenate(found)
    allowed = blocked.allows_articles(articles)
    by_query, articles, _ = distinct_ids(query[allowed], articles[allowed], len(queries.chain))
    cosines = partial(kb.concept_vectors.cosines, articles)
    fit = cosines(text.terms.document_vectors, document[by_query.owner])
    nearness = cosines(queries.directions, by_query.owner)
    return Found(by_query, articles, np.maximum(fit, 0), np.maximum(nearness, 0))
