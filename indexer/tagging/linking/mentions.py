"""Spotting: where documents name something that the knowledge base knows."""

from dataclasses import dataclass

import numpy as np

from indexer.arrays import Bools, Floats, Ints, find_sorted, group, run_starts, sort_with_order
from indexer.language.keys import MAX_NAME_TOKENS
from indexer.language.word_classes import ADJ, NOUN
from indexer.segments import Segments, id_pairs
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.text.short_forms import MAX_LOWER_SHARE
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.spotting import Matches, find_names

MIN_LINK_PROBABILITY = 0.002


@dataclass(slots=True)
class NameMatches:
    """One row for each place that could be read as a name, also within a longer one."""

    places: Ints  # pairs of a length and a start, in rising order
    table_rows: Ints  # its row of the exact names, or the complement of its row of the base names
    link_probability: Floats

    def find(self, starts: Ints, lengths: Ints) -> Ints:
        """Give the row of each span of tokens, or -1."""
        return find_sorted(self.places, id_pairs(lengths, starts))


@dataclass(slots=True)
class Mentions:
    """One row for each place that holds a name, in reading order."""

    starts: Ints
    lengths: Ints
    link_probability: Floats
    name: Ints  # a document's mentions with one spelling share a name, and so a sense
    # For each name:
    names: Segments  # by document
    table_rows: Ints  # as in `NameMatches`

    matches: NameMatches


def find_mentions(text: TextBatch, kb: KnowledgeBase) -> Mentions:
    """Find the longest names that could be meant as concepts."""
    matches = find_names(kb, text.forms)
    starts, lengths = matches.starts, matches.lengths
    rows, probability = _choose_table(text, kb, matches)
    # A single German word is a name only as it is spelt: "Lehrer" is not "Lehre".
    spelt = (rows >= 0) | (lengths > 1) | (text.lang != "de")
    every = NameMatches(id_pairs(lengths, starts)[spelt], rows[spelt], probability[spelt])
    last, several = starts + lengths - 1, lengths > 1
    classes, forms, owner = text.classes, text.forms, text.by_document.owner
    # Only a name, such as "The Hague", may begin with a function word.
    named = several & forms["capital"][starts] & forms["capital"][last] & (rows >= 0)
    nominal = (classes[starts] <= ADJ) & ((classes[last] == NOUN) | (classes[last] == ADJ))
    # Dates and words such as "example" have articles, but are no subject unless the title says so.
    is_stem = forms["term"] != 0
    content = np.concatenate([[0], (is_stem & (text.in_title | ~forms["vague"])).cumsum()])
    often_linked = several & (probability > 0.1)
    has_content = (content[last + 1] > content[starts]) | forms["upper"][starts]
    has_content |= often_linked & is_stem[last]
    plausible = (nominal | named | often_linked) & has_content
    plausible &= last + 1 < text.by_document.offsets[1:][owner[starts]]
    plausible &= ~text.continues_name(last)
    kept = (plausible & (probability >= MIN_LINK_PROBABILITY)).nonzero()[0]
    kept = kept[outermost(starts[kept], lengths[kept])]
    kept = kept[~_no_name_alone(text)[starts[kept]] | several[kept]]
    starts, rows = starts[kept], rows[kept]
    name, first, _ = group(id_pairs(owner[starts], rows + 2**31))
    names = text.by_document.subset(starts[first])
    return Mentions(starts, lengths[kept], probability[kept], name, names, rows[first], every)


def _choose_table(text: TextBatch, kb: KnowledgeBase, matches: Matches) -> tuple[Ints, Floats]:
    """Give each match's row, as in `NameMatches.table_rows`, and its link probability.

    The exact spelling counts where links attest it and its capitals mean something.
    """
    starts, _, exact, base = matches
    if not len(starts):
        return base, np.zeros(0)
    capital, upper = text.forms["capital"][starts], text.forms["upper"][starts]
    links = np.where(exact >= 0, kb.exact_names.link_articles[exact], -1)
    base_links = kb.base_names.link_articles[base]
    attested = (links >= 3) | (4 * links >= base_links)
    probability = kb.base_names.link_probability[base]
    lower_share = kb.base_names.lower_share[base]
    forced = ~text.running[starts] & capital & ~upper
    if text.lang != "de":
        # "Windows are open" is no software. The wiki shows which words are usually common nouns.
        common = text.terms.lower_share[text.term[starts]]
        attested &= ~(forced & (common > 0.5) & (matches.lengths == 1))
        capital = capital & ~(forced & (common > 0.5))
    else:
        alone = matches.lengths == 1  # and so already uninflected
        attested |= alone & (exact >= 0)
        probability = np.where(alone, 0, probability)
    # A lower-case "who" is not "WHO".
    probability = probability * np.where(capital, 1.0, np.minimum(1.0, 0.02 + 3 * lower_share))
    return (
        np.where(attested, exact, ~base),
        np.where(attested, kb.exact_names.link_probability[exact], probability),
    )


def _no_name_alone(text: TextBatch) -> Bools:
    """Mark the words that are no mention by themselves: short forms, and later words of a name."""
    marked = text.is_short_form.copy()
    if text.lang != "de":
        forms = text.forms
        proper = forms["capital"] & ~forms["upper"] & ~text.in_heading
        proper &= text.terms.lower_share[text.term] < MAX_LOWER_SHARE
        marked[1:] |= proper[1:] & proper[:-1] & ~text.is_short_form[:-1]
    return marked


def outermost(starts: Ints, lengths: Ints) -> Ints:
    """Give the indices of the spans that lie inside no longer one, in reading order."""
    order = sort_with_order((starts + 1) * MAX_NAME_TOKENS - lengths)[1]
    return order[run_starts(np.maximum.accumulate((starts + lengths)[order]))]
