"""Named arrays that are built in memory, written to a folder, and mapped from there."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Ints, Ragged
from indexer.errors import IndexerError
from indexer.wiki.store import Store, Strings, offsets_of


class Tables(dict[str, NDArray[Any]]):
    @classmethod
    def open(cls, folder: Path) -> "Tables":
        """Map all at once, so that they stay readable when a newer version replaces the folder."""
        store, tables = Store(folder), cls()
        tables.folder = folder
        for path in folder.iterdir():
            if path.suffix == ".npy":
                try:
                    tables[path.stem] = store.array(path.stem)
                except IndexerError:
                    tables.__missing__(path.stem)
        return tables

    folder = Path()

    def __missing__(self, name: str) -> NDArray[Any]:
        raise IndexerError(
            f"{self.folder / name}.npy is missing or damaged. Remove the vocabulary with "
            "`indexer vocab remove`, then load and train it again."
        )

    def save(self, folder: Path) -> None:
        for name, array in self.items():
            Store(folder).save(name, array)

    def put(self, name: str, value: Ragged | Strings) -> None:
        self[f"{name}.offsets"] = value.offsets
        self[f"{name}.values"] = value.data if isinstance(value, Strings) else value.values

    def ragged(self, name: str) -> Ragged:
        return Ragged(self[f"{name}.offsets"], self[f"{name}.values"])

    def strings(self, name: str) -> Strings:
        return Strings(self[f"{name}.offsets"], self[f"{name}.values"])


def ragged_of(rows: Ints, values: NDArray[Any], count: int) -> Ragged:
    """Gather values into `count` rows, keeping their order within each."""
    order = rows.argsort(kind="stable")
    return Ragged(offsets_of(np.bincount(rows, minlength=count)), values[order])


def rows_of(ragged: Ragged) -> Ints:
    """Give the row of each value."""
    return np.arange(len(ragged.offsets) - 1).repeat(np.diff(ragged.offsets))
