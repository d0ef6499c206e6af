"""The gender, number and dictionary form of German nouns, from a list derived from Wiktionary.

The list is small and quick to load, since a compound is declined as its last part is.
"""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

NOUN_LIST = Path(__file__).with_name("german_nouns.txt")
_PREFIXES = "ab an auf aus be durch ein ent fort ge mit nach über um unter ver vor weiter zu"
PREFIXES = tuple(_PREFIXES.split())
_MIN_FRONT, _MIN_HEAD, _MAX_HEAD = 3, 4, 40


class Noun(NamedTuple):
    lemma: str
    nominative: str  # singular or plural, as the word was
    gender: str  # "m", "f" or "n"; "p" for any plural
    head: str  # the end of the word that the list has, in lower case


@cache
def _forms() -> dict[str, tuple[str, str, str]]:
    """Give each form's lemma, nominative and gender. Of two readings, the likelier is set last."""
    items = iter(NOUN_LIST.read_text("utf-8").split())
    oblique, infinitives, plurals, singulars = (dict[str, tuple[str, str, str]]() for _ in range(4))
    for noun, gender, listed in zip(items, items, items, strict=True):
        # "Schulen" is also a verb that is used as a noun, but seldom.
        is_infinitive = gender == "n" and listed == "-" and noun[-1] == "n"
        (infinitives if is_infinitive else singulars)[noun] = reading = noun, noun, gender
        if gender in "mn":
            oblique[noun + "s"] = reading
            if noun[-1] not in "aeio":
                oblique[noun + ("ses" if noun.endswith("nis") else "es")] = reading
        for plural in listed.replace("+", noun).split(",") if listed != "-" else ():
            plurals[plural] = noun, plural, "p"
            if plural[-1] in "elr":
                oblique[plural + "n"] = noun, plural, "p"
    # "Bauen" is rather a verb than the dative of "Baue", and "Räumen" the other way round.
    plain = {verb: it for verb, it in infinitives.items() if verb[:-2] in singulars}
    return infinitives | oblique | plain | plurals | singulars


@cache
def beginnings() -> frozenset[str]:
    """Give the first three letters of all listed forms."""
    return frozenset(form[:3] for form in _forms())


def listed_lemma(word: str) -> str:
    """Give the lemma of a lower-case form that is in the list as a whole; else nothing."""
    reading = _forms().get(word)
    return reading[0] if reading else ""


@lru_cache(15_000)
def read_noun(word: str) -> Noun | None:
    """Give the noun that a word is a form of, with the word's capitals; None if there is none."""
    forms, lower = _forms(), word.lower()
    if len(lower) != len(word):
        return None
    if (head := lower) not in forms:
        for cut in range(max(_MIN_FRONT, len(word) - _MAX_HEAD), len(word) - _MIN_HEAD + 1):
            if (head := lower[cut:]) in forms and len(forms[head][0]) >= _MIN_HEAD:
                break
        else:
            return None
    lemma, nominative, gender = forms[head]
    front = word[: -len(head)]
    if word[-len(head)].isupper():
        lemma, nominative = lemma.capitalize(), nominative.capitalize()
    return Noun(front + lemma, front + nominative, gender, head)
