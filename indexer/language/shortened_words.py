"""Writing out words that stand for two: "Ein- und Ausfuhr", "Ärzt:innen"."""

import re

from indexer.language.german_nouns import PREFIXES, read_noun

_CONJUNCTION = r"(?:und|oder|bzw\.|sowie|and|or|&)"
_HAS_ELLIPSIS = re.compile(rf"-\s{_CONJUNCTION}\s")
_ELLIPSIS = re.compile(
    rf"\b((?:\w{{1,40}}-[,/]\s?){{0,5}}\w{{1,40}}-\s{_CONJUNCTION}\s)([\w-]{{1,80}})"
)
_FRAGMENT = re.compile(r"(\w+)-")
# Each starts with fixed letters, which a text is quickly searched for.
_GENDER_MARKS = re.compile(r"in(?<=[:*_·/(-]in)"), re.compile(r"In(?<=[a-zäöüß]In)(?:nen)?\b")
_GENDER_FORM = re.compile(
    r"\b([A-ZÄÖÜ][a-zäöüß]{2,60})(?:(?:[:*_·]|/-?)(innen|in\b)|\((inn?(?:en)?)\)(?:en)?|(In(?:nen)?\b))"
)
_NO_UMLAUT = str.maketrans("äöüÄÖÜ", "aouAOU")


def written_out(text: str, lang: str) -> str:
    """Complete each word that shares its end with a later one, and make gender forms plain.

    A beginning whose end cannot be told is left out, since it is no word.
    """
    if lang == "de" and _has_gender_form(text):
        text = _GENDER_FORM.sub(_plain_gender, text)
    if _HAS_ELLIPSIS.search(text):
        text = _ELLIPSIS.sub(lambda found: _completed(found[1], found[2], lang), text)
    return text


def implied_words(text: str) -> list[str]:
    """Give the words that a German text has only in shortened form, both genders included."""
    words = []
    for found in _GENDER_FORM.finditer(text) if _has_gender_form(text) else ():
        words += [_plain_gender(found), found[1] + ("innen" if _is_plural(found) else "in")]
    for found in _ELLIPSIS.finditer(text) if _HAS_ELLIPSIS.search(text) else ():
        end = _german_end(found[2])
        words += [beginning + end for beginning in _FRAGMENT.findall(found[1]) if end]
    return words


def _has_gender_form(text: str) -> bool:
    return any(mark.search(text) for mark in _GENDER_MARKS)


def _is_plural(gender_form: re.Match[str]) -> bool:
    return "nn" in gender_form[0][len(gender_form[1]) :]


def _completed(beginnings: str, last: str, lang: str) -> str:
    end = last[last.index("-") :] if "-" in last else _german_end(last) if lang == "de" else ""
    return _FRAGMENT.sub(lambda found: end and found[1] + end, beginnings) + last


def _german_end(compound: str) -> str:
    """Give a compound's last part: a noun, or what follows a prefix as in "Aus-fuhr"."""
    lower = compound.lower()
    # Not the whole word, which may be listed too.
    if compound[0].isupper() and (noun := read_noun(lower[1:])):
        return noun.head
    return next((lower.removeprefix(it) for it in PREFIXES if lower.startswith(it)), "")


def _plain_gender(found: re.Match[str]) -> str:
    """Give the form that headings use: "Ärzte" for "Ärzt:innen", "Kollege" for "Kolleg*in"."""
    root = found[1]
    is_plural = _is_plural(found)
    plain = root[:-5] + root[-5:].translate(_NO_UMLAUT)
    plurals = [root + "en", root + "e", root, plain + "n"]
    forms = plurals if is_plural else [plain + "e", plain, root]
    if root.endswith("er"):
        forms = forms[2:]
    for form in forms:
        noun = read_noun(form)
        if noun and noun.nominative == form and (it := read_noun(noun.lemma)) and it.gender == "m":
            return form
    return root + "innen" if is_plural else found[0]
