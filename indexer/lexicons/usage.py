"""Where a list of terms occurs in a corpus."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from indexer.arrays import Floats, Ints, Ragged, sort_with_order
from indexer.lexicons.corpus import Corpus
from indexer.lexicons.matching import Mentions, TermMatcher
from indexer.lexicons.terms import Citation
from indexer.matrices import Sparse

_MENTIONS_KEPT = 300  # a term's contexts are clear after this many
_MENTIONS_FOR_EXAMPLE = 30
_AROUND, _ITSELF = np.arange(-7, 9), slice(7, 9)


class Example(NamedTuple):
    sentence: str = ""
    source: Citation | None = None


class Usage:
    """`bags` has a 1 for each term and passage that holds it. `mentions` is a sample of them."""

    def __init__(self, corpus: Corpus, terms: Sequence[str]) -> None:
        self.corpus, self.terms = corpus, terms
        matcher = TermMatcher(terms, corpus.lang)
        parts = [matcher.find(np.zeros(0, np.uint64))]
        for start, forms in corpus.stretches():
            found = matcher.find(forms["base"])
            parts.append(found._replace(starts=found.starts + start))
        keys, starts, lengths = map(np.concatenate, zip(*parts, strict=True))
        shape = (len(matcher.keys), len(corpus.passages))
        counts = sparse.csr_array((np.ones(len(keys)), (keys, corpus.passage_at(starts))), shape)
        self.bags: Sparse = (counts > 0)[matcher.rows].astype(np.float32)
        self.passage_counts: Ints = np.diff(self.bags.indptr)
        # Passages are in the order of their hashes, so a term's first mentions are a fair sample.
        offsets = np.cumsum([0, *np.bincount(keys, minlength=shape[0])])
        by_key = Ragged(offsets, sort_with_order(keys)[1])
        rows, places = by_key.select(matcher.rows, _MENTIONS_KEPT)
        kept = by_key.values[places]
        self.mentions = Mentions(rows, starts[kept], lengths[kept])

    def examples(self, rows: Ints) -> list[Example]:
        """Give a sentence for each of these terms, the most like prose; "" if there is none."""
        offsets = self.mentions.terms.searchsorted(np.arange(len(self.terms) + 1))
        owners, places = Ragged(offsets, self.mentions.starts).select(rows, _MENTIONS_FOR_EXAMPLE)
        starts = self.mentions.starts[places]
        order = np.lexsort((self._prose(starts), owners))
        best = dict(zip(owners[order].tolist(), starts[order].tolist(), strict=True))
        return [self._example_at(best[n]) if n in best else Example() for n in range(len(rows))]

    def _example_at(self, position: int) -> Example:
        passage = self.corpus.passage_at(np.array([position]))[0]
        return Example(self.corpus.sentence_at(position), self.corpus.sources[passage])

    def _prose(self, starts: Ints) -> Floats:
        """Score how much the tokens around each mention look like running text."""
        forms, tokens = self.corpus.forms, self.corpus.tokens
        around = tokens.take(starts[:, None] + _AROUND, mode="clip")
        plain = (forms["word"] & ~forms["capital"])[around].mean(1)
        score: Floats = plain + np.minimum(forms["stop"][around].mean(1), 0.3)
        score -= forms["tied"][around[:, _ITSELF]].any(1) + 0.2 * forms["capital"][tokens[starts]]
        # Of equals, take the nearest to the start of its passage, which is the quickest to find.
        score -= 1e-4 * (starts - self.corpus.offsets[self.corpus.passage_at(starts)])
        return score
