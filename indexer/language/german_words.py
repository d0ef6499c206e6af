"""Whether a word is German, by simplemma's dictionary of a million forms, in little memory."""

from collections.abc import Iterable
from functools import cache

from indexer.language.stopwords import stop_words

_BUCKETS = 2**16
_FEW_LOOKUPS = 30_000  # these take a third of the time that making the table does


class WordSet:
    """Words packed into a few strings, which takes a tenth of a set's memory."""

    def __init__(self, words: Iterable[str]) -> None:
        self._buckets = buckets = ["\n"] * _BUCKETS
        for word in words:
            buckets[hash(word) % _BUCKETS] += f"{word}\n"

    def __contains__(self, word: str) -> bool:
        return f"\n{word}\n" in self._buckets[hash(word) % _BUCKETS]


class GermanWords:
    """Reads the packed dictionary for a few words, and makes a quicker table for many."""

    def __init__(self) -> None:
        from simplemma.strategies.dictionaries import StreamDictionaryFactory

        self._lemmas, self._stops = StreamDictionaryFactory().get_dictionary("de"), stop_words("de")
        self._lookups = 0
        self._table: WordSet | None = None

    def is_known(self, word: str) -> bool:
        """Tell whether a lower-case word is listed so or with a capital, and is no stop word."""
        if self._table:
            return word in self._table and word not in self._stops
        self._lookups += 1
        if self._lookups == _FEW_LOOKUPS:
            self._table = WordSet(
                lower for x in self._lemmas if (lower := x.lower()) == x or lower.capitalize() == x
            )
        lemma_of = self._lemmas.get
        return bool(lemma_of(word.capitalize()) or lemma_of(word)) and word not in self._stops


@cache
def german_words() -> GermanWords:
    return GermanWords()
