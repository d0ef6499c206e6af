"""Whether a word is German, by simplemma's dictionary of a million forms.

Unpacking that takes two seconds, so a table of its words is kept in the user's cache folder.
"""

import mmap
import os
from array import array
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from itertools import accumulate
from pathlib import Path
from zlib import crc32

from indexer.files import write_synced
from indexer.language.stopwords import stop_words
from indexer.locations import cache_home

_FORMAT = 1
_BUCKETS = 2**17


class WordSet:
    """Reads the bytes of `pack`: where each bucket starts, then the buckets' words, one a line."""

    def __init__(self, packed: bytes | mmap.mmap) -> None:
        self._find, self._starts = packed.find, memoryview(packed)[: _head_size()].cast("I")

    def __contains__(self, word: str) -> bool:
        line = b"\n%b\n" % word.encode("utf-8", "replace")
        bucket = crc32(line) % _BUCKETS
        return self._find(line, self._starts[bucket], self._starts[bucket + 1]) >= 0


def pack(words: Iterable[str]) -> bytes:
    buckets = [b"\n"] * _BUCKETS
    for word in words:
        line = b"\n%b\n" % word.encode()
        buckets[crc32(line) % _BUCKETS] += line[1:]
    starts = array("I", accumulate(map(len, buckets), initial=_head_size()))
    return b"".join([starts.tobytes(), *buckets])


def _head_size() -> int:
    return 4 * (_BUCKETS + 1)


@cache
def german_words() -> WordSet:
    """Give, in lower case, the words that are listed so or with a capital, less the stop words."""
    from importlib.metadata import version

    path = cache_home() / f"german-words-{_FORMAT}-{version('simplemma')}"
    with suppress(OSError, ValueError), path.open("rb") as file:
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        if array("I", mapped[_head_size() - 4 : _head_size()]).tolist() == [len(mapped)]:
            return WordSet(mapped)
    packed = pack(_listed_words())
    with suppress(OSError):  # a read-only account makes the table anew each time
        _save(path, packed)
    return WordSet(packed)


def _listed_words() -> Iterable[str]:
    from simplemma.strategies.dictionaries import StreamDictionaryFactory

    stops = stop_words("de")
    for word in StreamDictionaryFactory().get_dictionary("de"):
        if word in (lower := word.lower(), lower.capitalize()) and lower not in stops:
            yield lower


def _save(path: Path, packed: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    write_synced(draft, packed)
    draft.replace(path)
