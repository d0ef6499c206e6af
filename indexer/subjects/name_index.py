"""Building the tables by which a vocabulary's names are found in texts."""

import numpy as np

from indexer.arrays import Ints, Ragged, distinct, find_sorted
from indexer.subjects.concepts import Kind
from indexer.subjects.name_words import caption_of, qualifier_of, scanned
from indexer.subjects.pairs import concepts_of, paired, texts_of
from indexer.subjects.patterns import MAX_WORDS, put_patterns
from indexer.subjects.tables import ragged_of, rows_of
from indexer.subjects.vocabulary import Vocabulary
from indexer.subjects.words import short_keys
from indexer.wiki.store import offsets_of

_MAX_CONTEXT = 40
_GRAM_NAMES = 120  # an n-gram of more names than this finds none
_CONCEPTS_AT_ONCE = 50_000


def put_name_index(vocabulary: Vocabulary) -> None:
    """Add the tables that `NameSource` reads to the vocabulary's."""
    tables = vocabulary.tables
    owners = np.arange(vocabulary.size).repeat(np.diff(tables["names.first"]))
    tables["names.concepts"] = concepts = vocabulary.current[owners]
    put_patterns(vocabulary, (concepts >= 0).nonzero()[0])
    labels = ((concepts >= 0) & (tables["names.kinds"] == Kind.PREFERRED)).nonzero()[0]
    _put_grams(vocabulary, labels)
    _put_context(vocabulary, labels)


def _put_grams(vocabulary: Vocabulary, labels: Ints) -> None:
    """The n-grams of the preferred labels, which find them in other spellings and languages."""
    tables, count = vocabulary.tables, len(vocabulary.tables["names.kinds"])
    found: list[Ints] = [np.zeros(0, np.int64)]
    for rows, words in scanned(vocabulary, labels, caption_of):
        grams = words.surfaces.grams()
        word, places = grams.select(words.forms)
        found.append(distinct(paired(rows[words.texts[word]], grams.values[places])))
    pairs = np.concatenate(found)
    found.clear()
    pairs.sort()
    names, keys = texts_of(pairs).astype(np.int32), pairs.astype(np.uint32)
    del pairs
    tables["grams"] = known = distinct(keys)
    grams_of = known.searchsorted(keys).astype(np.int32)
    counts = np.bincount(grams_of, minlength=len(known))
    tables["grams.weights"] = weights = np.log1p(len(labels) / counts).astype(np.float32)
    tables.put("names.grams", Ragged(offsets_of(np.bincount(names, None, count)), grams_of))
    is_rare = (counts <= _GRAM_NAMES)[grams_of]
    names, grams_of = names[is_rare], grams_of[is_rare]
    tables.put("grams.names", ragged_of(grams_of, names, len(known)))
    tables["names.weights"] = np.bincount(names, weights[grams_of], count).astype(np.float32)


def _put_context(vocabulary: Vocabulary, labels: Ints) -> None:
    """The stems that speak for a concept: of its qualifier, its article, its neighbours' labels."""
    tables, size = vocabulary.tables, vocabulary.size
    found: list[Ints] = [np.zeros(0, np.int64)]
    for rows, words in scanned(vocabulary, labels, qualifier_of):
        is_word = np.array([not it[0].isdigit() for it in words.spelled], bool)[words.forms]
        stems = short_keys(words.stems.keys)[words.forms]
        found.append(paired(tables["names.concepts"][rows[words.texts]], stems)[is_word])
    tables["is_qualified"] = np.bincount(texts_of(np.concatenate(found)), minlength=size) > 0
    of_articles = tables.ragged("context")
    pairs = np.concatenate([*found, paired(rows_of(of_articles), of_articles.values)])
    given = ragged_of(texts_of(pairs), concepts_of(pairs), size)

    patterns = tables.ragged("patterns")
    is_label = tables["names.kinds"][tables["patterns.names"]] == Kind.PREFERRED
    chosen = (is_label & ~tables["patterns.is_split"]).nonzero()[0]
    pattern, at = patterns.select(chosen)
    stems = short_keys(tables["words"][patterns.values[at]])
    own = ragged_of(tables["patterns.concepts"][chosen][pattern], stems, size)
    links = [vocabulary.broader, vocabulary.related]
    links += [ragged_of(it.values, rows_of(it), size) for it in links]
    pieces = np.array_split(np.arange(size), 1 + size // _CONCEPTS_AT_ONCE)
    pairs = np.concatenate([_context(piece, given, own, links) for piece in pieces])
    offsets = offsets_of(np.bincount(texts_of(pairs), minlength=size))
    tables.put("context", Ragged(offsets, pairs.astype(np.uint32)))


def _context(concepts: Ints, given: Ragged, own: Ragged, links: list[Ragged]) -> Ints:
    """Give sorted pairs of a concept and a stem, which is not one of its own label's."""
    concept, at = given.select(concepts)
    found = [paired(concept, given.values[at])]
    for linked in links:
        concept, at = linked.select(concepts, _MAX_CONTEXT)
        link, at = own.select(linked.values[at], MAX_WORDS)
        found.append(paired(concept[link], own.values[at]))
    pairs, (concept, at) = np.concatenate(found), own.select(concepts)
    pairs = pairs[find_sorted(np.sort(paired(concept, own.values[at])), pairs) < 0]
    context = ragged_of(texts_of(pairs), concepts_of(pairs), len(concepts))
    concept, at = context.select(np.arange(len(concepts)), _MAX_CONTEXT)
    return distinct(paired(concepts[concept], context.values[at]))
