"""The list of all pages: numbering the concepts, resolving redirects, gathering categories."""

from collections.abc import Iterable
from itertools import compress
from pathlib import Path

import numpy as np

from indexer.arrays import Bools, Ints, Keys, Ragged, find_sorted
from indexer.wiki.building.batch import BatchRef
from indexer.wiki.building.bulk_tokens import Numbering
from indexer.wiki.building.disambiguation import MarkedPages
from indexer.wiki.building.reading import PageList
from indexer.wiki.building.tally import first_of_each
from indexer.wiki.categories.edges import ragged_by_row
from indexer.wiki.categories.raw import Mark, RawCategories
from indexer.wiki.dumps.page_props import PageProps
from indexer.wiki.kinds import PageKind
from indexer.wiki.store import Store, Strings, offsets_of
from indexer.wiki.tables import KeyTable, find_keys
from indexer.wiki.titles import alphabetical_order

_REPEATED = 255  # the kind of a page whose title has come before
_MAX_HOPS = 5


class PageRegister:
    """Takes the pages in the dump's order, which becomes the order of the concepts."""

    def __init__(self, store: Store, scratch: Store) -> None:
        self._store, self._scratch = store, scratch
        self._categories = Numbering()
        self._marked = MarkedPages(scratch)
        self.batches: list[BatchRef] = []
        self.page_count = 0

    def add(self, batch: Path, listed: PageList) -> None:
        pages, first = listed.pages, self.page_count
        self.page_count += len(pages)
        self.batches.append(BatchRef(batch, slice(first, self.page_count)))
        numbers = np.append(self._categories.all(listed.category_titles), np.int32(-1))
        for column in ("category", "category_redirect"):
            pages[column] = numbers[pages[column]]
        self._marked.add(listed.templates, first)
        self._scratch.append("pages", pages)
        self._scratch.append("memberships", numbers[listed.memberships])
        self._scratch.append_rows("titles", np.diff(listed.titles.offsets), listed.titles.data)

    def finish(self, props: PageProps, links: Iterable[tuple[Ints, list[str]]]) -> dict[str, int]:
        """Write the titles and Wikidata ids, and count the pages of each kind.

        `links` are page ids and further categories of theirs, as `CategoryLinks` gives them.
        """
        pages = self._scratch.array("pages")
        by_key = first_of_each(pages["key"])
        kinds = np.full(len(pages), _REPEATED, np.uint8)
        kinds[by_key] = pages["kind"][by_key]
        flagged = np.isin(pages["id"], props.disambiguation)
        flagged[self._marked.pages()] = True
        kinds[flagged & (kinds == PageKind.ARTICLE)] = PageKind.DISAMBIGUATION
        is_concept = kinds <= PageKind.PORTAL
        concepts = np.where(is_concept, is_concept.cumsum(dtype=np.int32) - 1, np.int32(-1))
        redirects = (kinds == PageKind.REDIRECT).nonzero()[0]
        targets = find_keys(pages["key"][by_key], pages["redirect"][redirects])
        redirects, targets = redirects[targets >= 0], by_key[targets[targets >= 0]]
        for _ in range(_MAX_HOPS):
            concepts[redirects] = concepts[targets]
        redirects = redirects[concepts[redirects] >= 0]
        self._scratch.save("page_kinds", kinds)
        self._scratch.save("page_concepts", concepts)
        self._store.save("is_portal", kinds[is_concept] == PageKind.PORTAL)
        by_key = by_key[concepts[by_key] >= 0]
        self._save_table("title_table", pages["key"][by_key], concepts[by_key])
        self._save_titles(np.concatenate([is_concept.nonzero()[0], redirects]), concepts)
        self._save_wikidata(props.wikidata(pages["id"][is_concept]))
        self._save_categories(kinds, props, self._memberships(kinds, props, links))
        return {
            "concepts": int(is_concept.sum()),
            "portals": int((kinds == PageKind.PORTAL).sum()),
            "redirects": len(redirects),
            "disambiguation_pages": int((kinds == PageKind.DISAMBIGUATION).sum()),
        }

    def _save_table(self, name: str, keys: Keys, concepts: Ints) -> None:
        self._store.save(f"{name}.keys", keys)
        self._store.save(f"{name}.concepts", concepts.astype(np.int32))

    def _save_titles(self, pages: Ints, concepts: Ints) -> None:
        titles = self._scratch.strings("titles").take(pages)
        self._store.save("titles", titles)
        self._store.save("titles.concepts", concepts[pages])
        self._store.save("titles.order", alphabetical_order(titles))

    def _save_wikidata(self, items: Ints) -> None:
        self._store.save("wikidata", items)
        concepts = first_of_each(items)
        concepts = concepts[items[concepts] > 0]
        self._save_table("wikidata_table", items[concepts].astype(np.uint64), concepts)

    def _memberships(
        self, kinds: Ints, props: PageProps, links: Iterable[tuple[Ints, list[str]]]
    ) -> Ragged:
        """Give each page's categories: those in its text, then those of the table."""
        pages = self._scratch.array("pages")
        written = Ragged(offsets_of(pages["category_count"]), self._scratch.array("memberships"))
        wanted = np.flatnonzero((kinds == PageKind.ARTICLE) | (kinds == PageKind.CATEGORY))
        wanted = wanted[pages["id"][wanted].argsort()].astype(np.int32)
        ids = pages["id"][wanted]
        # Most rows are of hidden categories, which would only fill the memory.
        hidden = pages["category"][np.isin(pages["id"], props.hidden)]
        is_hidden = np.zeros(len(self._categories) + 1, bool)
        is_hidden[hidden[hidden >= 0]] = True
        owners, categories = [], []
        for page_ids, titles in links:
            rows = find_sorted(ids, page_ids)
            known = (rows >= 0) & np.fromiter(map(bool, titles), bool, len(titles))
            numbers = self._categories.all(compress(titles, known.tolist()))
            visible = ~is_hidden.take(numbers, mode="clip")
            owners.append(wanted[rows[known][visible]])
            categories.append(numbers[visible])
        if not owners:
            return written
        own = np.arange(len(pages), dtype=np.int32).repeat(pages["category_count"])
        values = np.concatenate([written.values, *categories])
        return ragged_by_row(np.concatenate([own, *owners]), values, len(pages))

    def _save_categories(self, kinds: Ints, props: PageProps, memberships: Ragged) -> None:
        scratch, count = self._scratch, len(self._categories)
        scratch.save("category_titles", Strings.of(self._categories))
        self._categories.clear()
        pages = scratch.array("pages")
        concept_pages = (kinds <= PageKind.PORTAL).nonzero()[0]
        is_article = kinds[concept_pages] == PageKind.ARTICLE
        scratch.save("of_article", _rows(memberships, concept_pages, is_article))
        rows = (kinds == PageKind.CATEGORY).nonzero()[0]
        described = pages.take(rows)
        page_of = np.full(count, -1)
        page_of[described["category"]] = rows
        scratch.save("parents", _rows(memberships, np.maximum(page_of, 0), page_of >= 0))
        hidden = np.isin(described["id"], props.hidden)
        for name, values, default in (
            ("marks", described["marks"] | hidden * np.uint8(Mark.HIDDEN), 0),
            ("redirects", described["category_redirect"], -1),
            ("wikidata", props.wikidata(described["id"]), 0),
        ):
            column = np.full(count, default, values.dtype)
            column[described["category"]] = values
            scratch.save(f"category_{name}", column)


def raw_categories(scratch: Store, url_prefix: str) -> RawCategories:
    return RawCategories(
        titles=scratch.strings("category_titles"),
        parents=scratch.ragged("parents"),
        of_article=scratch.ragged("of_article"),
        marks=scratch.array("category_marks"),
        redirects=scratch.array("category_redirects"),
        wikidata=scratch.array("category_wikidata"),
        url_prefix=url_prefix,
    )


def _rows(ragged: Ragged, rows: Ints, wanted: Bools) -> Ragged:
    """Give these rows, with those not wanted left empty."""
    values = ragged.values[ragged.select(rows[wanted])[1]]
    return Ragged(offsets_of(ragged.lengths(rows) * wanted), values)


class PageLookup:
    """What the later passes ask of the finished list."""

    def __init__(self, store: Store, scratch: Store) -> None:
        self.kinds: Ints = scratch.array("page_kinds")
        self.concepts: Ints = scratch.array("page_concepts")  # a redirect has its target's
        self.is_portal: Bools = store.array("is_portal")
        self._titles = KeyTable(store, "title_table")
        self._title_concepts = store.array("title_table.concepts")

    def resolve(self, title_keys: Keys) -> Ints:
        """Give the concept that each title leads to, or -1."""
        rows = self._titles.find(title_keys)
        return np.where(rows >= 0, self._title_concepts[rows], -1)
