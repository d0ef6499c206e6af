"""Naming, locking and writing the files of the data folder."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from indexer.errors import UsageError

FOLDER_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")


def checked_folder_name(name: str, kind: str) -> str:
    """Give the name back, or raise UsageError. `kind` is what it names, such as "vocabulary"."""
    if not FOLDER_NAME.fullmatch(name):
        raise UsageError(
            f"{name!r} cannot name a {kind}: use up to 64 lower-case letters, digits, - and _."
        )
    return name


@contextmanager
def file_lock(path: Path, on_wait: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Hold a lock between processes, making its folder. If it is taken, call `on_wait` and wait."""
    from filelock import FileLock, Timeout

    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path)
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        on_wait()
        held = lock.acquire()
    with held:
        yield


def write_synced(path: Path, data: bytes) -> None:
    """Write a file, and wait until it is on the disk, so that a rename may then publish it."""
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
