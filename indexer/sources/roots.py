"""File ids: the name of a root, and a path below it. The innermost root counts."""

import os
import stat
import time
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote, unquote_to_bytes

import xxhash

from indexer.documents.walking import is_hidden, normal_name
from indexer.store.profile import Root

# File times are as coarse as this, so a younger file can change again without their showing it.
_SETTLING_NS = 2_000_000_000


class Roots:
    def __init__(self, roots: Mapping[str, Root]) -> None:
        self._roots = roots
        self._names = {Path(root.path): name for name, root in roots.items()}
        self._last_folder: tuple[str, str] | None = None

    def covering(self, folder: Path, deep: bool = False) -> str | None:
        """Name the root of the files in this folder, or with `deep`, of its subfolders' too."""
        for above in (folder, *folder.parents):
            name = self._names.get(above)
            if name and (self._roots[name].deep or (above == folder and not deep)):
                return name
        return None

    def identify(self, path: str) -> tuple[str, str]:
        """Give the id of a file under some root, and its `Holding.place`."""
        folder, _, name = path.rpartition(os.sep)
        if not self._last_folder or self._last_folder[0] != folder:
            root = self.covering(parent := Path(path).parent)
            assert root is not None
            self._last_folder = folder, self._spelling(root, parent)
        spelling = f"{self._last_folder[1]}/{name}"
        id = normal_name(spelling)
        return id, "" if id == spelling else quote(os.fsencode(spelling))

    def folder_id(self, root: str, folder: Path) -> str:
        return normal_name(self._spelling(root, folder))

    def _spelling(self, root: str, folder: Path) -> str:
        return "/".join([root, *folder.relative_to(self._roots[root].path).parts])

    def within(self, folder: Path) -> list[str]:
        return [name for path, name in self._names.items() if path.is_relative_to(folder)]

    def locate(self, file: str, place: str = "") -> Path:
        name = file.partition("/")[0]
        return Path(self._roots[name].path, relative_path(file, place))


def relative_path(file: str, place: str = "") -> str:
    return (os.fsdecode(unquote_to_bytes(place)) if place else file).partition("/")[2]


def signature(size: int, modified_ns: int, changed_ns: int) -> str:
    """Give what shows that a file is unchanged without reading it, or "" if nothing does."""
    is_young = age(modified_ns, changed_ns) < _SETTLING_NS
    return "" if is_young else f"{size} {modified_ns} {changed_ns}"


def age(modified_ns: int, changed_ns: int) -> int:
    """Give the nanoseconds between a file's last change and now, by whichever clock is ahead."""
    now = time.time_ns()
    return min(abs(now - modified_ns), abs(now - changed_ns))


def stream_hash(stream: BinaryIO) -> str:
    digest = xxhash.xxh3_128()
    while block := stream.read(1 << 18):
        digest.update(block)
    return digest.hexdigest()


def file_hash(path: Path) -> str:
    with path.open("rb", buffering=0) as stream:
        return stream_hash(stream)


def is_gone(path: Path) -> bool:
    """Tell that no ordinary file is there. Where that cannot be seen, it is not gone."""
    try:
        return not stat.S_ISREG(path.lstat().st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return True
    except OSError:
        return False


def has_content(path: Path, hash: str) -> bool:
    try:
        return not is_gone(path) and file_hash(path) == hash
    except OSError:
        return False


def is_away(folder: Path) -> bool:
    """Tell that a folder is missing, unreadable or without any file, like an unmounted drive's."""
    for _, folders, files in os.walk(folder):
        if not all(map(is_hidden, files)):
            return False
        folders[:] = [name for name in folders if not is_hidden(name)]
    return True
