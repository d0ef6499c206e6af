"""Reading a query: words, phrases, truncation, fields, AND, OR, NOT and brackets.

Any string is a query. An operator that lacks its operand, or a bracket its partner, is ignored.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from indexer.labels.label import keyword
from indexer.language.tokens import WORD

# Only this much of a query is read: some thirty pages.
MAX_CHARACTERS = 100_000
# A longer query is a pasted text, whose quotes and dashes are its own, unless it is full of
# Boolean operators.
MAX_OPERATOR_CHARACTERS, MAX_BOOLEAN_CHARACTERS = 300, 1_000
MAX_DEPTH = 6  # of brackets; a server limits how deeply a query nests
OPERATORS = ("AND", "OR", "NOT")
_WORDS_PER_OPERATOR = 8

_QUOTES = '"“”„«»'
_FIELDS = "title|author|subject|year|id|isbn|doi"
_TOKEN = re.compile(
    rf"(?P<minus>(?<![^\s(])-(?=[\w({_QUOTES}]))"
    # "Title: a study" is text.
    rf"|(?<![^\s(-])(?P<field>(?i:{_FIELDS}):(?=\S)|(?:{_FIELDS}):)"
    rf"|[{_QUOTES}](?P<phrase>[^{_QUOTES}]*)[{_QUOTES}]"
    r"|(?P<bracket>[()])"
    # A DOI may hold brackets.
    rf"|(?P<word>10\.\d{{4,}}/(?:[^\s()]|\([^\s()]*\))+|[^\s(){_QUOTES}]+)"
)
_OPERATOR_SIGN = re.compile(rf"[{_QUOTES}():*]|AND|OR|NOT|(?<!\S)-")
_ENDS_OF_OPERAND = (("bracket", ")"), ("word", "OR"), ("word", "AND"))
_TRUNCATED = re.compile(r"(.*?)([^\W_]{2,})\*+\W*")
_YEAR = "[0-9]{1,4}"
_YEARS = re.compile(rf"(?P<only>-?{_YEAR})|(?P<low>-?{_YEAR})?(?:-|–|\.\.)(?P<high>-?{_YEAR})?")
# Normalising a run of accents takes time by the square of its length.
_ENDLESS_WORD = re.compile(r"\S{300}")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")
_INVISIBLE = re.compile(r"[\xad\u200b\u2060\ufeff]")


@dataclass(frozen=True, slots=True)
class Text:
    """Words that must all be there, a phrase, or the beginning of a word."""

    text: str
    kind: Literal["words", "phrase", "prefix"] = "words"
    field: str = ""


@dataclass(frozen=True, slots=True)
class Years:
    low: int | None
    high: int | None


@dataclass(frozen=True, slots=True)
class Not:
    part: "Condition"


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: tuple["Condition", ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple["Condition", ...]


Condition = Text | Years | Not | AllOf | AnyOf


@dataclass(frozen=True, slots=True)
class ParsedQuery:
    text: str
    free_text: str  # the words outside any operator, which a near miss need not all have
    conditions: tuple[Condition, ...] = ()  # they hold for every hit


def clean(text: str) -> str:
    """Drop what no engine can take, and what pasted text hides inside its words."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _UNPRINTABLE.sub(" ", text)))


def typed_keyword(text: str) -> str:
    """Write a filter's value as the records hold it."""
    return keyword(_UNPRINTABLE.sub(" ", text))


def parse_years(text: str) -> Years | None:
    """Read 1999, 1990-1999, 1990..1999, 1990- or ..1999."""
    if not ((match := _YEARS.fullmatch(text)) and any(match.groups())):
        return None
    low, high = (int(x) if (x := match["only"] or match[end]) else None for end in ("low", "high"))
    return Years(high, low) if low and high and low > high else Years(low, high)


def parse_query(query: str, operators: bool = True) -> ParsedQuery:
    text = query[:MAX_CHARACTERS]
    if len(text) >= 300 and max(map(len, text.split()), default=0) >= 300:
        text = _ENDLESS_WORD.sub(r"\g<0> ", text)
    text = clean(text).strip()
    if not (operators and _may_have_operators(text)):
        return ParsedQuery(text, text)
    if not (parts := _Parser(text).expression("")):
        return ParsedQuery(text, text)
    free = [part.text for part in parts if isinstance(part, Text) and _is_free(part)]
    return ParsedQuery(text, " ; ".join(free), tuple(x for x in parts if not _is_free(x)))


def texts_in(conditions: Sequence[Condition], wanted: bool = True) -> Iterator[tuple[Text, bool]]:
    """Yield each text, and whether a hit is wanted to have it."""
    for condition in conditions:
        if isinstance(condition, Text):
            yield condition, wanted
        elif isinstance(condition, Not):
            yield from texts_in([condition.part], not wanted)
        elif not isinstance(condition, Years):
            yield from texts_in(condition.parts, wanted)


def _may_have_operators(text: str) -> bool:
    if not _OPERATOR_SIGN.search(text):
        return False
    if len(text) <= MAX_OPERATOR_CHARACTERS:
        return True
    words = text.split() if len(text) <= MAX_BOOLEAN_CHARACTERS else [""]
    return sum(map(words.count, OPERATORS)) * _WORDS_PER_OPERATOR >= len(words)


def _is_free(part: Condition) -> bool:
    return isinstance(part, Text) and part.kind == "words" and not part.field


class _Parser:
    """NOT binds closest, then AND or a space, then OR. A minus holds for its whole bracket."""

    def __init__(self, text: str) -> None:
        self._tokens = list(_tokens(text))[::-1]

    def expression(self, field: str) -> list[Condition]:
        """Read up to the closing bracket, and give parts that must all hold."""
        runs: list[list[Condition]] = [[]]
        excluded: list[Condition] = []
        has_and = False
        while self._tokens:
            token = self._tokens[-1]
            if token in _ENDS_OF_OPERAND:
                self._tokens.pop()
                if token[1] == ")":
                    break
                has_and |= token[1] == "AND"
                if token[1] == "OR":
                    runs.append([])
                elif runs[-1]:
                    runs[-1] = [_all_of(runs[-1], always=True)]
            elif token[0] == "minus" and (runs[-1] or len(runs) == 1):
                excluded += self._operand(field)
            else:
                for part in self._operand(field):
                    _append(runs[-1], part)
        runs = [run for run in runs if run]
        if len(runs) > 1:
            return [AnyOf(tuple(map(_all_of, runs))), *excluded]
        if runs and has_and:
            return [_all_of(runs[0], always=True), *excluded]
        return [*(runs[0] if runs else ()), *excluded]

    def _operand(self, field: str) -> list[Condition]:
        is_negated = is_literal = False
        while self._tokens and self._tokens[-1] not in _ENDS_OF_OPERAND:
            kind, text = self._tokens.pop()
            if kind == "field":
                field = text[:-1].lower()
            elif kind == "minus" or (kind, text) == ("word", "NOT"):
                is_negated, is_literal = not is_negated, kind == "minus"
            else:
                if kind == "bracket":
                    parts = self.expression(field)
                else:
                    parts = _leaves(text, field, is_literal or kind == "phrase", kind == "word")
                return [Not(_all_of(parts))] if is_negated and parts else parts
        return []


def _tokens(text: str) -> Iterator[tuple[str, str]]:
    """Yield kinds and texts, less the brackets that close nothing or lie too deep."""
    depth = 0
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup or ""
        if kind == "bracket":
            level = depth + (match[0] == "(")
            depth = level if match[0] == "(" else max(depth - 1, 0)
            if not 0 < level <= MAX_DEPTH:
                continue
        yield kind, match[kind]


def _leaves(text: str, field: str, is_literal: bool, may_truncate: bool) -> list[Condition]:
    if field == "year":
        if years := parse_years(text.rstrip(",;")):
            return [years]
        field = ""
    if not WORD.search(text):
        return []
    if field in ("id", "isbn", "doi"):
        return [Text(text, "phrase", "id")]
    if may_truncate and (truncated := _TRUNCATED.fullmatch(text)):
        return [*_leaves(truncated[1], field, True, False), Text(truncated[2], "prefix", field)]
    return [Text(text, "phrase" if is_literal else "words", field)]


def _append(run: list[Condition], part: Condition) -> None:
    """Join neighbouring words, which may name a concept together."""
    match run[-1:], part:
        case [Text(front, "words", field)], Text(back, "words", other) if field == other:
            run[-1] = Text(f"{front} {back}", "words", field)
        case _:
            run.append(part)


def _all_of(parts: Sequence[Condition], always: bool = False) -> Condition:
    """With `always`, even lone words are wrapped, so that they are no longer free."""
    flat = [x for part in parts for x in (part.parts if isinstance(part, AllOf) else [part])]
    return flat[0] if len(flat) == 1 and not always else AllOf(tuple(flat))
