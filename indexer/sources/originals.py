"""Opening the file that a document was read from, and no other."""

import io
import mimetypes
import os
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import BinaryIO

from indexer.errors import NotFoundError
from indexer.sources.roots import Roots, is_gone, stream_hash
from indexer.store.collection import Collection
from indexer.store.ledger import Holding, Ledger
from indexer.store.uploads import Uploads


@dataclass(frozen=True, slots=True)
class Original:
    """The caller closes the stream. The bytes are a stranger's: an HTML file may hold scripts."""

    name: str
    stream: BinaryIO
    size: int

    @property
    def media_type(self) -> str:
        return media_type(self.name) or "application/octet-stream"


def media_type(name: str) -> str | None:
    return mimetypes.guess_type(f"file{PurePosixPath(name).suffix}")[0]


def open_original(collection: Collection, id: str) -> Original:
    holding = Holding.of(collection.entry(id, light=True))
    if holding.kind == "file":
        return _open_file(collection, holding)
    if holding.kind == "upload" and (upload := Uploads(collection).get(id)):
        return Original(upload.name or "text.txt", io.BytesIO(upload.data), len(upload.data))
    # A record's file holds other records too, and some of them may be withdrawn.
    raise NotFoundError(f'"{id}" has no file of its own.')


def _open_file(collection: Collection, holding: Holding) -> Original:
    missing = NotFoundError(f'The file of "{holding.id}" is not where it was indexed.')
    path = Roots(collection.profile().roots).locate(holding.file, holding.place)
    # A root's path has no links in it, so any link on the way was put there since.
    if is_gone(path) or path.resolve() != path:
        raise missing
    try:
        stream = path.open("rb")
    except OSError:
        raise missing from None
    facts = os.fstat(stream.fileno())
    # An imported document names a path that no run here has seen: only its content proves it.
    seen = Ledger(collection).holding(holding.id)
    is_proven = (seen and seen.signature) or stream_hash(stream) == holding.hash
    if not is_proven or not os.path.samestat(facts, path.lstat()):
        stream.close()
        raise missing
    stream.seek(0)
    return Original(holding.id.rpartition("/")[2], stream, facts.st_size)
