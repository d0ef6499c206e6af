"""Files and folders as a source. Each file is an item, and a file of records is a table."""

import os
import stat
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path, PurePath
from typing import Any

import xxhash

from indexer.documents.catalogue import apply_row, row_fingerprint
from indexer.documents.formats import READER_VERSION, format_of, holds_records
from indexer.documents.limits import MAX_FILE_BYTES, check_size
from indexer.documents.options import DEFAULT_OPTIONS, ReadOptions
from indexer.documents.tables import Row
from indexer.documents.tree import Document, Failure
from indexer.documents.walking import (
    FoundFile,
    Walk,
    files_under,
    is_excluded,
    is_hidden,
    normal_name,
)
from indexer.errors import DocumentError, os_cause
from indexer.sources import roots
from indexer.sources.catalogues import Catalogues
from indexer.sources.choices import FolderOptions, choose_catalogue, choose_excludes
from indexer.sources.protocol import (
    Absence,
    Change,
    Cursor,
    Item,
    Note,
    Source,
    UnlistedIds,
    Unsupported,
)
from indexer.sources.scopes import RootFinder, Scope, id_and_above, real_paths
from indexer.sources.tables import Table
from indexer.store.collection import Collection
from indexer.store.ledger import Holding, Ledger, Problem, needs_ocr, page_ranges
from indexer.store.profile import Profile
from indexer.workers import still_working


@dataclass
class FileItem(Item):
    holding: Holding
    size: int
    path: str
    row: Row | None = None  # what a catalogue says about it
    options: ReadOptions = DEFAULT_OPTIONS  # of the catalogue
    open_table: Callable[["FileItem", UnlistedIds], Source] | None = field(default=None, repr=False)

    @property
    def format(self) -> str | None:
        return format_of(PurePath(self.path))

    def content_hash(self) -> str:
        check_size(self.size, MAX_FILE_BYTES)
        try:
            return roots.file_hash(Path(self.path))
        except OSError as error:
            raise DocumentError(os_cause(error)) from None

    def read(self, collection: Collection) -> Document:
        document = read_file(Path(self.path), self.options)
        if self.row:
            apply_row(document, self.row, self.options)
        elif not document.text:
            raise DocumentError(needs_ocr(page_ranges(document.pages_needing_ocr)))
        return document

    def as_source(self, unlisted: UnlistedIds) -> Source | None:
        is_table = holds_records(Path(self.path))
        return self.open_table(self, unlisted) if is_table and self.open_table else None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"open_table": None}  # a worker gets only single documents


def read_file(path: Path, options: ReadOptions = DEFAULT_OPTIONS) -> Document:
    """Read a file that is one document. Raises DocumentError."""
    from indexer.documents.sources import read_documents

    (document,) = read_documents(path, options, still_working)
    if isinstance(document, Failure):
        raise DocumentError(document.reason)
    return document


class Folders(Source):
    """The paths of one run. It has no cursor: each item's signature stands for one."""

    kind = "file"

    def __init__(self, collection: Collection, options: FolderOptions, prune: bool) -> None:
        """With `prune`, a path that does not exist counts too, so that its documents can go."""
        self._collection, self._options = collection, options
        self.paths: list[Path] = []
        self.busy: list[str] = []  # the files that were left for a later run
        self.unusable: list[Problem] = []
        for given, path in zip(options.paths, real_paths(options.paths), strict=True):
            if (cause := _fault(path)) and not (prune and not os.path.lexists(path)):
                self.unusable.append(Problem(normal_name(str(given)), cause))
            else:
                self.paths.append(path)
        self._is_away = cache(roots.is_away)
        self._absence = lru_cache(1024)(self._find_absence)

    def prepare(self, profile: Profile) -> None:
        ledger = Ledger(self._collection)
        finder = RootFinder(profile, ledger, self.paths)
        self._scopes, self._notes = finder.scopes(self._options.root), finder.notes
        choose_excludes(profile, self._options, self._scopes)
        choose_catalogue(profile, self._options, self._scopes)
        self._catalogues = Catalogues(profile, self._scopes)
        self._catalogue_paths = {file.path for file in profile.catalogues.values()}
        self._profile, self._roots = profile, roots.Roots(profile.roots)
        self._scope_by_id = {id: scope for scope in self._scopes for id in scope.ids}
        self._options_by_hash = {
            it.cursor.get("hash"): it.cursor["options"]
            for _, it in ledger.cursors()
            if it.kind == "record" and it.cursor
        }

    def changes(self, cursor: Cursor) -> Iterator[Change]:
        rest_ns = self._options.rest_seconds * 1e9
        yield from map(Note, self._notes)
        for path in set(self.paths).difference(scope.path for scope in self._scopes):
            yield Problem(normal_name(str(path)), "nothing was indexed from there")
        for scope in self._scopes:
            for found in self._files_in(scope):
                if not isinstance(found, FoundFile):
                    yield found
                elif roots.age(found.modified_ns, found.changed_ns) < rest_ns:
                    self.busy.append(found.path)
                elif found.path not in self._catalogue_paths:
                    yield self._item(found)
        yield from self._catalogues.findings()

    def count_items(self) -> int:
        return sum(isinstance(it, FoundFile) for s in self._scopes for it in self._files_in(s))

    def covers(self, file: str) -> bool:
        return self._scope_of(file) is not None

    def absence(self, holding: Holding) -> Absence:
        is_ours = holding.kind in ("file", "record")
        return self._absence(holding.file, holding.place) if is_ours else Absence()

    def has_content(self, holding: Holding, hash: str) -> bool:
        return roots.has_content(self._roots.locate(holding.file, holding.place), hash)

    def _files_in(self, scope: Scope) -> Iterator[FoundFile | Change]:
        if not os.path.exists(scope.path):  # noqa: PTH110 - never raises
            return
        if scope.is_folder:
            under = "/".join(scope.path.relative_to(scope.root_path).parts)
            yield from files_under(scope.root_path, self._profile.excludes, under, found := Walk())
            for failure in found.unreadable:
                id = f"{scope.root}/{failure.id}".rstrip("/")
                yield Problem(id, failure.reason, id)
            for path in (PurePath(scope.root, name) for name in found.unsupported):
                yield Unsupported(path.suffix.lower(), path.parent.as_posix())
        elif is_hidden(scope.path.name) or self._is_left_out(scope.path, scope):
            yield Note(f"{scope.id} is hidden, excluded or a catalogue: skipped.")
        else:
            try:
                it = scope.path.stat()
                yield FoundFile(str(scope.path), "", it.st_size, it.st_mtime_ns, it.st_ctime_ns)
            except OSError as error:
                yield Problem(scope.id, os_cause(error), scope.id)

    def _item(self, file: FoundFile) -> FileItem:
        id, place = self._roots.identify(file.path)
        signature = roots.signature(file.size, file.modified_ns, file.changed_ns)
        holding = Holding(id, "file", id, place, "", READER_VERSION, signature=signature)
        item = FileItem(holding, file.size, file.path, open_table=self._table)
        if described := self._catalogues.describe(id, file.path):
            catalogue, item.row = described
            item.options = catalogue.options
            # Its row may be one of those that could not be read.
            item.keeps_extras = not item.row and bool(catalogue.failures)
            if item.row:
                row = f"{row_fingerprint(item.row)}{item.options}{READER_VERSION}".encode()
                item.holding = holding._replace(extras=xxhash.xxh3_64_hexdigest(row))
        return item

    def _table(self, item: FileItem, unlisted: UnlistedIds) -> Table:
        path, columns = Path(item.path), self._options.columns
        return Table(item.holding, path, columns, self._options_by_hash, unlisted, self._collection)

    def _scope_of(self, file: str) -> Scope | None:
        return next(filter(None, map(self._scope_by_id.get, id_and_above(file))), None)

    def _is_left_out(self, path: Path, scope: Scope) -> bool:
        relative = normal_name(path.relative_to(scope.root_path).as_posix())
        return str(path) in self._catalogue_paths or is_excluded(relative, self._profile.excludes)

    def _find_absence(self, file: str, place: str) -> Absence:
        path, scope = self._roots.locate(file, place), self._scope_of(file)
        away = ""
        if self._is_away(folder := path.parent):
            while scope and folder not in (scope.path, folder.parent):
                if not self._is_away(folder.parent):
                    break
                folder = folder.parent
            away = str(folder)
        return Absence(roots.is_gone(path), bool(scope and self._is_left_out(path, scope)), away)


def _fault(path: Path) -> str | None:
    try:
        mode = path.stat().st_mode
    except OSError as error:
        return os_cause(error)
    is_ordinary = stat.S_ISDIR(mode) or stat.S_ISREG(mode)
    return None if is_ordinary else "not a file or a folder; save it to a file first"
