"""A record's stored fields as one compressed value.

tantivy's own compression sees little of what records have in common. Here a dictionary holds
that: `dictionary.txt` is part of the stored format, and must never change.
"""

import threading
from collections.abc import Mapping
from pathlib import Path

import zstandard

DICTIONARY = Path(__file__).with_name("dictionary.txt")


class _Codec(threading.local):
    """Each thread gets its own, as zstandard demands."""

    def __init__(self) -> None:
        dictionary = zstandard.ZstdCompressionDict(DICTIONARY.read_bytes().replace(b"\r", b""))
        self.compressor = zstandard.ZstdCompressor(4, dict_data=dictionary)
        self.decompressor = zstandard.ZstdDecompressor(dictionary)


_codec = _Codec()


def pack(fields: Mapping[bytes, bytes]) -> bytes:
    """Take names and values that have no line break, as JSON has none."""
    return _codec.compressor.compress(b"\n".join([it for pair in fields.items() for it in pair]))


def unpack(packed: bytes) -> dict[bytes, bytes]:
    lines = _codec.decompressor.decompress(packed).split(b"\n")
    return dict(zip(lines[::2], lines[1::2], strict=True))
