"""The second pass: with all titles known, resolve the links and count names and terms."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from indexer.arrays import Bools, Ints
from indexer.wiki.building.batch import Batch, BatchRef
from indexer.wiki.building.links import LinkWriter, distinct_links
from indexer.wiki.building.names import NAME_TABLES, SENSE, NamedConcepts, sense_rows, write_senses
from indexer.wiki.building.pages import PageLookup
from indexer.wiki.building.tally import Rows, Tally, summed, table
from indexer.wiki.building.terms import TERM, term_rows, write_terms
from indexer.wiki.kinds import NameFlag, PageKind
from indexer.wiki.store import Store

_PREFIX = np.dtype([("key", np.uint64)])


@dataclass(frozen=True, slots=True)
class Counts:
    links: tuple[Ints, Ints, Ints]
    senses: list[Rows]  # for each table of names
    prefixes: Rows
    terms: Rows
    article_lengths: Ints  # of the batch's concepts


class BatchCounter:
    def __init__(self, store: Store, scratch: Store) -> None:
        self._pages = PageLookup(store, scratch)

    def __call__(self, ref: BatchRef) -> Counts:
        batch, pages = Batch.load(ref.path), self._pages
        kinds, concepts = pages.kinds[ref.pages], pages.concepts[ref.pages]
        is_concept = kinds <= PageKind.PORTAL
        sources = np.where(is_concept, concepts, -1)[batch.link_pages]
        targets = pages.resolve(batch.link_targets)
        mentions = self._mentions(batch, kinds, concepts, targets)
        keys = batch.name_keys()
        used = np.zeros(len(keys.base), bool)
        used[mentions.names] = used[batch.link_names[mentions.links]] = True
        prefixes = keys.prefixes.values[
            (used & (keys.base != 0)).repeat(np.diff(batch.names.offsets))
        ]
        terms, lengths = term_rows(batch, kinds == PageKind.ARTICLE)
        return Counts(
            distinct_links(batch, sources, targets, pages.is_portal),
            [sense_rows(batch, keys.exact, mentions), sense_rows(batch, keys.base, mentions)],
            summed(table(_PREFIX, key=prefixes[prefixes != 0])),
            terms,
            lengths[is_concept].astype(np.int32),
        )

    def _mentions(self, batch: Batch, kinds: Ints, concepts: Ints, targets: Ints) -> NamedConcepts:
        def is_sense(concepts: Ints) -> Bools:
            return (concepts >= 0) & ~self._pages.is_portal[concepts]

        links = (is_sense(targets) & (kinds[batch.link_pages] == PageKind.ARTICLE)).nonzero()[0]
        entries = kinds[batch.entry_pages] == PageKind.DISAMBIGUATION
        names = np.concatenate([batch.page_names, batch.page_names[batch.entry_pages[entries]]])
        named = np.concatenate([concepts, self._pages.resolve(batch.entry_targets[entries])])
        flags = np.append(batch.page_flags, np.full(entries.sum(), NameFlag.LISTED))
        real = is_sense(named)
        return NamedConcepts(links, targets[links], names[real], named[real], flags[real])


def write_counts(
    store: Store, scratch: Store, concept_count: int, batches: Iterable[Counts]
) -> dict[str, int]:
    links = LinkWriter(store, scratch, concept_count)
    senses = [Tally(scratch.path / name, SENSE) for name in NAME_TABLES]
    prefixes, terms = Tally(scratch.path / "prefixes", _PREFIX), Tally(scratch.path / "terms", TERM)
    for counts in batches:
        links.add(*counts.links)
        for tally, rows in zip(senses, counts.senses, strict=True):
            tally.add(rows)
        prefixes.add(counts.prefixes)
        terms.add(counts.terms)
        store.append("article_lengths", counts.article_lengths)
    article_count = int(np.count_nonzero(store.array("article_lengths")))
    write_terms(store, terms, article_count)
    for name, tally in zip(NAME_TABLES, senses, strict=True):
        for rows in tally.totals():
            write_senses(store, scratch, name, rows)
    for rows in prefixes.totals():
        store.append("name_prefixes", rows["key"])
    return {"articles": article_count, "links": links.finish()}
