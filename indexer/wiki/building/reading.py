"""The first pass, in workers: from XML to a batch of tokens and links, and a list of the pages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Ints, Keys, Ragged
from indexer.language.keys import word_key
from indexer.language.vocabulary import BREAK
from indexer.memory import gc_paused
from indexer.wiki.building.batch import Batch
from indexer.wiki.building.bulk_tokens import BulkScanner, Numbering
from indexer.wiki.building.disambiguation import TemplateNotes
from indexer.wiki.categories.raw import read_marks
from indexer.wiki.dumps.export import (
    ARTICLES,
    CATEGORIES,
    PORTALS,
    TEMPLATES,
    Page,
    Site,
    parse_pages,
)
from indexer.wiki.kinds import NameFlag, PageKind
from indexer.wiki.store import Strings
from indexer.wiki.titles import without_qualifier
from indexer.wiki.wikitext.conventions import DISAMBIGUATION_QUALIFIERS
from indexer.wiki.wikitext.scanner import Link, ScannedPage, Scanner

MAX_SECTIONS = 40  # further ones join the last
PAGE = np.dtype(
    [
        ("key", np.uint64),  # of the title
        ("redirect", np.uint64),  # key of the target
        ("id", np.int64),
        ("kind", np.uint8),
        ("marks", np.uint8),
        ("category", np.int32),  # a category page's own number, else -1
        ("category_redirect", np.int32),
        ("category_count", np.int32),
    ]
)
_REDIRECT = re.compile(r"\s*+#(\w++)\s*+:?\s*+\[\[([^\[\]|\n]++)")
_NOTHING = ScannedPage()


class PageRun(NamedTuple):
    xml: bytes
    dump: Path
    batch: Path  # where to save it


@dataclass(frozen=True, slots=True)
class PageList:
    pages: NDArray[Any]  # of PAGE
    titles: Strings
    memberships: Ints  # each page's categories, end to end
    category_titles: list[str]
    templates: TemplateNotes


class RunReader:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._scanner = Scanner(site)
        self._tokens = BulkScanner(site.lang)

    @gc_paused()
    def __call__(self, run: PageRun) -> PageList:
        if self._tokens.full:
            self._tokens = BulkScanner(self._site.lang)
        collected = _Collector(self._scanner)
        for page in parse_pages(run.xml, run.dump, self._site):
            if page.namespace in (ARTICLES, CATEGORIES) or (
                page.namespace == PORTALS and "/" not in page.title
            ):
                collected.add(page)
            elif page.namespace == TEMPLATES:
                collected.templates.add_template(page.title, page.text, _redirect_target(page))
        collected.batch(self._tokens).save(run.batch)
        return collected.page_list()


class _Collector:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self.templates = TemplateNotes()
        self._categories = Numbering()
        self._rows: list[tuple[int, ...]] = []
        self._titles: list[str] = []
        self._names: list[str] = []
        self._flags: list[int] = []
        self._memberships: list[int] = []
        self._sections: list[str] = []
        self._links: list[Link] = []
        self._entries: list[str] = []
        self._sizes: list[tuple[int, int, int]] = []  # of sections, links and entries, by page

    def add(self, page: Page) -> None:
        title = self._scanner.title(page.title)
        name = without_qualifier(title)
        target = _redirect_target(page)
        scanned = self._scanner.scan(page.text) if page.text and target is None else _NOTHING
        kind = _kind(page, scanned, target)
        marks, category, category_redirect = 0, -1, -1
        if kind == PageKind.CATEGORY:
            marks, category, category_redirect = self._category_page(page, target)
        if name != title or "#" in (target or ""):
            self._flags.append(NameFlag.QUALIFIED)
        else:
            self._flags.append(NameFlag.REDIRECT if target else NameFlag.TITLE)
        redirect = word_key(self._scanner.title(target)) if target else 0
        count = len(scanned.categories)
        self._rows.append(
            (word_key(title), redirect, page.id, kind, marks, category, category_redirect, count)
        )
        self._titles.append(title)
        self._names.append(name)
        self._memberships += map(self._categories.__getitem__, scanned.categories)
        self._add_content(name, kind, scanned)

    def _category_page(self, page: Page, target: str | None) -> tuple[int, int, int]:
        marks, soft_target = read_marks(page.text)
        own = self._scanner.category(page.title) or page.title
        other = self._scanner.category(target or f"Category:{soft_target or ''}")
        return marks, self._categories[own], self._categories[other] if other else -1

    def _add_content(self, name: str, kind: PageKind, scanned: ScannedPage) -> None:
        sections = scanned.sections if kind == PageKind.ARTICLE else []
        if sections:
            sections[0] = f"{name}\n{sections[0]}"
            if len(sections) > MAX_SECTIONS:
                sections[MAX_SECTIONS - 1 :] = ["\n".join(sections[MAX_SECTIONS - 1 :])]
        links = scanned.links if kind <= PageKind.PORTAL else []
        self._sections += sections
        self._links += links
        if scanned.entries:  # it may yet turn out to be a disambiguation page
            self._entries += scanned.entries
            self.templates.add_uses(len(self._sizes), scanned.templates)
        self._sizes.append((len(sections), len(links), len(scanned.entries)))

    def page_list(self) -> PageList:
        memberships = np.array(self._memberships, np.int32)
        pages = np.array(self._rows, PAGE)
        titles = Strings.of(self._titles)
        return PageList(pages, titles, memberships, list(self._categories), self.templates)

    def batch(self, scanner: BulkScanner) -> Batch:
        targets, anchors, types, in_prose = (
            zip(*self._links, strict=True) if self._links else [()] * 4
        )
        names = Numbering()
        page_names, link_names = names.all(self._names), names.all(anchors)
        sections = scanner.scan(
            [f"{text}\n".replace("\n", f" {BREAK} ") for text in self._sections]
        )
        name_tokens = scanner.scan(list(names))
        used, (sections, name_tokens) = _renumbered(sections, name_tokens)
        stem_keys, stems = scanner.new_stems()
        pages = np.arange(len(self._sizes), dtype=np.int32)
        section_pages, link_pages, entry_pages = map(
            pages.repeat, np.array(self._sizes, int).reshape(-1, 3).T
        )
        return Batch(
            forms=scanner.forms.take(used),
            stem_keys=stem_keys,
            stems=stems,
            sections=sections,
            section_pages=section_pages,
            names=name_tokens,
            name_texts=Strings.of(names),
            name_is_lower=np.array([name[:1].islower() for name in names], bool),
            page_names=page_names,
            page_flags=np.array(self._flags, np.uint8),
            link_pages=link_pages,
            link_targets=self._title_keys(targets),
            link_names=link_names,
            link_types=np.array(types, np.uint8),
            link_in_prose=np.array(in_prose, bool),
            entry_pages=entry_pages,
            entry_targets=self._title_keys(self._entries),
        )

    def _title_keys(self, targets: Sequence[str]) -> Keys:
        distinct = Numbering()
        numbers = distinct.all(targets)
        keys = map(word_key, map(self._scanner.title, distinct))
        return np.fromiter(keys, np.uint64, len(distinct))[numbers]


def _redirect_target(page: Page) -> str | None:
    """Prefer the text's target, which also names the section."""
    written = _REDIRECT.match(page.text)
    if written and (page.redirect is not None or written[1].upper() == "REDIRECT"):
        return written[2] if "#" in written[2] or not page.redirect else page.redirect
    return page.redirect


def _kind(page: Page, scanned: ScannedPage, target: str | None) -> PageKind:
    if page.namespace == CATEGORIES:
        return PageKind.CATEGORY
    if target is not None:
        return PageKind.REDIRECT
    if page.namespace == PORTALS:
        return PageKind.PORTAL
    if scanned.is_disambiguation or page.title.endswith(DISAMBIGUATION_QUALIFIERS):
        return PageKind.DISAMBIGUATION
    return PageKind.ARTICLE


def _renumbered(*texts: Ragged) -> tuple[Ints, list[Ragged]]:
    """Give the forms that the texts use, and the texts with numbers among those."""
    occurs = np.zeros(max(text.values.max(initial=0) for text in texts) + 1, bool)
    for text in texts:
        occurs[text.values] = True
    used = occurs.nonzero()[0]
    numbers = (occurs.cumsum() - 1).astype(np.uint16 if len(used) <= 2**16 else np.int32)
    return used, [Ragged(text.offsets, numbers[text.values]) for text in texts]
