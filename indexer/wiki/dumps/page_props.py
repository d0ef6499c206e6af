"""The `page_props` SQL dump: hidden categories, disambiguation pages and Wikidata ids."""

from array import array
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

import numpy as np

from indexer.arrays import Ints, find_sorted
from indexer.wiki.dumps.compression import DumpError
from indexer.wiki.dumps.sql import SqlTable


def _none() -> Ints:
    return np.zeros(0, np.int64)


@dataclass(frozen=True, slots=True)
class PageProps:
    """Each field holds page ids, but for `items`, which runs parallel to `item_pages`."""

    hidden: Ints = field(default_factory=_none)
    disambiguation: Ints = field(default_factory=_none)
    item_pages: Ints = field(default_factory=_none)
    items: Ints = field(default_factory=_none)

    def wikidata(self, page_ids: Ints) -> Ints:
        """Give each page's Q number, or 0."""
        order = self.item_pages.argsort()
        rows = find_sorted(self.item_pages[order], page_ids)
        return np.append(self.items[order], [0])[rows].astype(np.uint32)


def read_page_props(path: Path, database: str) -> PageProps:
    hidden, disambiguation, item_pages, items = (array("q") for _ in range(4))
    rows = SqlTable(path, "page_props", database).rows("pp_page", "pp_propname", "pp_value")
    try:
        for page, name, value in chain.from_iterable(rows):
            if name == b"'wikibase_item'":
                if number := value.strip(b"'Qq"):
                    item_pages.append(int(page))
                    items.append(int(number))
            elif name == b"'hiddencat'":
                hidden.append(int(page))
            elif name == b"'disambiguation'":
                disambiguation.append(int(page))
    except (ValueError, OverflowError):
        raise DumpError.damaged(path, "an id is not a number") from None
    return PageProps(*(np.array(ids) for ids in (hidden, disambiguation, item_pages, items)))
