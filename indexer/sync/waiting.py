"""Things that a run can decide on only later. They wait on disk, so that memory stays flat."""

import pickle
import tempfile
from collections.abc import Iterator
from typing import IO, Generic, TypeVar

from indexer.errors import IndexerError

Value = TypeVar("Value")


class Waiting(Generic[Value]):
    def __init__(self) -> None:
        self._file: IO[bytes] | None = None

    def __bool__(self) -> bool:
        return self._file is not None

    def add(self, value: Value) -> None:
        try:
            self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115 - `drain` closes it
            pickle.dump(value, self._file)
        except OSError as error:
            raise IndexerError(f"Cannot use a temporary file: {error}") from error

    def drain(self) -> Iterator[Value]:
        """Give them in order, and forget them."""
        file, self._file = self._file, None
        if file:
            with file:
                end = file.tell()
                file.seek(0)
                while file.tell() < end:
                    yield pickle.load(file)
