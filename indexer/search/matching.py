"""The engine's queries for a reader's query, which has one reading for each analysis in use.

A short query needs each of its words: as the word, as an author or as a topic that it names.
A long query needs any of its words, and leaves the rest to the ranking. Conditions always hold.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from indexer.engine.queries import Bool, Constant, OneOf, Phrase, Prefix, Query, Range, Terms
from indexer.language.search_terms import NEUTRAL, plain_spelling, title_key
from indexer.search import scoring
from indexer.search.parsing import AllOf, AnyOf, Condition, Not, ParsedQuery, Text, Years
from indexer.search.query_terms import QueryTerms, Word
from indexer.search.ranking import EXACT_BONUS
from indexer.search.scope import LABELS_ONLY, Scope
from indexer.search.topics import Topic
from indexer.store.identifiers import MIN_DISTINCTIVE, identifier_key
from indexer.store.search_fields import REJECTED, concept_term
from indexer.store.word_fields import IN_AUTHORS, IN_LABELS, IN_TITLE

_RELATED = 0.2
_FIELDS = {
    "title": Scope(("title_words",), (), "", (IN_TITLE,)),
    "author": Scope(("author_words",), (), "", (IN_AUTHORS,)),
    "subject": Scope(("label_words",), (), LABELS_ONLY.concepts, (IN_LABELS,)),
}


class Match(NamedTuple):
    """Two queries with the same hits."""

    scored: Query
    plain: Query  # quicker, for counting and sorting


def full_match(query: ParsedQuery, readings: Sequence[QueryTerms], scope: Scope) -> Match:
    exact = OneOf("exact_keys", [title_key(query.text), identifier_key(query.text)])
    scored: list[Query] = [Constant(exact, EXACT_BONUS)]
    plain: list[Query] = [exact]
    for reading in readings:
        needed = _conditions(reading, scope)
        enough, extra = scoring.sufficient(reading, scope), scoring.supporting(reading, scope)
        if reading.words and reading.is_short:
            needed += [holding(word, scope) for word in reading.words]
        elif reading.words or (reading.topics and not needed):
            within = needed + _in_language(reading, readings)
            scored.append(Bool(must=[Bool(should=enough)], should=extra, filter=within))
            plain.append(Bool(should=list(map(_unweighted, enough)), filter=within))
            continue
        if needed:
            plain.append(hits := Bool(filter=needed + _in_language(reading, readings)))
            scored.append(Bool(must=[hits], should=enough + extra))
    return Match(Bool(should=scored), Bool(should=plain))


def _unweighted(query: Query) -> Query:
    """A server finds the holders of a set of terms sooner than those of each."""
    return OneOf(query.field, query.terms) if isinstance(query, Terms) else query


def near_match(
    readings: Sequence[QueryTerms], scope: Scope, related: Sequence[Topic]
) -> Query | None:
    """Let one word of a short query be enough, a part of one, or a related topic.

    Gives None if that adds nothing. It scores as `full_match` does.
    """
    branches = []
    for reading in readings:
        nearby = [topic for topic in related if topic.applies_to(reading.analysis)]
        words = reading.words
        if words and reading.is_short and (words[1:] or words[0].parts or nearby):
            enough = scoring.sufficient(reading, scope)
            enough += scoring.topic_clauses(nearby, LABELS_ONLY.concepts, _RELATED)
            within = _conditions(reading, scope) + _in_language(reading, readings)
            extra = scoring.supporting(reading, scope)
            branches.append(Bool(must=[Bool(should=enough)], should=extra, filter=within))
    return Bool(should=branches, must_not=_rejected(readings)) if branches else None


def conditions_alone(readings: Sequence[QueryTerms], scope: Scope) -> list[Query]:
    """Give the filters for a near miss that need have none of the query's words."""
    filters: list[Query] = [Bool(must_not=it)] if (it := _rejected(readings)) else []
    if any(reading.conditions for reading in readings):
        each = [Bool(filter=_conditions(x, scope) + _in_language(x, readings)) for x in readings]
        filters.append(Bool(should=each))
    return filters


def _rejected(readings: Sequence[QueryTerms]) -> list[Query]:
    """Whoever rejected a label does not want its document to come back as a near miss."""
    marks = [concept_term(REJECTED, topic.id) for x in readings for topic in x.topics]
    return [OneOf(LABELS_ONLY.concepts, marks)] if marks else []


def likeness_match(readings: Sequence[QueryTerms], scope: Scope, itself: list[Query]) -> Match:
    branches = []
    for reading in readings:
        topics = scoring.topic_clauses(reading.topics, scope.concepts, scoring.TOPIC_ALONE)
        if parts := scoring.word_clauses(reading, scope.words) + topics:
            branches.append(Bool(should=parts, filter=_in_language(reading, readings)))
    query = Bool(should=branches or [OneOf("id", [])], must_not=itself)
    return Match(query, query)


def clause_count(query: Query) -> int:
    """Count the clauses as a server does, which refuses too many."""
    if isinstance(query, Bool):
        parts = (*query.must, *query.should, *query.filter, *query.must_not)
        return max(1, sum(map(clause_count, parts)))
    return len(query.terms) if isinstance(query, Terms) else 1


def _in_language(reading: QueryTerms, readings: Sequence[QueryTerms]) -> list[Query]:
    return [OneOf("analysis", [reading.analysis])] if readings[1:] else []


def _conditions(reading: QueryTerms, scope: Scope) -> list[Query]:
    return [_condition(condition, reading, scope) for condition in reading.conditions]


def _condition(condition: Condition, reading: QueryTerms, scope: Scope) -> Query:
    match condition:
        case Text(text, _, "id"):
            return OneOf("exact_keys", [identifier_key(text)])
        case Text():
            words = [holding(word, scope) for word in reading.words_of[condition]]
            return words[0] if len(words) == 1 else Bool(filter=words or [OneOf("id", [])])
        case Years(low, high):
            return Range("year", low, high)
        case Not(part):
            return Bool(must_not=[_condition(part, reading, scope)])
        case AllOf(parts):
            return Bool(filter=[_condition(part, reading, scope) for part in parts])
        case AnyOf(parts):
            return Bool(should=[_condition(part, reading, scope) for part in parts])


def holding(word: Word, scope: Scope) -> Query:
    return Bool(should=list(_ways_to_hold(word, _FIELDS.get(word.field, scope))))


def _ways_to_hold(word: Word, scope: Scope) -> Iterator[Query]:
    if word.is_prefix:
        yield from (Prefix("spellings", x + plain_spelling(word.text)) for x in scope.spellings)
        return
    for field in scope.words:
        yield from (Phrase(field, spelling.terms) for spelling in (word, *word.variants))
    if word.topics:
        yield OneOf(scope.concepts, [topic.term for topic in word.topics])
    if not word.field:
        yield Phrase("author_words", Word.of(word.text, NEUTRAL).terms)
        if len(word.text) >= MIN_DISTINCTIVE and any(map(str.isdigit, word.text)):
            yield OneOf("exact_keys", [identifier_key(word.text)])
