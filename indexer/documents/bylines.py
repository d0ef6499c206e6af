"""Telling a line of authors' names from a subtitle, an affiliation or a place."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from indexer.language.stopwords import stop_words

MARK = "*"  # stands for any raised sign that refers to an affiliation
_MARKS = re.compile(r"[*∗⁎†‡§¶✉#¹²³⁰-⁹]+|(?<![\d-])\d{1,2}(?![\d.])|(?<= )[a-f](?=,|$| and )")
_DEGREES = re.compile(
    r"\b(?:Prof|Dr|Dipl|Ing|Mr|Mrs|Ms|Jr|Sr|rer|nat|med|phil)\b[.-]*|\S+@\S+|\([^()]{0,80}\)"
    r"|\b(?:Ph\.?D|MD|[MB]\.?Sc|MPH|RN)\b\.?"
    r"|(?:\b(?:Senior|Student|Life) )?\b(?:Member|Fellow), IEEE"
)
_SEPARATOR = re.compile(r"\s*(?:[,;·•|&\t*]|\b(?:and|und|AND|UND)\b)\s*")
_PARTICLES = re.compile(r"v[ao]n|de[rnl]?|della|d[aiu]|dos|l[ae]|te[rn]|zu|bin|al")
_INITIALS = re.compile(r"(?:[^\W\d_]\.-?){1,3}|[A-Z]")
_NAME_WORD = re.compile(r"(?:[^\W\d_]\.)*[^\W\d_]+(?:['’-][^\W\d_]+){0,2}")
_BODY = re.compile(
    r"(?i)universi|institut|hochschul|fakult|fachbereich|lehrstuhl|akadem|academ|laborator|minist"
    r"|bibliot|gesellschaft|verlag|stiftung|zentrum|polytech|\b(?:department|dept|college|school"
    r"|faculty|cent(?:er|re)|research|labs?|inc|ltd|llc|gmbh|corp(?:oration)?|company|press|group"
    r"|project|team|office|society|association|foundation|council|committee|hospital|library"
    r"|street|road|avenue|usa|stadt|journal|volume|edition|version|lorem)\b"
)
# German capitalises all nouns, so its common words are told by how they end.
_GERMAN_WORD = re.compile(
    r"\w{3,}(?:ungs?|ungen|heit|keit|schaft|tion|tionen|tät|ismus|bericht|arbeit|buch|plan|lage"
    r"|gabe|studie|analyse|(?:isch|lich|ig|iv|al|ell|är)e[rsnm]?)|(?:neu|erst|zweit|dritt)e[rsn]?"
)
_MAX_LINE, _LONGEST_WORD = 600, 16


class Byline(NamedTuple):
    names: list[str]
    is_sure: bool  # its form leaves no doubt: initials, marks of affiliation or several names
    is_likely: bool  # no name has an everyday word


def byline(line: str, is_labelled: bool = False) -> Byline | None:
    """Read a line that holds nothing but people's names. A label such as "by" vouches for them."""
    if len(line) > _MAX_LINE:
        return None
    marked = _MARKS.sub(MARK, _DEGREES.sub(" ", line))
    names = [" ".join(part.split()) for part in _SEPARATOR.split(marked) if part.strip(" .")]
    if is_labelled and len(names) == 2 and " " not in names[0] and "," in line:
        names = [f"{names[1]} {names[0]}"]
    if not names or not all(_is_name(name, 1 if is_labelled else 2) for name in names):
        return None
    words = [[it for it in name.split() if not _is_minor(it)] for name in names]
    common = [list(map(_is_common, name)) for name in words]
    if any(len(flags) > 2 and sum(flags) > 1 for flags in common) and len(names) == 1:
        return None
    initialled = [any(map(_INITIALS.match, _dotted(name))) for name in names]
    personal = sum(has or not all(flags) for has, flags in zip(initialled, common, strict=True))
    if 2 * personal <= len(names) - (len(names) > 1) and not (is_labelled or MARK in marked):
        return Byline(names, False, False) if len(names) == 1 else None
    given = sum(not flags[0] for flags in common)
    has_initial = any(has and not all(it) for has, it in zip(initialled, common, strict=True))
    is_marked = MARK in marked and personal > 0 and not re.search(r" \d+$", line)
    is_sure = (
        is_labelled or is_marked or has_initial or (len(names) > 1 and 2 * given >= len(names))
    )
    # Four words may be two names that stood side by side.
    return Byline(names, is_sure, all(len(flags) < 4 and not any(flags) for flags in common))


def in_usual_case(name: str) -> str:
    return name.title() if name.isupper() else name


def _is_name(name: str, least_words: int) -> bool:
    words = name.split()
    return (
        least_words <= len(words) <= 5
        and not _BODY.search(name)
        and not _is_minor(words[-1])
        and all(
            _PARTICLES.fullmatch(it)
            or (it[0].isupper() and (_INITIALS.fullmatch(it) or _NAME_WORD.fullmatch(it)))
            for it in words
        )
    )


def _dotted(name: str) -> list[str]:
    return [word for word in name.split() if "." in word]


def _is_minor(word: str) -> bool:
    return bool(_PARTICLES.fullmatch(word) or _INITIALS.fullmatch(word))


def _is_common(word: str) -> bool:
    word = word.lower()
    if word in stop_words("en") or word in stop_words("de") or _GERMAN_WORD.fullmatch(word):
        return True
    return all(len(it) > _LONGEST_WORD or it in _english() for it in word.split("-"))


@cache
def _english() -> Mapping[str, str]:
    """Names are capitalised in it, so a word in lower case is an everyday one."""
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary("en")
