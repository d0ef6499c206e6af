"""Finding a vocabulary's names in texts: inflected, inside compounds, or with their words apart."""

from typing import Any, NamedTuple

import numpy as np

from indexer.arrays import Bools, Floats, Ints, Ragged, find_sorted, group, group_sum, ranges
from indexer.language.tokens import base_form
from indexer.subjects.pairs import grouped, paired, ranks
from indexer.subjects.tables import ragged_of
from indexer.subjects.texts import Batch
from indexer.subjects.vocabulary import Vocabulary
from indexer.subjects.words import Spellings, Words, short_keys
from indexer.wiki.tables import find_keys

_MAX_GAP, _WORDS_PER_ROOT = 60, 6
_SLOT_BITS, _WORDS_AT_ONCE = 14, 20_000
_DERIVING_SUFFIXES = {
    "de": ("isch", "ische", "ischer", "isches", "lich", "ig", "ung", "heit", "keit", "er", "erin"),
}


class Matches(NamedTuple):
    """One item for each place at which a pattern's rarest word stands, if the text has the rest."""

    pairs: Ints
    patterns: Ints
    words: Ints  # that place, among the batch's words
    gaps: Ints  # how far its words are from where a phrase would have them, at most
    shares: Floats  # of the text's words that its words make up, at least; 1 outside compounds
    is_head: Bools  # the rarest word ends the text's word
    is_exact: Bools  # not inflected
    in_title: Bools


class _Occurrences(NamedTuple):
    """The vocabulary's words in a batch, ordered by word and place."""

    keys: Ints
    known: Ints
    words: Ints
    shares: Floats
    is_head: Bools


def find_names(vocabulary: Vocabulary, batch: Batch) -> Matches:
    tables = vocabulary.tables
    found, filed = _occurrences(vocabulary, batch), tables.ragged("words.patterns")
    patterns_words, places = tables.ragged("patterns"), batch.words.places
    anchors, at = _promising(found, filed, tables["words.patterns.seconds"], batch)
    patterns = filed.values[at]
    languages = vocabulary.edition.name_languages
    own = languages.index(batch.lang) if batch.lang in languages else 0
    spoken = tables["names.languages"][tables["patterns.names"][patterns]]
    kept = (spoken == own) | (spoken == 0)
    anchors, patterns = anchors[kept], patterns[kept]

    # Look for each word of each pattern, nearest to where the phrase would have it.
    sizes = patterns_words.lengths(patterns)
    match, at = patterns_words.select(patterns)
    steps = at - (patterns_words.offsets[patterns] + tables["patterns.anchors"][patterns])[match]
    nearest, gaps = anchors[match], np.zeros(len(match), np.intp)
    others = steps.nonzero()[0]
    anchor_words = found.words[nearest[others]]
    wanted = paired(patterns_words.values[at[others]], places[anchor_words] + steps[others] + 100)
    after = found.keys.searchsorted(wanted)
    both = np.clip([after - 1, after], 0, len(found.keys) - 1)
    is_same_text = batch.text_of[found.words[both]] == batch.text_of[anchor_words]
    distances = np.where(is_same_text, abs(found.keys[both] - wanted), 2**40)
    nearest[others] = np.where(distances[0] < distances[1], both[0], both[1])
    gaps[others] = distances.min(axis=0)
    starts = sizes.cumsum() - sizes
    is_complete = group_sum(match, gaps > 2**30, len(sizes)) == 0
    kept_words = ranges(starts[is_complete], sizes[is_complete])
    nearest, gaps, at = nearest[kept_words], gaps[kept_words], at[kept_words]
    anchors, patterns, sizes = anchors[is_complete], patterns[is_complete], sizes[is_complete]

    starts, words = sizes.cumsum() - sizes, found.words[nearest]
    forms = batch.forms[words]
    surfaces = tables["patterns.surfaces"][at]
    is_exact = short_keys(batch.words.surfaces.keys)[forms] == surfaces
    is_unfit = tables["patterns.is_upper"][at] & ~batch.words.is_upper[forms]  # "aids"
    if batch.lang != languages[0]:
        is_main = tables["names.languages"][tables["patterns.names"][patterns]] == 0
        loose = (is_main.repeat(sizes) & ~is_exact).nonzero()[0]
        is_unfit[loose] |= _is_derived(batch.words, forms[loose], surfaces[loose], languages[0])
    concepts = tables["patterns.concepts"][patterns]
    matches = Matches(
        paired(batch.text_of[found.words[anchors]], concepts),
        patterns,
        found.words[anchors],
        np.minimum(np.maximum.reduceat(gaps, starts), _MAX_GAP),
        np.minimum.reduceat(found.shares[nearest], starts),
        found.is_head[anchors],
        np.logical_and.reduceat(is_exact, starts),
        np.logical_and.reduceat(batch.in_title[words], starts),
    )
    # A split name within one word of the text is that name itself, which has its own match.
    is_one_word = np.minimum.reduceat(words, starts) == np.maximum.reduceat(words, starts)
    is_wrong = np.logical_or.reduceat(is_unfit, starts) | (is_one_word & (sizes > 1))
    return Matches._make(column[~is_wrong] for column in matches)


def _is_derived(words: Words, forms: Ints, surfaces: Ints, lang: str) -> Bools:
    """Mark the names' words that are a foreign text's word and a suffix of the names' language.

    The stemmer cuts such a suffix, but "Isländisch" does not come from the English "island".
    """
    row, first, _ = group(forms)
    roots = [base_form(words.surfaces.words[it], words.lang) for it in forms[first].tolist()]
    derived = Spellings(roots).with_suffixes(Spellings(_DERIVING_SUFFIXES.get(lang, ())))
    marked: Bools = (short_keys(derived)[row] == surfaces[:, None]).any(axis=1)
    return marked


def _promising(
    found: _Occurrences, filed: Ragged, seconds: Ints, batch: Batch
) -> tuple[Ints, Ints]:
    """`filed.select(found.known)`, less most of the patterns whose second word the text lacks."""
    starts, mask = batch.text_of[found.words] << _SLOT_BITS, 2**_SLOT_BITS - 1
    held = np.zeros(batch.size << _SLOT_BITS, bool)
    held[starts + (found.known & mask)] = True
    # A word's occurrences in one text stand together, and share the answer.
    firsts = np.diff(paired(found.known, starts), prepend=-1).nonzero()[0]
    kept = []
    for piece in np.array_split(np.arange(len(firsts)), 1 + len(firsts) // _WORDS_AT_ONCE):
        run, at = filed.select(found.known[firsts[piece]])
        is_held = held[starts[firsts[piece]][run] + (seconds[at] & mask)]
        kept.append((piece[run[is_held]], at[is_held]))
    runs, at = map(np.concatenate, zip(*kept, strict=True))
    counts = np.diff(firsts, append=len(starts))[runs]
    return ranges(firsts[runs], counts), at.repeat(counts)


def _occurrences(vocabulary: Vocabulary, batch: Batch) -> _Occurrences:
    tables, stems, parts = vocabulary.tables, batch.main_stems, batch.parts
    lengths = stems.lengths[parts.words]
    found = [
        (parts.words, parts.known, (parts.ends - parts.starts) / lengths, parts.ends >= lengths - 1)
    ]
    has_own_names = batch.lang in vocabulary.edition.name_languages[1:]
    for spellings in (stems, batch.words.stems)[: 1 + has_own_names]:
        known = find_keys(tables["words"], spellings.keys)
        forms: Ints = (known >= 0).nonzero()[0]
        found.append((forms, known[forms], np.ones(len(forms)), forms >= 0))
        forms, root_keys, cuts = spellings.roots()
        roots = find_sorted(tables["roots"], (short_keys(root_keys) >> 1).astype(np.int64))
        root, at = tables.ragged("roots.words").select(roots[roots >= 0], _WORDS_PER_ROOT)
        forms, cuts = forms[roots >= 0][root], cuts[roots >= 0][root]
        shares = 1 - (cuts + 1) / spellings.lengths[forms]
        found.append((forms, tables["roots.words.values"][at], shares, forms < 0))
    columns: list[Any] = list(map(np.concatenate, zip(*found, strict=True)))
    is_best = ranks(grouped(paired(*columns[:2]))[1], columns[2]) == 0
    forms, known, shares, is_head = (column[is_best] for column in columns)
    by_form = ragged_of(forms, np.arange(len(forms)), len(stems.keys))
    words, at = by_form.select(batch.forms)
    rows = by_form.values[at]
    keys = paired(known[rows], batch.words.places[words] + 100)
    order = keys.argsort()
    rows = rows[order]
    return _Occurrences(keys[order], known[rows], words[order], shares[rows], is_head[rows])
