"""Choosing each document's tags among its scored phrases."""

from dataclasses import dataclass

import numpy as np

from indexer.arrays import Bools, Floats, Ints, group, group_min, ranges, sort_with_order
from indexer.segments import Segments, distinct_ids, id_pairs
from indexer.tagging.keyphrases.candidates import Phrases
from indexer.tagging.text.batch import TextBatch

_CONSIDERED = 4  # times the number wanted
# A phrase that a better tag contains, or that contains one, says less that is new.
_PART_DISCOUNT, _EXTENSION_DISCOUNT = 0.6, 0.85


@dataclass(slots=True)
class ChosenTags:
    """One row for each tag, a document's best first."""

    by_document: Segments
    phrase: Ints  # its row of `Phrases`
    concept: Ints  # its row of `Concepts`, or -1
    probabilities: Floats
    # For each distinct stem of each tag:
    stems: Segments  # by tag
    term: Ints  # its row of `DocumentTerms`
    repeats: Ints  # how often the tag holds it


def choose_tags(text: TextBatch, phrases: Phrases, probabilities: Floats, limit: int) -> ChosenTags:
    """Take the likeliest phrases. Of those with the same stems or concept, the best is enough."""
    is_accident = phrases.is_broken & (phrases.counts == 1) & (phrases.concept < 0)
    probabilities = probabilities * ~is_accident
    rows = phrases.by_document.best_positive(probabilities, _CONSIDERED * limit)
    lengths, concept = phrases.lengths[rows], phrases.concept[rows]
    words = text.term[ranges(phrases.starts[rows], lengths)]
    has_stem = text.terms.is_stem[words]
    stems, term, stem_of_word = distinct_ids(
        np.arange(len(rows)).repeat(lengths)[has_stem], words[has_stem], len(rows)
    )
    worse, better, shared = _overlaps(stems, term)
    is_part, is_extension = shared == stems.sizes[worse], shared == stems.sizes[better]
    same = is_part & is_extension
    # A part that is never used without the rest, as "Open" of "Open Access", adds nothing to it.
    counts, is_bound = phrases.counts[rows], phrases.total(phrases.whole)[rows] == 0
    first = phrases.starts[rows]
    is_name = text.forms["capital"][first] & ~text.forms["is_listed"][first] & (lengths == 1)
    is_name &= text.running[first] | (text.lang == "de")
    same |= is_part & is_bound[worse] & (is_name[worse] | (counts[worse] <= counts[better]))
    is_term = ((concept >= 0) | (counts > 1))[worse] & (counts[better] <= counts[worse])
    fragments = better[is_extension & ~same & is_bound[better] & (is_term | is_name[better])]
    kept = _without_repeats(worse[same], better[same], concept, fragments)
    discounts = np.ones(len(rows))
    discounts[worse[is_extension & kept[better]]] = _EXTENSION_DISCOUNT
    discounts[worse[is_part & kept[better]]] = _PART_DISCOUNT
    scores, candidates = probabilities[rows] * discounts * kept, phrases.by_document.subset(rows)
    chosen = candidates.best_positive(scores, limit)
    tag, at = stems.rows_of(chosen)
    return ChosenTags(
        by_document=candidates.subset(chosen),
        phrase=rows[chosen],
        concept=concept[chosen],
        probabilities=scores[chosen],
        stems=Segments(tag, len(chosen)),
        term=term[at],
        repeats=np.bincount(stem_of_word)[at],
    )


def _overlaps(stems: Segments, term: Ints) -> tuple[Ints, Ints, Ints]:
    """Give each two candidates that share stems: the later, the earlier, and how many stems."""
    ordered, order = sort_with_order(term)
    candidate, first = stems.owner[order], ordered.searchsorted(ordered)
    before = np.arange(len(order)) - first
    later, earlier = candidate.repeat(before), candidate[ranges(first, before)]
    _, pair, shared = group(id_pairs(later, earlier))
    return later[pair], earlier[pair], shared


def _without_repeats(later: Ints, earlier: Ints, concept: Ints, dropped: Ints) -> Bools:
    """Mark the candidates that repeat no earlier marked one, as a given pair or by concept.

    Those in `dropped` are never marked.
    """
    kept, named = np.ones(len(concept), bool), (concept >= 0).nonzero()[0]
    while True:  # a dropped candidate blocks no other, which takes a round or two to settle
        blocking, settled = named[kept[named]], np.ones(len(concept), bool)
        first = group_min(concept[blocking], blocking, concept.max(initial=0) + 1)
        settled[named] = first[concept[named]] >= named
        settled[dropped] = False
        settled[later[kept[earlier]]] = False
        if (settled == kept).all():
            return kept
        kept = settled
