"""Committing a few records without waiting for a large merge.

tantivy counts all segments of under 10,000 records as equally small, and merges them whenever there
are eight. So every seventh correction would rewrite thousands of records, and Python cannot set
another policy. A small commit is therefore made in a folder that links only to the segments that it
changes, and its new files are then moved into the index.
"""

import os
import shutil
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson

from indexer.files import write_synced

MAX_SMALL_COMMIT = 50  # records
_MAX_SEGMENTS = 40  # with more, searches slow down, and tantivy may merge as it likes
_MERGED_AT_ONCE = 8
_TIER_BYTES = (250_000, 2_000_000)  # a segment is merged only with others of its tier
_META, _MANAGED, _READERS_LOCK = "meta.json", ".managed.json", ".tantivy-meta.lock"
_ID_LENGTH = 32


class Segments:
    """Those of an index's last commit, numbered as by a searcher. The caller holds its lock."""

    def __init__(self, folder: Path, draft: Path) -> None:
        self._folder, self._draft = folder, draft
        self._meta = orjson.loads((folder / _META).read_bytes())

    def can_be_parted(self) -> bool:
        """Some file systems have no links."""
        if os.name != "posix" or len(self._meta["segments"]) >= _MAX_SEGMENTS:
            return False
        (link := self._folder / "probe").unlink(missing_ok=True)
        try:
            link.symlink_to(_META)
        except OSError:
            return False
        link.unlink()
        return True

    def due_for_merging(self) -> list[int]:
        """Give the segments of a tier that is full, if there is one."""
        sizes = Counter[str]()
        for name in _segment_files(self._folder):
            sizes[name[:_ID_LENGTH]] += (self._folder / name).stat().st_size
        own = [sizes[_id(segment)] for segment in self._meta["segments"]]
        for low, high in zip((0, *_TIER_BYTES), _TIER_BYTES, strict=False):
            tier = [number for number, size in enumerate(own) if low <= size < high]
            if len(tier) >= _MERGED_AT_ONCE:
                return tier[:_MERGED_AT_ONCE]
        return []

    @contextmanager
    def apart(self, numbers: Collection[int]) -> Iterator[Path]:
        """Give an index of these segments. What is committed there replaces them, atomically."""
        chosen = [self._meta["segments"][number] for number in sorted(numbers)]
        others = [segment for segment in self._meta["segments"] if segment not in chosen]
        old = _segment_files(self._folder)
        linked = _used(old, chosen)
        shutil.rmtree(self._draft, ignore_errors=True)
        try:
            self._draft.mkdir()
            for name in linked:
                (self._draft / name).symlink_to((self._folder / name).absolute())
            (self._draft / _META).write_bytes(orjson.dumps(self._meta | {"segments": chosen}))
            yield self._draft
            meta = orjson.loads((self._draft / _META).read_bytes())
            meta["segments"] += others
            self._publish(meta, old, _segment_files(self._draft) - linked)
        finally:
            shutil.rmtree(self._draft, ignore_errors=True)

    def _publish(self, meta: dict[str, Any], old: set[str], new: set[str]) -> None:
        import fcntl  # Windows has none

        self._replace(_MANAGED, [_META, *old, *new])  # tantivy cleans up only what is listed there
        for name in new:
            (self._draft / name).replace(self._folder / name)
        _sync(self._folder)
        self._replace(_META, meta)
        _sync(self._folder)
        self._meta = meta
        with (self._folder / _READERS_LOCK).open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # a reader holds it while it opens a commit's files
            for name in old - _used(old, meta["segments"]):
                (self._folder / name).unlink()

    def _replace(self, name: str, value: object) -> None:
        write_synced(path := self._draft / name, orjson.dumps(value))
        path.replace(self._folder / name)


def _id(segment: dict[str, Any]) -> str:
    return str(segment["segment_id"]).replace("-", "")


def _segment_files(folder: Path) -> set[str]:
    return {path.name for path in folder.iterdir() if path.name.find(".") == _ID_LENGTH}


def _used(names: set[str], segments: list[dict[str, Any]]) -> set[str]:
    """Of a segment's lists of deleted records, only the latest is in use."""
    ids = set(map(_id, segments))
    latest = {f"{_id(x)}.{x['deletes']['opstamp']}.del" for x in segments if x["deletes"]}
    return latest & names | {x for x in names if x[:_ID_LENGTH] in ids and not x.endswith(".del")}


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
