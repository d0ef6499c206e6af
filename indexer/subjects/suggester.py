"""Suggesting one installed vocabulary's subjects."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from indexer.arrays import Floats, Ints
from indexer.documents.tree import Document
from indexer.errors import IndexerError
from indexer.subjects.candidates import batches_of, candidates, untrained_sources
from indexer.subjects.decisions import Decisions
from indexer.subjects.installed import TREES, Manifest
from indexer.subjects.pairs import Source, concepts_of, ranks, texts_of
from indexer.subjects.tables import Tables
from indexer.subjects.texts import Text, text_of
from indexer.subjects.trees import Trees, shipped_trees
from indexer.subjects.vocabulary import Vocabulary

if TYPE_CHECKING:
    from indexer.subjects.feedback import Feedback
    from indexer.subjects.model import Model

UNTRAINED_CUT = 0.2
Ranking = list[tuple[int, float]]  # concepts and their weights, the best first


class Suggester:
    """Threads may share it. It goes on working when its folders are replaced."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.manifest, self.decisions = manifest, Decisions(folder)
        try:
            tables = Tables.open(folder / manifest.edition_folder)
            self._trained = manifest.training and Tables.open(folder / manifest.model_folder)
            self._own_trees = (
                manifest.training and (folder / manifest.model_folder / TREES).read_bytes()
            )
        except FileNotFoundError as error:
            raise IndexerError(
                f"{error.filename} is missing. If the vocabulary is being replaced, try again; "
                "else remove it with `indexer vocab remove`, then load and train it again."
            ) from None
        self.vocabulary = Vocabulary(folder.name, manifest.edition, tables)
        self.cut = manifest.training.expected.default.cut if manifest.training else UNTRAINED_CUT
        self._feedback: tuple[int, Feedback | None] = 0, None

    @cached_property
    def model(self) -> "Model | None":
        if not self._trained:
            return None
        from indexer.subjects.model import Model

        return Model(self.vocabulary, self._trained)

    @cached_property
    def _sources(self) -> Sequence[Source]:
        return self.model.sources if self.model else untrained_sources(self.vocabulary)

    @cached_property
    def _trees(self) -> Trees:
        return Trees.parse(self._own_trees) if self._own_trees else shipped_trees("untrained")

    def text(self, document: Document) -> Text:
        return text_of(document, self.vocabulary.edition.languages)

    def records_of(self, source: str) -> dict[str, int]:
        """Give the ids and digests of the records that the model was trained on from a source."""
        tables = self._trained
        if not tables or tables.strings("records.source")[0] != source:
            return {}
        records = zip(
            tables.strings("records.ids"), tables["records.digests"].tolist(), strict=True
        )
        return {id: digest for id, digest in records if digest}

    def feedback(self) -> "Feedback | None":
        """Give what has been learned from people up to now."""
        if (mark := self.decisions.mark()) != self._feedback[0]:
            from indexer.subjects.feedback import Feedback

            rows, hidden = self.decisions.rows(), self.decisions.hidden()
            if self.model:
                self.model.hide(hidden)
            is_trained = bool(self.model)
            self._feedback = mark, Feedback(self.vocabulary, rows, is_trained) if rows else None
        return self._feedback[1]

    def suggest(self, texts: Sequence[Text], limit: int) -> list[Ranking]:
        rankings: list[Ranking] = [[] for _ in texts]
        for numbers, pairs, weights in self._weighed(texts):
            places = ranks(texts_of(pairs), weights)
            best = (places < limit).nonzero()[0]
            best = best[places[best].argsort(kind="stable")]
            columns = numbers[texts_of(pairs)], concepts_of(pairs), weights.astype(float).round(4)
            for text, concept, weight in zip(*(it[best].tolist() for it in columns), strict=True):
                rankings[text].append((concept, weight))
        return rankings

    def _weighed(self, texts: Sequence[Text]) -> Iterator[tuple[Ints, Ints, Floats]]:
        feedback = self.feedback()
        for numbers, batch in batches_of(self.vocabulary, texts):
            pairs, features = candidates(self._sources, batch)
            weights = self._trees.probabilities(features)
            if not self.model:  # homonyms are too rare in any catalogue for the trees to learn this
                weights *= np.exp(np.minimum(features["context_lead"], 0))
            if feedback:
                pairs, weights = feedback.applied(batch, pairs, weights)
            yield numbers, pairs, weights
