"""The knowledge bases in a data folder.

Each version is in wikis/NAME/HASH, and the file wikis/NAME/current names the latest. A build fills
a folder of its own, and becomes visible by a rename. Earlier versions stay until they are removed,
because collections are tagged with one version and go on needing it.
"""

import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from indexer.errors import IndexerError, NotFoundError, UsageError
from indexer.files import FOLDER_NAME, checked_folder_name, file_lock
from indexer.wiki.knowledge_base import KnowledgeBase, open_knowledge_base
from indexer.wiki.manifest import MANIFEST, Manifest
from indexer.wiki.store import Store

_HASH = re.compile(r"[0-9a-f]{16}")
_UNFINISHED = ".unfinished"


class Version(NamedTuple):
    name: str
    content_hash: str
    path: Path
    is_current: bool

    def __str__(self) -> str:
        return self.name if self.is_current else f"{self.name}@{self.content_hash}"


def checked_wiki_name(name: str) -> str:
    return checked_folder_name(name, "knowledge base")


class Wikis:
    def __init__(self, home: Path) -> None:
        self.folder = home / "wikis"

    def versions(self, wanted: str | None = None) -> list[Version]:
        """Give all versions, or those of NAME, or of NAME@HASH. A hash may be cut short."""
        name, _, beginning = (wanted or "").partition("@")
        found = [
            version
            for pointer in self.folder.glob("*/current")
            if wanted is None or pointer.parent.name == name
            for version in _versions_in(pointer)
            if version.content_hash.startswith(beginning)
        ]
        return sorted(found, key=lambda v: (v.name, not v.is_current, v.content_hash))

    def open(self, name: str, content_hash: str | None = None) -> KnowledgeBase:
        """Open the current version of a name, or this very content under whichever name it has."""
        if content_hash is None:
            return open_knowledge_base(self._existing(name)[0].path)
        same = [version for version in self.versions() if version.content_hash == content_hash]
        if not same:
            raise NotFoundError(
                f"The knowledge base {name}@{content_hash} is not in {self.folder}. Build it again "
                f"from the same dump with `indexer wiki build DUMP --name {name}`, or tag the "
                "collection with another: `indexer index --retag --wiki WIKI`."
            )
        return open_knowledge_base(min(same, key=lambda version: version.name != name).path)

    def built_from(self, source_stamp: str) -> KnowledgeBase | None:
        for version in self.versions():
            with suppress(IndexerError):  # one that cannot be read is simply built again
                if Manifest.read(version.path).source_stamp == source_stamp:
                    return open_knowledge_base(version.path)
        return None

    def name_for(self, wished: str, file_name: str) -> str:
        """Give a name under which a dump that nobody has named replaces no other dump's work."""
        name, numbers = wished, count(2)
        while (taken := self.versions(name)) and _dump_names(taken[0]) not in ([], [file_name]):
            name = f"{wished}-{next(numbers)}"
        return name

    def largest(self) -> dict[str, KnowledgeBase]:
        """Give each language's knowledge base with the most articles, the largest of all first."""
        largest: dict[str, KnowledgeBase] = {}
        for kb in sorted(self.list(), key=lambda kb: -kb.article_count):
            largest.setdefault(kb.lang, kb)
        return largest

    @contextmanager
    def locked(self, name: str, notify: Callable[[str], None] = lambda _: None) -> Iterator[None]:
        """Keep other processes from building or removing this name."""
        waiting = f"Waiting for another process that is building or removing {name}."
        with file_lock(self.folder / f".{checked_wiki_name(name)}.lock", lambda: notify(waiting)):
            shutil.rmtree(self._unfinished(name), ignore_errors=True)  # what a killed process left
            try:
                yield
            finally:
                shutil.rmtree(self._unfinished(name), ignore_errors=True)

    def install(self, name: str, fill: Callable[[Path], Manifest]) -> KnowledgeBase:
        """Have a new folder filled, and make it the current version. Call it in `locked`."""
        staging = self._unfinished(name) / "version"
        staging.mkdir(parents=True)
        content_hash = fill(staging).content_hash
        pointer = staging.with_name("current")
        pointer.write_text(content_hash, "ascii")
        Store(staging.parent).flush()
        target = self.folder / name / content_hash
        target.parent.mkdir(exist_ok=True)
        if target.exists():  # the same content: this mends any damage, and readers see no gap
            _move_into(staging, target)
        else:
            staging.rename(target)
        pointer.replace(target.with_name("current"))
        return open_knowledge_base(target)

    def remove(self, wanted: str) -> list[Version]:
        """Remove all versions of NAME, or the one NAME@HASH."""
        name = wanted.partition("@")[0]
        if not self._unfinished(checked_wiki_name(name)).exists():
            self._existing(wanted)
        with self.locked(name):
            removed = self._existing(wanted)
            if len(removed) == len(self.versions(name)):
                (self.folder / name).rename(self._unfinished(name))
            elif len(removed) == 1 and not removed[0].is_current:
                removed[0].path.rename(self._unfinished(name))
            else:
                raise UsageError(f"{wanted} is not one earlier version. `{name}` removes them all.")
        return removed

    def _existing(self, wanted: str) -> list[Version]:
        if found := self.versions(wanted):
            return found
        known = ", ".join(map(str, self.versions()))
        raise NotFoundError(
            f"There is no knowledge base named {wanted!r}. "
            + (f"Installed: {known}." if known else "Get one with `indexer wiki fetch simple`.")
        )

    def _unfinished(self, name: str) -> Path:
        return self.folder / f".{name}{_UNFINISHED}"

    def list(self) -> list[KnowledgeBase]:
        """Open the current version of each name."""
        return [
            open_knowledge_base(version.path) for version in self.versions() if version.is_current
        ]


def _move_into(source: Path, target: Path) -> None:
    """Replace each file, the manifest last. A new subfolder arrives whole."""
    for path in sorted(source.iterdir(), key=lambda path: path.name == MANIFEST):
        if (target / path.name).is_dir():
            _move_into(path, target / path.name)
        else:
            path.replace(target / path.name)


def _versions_in(pointer: Path) -> list[Version]:
    folder = pointer.parent
    if not FOLDER_NAME.fullmatch(folder.name):
        return []
    try:
        current = pointer.read_text("latin-1").strip()
        hashes = [path.name for path in folder.iterdir() if _HASH.fullmatch(path.name)]
    except FileNotFoundError:  # removed meanwhile
        return []
    return [Version(folder.name, found, folder / found, found == current) for found in hashes]


def _dump_names(version: Version) -> list[str]:
    try:
        sources = map(Path, Manifest.read(version.path).sources)
    except IndexerError:
        return []
    return [source.name for source in sources if ".sql" not in source.suffixes]
