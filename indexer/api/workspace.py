"""A data folder with its knowledge bases and vocabularies, and an engine."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from indexer.errors import IndexerError, UsageError
from indexer.labels.names import RESERVED_NAMES
from indexer.labels.scheme import Scheme
from indexer.locations import DEFAULT_COLLECTION as DEFAULT_COLLECTION
from indexer.locations import data_home

if TYPE_CHECKING:  # each command starts sooner without those that it does not need
    from indexer.engine.protocol import Engine
    from indexer.store.collection import Collection
    from indexer.subjects.installed import Vocabularies
    from indexer.subjects.scheme import VocabularyScheme
    from indexer.wiki.installed import Wikis

StrPath = str | os.PathLike[str]
_log = logging.getLogger("indexer")


class Workspace:
    """`home` defaults to INDEXER_HOME and `url` to INDEXER_URL. A worker can be sent one.

    `schemes` are a program's own, which its collections then have beside the usual ones.
    """

    def __init__(
        self, home: StrPath | None = None, url: str | None = None, schemes: Sequence[Scheme] = ()
    ) -> None:
        self.home = data_home(home)
        self._url = url or os.environ.get("INDEXER_URL")
        self._schemes = {checked_scheme_name(scheme.name): scheme for scheme in schemes}
        self._opened: dict[str, VocabularyScheme] = {}

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Workspace, (self.home, self._url, list(self._schemes.values()))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @cached_property
    def installed(self) -> "Wikis":
        from indexer.wiki.installed import Wikis

        return Wikis(self.home)

    @cached_property
    def vocabularies(self) -> "Vocabularies":
        from indexer.subjects.installed import Vocabularies

        return Vocabularies(self.home)

    @cached_property
    def engine(self) -> "Engine":
        from indexer.engine.opening import open_engine

        return open_engine(self.home, self._url)

    def collection(self, name: str) -> "Collection":
        from indexer.store.collection import Collection

        return Collection(
            self.engine,
            name,
            self.installed.open,
            self._open_schemes,
            self._versions,
            self._upgrade_shelves_and_lexicons,
        )

    def _upgrade_shelves_and_lexicons(self, collection: "Collection") -> None:
        from indexer.lexicons.step import LexiconStep
        from indexer.lexicons.storage import LexiconStorage
        from indexer.shelves.step import ShelvingStep
        from indexer.shelves.storage import ShelfStorage

        ShelvingStep(collection, ShelfStorage(collection.store("shelves"))).finish()
        storage = LexiconStorage(collection.store("lexicons"))
        LexiconStep(collection, storage, self.collection).finish()

    def vocabulary(self, name: str) -> "VocabularyScheme":
        """Give it as it is installed now. Raises NotFoundError."""
        from indexer.subjects.scheme import VocabularyScheme
        from indexer.subjects.suggester import Suggester

        manifest, scheme = self.vocabularies.require(name), self._opened.get(name)
        if not scheme or scheme.suggester.manifest != manifest:
            suggester = Suggester(self.vocabularies.folder / checked_scheme_name(name), manifest)
            self._opened[name] = scheme = VocabularyScheme(suggester)
        return scheme

    def usable_vocabularies(
        self, collection: "Collection | None" = None
    ) -> Iterator["VocabularyScheme"]:
        """Pass over those that cannot be opened. With a collection, warn only of its own."""
        for name in self.vocabularies.names():
            try:
                yield self.vocabulary(name)
            except IndexerError as error:
                if not collection or name in collection.profile().vocabs:
                    _log.warning("%s", error)

    def versions_of(self, names: Iterable[str]) -> dict[str, str]:
        """Give the versions of vocabularies that a user has named. Raises NotFoundError."""
        own = self._versions(())
        return {it: own[it] if it in own else self.vocabulary(it).version for it in names}

    def _versions(self, names: Iterable[str]) -> dict[str, str]:
        found = {name: it.version for name in names if (it := self.vocabularies.find(name))}
        return found | {name: scheme.version for name, scheme in self._schemes.items()}

    def _open_schemes(self, collection: "Collection", names: Sequence[str]) -> list[Scheme]:
        from indexer.lexicons.scheme import ThemeScheme

        named = (self._schemes.get(name) or self.vocabulary(name) for name in names)
        return [ThemeScheme(collection.store("lexicons")), *named]

    def close(self) -> None:
        if "engine" in vars(self):
            self.engine.close()


def checked_scheme_name(name: str) -> str:
    if name in RESERVED_NAMES:
        raise UsageError(f'"{name}" names a built-in kind of label, facet or field. Take another.')
    return name


def listed(one_or_many: StrPath | Iterable[StrPath]) -> list[Any]:
    """Give a list, also for a single string or path."""
    return [one_or_many] if isinstance(one_or_many, str | os.PathLike) else list(one_or_many)
