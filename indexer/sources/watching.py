"""Waiting until files under some paths have changed and come to rest."""

import os
import stat
import time
from collections.abc import Generator, Iterable, Sequence
from pathlib import Path
from threading import Event

import watchfiles

from indexer.documents.walking import is_hidden

REST_SECONDS = 5.0  # a file that changed more lately may still be being copied
RESCAN_SECONDS = 300.0  # a network drive tells nothing of what other machines write
_TICK_SECONDS = 0.5


class Watcher:
    """It notices changes from the time it is made, also during a run. Close it after use."""

    def __init__(self, paths: Sequence[Path], ignored: Path, stop: Event) -> None:
        """`ignored` is a folder that the runs themselves write to."""
        self._paths, self._ignored, self._stop = list(paths), ignored.resolve(), stop
        self._changed: dict[str, float] = {}  # when each was last seen to change
        self._states = list(map(_state, self._paths))
        self._events = self._listen()

    def close(self) -> None:
        self._events.close()

    def recheck(self, paths: Iterable[str], delay: float = 0) -> None:
        """Count these as changed, now or after some seconds."""
        self._changed |= dict.fromkeys(paths, time.monotonic() + delay)

    def wait(self) -> bool:
        """Return when a run is due, or with False when `stop` is set."""
        began = time.monotonic()
        while not self._stop.is_set():
            self.recheck(next(self._events, ()))
            self._look_at_paths()
            now = time.monotonic()
            busy = {path: at for path, at in self._changed.items() if now - at < REST_SECONDS}
            if len(busy) < len(self._changed) or now - began > RESCAN_SECONDS:
                self._changed = busy
                return True
        return False

    def _look_at_paths(self) -> None:
        """A watch is lost when its file or folder is replaced, or its drive is mounted anew."""
        states = list(map(_state, self._paths))
        pairs = zip(self._paths, self._states, states, strict=True)
        changed = [path for path, old, new in pairs if old != new]
        self._states = states
        if any(map(os.path.isdir, changed)):
            self._events.close()
            self._events = self._listen()
        self.recheck(map(str, changed))

    def _listen(self) -> Generator[list[str], None, None]:
        events = self._watch([path for path in self._paths if os.path.isdir(path)])  # noqa: PTH112
        self.recheck(next(events, ()))  # only this starts the watch
        return events

    def _watch(self, folders: list[Path]) -> Generator[list[str], None, None]:
        """Give the changed paths once a tick."""
        while not folders and not self._stop.wait(_TICK_SECONDS):
            yield []
        for changes in watchfiles.watch(
            *folders,
            watch_filter=None,
            rust_timeout=round(1000 * _TICK_SECONDS),
            yield_on_timeout=True,
            stop_event=self._stop,
            ignore_permission_denied=True,
        ):
            paths = (Path(path) for _, path in changes)
            yield [
                str(path)
                for path in paths
                if not (is_hidden(path.name) or path.is_relative_to(self._ignored))
            ]


def _state(path: Path) -> tuple[int, ...]:
    try:
        it = path.stat()
    except OSError:
        return ()
    version = () if stat.S_ISDIR(it.st_mode) else (it.st_size, it.st_mtime_ns, it.st_ctime_ns)
    return it.st_dev, it.st_ino, *version
