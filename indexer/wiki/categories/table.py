"""A knowledge base's clean categories, with their names and articles, as mapped arrays."""

from functools import cached_property
from pathlib import Path

import numpy as np

from indexer.arrays import Bools, Ints, Keys
from indexer.language.keys import word_key
from indexer.wiki.store import Store
from indexer.wiki.titles import normal_title, page_url
from indexer.wiki.vectors import Vectors

OTHER = "Other"


class Lookup:
    """Finds categories by a 64-bit key, which several may share. The key 0 stands for none."""

    def __init__(self, store: Store, name: str) -> None:
        self._keys = store.array(f"categories.{name}.keys")
        self._categories = store.array(f"categories.{name}")

    @staticmethod
    def save(store: Store, name: str, keys: Keys) -> None:
        order = keys.argsort(kind="stable")[np.count_nonzero(keys == 0) :]
        store.save(f"categories.{name}.keys", keys[order])
        store.save(f"categories.{name}", order.astype(np.int32))

    def find(self, key: int) -> list[int]:
        wanted = np.uint64(key)
        rows = slice(self._keys.searchsorted(wanted), self._keys.searchsorted(wanted, "right"))
        found: list[int] = self._categories[rows].tolist()
        return found


def title_key(title: str) -> int:
    return word_key(title.casefold())


class CategoryTable:
    """Categories are numbered from 0. The last is "Other", the top of all that has no other."""

    def __init__(self, path: Path) -> None:
        self.store = store = Store(path)
        self.titles = store.strings("categories.titles")
        self.count = len(self.titles)
        self.other = self.count - 1
        self.of_article = store.ragged("categories.of_article")  # in written order
        self.members = store.ragged("categories.members")  # capped, the most linked first
        self.sizes: Ints = store.array("categories.sizes")  # true counts of direct members
        self.is_subject: Bools = store.array("categories.is_subject")
        self.name_terms = store.ragged("categories.name_terms")
        self._wikidata = store.array("categories.wikidata")
        self._by_title, self._by_item = Lookup(store, "by_title"), Lookup(store, "by_item")
        self._url_prefix = store.strings("categories.url_prefix")[0]

    def title(self, category: int) -> str:
        return self.titles[category]

    def url(self, category: int) -> str:
        return "" if category == self.other else page_url(self._url_prefix, self.title(category))

    def wikidata(self, category: int) -> str | None:
        return f"Q{number}" if (number := self._wikidata[category]) else None

    def find(self, title: str) -> int | None:
        """Find a category by its title: as written, or else in any case."""
        title = normal_title(title)
        alike = self._by_title.find(title_key(title))
        return min(alike, key=lambda category: self.title(category) != title, default=None)

    def find_by_wikidata(self, item: str) -> int | None:
        if not (item[:1] in "Qq" and item[1:].isdecimal() and len(item) < 12):
            return None
        return next(iter(self._by_item.find(int(item[1:]))), None)

    @cached_property
    def vectors(self) -> Vectors:
        return Vectors(self.store.path, "category")
