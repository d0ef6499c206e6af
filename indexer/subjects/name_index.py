"""Building the tables by which a vocabulary's names are found in texts.

A pattern is the stems of a name's content words. A name with compounds has a second pattern, in
which they are split. Each pattern is filed under its rarest word.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from indexer.arrays import Ints, Ragged, distinct, find_sorted, group
from indexer.batches import batches
from indexer.subjects.concepts import Concept, Kind
from indexer.subjects.pairs import concepts_of, grouped, paired, ranks, texts_of
from indexer.subjects.tables import Tables, ragged_of, rows_of
from indexer.subjects.vocabulary import Vocabulary
from indexer.subjects.words import Spellings, Words, short_keys
from indexer.wiki.store import offsets_of

_QUALIFIER = re.compile(r"\s+[(<]([^()<>]*)[)>]")
_CAPTIONS = re.compile(r"(?<=\w{4})[.;] +(?=[^\W\d])")  # "Photography. Photographic art"
_MAX_WORDS, _MAX_FILED, _MAX_CONTEXT = 8, 200, 40
_NAMES_AT_ONCE = 50_000
_GRAM_NAMES = 400  # an n-gram of more names than this finds none


def put_name_index(vocabulary: Vocabulary, concepts: Sequence[Concept]) -> None:
    """Add the tables that `NameSource` reads to the vocabulary's."""
    tables = vocabulary.tables
    owners = np.arange(vocabulary.size).repeat(np.diff(tables["names.first"]))
    texts = [name.text for concept in concepts for name in concept.names]
    plain = [_plain(name.text, it.notation) for it in concepts for name in it.names]
    is_live = vocabulary.current[owners] >= 0
    captions = [
        (row, caption)
        for row in is_live.nonzero()[0].tolist()
        for caption in _CAPTIONS.split(plain[row])
    ]
    _put_patterns(vocabulary, captions, owners)
    is_preferred = is_live & (tables["names.kinds"] == Kind.PREFERRED)
    _put_grams(
        vocabulary, [(row, plain[row]) for row in is_preferred.nonzero()[0].tolist()], owners
    )
    qualifiers = [
        (row, " ".join(_QUALIFIER.findall(texts[row])))
        for row in is_preferred.nonzero()[0].tolist()
        if plain[row] != texts[row]
    ]
    _put_context(vocabulary, concepts, qualifiers, owners)


def _plain(text: str, notation: str) -> str:
    """Take off a qualifier, and a notation in front."""
    if notation and text.startswith(f"{notation} "):
        text = text[len(notation) :]
    return _QUALIFIER.sub("", text) if "(" in text or "<" in text else text


def _scanned(
    vocabulary: Vocabulary, texts: list[tuple[int, str]]
) -> Iterator[tuple[Ints, Ints, Words]]:
    """Give the words of (name's row, text) in pieces, with the texts' places and the rows."""
    rows = np.array([row for row, _ in texts], np.intp)
    languages = vocabulary.tables["names.languages"][rows]
    for number in distinct(languages).tolist():
        for piece in batches((languages == number).nonzero()[0].tolist(), _NAMES_AT_ONCE):
            lang = vocabulary.edition.name_languages[number]
            yield np.array(piece), rows[piece], Words([texts[it][1] for it in piece], lang)


def _put_patterns(vocabulary: Vocabulary, captions: list[tuple[int, str]], owners: Ints) -> None:
    tables, spellings = vocabulary.tables, []
    none = np.zeros(0, np.intp)
    columns: list[tuple[Any, ...]] = [
        (none, none.view(np.uint64), none.view(np.uint64), none > 0, none)
    ]
    for places, _, words in _scanned(vocabulary, captions):
        of_forms = words.stems.keys, words.surfaces.keys, words.is_upper, words.stems.lengths
        columns.append((places[words.texts], *(it[words.forms] for it in of_forms)))
        spellings.append(words.stems)
    caption_of, stems, surfaces, is_upper, letters = map(np.concatenate, zip(*columns, strict=True))
    tables["words"] = known = distinct(stems)
    numbers = find_sorted(known, stems)
    _put_roots(tables, spellings)
    halves, uses = _halves(spellings, known)
    uses += np.bincount(numbers, minlength=len(known))
    tables["words.uses"] = uses.astype(np.int32)

    # The second patterns: both halves in place of each compound.
    count, is_compound = len(captions), halves[numbers, 0] >= 0
    has_compound = np.bincount(caption_of[is_compound], minlength=count) > 0
    again = has_compound[caption_of].nonzero()[0]
    again = again.repeat(1 + is_compound[again])
    is_head = np.append(False, again[1:] == again[:-1])[: len(again)].astype(int)
    split = np.where(is_compound[again], halves[numbers[again], is_head], numbers[again])
    patterns = np.concatenate([caption_of, caption_of[again] + count])
    sizes = np.bincount(patterns, minlength=2 * count)
    is_kept = (sizes > 0) & (sizes <= _MAX_WORDS)
    kept = is_kept[patterns].nonzero()[0]
    order = ragged_of((is_kept.cumsum() - 1)[patterns[kept]], kept, int(is_kept.sum()))
    words_of = Ragged(
        order.offsets, np.concatenate([numbers, split])[order.values].astype(np.int32)
    )
    tables.put("patterns", words_of)
    origins = np.concatenate([np.arange(len(stems)), again])[order.values]
    tables["patterns.surfaces"] = short_keys(surfaces[origins])
    tables["patterns.is_upper"] = (is_upper & (letters > 1))[origins]
    ids = is_kept.nonzero()[0]
    names = np.array([row for row, _ in captions], np.int32)[ids % count]
    tables["patterns.names"], tables["patterns.is_split"] = names, ids >= count
    tables["patterns.concepts"] = vocabulary.current[owners[names]]
    tables["patterns.letters"] = np.bincount(caption_of, letters, count)[ids % count].astype("i2")
    _file_patterns(tables, words_of, uses)


def _put_roots(tables: Tables, spellings: list[Spellings]) -> None:
    found: list[Ints] = [np.zeros(0, np.int64)]
    for stems in spellings:
        words, keys, _ = stems.roots()
        found.append(paired(short_keys(keys) >> 1, find_sorted(tables["words"], stems.keys)[words]))
    pairs = distinct(np.concatenate(found))
    tables["roots"], roots = grouped(texts_of(pairs))
    tables.put(
        "roots.words", ragged_of(roots, concepts_of(pairs).astype(np.int32), len(tables["roots"]))
    )


def _halves(spellings: list[Spellings], known: Any) -> tuple[Ints, Ints]:
    """Give each known word's modifier and head, or -1, and how many compounds it is part of."""
    halves = np.full((len(known), 2), -1)
    inside: list[Ints] = [np.zeros(0, np.int64)]
    for stems in spellings:
        parts, own = stems.parts(known), find_sorted(known, stems.keys)
        inside.append(distinct(paired(own[parts.words], parts.known)))
        heads = (parts.ends == stems.lengths[parts.words]).nonzero()[0]
        fronts = (parts.starts == 0).nonzero()[0]
        fronts = fronts[paired(parts.words[fronts], parts.ends[fronts]).argsort()]
        front_keys = paired(parts.words[fronts], parts.ends[fronts])
        heads = heads[(-parts.starts[heads]).argsort(kind="stable")]  # the longest is set last
        links = [paired(parts.words[heads], parts.starts[heads]) - link for link in range(4)]
        found = np.max([find_sorted(front_keys, keys) for keys in links], axis=0)
        heads, fronts = heads[found >= 0], fronts[found[found >= 0]]
        halves[own[parts.words[heads]]] = np.c_[parts.known[fronts], parts.known[heads]]
    return halves, np.bincount(concepts_of(distinct(np.concatenate(inside))), minlength=len(known))


def _file_patterns(tables: Tables, patterns: Ragged, uses: Ints) -> None:
    owners, words = rows_of(patterns), patterns.values
    anchors = (ranks(owners, -uses[words]) == 0).nonzero()[0]
    tables["patterns.anchors"] = (anchors - patterns.offsets[:-1]).astype(np.int8)
    sizes = np.diff(patterns.offsets)
    kept = ranks(words[anchors], -(2 * sizes + tables["patterns.is_split"])) < _MAX_FILED
    filed = ragged_of(words[anchors][kept], kept.nonzero()[0].astype(np.int32), len(uses))
    tables.put("words.patterns", filed)
    # Patterns with the same words are homonyms, and share a number.
    keys = np.zeros(len(sizes), np.uint64)
    places = (np.arange(len(words)) - patterns.offsets[owners] + 1).astype(np.uint64)
    np.add.at(keys, owners, tables["words"][words] * places)
    shapes = group(keys)[0] if len(keys) else sizes
    senses = np.bincount(texts_of(distinct(paired(shapes, tables["patterns.concepts"]))))
    tables["patterns.shapes"] = shapes.astype(np.int32)
    tables["patterns.senses"] = senses[shapes].astype(np.int32)


def _put_grams(vocabulary: Vocabulary, labels: list[tuple[int, str]], owners: Ints) -> None:
    """The n-grams of the preferred labels, which find them in other spellings and languages."""
    tables = vocabulary.tables
    found: list[Ints] = [np.zeros(0, np.int64)]
    for _, rows, words in _scanned(vocabulary, labels):
        grams = words.surfaces.grams()
        word, places = grams.select(words.forms)
        found.append(distinct(paired(rows[words.texts[word]], grams.values[places])))
    pairs = np.sort(np.concatenate(found))
    found.clear()
    names, keys = texts_of(pairs).astype(np.int32), concepts_of(pairs).astype(np.uint32)
    del pairs
    tables["grams"] = known = distinct(keys)
    grams_of = find_sorted(known, keys).astype(np.int32)
    counts = np.bincount(grams_of, minlength=len(known))
    tables["grams.weights"] = weights = np.log1p(len(labels) / counts).astype(np.float32)
    tables.put("names.grams", Ragged(offsets_of(np.bincount(names, None, len(owners))), grams_of))
    is_rare = counts[grams_of] <= _GRAM_NAMES
    names, grams_of = names[is_rare], grams_of[is_rare]
    tables.put("grams.names", ragged_of(grams_of, names, len(known)))
    tables["names.weights"] = np.bincount(names, weights[grams_of], len(owners)).astype(np.float32)
    tables["names.concepts"] = vocabulary.current[owners]


def _put_context(
    vocabulary: Vocabulary,
    concepts: Sequence[Concept],
    qualifiers: list[tuple[int, str]],
    owners: Ints,
) -> None:
    """The stems that speak for a concept: of its qualifier, its neighbours' names, its article."""
    tables, size = vocabulary.tables, vocabulary.size
    found = []
    for _, rows, words in _scanned(vocabulary, qualifiers):
        is_word = np.array([not it[0].isdigit() for it in words.spelled], bool)[words.forms]
        stems = short_keys(words.stems.keys)[words.forms]
        found.append(paired(owners[rows[words.texts]], stems)[is_word])
    tables["is_qualified"] = is_qualified = np.zeros(size, bool)
    for pairs in found:
        is_qualified[texts_of(pairs)] = True
    lengths = [len(concept.context) for concept in concepts]
    stems = short_keys(Spellings(x for concept in concepts for x in concept.context).keys)
    found.append(paired(np.arange(size).repeat(lengths), stems))

    patterns, pattern_concepts = tables.ragged("patterns"), tables["patterns.concepts"]
    is_label = tables["names.kinds"][tables["patterns.names"]] == Kind.PREFERRED
    labels = (is_label & ~tables["patterns.is_split"]).nonzero()[0]
    pattern, places = patterns.select(labels)
    label_stems = short_keys(tables["words"][patterns.values[places]])
    own = ragged_of(pattern_concepts[labels][pattern], label_stems, size)
    for links in (vocabulary.broader, vocabulary.related):
        for one, other in ((rows_of(links), links.values), (links.values, rows_of(links))):
            link, places = own.select(other, _MAX_WORDS)
            found.append(paired(one[link], own.values[places]))
    pairs = np.concatenate(found)
    pairs = pairs[find_sorted(distinct(paired(rows_of(own), own.values)), pairs) < 0]
    context = ragged_of(texts_of(pairs), concepts_of(pairs), size)
    concept, places = context.select(np.arange(size), _MAX_CONTEXT)
    pairs = distinct(paired(concept, context.values[places]))
    tables.put("context", ragged_of(texts_of(pairs), concepts_of(pairs).astype(np.uint32), size))
