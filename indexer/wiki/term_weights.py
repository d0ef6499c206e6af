"""How much each of a text's terms tells, by a knowledge base's word statistics."""

from collections import Counter

import numpy as np

from indexer.arrays import Floats, Ints, Keys, best_first, group, group_sum
from indexer.language.tokens import words_in_pieces
from indexer.language.vocabulary import token_forms
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.vectors import Matrix

_UNKNOWN_IDF = 8.0
_MAX_WORDS = 200_000  # distinct ones; a book has a tenth of that


class TermWeights:
    """A text's distinct content terms, with their TF-IDF. `ids` are the knowledge base's, or -1."""

    def __init__(self, text: str, lang: str, kb: KnowledgeBase | None) -> None:
        counts = _word_counts(text)
        self._kb, self._words = kb, list(counts)
        self._word_keys: Keys = token_forms(self._words, lang)["term"]
        is_term = self._word_keys != 0
        keys = self._word_keys[is_term]
        terms, firsts, _ = group(keys)
        frequencies = group_sum(terms, np.fromiter(counts.values(), float)[is_term], len(firsts))
        in_text_order = firsts.argsort()
        self.keys: Keys = keys[firsts[in_text_order]]
        self.ids: Ints = kb.terms.find(self.keys) if kb else np.full(len(firsts), -1)
        idf = np.full(len(firsts), _UNKNOWN_IDF)
        if kb:
            known = self.ids >= 0
            idf[known] = np.minimum(kb.terms.idf[self.ids[known]], _UNKNOWN_IDF)
        self.weights: Floats = (1 + np.log(frequencies[in_text_order])) * idf

    def best_words(self, limit: int) -> set[str]:
        """Give the text's words for its most telling terms."""
        best = set(self.keys[best_first(self.weights, limit)].tolist())
        pairs = zip(self._words, self._word_keys.tolist(), strict=True)
        return {word for word, key in pairs if key in best}

    def vector(self) -> Matrix | None:
        return self._kb.term_vectors.direction(self.ids, self.weights) if self._kb else None


def _word_counts(text: str) -> dict[str, int]:
    counts = Counter[str]()
    for words in words_in_pieces(text):
        counts.update(words)
        if len(counts) > _MAX_WORDS:
            counts = Counter(dict(counts.most_common(_MAX_WORDS // 2)))
    return counts
