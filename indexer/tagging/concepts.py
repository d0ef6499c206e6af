"""The concepts that a query names. Its capitals say little, and it has next to no context."""

from typing import NamedTuple

import numpy as np

from indexer.language.tokens import TOKEN, join_tokens
from indexer.language.vocabulary import token_forms
from indexer.tagging.linking.mentions import MIN_LINK_PROBABILITY, outermost
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.spotting import find_names


class NamedConcept(NamedTuple):
    concept: int
    weight: float  # how surely the words mean this concept, and are meant as a concept at all
    words: str


def named_concepts(kb: KnowledgeBase, text: str) -> list[NamedConcept]:
    """Give the commonest sense of each longest name, in the order of the text."""
    tokens = TOKEN.findall(text)
    forms = token_forms(tokens, kb.lang)
    starts, lengths, exact_rows, base_rows = find_names(kb, forms)
    content = (forms["term"] != 0) | forms["upper"]
    likely = kb.base_names.link_probability[base_rows] >= MIN_LINK_PROBABILITY
    kept = np.flatnonzero(content[starts] & content[starts + lengths - 1] & likely)
    found: dict[int, NamedConcept] = {}
    for match in kept[outermost(starts[kept], lengths[kept])].tolist():
        start, exact = starts[match], exact_rows[match]
        as_written = exact >= 0 and forms["upper"][start]
        table, row = (kb.exact_names, exact) if as_written else (kb.base_names, base_rows[match])
        if len(senses := table.senses[row]):
            commonness = table.commonness[table.senses.offsets[row]]
            weight = float(commonness * table.link_probability[row] ** 0.25)
            words = join_tokens(tokens[start : start + lengths[match]])
            found.setdefault(int(senses[0]), NamedConcept(int(senses[0]), weight, words))
    return list(found.values())
