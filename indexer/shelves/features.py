"""What the bookshelf sees of a document: its words, concepts and categories, under hashed keys."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
from xxhash import xxh3_64_intdigest

from indexer.arrays import Floats, Keys, best_first
from indexer.labels.wikipedia import page_id
from indexer.language.keys import word_key
from indexer.language.stopwords import stop_words
from indexer.language.tokens import is_term, stem
from indexer.store.entry import Entry

# A key's two lowest bits give its kind, and the next says that it stands for a Wikidata id.
WORD, CONCEPT, CATEGORY, KIND_MASK, HAS_ID = 0, 1, 2, 3, 4
HASH_MASK = 2**64 - 8
_LETTERS = re.compile(r"[^\s!-@\[-`{-¿\u2000-\u206f]{2,}")
_MAX_CHARACTERS, _PIECES = 40_000, 40
_MAX_WORDS = 400
_MAX_CACHED = 500_000


@dataclass(frozen=True, slots=True)
class Features:
    lang: str
    keys: Keys
    counts: Floats  # a word's occurrences, or a label's weight

    def fingerprint(self) -> int:
        return xxh3_64_intdigest(self.keys.tobytes() + self.counts.tobytes())


class _WordKeys(dict[str, int]):
    """The key of each word's stem; 0 for a word that says nothing."""

    def __init__(self, lang: str) -> None:
        self._lang, self._stops = lang, stop_words(lang)

    def __missing__(self, word: str) -> int:
        if len(self) > _MAX_CACHED:
            self.clear()
        folded = word.lower()
        key = _key(stem(folded, self._lang), WORD) if is_term(folded, self._stops) else 0
        self[word] = key
        return key


class FeatureReader:
    """Remembers the words that it has seen. Not thread-safe."""

    def __init__(self) -> None:
        self._word_keys: dict[str, _WordKeys] = {}

    def read(self, entry: Entry, words: list[str]) -> Features:
        tagging, lang, meaning = entry.tagging, entry.tagging.lang, entry.meaning
        if lang not in self._word_keys:
            self._word_keys[lang] = _WordKeys(lang)
        stems = Counter(filter(None, map(self._word_keys[lang].__getitem__, words)))
        keys = np.fromiter(stems, np.uint64, len(stems))
        counts = np.fromiter(stems.values(), np.float32, len(stems))
        if len(stems) > _MAX_WORDS:
            commonest = best_first(counts, _MAX_WORDS)
            keys, counts = keys[commonest], counts[commonest]
        # The full rankings count, whatever cut shows them. The root spreads small probabilities.
        rejected = {label.id for label in meaning.rejected}
        labels = {_label_key(id, CONCEPT): x**0.5 for id, x in meaning.concepts.items()}
        for kind, ranking in ((CONCEPT, tagging.articles), (CATEGORY, tagging.categories)):
            ids = ((page_id(x.title, x.wikidata), x.weight) for x in ranking)
            labels |= {_label_key(id, kind): x**0.5 for id, x in ids if id not in rejected}
        labels = dict(sorted(labels.items()))
        return Features(
            lang,
            np.append(keys, np.fromiter(labels, np.uint64)),
            np.append(counts, np.fromiter(labels.values(), np.float32)).astype(np.float16),
        )


def words_of(entry: Entry) -> list[str]:
    """Give the words, the title's twice. A book is read in evenly spread pieces."""
    title, text = entry.document.title, entry.document.text
    if len(text) > _MAX_CHARACTERS:
        starts = range(0, len(text), len(text) // _PIECES)
        text = " ".join(text[at : at + _MAX_CHARACTERS // _PIECES] for at in starts)
    return _LETTERS.findall(f"{title} {title} {text}")


def _key(name: str, kind: int) -> int:
    return word_key(name) & HASH_MASK | kind


def _label_key(name: str, kind: int) -> int:
    return _key(name, kind | HAS_ID * name.startswith("wd:"))
