"""Tokens for gigabytes of text. They equal `Vocabulary.scan`'s, at a fraction of the cost."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count, islice, repeat

import numpy as np
from xxhash import xxh3_64_intdigest

from indexer.arrays import Ints, Keys, Ragged, group
from indexer.language.keys import extend_keys, word_key
from indexer.language.stopwords import stop_words
from indexer.language.tokens import TOKEN, base_form, exact_form, fold, is_term, is_word, stem
from indexer.wiki.building.batch import FORM
from indexer.wiki.store import Strings

MAX_FORMS, MAX_CHUNKS = 800_000, 4_000_000
_SLOT_BITS = 22
_SEPARATOR = "\0"  # token 0, and chunk 0; it ends each text
_LONG_CHUNK = 32  # bytes
_MASKS = np.array([2 ** (8 * length) - 1 for length in range(9)], np.uint64)


class Numbering(defaultdict[str, int]):
    """Numbers strings from 0 as they are first looked up."""

    def __init__(self) -> None:
        super().__init__(count().__next__)

    def all(self, texts: Iterable[str]) -> Ints:
        return np.fromiter(map(self.__getitem__, texts), np.int32)


class BulkScanner:
    """No token spans a space, so the tokens of each chunk between spaces are kept in a cache.

    The chunks are found and looked up as arrays. Only new ones become Python strings.
    """

    def __init__(self, lang: str) -> None:
        self.forms = np.zeros(1, FORM)  # by token number
        self._lang, self._stops = lang, stop_words(lang)
        self._numbers = Numbering()
        self._numbers.all([_SEPARATOR])
        self._new_stems: dict[int, str] = {}
        self._slot_keys = np.zeros(2**_SLOT_BITS + 1, np.uint64)
        self._slot_chunks = np.zeros(2**_SLOT_BITS + 1, np.int32)
        self._tokens = Ragged(np.array([0, 1]), np.zeros(1, np.int32))  # of each chunk

    @property
    def full(self) -> bool:
        return len(self.forms) > MAX_FORMS or len(self._tokens.offsets) > MAX_CHUNKS

    def scan(self, texts: list[str]) -> Ragged:
        """Give each text's token numbers."""
        data = b" %b " % f" {_SEPARATOR} ".encode().join([*map(str.encode, texts), b" " * 8])
        is_space = np.frombuffer(data, np.uint8) == ord(" ")
        edges = (is_space[1:] != is_space[:-1]).nonzero()[0] + 1
        starts, ends = edges[::2], edges[1::2]
        keys = _chunk_keys(data, starts, ends - starts)
        slots = (keys >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        slots += keys != 0  # the separator has the key 0, and the first slot to itself
        chunks = self._slot_chunks.take(slots).astype(np.intp)
        missed = (self._slot_keys.take(slots) != keys).nonzero()[0]
        if len(missed):
            numbers, first, _ = group(keys[missed])
            chunks[missed] = numbers + len(self._tokens.offsets) - 1
            new = missed[first]
            self._slot_keys[slots[new]], self._slot_chunks[slots[new]] = keys[new], chunks[new]
            self._learn(map(data.__getitem__, map(slice, starts[new].tolist(), ends[new].tolist())))
        return _split(self._tokens.values.take(self._tokens.select(chunks)[1]))

    def new_stems(self) -> tuple[Keys, Strings]:
        """Give the keys and spellings of the terms that were first met since the last call."""
        stems, self._new_stems = self._new_stems, {}
        return np.fromiter(stems, np.uint64, len(stems)), Strings.of(stems.values())

    def _learn(self, chunks: Iterable[bytes]) -> None:
        joined = f" {_SEPARATOR} ".encode().join([*chunks, b""]).decode()
        new = _split(self._numbers.all(TOKEN.findall(joined)))
        self._tokens = Ragged(
            np.concatenate([self._tokens.offsets, new.offsets[1:] + len(self._tokens.values)]),
            np.concatenate([self._tokens.values, new.values]),
        )
        added = len(self._numbers) - len(self.forms)
        self._describe(list(islice(reversed(self._numbers), added))[::-1])

    def _describe(self, tokens: list[str]) -> None:
        """Add rows to `forms`. A Vocabulary would also work out word classes, which is slower."""
        lang, stops = self._lang, self._stops
        exact, folded = list(map(exact_form, tokens)), list(map(fold, tokens))
        stems = [stem(word, lang) if is_term(word, stops) else "" for word in folded]
        terms = [word_key(text) if text else 0 for text in stems]
        self._new_stems.update(zip(terms, stems, strict=True))
        rows = np.zeros(len(tokens), FORM)
        for column, values in (
            ("exact", map(word_key, exact)),
            ("base", map(word_key, map(base_form, folded, repeat(lang)))),
            ("term", terms),
            ("word", map(is_word, tokens)),
            ("stop", map(stops.__contains__, folded)),
            ("capital", (word[0].isupper() for word in exact)),
        ):
            rows[column] = np.fromiter(values, FORM[column], len(tokens))
        self.forms = np.concatenate([self.forms, rows])


def _chunk_keys(data: bytes, starts: Ints, lengths: Ints) -> Keys:
    """Hash each chunk, eight bytes at a time. `data` must go on for that long after the last."""
    eights: Keys = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    keys = _mixed(eights[starts] & _MASKS.take(lengths, mode="clip"))
    longer = (lengths > 8).nonzero()[0]
    for done in range(8, _LONG_CHUNK, 8):
        rest = eights[starts[longer] + done] & _MASKS.take(lengths[longer] - done, mode="clip")
        keys[longer] = _mixed(extend_keys(keys[longer], rest))
        longer = longer[lengths[longer] > done + 8]
    spans = zip(starts[longer].tolist(), lengths[longer].tolist(), strict=True)
    keys[longer] = [xxh3_64_intdigest(data[start : start + length]) for start, length in spans]
    return keys


def _mixed(keys: Keys) -> Keys:
    """Let every bit change the others, in place. Different keys stay different."""
    keys ^= keys >> np.uint64(32)
    keys *= np.uint64(0xD6E8FEB86659FD93)
    keys ^= keys >> np.uint64(32)
    return keys


def _split(tokens: Ints) -> Ragged:
    """Cut at the separators, which have the number 0."""
    ends = (tokens == 0).nonzero()[0]
    return Ragged(np.append(0, ends - np.arange(len(ends))), tokens[tokens != 0])
