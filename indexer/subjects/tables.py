"""Named arrays that are built in memory, written to a folder, and mapped from there."""

import json
import math
import mmap
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Ints, Ragged
from indexer.errors import IndexerError
from indexer.wiki.store import Strings, offsets_of

_DATA, _INDEX = "tables.bin", "tables.json"
_ALIGNMENT = 64


class Tables(dict[str, NDArray[Any]]):
    """They share one file, since each mapped file stays open."""

    @classmethod
    def open(cls, folder: Path) -> "Tables":
        """They stay readable when a newer version replaces the folder."""
        try:
            with (folder / _DATA).open("rb") as file:
                data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            index = json.loads((folder / _INDEX).read_bytes())
            return cls(
                (name, np.frombuffer(data, dtype, math.prod(shape), offset).reshape(shape))
                for name, (dtype, shape, offset) in index.items()
            )
        except (ValueError, TypeError):
            raise IndexerError(
                f"{folder} is damaged. Remove the vocabulary with `indexer vocab remove`, then "
                "load and train it again."
            ) from None

    def save(self, folder: Path) -> None:
        index = {}
        with (folder / _DATA).open("wb") as file:
            for name, array in self.items():
                index[name] = array.dtype.str, array.shape, file.tell()
                array.tofile(file)
                file.write(bytes(_ALIGNMENT - file.tell() % _ALIGNMENT))
        (folder / _INDEX).write_text(json.dumps(index), "utf-8")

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
