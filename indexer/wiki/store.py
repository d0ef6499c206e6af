"""A folder of arrays: written once, then mapped, so that it opens at once and is shared."""

import io
import mmap
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any, BinaryIO
from weakref import WeakValueDictionary

import numpy as np
from numpy.lib import format as npy
from numpy.typing import DTypeLike, NDArray

from indexer.arrays import Ints, Ragged, ranges
from indexer.errors import IndexerError

_STRINGS_AT_ONCE = 100_000


@dataclass(frozen=True, slots=True)
class Strings:
    """Many texts as one run of UTF-8, at a fraction of the memory of a list."""

    offsets: NDArray[np.int64]
    data: NDArray[np.uint8]

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Strings":
        encoded = [text.encode() for text in texts]
        lengths = np.fromiter(map(len, encoded), np.int64, len(encoded))
        return cls(offsets_of(lengths), np.frombuffer(b"".join(encoded), np.uint8))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> str:
        return self.data[self.offsets[row] : self.offsets[row + 1]].tobytes().decode()

    def __iter__(self) -> Iterator[str]:
        for first in range(0, len(self), _STRINGS_AT_ONCE):
            offsets = self.offsets[first : first + _STRINGS_AT_ONCE + 1]
            data = self.data[offsets[0] : offsets[-1]].tobytes()
            bounds = (offsets - offsets[0]).tolist()
            yield from map(bytes.decode, map(data.__getitem__, map(slice, bounds, bounds[1:])))

    def take(self, rows: Ints) -> "Strings":
        starts = self.offsets[rows]
        lengths = self.offsets[rows + 1] - starts
        steps = (slice(i, i + _STRINGS_AT_ONCE) for i in range(0, len(rows) + 1, _STRINGS_AT_ONCE))
        data = [self.data[ranges(starts[step], lengths[step])] for step in steps]
        return Strings(offsets_of(lengths), np.concatenate(data))


def offsets_of(lengths: Ints) -> NDArray[np.int64]:
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


class Store:
    """Named arrays in NumPy's own file format, which holds no pickle."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def array(self, name: str) -> NDArray[Any]:
        """Map an array. It is a plain ndarray, since np.memmap's own indexing is slow."""
        path = self.path / f"{name}.npy"
        try:
            with path.open("rb") as file:
                npy.read_magic(file)
                shape, _, dtype = npy.read_array_header_1_0(file)
                return np.frombuffer(_mapped(file), dtype, offset=file.tell()).reshape(shape)
        except (FileNotFoundError, ValueError):
            raise IndexerError(
                f"{path} is missing or damaged. Build the knowledge base again with "
                "`indexer wiki build`."
            ) from None

    def ragged(self, name: str) -> Ragged:
        return Ragged(self.array(f"{name}.offsets"), self.array(f"{name}.values"))

    def strings(self, name: str) -> Strings:
        return Strings(self.array(f"{name}.offsets"), self.array(f"{name}.values"))

    def save(self, name: str, value: NDArray[Any] | Ragged | Strings) -> None:
        if isinstance(value, np.ndarray):
            self.append(name, value, fresh=True)
        else:
            self.save(f"{name}.offsets", value.offsets)
            self.save(f"{name}.values", value.data if isinstance(value, Strings) else value.values)

    def append(self, name: str, rows: NDArray[Any], *, fresh: bool = False) -> None:
        """Add rows to an array on disk, starting it if need be."""
        path = self.path / f"{name}.npy"
        fresh = fresh or not path.exists()
        with path.open("wb" if fresh else "r+b") as file:
            count, dtype = 0, rows.dtype
            if not fresh:
                npy.read_magic(file)
                (count, *_), _, dtype = npy.read_array_header_1_0(file)
                file.seek(0)
            file.write(_header(dtype, (count + len(rows), *rows.shape[1:])))
            file.seek(0, io.SEEK_END)
            file.write(np.ascontiguousarray(rows, dtype).reshape(-1).view(np.uint8).data)

    def files(self) -> list[Path]:
        """Give every file, also those in subfolders."""
        return [path for path in self.path.rglob("*") if path.is_file()]

    def flush(self) -> None:
        """Wait until every file is on the disk."""
        for path in self.files():
            with path.open("r+b") as file:
                os.fsync(file.fileno())

    def append_rows(self, name: str, lengths: Ints, values: NDArray[Any]) -> None:
        """Add rows to a Ragged or Strings on disk."""
        offsets = offsets_of(lengths)
        if (self.path / f"{name}.offsets.npy").exists():
            offsets = offsets[1:] + self.array(f"{name}.offsets")[-1]
        self.append(f"{name}.offsets", offsets)
        self.append(f"{name}.values", values)


_maps: WeakValueDictionary[tuple[int, ...], mmap.mmap] = WeakValueDictionary()
_mapping = Lock()


def _mapped(file: BinaryIO) -> mmap.mmap:
    """Map a file once for the whole process, since every map holds an open file."""
    status = os.fstat(file.fileno())
    identity = status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns
    with _mapping:
        if (mapped := _maps.get(identity)) is None:
            mapped = _maps[identity] = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        return mapped


def _header(dtype: DTypeLike, shape: tuple[int, ...]) -> bytes:
    # NumPy pads the header so that it keeps its length as the first dimension grows.
    header = io.BytesIO()
    fields = {"descr": npy.dtype_to_descr(np.dtype(dtype)), "fortran_order": False, "shape": shape}
    npy.write_array_header_1_0(header, fields)
    return header.getvalue()
