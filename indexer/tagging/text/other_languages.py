"""Sentences in another language, such as the translation that follows an abstract."""

import numpy as np

from indexer.arrays import Bools, Ints, group_sum
from indexer.language.word_classes import Forms, sentence_starts

_LEAST_FOREIGN = 2  # function words


def in_other_language(forms: Forms, document: Ints) -> Bools:
    """Mark the tokens of sentences whose function words are mostly another language's.

    A document that would be left with no function word of its own keeps everything.
    """
    if np.count_nonzero(forms["foreign"]) < _LEAST_FOREIGN:
        return np.zeros(len(forms), bool)
    sentence = sentence_starts(forms).cumsum() - 1
    count = int(sentence[-1]) + 1
    own, foreign = (group_sum(sentence, forms[it], count) for it in ("stop", "foreign"))
    marked = ((foreign >= _LEAST_FOREIGN) & (foreign > 1.5 * own))[sentence]
    left = group_sum(document, forms["stop"] & ~marked, int(document[-1]) + 1)
    found: Bools = marked & (left > 0)[document]
    return found
