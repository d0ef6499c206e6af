"""The articles' sections in a search engine, one record a section."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from indexer.arrays import Floats, Ints
from indexer.engine.protocol import Engine, Index, MissingIndexError
from indexer.engine.queries import Record, Terms
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.section_terms import section_blocks
from indexer.wiki.store import offsets_of

_MAX_REPEATS = 12  # beyond which BM25 hardly tells frequencies apart


def section_index(engine: Engine, content_hash: str) -> Index:
    return engine.index(f"sections-{content_hash}", "sections")


class SectionSearch:
    """Finds articles by their sections. Its tokens are term ids, so all engines see the same."""

    def __init__(self, kb: KnowledgeBase, engine: Engine) -> None:
        self._kb = kb
        self._index = section_index(engine, kb.content_hash)

    def load(self, progress: bool = False) -> None:
        """Index the sections, unless they are there."""
        if self._index.exists():
            return
        from tqdm import tqdm

        total = len(self._kb.store.array("section_concepts"))
        label, hidden = f"Indexing the sections of {self._kb.name}", None if progress else True
        with tqdm(self._records(), label, total, False, unit=" sections", disable=hidden) as bar:
            self._index.build(bar)

    def candidates(self, queries: Sequence[tuple[Ints, Floats]], limit: int) -> list[Ints]:
        """Give, for each query of term ids and weights, the articles of its `limit` best sections.

        The best come first, and each comes once.
        """
        asked = [
            Terms("terms", list(map(str, terms.tolist())), weights.tolist())
            for terms, weights in queries
            if len(terms)
        ]
        answers = iter(self._ask(asked, limit) if asked else ())
        return [
            np.array(list(dict.fromkeys(next(answers))) if len(terms) else (), np.intp)
            for terms, _ in queries
        ]

    def _ask(self, queries: list[Terms], limit: int) -> list[list[int]]:
        try:
            return self._index.top_numbers(queries, "article", limit)
        except MissingIndexError:
            self.load()
            return self._index.top_numbers(queries, "article", limit)

    def _records(self) -> Iterator[Record]:
        concepts, first = self._kb.store.array("section_concepts"), 0
        for terms, counts in section_blocks(self._kb.store):
            repeats = np.minimum(counts, _MAX_REPEATS)
            data, bounds = _as_text(terms.values.repeat(repeats))
            bounds = bounds[offsets_of(repeats)[terms.offsets]]
            articles = concepts[first : first + len(bounds) - 1].tolist()
            first += len(articles)
            for article, (start, end) in zip(articles, pairwise(bounds.tolist()), strict=True):
                yield {"article": article, "terms": data[start:end].rstrip()}


def _as_text(numbers: Ints) -> tuple[str, Ints]:
    """Write each number with a space after it. Also give where each starts, and the end."""
    width = len(str(numbers.max(initial=0)))
    characters = np.full((len(numbers), width + 1), ord(" "), np.uint8)
    written = np.ones(characters.shape, bool)
    rest, lengths = numbers.astype(np.uint32), np.full(len(numbers), 2, np.uint8)
    for place in range(width - 1, -1, -1):
        characters[:, place] = rest - (above := rest // 10) * 10 + ord("0")
        if place < width - 1:
            written[:, place] = rest > 0
            lengths += rest > 0
        rest = above
    return characters[written].tobytes().decode(), offsets_of(lengths)
