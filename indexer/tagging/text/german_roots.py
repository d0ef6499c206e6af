"""The nouns inside German compounds, and behind adjectives such as "soziologische"."""

from itertools import chain

import numpy as np

from indexer.arrays import Ints, RaggedBuffer, distinct, lengths_of, with_room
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


class GermanRoots:
    """Splits and uninflects words, by the noun list and a wiki's names, and caches that."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self._names, self._terms = kb.exact_names, kb.terms
        self._least_uses = 2 if kb.article_count > _SMALL_WIKI else 0
        self._vocabulary: Vocabulary | None = None

    def expansions(self, written: WrittenTokens) -> Expansions:
        """Give each noun that a long word holds, as a phrase of one token."""
        forms, vocabulary = written.forms, self._follow(written.vocabulary)
        long = ((forms["letters"] >= 2 * MIN_PART) & ~forms["vague"]).nonzero()[0]
        numbers = written.numbers[long]
        new = distinct(numbers[self._noun_rows[numbers] == 0])
        nouns = [self._find_nouns(vocabulary.forms[it]) for it in new.tolist()]
        first = self._nouns.count
        self._nouns.extend(lengths_of(nouns), vocabulary.number(list(chain.from_iterable(nouns))))
        self._noun_rows[new] = np.arange(first, self._nouns.count) + 1
        counts, found = self._nouns.take(self._noun_rows[numbers] - 1)
        return Expansions(long.repeat(counts), np.ones(len(found), np.intp), found)

    def uninflect(self, numbers: Ints, forms: Forms, vocabulary: Vocabulary) -> None:
        """Set the exact key of each noun in `forms` to that of the form which the wiki names.

        Base keys will not do for single German words: "Lehrer" and "Lehre" share one.
        """
        spellings = self._follow(vocabulary).forms
        nouns = (forms["capital"] & ~forms["stop"]).nonzero()[0]
        numbers = numbers[nouns]
        new = distinct(numbers[self._keys[numbers] == 0])
        self._keys[new] = [self._find_key(spellings[it]) for it in new.tolist()]
        forms["exact"][nouns] = self._keys[numbers]

    def _follow(self, vocabulary: Vocabulary) -> Vocabulary:
        """Give the caches a place for each of its tokens. There, 0 stands for not yet known."""
        if vocabulary is not self._vocabulary:
            self._vocabulary, self._nouns = vocabulary, RaggedBuffer(np.int32)
            self._keys, self._noun_rows = np.zeros(0, np.uint64), np.zeros(0, np.int32)
        self._keys = with_room(self._keys, len(vocabulary.forms))
        self._noun_rows = with_room(self._noun_rows, len(vocabulary.forms))
        return vocabulary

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
