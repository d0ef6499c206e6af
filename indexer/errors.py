"""The errors that users are meant to read. Anything else that is raised is a bug."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class IndexerError(Exception):
    """A failure whose message names the cause and, where there is one, the step to take."""


class UsageError(IndexerError):
    """The call itself is wrong: a bad option, name or value."""


class NotFoundError(IndexerError):
    """A document, collection, category or knowledge base does not exist."""


class DocumentError(IndexerError):
    """One document cannot be read. The message is the cause; the caller names the file."""


class EngineError(IndexerError):
    """The search engine refused, failed or gave a partial answer."""


class FormatVersionError(IndexerError):
    """Stored data has a format version that this release does not know."""


class IncompleteExportError(IndexerError):
    """An export was written, but without the documents that its format cannot hold."""


def os_cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


@contextmanager
def naming_file(path: Path) -> Iterator[None]:
    """Wrap the reading of a file: a fault in it, or in opening it, is a DocumentError naming it."""
    try:
        yield
    except DocumentError as error:
        raise DocumentError(f"{path}: {error}") from None
    except OSError as error:
        raise DocumentError(f"{path}: {os_cause(error)}") from None
