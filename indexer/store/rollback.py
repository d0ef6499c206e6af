"""An edit writes to several stores. When one write fails, the others are taken back."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from indexer.errors import EngineError, IndexerError

_log = logging.getLogger("indexer")


class PartialEditError(EngineError):
    """An edit failed and could not be taken back. The message says what became of it."""


@contextmanager
def rolled_back(
    what: str,
    *,
    is_recorded: Callable[[], object],
    is_shown: Callable[[], object],
    undo: Callable[[], object],
    finished_by: str = "the next `index`",
) -> Iterator[None]:
    """Wrap an edit that is first recorded in a store and then shown in the index.

    If the block fails once the edit shows, that is a success. Otherwise `undo` runs, and the error
    is raised again if no trace is left, or a PartialEditError if there may be one.
    """
    try:
        yield
    except (IndexerError, OSError) as error:
        with suppress(IndexerError, OSError):
            if is_recorded() and is_shown():
                _log.warning("%s is stored. The next `index` tidies up after this: %s", what, error)
                return
        with suppress(IndexerError, OSError):
            undo()
        try:
            is_left = is_recorded()
        except (IndexerError, OSError):
            outcome = f"may have been stored, and would then take effect with {finished_by}"
        else:
            if not is_left:
                raise
            outcome = f"is stored, but takes effect only with {finished_by}"
        raise PartialEditError(f"{_sentence(error)} {what} {outcome}.") from error


@contextmanager
def stating_outcome(what: str) -> Iterator[None]:
    """Add to a failure of the disk or the server that the edit was not stored, where that is so."""
    try:
        yield
    except PartialEditError:
        raise
    except (EngineError, OSError) as error:
        raise EngineError(f"{_sentence(error)} {what} was not stored.") from error


def _sentence(error: Exception) -> str:
    return f"{str(error).rstrip('.')}."
