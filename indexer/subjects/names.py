"""Candidates from the vocabulary's names in a text, which need no training."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Floats, Ints, distinct, find_sorted, group_max, group_sum, ranges
from indexer.subjects.matching import Matches, find_names
from indexer.subjects.pairs import (
    Features,
    Proposal,
    best_pairs,
    concepts_of,
    grouped,
    looked_up,
    paired,
    summed,
    texts_of,
    with_standing,
)
from indexer.subjects.texts import Batch
from indexer.subjects.vocabulary import Vocabulary
from indexer.subjects.words import short_keys

FOUND, LOOKALIKES = 30, 6  # candidates for each text
_TITLE_WEIGHT = 4
_SLOT_BITS = 15
_IN_TEXT, _IN_TITLE = 1, 2
# How a name was found: anywhere, as a whole phrase, in the title, as a whole phrase in the title.
WAYS = ("any", "phrase", "title", "title_phrase")


class NameSource:
    """`counts[concept, way]` are how often training found it so, and how often rightly.

    After the ways comes the number of its records.
    """

    def __init__(self, vocabulary: Vocabulary, counts: NDArray[np.int32] | None = None) -> None:
        self._vocabulary, self._tables, self._counts = vocabulary, vocabulary.tables, counts

    def ways(self, batch: Batch) -> tuple[Ints, NDArray[np.bool_]]:
        """Give the pairs that are found, and for each whether it was in each of the `WAYS`."""
        matches = find_names(self._vocabulary, batch)
        pairs, groups = grouped(matches.pairs)
        return pairs, self._ways(matches, groups, len(pairs))

    def _ways(self, matches: Matches, groups: Ints, count: int) -> NDArray[np.bool_]:
        ways, is_phrase = np.zeros((count, len(WAYS)), bool), self._is_phrase(matches)
        ways[:, 0] = True
        for way, fits in enumerate((is_phrase, matches.in_title, is_phrase & matches.in_title), 1):
            ways[groups[fits], way] = True
        return ways

    def _is_phrase(self, matches: Matches) -> NDArray[np.bool_]:
        is_split = self._tables["patterns.is_split"][matches.patterns]
        is_phrase: NDArray[np.bool_] = (matches.gaps == 0) & (matches.shares == 1) & ~is_split
        return is_phrase

    def propose(self, batch: Batch, earlier: Sequence[Proposal]) -> Proposal:
        matches = find_names(self._vocabulary, batch)
        pairs, groups = grouped(matches.pairs)
        fits = matches.shares**2 / (1 + matches.gaps) ** 0.7
        fits *= np.where(self._tables["patterns.is_split"][matches.patterns], 0.7, 1)
        letters = self._tables["patterns.letters"][matches.patterns]
        weights = fits * np.where(matches.in_title, _TITLE_WEIGHT, 1) * np.minimum(letters, 20) / 10
        strength = group_sum(groups, weights, len(pairs))
        features: Features = {"strength": strength}
        scores = strength / (strength + 8)
        if self._counts is not None:
            features |= self._record(pairs, self._ways(matches, groups, len(pairs)))
            scores = np.sqrt(scores * features["right_share"])
        features["name_score"] = scores
        found, found_scores = best_pairs(pairs, scores, FOUND)
        alike, likeness = self._lookalikes(batch)
        proposed = summed(np.append(found, alike), np.append(found_scores, likeness**3 / 10))
        return Proposal(*proposed, partial(self._describe, batch, matches, fits, pairs, features))

    def _record(self, pairs: Ints, ways: NDArray[np.bool_]) -> Features:
        """How often each was right when it was found before: in any way, and in this one."""
        assert self._counts is not None
        counts = self._counts[concepts_of(pairs)]
        way = (ways * np.arange(len(WAYS))).max(axis=1)
        found, right = counts[np.arange(len(pairs)), way].T
        usual = (counts[:, 0, 1] + 0.1) / (counts[:, 0, 0] + 2)
        expected = np.minimum(usual * np.array([1, 1.5, 3, 5])[way], 0.8)
        return {
            "found_before": found,
            "right_before": right,
            "right_share": (right + 2 * expected) / (found + 2),
            "right_share_any": usual,
        }

    def _lookalikes(self, batch: Batch) -> tuple[Ints, Floats]:
        """Give the concepts whose labels have most of their n-grams in the title."""
        tables, names = self._tables, self._tables.ragged("grams.names")
        word, at = batch.grams.select(batch.forms[batch.in_title])
        grams = find_sorted(tables["grams"], batch.grams.values[at])
        held = distinct(paired(batch.text_of[batch.in_title][word], grams)[grams >= 0])
        gram, at = names.select(concepts_of(held))
        weights = tables["grams.weights"][concepts_of(held)][gram]
        pairs, sums = summed(paired(texts_of(held)[gram], names.values[at]), weights)
        rows = concepts_of(pairs)
        shares = sums / (tables["names.weights"][rows] + 15)  # a short label fits by chance
        kept = shares > 0.35
        pairs, groups = grouped(paired(texts_of(pairs[kept]), tables["names.concepts"][rows[kept]]))
        return best_pairs(pairs, group_max(groups, shares[kept], len(pairs)), LOOKALIKES)

    def _describe(
        self,
        batch: Batch,
        matches: Matches,
        fits: Floats,
        found: Ints,
        known: Features,
        pairs: Ints,
    ) -> Features:
        concepts, texts = concepts_of(pairs), texts_of(pairs)
        features = looked_up(found, known, pairs) | self._likeness(batch, pairs)
        features |= self._of_matches(batch, matches, fits, pairs, features["context"])
        features["is_qualified"] = self._tables["is_qualified"][concepts]
        features["inlinks"] = self._tables["inlinks"][concepts]
        if self._counts is not None:  # a subject that is always named is unlikely where it is not
            counts = self._counts[concepts]
            features["named_share"] = (counts[:, 0, 1] + 1) / (counts[:, -1, 0] + 2)
            features["titled_share"] = (counts[:, 2, 1] + 0.5) / (counts[:, -1, 0] + 2)
        features["text_words"] = batch.lengths[texts]
        features["title_words"] = np.bincount(batch.text_of, batch.in_title, batch.size)[texts]
        is_foreign = batch.lang not in self._vocabulary.edition.languages
        features["is_foreign"] = np.full(len(pairs), is_foreign)
        return with_standing(features, pairs, "name_score")

    def _of_matches(
        self, batch: Batch, every: Matches, fits: Floats, pairs: Ints, context: Floats
    ) -> Features:
        tables, count = self._tables, len(pairs)
        words_of = tables.ragged("patterns")
        is_phrase, sizes = self._is_phrase(every), words_of.lengths(every.patterns)
        # The length of the longest name at each word: a name inside a longer one says less.
        letters = tables["patterns.letters"][every.patterns]
        is_close = (every.gaps == 0).nonzero()[0]
        firsts = (every.words - tables["patterns.anchors"][every.patterns])[is_close]
        longest = group_max(
            ranges(firsts, sizes[is_close]),
            letters[is_close].repeat(sizes[is_close]),
            len(batch.forms),
        )
        groups = find_sorted(pairs, every.pairs)
        kept = (groups >= 0).nonzero()[0]
        matches = Matches._make(column[kept] for column in every)
        groups, is_phrase, sizes, fits = groups[kept], is_phrase[kept], sizes[kept], fits[kept]
        is_longest = (letters[kept] >= longest[matches.words]) & (matches.gaps == 0)
        is_part = (matches.shares < 1) & (sizes == 1)
        place = batch.ranks[matches.words]
        total, most = (
            partial(group_sum, groups, count=count),
            partial(group_max, groups, count=count),
        )
        features: Features = {
            "phrases": total(is_phrase),
            "exact": total(is_phrase & matches.is_exact),
            "longest": total(is_longest * fits),
            "heads": total(is_part * matches.is_head * matches.shares),
            "modifiers": total(is_part * ~matches.is_head * matches.shares),
            "apart": total(~is_phrase * ~is_part * fits),
            "fit": most(fits + matches.is_exact / 10),
            "title_fit": most((fits + matches.is_exact / 10) * matches.in_title),
            "title_longest": most(is_longest * fits * matches.in_title),
            "earliness": most(1 / (1.0 + place)),
            "lateness": most(place / batch.lengths[texts_of(matches.pairs)]),
            "capitals": total(batch.words.is_capital[batch.forms[matches.words]])
            / np.maximum(total(fits > 0), 1),
        }
        # The rest describes the name that fits best.
        kinds = tables["names.kinds"][tables["patterns.names"][matches.patterns]]
        order = (fits + matches.in_title - kinds / 100).argsort()
        best = np.full(count, -1)
        best[groups[order]] = matches.patterns[order]
        is_found = best >= 0
        best = best[is_found]
        rarest = words_of.values[words_of.offsets[best] + tables["patterns.anchors"][best]]
        # Among homonyms, the one with most of its context in the text leads.
        homonyms, rival = grouped(
            paired(texts_of(pairs[is_found]), tables["patterns.shapes"][best])
        )
        own, sizes = context[is_found], np.bincount(rival)[rival]
        others = (group_sum(rival, own, len(homonyms))[rival] - own) / np.maximum(sizes - 1, 1)
        of_best = {
            "kind": 1 + tables["names.kinds"][tables["patterns.names"][best]],
            "name_words": words_of.lengths(best),
            "name_letters": tables["patterns.letters"][best],
            "is_split": tables["patterns.is_split"][best],
            "senses": tables["patterns.senses"][best],
            "word_uses": tables["words.uses"][rarest],
            "context_lead": (own - others) * (sizes > 1),
        }
        return features | looked_up(pairs[is_found], of_best, pairs)

    def _likeness(self, batch: Batch, pairs: Ints) -> Features:
        """How much of each label's n-grams, and of each concept's context, the text has."""
        tables, count, shift = self._tables, len(pairs), 32 - _SLOT_BITS
        held = np.zeros(batch.size << _SLOT_BITS, np.uint8)  # for each text, a table of hashes
        starts, texts = batch.text_of << _SLOT_BITS, texts_of(pairs) << _SLOT_BITS
        word, at = batch.grams.select(batch.forms)
        slots = starts[word] + (batch.grams.values >> shift)[at]
        held[slots] = _IN_TEXT
        held[slots[batch.in_title[word]]] = _IN_TITLE
        grams = tables.ragged("names.grams")
        pair, at = grams.select(self._vocabulary.preferred_rows(batch.lang)[concepts_of(pairs)])
        weights = tables["grams.weights"][grams.values[at]]
        places = held[texts[pair] + (tables["grams"][grams.values[at]] >> shift)]
        whole = group_sum(pair, weights, count) + 1
        in_title = group_sum(pair, weights * (places == _IN_TITLE), count)
        features = {
            "text_grams": group_sum(pair, weights * (places > 0), count) / whole,
            "title_grams": in_title / whole,
            "title_covered": in_title
            / (
                1
                + np.bincount(batch.text_of[word], batch.in_title[word], batch.size)[
                    texts_of(pairs)
                ]
            ),
            "label_weight": whole,
        }
        stems = [short_keys(it.keys)[batch.forms] for it in {batch.words.stems, batch.main_stems}]
        in_text = np.sort(np.concatenate([paired(batch.text_of, keys) for keys in stems]))
        context = tables.ragged("context")
        pair, at = context.select(concepts_of(pairs))
        is_held = find_sorted(in_text, paired(texts_of(pairs)[pair], context.values[at])) >= 0
        sizes = context.lengths(concepts_of(pairs))
        return features | {"context": group_sum(pair, is_held, count) / np.sqrt(sizes + 1e-9)}
