"""Candidates for tags: noun phrases and their parts, and the names of concepts."""

from dataclasses import dataclass

import numpy as np

from indexer.arrays import Bools, Floats, Ints, Keys, group, group_sum, ranges
from indexer.language.keys import extend_keys
from indexer.language.word_classes import ADJ, NOUN
from indexer.segments import Segments, hash_pairs
from indexer.tagging.linking.senses import Concepts
from indexer.tagging.text.batch import TextBatch

_MAX_TOKENS = 6


@dataclass(slots=True)
class Phrases:
    """One row for each distinct phrase of a document, whatever its case and inflection."""

    by_document: Segments
    keys: Keys
    counts: Ints
    starts: Ints  # of one occurrence, the first written one if there is any
    lengths: Ints
    is_broken: Bools  # it runs over a place where a noun phrase ends
    concept: Ints  # the row of `Concepts` that it names, or -1
    # For each occurrence, those of one phrase in reading order:
    phrase: Ints
    occurrence_starts: Ints
    whole: Bools  # it is a noun phrase by itself, not part of a longer one
    opens: Bools  # a noun phrase starts with it
    closes: Bools
    in_name: Bools  # it is part of a longer name of a concept
    longer_count: Ints  # of the commonest phrase that extends it there, at one end

    def total(self, values: Floats | Bools) -> Floats:
        """Sum a value of occurrences for each phrase."""
        return group_sum(self.phrase, values, len(self.keys))


def find_phrases(text: TextBatch, concepts: Concepts) -> Phrases:
    """Find every run of adjectives and nouns that ends in a noun, and every concept's name."""
    forms, classes = text.forms, text.classes
    base, tied, breaks = forms["base"], forms["tied"], text.breaks
    content = (forms["term"] != 0) | forms["upper"]
    content[1:] |= tied[1:] & content[:-1]  # "IL-6"
    # Each document ends in a break, so looking one token past a phrase is safe.
    can_end = np.append((classes[:-1] == NOUN) & content[:-1] & ~tied[1:], False)
    name_length = np.zeros(len(forms) + 1, np.intp)
    name_length[concepts.mention_starts] = concepts.mention_lengths
    starts = (((classes <= ADJ) & ~tied) | (name_length[:-1] > 0)).nonzero()[0]
    keys, nominal = base[starts], (classes[starts] <= ADJ) & ~tied[starts]
    # "Die Verteilung elektrischer Energie" is two phrases, and so is "dem Leser Beispiele".
    apart = breaks & (text.lang == "de")
    found = []
    for length in range(1, _MAX_TOKENS + 1):
        following = starts + length
        is_name = (name_length[starts] == length) & ~tied[following] & ~tied[starts]
        is_name &= classes[following - 1] == NOUN if length == 1 else True
        kept = ((nominal & can_end[following - 1]) | is_name).nonzero()[0]
        found.append((starts[kept], keys[kept]))
        nominal &= (classes[following] <= ADJ) & ~apart[following]
        growing = (nominal | (name_length[starts] > length)).nonzero()[0]
        if not len(growing):
            break
        starts, nominal = starts[growing], nominal[growing]
        keys = extend_keys(keys[growing], base[following[growing]])
    lengths = np.arange(1, len(found) + 1).repeat([len(level) for level, _ in found])
    starts, keys = map(np.concatenate, zip(*found, strict=True))

    phrase, first, counts = group(hash_pairs(text.by_document.owner[starts], keys))
    concept_at = np.full(len(forms), -1)
    concept_at[concepts.mention_starts] = concepts.mention_concept
    concept = np.full(len(first), -1)
    names = (name_length[starts] == lengths).nonzero()[0]
    concept[phrase[names]] = concept_at[starts[names]]
    break_count = breaks.cumsum()
    opens, closes = breaks[starts], breaks[starts + lengths]
    # "New" is no part of the phrase in "a new sorting method".
    after_vague = np.append(False, (forms["vague"] & (classes == ADJ) & breaks)[:-1])
    opens |= after_vague[starts]
    return Phrases(
        by_document=text.by_document.subset(starts[first]),
        keys=keys[first],
        counts=counts,
        starts=starts[first],
        lengths=lengths[first],
        is_broken=(break_count[starts + lengths - 1] > break_count[starts])[first],
        concept=concept,
        phrase=phrase,
        occurrence_starts=starts,
        whole=opens & closes,
        opens=opens,
        closes=closes,
        in_name=_inside_names(starts, lengths, concepts, len(forms)),
        longer_count=_longer_counts(starts, lengths, counts[phrase], len(forms)),
    )


def _inside_names(starts: Ints, lengths: Ints, concepts: Concepts, tokens: int) -> Bools:
    begins, sizes = concepts.mention_starts, concepts.mention_lengths
    name_start, name_end = np.zeros((2, tokens), np.intp)
    covered = ranges(begins, sizes)
    name_start[covered], name_end[covered] = begins.repeat(sizes), (begins + sizes).repeat(sizes)
    ends = name_end[starts]
    inside: Bools = (starts + lengths <= ends) & (lengths < ends - name_start[starts])
    return inside


def _longer_counts(starts: Ints, lengths: Ints, counts: Ints, tokens: int) -> Ints:
    """The occurrences are in the order of their lengths."""
    from_start, to_end = np.zeros((2, tokens + 1), np.intp)
    found = np.empty(len(starts), np.intp)
    bounds = lengths.searchsorted(np.arange(1, _MAX_TOKENS + 2)).tolist()
    for length in range(_MAX_TOKENS, 0, -1):
        span = slice(bounds[length - 1], bounds[length])
        first, end = starts[span], starts[span] + length
        before, after = from_start[first], to_end[end]
        found[span] = np.maximum(before, after)
        from_start[first] = np.maximum(before, counts[span])
        to_end[end] = np.maximum(after, counts[span])
    return found
