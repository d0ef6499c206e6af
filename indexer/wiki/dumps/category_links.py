"""The `categorylinks` SQL dump, which also has the categories that templates give to pages.

Up to MediaWiki 1.44 a row names its category in `cl_to`. Since then it has only `cl_target_id`,
a row of the `linktarget` table.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path

import numpy as np

from indexer.arrays import Ints
from indexer.wiki.dumps.compression import DumpError
from indexer.wiki.dumps.export import CATEGORIES
from indexer.wiki.dumps.sql import SqlTable, sql_title

_CACHED_TITLES = 100_000


class CategoryLinks:
    def __init__(self, links: Path, targets: Path | None, database: str) -> None:
        """Check both files, so that a wrong one stops the build before its work."""
        self._links = SqlTable(links, "categorylinks", database)
        self._targets = None
        if "cl_target_id" in self._links.columns and targets:
            self._targets = SqlTable(targets, "linktarget", database)
        elif "cl_target_id" in self._links.columns and "cl_to" not in self._links.columns:
            raise DumpError(
                f"{links} names its categories by numbers. Put the linktarget file of the same "
                "date beside the dump, or name it with the dump's files."
            )

    def __iter__(self) -> Iterator[tuple[Ints, list[str]]]:
        """Give page ids and their categories' titles, in parts. An unknown title is ""."""
        titles, title_of = self._target_titles(), lru_cache(_CACHED_TITLES)(sql_title)
        columns = [name for name in ("cl_target_id", "cl_to") if name in self._links.columns]
        has_names = "cl_to" in columns
        for rows in self._links.rows("cl_from", *columns):
            try:
                pages = np.array([int(row[0]) for row in rows], np.int64)
            except (ValueError, OverflowError):
                raise DumpError.damaged(self._links.path, "an id is not a number") from None
            yield (
                pages,
                [titles.get(it[1]) or (title_of(it[-1]) if has_names else "") for it in rows],
            )

    def _target_titles(self) -> dict[bytes, str]:
        if not self._targets:
            return {}
        rows = chain.from_iterable(self._targets.rows("lt_id", "lt_namespace", "lt_title"))
        wanted = b"%d" % CATEGORIES
        return {id: sql_title(title) for id, namespace, title in rows if namespace == wanted}
