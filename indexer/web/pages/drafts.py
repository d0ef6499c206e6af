"""Texts that someone is trying out, held in memory so that their view has an address."""

import secrets
import time
from dataclasses import dataclass, field
from threading import Lock

from indexer.documents.limits import MEGABYTE
from indexer.search.results import Hit
from indexer.store.entry import Entry

KEPT_SECONDS = 3600
MAX_DRAFTS = 20
_MAX_BYTES = 200 * MEGABYTE


@dataclass(frozen=True, slots=True)
class Draft:
    content: str | bytes  # a text, or the bytes of the file that the entry's id names
    title: str  # as it was typed
    entry: Entry
    similar: list[Hit]
    made_at: float = field(default_factory=time.monotonic)

    @property
    def size(self) -> int:
        return len(self.content) + len(self.entry.document.text)


@dataclass(frozen=True, slots=True)
class Unread:
    """One of several files that could not be read."""

    reason: str
    size: int = 0
    made_at: float = field(default_factory=time.monotonic)


class Drafts:
    def __init__(self) -> None:
        self._drafts: dict[str, Draft | Unread] = {}  # oldest first
        self._lock = Lock()

    def keep(self, draft: Draft | Unread) -> str:
        key = secrets.token_urlsafe(12)
        with self._lock:
            self._forget_old(room_for=draft)
            self._drafts[key] = draft
        return key

    def get(self, key: str) -> Draft | Unread | None:
        with self._lock:
            self._forget_old()
            return self._drafts.get(key)

    def _forget_old(self, room_for: Draft | Unread | None = None) -> None:
        for key, oldest in list(self._drafts.items()):
            wanted = [*self._drafts.values(), room_for] if room_for else []
            is_full = len(wanted) > MAX_DRAFTS or sum(it.size for it in wanted) > _MAX_BYTES
            if is_full or time.monotonic() - oldest.made_at > KEPT_SECONDS:
                del self._drafts[key]
