"""64-bit keys for words and phrases, so that a whole text is looked up in a few array operations.

Knowledge bases store these keys. Changing how they are made changes that format.
"""

from itertools import repeat

import numpy as np
from xxhash import xxh3_64_intdigest

from indexer.arrays import Keys

MAX_NAME_TOKENS = 7
_MULTIPLIER = 0x9E3779B97F4A7C15
_MASK = 2**64 - 1


def word_key(word: str) -> int:
    return xxh3_64_intdigest(word.encode("utf-8", "surrogatepass"))


def word_keys(words: list[str]) -> Keys:
    """Give `word_key` of each word."""
    encoded = map(str.encode, words, repeat("utf-8"), repeat("surrogatepass"))
    return np.fromiter(map(xxh3_64_intdigest, encoded), np.uint64, len(words))


def phrase_key(words: list[int]) -> int:
    key = 0
    for word in words:
        key = (key * _MULTIPLIER + word) & _MASK
    return key


def extend_keys(phrases: Keys, next_words: Keys) -> Keys:
    """Give the keys of phrases that are one word longer: `phrase_key`, for many at once."""
    return phrases * np.uint64(_MULTIPLIER) + next_words
