"""How much each of a text's terms tells, by a knowledge base's word statistics."""

from collections.abc import Sequence

import numpy as np

from indexer.arrays import Floats, Ints, Keys, best_first, group
from indexer.language.samples import evenly_sampled
from indexer.language.tokens import WORD
from indexer.language.vocabulary import thread_vocabulary, token_forms
from indexer.segments import Segments, hash_pairs
from indexer.wiki.knowledge_base import KnowledgeBase

_UNKNOWN_IDF = 8.0
_SAMPLES, _SAMPLE_LENGTH = 100, 10_000  # of a text that is longer than they are together


class TermWeights:
    """The distinct content terms of up to MAX_OWNERS texts, in their order, with their TF-IDF.

    `ids` are the knowledge base's, or -1.
    """

    def __init__(self, texts: Sequence[str], lang: str, kb: KnowledgeBase | None) -> None:
        vocabulary = thread_vocabulary(lang)
        tokens = vocabulary.scan_many(texts)
        keys = vocabulary.table["term"][tokens.values]
        owner = np.arange(len(texts)).repeat(np.diff(tokens.offsets))[keys != 0]
        keys = keys[keys != 0]
        _, firsts, counts = group(hash_pairs(owner, keys))
        order = firsts.argsort()
        self.by_text = Segments(owner[firsts[order]], len(texts))
        self.keys: Keys = keys[firsts[order]]
        self.ids: Ints = kb.terms.find(self.keys) if kb else np.full(len(order), -1)
        idf = np.full(len(order), _UNKNOWN_IDF)
        if kb:
            known = self.ids >= 0
            idf[known] = np.minimum(kb.terms.idf[self.ids[known]], _UNKNOWN_IDF)
        self.weights: Floats = (1 + np.log(counts[order])) * idf


def telling_words(text: str, lang: str, kb: KnowledgeBase | None, limit: int) -> set[str]:
    """Give a text's words for its `limit` most telling terms."""
    terms, words = TermWeights([text], lang, kb), WORD.findall(text)
    best = set(terms.keys[best_first(terms.weights, limit)].tolist())
    keys = token_forms(words, lang)["term"].tolist()
    return {word for word, key in zip(words, keys, strict=True) if key in best}


def sample_of(text: str) -> str:
    """Give a text, or of a very long one evenly spaced pieces, which bounds the work on it."""
    return evenly_sampled(text, _SAMPLES, _SAMPLE_LENGTH)
