"""Estimating the disk space that a job needs, and checking for it before the job starts."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from indexer.errors import EngineError, IndexerError

_LARGE_JOB_BYTES = 100_000_000

# Bytes for each byte of a dump's XML. The working files of published articles measure 0.7, and
# counts on disk come on top. An embedded section index fits in the room that they leave.
_BUILD_PEAK = 1.0
_SECTION_INDEX = 0.15
_XML_PER_COMPRESSED_BYTE = 4.5


def format_size(size: float) -> str:
    for unit, factor in (("TB", 1e12), ("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if size >= 0.9995 * factor:
            return f"{size / factor:.3g} {unit}"
    return f"{size:.0f} bytes"


def build_space(dump_bytes: int, compressed: bool = True) -> int:
    """Estimate the most that building a knowledge base holds on disk, working files included."""
    return round(_xml_bytes(dump_bytes, compressed) * _BUILD_PEAK)


def section_index_space(dump_bytes: int, compressed: bool = True) -> int:
    """Estimate what a dump's article sections take on a server, without replicas."""
    return round(_xml_bytes(dump_bytes, compressed) * _SECTION_INDEX)


def make_writable_folder(folder: Path) -> None:
    """Make sure of a folder in the data folder. Raises EngineError if it cannot be written to."""
    if not os.access(existing := _nearest_existing(folder), os.W_OK):
        raise EngineError(
            f"The data folder {existing} is read-only, and this needs to write there. "
            "Use an account that may, or set INDEXER_HOME to a copy."
        )
    folder.mkdir(parents=True, exist_ok=True)


def _nearest_existing(folder: Path) -> Path:
    return next(path for path in (folder, *folder.absolute().parents) if path.exists())


def require_space(folder: Path, needed: int, purpose: str, notify: Callable[[str], None]) -> None:
    """Check the disk that holds `folder`, which need not exist yet."""
    folder = folder.absolute()
    free = shutil.disk_usage(_nearest_existing(folder)).free
    advice = "Free some space, or set INDEXER_HOME to a folder on a larger disk"
    check_space(f"in {folder}", needed, free, purpose, notify, advice)


def check_space(
    place: str,
    needed: int,
    free: int | None,
    purpose: str,
    notify: Callable[[str], None],
    advice: str = "Free some space there",
) -> None:
    """Refuse a job that does not fit, and announce a large one that does.

    `purpose` and `place` make a sentence: "Building enwiki", "on the server". `free` is None
    when it cannot be learnt.
    """
    need = f"{purpose} needs about {format_size(needed)} {place}"
    if free is not None and free < needed:
        raise IndexerError(f"{need}, but only {format_size(free)} is free. {advice}.")
    if needed >= _LARGE_JOB_BYTES:
        room = "the free space is unknown" if free is None else f"{format_size(free)} is free"
        notify(f"{need}; {room}.")


def _xml_bytes(dump_bytes: int, compressed: bool) -> float:
    return dump_bytes * _XML_PER_COMPRESSED_BYTE if compressed else dump_bytes
