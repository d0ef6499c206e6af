"""A corpus's nouns and noun phrases: the terms that an open run may propose."""

from collections.abc import Iterator

import numpy as np

from indexer.arrays import Ints, best_first, distinct, group
from indexer.language.keys import extend_keys
from indexer.language.tokens import join_tokens
from indexer.language.vocabulary import name_keys
from indexer.language.word_classes import NOUN, Forms, classify, phrase_breaks, sentence_starts
from indexer.lexicons.corpus import Corpus
from indexer.wiki.knowledge_base import KnowledgeBase

MAX_CANDIDATES = 30_000
_MAX_WORDS = 3
_MIN_NOUN_SHARE = 0.4
_NAME_SHARE = 0.8  # of a word's uses inside sentences; with more capitals than that it is a name
_MIN_COHESION = 0.25  # of the uses of its rarest word, for a phrase that Wikipedia does not know
_USUAL_SPELLING = 0.15
_COMMON_NOUN = 0.3  # the share of its links in lower case
_SPAN = np.dtype(
    [("base", "u8"), ("exact", "u8"), ("start", "i4"), ("length", "i1"), ("name", "i1")]
)


def candidate_terms(corpus: Corpus, kb: KnowledgeBase | None, with_names: bool) -> list[str]:
    """Give the terms that are used often enough to judge, the most widely used first."""
    parts = [span for start, forms in corpus.stretches() for span in _spans(forms, start, corpus)]
    spans = np.concatenate([np.zeros(0, _SPAN), *parts])
    terms, firsts, uses = group(spans["base"])
    pairs = distinct(terms * len(corpus.passages) + corpus.passage_at(spans["start"]))
    spread = np.bincount(pairs // max(1, len(corpus.passages)), minlength=len(uses))
    kept = spread >= min(4, max(1, len(corpus.passages) // 50))
    kept &= uses >= (2 if len(corpus.passages) > 50 else 1)
    if not with_names and corpus.lang != "de":
        told = np.bincount(terms, spans["name"] != 0, len(uses))
        kept &= np.bincount(terms, spans["name"] > 0, len(uses)) <= _NAME_SHARE * told
    share = uses / _rarest_word_uses(corpus, spans[firsts])
    is_word = spans["length"][firsts] == 1
    is_unit = (share >= _MIN_COHESION) & (uses >= 3)
    if kb:
        is_unit = (kb.base_names.find(spans["base"][firsts]) >= 0) | (is_unit & (spread >= 8))
    kept &= np.where(is_word, share >= _MIN_NOUN_SHARE, is_unit)
    chosen = kept.nonzero()[0][best_first(spread[kept] + 0.0, MAX_CANDIDATES)]
    wanted = np.isin(terms, chosen)
    spellings = _spellings(corpus, spans[wanted], terms[wanted], uses)
    return [as_in_prose(kb, spellings[x]) if kb else spellings[x] for x in chosen.tolist()]


def _spans(forms: Forms, offset: int, corpus: Corpus) -> Iterator[Forms]:
    """Give each noun, alone and with the words of its phrase that stand before it."""
    classes, _ = classify(forms, corpus.lang)
    breaks = phrase_breaks(forms, classes, corpus.lang) | (forms["term"] == 0)
    base, exact, tied = forms["base"].copy(), forms["exact"].copy(), forms["tied"].copy()
    # 1: a capital in mid-sentence. -1: none. 0: no telling.
    is_name = np.where(forms["capital"], ~sentence_starts(forms) & ~forms["upper"], -1)
    ends = ((classes == NOUN) & ~np.append(tied[1:], False)).nonzero()[0]
    starts = ends = ends[forms["term"][ends] != 0]
    for length in range(1, _MAX_WORDS + 1):
        whole = starts[~tied[starts] & (forms["term"][starts] != 0)]
        spans = np.zeros(len(whole), _SPAN)
        for step in range(length):
            spans["base"] = extend_keys(spans["base"], base[whole + step])
            spans["exact"] = extend_keys(spans["exact"], exact[whole + step])
        spans["start"], spans["length"] = whole + offset, length
        spans["name"] = is_name[whole + length - 1]
        yield spans
        starts = starts[~breaks[starts]] - 1


def _rarest_word_uses(corpus: Corpus, spans: Forms) -> Ints:
    _, words = np.unique(corpus.forms["base"], return_inverse=True)
    uses = np.bincount(words, np.bincount(corpus.tokens, minlength=len(words)))[words]
    steps = np.minimum(np.arange(_MAX_WORDS), spans["length"][:, None] - 1)
    rarest: Ints = uses[corpus.tokens[spans["start"][:, None] + steps]].min(1)
    return rarest


def _spellings(corpus: Corpus, spans: Forms, terms: Ints, uses: Ints) -> dict[int, str]:
    """Choose the shortest of a term's usual spellings, which is its uninflected one."""
    _, firsts, counts = group(spans["exact"])
    terms, spans = terms[firsts], spans[firsts]
    usual = counts >= _USUAL_SPELLING * uses[terms]
    usual |= np.bincount(terms, usual)[terms] == 0
    best: dict[int, tuple[int, int, int, str]] = {}
    columns = (terms, counts, spans["start"], spans["length"])
    for term, count, start, length in zip(*(x[usual].tolist() for x in columns), strict=True):
        tokens = corpus.tokens[start : start + length].tolist()
        text = join_tokens([corpus.vocabulary.forms[token] for token in tokens])
        rank = (len(text), sum(map(str.isupper, text)), -count, text)
        best[term] = min(rank, best.get(term, rank))
    return {term: rank[-1] for term, rank in best.items()}


def as_in_prose(kb: KnowledgeBase, name: str) -> str:
    """Take away the capital that a common noun has only as a title or a sentence's first word."""
    if not (name[0].isupper() and name[1:].islower()):
        return name
    row = kb.base_names.row(name_keys(name, kb.lang)[1])
    return name.lower() if row >= 0 and kb.base_names.lower_share[row] >= _COMMON_NOUN else name
