"""The nouns inside German compounds, and behind adjectives such as "soziologische"."""

import re
from functools import lru_cache
from itertools import chain

import numpy as np

from indexer.arrays import Ints
from indexer.language.compounds import MIN_PART, split_compound
from indexer.language.keys import word_key
from indexer.language.tokens import exact_form
from indexer.language.vocabulary import Vocabulary
from indexer.language.word_classes import Forms
from indexer.tagging.text.short_forms import Expansions, WrittenTokens
from indexer.wiki.knowledge_base import KnowledgeBase

_SMALL_WIKI = 2000
_ENDINGS = ("n", "s", "e", "en", "es", "er", "ern", "se", "nen")
_NO_UMLAUT = str.maketrans("äöü", "aou")
_MAX_LETTERS = 60
_LONG_PART = 7  # a noun this long is not inside another word by chance
_LEARNED_ADJECTIVE = re.compile(r"(\w{4,}?)(?:al)?(?:isch|lich)(?:e[mnrs]?)?")


def _roots(word: str) -> list[str]:
    """Give what is left without each ending that the word may have."""
    if not word.endswith(_ENDINGS):
        return []
    return [word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)]


class GermanRoots:
    """Splits and uninflects words by the names that a knowledge base has, and caches that."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self._names = kb.exact_names
        self._least_uses = 2 if kb.article_count > _SMALL_WIKI else 0
        self._uses = lru_cache(400_000)(self._count_uses)
        self._noun = lru_cache(400_000)(self._find_noun)
        self._keys = lru_cache(200_000)(self._find_key)
        self._nouns_in = lru_cache(200_000)(self._find_nouns)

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
        roots = [word.lower(), *_roots(word.lower())]
        roots += [root.translate(_NO_UMLAUT) for root in roots]
        keys = (word_key(root.capitalize()) for root in roots if len(root) > 2)
        return next((root for root in keys if self._names.row(root) >= 0), key)

    def _find_nouns(self, token: str) -> list[str]:
        word = token.removeprefix("-")
        if adjective := _LEARNED_ADJECTIVE.fullmatch(word):
            roots = (adjective[1].lower() + ending for ending in ("ie", "ik", "", "e"))
            return [noun.capitalize() for noun in roots if self._is_noun(noun)][:1]
        if word.islower() or len(word) > _MAX_LETTERS:
            return []
        word = word.lower()
        parts = split_compound(word, self._noun)
        if len(parts) < 2:
            return [] if self._noun(word) else self._one_known_part(word)
        nouns = list(map(self._noun, parts))
        # A word that the wiki uses more than one of its parts is a word of its own: "Mon-tage".
        if min(map(self._uses, nouns)) < self._uses(self._noun(word)):
            return []
        if len(parts) > 2:  # "Klima-schutz-gesetz" also holds "Klimaschutz" and "Schutzgesetz"
            cut = word.rindex(parts[-2][:-1], 0, -len(parts[-1]))
            nouns += [word[:cut] + parts[-2], word[cut:]]
        return [noun.capitalize() for noun in nouns]

    def _one_known_part(self, word: str) -> list[str]:
        heads = (word[cut:] for cut in range(_LONG_PART - 1, len(word) - _LONG_PART + 1))
        fronts = (word[:cut] for cut in range(len(word) - MIN_PART - 1, _LONG_PART - 1, -1))
        noun = next(filter(None, map(self._noun, heads)), "") or next(
            filter(self._is_noun, fronts), ""
        )
        return [noun.capitalize()] if noun else []

    def _find_noun(self, word: str) -> str:
        """Give the word as the wiki names it, with its ending or without; else nothing."""
        if self._is_noun(word):
            return word
        return next((it for it in _roots(word) if len(it) >= MIN_PART and self._is_noun(it)), "")

    def _is_noun(self, word: str) -> bool:
        return self._uses(word) > self._least_uses

    def _count_uses(self, word: str) -> int:
        row = self._names.row(word_key(word.capitalize()))
        return int(self._names.text_articles[row]) if row >= 0 else 0
