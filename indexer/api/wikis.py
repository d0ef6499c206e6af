"""Knowledge bases: building, fetching, listing, removing, and finding the one that is meant."""

import errno
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from indexer.api.workspace import StrPath, listed
from indexer.engine.opening import embedded_engine, open_engine
from indexer.engine.protocol import Engine
from indexer.errors import IndexerError, NotFoundError, UsageError
from indexer.locations import data_home
from indexer.wiki.installed import Version, Wikis, checked_wiki_name
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.sections import SectionSearch, section_index

if TYPE_CHECKING:
    from indexer.wiki.dumps.source import DumpFiles

_DOWNLOADS = "dumps"


def build_wiki(
    dumps: StrPath | Sequence[StrPath],
    name: str | None = None,
    *,
    page_props: StrPath | None = None,
    incomplete: bool = False,
    home: StrPath | None = None,
    url: str | None = None,
    jobs: int | None = None,
    progress: bool = False,
) -> KnowledgeBase:
    """Build a knowledge base from the parts of a dump, and index its sections.

    With `incomplete`, parts of the dump may be missing.
    """
    from indexer.wiki.dumps.source import DumpFiles

    paths = list(map(Path, listed(dumps)))
    source = DumpFiles.of(paths, Path(page_props) if page_props else None)
    builder = _Builder(data_home(home), jobs, progress)
    name = checked_wiki_name(source.default_name if name is None else name)
    return builder.run(name, url, partial(builder.build, source, incomplete=incomplete))


def fetch_wiki(
    code: str,
    name: str | None = None,
    *,
    mirror: str | None = None,
    home: StrPath | None = None,
    url: str | None = None,
    jobs: int | None = None,
    progress: bool = False,
) -> KnowledgeBase:
    """Download the latest dump of a Wikipedia, such as "simple" or "de", and build from it."""
    builder = _Builder(data_home(home), jobs, progress)
    name = checked_wiki_name(code if name is None else name)
    return builder.run(name, url, partial(builder.fetch, code, mirror))


def resolve_wiki(
    value: StrPath,
    home: StrPath | None = None,
    *,
    engine: Engine | None = None,
    jobs: int | None = None,
    progress: bool = False,
) -> KnowledgeBase:
    """Open a built name, a dump's path or a Wikipedia's code, building it on first use.

    `engine` is the one that will take the sections, whose disk is then checked too.
    """
    if kb := find_wiki(value, home):
        return kb
    builder = _Builder(data_home(home), jobs, progress)
    if source := _dump_at(value):
        name = builder.wikis.name_for(source.default_name, source.parts[0].name)
        make = partial(builder.build, source)
    else:
        name, make = str(value), partial(builder.fetch, str(value), None)
    with builder.wikis.locked(name, builder.notify):
        return find_wiki(value, home) or make(name, engine)  # another process may have built it


def find_wiki(value: StrPath, home: StrPath | None = None) -> KnowledgeBase | None:
    """Open what `resolve_wiki` would, or give None if that has yet to be built."""
    wikis, name = Wikis(data_home(home)), str(value)
    if isinstance(value, str) and wikis.versions(name):
        return wikis.open(name)
    if source := _dump_at(value):
        return wikis.built_from(source.stamp)
    from indexer.wiki.fetch import is_wiki_code

    if not (isinstance(value, str) and is_wiki_code(name)):
        known = ", ".join(map(str, wikis.versions())) or "none"
        raise NotFoundError(
            f"{name} is not a dump file, a Wikipedia's code or a built knowledge base. "
            f"Installed: {known}."
        )
    return wikis.open(f"{name}wiki") if wikis.versions(f"{name}wiki") else None


def _dump_at(value: StrPath) -> "DumpFiles | None":
    if not (path := Path(value).expanduser()).is_file():
        return None
    from indexer.wiki.dumps.source import DumpFiles

    return DumpFiles.of([path])


def default_wikis(home: StrPath | None = None) -> list[KnowledgeBase]:
    """Give the largest installed knowledge base of each language, the largest of all first."""
    return list(Wikis(data_home(home)).largest().values())


def list_wikis(home: StrPath | None = None) -> list[dict[str, Any]]:
    """Describe every installed version. One that cannot be opened has an "error"."""
    return [_described(version) for version in Wikis(data_home(home)).versions()]


def describe_wiki(kb: KnowledgeBase) -> dict[str, Any]:
    counts = kb.manifest.counts
    return {
        "name": kb.name,
        "hash": kb.content_hash,
        "lang": kb.lang,
        "articles": kb.article_count,
        "pages_without_text": kb.concept_count - kb.article_count - counts["portals"],
        **counts,
        "bytes": sum(path.stat().st_size for path in kb.store.files()),
        "sources": kb.manifest.sources,
        "rebuild_adds": kb.manifest.rebuild_adds(),
    }


def _described(version: Version) -> dict[str, Any]:
    place = {"name": version.name, "hash": version.content_hash, "current": version.is_current}
    try:
        return place | describe_wiki(KnowledgeBase(version.path))
    except IndexerError as error:
        return place | {"error": str(error)}


class WikiRemoval(NamedTuple):
    removed: list[str]
    collections: list[str]  # those of this engine that now lack their knowledge base


def remove_wiki(name: str, *, home: StrPath | None = None, url: str | None = None) -> WikiRemoval:
    """Remove NAME or one earlier NAME@HASH, with its section indices and its downloaded dump."""
    from indexer.store.collection import stored_profiles

    home = data_home(home)
    wikis, downloads = Wikis(home), _downloads_in_use(home)
    with closing(open_engine(home, url)) as engine:
        # First, so that an engine that refuses stops all of it.
        in_use = {name: profile.wikis.values() for name, profile, _ in stored_profiles(engine)}
        removed = wikis.remove(name)
        gone = {version.content_hash for version in removed}
        gone -= {version.content_hash for version in wikis.versions()}
        for content_hash in gone:
            section_index(embedded_engine(home), content_hash).drop()
            if engine.url:
                section_index(engine, content_hash).drop()
    for path in downloads - _downloads_in_use(home):
        path.unlink(missing_ok=True)
    lacking = [name for name, used in in_use.items() if any(wiki.hash in gone for wiki in used)]
    return WikiRemoval(list(map(str, removed)), lacking)


def _downloads_in_use(home: Path) -> set[Path]:
    sources = (Path(source) for wiki in list_wikis(home) for source in wiki.get("sources", ()))
    return {path for path in sources if path.is_relative_to((home / _DOWNLOADS).resolve())}


@dataclass(frozen=True)
class _Builder:
    home: Path
    jobs: int | None
    progress: bool

    @property
    def wikis(self) -> Wikis:
        return Wikis(self.home)

    def notify(self, text: str) -> None:
        if self.progress:
            print(text, file=sys.stderr)

    def run(
        self, name: str, url: str | None, make: Callable[[str, Engine], KnowledgeBase]
    ) -> KnowledgeBase:
        with closing(open_engine(self.home, url)) as engine:
            section_index(engine, "0").exists()  # meet a wrong address or key before the work
            with self.wikis.locked(name, self.notify):
                kb = make(name, engine)
            self.notify(f"Indexing its sections in the {engine.description}.")
            try:
                SectionSearch(kb, engine).load(self.progress)
            except (IndexerError, OSError) as error:
                raise IndexerError(
                    f"{name} is built, but its sections are not indexed; its first use will try "
                    f"again. {error}"
                ) from error
        return kb

    def fetch(
        self, code: str, mirror: str | None, name: str, engine: Engine | None
    ) -> KnowledgeBase:
        from indexer.wiki.dumps.source import DumpFiles
        from indexer.wiki.fetch import DEFAULT_MIRROR, fetch_dump

        dump = fetch_dump(
            code,
            self.home / _DOWNLOADS,
            mirror=mirror or os.environ.get("INDEXER_MIRROR") or DEFAULT_MIRROR,
            notify=self.notify,
            progress=self.progress,
            before_download=partial(self._check_server, engine),
        )
        return self.build(
            DumpFiles.of([*dump.parts, *dump.category_links], dump.page_props), name, engine
        )

    def build(
        self, source: "DumpFiles", name: str, engine: Engine | None, incomplete: bool = False
    ) -> KnowledgeBase:
        from indexer import disk
        from indexer.wiki.building.stages import build
        from indexer.wiki.dumps.parts import missing_part

        page_props, database = source.tables.get("page_props"), source.site.database
        if not incomplete and (missing := missing_part(source.parts, page_props, database)):
            raise UsageError(
                f"{source} is not a whole dump: {missing} is missing. Give `indexer wiki build` "
                "all parts, or add --incomplete to build from these alone."
            )
        kept_size = source.kept_size()
        needed = disk.build_space(kept_size, source.compressed)
        disk.require_space(self.home, needed, f"Building {name}", self.notify)
        self._check_server(engine, kept_size, source.compressed)
        self.notify(f"Building the knowledge base {name} from {source}.")
        earlier = self.wikis.versions(name)
        try:
            fill = partial(build, source, name, jobs=self.jobs, progress=self.progress)
            kb = self.wikis.install(name, fill)
        except OSError as error:
            is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
            advice = " Free some space, or set INDEXER_HOME to a larger disk." if is_full else ""
            raise IndexerError(
                f"{name} was not built, and nothing has changed: {error.strerror or error} "
                f"({error.filename or self.wikis.folder}).{advice}"
            ) from error
        if earlier and earlier[0].content_hash != kb.content_hash:
            self.notify(
                f"Collections tagged with the earlier {name} keep it until `indexer index --retag "
                f"--wiki {name}`. Then free its space with "
                f"`indexer wiki remove {name}@{earlier[0].content_hash}`."
            )
        return kb

    def _check_server(self, engine: Engine | None, size: int, compressed: bool = True) -> None:
        from indexer import disk

        if engine and engine.url:
            needed = disk.section_index_space(size, compressed)
            free = engine.free_space()
            disk.check_space(f"on {engine.url}", needed, free, "The section index", self.notify)
