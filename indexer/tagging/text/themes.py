"""Where a text turns to another theme.

What comes early in a text matters more. A second theme has a beginning of its own, or its words
would all count as late.
"""

from typing import NamedTuple

import numpy as np

from indexer.arrays import Floats, Ints, group_max, group_min
from indexer.segments import Segments
from indexer.tagging.text.terms import DocumentTerms

_PLACES = np.linspace(0.06, 0.94, 67)
_MANY = 40
# By place and number of uses: the chance that a term's uses fall on both sides of the place.
_STRADDLING = 1 - sum(side[:, None] ** np.arange(_MANY + 1) for side in (_PLACES, 1 - _PLACES))
_LEAST_WORDS = 200  # content words; fewer repeat too little to show a turn
_MAX_DEPTH = 3  # up to eight themes
_MAX_OVERLAP, _USUAL_WORDS = 0.42, 1200
_LEAST_SHARE = 0.55  # of the best tag's probability, for each theme's best tag


class Themes(NamedTuple):
    """One item for each written token."""

    number: Ints  # counted through the batch
    depth: Ints  # counted from the start of its theme
    extent: Ints  # the depth at which its theme ends


def find_themes(
    by_document: Segments, function_words: Ints, term: Ints, terms: DocumentTerms
) -> Themes:
    """Cut each document into themes.

    `function_words` is a running total over the written tokens, and `term` their row of `terms`.
    """
    content = terms.is_stem[term].nonzero()[0]
    words = by_document.subset(content)
    cuts = [by_document.offsets]
    for document in (words.sizes >= _LEAST_WORDS).nonzero()[0].tolist():
        own, rows = content[words.spans[document]], terms.by_document.spans[document]
        cuts.append(own[theme_starts(term[own] - rows.start, terms.idf[rows])])
    starts = np.sort(np.concatenate(cuts))
    number = np.arange(len(starts) - 1).repeat(starts[1:] - starts[:-1])
    bounds = np.concatenate([[0], function_words])[starts]
    return Themes(number, function_words - bounds[number], (bounds[1:] - bounds[:-1])[number])


def lift_weak_themes(probabilities: Floats, theme: Ints, by_document: Segments) -> Floats:
    """Scale up the probabilities of a theme's phrases, if none would be among the best."""
    of_theme = group_max(theme, probabilities, theme.max(initial=0) + 1)[theme]
    of_document = by_document.max(probabilities)[by_document.owner]
    lifted: Floats = probabilities * np.maximum(1, _LEAST_SHARE * of_document / (of_theme + 1e-9))
    return lifted


def theme_starts(terms: Ints, idf: Floats, depth: int = _MAX_DEPTH) -> list[int]:
    """Give the places in a run of terms at which the vocabulary changes."""
    if not depth or len(terms) < _LEAST_WORDS:
        return []
    place, overlap = least_overlap(terms, idf)
    # The parts of any long text differ, so there the change must be sharper.
    if overlap > _MAX_OVERLAP * min(1, _USUAL_WORDS / len(terms)):
        return []
    before = theme_starts(terms[:place], idf, depth - 1)
    after = theme_starts(terms[place:], idf, depth - 1)
    return [*before, place, *(place + start for start in after)]


def least_overlap(terms: Ints, idf: Floats) -> tuple[int, float]:
    """Find the cut that the fewest terms straddle, as a share of those that would by chance."""
    count, sizes = len(terms), np.bincount(terms)
    used, at = sizes.nonzero()[0], np.arange(len(terms))
    first = group_min(terms, at, len(sizes))[used]
    last = count - 1 - group_min(terms, at[::-1].copy(), len(sizes))[used]
    weights = idf[used] ** 2 * np.log(sizes[used])
    opened = np.bincount(first, weights, count) - np.bincount(last, weights, count)
    places = (_PLACES * count).astype(int)
    by_chance = _STRADDLING @ np.bincount(np.minimum(sizes[used], _MANY), weights, _MANY + 1)
    overlap = (opened.cumsum()[places - 1] + 0.5) / (by_chance + 0.5)
    return int(places[overlap.argmin()]), float(overlap.min())
