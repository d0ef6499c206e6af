"""An index in a folder, which any number of processes read and one at a time writes."""

import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import tantivy

from indexer.disk import make_writable_folder
from indexer.engine.embedded.overlays import MAX_RECORDS, OverlayFile
from indexer.engine.embedded.schema import make_schema, stored_fields, to_document
from indexer.engine.embedded.segments import MAX_SMALL_COMMIT, Segments
from indexer.engine.embedded.snapshot import Snapshot
from indexer.engine.mappings import Mapping
from indexer.engine.protocol import (
    Change,
    Index,
    MissingIndexError,
    Overlay,
    Rejected,
    unknown_format,
)
from indexer.engine.queries import EVERYTHING, Query, Record, Results, Search, Terms
from indexer.errors import EngineError
from indexer.files import write_synced

WRITER_BYTES = 200_000_000
_STAMP = "format.json"


class EmbeddedIndex(Index):
    def __init__(self, path: Path, mapping: Mapping) -> None:
        self._path = path
        self._mapping, self._schema = mapping, make_schema(mapping)
        self._commit_file = str(path / "meta.json")
        self._overlays = OverlayFile(path / "overlays.json")
        self._draft = path.with_name(f"{path.name}.draft")
        self._successor = path.with_name(f"{path.name}.next")  # whole, and about to replace it
        self._latest: tuple[object, Snapshot] | None = None
        self._links: TemporaryDirectory[str] | None = None

    def exists(self) -> bool:
        return self._path.is_dir()

    def write(self, records: Iterable[Record] = (), delete: Iterable[str] = ()) -> list[Rejected]:
        records, delete = list(records), list(delete)  # made before the lock is taken
        with self._locked():
            self._create(())
            return self._commit(records, delete)

    def update(self, ids: Iterable[str], change: Change) -> list[Rejected]:
        wanted = list(dict.fromkeys(ids))
        with self._locked():
            self._create(())
            stored = self.get(wanted)
            changed = [change(record_id, stored.get(record_id)) for record_id in wanted]
            return self._commit([record for record in changed if record is not None], [])

    def build(self, records: Iterable[Record]) -> None:
        with self._locked():
            self._create(records)

    def upgrade(self, convert: Callable[[Iterable[Record]], Iterable[Record]]) -> None:
        if not (self._successor.exists() or self._draft.exists() or self._is_outdated()):
            return
        with self._locked():
            if not self._successor.exists() and self._is_outdated():
                self._fill(self._successor, convert(self._records_of_any_format()))
            if self._successor.exists():
                shutil.rmtree(self._draft, ignore_errors=True)
                if self.exists():
                    self._path.rename(self._draft)
                self._successor.rename(self._path)
            shutil.rmtree(self._draft, ignore_errors=True)

    def _is_outdated(self) -> bool:
        return self.exists() and self._stored_format() < self._mapping.format

    def _stored_format(self) -> int:
        with self._failures("read"):
            return int(json.loads((self._path / _STAMP).read_bytes())["format"])

    def _records_of_any_format(self) -> Iterator[Record]:
        index = tantivy.Index.open(str(self._path))
        index.config_reader("manual")
        searcher = index.searcher()
        hits = searcher.search(tantivy.Query.all_query(), searcher.num_docs + 1, count=False).hits
        return (stored_fields(searcher.doc(address)) for _, address in hits)

    def drop(self) -> None:
        with self._locked():
            shutil.rmtree(self._successor, ignore_errors=True)
            shutil.rmtree(self._draft, ignore_errors=True)
            if self.exists():
                shutil.rmtree(self._path.rename(self._draft))
        self._latest = None

    def get(self, ids: Iterable[str], fields: Sequence[str] | None = None) -> dict[str, Record]:
        return self._snapshot().get(ids, fields)

    def scan(
        self, query: Query = EVERYTHING, fields: Sequence[str] | None = None
    ) -> Iterator[Record]:
        return self._snapshot().scan(query, fields)

    def search_many(self, searches: Sequence[Search]) -> list[Results]:
        return list(map(self._snapshot().search, searches))

    def top_numbers(self, queries: Sequence[Terms], field: str, limit: int) -> list[list[int]]:
        snapshot = self._snapshot()
        return [snapshot.top_numbers(query, field, limit) for query in queries]

    def document_frequencies(self, field: str, terms: Sequence[str]) -> list[int]:
        searcher = self._snapshot().searcher
        return [searcher.doc_freq(field, term) for term in terms]

    def complete(self, field: str, prefix: str, limit: int) -> list[tuple[str, int]]:
        living = tantivy.Query.all_query()
        return self._snapshot().searcher.terms_with_prefix(field, prefix, living, limit)

    def takes_overlays(self) -> bool:
        return self.count() <= MAX_RECORDS

    def change_overlays(self, change: Callable[[list[Overlay]], list[Overlay]]) -> None:
        with self._locked(), self._failures("write"):
            self._overlays.change(change)

    def _snapshot(self) -> Snapshot:
        """Give the newest commit, whoever made it. Each commit replaces one file."""
        try:
            status = os.stat(self._commit_file)  # noqa: PTH116 - this runs for every query
        except FileNotFoundError:
            if self.exists():
                raise EngineError(f"The index {self._path} is damaged: no meta.json") from None
            raise MissingIndexError(f"There is no index {self._path}") from None
        overlays = self._overlays.readers()
        commit = status.st_ino, status.st_mtime_ns, status.st_size, overlays
        latest = self._latest
        if latest is None or latest[0] != commit:
            latest = self._latest = commit, Snapshot(self._open(), self._mapping, overlays)
        return latest[1]

    def _check_format(self) -> None:
        if (found := self._stored_format()) != self._mapping.format:
            raise unknown_format(self._path, found, self._mapping.format)

    def _open(self) -> tantivy.Index:
        self._check_format()
        with self._failures("read"):
            return self._attach(self._path if os.access(self._path, os.W_OK) else self._linked())

    def _linked(self) -> Path:
        """Give a folder of links to the index's files: even a reader makes a lock file there."""
        self._links = self._links or TemporaryDirectory(prefix="topic-indexer-")
        folder = Path(mkdtemp(dir=self._links.name))
        for path in self._path.iterdir():
            if path.suffix != ".lock":
                (folder / path.name).symlink_to(path.absolute())
        return folder

    def _attach(self, folder: Path) -> tantivy.Index:
        index = tantivy.Index(self._schema, str(folder))
        index.config_reader("manual")  # the default starts a thread that polls the folder
        return index

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Wait for other writers. The system frees the lock of one that is killed."""
        from filelock import FileLock

        make_writable_folder(self._path.parent)
        # Waiting writers hold the first lock, so a busy one cannot go twice while another waits.
        lock = FileLock(f"{self._path}.lock")
        with FileLock(f"{self._path}.queue"):
            lock.acquire(poll_interval=0.01)
        try:
            yield
        finally:
            lock.release()

    def _create(self, records: Iterable[Record]) -> None:
        if not self.exists():
            self._fill(self._path, records)

    def _fill(self, folder: Path, records: Iterable[Record]) -> None:
        """Make a new index in this folder, which appears whole or not at all."""
        shutil.rmtree(self._draft, ignore_errors=True)
        try:
            with self._failures("write"):
                self._draft.mkdir()
                stamp = json.dumps({"format": self._mapping.format})
                write_synced(self._draft / _STAMP, stamp.encode())
                with self._writer(self._attach(self._draft)) as writer:
                    for record in records:
                        writer.add_document(to_document(self._mapping, self._schema, record))
                self._draft.rename(folder)
        finally:
            shutil.rmtree(self._draft, ignore_errors=True)

    def _commit(self, records: list[Record], delete: list[str]) -> list[Rejected]:
        self._check_format()
        rejected: list[Rejected] = []
        if not (ids := [*delete, *(record["id"] for record in records)]):
            return rejected
        with self._failures("write"), self._writer_for(ids) as writer:
            for record_id in delete:
                writer.delete_documents_by_term("id", record_id)
            for record in records:
                try:
                    document = to_document(self._mapping, self._schema, record)
                except ValueError as error:
                    rejected.append(Rejected(record["id"], str(error)))
                    continue
                writer.delete_documents_by_term("id", record["id"])
                writer.add_document(document)
                del document  # the writer has a copy, and committing a long text needs the room
        return rejected

    @contextmanager
    def _writer_for(self, ids: list[str]) -> Iterator[tantivy.IndexWriter]:
        """A writer of a few records sees only their segments, so that it merges no large ones."""
        segments = Segments(self._path, self._draft)
        if len(ids) > MAX_SMALL_COMMIT or not segments.can_be_parted():
            with self._writer(self._open()) as writer:
                yield writer
            return
        changed = self._snapshot().segments_of(ids)
        with segments.apart(changed) as folder, self._writer(self._attach(folder)) as writer:
            yield writer
        with suppress(OSError, ValueError):  # the records are stored, and the next commit merges
            if due := segments.due_for_merging():
                with segments.apart(due) as folder, self._writer(self._attach(folder)):
                    pass

    @contextmanager
    def _writer(self, index: tantivy.Index) -> Iterator[tantivy.IndexWriter]:
        """Commit only on success: tantivy's own context manager also commits on an error."""
        writer = index.writer(WRITER_BYTES, num_threads=1)
        try:
            yield writer
            writer.commit()
        except BaseException:
            with suppress(ValueError):
                writer.wait_merging_threads()  # frees tantivy's own lock
            raise
        writer.wait_merging_threads()

    @contextmanager
    def _failures(self, action: str) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:  # tantivy raises ValueError for everything
            message = f"Cannot {action} the index {self._path}: {error}"
            if action == "write":  # its threads do not always pass on that the disk is full
                message += (
                    f" (the disk has {shutil.disk_usage(self._path.parent).free:,} bytes free)"
                )
            raise EngineError(message) from error
