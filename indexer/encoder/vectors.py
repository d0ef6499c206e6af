"""A document's vectors as they are stored: a byte for each dimension, all in one string.

The first row is the title's, or zeros. Each further row is a passage's, and knows the hash of its
words, so that no passage is encoded twice. The string is "FORMAT FINGERPRINT DIMENSIONS BASE64".
"""

import base64
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from indexer.arrays import Floats
from indexer.documents.tree import Document
from indexer.encoder.version import EncoderVersion
from indexer.wiki.vectors import unit

_FORMAT = "1"
_TITLE = 0.2  # its weight beside a passage


class Vectors(NamedTuple):
    fingerprint: str  # of the encoder
    rows: NDArray[Any]  # with the fields of `_row_type`

    @classmethod
    def parse(cls, stored: str) -> Self:
        """Raises ValueError if it is damaged."""
        format, fingerprint, dimensions, data = stored.split(" ")
        rows = np.frombuffer(base64.b64decode(data, validate=True), _row_type(int(dimensions)))
        if format != _FORMAT or len(rows) < 2:
            raise ValueError("the vectors have an unknown format")
        return cls(fingerprint, rows)

    def to_text(self) -> str:
        data = base64.b64encode(self.rows.tobytes()).decode()
        return f"{_FORMAT} {self.fingerprint} {self.rows['vector'].shape[1]} {data}"

    def unit(self) -> Floats:
        return unit(self.rows["vector"].astype(np.float32))

    def whole(self) -> Floats:
        return unit(self.unit()[1:].sum(0))

    def nearest(self, query: Floats, full_text: bool) -> tuple[Floats, int]:
        """Give the vector and start of the passage nearest to a query, or else the title's."""
        rows = self.unit()
        if not full_text:
            return rows[0], 0
        best = 1 + int((rows[1:] @ query).argmax())
        return unit(rows[best] + _TITLE * rows[0]), int(self.rows["start"][best])


def vectors_by(version: EncoderVersion, stored: str) -> Vectors | None:
    """Parse stored vectors. Give None if there are none, or they are another encoder's."""
    vectors = Vectors.parse(stored) if stored else None
    return vectors if vectors and vectors.fingerprint == version.fingerprint else None


def encode_documents(version: EncoderVersion, documents: Sequence[Document]) -> list[Vectors]:
    """Give each document's vectors, reusing those rows of its own `vectors` that still fit."""
    from indexer.encoder.model import open_encoder
    from indexer.encoder.passages import passages_of

    parts = [[(0, it.title.strip()), *passages_of(it)] for it in documents]
    known: dict[int, NDArray[np.int8]] = {}
    for document in documents:
        if earlier := vectors_by(version, document.vectors):
            known.update(zip(earlier.rows["hash"].tolist(), earlier.rows["vector"], strict=True))
    if new := list({text: 0 for it in parts for _, text in it if _hash(text) not in known}):
        vectors = open_encoder(version).passages(new)
        vectors[[not text for text in new]] = 0
        scales = 127 / np.abs(vectors).max(1, keepdims=True).clip(1e-9)
        known.update(zip(map(_hash, new), (vectors * scales).round().astype(np.int8), strict=True))
    rows = [[(_hash(text), start, known[_hash(text)]) for start, text in it] for it in parts]
    return [Vectors(version.fingerprint, np.array(it, _row_type(len(it[0][2])))) for it in rows]


def _row_type(dimensions: int) -> np.dtype[Any]:
    return np.dtype([("hash", "<u8"), ("start", "<u4"), ("vector", "i1", (dimensions,))])


def _hash(text: str) -> int:
    return xxh3_64_intdigest(text.encode(errors="replace"))
