"""Words that stand for longer phrases: abbreviations and surnames."""

from typing import NamedTuple

import numpy as np

from indexer.arrays import Ints, find_sorted, group, ranges
from indexer.language.keys import word_key
from indexer.language.vocabulary import Vocabulary
from indexer.language.word_classes import Forms
from indexer.segments import Segments, hash_pairs
from indexer.tagging.text.terms import term_column
from indexer.wiki.knowledge_base import KnowledgeBase

_MAX_ABBREVIATION = 8
_OPENING_BRACKET = word_key("(")
MAX_LOWER_SHARE = 0.25  # above this a word is a common noun, as in "National Park"


class WrittenTokens(NamedTuple):
    """A batch's tokens before the implied ones are added."""

    by_document: Segments
    numbers: Ints
    forms: Forms
    vocabulary: Vocabulary


class Expansions(NamedTuple):
    """Phrases that written tokens imply. Later stages read them as part of the text."""

    sources: Ints  # the written token that implies each phrase
    lengths: Ints
    numbers: Ints  # of the tokens of all phrases, end to end

    @staticmethod
    def none() -> "Expansions":
        return Expansions(*np.zeros((3, 0), np.intp))

    @staticmethod
    def joined(first: "Expansions", second: "Expansions") -> "Expansions":
        return Expansions(*map(np.concatenate, zip(first, second, strict=True)))


def abbreviations(written: WrittenTokens) -> Expansions:
    """Expand each use of an abbreviation that its document defines as "long form (LF)"."""
    forms, owner, spellings = written.forms, written.by_document.owner, written.vocabulary.forms
    word, exact = forms["word"], forms["exact"]
    bracketed = ((exact[:-2] == _OPENING_BRACKET) & word[1:-1] & ~word[2:]).nonzero()[0]
    definitions: list[tuple[int, int, int]] = []  # a key, and the long form's end and length
    for at, number in zip(bracketed.tolist(), written.numbers[bracketed + 1].tolist(), strict=True):
        short = spellings[number].removesuffix("s")
        if len(short) <= _MAX_ABBREVIATION and not short[1:].islower():
            before = written.numbers[max(0, at - 2 * len(short) - 1) : at].tolist()
            if length := _long_form_length(short.lower(), [spellings[it] for it in before]):
                keys = int(exact[at + 1]), word_key(short), word_key(short + "s")
                definitions += [(key, at, length) for key in keys]
    if not definitions:
        return Expansions.none()
    table = np.array(definitions, np.uint64)
    ends, lengths = table[:, 1:].T.astype(np.intp)
    defined = hash_pairs(owner[ends], table[:, 0])
    first = group(defined)[1]
    found = find_sorted(defined[first], hash_pairs(owner, exact))
    uses = (found >= 0).nonzero()[0]
    ends, lengths = ends[first[found[uses]]], lengths[first[found[uses]]]
    return Expansions(uses, lengths, written.numbers[ranges(ends - lengths, lengths)])


def _long_form_length(short: str, before: list[str]) -> int:
    """Count the fewest last words that hold the letters in order and begin with the first; or 0."""
    if len(short) < 2 or not short.isalpha():
        return 0
    for start in range(len(before) - 1, -1, -1):
        word = before[start]
        if not word[-1].isalnum():
            return 0
        letters = iter("".join(before[start:]).lower())
        if word[0].lower() == short[0] and all(letter in letters for letter in short):
            initials = {part.lstrip("-")[0].lower() for part in before[start:]}
            if len(before) - start > 1 and 2 * len(initials & set(short)) > len(set(short)):
                return len(before) - start
            if len(before) - start == 1 and len(word) > 4 * len(short):
                return 1
    return 0


def surnames(written: WrittenTokens, kb: KnowledgeBase) -> Expansions:
    """Expand a lone "Curie" to the "Marie Curie" that its document named before."""
    forms, owner = written.forms, written.by_document.owner
    capital = forms["capital"] & ~forms["stop"] & ~forms["upper"]
    proper = capital & ~forms["tied"]
    at = proper.nonzero()[0]
    lower_share = term_column(kb.terms.lower_share, kb.terms.find(forms["term"][at]), 0.0)
    proper[at] = lower_share < MAX_LOWER_SHARE
    ends_name = proper[1:-1] & ~capital[2:]
    full = (ends_name & proper[:-2]).nonzero()[0] + 1
    if not len(full):
        return Expansions.none()
    lone = (ends_name & ~capital[:-2]).nonzero()[0] + 1
    names = hash_pairs(owner[full], forms["base"][full])
    first = group(names)[1]
    found = find_sorted(names[first], hash_pairs(owner[lone], forms["base"][lone]))
    named = full[first[found]]
    kept = (found >= 0) & (named < lone)
    lengths = np.full(np.count_nonzero(kept), 2)
    return Expansions(lone[kept], lengths, written.numbers[ranges(named[kept] - 1, lengths)])
