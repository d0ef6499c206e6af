"""Splitting German compounds into words that a caller knows.

This gives the one likeliest split. Tagging needs the lemmas of all nouns inside a word
(german_derivation.py), and subjects every known stretch of it, in any language (subjects/words.py).
"""

from collections.abc import Callable

MIN_PART = 4
_MAX_LENGTH = 60
_LINKS = ("", "s", "es", "n", "en", "er", "e")
# Endings that happen to be words: "Wissen-schaft" is no compound.
SUFFIXES = ("schaft", "ieren", "ierung", "ismus", "lich", "keit", "heit", "isch", "innen", "ungen")


def split_compound(word: str, is_known: Callable[[str], object]) -> list[str]:
    """Split a lower-case word, preferring a long last part. Linking letters are dropped."""
    if len(word) > _MAX_LENGTH:
        return [word]
    return _split(word, is_known, depth=3) or [word]


def _split(word: str, is_known: Callable[[str], object], depth: int) -> list[str] | None:
    cuts = [
        cut
        for cut in range(MIN_PART, len(word) - MIN_PART + 1)
        if not word.startswith(SUFFIXES, cut) and is_known(word[cut:])
    ]
    for cut in cuts:
        if first := _known_modifier(word[:cut], is_known):
            return [first, word[cut:]]
    for cut in cuts if depth > 1 else ():
        for front in _unlinked(word[:cut])[:2]:
            if parts := _split(front, is_known, depth - 1):
                return [*parts, word[cut:]]
    return None


def _unlinked(front: str) -> list[str]:
    forms = [front.removesuffix(link) for link in _LINKS if front.endswith(link)]
    if front.endswith(("ungs", "ions", "täts", "heits", "keits", "schafts")):
        forms.pop(0)
    return [form for form in forms if len(form) >= MIN_PART]


def _known_modifier(front: str, is_known: Callable[[str], object]) -> str | None:
    # "Schul-buch" has lost the e of "Schule".
    return next(filter(is_known, [*_unlinked(front), front + "e"]), None)
