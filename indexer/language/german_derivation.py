"""The nouns that a German word is made from. All words here are in lower case."""

import re
from typing import Protocol

from indexer.language.compounds import MIN_PART, SUFFIXES
from indexer.language.german_nouns import PREFIXES, beginnings, listed_lemma, read_noun

_ADJECTIVE = re.compile(r"(\w{4,}?)(istisch|alisch|isch|lich|ent|ant|ell|ig)(?:e[mnrs]?)?")
_NOUN_ENDINGS = {
    "istisch": ("istik", "ismus"),
    "alisch": ("", "al"),
    "isch": ("ik", "ie", "", "e"),
    "lich": ("", "e"),
    "ent": ("enz",),
    "ant": ("anz",),
    "ell": ("", "e"),
    "ig": ("igkeit",),
}
_DISCIPLINES = ("ie", "ik", "ismus", "enz", "schaft", "recht")
_LINKS = ("s", "es", "n", "en", "er", "e")
_SURE_HEAD = 7  # a noun this long is not the end of another word by chance


class Usage(Protocol):
    """What a large body of text tells about a word."""

    def is_used(self, noun: str) -> bool: ...
    def is_name(self, word: str) -> bool: ...


def noun_of_adjective(word: str, usage: Usage) -> str:
    """Give "soziologie" for "soziologische" and "effizienz" for "effizient"; else nothing."""
    if not (found := _ADJECTIVE.fullmatch(word)) or listed_lemma(word):
        return ""
    forms = [found[1] + ending for ending in _NOUN_ENDINGS[found[2]]]
    nouns = [noun for it in forms if (noun := read_noun(it)) and noun.lemma == it]
    best = max(nouns, key=lambda it: (usage.is_used(it.lemma), len(it.head)), default=None)
    if not best or usage.is_used(best.lemma):
        return best.lemma if best else ""
    # The word may not exist. A compound of a discipline nearly always does: "Rechtspsychologie".
    is_compound = len(best.head) >= _SURE_HEAD or best.head == "recht"
    return best.lemma if is_compound and best.head.endswith(_DISCIPLINES) else ""


def nouns_inside(word: str, usage: Usage) -> list[str]:
    """Give the lemmas of a compound's parts, and of the runs of parts that begin or end it."""
    if listed_lemma(word) and len(word) < 3 * MIN_PART:  # "Mon-tage" is a word of its own
        return []
    possible = beginnings()  # rules out most cuts, such as that before "ngs"
    for cut in range(MIN_PART, len(word) - MIN_PART + 1):
        if word[cut : cut + 3] not in possible:
            continue
        end = word[cut:]
        head = _part(end, usage) or (end if len(end) > MIN_PART and usage.is_name(end) else "")
        if not head or end.startswith(SUFFIXES):
            continue
        if front := _unlinked(word[:cut], usage):
            inner = nouns_inside(front, usage)
            # "Klimaschutz-gesetz" also holds "Schutzgesetz".
            start = word.rfind(inner[0][:-1], 0, cut) if inner else 0
            return [head, front, *inner, *[word[start:cut] + head] * (start > 0)]
        if len(head) >= _SURE_HEAD and not word.endswith(PREFIXES, 0, cut):
            return [head]
    return []


def _unlinked(front: str, usage: Usage) -> str:
    """Give the noun that a compound's first part stands for: "schule" for "schul"."""
    forms = [front, *(front.removesuffix(it) for it in _LINKS if front.endswith(it)), front + "e"]
    forms = [it for it in forms if len(it) >= MIN_PART]
    if listed := next(filter(None, (_part(it, usage) for it in forms)), ""):
        return listed
    nouns = (it for it in map(read_noun, forms[:-1]) if it and _part(it.head, usage))
    return next((it.lemma for it in nouns), "") or next(filter(usage.is_name, forms[:-1]), "")


def _part(form: str, usage: Usage) -> str:
    """Give a listed form's lemma. A short, rare noun is there by chance: "Marke-ting"."""
    if not (lemma := listed_lemma(form)):
        return ""
    is_sure = len(lemma) >= _SURE_HEAD or (len(lemma) >= MIN_PART and usage.is_used(lemma))
    # "Medien" stays, since "Medium" would count as another word.
    return "" if not is_sure else form if lemma.endswith("um") else lemma
