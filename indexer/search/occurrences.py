"""Finding a query's words in a text without analysing the text, which may be a book.

A quick scan for the first letters of a term gives candidates, and only those are analysed.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from indexer.language.compounds import MIN_PART
from indexer.language.search_terms import (
    HYPHENS,
    MAX_WORD,
    UNSPACED,
    bare_spelling,
    plain_spelling,
    terms_for,
    without_hyphens,
)
from indexer.language.tokens import WORD
from indexer.search.query_terms import Word
from indexer.spans import Span

_NEEDLE = 6
# How many places are tried for each one that is wanted, in a text or a phrase of any length.
_TRIES_PER_FIND = 100
# Each Latin-1 character as one plain letter, so that places in the text stay the same.
_PLAIN_BYTES = bytes(
    ord(plain[0]) if (plain := bare_spelling(chr(code)))[:1].isalpha() and plain.isascii() else code
    for code in range(256)
)


class Haystack:
    def __init__(self, text: str, analysis: str) -> None:
        self.text = text
        self._terms = terms_for(analysis)
        self._has_compounds = analysis == "de"
        self._plain = _flattened(text)
        self._lower: str | None = None

    def places(
        self, words: Sequence[Word], limit: int, thorough: bool = True
    ) -> dict[int, list[Span]]:
        """Give the first places of each word that occurs, by its number.

        Unless `thorough`, the few forms that begin otherwise than their term are missed.
        """
        plain = self._plain
        found = {}
        for number, word in enumerate(words):
            needles = _needles(word.text, word.terms[0], self._has_compounds)
            is_absent = len(needles) == 1 and needles[0] not in plain and needles[0].isascii()
            if (word.is_prefix or not is_absent) and (spans := self.find(word, limit)):
                found[number] = spans
        for number, word in enumerate(words if thorough else ()):
            is_missing = number not in found and len(word.terms) == 1 and not word.is_prefix
            if is_missing and (spans := self.search(word, limit)):
                found[number] = spans
        return found

    def search(self, word: Word, limit: int) -> list[Span]:
        """Find a word where `find` cannot: "mice" for "mouse", or "e-mail" for "email".

        It analyses the words that have the same first letter, which takes longer.
        """
        if not (first := _flattened(word.text[0])).isalnum():
            first = word.text[0].lower()
        text = self._plain if first.isascii() else self._lowered()
        pattern = rf"{re.escape(first)}(?<!\w.)\w*+(?:[{HYPHENS}?]\w++)*+"
        wanted, spans = " ".join(word.terms), []
        for match in islice(re.finditer(pattern, text), limit * _TRIES_PER_FIND):
            written = self.text[match.start() : match.end()][:MAX_WORD]
            forms = {written, without_hyphens(written), *WORD.findall(written)[:1]}
            if any(wanted in (self._terms[x], self._terms[bare_spelling(x)]) for x in forms):
                spans.append(match.span())
        return spans[:limit]

    def find(self, word: Word, limit: int, start: int = 0, end: int | None = None) -> list[Span]:
        """Give the first places of a word or phrase, in any inflection."""
        terms, wanted = word.terms, " ".join(word.terms)
        if word.is_prefix:
            return self._beginnings(word.text, limit, start, end or len(self.text))
        if not wanted.isascii() and UNSPACED.match(wanted):
            literal = re.compile(r"\W{0,3}".join(map(re.escape, terms)), re.IGNORECASE)
            matches = literal.finditer(self.text, start, end or len(self.text))
            return [match.span() for match in islice(matches, limit)]
        spans: list[Span] = []
        for needle in _needles(word.text, terms[0], self._has_compounds):
            find = (self._plain if needle.isascii() else self._lowered()).find
            place, enough = start - 1, len(spans) + limit
            for _ in range(limit * _TRIES_PER_FIND):
                if len(spans) == enough or (place := find(needle, place + 1, end)) < 0:
                    break
                if span := self._span_at(place, wanted, len(terms)):
                    spans.append(span)
            else:
                if len(terms) > 1 and wanted.isascii():
                    spans += self._phrase_from(place + 1, terms, limit)
        return spans

    def _beginnings(self, prefix: str, limit: int, start: int, end: int) -> list[Span]:
        plain = plain_spelling(prefix)
        flat = {x for x in (plain, bare_spelling(prefix), _flattened(prefix)) if x.isascii()}
        text = self._plain if plain.isascii() else self._lowered()
        starts = "|".join(map(re.escape, flat if plain.isascii() else [prefix.lower()]))
        matches = re.compile(rf"\b(?:{starts})\w*").finditer(text, start, end)
        return [match.span() for match in islice(matches, limit)]

    def _phrase_from(self, start: int, terms: list[str], limit: int) -> list[Span]:
        """Look on for a phrase whose first word is too common to try each place of it."""
        beginnings = (_needles(term, term, self._has_compounds) for term in terms)
        pattern = r"\w*+\W++".join(f"(?:{'|'.join(map(re.escape, x))})" for x in beginnings)
        matches = islice(re.compile(pattern).finditer(self._plain, start), limit * _TRIES_PER_FIND)
        spans = (self._span_at(x.start(), " ".join(terms), len(terms)) for x in matches)
        return list(islice(filter(None, spans), limit))

    def _span_at(self, place: int, wanted: str, length: int) -> Span | None:
        text, terms = self.text, self._terms
        inside = place > 0 and text[place - 1].isalnum()
        if inside and not self._has_compounds:
            return None
        if not (word := WORD.match(text, place, place + MAX_WORD)):
            return None
        found = terms[word[0]]
        if length == 1:
            if found == wanted and (not inside or len(wanted) >= MIN_PART):
                return word.span()
            return self._part_at(word, wanted) if self._has_compounds else None
        for _ in range(length - 1):
            if found == wanted or not wanted.startswith(found):
                break
            if not (word := WORD.search(text, word.end(), word.end() + 2 * MAX_WORD)):
                return None
            found += " " + terms[word[0]]
        return (place, word.end()) if found == wanted and not inside else None

    def _part_at(self, word: re.Match[str], wanted: str) -> Span | None:
        """Mark a German word from a part that begins there, as in "Klimawandel" for "Klima"."""
        fits = len(wanted) >= MIN_PART - 1 and len(word[0]) >= max(len(wanted), MIN_PART) + MIN_PART
        return word.span() if fits and self._terms[word[0]].startswith(wanted) else None

    def _lowered(self) -> str:
        if self._lower is None:
            self._lower = self.text.replace("İ", "I").lower()  # the one letter that would grow
        return self._lower


def _flattened(text: str) -> str:
    """Lower the case and drop accents, at memory speed. Other scripts become question marks."""
    if text.isascii():
        return text.lower()
    return text.encode("latin-1", "replace").translate(_PLAIN_BYTES).decode("latin-1")


@lru_cache(10_000)
def _needles(spelling: str, term: str, is_german: bool) -> tuple[str, ...]:
    """Give what a word with this term starts with. A stem's last letter may not be the word's."""
    length = min(_NEEDLE, max(len(term) - 1, 3), len(term))
    stem, typed = term[:length], spelling[:length].split()[0]
    if not stem.isascii():
        return tuple({stem, typed.lower()})
    needles = {stem, re.sub("([aou])e", r"\1", stem), stem.replace("ss", "s")}
    if is_german:  # its stemmer takes "ue" for "u"
        needles |= {f"{stem[: x.end()]}e{stem[x.end() :]}" for x in re.finditer("[aou]", stem)}
    if not typed.isascii():
        needles.add(_flattened(typed) if max(typed) <= "\xff" else typed.lower())
    return tuple(x for x in needles if not any(x != y and x.startswith(y) for y in needles))
