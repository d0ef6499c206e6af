"""Snowball's stems, with rules for the English and German plurals that Snowball leaves apart."""

import re

from indexer.language.tokens import base_form, stem

# Every language that Snowball has, by its ISO 639-1 code.
STEMMED_LANGUAGES = (
    *("en", "de", "ar", "ca", "cs", "da", "el", "eo", "es", "et", "eu", "fa", "fi", "fr", "ga"),
    *("hi", "hu", "hy", "id", "it", "lt", "ne", "nl", "no", "pl", "pt", "ro", "ru", "sr", "st"),
    *("sv", "ta", "tr", "yi"),
)

_ENGLISH_LATIN = re.compile(r"(?<=...[lc])us$")  # stimulus, stimuli
_GERMAN_PLURAL_S = re.compile(r"(?<=..[aoiuycpvw])(?<![ae][iu])s$")  # Autos, Chips; not Preis
# Thema and Themen, Ministerium and Ministerien. A shorter rest would join Roma and Rom.
_GERMAN_LATIN = re.compile(r"(?<=\w{4})(?:ium|(?<!a)um|[ao]|(?<![ae])[iu])$")
_GERMAN_SHORT_PLURALS = {"viren": "virus", "foren": "forum", "alben": "album", "visa": "visum"}


def search_stem(word: str, lang: str) -> str:
    """Give the term that a lower-case word shares with its inflections."""
    if lang == "en":
        return _english_stem(word)
    return _german_stem(word) if lang == "de" else stem(word, lang)


def _english_stem(word: str) -> str:
    singular = base_form(word, "en")
    if singular == word[:-1]:  # Snowball knows better which final s is a plural's: "bias"
        singular = word
    if singular.endswith("sis") and len(singular) > 6:  # diagnoses; but thesis is not "these"
        return stem(singular[:-2] + "es", "en")
    found = _ENGLISH_LATIN.sub("i", stem(singular, "en"))
    if found.endswith("men") and len(found) > 5:  # chairmen
        return found[:-2] + "an"
    return found.removesuffix("ren") if found.endswith("children") else found


def _german_stem(word: str) -> str:
    found = stem(_GERMAN_SHORT_PLURALS.get(word, word), "de")
    return _GERMAN_LATIN.sub("", _GERMAN_PLURAL_S.sub("", found))
