"""A query as it reads in one language: its content words, their terms and the topics they name."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from indexer.language.search_terms import STEMMED_LANGUAGES, terms_for
from indexer.language.stopwords import stop_words
from indexer.language.tokens import WORD, fold
from indexer.search.parsing import ParsedQuery, Words
from indexer.search.topics import Topic
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.term_weights import TermWeights

# A query of more content words is a question or a text, and no document need hold them all.
MAX_SHORT_WORDS = 4
MAX_WORDS = 64
_MAX_PAIRS = 12
# Function words of English or German that mean something in the other language.
_HOMOGRAPHS = frozenset(
    {"bin", "den", "die", "dies", "falls", "fast", "hat", "man", "nun", "war", "not", "these"}
)


@dataclass(slots=True)
class Word:
    text: str  # as the reader first wrote it
    terms: list[str]  # several for a word such as "O'Neill", which is then a phrase
    count: int = 1

    def names(self, topic: Topic) -> bool:
        return topic.words.issuperset(map(fold, WORD.findall(self.text)))


@dataclass(slots=True)
class QueryTerms:
    analysis: str
    words: list[Word]
    phrases: list[Word]
    excluded: list[Word]
    topics: list[Topic]
    pairs: list[tuple[str, str]]  # the terms of content words that stand side by side

    @property
    def is_short(self) -> bool:
        return len(self.words) <= MAX_SHORT_WORDS


def read_query(
    query: ParsedQuery, analysis: str, topics: Sequence[Topic], kb: KnowledgeBase | None
) -> QueryTerms:
    words = _content_words(query, analysis)
    if len(words) > MAX_WORDS:
        best = TermWeights(query.text, analysis, kb).best_words(MAX_WORDS)
        words = [word for word in words if word.text in best] or words[:MAX_WORDS]
    phrases = _phrases(query.phrases, analysis)
    # "To be or not to be" has no other words to go by.
    if not (words or phrases or topics):
        words = _phrases([query.words[:MAX_WORDS]], analysis)
    excluded = _phrases(query.excluded, analysis)
    topics = [topic for topic in topics if topic.applies_to(analysis)]
    return QueryTerms(analysis, words, phrases, excluded, topics, _pairs(query, words, analysis))


def _pairs(query: ParsedQuery, words: list[Word], analysis: str) -> list[tuple[str, str]]:
    """Give the pairs that the query repeats most, then its first ones."""
    content = {term for word in words for term in word.terms}
    in_order = terms_for(analysis).of_words(query.words).split()
    counts = Counter(pair for pair in pairwise(in_order) if content.issuperset(pair))
    return [pair for pair, _ in counts.most_common(_MAX_PAIRS)]


def _content_words(query: ParsedQuery, analysis: str) -> list[Word]:
    terms, ignored = terms_for(analysis), _ignored_words(analysis)
    acronyms_show = not query.text.isupper()
    words: dict[str, Word] = {}
    for text, count in Counter(query.words).items():
        is_acronym = acronyms_show and len(text) > 1 and text.isupper()
        if text in ("AND", "OR", "NOT") or (fold(text) in ignored and not is_acronym):
            continue
        pieces = terms[text].split()
        if len(pieces) > MAX_SHORT_WORDS:  # a sentence in a script without spaces
            for piece in pieces:
                words.setdefault(piece, Word(piece, [piece], 0)).count += count
        elif pieces:
            words.setdefault(terms[text], Word(text, pieces, 0)).count += count
    return list(words.values())


@cache
def _ignored_words(analysis: str) -> frozenset[str]:
    """Give the function words of both languages, since a query in one finds texts in the other."""
    both = frozenset().union(*map(stop_words, STEMMED_LANGUAGES))
    return both - _HOMOGRAPHS | stop_words(analysis)


def _phrases(phrases: Sequence[Words], analysis: str) -> list[Word]:
    analysed = {terms_for(analysis).of_words(words): " ".join(words) for words in phrases}
    return [Word(text, terms.split()) for terms, text in analysed.items() if terms.strip()]
