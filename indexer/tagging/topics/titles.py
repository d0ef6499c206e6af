"""The stems of articles' titles, which are worked out once for each title."""

from typing import NamedTuple

import numpy as np

from indexer.arrays import Ints, Keys, RaggedBuffer, with_room
from indexer.language.vocabulary import thread_vocabulary
from indexer.segments import Segments
from indexer.tagging.topics.names import key_sums
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.titles import without_qualifier

_CACHED = 80_000
Stems = tuple[Segments, Keys]  # by title


class Titles(NamedTuple):
    names: Stems
    qualifiers: Stems  # such as "(band)"
    spellings: Keys  # equal where two titles differ only in their words' endings


class TitleReader:
    """Not thread-safe."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self._clear()

    def read(self, concepts: Ints) -> Titles:
        if len(self._rows) > _CACHED:
            self._clear()
        wanted = concepts.tolist()
        if new := [it for it in dict.fromkeys(wanted) if it not in self._rows]:
            self._add(new)
        rows = np.fromiter(map(self._rows.__getitem__, wanted), np.intp, len(wanted))
        return Titles(self._stems_of(2 * rows), self._stems_of(2 * rows + 1), self._spellings[rows])

    def _clear(self) -> None:
        self._rows: dict[int, int] = {}
        self._stems = RaggedBuffer(np.uint64)  # of each title's name, and then of its qualifier
        self._spellings = np.zeros(0, np.uint64)

    def _stems_of(self, rows: Ints) -> Stems:
        lengths, keys = self._stems.take(rows)
        return Segments.of_sizes(lengths), keys.view(np.uint64)

    def _add(self, concepts: list[int]) -> None:
        parts: list[str] = []
        for title in self._kb.titles(np.array(concepts)):
            name = without_qualifier(title)
            parts += name, title[len(name) :].strip(" ()")
        vocabulary = thread_vocabulary(self._kb.lang)
        tokens = vocabulary.scan_many(parts)
        stems = vocabulary.table["term"][tokens.values]
        keys = np.where(stems != 0, stems, vocabulary.table["exact"][tokens.values])
        words = Segments.of_sizes(np.diff(tokens.offsets[::2]))
        start, end = len(self._rows), len(self._rows) + len(concepts)
        self._spellings = with_room(self._spellings, end)
        self._spellings[start:end] = key_sums(words, keys * (2 * words.ranks + 1).astype(np.uint64))
        kept = stems.nonzero()[0]
        self._stems.extend(np.diff(kept.searchsorted(tokens.offsets)), stems[kept])
        self._rows.update(zip(concepts, range(start, end), strict=True))
