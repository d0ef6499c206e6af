"""QueryTerms a query: words, phrases in quotes, and exclusions with a minus. Any string is one."""

import re
import unicodedata
from dataclasses import dataclass

from indexer.labels.label import keyword
from indexer.language.search_terms import EXCLUSION
from indexer.language.tokens import WORD

# Only this much of a query is read: some thirty pages.
MAX_CHARACTERS = 100_000
# A longer query is a pasted text, whose quotes and dashes are its own.
MAX_OPERATOR_CHARACTERS = 300

_QUOTES = '"“”„«»'
_OPERATOR = re.compile(
    rf"(?P<minus>{EXCLUSION.pattern})?[{_QUOTES}](?P<quoted>[^{_QUOTES}]*)[{_QUOTES}]"
    rf"|{EXCLUSION.pattern}(?P<excluded>[^\s{_QUOTES}]+)"
)
# Normalising a run of accents takes time by the square of its length.
_ENDLESS_WORD = re.compile(r"\S{300}")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")
_INVISIBLE = re.compile(r"[\xad\u200b\u2060\ufeff]")

Words = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ParsedQuery:
    text: str
    words: Words  # those outside the operators
    phrases: tuple[Words, ...] = ()
    excluded: tuple[Words, ...] = ()  # a word is a phrase of one
    wanted_text: str = ""  # the text less its exclusions


def clean(text: str) -> str:
    """Drop what no engine can take, and what pasted text hides inside its words."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _UNPRINTABLE.sub(" ", text)))


def typed_keyword(text: str) -> str:
    """Write a filter's value as the records hold it."""
    return keyword(_UNPRINTABLE.sub(" ", text))


def parse_query(query: str, operators: bool = True) -> ParsedQuery:
    text = clean(_ENDLESS_WORD.sub(r"\g<0> ", query[:MAX_CHARACTERS])).strip()
    if not operators or len(text) > MAX_OPERATOR_CHARACTERS:
        return ParsedQuery(text, tuple(WORD.findall(text)), wanted_text=text)
    phrases: list[Words] = []
    excluded: list[Words] = []
    for match in _OPERATOR.finditer(text):
        if words := tuple(WORD.findall(match["quoted"] or match["excluded"] or "")):
            (excluded if _excludes(match) else phrases).append(words)
    return ParsedQuery(
        text,
        tuple(WORD.findall(_OPERATOR.sub(" ", text))),
        tuple(phrases),
        tuple(excluded),
        _OPERATOR.sub(lambda match: " ; " if _excludes(match) else match[0], text),
    )


def _excludes(match: re.Match[str]) -> bool:
    return bool(match["minus"] or match["excluded"])
