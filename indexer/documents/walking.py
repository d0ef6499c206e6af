"""Finding the files to read under a path."""

import os
import re
import stat
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import translate
from functools import cache
from pathlib import Path
from typing import NamedTuple

from indexer.documents.formats import is_read_in_folders
from indexer.documents.tree import Failure
from indexer.errors import os_cause

_SYSTEM_NAMES = {"__macosx", "$recycle.bin", "system volume information", "lost+found", "@eadir"}


class FoundFile(NamedTuple):
    path: str
    relative: str  # to the root, with "/", in NFC
    size: int
    modified_ns: int
    changed_ns: int


@dataclass(slots=True)
class Walk:
    """What lies under a root. Paths are relative to it, and "" is the root itself."""

    files: list[FoundFile] = field(default_factory=list)
    # Folders and files that could not be looked at. Nothing is known of what they hold.
    unreadable: list[Failure] = field(default_factory=list)
    # Folders with no visible entry, as a mount point has while its drive is away.
    empty_folders: list[str] = field(default_factory=list)
    unsupported: list[str] = field(default_factory=list)


def walk(root: Path, excludes: Sequence[str] = (), under: str = "") -> Walk:
    """List the readable files in the folder `root / under`, at any depth, in a fixed order.

    Links are not followed: what they point to is either outside the root or found anyway.
    """
    found = Walk()
    found.files += files_under(root, excludes, under, found)
    return found


def files_under(
    root: Path, excludes: Sequence[str], under: str, found: Walk
) -> Iterator[FoundFile]:
    """Stream the files that `walk` lists, noting everything else in `found`."""
    excluded = _pattern(tuple(excludes))
    folders = [(str(root / under), normal_name(under))]
    while folders:
        folder, relative = folders.pop()
        try:
            with os.scandir(folder) as scan:
                entries = sorted((e for e in scan if not is_hidden(e.name)), key=lambda e: e.name)
        except OSError as error:
            found.unreadable.append(Failure(relative, os_cause(error)))
            continue
        if not entries:
            found.empty_folders.append(relative)
        inner = []
        for item in _visit(entries, relative, excluded, found):
            if isinstance(item, FoundFile):
                yield item
            else:
                inner.append(item)
        folders += reversed(inner)


def _visit(
    entries: list[os.DirEntry[str]], parent: str, excluded: re.Pattern[str], found: Walk
) -> Iterator[FoundFile | tuple[str, str]]:
    """Give the files, and the folders' paths."""
    seen = set()
    for entry in entries:
        relative = f"{parent}/{normal_name(entry.name)}".lstrip("/")
        if excluded.match(relative):
            continue
        try:
            facts = entry.stat(follow_symlinks=False)
        except OSError as error:
            found.unreadable.append(Failure(relative, os_cause(error)))
            continue
        if getattr(facts, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN:
            continue
        if relative in seen:
            cause = "two names differ only in how an accent is encoded; rename one"
            found.unreadable.append(Failure(relative, cause))
        elif stat.S_ISDIR(facts.st_mode):
            yield entry.path, relative
        elif stat.S_ISREG(facts.st_mode) and is_read_in_folders(entry.path):
            yield FoundFile(
                entry.path, relative, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns
            )
        elif stat.S_ISREG(facts.st_mode):
            found.unsupported.append(relative)
        seen.add(relative)


def is_hidden(name: str) -> bool:
    """Recognise hidden files, Office's lock files and the folders that systems leave behind."""
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_NAMES


def is_excluded(relative: str, excludes: Sequence[str]) -> bool:
    """Match shell patterns against a path, any name in it, or any run of its names."""
    return _pattern(tuple(excludes)).match(relative) is not None


@cache
def _pattern(excludes: tuple[str, ...]) -> re.Pattern[str]:
    choices = []
    for exclude in map(normal_name, excludes):
        # A leading "/" or "./" ties the pattern to the root.
        above = "" if exclude.startswith(("/", "./")) else "(?:.*/)?"
        name = exclude.removeprefix("./").removeprefix("**/").strip("/")
        choices += [above + translate(name), above + translate(f"{name}/*")]
    return re.compile("|".join(choices) or "(?!)", re.IGNORECASE)


def normal_name(name: str) -> str:
    """Give a file name in NFC, with bytes that are not UTF-8 written as \\xNN."""
    if name.isascii():
        return name
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))
