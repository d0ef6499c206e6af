"""Fingerprints of documents' words, by which an edited or converted copy is recognised.

A text is cut into runs of words that do not overlap, and a short hash of each is kept, in no
order. Another text is tested with all of its runs, overlapping, so an insertion shifts nothing.
The hashes are too short to give words back. Like any checksum, they can confirm a text that
somebody already has. They outlive erased texts, so the way to compute them must not change.
"""

import base64
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

import numpy as np
import xxhash
from numpy.typing import NDArray

from indexer.documents.tree import Document
from indexer.store.collection import Collection
from indexer.store.ledger import Holding

Hashes = NDArray[np.uint32]
Origin = Literal["file", "record", "identified"]  # the last is a record with an id of its own

NARROW, WIDE = 2, 4  # words in a run
SHORT_WORDS = 60  # a shorter text is cut into narrow runs
TITLE_WORDS = 8  # under so many words, different works often have the same ones
_MAX_TITLE, _LETTERS = 120, "abcdefghijklmnopqrstuvwxyzäöüéèàç"
_BITS = {NARROW: 16, WIDE: 24}
_MAX_RUNS = 1024  # a longer text is sampled evenly
_MAX_CHARACTERS = 2_000_000
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
# In scripts that put no space between words, each character counts as one.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[^\W_{_UNSPACED}]+|[{_UNSPACED}]")


class Fingerprint(NamedTuple):
    kind: Origin
    words: int  # their number
    digest: str  # of all the words, and a record's authors and year, whatever the case and layout
    keys: tuple[str, ...]  # digests of a record's title, and of its authors and year
    runs: bytes

    @property
    def width(self) -> int:
        return NARROW if self.words < SHORT_WORDS else WIDE

    @property
    def hashes(self) -> Hashes:
        return np.frombuffer(self.runs, "<u4")

    def to_json(self) -> list[Any]:
        return [*self[:-1], base64.b64encode(self.runs).decode()]

    @classmethod
    def from_json(cls, stored: list[Any]) -> Self:
        kind, words, digest, keys, runs = stored
        return cls(kind, words, digest, tuple(keys), base64.b64decode(runs))


class HashedText:
    """A record's title and text, or only a file's text, since its title depends on the format."""

    def __init__(self, document: Document, holding: Holding) -> None:
        is_record = holding.kind in ("record", "external")
        has_id = holding.kind == "external" or document.id == document.record_id
        self.kind: Origin = "file" if not is_record else "identified" if has_id else "record"
        title = _words(document.title) if is_record or not document.text else []
        words = title + _words(document.text[:_MAX_CHARACTERS])
        facts = _words(f"{document.authors} {document.year}") if is_record else []
        beyond = max(0, len(document.text) - _MAX_CHARACTERS)
        self.words = len(words)
        self.digest = xxhash.xxh3_64_hexdigest(b" ".join(words + facts), beyond)
        keys = (title, facts if document.authors else [])
        self.keys = tuple(xxhash.xxh32_hexdigest(b" ".join(key)) for key in keys if key)
        self._title = title if self.kind == "record" and self.words < SHORT_WORDS else []
        # The padding lets a text that is shorter than one run have one.
        self._word_hashes = np.fromiter(
            map(xxhash.xxh3_64_intdigest, words + [b""] * (NARROW - len(words))), np.uint64
        )
        self._distinct: dict[int, Hashes] = {}

    def fingerprint(self) -> Fingerprint:
        runs = self._runs(width := NARROW if self.words < SHORT_WORDS else WIDE)
        step = max(width, -(-len(runs) // _MAX_RUNS))
        kept = np.unique(np.append(runs[::step], runs[-1])).astype("<u4")
        return Fingerprint(self.kind, self.words, self.digest, self.keys, kept.tobytes())

    @cached_property
    def earlier_titles(self) -> frozenset[str]:
        """Give the keys of the short titles of which one small edit makes this record's.

        One edit may spoil all runs of such a title. The edit puts in a word or a subtitle, or
        changes a letter. A changed digit makes another work.
        """
        words = [word.decode() for word in self._title]
        titles = {" ".join(words[:n]) for n in range(1, min(len(words), TITLE_WORDS))}
        if len(words) <= TITLE_WORDS:
            titles.update(" ".join(words[:n] + words[n + 1 :]) for n in range(len(words)))
        if len(words) < TITLE_WORDS and len(title := " ".join(words)) <= _MAX_TITLE:
            letters = {"", " ", *_LETTERS, *filter(str.isalpha, title)}
            for n in range(len(title) + 1):
                before, after = title[:n], title[n:]
                titles.update(before + it + after for it in letters)
                if not after[:1].isdigit():
                    titles.update(before + it + after[1:] for it in letters)
                    titles.add(before + after[1:2] + after[:1] + after[2:])
        return frozenset(xxhash.xxh32_hexdigest(it.encode()) for it in titles if it)

    def distinct_runs(self, width: int) -> Hashes:
        """Give the sorted hashes of all runs of so many words."""
        if width not in self._distinct:
            self._distinct[width] = np.unique(self._runs(width))
        return self._distinct[width]

    def contains(self, fingerprint: Fingerprint) -> NDArray[np.bool_]:
        """Tell for each of the fingerprint's runs whether this text has it."""
        own, wanted = self.distinct_runs(fingerprint.width), fingerprint.hashes
        return own.searchsorted(wanted, "right") > own.searchsorted(wanted)

    def _runs(self, width: int) -> Hashes:
        count = max(0, len(self._word_hashes) - width + 1)
        mixed = np.zeros(count, np.uint64)
        for offset in range(width):
            mixed = (mixed + self._word_hashes[offset : offset + count]) * _MULTIPLIER
        return (mixed >> np.uint64(64 - _BITS[width])).astype(np.uint32)


def _words(text: str) -> list[bytes]:
    return " ".join(_WORD.findall(unicodedata.normalize("NFKC", text).casefold())).encode().split()


class Lookalike(NamedTuple):
    """The corrected documents that a new one resembles."""

    ids: list[str]
    is_asked: bool = False  # it is uncertain whether it is the one of these, so a person decides


class CorrectedFingerprints:
    """What lets corrections find their document again. Withdrawals hold their own fingerprints."""

    def __init__(self, collection: Collection) -> None:
        self._store = collection.store("ledger")

    def all(self) -> dict[str, tuple[str, Fingerprint]]:
        """Give by id the content hash that each was taken at, and the fingerprint."""
        return {
            key.removeprefix("corrected/fingerprint/"): (hash, Fingerprint.from_json(stored))
            for key, (hash, stored) in self._store.items("corrected/fingerprint/")
        }

    def put(self, taken: Mapping[str, tuple[str, Fingerprint]]) -> None:
        self._store.put_many(
            {
                f"corrected/fingerprint/{id}": [hash, it.to_json()]
                for id, (hash, it) in taken.items()
            }
        )

    def forget(self, ids: Iterable[str]) -> None:
        self._store.put_many({f"corrected/fingerprint/{id}": None for id in ids})

    def lookalikes(self) -> dict[str, Lookalike]:
        """Give those that are still undecided, by the new document's id."""
        found = self._store.items("corrected/lookalike/")
        return {key.removeprefix("corrected/lookalike/"): Lookalike(*it) for key, it in found}

    def put_lookalikes(self, found: Mapping[str, Lookalike | None]) -> None:
        self._store.put_many(
            {f"corrected/lookalike/{id}": it and list(it) for id, it in found.items()}
        )

    def to_json(self) -> dict[str, Any]:
        return dict(self._store.items("corrected/"))

    def restore(self, stored: Mapping[str, Any]) -> None:
        """Take in what `to_json` gave, keeping what is here already."""
        if keys := [key for key in stored if key.startswith("corrected/")]:
            self._store.update_many(keys, lambda key, own: own or stored[key])
