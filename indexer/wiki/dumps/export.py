"""MediaWiki's XML export. One process cuts it into runs of pages, and others parse them."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from indexer.wiki.dumps.compression import DumpError, read_blocks

ARTICLES, FILES, TEMPLATES, CATEGORIES, PORTALS = 0, 6, 10, 14, 100
RUN_SIZE = 6 * 2**20
MAX_PAGE_SIZE = 64 * 2**20  # MediaWiki's own limit for one revision is 2 MB
_LEAST_KEPT_SHARE = 0.3  # of a file whose start alone was read
_END_OF_PAGE, _END = b"</page>", b"</mediawiki>"


@dataclass(frozen=True, slots=True)
class Site:
    """A dump's `siteinfo`."""

    database: str
    lang: str
    url_prefix: str
    capitalised: bool
    namespaces: dict[int, str]


class Page(NamedTuple):
    title: str  # with its namespace
    namespace: int
    id: int
    redirect: str | None  # "" where the dump marks a redirect and does not name the target
    text: str


def read_site(path: Path) -> Site:
    with closing(read_blocks(path)) as blocks:
        head = next(blocks, b"")
    if b"<mediawiki" not in head[:4096]:
        raise DumpError(f"{path} is not a MediaWiki XML export in UTF-8 (plain, bz2, gz or xz).")
    root = _parse(head.partition(b"<page>")[0].partition(_END)[0] + _END, path)
    namespaces = root.findall("{*}siteinfo/{*}namespaces/{*}namespace")
    database = root.findtext("{*}siteinfo/{*}dbname") or ""
    lang = root.get("{http://www.w3.org/XML/1998/namespace}lang") or "und"
    return Site(
        database,
        "en" if lang == "simple" else lang.partition("-")[0].lower(),
        _url_prefix(root.findtext("{*}siteinfo/{*}base") or ""),
        root.findtext("{*}siteinfo/{*}case") != "case-sensitive",
        {_number(space.get("key")): space.text for space in namespaces if space.text},
    )


def _url_prefix(main_page: str) -> str:
    if not main_page.startswith(("https://", "http://")):
        return ""
    for mark in ("/wiki/", "title="):
        if mark in main_page:
            return main_page.partition(mark)[0] + mark
    return main_page.rpartition("/")[0] + "/"


def page_runs(path: Path, jobs: int, advance: Callable[[int], object]) -> Generator[bytes]:
    """Cut the dump between pages. XML escapes "<" in text, so the tags can be searched for."""
    pending = bytearray()
    for block in read_blocks(path, jobs, advance):
        pending += block
        if len(pending) < RUN_SIZE:
            continue
        if (end := pending.rfind(_END_OF_PAGE)) >= 0:
            yield _cut(pending, end)
        elif len(pending) > MAX_PAGE_SIZE:
            raise DumpError(
                f"{path} has a page of more than {MAX_PAGE_SIZE >> 20} MB. Use a dump of the "
                "current revisions (pages-articles), not of the whole history."
            )
    if not pending.rstrip().endswith(_END) or pending.rfind(b"<page>") > pending.rfind(b"</page>"):
        raise DumpError.damaged(path, "it does not end with </page> and </mediawiki>")
    if (end := pending.rfind(_END_OF_PAGE)) >= 0:
        yield _cut(pending, end)


def _cut(pending: bytearray, last_end: int) -> bytes:
    end = last_end + len(_END_OF_PAGE)
    has_header = b"<mediawiki" in pending[:4096]
    run = bytes(pending[max(pending.find(b"<page>"), 0) if has_header else 0 : end])
    del pending[:end]
    return run


def parse_pages(run: bytes, path: Path, site: Site) -> Iterator[Page]:
    """Give the pages of one run, each with the text of its last revision."""
    numbers = {name: number for number, name in site.namespaces.items()}
    for page in _parse(b"<pages>" + run + b"</pages>", path):
        title, namespace, page_id, redirect, text = "", None, 0, None, ""
        for child in page:
            tag = child.tag
            if tag == "title":
                title = child.text or ""
            elif tag == "ns":
                namespace = _number(child.text)
            elif tag == "id":
                page_id = _number(child.text)
            elif tag == "redirect":
                redirect = child.get("title", "")
            elif tag == "revision":
                for element in child.iterchildren("text"):
                    text = element.text or ""
        if namespace is None:  # exports before 2012
            prefix, colon, _ = title.partition(":")
            namespace = numbers.get(prefix, ARTICLES) if colon else ARTICLES
        if title.strip():
            yield Page(title, namespace, page_id, redirect, text)


def kept_share(path: Path, site: Site) -> float:
    """Give the share of the text that is in articles, categories and portals, in the first run."""
    with closing(page_runs(path, 1, int)) as runs:
        pages = list(parse_pages(run := next(runs, b""), path, site))
    sizes = [(page.namespace, len(page.title) + len(page.text)) for page in pages]
    kept = sum(size for namespace, size in sizes if namespace in (ARTICLES, CATEGORIES, PORTALS))
    share = kept / max(sum(size for _, size in sizes), 1)
    return max(share, _LEAST_KEPT_SHARE) if len(run) > RUN_SIZE / 2 else share


def _number(text: str | None) -> int:
    try:
        return max(-1, min(int(text or ""), 2**62))
    except ValueError:
        return -1


def _parse(xml: bytes, path: Path) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True)
    try:
        return etree.fromstring(xml, parser)
    except etree.XMLSyntaxError as error:
        cause = str(error.msg).partition(", line")[0].partition(" line ")[0].strip()
        raise DumpError.damaged(path, f"its XML is not well formed ({cause})") from None
