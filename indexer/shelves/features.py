"""What the bookshelf sees of a document: its words, concepts and categories, under hashed keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from xxhash import xxh3_64_intdigest

from indexer.arrays import Floats, Keys, lengths_of
from indexer.labels.wikipedia import page_id
from indexer.language.keys import word_keys
from indexer.shelves.words import Counts, Words
from indexer.store.entry import Entry

# A key's two lowest bits give its kind, and the next says that it stands for a Wikidata id.
WORD, CONCEPT, CATEGORY, KIND_MASK, HAS_ID = 0, 1, 2, 3, 4
HASH_MASK = 2**64 - 8
_MAX_WORDS = 400


@dataclass(frozen=True, slots=True)
class Features:
    lang: str
    keys: Keys
    counts: Floats  # a word's occurrences, or a label's weight

    def fingerprint(self) -> int:
        return xxh3_64_intdigest(self.keys.tobytes() + self.counts.tobytes())


def features_of(entries: Sequence[Entry], words: Words | None = None) -> list[Features]:
    """`words` saves time from one batch to the next."""
    words = Words() if words is None else words
    return counted_features(entries, words.count(entries), words)


def counted_features(entries: Sequence[Entry], counted: Counts, words: Words) -> list[Features]:
    """`counted` is what `words` gave for these entries."""
    stems = counted._replace(items=words.stem_keys[counted.items] & np.uint64(HASH_MASK))
    stems = stems.take(stems.items.nonzero()[0]).summed().commonest(_MAX_WORDS)
    labels = [own for entry in entries for own in _label_weights(entry)]
    rows, is_category = np.divmod(np.arange(len(labels)).repeat(lengths_of(labels)), 2)
    ids = list(chain.from_iterable(labels))
    has_id = np.fromiter((id.startswith("wd:") for id in ids), bool)
    kinds = np.where(is_category, CATEGORY, CONCEPT) | HAS_ID * has_id
    keys = word_keys(ids) & np.uint64(HASH_MASK) | kinds.astype(np.uint64)
    # The root spreads small probabilities.
    weights = np.fromiter(chain.from_iterable(map(dict.values, labels)), float) ** 0.5
    by_key = keys.argsort()
    rows = np.append(stems.rows, rows[by_key])
    order = rows.astype(np.min_scalar_type(len(entries))).argsort(kind="stable")
    keys = np.append(stems.items, keys[by_key])[order]
    counts = np.append(stems.counts, weights[by_key])[order].astype(np.float32).astype(np.float16)
    spans = pairwise(rows[order].searchsorted(np.arange(len(entries) + 1)).tolist())
    return [
        Features(entry.tagging.lang, keys[start:end], counts[start:end])
        for entry, (start, end) in zip(entries, spans, strict=True)
    ]


def _label_weights(entry: Entry) -> tuple[dict[str, float], dict[str, float]]:
    """Give the concepts and the categories by id: the full rankings, whatever cut shows them."""
    articles, categories = (
        {page_id(x.title, x.wikidata): x.weight for x in ranking}
        for ranking in (entry.tagging.articles, entry.tagging.categories)
    )
    for label in entry.meaning.rejected:
        articles.pop(label.id, None)
        categories.pop(label.id, None)
    return entry.meaning.concepts | articles, categories
