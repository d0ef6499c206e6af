"""'Did you mean': a word of the collection that is one slip away from a word that it lacks."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from string import ascii_lowercase

from indexer.engine.protocol import Index
from indexer.engine.queries import Bool, OneOf, Search
from indexer.language.search_terms import plain_spelling
from indexer.language.stopwords import stop_words
from indexer.language.tokens import WORD
from indexer.search.matching import holding
from indexer.search.query_terms import QueryTerms, Word
from indexer.search.related_words import articles_using
from indexer.search.scope import Scope
from indexer.wiki.knowledge_base import KnowledgeBase

_MAX_WORDS, _MAX_CORRECTIONS, _CHECKED = 8, 3, 5
_MIN_LENGTH, _MAX_LENGTH = 4, 30
# A word that this many Wikipedia articles use is spelled right, even if the collection lacks it,
# unless the word that it may stand for is this many times as common there.
_ESTABLISHED, _FAR_COMMONER = 20, 20
_LETTERS = ascii_lowercase + "äöüßé"


def did_you_mean(
    index: Index,
    scope: Scope,
    text: str,
    readings: Sequence[QueryTerms],
    wikis: Sequence[KnowledgeBase],
) -> str | None:
    wanted = (x.text for it in readings for x in it.wanted if not x.is_prefix and x.field != "id")
    words = list(dict.fromkeys(WORD.findall(" ".join(wanted))))
    if len(words) > _MAX_WORDS:
        return None
    stops = frozenset().union(*(stop_words(reading.analysis) for reading in readings))
    words = [x for x in words if x.lower() not in stops]
    words = [x for x in words if x.isalpha() and _MIN_LENGTH <= len(x) <= _MAX_LENGTH]
    doubtful = [word for word in words if _use(word, wikis) < _ESTABLISHED * _FAR_COMMONER]
    better = {}
    for word in _missing(index, scope, doubtful, readings)[:_MAX_CORRECTIONS]:
        use = _use(word, wikis)
        for found in _corrections(index, scope, word.lower()):
            if use < _ESTABLISHED or _use(found, wikis) > _FAR_COMMONER * use:
                better[word] = found.capitalize() if word.istitle() else found
                break
    return WORD.sub(lambda word: better.get(word[0], word[0]), text) if better else None


def _use(word: str, wikis: Sequence[KnowledgeBase]) -> int:
    return max((articles_using(kb, word.lower()) for kb in wikis), default=0)


def _missing(
    index: Index, scope: Scope, words: list[str], readings: Sequence[QueryTerms]
) -> list[str]:
    def search(word: str) -> Search:
        branches = [
            Bool(
                filter=[holding(Word.of(word, x.analysis), scope), OneOf("analysis", [x.analysis])]
            )
            for x in readings
        ]
        return Search(Bool(should=branches), 0)

    answers = index.search_many(list(map(search, words))) if words else []
    return [word for word, answer in zip(words, answers, strict=True) if not answer.total]


def _corrections(index: Index, scope: Scope, word: str) -> list[str]:
    """Give the collection's words that are one slip away, or whose plural is, the best first."""
    slips = sorted(_one_slip_away(word))
    for ending in ("", "s"):
        tried = list(product(slips, scope.spellings))
        terms = [mark + slip + ending for slip, mark in tried]
        held = Counter[str]()
        for (slip, _), count in zip(
            tried, index.document_frequencies("spellings", terms), strict=True
        ):
            if count:
                held[slip] += count
        if not held:
            continue
        # Those counts may include documents that were removed.
        best = [slip for slip, _ in held.most_common(_CHECKED)]
        queries = (
            OneOf("spellings", [x + slip + ending for x in scope.spellings]) for slip in best
        )
        answers = index.search_many([Search(query, 0) for query in queries])
        living = {slip: x.total for slip, x in zip(best, answers, strict=True) if x.total}
        # The first letter is seldom the wrong one. Of equals, the one with its accents is meant.
        return sorted(
            living, key=lambda x: (x[0] != word[0], -living[x], x == plain_spelling(x), x)
        )
    return []


def _one_slip_away(word: str) -> set[str]:
    letters = {*_LETTERS, *word}
    slips = set()
    for cut in range(len(word) + 1):
        front, back = word[:cut], word[cut:]
        slips |= {front + back[1:], front + back[1:2] + back[:1] + back[2:]}
        slips.update(front + letter + rest for letter in letters for rest in (back, back[1:]))
    return slips - {word}
