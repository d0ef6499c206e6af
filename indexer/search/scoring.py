"""The clauses that score a document, whichever way it came to be a hit."""

from collections.abc import Iterable, Sequence

from indexer.engine.queries import Constant, Phrase, Prefix, Query, Terms
from indexer.language.search_terms import plain_spelling
from indexer.search.query_terms import QueryTerms, Word
from indexer.search.scope import Scope
from indexer.search.topics import Topic
from indexer.store.word_fields import IN_TITLE

# Weights beside that of a word in the text.
_SUPPORT_OF_SHORT = {"title_words": 0.4, "label_words": 0.2}
_SUPPORT_OF_LONG = {"title_words": 0.05, "label_words": 0.25}
_PAIR, _PART = 0.07, 0.3
_TOPIC_OF_SHORT, _TOPIC_OF_LONG = 0.4, 0.15
TOPIC_ALONE = 1.2  # where the query's words are in another language than the text's
_PREFIX_IN_TITLE = 2.0  # a score, since a beginning has no frequency
_MAX_REPEATS = 5


def sufficient(reading: QueryTerms, scope: Scope) -> list[Query]:
    """Give the words and topics. Any one of them makes a long query's hit, or a near miss."""
    weight = _TOPIC_OF_SHORT if reading.is_short else _TOPIC_OF_LONG
    topics = [
        topic._replace(weight=topic.weight * TOPIC_ALONE / weight)
        if reading.analysis not in topic.named_in
        else topic
        for topic in reading.topics
    ]
    return word_clauses(reading, scope.words) + topic_clauses(topics, scope.concepts, weight)


def supporting(reading: QueryTerms, scope: Scope) -> list[Query]:
    """Give what only raises a hit: words that stand together, and words in its title or labels."""
    clauses: list[Query] = [Phrase(scope.words[0], pair, _PAIR) for pair in reading.pairs]
    weights = term_weights(reading.wanted)
    shares = _SUPPORT_OF_SHORT if reading.is_short else _SUPPORT_OF_LONG
    for field in scope.supporting if weights else ():
        clauses.append(Terms(field, list(weights), [shares[field] * x for x in weights.values()]))
    for word in reading.wanted:
        if word.is_prefix:
            in_title = Prefix("spellings", IN_TITLE + plain_spelling(word.text))
            clauses.append(Constant(in_title, _PREFIX_IN_TITLE))
    return clauses


def word_clauses(reading: QueryTerms, fields: Sequence[str]) -> list[Query]:
    weights = term_weights(reading.wanted)
    return [Terms(field, list(weights), list(weights.values())) for field in fields if weights]


def topic_clauses(topics: Sequence[Topic], field: str, weight: float) -> list[Query]:
    weights = [weight * topic.weight for topic in topics]
    return [Terms(field, [topic.term for topic in topics], weights)] if topics else []


def term_weights(words: Iterable[Word]) -> dict[str, float]:
    """An author's name or an identifier makes a hit, but adds nothing to its score."""
    weights: dict[str, float] = {}
    for word in words:
        if word.field in ("author", "id"):
            continue
        weight = min(word.count, _MAX_REPEATS)
        for part in word.parts:
            weights.setdefault(part.terms[0], _PART * weight)
        for spelling in (word, *word.variants):
            for term in spelling.terms:
                weights[term] = max(weight, weights.get(term, 0))
    return weights
