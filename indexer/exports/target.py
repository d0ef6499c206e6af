"""Writing a file so that a failed export never costs the backup that was there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from indexer.errors import IndexerError, os_cause


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Give a stream whose content replaces the file, if the block ends without an error."""
    if path.is_dir():
        raise IndexerError(f"{path} was not written: it is a folder.")
    if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        with path.open("wb") as out:
            yield out
        return
    real = path.resolve()
    draft = real.with_name(f".{real.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as out:
            if real.exists():
                shutil.copymode(real, draft)
            yield out
            out.flush()
            os.fsync(out.fileno())
        draft.replace(real)
    except OSError as error:
        raise IndexerError(f"{path} was not written: {os_cause(error)}.") from error
    finally:
        draft.unlink(missing_ok=True)
