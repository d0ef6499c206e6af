"""The engine's query for a reader's query.

A short query needs each of its words: as the word, as an author or as a topic that it names.
A long query needs any of its words, and leaves the rest to the ranking.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from indexer.engine.queries import Bool, Constant, OneOf, Phrase, Query, Terms
from indexer.language.search_terms import NEUTRAL, terms_for, title_key
from indexer.search.parsing import ParsedQuery
from indexer.search.query_terms import MAX_WORDS, QueryTerms, Word
from indexer.search.ranking import TITLE_BONUS
from indexer.search.request import SearchRequest
from indexer.search.topics import Topic
from indexer.store.search_fields import REJECTED, concept_term

# Weights beside that of a word in the text.
_LABEL, _PAIR, _RELATED = 0.2, 0.2, 0.2
_TOPIC_OF_SHORT, _TOPIC_OF_LONG = 0.5, 0.1
_TOPIC_ALONE = 1.2  # where the query's words are in another language than the text's
_MAX_REPEATS = 5
_MAX_TITLE = 2_000


@dataclass(frozen=True, slots=True)
class Scope:
    """The fields that a reader may search."""

    words: str
    concepts: str


FULL_TEXT = Scope("words", "concepts")
LABELS_ONLY = Scope("label_words", "label_concepts")


def scope_of(request: SearchRequest) -> Scope:
    return FULL_TEXT if request.full_text else LABELS_ONLY


def match_query(query: ParsedQuery, readings: Sequence[QueryTerms], scope: Scope) -> Query:
    """There is one reading for each analysis that the collection's documents have."""
    title = OneOf("title_key", [title_key(query.text[:_MAX_TITLE])])
    branches = [
        _branch(reading, readings, scope, _wanted(reading, scope))
        for reading in readings
        if reading.words or reading.phrases or reading.excluded or reading.topics
    ]
    return Bool(should=[Constant(title, TITLE_BONUS), *branches])


def looser_query(
    readings: Sequence[QueryTerms], scope: Scope, related: Sequence[Topic]
) -> Query | None:
    """Let one word of a short query be enough, or a related topic. None if that adds nothing."""
    branches = []
    for reading in readings:
        nearby = [topic for topic in related if topic.applies_to(reading.analysis)]
        if reading.is_short and (len(reading.words) > 1 or nearby):
            wanted = _any_word(reading, scope, *_topics(nearby, LABELS_ONLY, _RELATED))
            branches.append(_branch(reading, readings, scope, [wanted]))
    # Whoever rejected a label does not want its document to come back as a near miss.
    marks = [concept_term(REJECTED, topic.id) for x in readings for topic in x.topics]
    rejected = Terms(LABELS_ONLY.concepts, marks, [1.0] * len(marks))
    return Bool(should=branches, must_not=[rejected]) if branches else None


def likeness_query(readings: Sequence[QueryTerms], scope: Scope) -> Query:
    branches = [
        _within(reading, readings, Bool(should=parts))
        for reading in readings
        if (parts := _words(reading, scope.words) + _topics(reading.topics, scope, _TOPIC_ALONE))
    ]
    return Bool(should=branches) if branches else OneOf("id", [])


def _within(reading: QueryTerms, readings: Sequence[QueryTerms], query: Query) -> Query:
    if len(readings) == 1:
        return query
    return Bool(must=[query], filter=[OneOf("analysis", [reading.analysis])])


def _branch(
    reading: QueryTerms, readings: Sequence[QueryTerms], scope: Scope, wanted: list[Query]
) -> Query:
    must = wanted + [_literal(phrase, scope) for phrase in reading.phrases]
    must_not = [_literal(phrase, scope) for phrase in reading.excluded]
    alone = len(must) == 1 and not must_not
    return _within(reading, readings, must[0] if alone else Bool(must=must, must_not=must_not))


def _wanted(reading: QueryTerms, scope: Scope) -> list[Query]:
    if reading.words and reading.is_short:
        units = [_literal(x, scope, *_topics_of(x, reading, scope)) for x in reading.words]
        return [Bool(must=units, should=_evidence(reading, scope))]
    if reading.words or (reading.topics and not reading.phrases):
        return [_any_word(reading, scope)]
    return []


def _literal(word: Word, scope: Scope, *others: Query) -> Query:
    """An author's name makes a hit, but like all metadata it adds nothing to the score."""
    name = terms_for(NEUTRAL).of_text(word.text).split()
    author = Constant(Phrase("author_words", name), 0.0)
    return Bool(should=[Phrase(scope.words, word.terms), author, *others])


def _topics_of(word: Word, reading: QueryTerms, scope: Scope) -> list[Query]:
    """A topic of several words shares its weight among them."""
    topics = [
        topic._replace(weight=topic.weight / len(topic.words))
        for topic in reading.topics
        if word.names(topic)
    ]
    return _by_language(topics, reading, scope, _TOPIC_OF_SHORT)


def _any_word(reading: QueryTerms, scope: Scope, *others: Query) -> Query:
    topics = _by_language(reading.topics, reading, scope, _TOPIC_OF_LONG)
    enough = Bool(should=[*_words(reading, scope.words), *topics, *others])
    return Bool(must=[enough], should=_evidence(reading, scope))


def _evidence(reading: QueryTerms, scope: Scope) -> list[Query]:
    """Give what only raises a hit: words that stand together, and words in its title or labels."""
    pairs = [Phrase(scope.words, pair, _PAIR) for pair in reading.pairs]
    return [*pairs, *(_words(reading, LABELS_ONLY.words, _LABEL) if scope is FULL_TEXT else ())]


def _words(reading: QueryTerms, field: str, weight: float = 1.0) -> list[Query]:
    weights = {
        term: weight * min(word.count, _MAX_REPEATS)
        for word in reading.words
        for term in word.terms
    }
    terms = list(weights)[:MAX_WORDS]
    return [Terms(field, terms, [weights[term] for term in terms])] if terms else []


def _by_language(
    topics: list[Topic], reading: QueryTerms, scope: Scope, weight: float
) -> list[Query]:
    own = [topic for topic in topics if reading.analysis in topic.named_in]
    foreign = [topic for topic in topics if reading.analysis not in topic.named_in]
    return _topics(own, scope, weight) + _topics(foreign, scope, _TOPIC_ALONE)


def _topics(topics: Sequence[Topic], scope: Scope, weight: float) -> list[Query]:
    weights = [weight * topic.weight for topic in topics]
    return [Terms(scope.concepts, [topic.term for topic in topics], weights)] if topics else []
