"""Asking each source for candidates, and then each for its features of them all."""

from collections.abc import Iterator, Sequence

import numpy as np

from indexer.arrays import Ints, distinct
from indexer.subjects.names import NameSource
from indexer.subjects.pairs import Features, Proposal, Source
from indexer.subjects.relatives import RelativeSource
from indexer.subjects.texts import Batch, Text, by_language
from indexer.subjects.vocabulary import Vocabulary


def untrained_sources(vocabulary: Vocabulary) -> list[Source]:
    return [NameSource(vocabulary), RelativeSource(vocabulary, None)]


def batches_of(vocabulary: Vocabulary, texts: Sequence[Text]) -> Iterator[tuple[Ints, Batch]]:
    """Give each batch, with its texts' places in `texts`."""
    for numbers in by_language(texts):
        batch = Batch([texts[it] for it in numbers], vocabulary.lang, vocabulary.tables["words"])
        yield np.array(numbers), batch


def candidates(sources: Sequence[Source], batch: Batch) -> tuple[Ints, Features]:
    proposals: list[Proposal] = []
    for source in sources:
        proposals.append(source.propose(batch, proposals))
    pairs = distinct(np.concatenate([proposal.pairs for proposal in proposals]))
    features = (item for proposal in proposals for item in proposal.describe(pairs).items())
    return pairs, {name: values.astype(np.float32) for name, values in features}
