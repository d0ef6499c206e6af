"""Other words that a query's word stands for: a compound's parts, and cognates.

A knowledge base says which words exist, so that no dictionary has to be loaded for a query.
"""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice, product

from indexer.language.compounds import MIN_PART, split_compound
from indexer.language.keys import word_key
from indexer.language.stopwords import stop_words
from indexer.language.tokens import stem
from indexer.wiki.knowledge_base import KnowledgeBase

_CACHED = 20_000
_PART_ARTICLES = 3  # a part that fewer articles use is an accident
_MIN_FRONT, _MAX_SPELLINGS = 3, 32
# The endings of words from Latin and Greek, in German and in English. Native words are left alone,
# since few that look alike mean the same.
_ENDINGS = [
    pair.split(":")
    for pair in """isierung:ization isierung:isation ierung:ation ierung:ing ität:ity tie:cy gie:gy
    mie:my nie:ny rie:ry pie:py phie:phy fie:phy ik:ics ik:ic ismus:ism thmus:thm isch:ic isch:ical
    ell:al iv:ive ur:ure enz:ence anz:ance ion:ion kt:ct or:or al:al ist:ist yse:ysis ese:esis
    ose:osis itis:itis""".split()  # noqa: SIM905
]
_LETTERS: dict[str, dict[str, tuple[str, ...]]] = {
    "de": {"k": ("c", "k"), "z": ("c", "z"), "f": ("f", "ph"), "ä": ("e",), "ö": ("e",)},
    "en": {"c": ("k", "z", "c")},
}
_GERMAN_ENDING = re.compile("(?:e[mnrs]?|[ns])$")


def articles_using(kb: KnowledgeBase, word: str) -> int:
    """Count the articles that use a lower-case word in any inflection."""
    row = kb.terms.row(word_key(stem(word, kb.lang)))
    return int(kb.terms.article_frequency[row]) if row >= 0 else 0


@lru_cache(_CACHED)
def compound_parts(german: KnowledgeBase, word: str) -> tuple[str, ...]:
    """Give the smallest parts of a lower-case German compound, or else nothing."""
    if (
        len(word) < 2 * MIN_PART
        or len(parts := split_compound(word, partial(_is_part, german))) < 2
    ):
        return ()
    return tuple(inner for part in parts for inner in compound_parts(german, part) or [part])


def _is_part(german: KnowledgeBase, word: str) -> bool:
    return word not in stop_words("de") and articles_using(german, word) >= _PART_ARTICLES


@lru_cache(_CACHED)
def cognate(source: KnowledgeBase, target: KnowledgeBase, word: str) -> str | None:
    """Spell a lower-case German word in English, or the reverse: Demokratie is democracy."""
    own, there = articles_using(source, word), articles_using(target, word)
    if there * source.article_count > own * target.article_count:  # it is the target's own word
        return None
    found = ((articles_using(target, x), x) for x in set(_spellings(word, source.lang)))
    articles, best = max(found, default=(0, ""))
    return best if articles > there else None


def _spellings(word: str, lang: str) -> Iterator[str]:
    uninflected = _GERMAN_ENDING.sub("", word) if lang == "de" else word.removesuffix("s")
    for form, (german, english) in product({word, uninflected}, _ENDINGS):
        own, other = (german, english) if lang == "de" else (english, german)
        if form.endswith(own) and len(front := form.removesuffix(own)) >= _MIN_FRONT:
            letters = product(*(_LETTERS[lang].get(letter, (letter,)) for letter in front))
            yield from ("".join(x) + other for x in islice(letters, _MAX_SPELLINGS))
