"""Bounding the cost of a query: a term stays only in the sections where it weighs most."""

from collections.abc import Iterator

import numpy as np

from indexer.arrays import Ints, Ragged
from indexer.wiki.building.tally import scrambled
from indexer.wiki.section_terms import SECTIONS_AT_ONCE, append_packed, plain_blocks
from indexer.wiki.store import Store, offsets_of

MAX_TERM_SECTIONS = 5000
_LEVELS = 512


def prune_sections(store: Store, scratch: Store) -> None:
    for path in list(store.path.glob("section_term*.npy")):
        path.rename(scratch.path / path.name)
    sizes = np.zeros(len(store.array("terms.keys")), np.int32)
    for _, terms, _ in _postings(scratch):
        np.add.at(sizes, terms, np.int32(1))
    is_common = sizes > MAX_TERM_SECTIONS
    rows = is_common.cumsum() * is_common  # row 0 stands for all the other terms
    levels = np.zeros((is_common.sum() + 1, _LEVELS), np.int32)
    for postings in _postings(scratch):
        np.add.at(levels.reshape(-1), rows[postings[1]] * _LEVELS + _level(*postings), np.int32(1))
    at_or_above = levels[:, ::-1].cumsum(1, dtype=np.int32)[:, ::-1]
    floors = np.minimum((at_or_above > MAX_TERM_SECTIONS).sum(1), (at_or_above > 0).sum(1) - 1)
    floors[0] = 0
    for sections, terms, counts in _postings(scratch):
        kept = _level(sections, terms, counts) >= floors[rows[terms]]
        lengths = np.bincount(sections % SECTIONS_AT_ONCE, kept).astype(np.int64)
        append_packed(store, Ragged(offsets_of(lengths), terms[kept]), counts[kept])


def _postings(scratch: Store) -> Iterator[tuple[Ints, Ints, Ints]]:
    """Give sections, terms and counts in parts, and at least one part."""
    for number, (terms, counts) in enumerate(plain_blocks(scratch)):
        lengths = np.diff(terms.offsets)
        sections = np.arange(len(lengths)) + number * SECTIONS_AT_ONCE
        yield sections.repeat(lengths), terms.values, counts


def _level(sections: Ints, terms: Ints, counts: Ints) -> Ints:
    """BM25's saturating frequency, in steps. A little fixed noise breaks up the many ties."""
    places = sections % SECTIONS_AT_ONCE
    damping = 0.3 + 0.9 * np.bincount(places, counts) / 100
    weights = counts / (counts + damping[places])
    return (weights * (_LEVELS - 8)).astype(np.int64) + (scrambled(sections + terms) >> 29)
