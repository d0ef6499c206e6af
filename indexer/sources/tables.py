"""A file of records as a source, whatever its format."""

from collections.abc import Iterator
from pathlib import Path

from indexer.documents.options import ReadOptions
from indexer.documents.tree import Document, Failure
from indexer.errors import DocumentError, os_cause
from indexer.sources.choices import with_columns
from indexer.sources.cut_rows import without_cut_row
from indexer.sources.protocol import Change, Checkpoint, Cursor, Listing, Source, UnlistedIds
from indexer.sources.roots import file_hash
from indexer.store.collection import Collection
from indexer.store.ledger import Holding


class Table(Source):
    """Its cursor holds the columns that it is read with, and its hash and signature."""

    kind = "record"

    def __init__(
        self,
        file: Holding,
        path: Path,
        columns: ReadOptions,
        options_by_hash: dict[str, Cursor],
        unlisted: UnlistedIds,
        collection: Collection,
    ) -> None:
        """`options_by_hash` are those of the known tables, one of which may have moved here."""
        self.name, self.place, self._signature = file.id, file.place, file.signature
        self._path, self._columns, self._options_by_hash = path, columns, options_by_hash
        self._unlisted, self._collection = unlisted, collection

    def changes(self, cursor: Cursor) -> Iterator[Change]:
        old = cursor or {}
        try:
            is_untouched = self._signature and self._signature == old.get("signature")
            hash = old["hash"] if is_untouched else file_hash(self._path)
            remembered = old.get("options") or self._options_by_hash.get(hash, {})
            options = with_columns(ReadOptions.from_json(remembered), self._columns)
            new = {"options": options.to_json(), "hash": hash, "signature": self._signature}
            if old | {"signature": self._signature} == new:
                yield Checkpoint(new)
                return
            yield Listing(new)
            records = self._read(options)
            yield from without_cut_row(records, self._path, self._unlisted, self._collection)
        except OSError as error:
            raise DocumentError(os_cause(error)) from None

    def rewound(self, cursor: Cursor) -> Cursor:
        return cursor and {"options": cursor["options"]}

    def place_of(self, record: Document) -> str:
        from indexer.documents.records import place_of

        return f"{self.name}, {place_of(self._path, record.line or 0)}"

    def _read(self, options: ReadOptions) -> Iterator[Document | Failure]:
        from indexer.documents.sources import read_documents

        return read_documents(self._path, options)
