"""Documents that were handed in and have no file on any disk. The collection keeps their bytes."""

import base64
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import xxhash

from indexer.store.collection import Collection
from indexer.store.ledger import Holding

UPLOADS_ROOT = "uploads"  # starts their ids, so no folder may have this name
_CHUNK_BYTES = 750_000


@dataclass(frozen=True, slots=True)
class Upload:
    data: bytes
    name: str = ""  # a file's name; without one, the data is plain text in UTF-8
    title: str = ""
    lang: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)  # more of a record's, by column name

    def holding(self, id: str | None = None) -> Holding:
        hash = xxhash.xxh3_128_hexdigest(self.data)
        described = (self.name, self.title, self.lang, *sorted(self.fields.items()))
        extras = xxhash.xxh3_64_hexdigest(repr(described).encode())
        # The same thing sent twice is one document.
        short = xxhash.xxh3_64_hexdigest(f"{hash}{extras}".encode())
        own_id = "/".join(filter(None, [UPLOADS_ROOT, short, self.name]))
        return Holding(id or own_id, "upload", "", "", hash, extras)

    def facts(self) -> dict[str, Any]:
        """Give all but the bytes, as JSON."""
        fields = {"fields": dict(self.fields)} if self.fields else {}
        return {"name": self.name, "title": self.title, "lang": self.lang, **fields}

    @classmethod
    def of(cls, data: bytes, facts: dict[str, Any]) -> Self:
        return cls(data, facts["name"], facts["title"], facts["lang"], facts.get("fields", {}))

    def to_json(self) -> dict[str, Any]:
        return self.facts() | {"data": base64.b64encode(self.data).decode()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls.of(base64.b64decode(stored["data"]), stored)


class Uploads:
    def __init__(self, collection: Collection) -> None:
        self._store = collection.store("uploads")

    def holdings(self) -> Iterator[Holding]:
        return (Holding(*facts["holding"]) for _, facts in self._store.items("facts/"))

    def get(self, id: str) -> Upload | None:
        if not (facts := self._store.get(f"facts/{id}")):
            return None
        chunks = self._store.get_many(facts["chunks"])
        if len(chunks) < len(facts["chunks"]):  # it was erased or replaced just now
            return None
        data = b"".join(base64.b64decode(chunks[key]) for key in facts["chunks"])
        return Upload.of(data, facts)

    def put(self, id: str, upload: Upload, replacing: bool = False) -> bool:
        """Give False if another has the id. The facts go last, so no part shows by itself."""
        holding = upload.holding(id)
        chunks = _chunk_starts(holding, upload)
        for key, start in chunks.items():
            self._store.put(
                key, base64.b64encode(upload.data[start : start + _CHUNK_BYTES]).decode()
            )
        facts = upload.facts() | {"holding": list(holding), "chunks": list(chunks)}
        return self._set(id, facts, replacing)

    def holding(self, id: str) -> Holding | None:
        facts = self._store.get(f"facts/{id}")
        return Holding(*facts["holding"]) if facts else None

    def take_back(self, id: str, upload: Upload, earlier: Upload | None) -> None:
        """Undo a `put` that may have stopped anywhere, leaving the earlier upload or none."""
        if self.holding(id) == (holding := upload.holding(id)):
            self.put(id, earlier, replacing=True) if earlier else self.erase(id)
        in_use = _chunks_of(self._store.get(f"facts/{id}"))
        self._store.put_many(dict.fromkeys(_chunk_starts(holding, upload).keys() - in_use))

    def erase(self, id: str) -> None:
        self._set(id, None, replacing=True)

    def _set(self, id: str, facts: dict[str, Any] | None, replacing: bool) -> bool:
        chunks = set(_chunks_of(facts))

        def chosen(old: dict[str, Any] | None) -> dict[str, Any] | None:
            chunks.update(_chunks_of(old))
            return old if old and not replacing else facts

        now = self._store.update(f"facts/{id}", chosen)
        self._store.put_many(dict.fromkeys(chunks.difference(_chunks_of(now))))
        return bool(now == facts)


def _chunk_starts(holding: Holding, upload: Upload) -> dict[str, int]:
    starts = range(0, len(upload.data), _CHUNK_BYTES)
    return {f"data/{holding.id}/{holding.hash}/{start}": start for start in starts}


def _chunks_of(facts: dict[str, Any] | None) -> list[str]:
    return facts["chunks"] if facts else []
