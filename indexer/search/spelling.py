"""'Did you mean': a word of the collection that is one slip away from a word that it lacks."""

from collections.abc import Sequence
from difflib import get_close_matches
from string import ascii_lowercase

from indexer.engine.protocol import Index
from indexer.engine.queries import Search, Terms
from indexer.language.search_terms import analysis_of, plain_spelling, terms_for, word_terms
from indexer.language.tokens import WORD
from indexer.search.hits import fields_for
from indexer.search.matching import scope_of
from indexer.search.occurrences import Haystack
from indexer.search.query_terms import QueryTerms, Word
from indexer.search.request import SearchRequest
from indexer.store.records import text_of
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.term_weights import TermWeights

_MAX_WORDS, _MAX_CORRECTIONS = 8, 3
_MIN_LENGTH, _MAX_LENGTH = 4, 30
# A word that this many Wikipedia articles use is spelled right, even if the collection lacks it.
_ESTABLISHED = 20


def did_you_mean(
    index: Index,
    request: SearchRequest,
    text: str,
    readings: Sequence[QueryTerms],
    wikis: Sequence[KnowledgeBase],
) -> str | None:
    analyses = [reading.analysis for reading in readings]
    wanted = (word.text for reading in readings for word in (*reading.words, *reading.phrases))
    words = list(dict.fromkeys(WORD.findall(" ".join(wanted))))
    if len(words) > _MAX_WORDS:
        return None
    doubtful = [word for word in words if _is_doubtful(word, wikis)]
    missing = _missing(index, scope_of(request).words, doubtful, analyses)[:_MAX_CORRECTIONS]
    better = {
        word: found for word in missing if (found := _correct(index, request, word, analyses))
    }
    return WORD.sub(lambda word: better.get(word[0], word[0]), text) if better else None


def _is_doubtful(word: str, wikis: Sequence[KnowledgeBase]) -> bool:
    if not (word.isalpha() and _MIN_LENGTH <= len(word) <= _MAX_LENGTH):
        return False
    return not any(
        term >= 0 and kb.terms.article_frequency[term] >= _ESTABLISHED
        for kb in wikis
        for term in TermWeights(word, kb.lang, kb).ids
    )


def _missing(index: Index, field: str, words: list[str], analyses: list[str]) -> list[str]:
    if not words:
        return []
    pairs = [(word, terms_for(analysis)[word]) for word in words for analysis in analyses]
    counts = index.document_frequencies(field, [term for _, term in pairs])
    held = {word for (word, _), count in zip(pairs, counts, strict=True) if count}
    return [word for word in words if word not in held]


def _correct(index: Index, request: SearchRequest, word: str, analyses: list[str]) -> str | None:
    """The index knows only stems, so the commonest one's spelling is read from a document."""
    field = scope_of(request).words
    slips = _one_slip_away(plain_spelling(word))
    terms = sorted({word_terms(slip, analysis) for slip in slips for analysis in analyses})
    count, term = max(zip(index.document_frequencies(field, terms), terms, strict=True))
    search = Search(Terms(field, [term], [1.0]), 3, fields=fields_for(request), count=False)
    spellings: set[str] = set()
    for hit in index.search(search).hits if count else ():
        summary = hit.record["summary"]
        rest = text_of(hit.record) if request.full_text else summary["labels"]
        text = f"{summary['title']}\n{rest}"
        spans = Haystack(text, analysis_of(summary["lang"])).find(Word(term, [term]), 20)
        spellings.update(text[start:end].lower() for start, end in spans)
    closest = get_close_matches(word.lower(), sorted(spellings), n=1, cutoff=0.7)
    return (closest[0].capitalize() if word.istitle() else closest[0]) if closest else None


def _one_slip_away(word: str) -> set[str]:
    letters = {*ascii_lowercase, *word}
    slips = set()
    for cut in range(len(word) + 1):
        front, back = word[:cut], word[cut:]
        slips |= {front + back[1:], front + back[1:2] + back[:1] + back[2:]}
        slips.update(front + letter + rest for letter in letters for rest in (back, back[1:]))
    return slips - {word}
