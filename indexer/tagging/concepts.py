"""The concepts that a query names. Its capitals say little, and it has next to no context.

A query has so few words that looking each one up is quicker than the arrays of `spotting`.
"""

from functools import lru_cache
from typing import NamedTuple

from indexer.language.keys import MAX_NAME_TOKENS, phrase_key, word_key
from indexer.language.stopwords import stop_words
from indexer.language.tokens import TOKEN, base_form, exact_form, fold_exact, is_term, join_tokens
from indexer.tagging.linking.mentions import MIN_LINK_PROBABILITY
from indexer.wiki.knowledge_base import KnowledgeBase

_CACHED = 20_000


class NamedConcept(NamedTuple):
    concept: int
    weight: float  # how surely the words mean this concept, and are meant as a concept at all
    words: str


class _Form(NamedTuple):
    exact: int
    base: int
    is_upper: bool
    is_content: bool


def named_concepts(kb: KnowledgeBase, text: str) -> list[NamedConcept]:
    """Give the commonest sense of each longest name, in the order of the text."""
    tokens = TOKEN.findall(text)
    forms = [_form(token, kb.lang) for token in tokens]
    found: dict[int, NamedConcept] = {}
    covered = 0
    for start, first in enumerate(forms):
        if not first.is_content:
            continue
        length, row = _longest_name(kb, forms[start : start + MAX_NAME_TOKENS])
        if not length or start + length <= covered:
            continue
        table, covered = kb.base_names, start + length
        if first.is_upper:
            exact = kb.exact_names.row(phrase_key([x.exact for x in forms[start:covered]]))
            table, row = (kb.exact_names, exact) if exact >= 0 else (table, row)
        if len(senses := table.senses[row]) and (concept := int(senses[0])) not in found:
            commonness = table.commonness[table.senses.offsets[row]]
            weight = float(commonness * table.link_probability[row] ** 0.25)
            found[concept] = NamedConcept(concept, weight, join_tokens(tokens[start:covered]))
    return list(found.values())


def _longest_name(kb: KnowledgeBase, forms: list[_Form]) -> tuple[int, int]:
    """Give the length and the row of the longest likely name that these tokens begin with."""
    longest, key = (0, -1), 0
    for length, last in enumerate(forms, 1):
        row, goes_on = _looked_up(kb, key := phrase_key([key, last.base]))
        if row >= 0 and last.is_content:
            longest = length, row
        if not goes_on:
            break
    return longest


@lru_cache(_CACHED)
def _looked_up(kb: KnowledgeBase, key: int) -> tuple[int, bool]:
    """Give a likely name's row or -1, and whether a longer name begins so."""
    row = kb.base_names.row(key)
    is_likely = row >= 0 and kb.base_names.link_probability[row] >= MIN_LINK_PROBABILITY
    return row if is_likely else -1, kb.name_prefixes.row(key) >= 0


@lru_cache(_CACHED)
def _form(token: str, lang: str) -> _Form:
    folded = fold_exact(exact := exact_form(token))
    is_upper = len(exact) > 1 and exact.isupper()
    is_content = is_upper or is_term(folded, stop_words(lang))
    return _Form(word_key(exact), word_key(base_form(folded, lang)), is_upper, is_content)
