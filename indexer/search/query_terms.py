"""A query as it reads in one language: its content words, their terms and the topics they name."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from indexer.labels.wikipedia import crosses_languages
from indexer.language.search_terms import (
    HYPHENATED,
    NEUTRAL,
    bare_spelling,
    terms_for,
    without_hyphens,
)
from indexer.language.stopwords import FUNCTION_WORDS, stop_words
from indexer.language.tokens import WORD, fold
from indexer.search.parsing import OPERATORS, Condition, ParsedQuery, Text, texts_in
from indexer.search.related_words import cognate, compound_parts
from indexer.search.topics import Topic
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.term_weights import telling_words

# A query of more content words is a question or a text, and no document need hold them all.
MAX_SHORT_WORDS = 4
MAX_WORDS = 64
_MAX_PAIRS = 8
# Function words of English or German that mean something in the other language.
_HOMOGRAPHS = frozenset(
    {"bin", "den", "die", "dies", "falls", "fast", "hat", "man", "nun", "war", "not", "these"}
)
# Pieces that mean nothing apart: "e-mail", "COVID-19", an ISBN or a DOI.
_TIED = re.compile(r"\W*(?:(?=\S*\d)\w+(?:[-‐‑/.:()]+\w+)+|\w[-‐‑]\w+|\w+[-‐‑]\w)\W*")
_OTHER_LANGUAGE = {"en": "de", "de": "en"}

Wikis = Mapping[str, KnowledgeBase]


@dataclass(slots=True)
class Word:
    text: str  # as the reader first wrote it
    terms: list[str]  # several for a phrase, or a word such as "O'Neill"
    count: int = 1
    field: str = ""  # as in the query, such as "title"
    is_prefix: bool = False
    variants: Sequence["Word"] = ()  # other spellings, which do as well
    parts: Sequence["Word"] = ()  # of a compound, which make a near miss
    topics: Sequence[Topic] = ()  # that it names, alone or with its neighbours

    @classmethod
    def of(cls, text: str, analysis: str) -> "Word":
        return cls(text, terms_for(analysis).of_text(text).split()[:MAX_WORDS])


@dataclass(slots=True)
class QueryTerms:
    analysis: str
    words: list[Word]  # of the free text
    topics: list[Topic]  # that the hits are wanted to have
    pairs: list[tuple[str, str]]  # the terms of content words that stand side by side
    conditions: Sequence[Condition] = ()
    words_of: dict[Text, list[Word]] = field(default_factory=dict)  # for each text in those
    wanted: list[Word] = field(default_factory=list)  # all words that are not excluded

    @property
    def is_short(self) -> bool:
        return len(self.words) <= MAX_SHORT_WORDS


def read_query(
    query: ParsedQuery,
    analysis: str,
    topics: Mapping[str, Sequence[Topic]],
    wikis: Wikis,
    max_words: int = MAX_WORDS,
) -> QueryTerms:
    """`topics` are those that the free text and the conditions' texts name, by that text."""

    def named_by(text: str) -> list[Topic]:
        return [topic for topic in topics.get(text, ()) if topic.applies_to(analysis)]

    free, named = query.free_text, named_by(query.free_text)
    words = _content_words(free, analysis)
    if len(words) > max_words:
        best = telling_words(free, analysis, wikis.get(analysis), max_words)
        words = ([word for word in words if word.text in best] or words)[:max_words]
    if not (words or topics.get(free) or any(x for _, x in texts_in(query.conditions))):
        words = _phrase(free, analysis)  # "To be or not to be" has no other words to go by
    _add_alternatives(words, named if len(words) <= MAX_SHORT_WORDS else (), analysis, wikis)
    reading = QueryTerms(analysis, words, named, _pairs(free, words, analysis), query.conditions)
    reading.wanted += words
    for text, is_wanted in texts_in(query.conditions):
        own = reading.words_of[text] = _words_of(text, analysis)
        named = named_by(text.text) if names_topics(text) else []
        if text.field == "subject":  # only a label's whole name counts there
            named = [topic for topic in named if all(_names(word, topic) for word in own)]
        if text.kind == "words" and text.field != "author":
            _add_alternatives(own, named, analysis, wikis)
        elif named:
            own[0].topics = named
        if is_wanted:
            reading.wanted += own
            reading.topics += named
    return reading


def names_topics(text: Text) -> bool:
    """A phrase asks for those very words, unless it is a subject's label."""
    return text.kind != "prefix" if text.field == "subject" else text == Text(text.text)


def is_short(text: str) -> bool:
    """Tell roughly, and for all languages, whether a text has few content words."""
    return len(set(text[:1000].lower().split()) - _ignored_words("en")) <= MAX_SHORT_WORDS


def _words_of(text: Text, analysis: str) -> list[Word]:
    if text.field == "author":
        analysis = NEUTRAL
    words = _content_words(text.text, analysis) if text.kind == "words" else []
    words = words[:MAX_WORDS] or _phrase(text.text, analysis)
    for word in words:
        word.field, word.is_prefix = text.field, text.kind == "prefix"
    return words


def _phrase(text: str, analysis: str) -> list[Word]:
    word = Word.of(text, analysis)
    word.variants = _variants(word, [without_hyphens(text), bare_spelling(text)], analysis)
    return [word] if word.terms else []


def _variants(word: Word, spellings: Sequence[str], analysis: str) -> list[Word]:
    others = (Word.of(text, analysis) for text in dict.fromkeys(spellings) if text != word.text)
    return [other for other in others if other.terms and other.terms != word.terms]


def _content_words(text: str, analysis: str) -> list[Word]:
    terms, ignored = terms_for(analysis), _ignored_words(analysis)
    acronyms_show = not text.isupper()
    words: dict[str, Word] = {}
    for written, joined in _written_words(text):
        if not WORD.fullmatch(written):
            found = _phrase(written, analysis)
        elif written in OPERATORS or (
            fold(written) in ignored
            and not (acronyms_show and len(written) > 1 and written.isupper())
        ):
            continue
        elif len(pieces := terms[written].split()) > MAX_SHORT_WORDS:  # a script without spaces
            found = [Word(piece, [piece]) for piece in pieces]
        else:
            found = [Word(written, pieces)] if pieces else []
            if found and (joined or not written.isascii()):
                spellings = [joined or written, bare_spelling(written)]
                found[0].variants = _variants(found[0], spellings, analysis)
        for word in found:
            known = words.setdefault(" ".join(word.terms), word)
            known.count += known is not word
    return list(words.values())


def _written_words(text: str) -> Iterator[tuple[str, str]]:
    """Yield each word, and what it makes with those that hyphens tie it to."""
    for chunk in text.split():
        if chunk.isalpha():
            yield chunk, ""
        elif len(words := WORD.findall(chunk)) > 1 and _TIED.fullmatch(chunk):
            yield chunk[chunk.index(words[0]) : chunk.rindex(words[-1]) + len(words[-1])], ""
        else:
            run = HYPHENATED.search(chunk) if words[1:] else None
            yield from ((x, without_hyphens(run[0]) if run and x in run[0] else "") for x in words)


def _add_alternatives(
    words: list[Word], topics: Sequence[Topic], analysis: str, wikis: Wikis
) -> None:
    """Give each word its topics, its cognate in this language, and its parts."""
    own, german = wikis.get(analysis), wikis.get("de")
    other = wikis.get(_OTHER_LANGUAGE.get(analysis, ""))

    def translated(text: str) -> list[str]:
        return [found] if own and other and (found := cognate(other, own, text)) else []

    for word in words:
        word.topics = [topic for topic in topics if _names(word, topic)]
        if not word.text.isalpha():
            continue
        # Wikipedia's own link between the languages is surer than a likeness of spelling.
        is_linked = any(crosses_languages(topic.id) for topic in word.topics)
        if not is_linked and (alike := translated(word.text.lower())):
            word.variants = [*word.variants, *_variants(word, alike, analysis)]
        if german and (analysis == "de" or (other and len(words) <= MAX_SHORT_WORDS)):
            parts = compound_parts(german, word.text.lower())
            spellings = parts if analysis == "de" else [x for it in parts for x in translated(it)]
            word.parts = _variants(word, spellings, analysis)


def _names(word: Word, topic: Topic) -> bool:
    return topic.words.issuperset(map(fold, WORD.findall(word.text)))


def _pairs(text: str, words: list[Word], analysis: str) -> list[tuple[str, str]]:
    """Give the pairs that the query repeats most, then its first ones."""
    if len(content := {term for word in words for term in word.terms}) < 2:
        return []
    in_order = terms_for(analysis).of_text(text).split()
    counts = Counter(pair for pair in pairwise(in_order) if content.issuperset(pair))
    return [pair for pair, _ in counts.most_common(_MAX_PAIRS)]


@cache
def _ignored_words(analysis: str) -> frozenset[str]:
    """Give the function words of both languages, since a query in one finds texts in the other."""
    both = frozenset().union(*map(stop_words, FUNCTION_WORDS))
    return both - _HOMOGRAPHS | stop_words(analysis)
