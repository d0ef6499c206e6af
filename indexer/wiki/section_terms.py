"""The terms of every section, packed. They are read only to fill a search engine."""

import zlib
from collections.abc import Iterator

import numpy as np

from indexer.arrays import Ints, Ragged
from indexer.errors import IndexerError
from indexer.wiki.store import Store, offsets_of

SECTIONS_AT_ONCE = 5000
_PACKED = "packed_sections"
Block = tuple[Ragged, Ints]  # some sections' terms, and the terms' counts


def append_packed(store: Store, terms: Ragged, counts: Ints) -> None:
    """Add a block of sections. Terms rise within a section, so their differences are small."""
    numbers = np.concatenate([np.diff(terms.offsets), np.diff(terms.values, prepend=0)])
    by_place = numbers.astype("<i4").view(np.uint8).reshape(-1, 4).T
    packer = zlib.compressobj(1, strategy=zlib.Z_RLE)
    data = packer.compress(by_place.tobytes() + counts.astype(np.uint8).tobytes()) + packer.flush()
    store.append_rows(_PACKED, np.array([len(data)]), np.frombuffer(data, np.uint8))
    store.append(f"{_PACKED}.sizes", np.array([[len(terms.offsets) - 1, len(counts)]], np.int64))


def section_blocks(store: Store) -> Iterator[Block]:
    """Give all sections in order, in at least one block."""
    if not (store.path / f"{_PACKED}.sizes.npy").exists():
        yield from plain_blocks(store)
        return
    for row, (section_count, term_count) in enumerate(store.array(f"{_PACKED}.sizes").tolist()):
        try:
            data = np.frombuffer(zlib.decompress(store.ragged(_PACKED)[row].tobytes()), np.uint8)
        except zlib.error:
            raise IndexerError(
                f"The sections in {store.path} are damaged. Build the knowledge base again with "
                "`indexer wiki build`."
            ) from None
        end = 4 * (section_count + term_count)
        numbers = data[:end].reshape(4, -1).T.copy().view("<i4").ravel()
        lengths, differences = np.split(numbers, [section_count])
        yield Ragged(offsets_of(lengths), differences.cumsum()), data[end:]


def plain_blocks(store: Store) -> Iterator[Block]:
    """Read sections that are not packed: those of a build under way, and those of format 1."""
    total = len(store.array("section_terms.offsets")) - 1
    for first in range(0, max(total, 1), SECTIONS_AT_ONCE):
        # Mapped afresh each time, so that what has been read leaves this process's memory.
        terms, counts = store.ragged("section_terms"), store.array("section_term_counts")
        offsets = terms.offsets[first : first + SECTIONS_AT_ONCE + 1]
        span = slice(offsets[0], offsets[-1])
        yield Ragged(offsets - offsets[0], terms.values[span]), counts[span]
