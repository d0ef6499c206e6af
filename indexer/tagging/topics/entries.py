"""Which documents open as an encyclopaedia's entries do: "Ada Lovelace was a mathematician".

Such a text belongs under the kinds of thing that it describes; any other under its subjects.
"""

import numpy as np

from indexer.arrays import Bools, Ints, group_min, ranges
from indexer.language.keys import word_key
from indexer.segments import Segments
from indexer.tagging.text.batch import TextBatch

_VERBS = {"en": "is are was were refers", "de": "ist sind war waren bezeichnet"}
_AFTER_VERBS = {"en": "a an the one to any", "de": "ein eine einer eines der die das"}
_FIRST_SENTENCE, _FIRST_WORDS = 70, 4  # tokens, at most


def opens_as_entry(text: TextBatch) -> Bools:
    """Mark the documents whose text starts by naming the title, and goes on to define it."""
    tokens, terms, forms = text.by_document, text.terms, text.forms
    titled = (text.in_title & ~text.implied).nonzero()[0]
    title_sizes = np.bincount(tokens.owner[titled], minlength=tokens.count)
    opening = Segments.of_sizes((text.lengths - title_sizes - 1).clip(0, _FIRST_SENTENCE))
    at = ranges(tokens.offsets[:-1] + title_sizes, opening.sizes)

    def is_among(rows: Ints, words: dict[str, str]) -> Bools:
        keys = np.array(list(map(word_key, words.get(text.lang, "").split())), np.uint64)
        return np.isin(forms["exact"][rows], keys)

    defines = is_among(at, _VERBS) & is_among(at + 1, _AFTER_VERBS)
    verb = group_min(opening.owner[defines], opening.ranks[defines], tokens.count)
    subject = (opening.ranks < verb[opening.owner]) & (verb < _FIRST_SENTENCE)[opening.owner]
    in_title, named = np.zeros((2, len(terms.ids)), bool)
    in_title[text.term[titled]] = named[text.term[at[subject]]] = True
    in_title &= terms.is_stem
    wanted, found = terms.by_document.sum(in_title), terms.by_document.sum(in_title & named)
    starts_so = opening.sum(in_title[text.term[at]] & (opening.ranks < _FIRST_WORDS)) > 0
    # A person's entry may start with another name than the one that they are known by.
    starts_so |= opening.sum(forms["capital"][at] & (opening.ranks < 2)) == 2
    is_entry: Bools = starts_so & (2 * found >= wanted.clip(1)) & (wanted - found < 2)
    return is_entry
