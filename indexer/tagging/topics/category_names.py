"""Features that compare the names of a document's candidate categories with each other."""

from collections.abc import Iterable, Mapping

import numpy as np

from indexer.arrays import Floats, Ints, group_sum
from indexer.language.keys import word_key
from indexer.language.tokens import terms as stems_of
from indexer.segments import Segments
from indexer.tagging.scoring import Features
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.topics.names import NameMatcher, Names
from indexer.wiki.knowledge_base import KnowledgeBase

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

    def match(self, matcher: NameMatcher, by_document: Segments, categories: Ints) -> Names:
        name_terms = self._kb.categories.name_terms
        index, at = name_terms.select(categories)
        keys = self._kb.terms.keys[name_terms.values[at]]
        return matcher.match(by_document, Segments(index, len(categories)), keys)

    def features(
        self, text: TextBatch, by_document: Segments, names: Names, lead: Floats
    ) -> Features:
        """Give each category's features. `lead` is its share of its document's evidence so far."""
        by_name = names.by_name
        agreed = np.sqrt(group_sum(names.word, lead[by_name.owner]))[names.word]
        genders = by_name.sum(_signs_of(names.ids, self._gendered_terms))
        if genders.any():
            pronouns = text.by_document.sum(_signs_of(text.forms["base"], self._pronouns))
            genders *= pronouns[by_document.owner]
        return {
            "name shared with rivals": names.mean(agreed),
            "missing word unlike rivals": by_name.max((names.term < 0) * (1 - agreed)),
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
