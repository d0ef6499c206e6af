"""Features of how well the words of a label's name suit a document."""

from dataclasses import dataclass

import numpy as np

from indexer.arrays import (
    Bools,
    Floats,
    Ints,
    Keys,
    find_sorted,
    group,
    group_max,
    ranges,
    take_or_zero,
)
from indexer.segments import Segments, hash_pairs
from indexer.tagging.keyphrases.candidates import Phrases
from indexer.tagging.scoring import Features
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.text.short_forms import MAX_LOWER_SHARE
from indexer.tagging.text.terms import scaled_idf, term_column
from indexer.tagging.topics.hits import document_fit
from indexer.wiki.knowledge_base import KnowledgeBase

_KEY_PHRASES = 30
_OPENING_TOKENS = 60


@dataclass(slots=True)
class Names:
    """One row for each stem of each name."""

    by_name: Segments
    word: Ints  # numbers each document's distinct stems
    ids: Ints  # in the knowledge base, or -1
    idf: Floats  # from 0 to 1
    shares: Floats  # of its name, by IDF
    term: Ints  # its row of `DocumentTerms`, or -1 if the text lacks it
    fit: Floats  # the cosine of its vector and the document's
    signatures: Keys  # for each name; equal for a document's names with the same stems

    def mean(self, values: Floats | Bools) -> Floats:
        return self.by_name.sum(self.shares * values)


class NameMatcher:
    """Compares names with the words and the likeliest phrases of a batch's documents."""

    def __init__(
        self, text: TextBatch, phrases: Phrases, as_tags: Floats, kb: KnowledgeBase
    ) -> None:
        self._text, self._kb = text, kb
        terms, keys = text.terms, np.zeros(len(text.terms.ids), np.uint64)
        keys[text.term] = text.forms["term"]
        self._term_keys = hash_pairs(terms.by_document.owner, keys)
        self._term_weights = terms.by_document.share_of_max(terms.weights)
        rows = phrases.by_document.best_positive(as_tags, _KEY_PHRASES)
        by_phrase = Segments.of_sizes(phrases.lengths[rows])
        words = text.term[ranges(phrases.starts[rows], by_phrase.sizes)]
        shares = phrases.by_document.subset(rows).share_of_max(as_tags[rows])
        self._term_tags = group_max(words, shares[by_phrase.owner], len(keys))

    def match(self, by_document: Segments, by_name: Segments, keys: Keys) -> Names:
        """Look up stems, given by their keys. `by_document` has a row for each name."""
        kb, owner = self._kb, by_document.owner[by_name.owner]
        # Rivals share most of their words, so each is looked up once for a document.
        word, first, _ = group(pairs := hash_pairs(owner, keys))
        ids, words = kb.terms.find(keys[first]), Segments(owner[first], by_document.count)
        fit, known = np.zeros(len(ids)), ids >= 0
        fit[known] = document_fit(self._text, words.subset(known), kb.term_vectors, ids[known])
        idf = scaled_idf(kb, ids)[word]
        return Names(
            by_name=by_name,
            word=word,
            ids=ids[word],
            idf=idf,
            shares=by_name.share_of_sum(idf + 0.01, 1e-9),
            term=find_sorted(self._term_keys, pairs[first])[word],
            fit=fit[word],
            signatures=hash_pairs(by_document.owner, key_sums(by_name, keys)),
        )

    def features(self, names: Names) -> Features:
        text, terms, by_name, term = self._text, self._text.terms, names.by_name, names.term
        present, weights = term >= 0, take_or_zero(self._term_weights, term)
        in_title = present & text.in_title[terms.first[term]]
        is_proper = term_column(self._kb.terms.lower_share, names.ids, 0.5) < MAX_LOWER_SHARE
        counts = np.log1p(take_or_zero(terms.counts, term))
        return {
            "name in text": names.mean(present),
            "name in opening": names.mean(present & (terms.position[term] < _OPENING_TOKENS)),
            "name in title": names.mean(in_title),
            "whole name in title": names.mean(in_title) > 0.99,
            "name weight": names.mean(weights),
            "best name weight": by_name.max(weights),
            "least name weight": (1 - by_name.max(1 - weights)) * (by_name.sizes > 0),
            "name frequency": names.mean(counts),
            "name in tags": names.mean(take_or_zero(self._term_tags, term)),
            "name fit": names.mean(names.fit),
            "topical name": names.mean(take_or_zero(terms.topical, term)),
            "proper name": names.mean(is_proper),
            "missing word unlike text": by_name.max(~present * (1 - names.fit)),
            "missing proper name": by_name.sum(~present & is_proper) > 0,
            "name idf": by_name.max(names.idf),
            "least name idf": 1 - by_name.max(1 - names.idf),
            "name words in text": np.log1p(by_name.sum(present)),
            "whole name in text": by_name.sum(~present) == 0,
            "name length": np.log1p(by_name.sizes),
        }


def key_sums(by_name: Segments, keys: Keys) -> Keys:
    """Give each name one key, the sum of those of its words."""
    totals = np.concatenate([np.zeros(1, np.uint64), keys.cumsum()])
    return np.diff(totals[by_name.offsets])
