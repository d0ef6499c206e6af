"""Giving words their usual case where the text's capitals tell nothing."""

from functools import lru_cache, partial

import numpy as np

from indexer.arrays import Bools, Ints, group_sum
from indexer.language.german_nouns import read_noun
from indexer.language.keys import word_key
from indexer.language.tokens import exact_form
from indexer.language.vocabulary import Vocabulary, token_forms
from indexer.language.word_classes import GERMAN_ADVERB, Forms, sentence_starts
from indexer.tagging.text.terms import term_column
from indexer.wiki.knowledge_base import KnowledgeBase

_MAX_ACRONYM = 5
_SHOUTED_WORDS = 3
_CACHED = 30_000


class Recaser:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self._usual = lru_cache(_CACHED)(partial(usual_case, kb=kb))

    def recased(self, numbers: Ints, forms: Forms, block: Ints, vocabulary: Vocabulary) -> Ints:
        """Give the tokens' numbers, changed in blocks that are all in capitals.

        In German, where a capital marks a noun, also at the start of each sentence.
        """
        numbers = numbers.copy()
        at: Ints = _in_capitals(forms, block).nonzero()[0]
        words = map(vocabulary.forms.__getitem__, numbers[at].tolist())
        numbers[at] = vocabulary.number(list(map(self._usual, words)))
        if self._kb.lang == "de":
            at = self._no_german_nouns(numbers, forms, vocabulary)
            numbers[at] = vocabulary.number([vocabulary.forms[it].lower() for it in numbers[at]])
        return numbers

    def _no_german_nouns(self, numbers: Ints, forms: Forms, vocabulary: Vocabulary) -> Ints:
        """Give the first words of sentences that the wiki mostly writes in lower case."""
        first = sentence_starts(forms) & forms["capital"] & ~forms["upper"] & ~forms["stop"]
        at = (first[:-1] & ~forms["tied"][1:]).nonzero()[0]
        at = at[_is_common(forms.take(at), self._kb)]
        words = map(vocabulary.forms.__getitem__, numbers[at].tolist())
        nouns = (bool(read_noun(it)) and not GERMAN_ADVERB.search(it) for it in words)
        is_noun = np.fromiter(nouns, bool, len(at))
        lowered: Ints = at[~is_noun | forms["capital"][at + 1]]
        return lowered


def usual_case(token: str, kb: KnowledgeBase) -> str:
    """Give a word that stands in capitals as the wiki writes it."""
    forms = token_forms([token], kb.lang)
    word, capitalised = exact_form(token), token[0] + token[1:].lower()
    if token.endswith("."):  # "C.E.R.N."
        return token
    if forms["stop"][0]:
        return token.lower()
    if _is_common(forms, kb)[0]:
        term = kb.terms.find(forms["term"])[0]
        is_acronym = 10 * _uses(word, kb) > kb.terms.article_frequency[term] + 10
        return token if is_acronym else token.lower()
    if not word.isalpha() and "'" not in word:
        return token
    uses = _uses(word, kb), _uses(word.capitalize(), kb)
    if len(word) <= _MAX_ACRONYM and (uses[0] > uses[1] or (len(word) < 4 and not uses[1])):
        return token
    return token.title() if forms["tied"][0] else capitalised


def _is_common(forms: Forms, kb: KnowledgeBase) -> Bools:
    return term_column(kb.terms.lower_share, kb.terms.find(forms["term"]), 0.0) > 0.5


def _uses(word: str, kb: KnowledgeBase) -> int:
    row = kb.exact_names.row(word_key(word))
    return int(kb.exact_names.text_articles[row]) + 1 if row >= 0 else 0


def _in_capitals(forms: Forms, block: Ints) -> Bools:
    """Mark the words of blocks that have a few words, and hardly one with a small letter."""
    count = int(block[-1]) + 1
    upper = group_sum(block, forms["upper"], count)
    lettered = (forms["stop"] | (forms["term"] != 0)) & (forms["letters"] > 1)
    shouted = (upper >= _SHOUTED_WORDS) & (upper >= 0.85 * group_sum(block, lettered, count))
    marked: Bools = shouted[block] & forms["upper"]
    return marked
