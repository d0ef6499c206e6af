"""The nouns inside German compounds, and behind adjectives such as "soziologische"."""

from functools import lru_cache
from itertools import chain

import numpy as np

from indexer.arrays import Ints
from indexer.language.compounds import MIN_PART
from indexer.language.german_derivation import noun_of_adjective, nouns_inside
from indexer.language.german_nouns import read_noun
from indexer.language.keys import word_key
from indexer.language.tokens import exact_form, stem
from indexer.language.vocabulary import Vocabulary
from indexer.language.word_classes import Forms
from indexer.tagging.text.short_forms import Expansions, WrittenTokens
from indexer.wiki.knowledge_base import KnowledgeBase

_SMALL_WIKI = 2000
_MAX_LETTERS = 60
_CACHED = 40_000


class GermanRoots:
    """Splits and uninflects words, by the noun list and a wiki's names, and caches that."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self._names, self._terms = kb.exact_names, kb.terms
        self._least_uses = 2 if kb.article_count > _SMALL_WIKI else 0
        self._keys = lru_cache(_CACHED)(self._find_key)
        self._nouns_in = lru_cache(_CACHED)(self._find_nouns)

    def expansions(self, written: WrittenTokens) -> Expansions:
        """Give each noun that a long word holds, as a phrase of one token."""
        forms, vocabulary = written.forms, written.vocabulary
        long = ((forms["letters"] >= 2 * MIN_PART) & ~forms["vague"]).nonzero()[0]
        nouns = [self._nouns_in(vocabulary.forms[it]) for it in written.numbers[long].tolist()]
        numbers = vocabulary.number(list(chain.from_iterable(nouns)))
        sources = long.repeat(np.fromiter(map(len, nouns), np.intp, len(nouns)))
        return Expansions(sources, np.ones(len(numbers), np.intp), numbers)

    def uninflect(self, numbers: Ints, forms: Forms, vocabulary: Vocabulary) -> None:
        """Set the exact key of each noun in `forms` to that of the form which the wiki names.

        Base keys will not do for single German words: "Lehrer" and "Lehre" share one.
        """
        nouns = (forms["capital"] & ~forms["stop"]).nonzero()[0]
        forms["exact"][nouns] = [self._keys(vocabulary.forms[it]) for it in numbers[nouns].tolist()]

    def _find_key(self, token: str) -> int:
        word = exact_form(token)
        key = word_key(word)
        if self._names.row(key) >= 0:
            return key
        if noun := read_noun(word):
            return word_key(noun.lemma.capitalize() if word.isupper() else noun.lemma)
        # A name's genitive, or a word in capitals.
        keys = map(word_key, (word.removesuffix("s"), word.capitalize()))
        return next((it for it in keys if self._names.row(it) >= 0), key)

    def _find_nouns(self, token: str) -> list[str]:
        word = token.removeprefix("-")
        if len(word) > _MAX_LETTERS or not word.isalpha():
            return []
        lower = word.lower()
        noun = noun_of_adjective(lower, self) if word.islower() or not read_noun(word) else ""
        nouns = [noun] if noun else []
        if nouns or not word.islower():
            nouns += nouns_inside(noun or lower, self)
        return [noun.capitalize() for noun in dict.fromkeys(nouns)]

    def is_used(self, noun: str) -> bool:
        row = self._names.row(word_key(noun.capitalize()))
        return bool(row >= 0 and self._names.text_articles[row] > self._least_uses)

    def is_name(self, word: str) -> bool:
        """Whether the wiki has it as a name or a noun. "Digital" is a title, but an adjective."""
        if not self.is_used(word):
            return False
        term = self._terms.row(word_key(stem(word, "de")))
        return bool(term < 0 or self._terms.lower_share[term] < 0.5)
