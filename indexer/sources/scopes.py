"""From the paths that were given to the roots they lie in, which may be new or have moved."""

import os
import platform
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import count, islice
from pathlib import Path

from indexer.documents.walking import normal_name
from indexer.errors import UsageError
from indexer.sources.roots import Roots, has_content, is_away, is_gone, relative_path
from indexer.store.ledger import Ledger
from indexer.store.profile import Profile, Root
from indexer.store.uploads import UPLOADS_ROOT

_SAMPLE = 24
_SAME_SHARE = 2 / 3


@dataclass(frozen=True, slots=True)
class Scope:
    """A file or folder that a run covers."""

    path: Path  # with no link in it, and spelled as the disk does
    is_folder: bool
    root: str
    root_path: Path
    id: str
    inner_roots: tuple[str, ...] = ()

    @property
    def ids(self) -> tuple[str, ...]:
        """Every file in the scope has one of these ids, or lies below one."""
        return (self.id, *self.inner_roots)


def id_and_above(id: str) -> Iterator[str]:
    while id:
        yield id
        id = id.rpartition("/")[0]


def real_paths(paths: Sequence[Path]) -> list[Path]:
    """Resolve links, and on a disk that ignores letter case, the case too."""
    names_in = cache(_names_in)

    @cache
    def respelled(path: Path) -> Path:
        if path == path.parent:
            return path
        folder, name = respelled(path.parent), path.name
        if name not in (names := names_in(folder)):
            alike = (n for n in names if normal_name(n).lower() == normal_name(name).lower())
            name = next((n for n in alike if _is_same(folder / n, path)), name)
        return folder / name

    return [respelled(Path(os.path.realpath(path))) for path in paths]


def _names_in(folder: Path) -> set[str]:
    try:
        return {path.name for path in folder.iterdir()}
    except OSError:
        return set()


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other) and one.stat().st_ino != 0  # some shares number all files 0
    except OSError:
        return False


class RootFinder:
    """Gives each path a root, changing `profile` as needed. No file's id ever changes by it."""

    def __init__(self, profile: Profile, ledger: Ledger, paths: Sequence[Path]) -> None:
        self.notes: list[str] = []
        self._profile, self._ledger, self._paths = profile, ledger, paths
        self._roots = Roots(profile.roots)

    def scopes(self, name: str | None = None) -> list[Scope]:
        """A path that does not exist has a scope only if it lies in a known root."""
        if name is not None and len(self._paths) != 1:
            raise UsageError("--root takes exactly one path.")
        # Outer folders go first, so that the order of the paths does not decide the ids.
        for path in sorted(filter(os.path.exists, self._paths), key=_outer_first):
            folder = path if path.is_dir() else path.parent
            if name is not None:
                self._name(folder, name)
            self._cover(folder, deep=path.is_dir())
        return [scope for path in dict.fromkeys(self._paths) if (scope := self._scope(path))]

    def _scope(self, path: Path) -> Scope | None:
        is_folder = not os.path.isfile(path)  # noqa: PTH113 - never raises
        if not (root := self._roots.covering(path if is_folder else path.parent)):
            if not (root := self._roots.covering(path.parent)):
                return None
            is_folder = False
        root_path = Path(self._profile.roots[root].path)
        if not is_folder:
            return Scope(path, False, root, root_path, self._roots.identify(str(path))[0])
        root = self._roots.covering(path, deep=True) or root
        root_path, inner = Path(self._profile.roots[root].path), self._roots.within(path)
        return Scope(path, True, root, root_path, self._roots.folder_id(root, path), tuple(inner))

    def _name(self, folder: Path, name: str) -> None:
        roots, name = self._profile.roots, normal_name(name)
        if not name.strip() or "/" in name or name == UPLOADS_ROOT:
            raise UsageError(f'"{name}" cannot name a root.')
        other = self._roots.covering(folder)
        if other not in (None, name) and (name not in roots or roots[other].path == str(folder)):
            known = ", ".join(roots)
            raise UsageError(f'{folder} already lies in the root "{other}". The roots: {known}.')
        self._point(name, folder)

    def _cover(self, folder: Path, deep: bool) -> None:
        if not self._roots.covering(folder) and not self._follow_move(folder):
            self._point(self._free_name(folder), folder)
        name = self._roots.covering(folder)
        assert name is not None
        if deep and not self._roots.covering(folder, deep=True):
            self._set(name, replace(self._profile.roots[name], deep=True))
        self._check_machine(name)

    def _follow_move(self, folder: Path) -> bool:
        """Recognise a known root at this path or above it: by its identity, or by its files."""
        for name, root in self._profile.roots.items():
            old = Path(root.path)
            above = [path for path in folder.parents if root.deep and path.name == old.name]
            for new in (folder, *above):
                if _is_same(old, new) or (name in self._lost_roots and self._holds(name, new)):
                    self._point(name, new)
                    self._lost_roots.discard(name)
                    return True
        return False

    @cached_property
    def _lost_roots(self) -> set[str]:
        paths = {name: Path(root.path) for name, root in self._profile.roots.items()}
        given = set(self._paths)
        return {
            name
            for name, path in paths.items()
            if given.isdisjoint((path, *path.parents)) and is_away(path)
        }

    def _holds(self, name: str, folder: Path) -> bool:
        sample = [(relative, hash) for relative, hash in self._sample(name) if hash]
        same = sum(has_content(folder / relative, hash) for relative, hash in sample)
        return same > 0 and same >= _SAME_SHARE * len(sample)

    def _sample(self, name: str) -> list[tuple[str, str]]:
        holdings = islice(self._ledger.holdings(f"{name}/"), _SAMPLE)
        cursors = self._ledger.cursors(f"{name}/")
        tables = islice((pair for pair in cursors if pair[1].kind == "record"), _SAMPLE)
        return [
            *((relative_path(h.file, h.place), h.hash) for h in holdings if h.kind == "file"),
            *((relative_path(id), it.cursor["hash"] if it.is_trusted else "") for id, it in tables),
        ]

    def _check_machine(self, name: str) -> None:
        """Two machines may each have a /data/documents, and must not remove each other's."""
        root = self._profile.roots[name]
        if root.machine == platform.node() or is_away(folder := Path(root.path)):
            return
        sample = self._sample(name)
        if sample and all(is_gone(folder / relative) for relative, _ in sample):
            raise UsageError(
                f'The root "{name}" was indexed from {folder} on {root.machine}, and the folder of '
                f"that path here holds other files. If it is the same folder, index it with --root "
                f"{name}. If not, mount or move it to a path of its own."
            )
        self._point(name, folder)

    def _point(self, name: str, folder: Path) -> None:
        old = self._profile.roots.get(name)
        self._set(name, Root(str(folder), bool(old and old.deep), platform.node()))
        if old and old.path != str(folder):
            self.notes.append(f'The root "{name}" is now at {folder}; it was at {old.path}.')
            for id, file in self._profile.catalogues.items():
                if (path := Path(file.path)).is_relative_to(old.path):
                    moved = folder / path.relative_to(old.path)
                    self._profile.catalogues[id] = replace(file, path=str(moved))

    def _set(self, name: str, root: Root) -> None:
        self._profile.roots[name] = root
        self._roots = Roots(self._profile.roots)

    def _free_name(self, folder: Path) -> str:
        plain = normal_name(folder.name) or "root"
        names = (f"{plain}-{number}" if number > 1 else plain for number in count(1))
        return next(n for n in names if n not in self._profile.roots and n != UPLOADS_ROOT)


def _outer_first(path: Path) -> tuple[int, str]:
    return len(path.parts), str(path)
