"""Tables that follow from a knowledge base's others, so that an old one needs no rebuild."""

import atexit
import logging
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from indexer.errors import IndexerError
from indexer.files import file_lock
from indexer.locations import cache_home
from indexer.wiki.manifest import Manifest
from indexer.wiki.store import Store

_log = logging.getLogger("indexer")


def derived_tables(
    knowledge_base: Path, name: str, description: str, build: Callable[[Path, Store], None]
) -> Store:
    """Open the subfolder `name`. If it is missing, one process has `build` fill it.

    Where the knowledge base cannot be written to, the tables are kept in the user's cache, or
    else in a temporary folder until this process ends.
    """
    if (knowledge_base / name).is_dir():
        return Store(knowledge_base / name)
    from tempfile import mkdtemp

    from indexer.workers import still_working, stop_clock

    manifest = Manifest.read(knowledge_base)
    cache = cache_home() / manifest.content_hash
    if (cache / name).is_dir():
        return Store(cache / name)

    def fill(target: Store) -> None:
        lacking = ", ".join(manifest.rebuild_adds())
        advice = lacking and f" It needs no rebuild, but only one would add: {lacking}."
        _log.warning(
            "Updating the %s of the knowledge base %s.%s", description, manifest.name, advice
        )
        build(knowledge_base, target)

    stop_clock()  # this is not the time of the document that a worker has in hand
    try:
        with suppress(OSError):
            return _fill_once(knowledge_base / name, fill)
        with suppress(OSError):
            cache.mkdir(parents=True, exist_ok=True)
            return _fill_once(cache / name, fill)
        temporary = Path(mkdtemp(prefix="topic-indexer-"))
        atexit.register(shutil.rmtree, temporary, ignore_errors=True)
        return _fill_once(temporary / name, fill)
    except OSError as error:
        raise IndexerError(
            f"The {description} of the knowledge base {manifest.name} needs an update, which could "
            f"not be saved in {knowledge_base} or elsewhere: {error.strerror or error}."
        ) from error
    finally:
        still_working()


def _fill_once(folder: Path, fill: Callable[[Store], None]) -> Store:
    """The folder appears whole, by a rename, or not at all."""
    if not os.access(folder.parent, os.W_OK):
        raise PermissionError(folder.parent)
    staging = Store(folder.with_name(f".{folder.name}.unfinished"))
    with file_lock(folder.with_name(f".{folder.name}.lock")):
        if not folder.is_dir():
            shutil.rmtree(staging.path, ignore_errors=True)  # what a killed process left
            try:
                staging.path.mkdir()
                fill(staging)
                staging.flush()
                staging.path.rename(folder)
            finally:
                shutil.rmtree(staging.path, ignore_errors=True)
    return Store(folder)
