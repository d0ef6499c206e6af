"""Texts as weighted terms: stems, parts of compounds, pairs of words, and the opening's n-grams."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from indexer.arrays import Floats, Ints, Keys, Ragged, group_sum
from indexer.language.keys import extend_keys
from indexer.matrices import Sparse
from indexer.subjects.pairs import concepts_of, paired, texts_of
from indexer.subjects.tables import ragged_of
from indexer.subjects.texts import Batch
from indexer.subjects.words import short_keys
from indexer.wiki.store import offsets_of
from indexer.wiki.tables import find_keys

# A term's kind is in the last two bits of its key.
STEM, BIGRAM, GRAM, TITLE = range(4)
KIND_WEIGHTS = np.array([1.0, 0.65, 0.35, 0.55], np.float32)
LEAST_TEXTS = np.array([1, 2, 2, 2])
TITLE_COUNT = 3  # a word of the title counts as so many
GRAM_SIZE, GRAM_WORDS = 5, 20


class Counts(NamedTuple):
    """Each text's distinct terms, by their keys."""

    terms: Ragged
    counts: Ints


def count_terms(batch: Batch, known_words: Keys) -> Counts:
    stems, forms = batch.words.stems.keys[batch.forms], batch.forms
    every, titled = np.arange(len(forms)), batch.in_title.nonzero()[0]
    parts = ragged_of(batch.parts.words, batch.parts.known, len(batch.words.spelled))
    compounds, at = parts.select(forms)
    lefts = (np.diff(batch.words.places) == 1).nonzero()[0]
    grams, opening = batch.words.surfaces.grams(GRAM_SIZE), (batch.ranks < GRAM_WORDS).nonzero()[0]
    word, gram = grams.select(forms[opening])
    found = (
        (STEM, every, short_keys(stems)),
        (STEM, compounds, short_keys(known_words[parts.values[at]])),
        (BIGRAM, lefts, short_keys(extend_keys(stems[lefts], stems[lefts + 1]))),
        (GRAM, opening[word], grams.values[gram]),
        (TITLE, titled, short_keys(stems[titled])),
    )
    pairs = []
    for kind, words, keys in found:
        own = paired(batch.text_of[words], _of_kind(keys, kind))
        pairs += [own, *[own[batch.in_title[words]]] * (TITLE_COUNT - 1)]
    ordered = np.sort(np.concatenate(pairs))
    firsts = np.diff(ordered, prepend=-1).nonzero()[0]
    offsets = offsets_of(np.bincount(texts_of(ordered[firsts]), minlength=batch.size))
    counts = np.minimum(np.diff(firsts, append=len(ordered)), 255).astype(np.uint8)
    return Counts(Ragged(offsets, concepts_of(ordered[firsts]).astype(np.uint32)), counts)


def stem_terms(stems: Keys) -> Ints:
    return _of_kind(short_keys(stems), STEM)


def _of_kind(keys: Ints, kind: int) -> Ints:
    return keys & ~np.uint32(3) | np.uint32(kind)


def term_weights(keys: Ints, frequencies: Ints, texts: int) -> Floats:
    """Weigh terms by how few of the texts have them; 0 for those too rare to keep."""
    kinds = keys & 3
    weights = np.log1p(texts / (frequencies + 1.0)) * KIND_WEIGHTS[kinds]
    return np.where(frequencies >= LEAST_TEXTS[kinds], weights, 0).astype(np.float32)


def columns_of(keys: Any, counted: Counts) -> Ints:
    """Give each counted term's row among the sorted `keys`, or -1."""
    wanted: Any = counted.terms.values  # `find_keys` takes keys of any width
    return find_keys(keys, wanted)


def vectors(offsets: Ints, columns: Ints, counts: Ints, weights: Floats) -> Sparse:
    """Give the texts as rows of unit length. Terms whose column is -1 are left out."""
    values: Any = np.append(weights, np.float32(0))[columns] * counts.astype(np.float32) ** 0.75
    parts = values, np.maximum(columns, 0).astype(np.int32), offsets.astype(np.int32)
    matrix = sparse.csr_array(parts, shape=(len(offsets) - 1, max(len(weights), 1)))
    matrix.eliminate_zeros()
    sizes = np.diff(matrix.indptr)
    squares = group_sum(np.arange(len(sizes)).repeat(sizes), matrix.data**2, len(sizes))
    matrix.data /= np.sqrt(squares).astype(np.float32).repeat(sizes)
    return matrix
