"""Candidate articles and their features: named ones, the best hits, and what those link to."""

import numpy as np

from indexer.arrays import Bools, Floats, Ints, find_sorted, group_max, group_sum, take_or_zero
from indexer.segments import Segments, distinct_ids, id_pairs
from indexer.tagging.blocklist import Blocklist
from indexer.tagging.keyphrases.candidates import Phrases
from indexer.tagging.linking.chains import Chains
from indexer.tagging.linking.senses import Concepts
from indexer.tagging.scoring import Features
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.text.terms import count_scale
from indexer.tagging.topics.hits import Hits, document_fit, link_targets
from indexer.wiki.knowledge_base import KnowledgeBase

_HITS_CONSIDERED, _TARGETS_CONSIDERED = 10, 10


def article_candidates(
    text: TextBatch,
    concepts: Concepts,
    of_concepts: Features,
    hits: Hits,
    blocked: Blocklist,
    kb: KnowledgeBase,
) -> tuple[Segments, Ints, Features, Ints]:
    """Give the candidates by document, their ids, their features, and each concept's candidate.

    `of_concepts` holds features with an item for each concept. They are 0 for other candidates.
    """
    by_target, targets, linked = link_targets(hits, kb)
    general = by_target.best(linked, _TARGETS_CONSIDERED)
    general = general[blocked.allows_articles(targets[general])]
    found = hits.by_document.best(hits.votes, _HITS_CONSIDERED)
    owners = concepts.by_document.owner, hits.by_document.owner[found], by_target.owner[general]
    by_document, ids, row = distinct_ids(
        np.concatenate(owners),
        np.concatenate([concepts.ids, hits.articles[found], targets[general]]),
        len(text.documents),
    )
    of_concept = row[: len(concepts.ids)]
    table = np.zeros((len(of_concepts), len(ids)))
    table[:, of_concept] = list(of_concepts.values())

    keys = id_pairs(by_document.owner, ids)
    hit = find_sorted(id_pairs(hits.by_document.owner, hits.articles), keys)
    target = find_sorted(id_pairs(by_target.owner, targets), keys)
    features = dict(zip(of_concepts, table, strict=True)) | {
        "held": take_or_zero(hits.held, hit),
        "vote": np.sqrt(take_or_zero(hits.votes, hit)),
        "linked from hits": np.sqrt(take_or_zero(linked, target)),
        "fit": np.maximum(document_fit(text, by_document, kb.concept_vectors, ids), 0),
        "has text": kb.article_lengths[ids] > 0,
        "in-links": np.log1p(count_scale(kb) * kb.inlink_counts[ids]),
    }
    return by_document, ids, features, of_concept


def concept_features(
    text: TextBatch, concepts: Concepts, chains: Chains, phrases: Phrases, as_tags: Floats
) -> Features:
    """Give the features of each named concept. `as_tags` holds the phrases' probabilities."""
    count, at = len(concepts.ids), concepts.mention_starts

    def mean(of_mentions: Floats | Bools) -> Floats:
        return group_sum(concepts.mention_concept, of_mentions, count) / mentions

    mentions = np.bincount(concepts.mention_concept, minlength=count)
    names = phrases.concept >= 0
    last = at + concepts.mention_lengths - 1
    cuts_phrase = ~text.breaks[at] | ~text.breaks[last + 1]
    capital = text.forms["capital"]
    return {
        "named": np.ones(count),
        "frequency": np.log1p(concepts.counts),
        "first position": np.log1p(concepts.depth),
        "in title": mean(text.in_title[at]) > 0,
        "link probability": np.sqrt(concepts.link_probability),
        "log link probability": np.log(concepts.link_probability),
        "commonness": concepts.commonness,
        "part of a word": mean(text.implied[at] & ~text.is_short_form[text.origin[at]]),
        "several words": mean(concepts.mention_lengths > 1),
        "capital share": mean(capital[last] & (text.terms.lower_share[text.term[last]] < 0.5)),
        "part of a longer name": mean(
            cuts_phrase & capital[at] & (capital[at - 1] | capital[last + 1])
        ),
        "part of a phrase": mean(cuts_phrase),
        "idf": mean(text.terms.idf[text.term[last]]),
        "in prose": np.log1p(mean(text.in_prose[at]) * mentions),
        "coherence": concepts.coherence,
        "salience": concepts.salience,
        "chain strength": chains.concept_strength,
        "tag": np.sqrt(group_max(phrases.concept[names], as_tags[names], count)),
    }
