"""Building the patterns by which names are found.

A pattern is the stems of a name's content words. A name with compounds has a second pattern, in
which they are split. Each pattern is filed under its rarest word.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Ints, Keys, Ragged, distinct, find_sorted
from indexer.batches import batches
from indexer.subjects.name_words import captions_of, scanned
from indexer.subjects.pairs import concepts_of, grouped, paired, ranks, texts_of
from indexer.subjects.tables import Tables, ragged_of
from indexer.subjects.vocabulary import Vocabulary
from indexer.subjects.words import Spellings, short_keys
from indexer.wiki.store import offsets_of
from indexer.wiki.tables import find_keys

MAX_WORDS = 8
_MAX_FILED = 200  # patterns under one word
_STEMS_AT_ONCE = 50_000


class _Captions(NamedTuple):
    names: Ints  # each caption's
    captions: Ints  # this and the rest have an item for each word
    stems: Keys
    surfaces: Ints
    is_upper: NDArray[np.bool_]
    letters: Ints


def put_patterns(vocabulary: Vocabulary, names: Ints) -> None:
    tables, pieces, stems = vocabulary.tables, [], set[str]()
    for rows, words in scanned(vocabulary, names, captions_of):
        own, forms = words.stems, words.forms
        stems.update(own.words)
        is_upper = words.is_upper & (own.lengths > 1)
        of_forms = own.keys, short_keys(words.surfaces.keys), is_upper, own.lengths.astype(np.int16)
        columns = rows.astype(np.int32), words.texts.astype(np.int32), *(x[forms] for x in of_forms)
        pieces.append(_Captions._make(columns))
    tables["words"] = known = np.unique(np.concatenate([it.stems for it in pieces]))
    halves, uses = _analysed(tables, sorted(stems))
    del stems
    numbers = [find_keys(known, piece.stems).astype(np.int32) for piece in pieces]
    uses += np.bincount(np.concatenate(numbers), minlength=len(known))
    tables["words.uses"] = uses.astype(np.int32)
    made = [_patterns(tables, pieces.pop(0), it, halves) for it in numbers]
    columns_of = {name: np.concatenate([it.pop(name) for it in made]) for name in list(made[0])}
    sizes, anchors, seconds, shapes = map(columns_of.pop, ("sizes", "words", "seconds", "shapes"))
    tables.update({f"patterns.{name}": column for name, column in columns_of.items()})
    tables["patterns.offsets"] = offsets_of(sizes)
    tables["patterns.concepts"] = concepts = tables["names.concepts"][tables["patterns.names"]]

    kept = ranks(anchors, -(2 * sizes + tables["patterns.is_split"])) < _MAX_FILED
    filed = ragged_of(anchors[kept], kept.nonzero()[0].astype(np.int32), len(known))
    tables.put("words.patterns", filed)
    tables["words.patterns.seconds"] = seconds[filed.values]
    # Patterns with the same words are homonyms, and share a number.
    shapes = grouped(shapes)[1].astype(np.int32)
    senses = np.bincount(texts_of(distinct(paired(shapes, concepts)))).astype(np.int32)
    tables["patterns.shapes"], tables["patterns.senses"] = shapes, senses[shapes]


def _analysed(tables: Tables, stems: Iterable[str]) -> tuple[Ints, Ints]:
    """Store the words' roots. Give each word's modifier and head, or -1, and the number of
    compounds that it is part of."""
    known = tables["words"]
    halves, uses = np.full((len(known), 2), -1, np.int32), np.zeros(len(known), np.int64)
    roots: list[Ints] = [np.zeros(0, np.int64)]
    for spellings in map(Spellings, batches(stems, _STEMS_AT_ONCE)):
        parts, own = spellings.parts(known), find_keys(known, spellings.keys)
        words, keys, _ = spellings.roots()
        roots.append(paired(short_keys(keys) >> 1, own[words]))
        uses += np.bincount(
            concepts_of(distinct(paired(parts.words, parts.known))), None, len(known)
        )
        heads = (parts.ends == spellings.lengths[parts.words]).nonzero()[0]
        heads = heads[(-parts.starts[heads]).argsort(kind="stable")]  # the longest is set last
        fronts = (parts.starts == 0).nonzero()[0]
        ends = paired(parts.words[fronts], parts.ends[fronts])
        links = [paired(parts.words[heads], parts.starts[heads]) - link for link in range(4)]
        found = np.max([find_sorted(ends, link) for link in links], axis=0)
        heads, fronts = heads[found >= 0], fronts[found[found >= 0]]
        halves[own[parts.words[heads]]] = np.c_[parts.known[fronts], parts.known[heads]]
    pairs = distinct(np.concatenate(roots))
    tables["roots"], rows = grouped(texts_of(pairs))
    tables.put("roots.words", Ragged(offsets_of(np.bincount(rows)), pairs.astype(np.int32)))
    return halves, uses


def _patterns(tables: Tables, piece: _Captions, numbers: Ints, halves: Ints) -> dict[str, Any]:
    """Give the columns of one piece's patterns. `numbers` are its words' among the known ones."""
    count, is_compound = len(piece.names), halves[numbers, 0] >= 0
    has_compound = np.bincount(piece.captions[is_compound], minlength=count) > 0
    again = has_compound[piece.captions].nonzero()[0]
    again = again.repeat(1 + is_compound[again])
    is_head = (np.diff(again, prepend=-1) == 0).astype(int)
    split = np.where(is_compound[again], halves[numbers[again], is_head], numbers[again])
    owners = np.concatenate([piece.captions, piece.captions[again] + count])
    sizes = np.bincount(owners, minlength=2 * count)
    is_kept = (sizes > 0) & (sizes <= MAX_WORDS)
    kept, ids, sizes = is_kept[owners], is_kept.nonzero()[0], sizes[is_kept]
    words = np.concatenate([numbers, split])[kept]
    origins = np.concatenate([np.arange(len(numbers)), again])[kept]
    owners = np.arange(len(sizes)).repeat(sizes)
    places = np.arange(len(words)) - (sizes.cumsum() - sizes)[owners]
    rarity = ranks(owners, -tables["words.uses"][words])
    seconds = words[rarity == 0]  # the next rarest word, where there is one
    seconds[owners[rarity == 1]] = words[rarity == 1]
    shapes = np.zeros(len(sizes), np.uint64)
    np.add.at(shapes, owners, tables["words"][words] * (places + 1).astype(np.uint64))
    return {
        "values": words,
        "surfaces": piece.surfaces[origins],
        "is_upper": piece.is_upper[origins],
        "names": piece.names[ids % count],
        "is_split": ids >= count,
        "letters": np.bincount(piece.captions, piece.letters, count)[ids % count].astype(np.int16),
        "anchors": places[rarity == 0].astype(np.int8),
        "sizes": sizes.astype(np.int8),
        "words": words[rarity == 0],
        "seconds": seconds,
        "shapes": (shapes >> np.uint64(1)).astype(np.int64),
    }
