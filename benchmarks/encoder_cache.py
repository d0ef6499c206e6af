"""Keeping an encoder's vectors on disk by the hash of each text, so that a run encodes it once."""

import sqlite3
from collections.abc import Sequence

import numpy as np
import xxhash

from indexer.encoder.model import Encoder
from indexer.locations import data_home


def cache_vectors() -> None:
    """Make every encoder of this process use the cache."""
    encode = Encoder._encode
    database = sqlite3.connect(data_home() / "benchmark-vectors.sqlite", timeout=60)
    database.execute("create table if not exists vectors (key text primary key, vector blob)")

    def cached(encoder: Encoder, texts: Sequence[str], method: str) -> np.ndarray:
        keys = {
            x: xxhash.xxh3_128_hexdigest(f"{encoder.fingerprint}{method}{x}".encode())
            for x in texts
        }
        select = "select vector from vectors where key = ?"
        found = {x: database.execute(select, [key]).fetchone() for x, key in keys.items()}
        if new := [text for text, row in found.items() if not row]:
            vectors = encode(encoder, new, method).astype("<f2")
            found |= {text: (vector.tobytes(),) for text, vector in zip(new, vectors, strict=True)}
            with database:
                rows = [(keys[text], *found[text]) for text in new]
                database.executemany("insert or replace into vectors values (?, ?)", rows)
        return np.array([np.frombuffer(found[x][0], "<f2") for x in texts], np.float32, ndmin=2)

    Encoder._encode = cached
