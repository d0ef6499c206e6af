"""Each document's distinct stems, with what the knowledge base knows of them."""

import math
from dataclasses import dataclass

import numpy as np

from indexer.arrays import Bools, Floats, Ints, Keys, find_sorted, group
from indexer.segments import Segments, hash_pairs, id_pairs
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.vectors import lengths, unit

# A word in one of this many articles is as rare as a word gets, so that the fitted weights mean
# the same for a wiki of any size.
_RAREST = 20_000


def count_scale(kb: KnowledgeBase) -> float:
    """Give the factor that brings a larger wiki's counts down to that size."""
    return min(1.0, _RAREST / (kb.article_count + 1))


@dataclass(slots=True)
class DocumentTerms:
    """One row for each stem of each document, and one for all its tokens that have no stem."""

    by_document: Segments
    is_stem: Bools
    ids: Ints  # in the knowledge base, or -1
    counts: Floats  # an implied token counts half
    first: Ints  # the written token of the first occurrence
    position: Ints  # the same, counted from the document's start
    idf: Floats  # from 0 to 1
    residual_idf: Floats
    entropy: Floats
    lower_share: Floats  # of its uses in the wiki
    weights: Floats  # TF-IDF
    topical: Floats  # how closely it keeps to one topic in the wiki
    fit: Floats  # the cosine of its vector and the document's
    document_vectors: Floats  # one for each document, of length 1 or 0

    def find(self, documents: Ints, ids: Ints) -> Ints:
        """Give the row of each pair of a document and a knowledge base's term, or -1."""
        # Rows are in the order of their keys, and so of their ids.
        known = (self.ids >= 0).nonzero()[0]
        table = id_pairs(self.by_document.owner[known], self.ids[known])
        return np.append(known, -1)[find_sorted(table, id_pairs(documents, ids))]


def count_terms(
    kb: KnowledgeBase, tokens: Segments, keys: Keys, origin: Ints, implied: Bools
) -> tuple[Ints, DocumentTerms]:
    """Give each token's row of the terms, and the terms. `keys` are those of the tokens' stems."""
    term, first, sizes = group(hash_pairs(tokens.owner, keys))
    by_document, keys = tokens.subset(first), keys[first]
    counts = sizes - np.bincount(term[implied], minlength=len(sizes)) / 2
    table, ids = kb.terms, kb.terms.find(keys)
    idf = scaled_idf(kb, ids) * (keys != 0)
    weights = np.log1p(counts) * idf
    document_vectors, topical, fit = _vectors(kb, by_document, ids, weights)
    return term, DocumentTerms(
        by_document=by_document,
        is_stem=keys != 0,
        ids=ids,
        counts=counts,
        first=origin[first],
        position=origin[first] - tokens.offsets[by_document.owner],
        idf=idf,
        residual_idf=term_column(table.residual_idf, ids, 0.5),
        entropy=term_column(table.entropy, ids, 0.0),
        lower_share=term_column(table.lower_share, ids, 0.5),
        weights=weights,
        topical=topical,
        fit=fit,
        document_vectors=document_vectors,
    )


def scaled_idf(kb: KnowledgeBase, ids: Ints) -> Floats:
    """Give each term's IDF on a scale from 0 to 1. The id -1 has 1."""
    max_idf = math.log(min(kb.article_count + 2, _RAREST))
    idf: Floats = np.minimum(term_column(kb.terms.idf, ids, np.inf) / max_idf, 1.0)
    return idf


def term_column(values: Floats, ids: Ints, unknown: float) -> Floats:
    """Give a column of the knowledge base's terms for these ids, and `unknown` for -1."""
    return np.where(ids >= 0, values[ids] if len(values) else unknown, unknown)


def _vectors(
    kb: KnowledgeBase, by_document: Segments, ids: Ints, weights: Floats
) -> tuple[Floats, Floats, Floats]:
    """Give each document's vector, the length of each term's, and the cosine of the two."""
    known = (ids >= 0).nonzero()[0]
    segments, factors = by_document.subset(known), weights[known].astype(np.float32)
    place, first, _ = group(ids[known])
    table = kb.term_vectors.scaled_rows(ids[known[first]])
    sums = np.empty((segments.count, table.shape[1]), np.float32)
    topical, fit = np.zeros((2, len(ids)), np.float32)
    for document, span in enumerate(segments.spans):
        vectors = table.take(place[span], 0)
        sums[document] = factors[span] @ vectors
        fit[known[span]] = np.vecdot(vectors, sums[document])
    topical[known] = lengths(table)[place]
    fit /= (topical + 1e-9) * np.maximum(lengths(sums), 1e-12)[by_document.owner]
    return unit(sums), topical, fit
