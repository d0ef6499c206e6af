"""Taking out of a block's text what is never its subject: addresses and citations."""

import re

from indexer.language.shortened_words import written_out
from indexer.language.vocabulary import BREAK

_ADDRESS = re.compile(r"(?<!\S)\S{0,80}?(?:://|www\.|\w@\w)\S*")
_NAME = r"(?:(?:van|von|de|der|den) ){0,2}[A-ZÀ-Þ][\w'’-]{1,30}"
_OTHERS = r"(?:et\.? al\.?|u\. ?a\.)"
_AUTHORS = rf"{_NAME}(?:(?:(?:, {_NAME}){{0,4}},? (?:and|und|&) |/){_NAME})?"
_YEAR = r"(?:1[89]|20)\d\d[a-z]?\b"
# Each of these starts with a fixed character, which a long text is quickly searched for.
_BRACKET = re.compile(rf"[(\[](?=[^()\[\]]{{0,80}}{_YEAR})[^()\[\]]{{4,400}}[)\]]")
_AFTER_AUTHORS = re.compile(rf" (?:{_OTHERS}(?![\w])|\({_YEAR}[^()]{{0,20}}\))")
_CITATION = re.compile(
    rf"(?:^.|; )(?:(?:see|also|cf\.|e\.g\.|vgl\.|siehe|z\. ?B\.),? )*{_AUTHORS}"
    rf"(?: {_OTHERS})?[,:]? {_YEAR}"
)
_LAST_AUTHORS = re.compile(rf"\b{_AUTHORS}$")
_SEVERAL = re.compile(r" (?:and|und|&) |/")
_AUTHOR_CHARACTERS = 100


def cleaned(text: str, lang: str) -> str:
    """Give the text with a BREAK for each address and citation, and shortened words written out."""
    if "@" in text or "://" in text or "www." in text:
        text = _ADDRESS.sub(BREAK, text)
    if "(" in text or "[" in text or " al." in text:
        text = _without_citations(text)
    return written_out(text, lang)


def _without_citations(text: str) -> str:
    short = _BRACKET.sub(lambda found: BREAK if _CITATION.search(found[0]) else found[0], text)
    has_citations = short != text or " et al" in text
    kept, end = list[str](), 0
    for found in _AFTER_AUTHORS.finditer(short):
        start = max(end, found.start() - _AUTHOR_CHARACTERS)
        authors = _LAST_AUTHORS.search(short, start, found.start())
        # "Casablanca (1942)" is a work, unless it stands among citations.
        if authors and (found[0][1] != "(" or _SEVERAL.search(authors[0]) or kept or has_citations):
            kept.append(short[end : authors.start()])
            end = found.end()
    return f" {BREAK} ".join([*kept, short[end:]])
