"""The whole build, from dumps to a folder that `KnowledgeBase` opens."""

import os
import shutil
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm
from xxhash import xxh3_64

from indexer.arrays import Ints
from indexer.wiki.building import articles, counting, pruning
from indexer.wiki.building.pages import PageRegister, raw_categories
from indexer.wiki.building.profiles import build_profiles
from indexer.wiki.building.reading import PageRun, RunReader
from indexer.wiki.categories.building import build_categories
from indexer.wiki.categories.placing import build_tree
from indexer.wiki.categories.topics import write_vectors
from indexer.wiki.categories.tree import TREE
from indexer.wiki.dumps.category_links import CategoryLinks
from indexer.wiki.dumps.compression import DumpError
from indexer.wiki.dumps.export import CATEGORIES, Site, page_runs
from indexer.wiki.dumps.page_props import PageProps, read_page_props
from indexer.wiki.dumps.source import DumpFiles
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.manifest import FORMAT_VERSION, Manifest
from indexer.wiki.store import Store
from indexer.wiki.titles import page_url
from indexer.wiki.vectors_building import build_vectors
from indexer.workers import core_count, map_or_fail

_WORTH_WORKERS = 2**20  # bytes of dump
_MEMORY_PER_JOB = 2**30
_AHEAD = 2  # batches that wait for each worker


def build(
    source: DumpFiles, name: str, folder: Path, jobs: int | None = None, progress: bool = False
) -> Manifest:
    """Fill an empty folder with the knowledge base, and give its manifest."""
    jobs = (jobs or _affordable_jobs()) if source.size > _WORTH_WORKERS else 1
    bar = partial(tqdm, disable=None if progress else True, leave=False)
    store, scratch = Store(folder), Store(folder / "scratch")
    scratch.path.mkdir()
    register = PageRegister(store, scratch)
    counts = _read_pages(source, register, scratch, jobs, bar)

    def each_batch(start: Callable[[Store, Store], Any], label: str) -> Generator[Any]:
        batches = bar(register.batches, label, unit=" batches")
        results = map_or_fail(partial(start, store, scratch), batches, jobs, _AHEAD)
        return (result for _, result in results)

    with closing(each_batch(counting.BatchCounter, "2/4 Counting links and words")) as results:
        counts |= counting.write_counts(store, scratch, counts["concepts"], results)
    articles.prepare_descriptions(store, scratch)
    with closing(each_batch(articles.BatchDescriber, "3/4 Finding names in the text")) as results:
        articles.write_descriptions(store, scratch, results)

    site = source.site
    counts["sections"] = len(store.array("section_concepts"))
    manifest = Manifest(
        name,
        site.lang,
        site.url_prefix,
        site.capitalised,
        article_count=counts.pop("articles"),
        concept_count=counts.pop("concepts"),
        counts=counts,
        sources=[str(path) for path in source.files],
        source_stamp=source.stamp,
    )
    manifest.write(folder)
    with bar(desc="4/4 Categories and relatedness", total=6, unit=" steps") as steps:
        manifest = _derive(manifest, site, store, scratch, steps.update)
    shutil.rmtree(scratch.path)
    manifest.write(folder)
    return manifest


def _derive(
    manifest: Manifest, site: Site, store: Store, scratch: Store, advance: Callable[[], object]
) -> Manifest:
    """Run the stages that read the tables. Each opens them afresh, so that their maps are freed."""
    category_urls = page_url(site.url_prefix, site.namespaces.get(CATEGORIES, "Category") + ":")
    build_categories(KnowledgeBase(store.path), raw_categories(scratch, category_urls))
    counts = manifest.counts | {"categories": KnowledgeBase(store.path).categories.count}
    content_hash = _content_hash(store, manifest)
    for stage in (build_vectors, write_vectors, _write_tree, build_profiles):
        advance()
        stage(KnowledgeBase(store.path))
    advance()
    pruning.prune_sections(store, scratch)  # last, so that the other stages see whole sections
    _narrow_offsets(store)
    return replace(manifest, counts=counts, content_hash=content_hash)


def _narrow_offsets(store: Store) -> None:
    """Halve the offsets of every table that has fewer than two billion items."""
    for path in [*store.path.glob("*.offsets.npy"), store.path / "synonyms.starts.npy"]:
        if store.array(path.stem)[-1] < 2**31 - 2**24:
            store.save(path.stem, store.array(path.stem).astype(np.int32))


def _write_tree(kb: KnowledgeBase) -> None:
    (kb.path / TREE).mkdir()
    build_tree(kb.path, Store(kb.path / TREE))


def _read_pages(
    source: DumpFiles, register: PageRegister, scratch: Store, jobs: int, bar: Callable[..., Any]
) -> dict[str, int]:
    tables, database = source.tables, source.site.database
    links: Iterable[tuple[Ints, list[str]]] = ()
    if "categorylinks" in tables:
        links = CategoryLinks(tables["categorylinks"], tables.get("linktarget"), database)
    props = read_page_props(path, database) if (path := tables.get("page_props")) else PageProps()
    with bar(desc="1/4 Reading the dump", total=source.size, unit="B", unit_scale=True) as read:
        xml = ((run, part) for part in source.parts for run in page_runs(part, jobs, read.update))
        runs = (PageRun(*run, scratch.path / f"batch-{number}") for number, run in enumerate(xml))
        results = map_or_fail(partial(RunReader, source.site), runs, jobs, _AHEAD)
        with closing(xml), closing(results):
            for run, pages in results:
                register.add(run.batch, pages)
    counts = register.finish(props, links) if register.page_count else {}
    if counts.get("concepts", 0) == counts.get("portals", 0):
        raise DumpError(f"{source} holds no articles. Use a pages-articles dump.")
    return counts


def _affordable_jobs() -> int:
    """All cores, unless there are more of them than the memory can feed."""
    if not hasattr(os, "sysconf"):
        return core_count()
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return max(1, min(core_count(), memory // _MEMORY_PER_JOB))


def _content_hash(store: Store, manifest: Manifest) -> str:
    """Hash all that is exact. Floating-point tables follow from it, but vary with the processor."""
    digest = xxh3_64(f"{FORMAT_VERSION} {manifest.lang} {manifest.url_prefix}".encode())
    for path in sorted(store.path.glob("*.npy"), key=lambda path: path.name):
        if store.array(path.stem).dtype.kind != "f":
            with path.open("rb") as file:
                while block := file.read(2**22):
                    digest.update(block)
    return digest.hexdigest()
