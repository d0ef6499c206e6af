"""Features of how well the words of a category's name suit a document."""

from collections.abc import Iterable, Mapping

import numpy as np

from indexer.arrays import Bools, Floats, Ints, group_sum, take_or_zero
from indexer.language.keys import word_key
from indexer.language.tokens import terms as stems_of
from indexer.segments import Segments, distinct_ids
from indexer.tagging.scoring import Features
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.text.short_forms import MAX_LOWER_SHARE
from indexer.tagging.topics.hits import document_fit
from indexer.wiki.knowledge_base import KnowledgeBase

_OPENING_TOKENS = 60
# Wikipedia has twin categories for women and men, whose articles differ in little but pronouns.
_PRONOUNS = {1: "she her herself", -1: "he his him himself"}
_GENDERED_WORDS = {1: "female women actresses", -1: "male men"}


class CategoryNames:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self._pronouns = _signs({s: map(word_key, it.split()) for s, it in _PRONOUNS.items()})
        self._gendered_terms = _signs(
            {
                sign: (kb.terms.row(word_key(stem)) for stem in stems_of(words, "en"))
                for sign, words in _GENDERED_WORDS.items()
            }
        )

    def features(
        self, text: TextBatch, by_document: Segments, categories: Ints, lead: Floats
    ) -> Features:
        """Give each category's features. `lead` is its share of its document's evidence so far."""
        kb, terms, name_terms = self._kb, text.terms, self._kb.categories.name_terms
        index, at = name_terms.select(categories)
        names, ids, _ = distinct_ids(index, name_terms.values[at], len(categories))
        shares = names.share_of_sum(kb.terms.idf[ids] + 0.1, 1e-9)

        def mean(of_words: Floats | Bools) -> Floats:
            return names.sum(shares * of_words)

        # Rivals share most of their words, so each is looked up once for a document.
        words, word_ids, word = distinct_ids(by_document.owner[names.owner], ids, by_document.count)
        term = terms.find(words.owner, word_ids)[word]
        present = term >= 0
        weights = take_or_zero(terms.by_document.share_of_max(terms.weights), term)
        fit = document_fit(text, words, kb.term_vectors, word_ids)[word]
        agreed = np.sqrt(group_sum(word, lead[names.owner]))[word]
        is_proper = kb.terms.lower_share[ids] < MAX_LOWER_SHARE
        genders = names.sum(_signs_of(ids, self._gendered_terms))
        if genders.any():
            pronouns = text.by_document.sum(_signs_of(text.forms["base"], self._pronouns))
            genders *= pronouns[by_document.owner]
        return {
            "name in text": mean(present),
            "name in opening": mean(present & (terms.position[term] < _OPENING_TOKENS)),
            "name in title": mean(present & text.in_title[terms.first[term]]),
            "name weight": mean(weights),
            "best name weight": names.max(weights),
            "name fit": mean(fit),
            "name shared with rivals": mean(agreed),
            "missing word unlike text": names.max(~present * (1 - fit)),
            "missing word unlike rivals": names.max(~present * (1 - agreed)),
            "missing proper name": names.sum(~present & is_proper) > 0,
            "name length": np.log1p(names.sizes),
            "other gender": genders < 0,
        }


def _signs(keys_by_sign: Mapping[int, Iterable[int]]) -> dict[int, int]:
    return {key: sign for sign, keys in keys_by_sign.items() for key in keys}


def _signs_of(keys: Ints, signs: dict[int, int]) -> Floats:
    """Give 1 for a female key, -1 for a male one, and 0 for any other."""
    keys, found = np.ascontiguousarray(keys), np.zeros(len(keys))
    for key, sign in signs.items():
        found[keys == key] = sign
    return found
