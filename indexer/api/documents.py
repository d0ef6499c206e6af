"""Reading files and folders into document trees."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from indexer.documents.formats import format_of
from indexer.documents.limits import READ_SECONDS
from indexer.documents.options import DEFAULT_OPTIONS, ReadOptions
from indexer.documents.records import place_of
from indexer.documents.sources import read_documents
from indexer.documents.tree import Document, Failure
from indexer.documents.walking import normal_name, walk

if TYPE_CHECKING:
    from indexer.documents.catalogue import Catalogue

# Our own code reads these, in linear time, so they need no process to crash or hang in.
_SAFE_FORMATS = ("text", "records")


def read_paths(
    paths: Iterable[str | os.PathLike[str]],
    options: ReadOptions = DEFAULT_OPTIONS,
    *,
    metadata: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
) -> Iterator[Document | Failure]:
    """Read files, folders and standard input ("-"), in order. No bad file ends the reading.

    `metadata` is a catalogue whose rows are joined to the files by path. Of documents with the
    same id, the first is given and the others fail.
    """
    catalogue = _catalogue(Path(metadata), options) if metadata else None
    yield from catalogue.failures if catalogue else ()
    roots: dict[Path, Path | None] = {}
    for path in map(Path, paths):
        if not path.is_dir():
            roots[path] = None
            continue
        found = walk(path)
        yield from (Failure(str(path / fault.id), fault.reason) for fault in found.unreadable)
        roots.update((Path(file.path), path) for file in found.files)
        if not found.files and not found.unreadable:
            yield Failure(str(path), "the folder holds no file in a format that is read")
    if catalogue:  # it may lie among the files that it describes
        roots = {p: root for p, root in roots.items() if p.resolve() != catalogue.path.resolve()}
    sources: dict[str, Path] = {}
    for path, results in _read_all(roots, options, jobs):
        for result in _refusing_repeats(results, path, sources):
            if catalogue and isinstance(result, Document) and result.format != "record":
                catalogue.apply(result, path, roots[path])
            yield result


def _refusing_repeats(
    results: Iterable[Document | Failure], path: Path, sources: dict[str, Path]
) -> Iterator[Document | Failure]:
    """Fail each document whose id is in `sources`, and note the file of each other one there."""
    for result in results:
        if isinstance(result, Failure):
            yield result
        elif result.id in sources:
            place = f"{place_of(path, result.line)} of {path}" if result.line else path
            cause = f"{place}: this id was used before, in {sources[result.id]}"
            yield Failure(result.id, cause, result.line, result.id)
        else:
            sources[result.id] = path
            yield result


def _catalogue(path: Path, options: ReadOptions) -> "Catalogue":
    from indexer.documents.catalogue import Catalogue

    return Catalogue(path, options)


def _read_all(
    paths: Iterable[Path], options: ReadOptions, jobs: int | None
) -> Iterator[tuple[Path, Iterable[Document | Failure]]]:
    paths = list(paths)
    if not (risky := [path for path in paths if _may_crash(path)]):
        yield from ((path, read_documents(path, options)) for path in paths)
        return
    from indexer.workers import Lost, Workers

    with Workers(_start_reader, jobs, time_limit=READ_SECONDS) as workers:
        results, is_risky = workers.map(risky), set(risky)
        for path in paths:
            result = next(results)[1] if path in is_risky else read_documents(path, options)
            if isinstance(result, Lost):
                result = [Failure(normal_name(str(path)), result.reason)]
            yield path, result


def _may_crash(path: Path) -> bool:
    return (format_of(path) or "text") not in _SAFE_FORMATS


def _start_reader() -> Callable[[Path], Iterable[Document | Failure]]:
    from indexer.workers import still_working

    return lambda path: list(read_documents(path, on_progress=still_working))
