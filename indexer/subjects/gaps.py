"""Which phrases a vocabulary has no concept for."""

from collections.abc import Sequence

import numpy as np

from indexer.subjects.candidates import batches_of
from indexer.subjects.matching import find_names
from indexer.subjects.pairs import texts_of
from indexer.subjects.texts import Text
from indexer.subjects.vocabulary import Vocabulary


def lacks(vocabulary: Vocabulary, phrases: Sequence[str], languages: Sequence[str]) -> list[bool]:
    """Tell for each whether no name has just its words, in any inflection and order."""
    is_known, tables = np.zeros(len(phrases), bool), vocabulary.tables
    for lang in languages:
        for numbers, batch in batches_of(vocabulary, [Text(lang, it, "") for it in phrases]):
            matches = find_names(vocabulary, batch)
            texts, sizes = (
                texts_of(matches.pairs),
                tables.ragged("patterns").lengths(matches.patterns),
            )
            is_known[numbers[texts[(matches.shares == 1) & (sizes == batch.lengths[texts])]]] = True
    return [
        not known and not vocabulary.by_name(it)
        for it, known in zip(phrases, is_known, strict=True)
    ]
