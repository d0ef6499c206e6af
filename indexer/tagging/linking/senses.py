"""Choosing what each name means, by commonness and by coherence with the rest of its document."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from indexer.arrays import Floats, Ints, group, group_max, group_min, group_sum
from indexer.segments import Segments, Squares, id_pairs
from indexer.tagging.blocklist import Blocklist
from indexer.tagging.linking.mentions import Mentions
from indexer.tagging.text.batch import TextBatch
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.relatedness import relations

_MAX_NAMES = 600
_MAX_SENSES, _MIN_COMMONNESS = 5, 0.02
FIT_WEIGHT = 8.0  # against the logarithm of commonness
_IMPLIED_WEIGHT = 0.7


@dataclass(slots=True)
class Concepts:
    """One row for each concept that a document names, in the order of the ids."""

    by_document: Segments
    ids: Ints
    counts: Floats
    depth: Ints  # of the first mention
    link_probability: Floats
    commonness: Floats
    fit: Floats  # the likeness of the concept's context in the wiki to the document
    coherence: Floats  # mean relatedness to the document's other concepts
    salience: Floats  # a first estimate of importance, up to 1
    # For each pair of a document's concepts:
    pairs: Squares
    relatedness: Floats
    distances: Ints
    # For each mention, in reading order:
    mention_concept: Ints
    mention_starts: Ints
    mention_lengths: Ints


class Senses(NamedTuple):
    """One row for each concept that a name may mean."""

    by_name: Segments
    ids: Ints
    commonness: Floats


def disambiguate(
    text: TextBatch, mentions: Mentions, kb: KnowledgeBase, blocked: Blocklist
) -> Concepts:
    """Give one sense to each of a document's most promising names, and drop the other names."""
    weights = np.where(text.implied[mentions.starts], _IMPLIED_WEIGHT, 1.0)
    evidence = group_sum(mentions.name, weights * mentions.link_probability**0.5)
    room = np.minimum(_MAX_NAMES, 25 + (1.5 * np.sqrt(text.lengths)).astype(int))
    names = np.sort(mentions.names.best(evidence, room))
    senses = senses_of(mentions.table_rows[names], kb)
    senses = senses._replace(by_name=Segments(names[senses.by_name.owner], len(evidence)))
    documents = mentions.names.subset(senses.by_name.owner)
    fit = kb.concept_vectors.cosines(senses.ids, text.terms.document_vectors, documents.owner)
    agreement = _agreement(senses, documents, evidence, kb)
    chosen = senses.by_name.argmax(np.log(senses.commonness) + FIT_WEIGHT * (fit + agreement) / 2)
    chosen = chosen[blocked.allows_articles(senses.ids[chosen])]

    concept, first, _ = group(id_pairs(documents.owner[chosen], senses.ids[chosen]))
    sense, count = chosen[first], len(first)
    by_document, ids = documents.subset(sense), senses.ids[sense].astype(np.intp)
    concept_of_name = np.full(len(evidence), -1)
    concept_of_name[senses.by_name.owner[chosen]] = concept
    kept = (concept_of_name[mentions.name] >= 0).nonzero()[0]
    mention_concept, starts = concept_of_name[mentions.name[kept]], mentions.starts[kept]

    counts = group_sum(mention_concept, weights[kept], count)
    depth = group_min(mention_concept, text.depth[starts], count)
    link_probability = group_max(mention_concept, mentions.link_probability[kept], count)
    commonness = group_max(concept, senses.commonness[chosen], count)
    fit, pairs = np.maximum(fit[sense], 0), Squares(by_document)
    relatedness, distances = relations(kb, ids, pairs)
    prior = np.log1p(counts) * np.sqrt(link_probability * commonness) * (1 + 20 / (20 + depth))
    coherence = by_document.share_of_sum(prior, 1e-9)
    for span, matrix in zip(by_document.spans, pairs.matrices(relatedness), strict=True):
        coherence[span] = matrix @ coherence[span]
    return Concepts(
        by_document=by_document,
        ids=ids,
        counts=counts,
        depth=depth,
        link_probability=link_probability,
        commonness=commonness,
        fit=fit,
        coherence=coherence,
        salience=by_document.share_of_max(prior * (0.05 + fit + 2 * coherence)),
        pairs=pairs,
        relatedness=relatedness,
        distances=distances,
        mention_concept=mention_concept,
        mention_starts=starts,
        mention_lengths=mentions.lengths[kept],
    )


def senses_of(rows: Ints, kb: KnowledgeBase) -> Senses:
    """Give the likely senses of the names in these `table_rows`, the commonest first."""
    exact = rows >= 0
    found = []
    for table, own, own_rows in ((kb.exact_names, exact, rows), (kb.base_names, ~exact, ~rows)):
        index, at = table.senses.select(own_rows[own], _MAX_SENSES)
        found.append((own.nonzero()[0][index], table.senses.values[at], table.commonness[at]))
    name, ids, commonness = map(np.concatenate, zip(*found, strict=True))
    order = name.argsort(kind="stable")
    order = order[commonness[order] >= _MIN_COMMONNESS]
    return Senses(Segments(name[order], len(rows)), ids[order], commonness[order])


def _agreement(senses: Senses, documents: Segments, evidence: Floats, kb: KnowledgeBase) -> Floats:
    """Give the cosine of each sense and the senses of its document's other names.

    It is 0 for a name's only sense, where it would decide nothing.
    """
    name = senses.by_name.owner
    votes = (np.log1p(evidence[name]) * senses.commonness).astype(np.float32)
    ambiguous = (senses.by_name.sizes > 1).nonzero()[0]
    index, rows = senses.by_name.rows_of(ambiguous)
    names, rivals = documents.subset(senses.by_name.offsets[ambiguous]), documents.subset(rows)
    own_name, own_row = names.ranks[index], documents.ranks[rows]
    products, squares = np.empty(len(rows), np.float32), np.empty(len(ambiguous), np.float32)
    for document in names.sizes.nonzero()[0].tolist():
        span, own, each = documents.spans[document], names.spans[document], rivals.spans[document]
        vectors = kb.concept_vectors.rows(senses.ids[span])
        contexts = ((ambiguous[own, None] != name[span]) * votes[span]) @ vectors
        squares[own] = np.vecdot(contexts, contexts)
        products[each] = np.vecdot(contexts.take(own_name[each], 0), vectors.take(own_row[each], 0))
    agreement = np.zeros(len(name), np.float32)
    agreement[rows] = products / np.maximum(np.sqrt(squares), 1e-12)[index]
    return agreement
