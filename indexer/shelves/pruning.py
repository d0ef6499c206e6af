"""Taking out of a stored model what only documents that are gone have put in."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from indexer.arrays import Bools, Ints
from indexer.shelves.features import features_of
from indexer.shelves.packing import pack, unpack
from indexer.shelves.space import Space
from indexer.shelves.words import Words, reading_batches
from indexer.store.entry import Entry

# A document stays this similar to its own landmark when it is corrected or tagged again.
_SAME_DOCUMENT = 0.9


def without_documents(model: bytes, leaving: Iterable[Entry]) -> bytes:
    """Drop these documents' landmarks, and the words and labels that no other has."""
    bookshelf = unpack(model)
    space = bookshelf.space
    counts, matched = _traces(space, leaving)
    return pack(replace(bookshelf, space=_kept(space, space.document_counts - counts, ~matched)))


def recounted(model: bytes, entries: Iterable[Entry]) -> bytes:
    """Keep only the words, labels and landmarks that one of these documents accounts for."""
    bookshelf = unpack(model)
    space = bookshelf.space
    return pack(replace(bookshelf, space=_kept(space, *_traces(space, entries))))


def _traces(space: Space, entries: Iterable[Entry]) -> tuple[Ints, Bools]:
    """Count these documents for each key, and tell for each landmark that it is one of them."""
    words = Words()
    counts, matched = np.zeros(len(space.keys), np.int32), np.zeros(len(space.landmarks), bool)
    for batch in (features_of(own, words) for own in reading_batches(entries)):
        counts += space.count_documents(batch)
        matched |= (space.views(batch).fine @ space.landmarks.T).max(0) >= _SAME_DOCUMENT
    return counts, matched


def _kept(space: Space, counts: Ints, landmarks: Bools) -> Space:
    used, blank = counts > 0, np.zeros_like(space.landmarks[:1])  # placing needs one landmark
    return replace(
        space,
        keys=space.keys[used],
        idf=space.idf[used],
        loadings=space.loadings[used],
        document_counts=counts[used],
        landmarks=space.landmarks[landmarks] if landmarks.any() else blank,
        smoothed_landmarks=space.smoothed_landmarks[landmarks] if landmarks.any() else blank,
    )
