"""A data folder with its knowledge bases, and an engine."""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from indexer.engine.opening import open_engine
from indexer.engine.protocol import Engine
from indexer.labels.scheme import Scheme
from indexer.lexicons.scheme import ThemeScheme
from indexer.locations import data_home
from indexer.store.collection import Collection
from indexer.wiki.installed import Wikis

DEFAULT_COLLECTION = "library"
StrPath = str | os.PathLike[str]


class Workspace:
    """`home` defaults to INDEXER_HOME and `url` to INDEXER_URL. A worker can be sent one.

    `schemes` are a program's own, which its collections then have beside the usual ones.
    """

    def __init__(
        self, home: StrPath | None = None, url: str | None = None, schemes: Sequence[Scheme] = ()
    ) -> None:
        self.home = Path(home).expanduser().absolute() if home else data_home()
        self.installed = Wikis(self.home)
        self._url = url or os.environ.get("INDEXER_URL")
        self._schemes = schemes

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Workspace, (self.home, self._url, self._schemes)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @cached_property
    def engine(self) -> Engine:
        return open_engine(self.home, self._url)

    def collection(self, name: str) -> Collection:
        return Collection(
            self.engine, name, self.installed.open, self._open_schemes, self._upgrade_guests
        )

    def _upgrade_guests(self, collection: Collection) -> None:
        from indexer.lexicons.step import LexiconStep
        from indexer.lexicons.storage import LexiconStorage
        from indexer.shelves.step import ShelvingStep
        from indexer.shelves.storage import ShelfStorage

        ShelvingStep(collection, ShelfStorage(collection.store("shelves"))).finish()
        storage = LexiconStorage(collection.store("lexicons"))
        LexiconStep(collection, storage, self.collection).finish()

    def _open_schemes(self, collection: Collection) -> list[Scheme]:
        return [ThemeScheme(collection.store("lexicons")), *self._schemes]

    def close(self) -> None:
        if "engine" in vars(self):
            self.engine.close()


def listed(one_or_many: StrPath | Iterable[StrPath]) -> list[Any]:
    return [one_or_many] if isinstance(one_or_many, str | os.PathLike) else list(one_or_many)
