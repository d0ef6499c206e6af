"""Writing a German tag in the nominative."""

import re

from indexer.language.german_nouns import read_noun
from indexer.language.keys import word_key
from indexer.language.tokens import join_tokens
from indexer.language.vocabulary import exact_key
from indexer.wiki.knowledge_base import KnowledgeBase

_CASE_ENDING = re.compile(r"(?<=\w\w\w)e[mnrs]?$")
_ADJECTIVE_AS_NOUN = re.compile(r"\w{3}(?:i?sch|lich|ig|end|los|phil|iert)en$")
_ADJECTIVE_ENDINGS = {"m": "er", "f": "e", "n": "es", "p": "e"}


def in_nominative(
    spellings: list[tuple[str, ...]], is_adjective: list[bool], kb: KnowledgeBase
) -> str:
    """Give a phrase as a heading, from the tokens of its occurrences. A wiki's title is kept."""
    distinct, title = list(dict.fromkeys(spellings)), ""
    for phrase in map(join_tokens, distinct):
        if (not title or len(phrase) < len(title)) and _is_title(phrase, kb):
            title = phrase
    # "Landes" is a title, but far more often a genitive.
    if title and (not (noun := read_noun(title)) or noun.nominative == title or " " in title):
        return title
    tokens = list(max(distinct, key=spellings.count) if len(distinct) > 1 else distinct[0])
    tokens[-1], gender = _nominative(tokens[-1], distinct, kb)
    for at, token in enumerate(tokens[:-1]):
        if is_adjective[at] and tokens[at + 1][0] != "-":
            unknown = token[-2:] if token.endswith(("es", "er")) else "e"
            tokens[at] = _CASE_ENDING.sub(_ADJECTIVE_ENDINGS.get(gender, unknown), token)
    phrase = join_tokens(tokens)
    return phrase[0].upper() + phrase[1:] if tokens[0].islower() else phrase


def _nominative(usual: str, spellings: list[tuple[str, ...]], kb: KnowledgeBase) -> tuple[str, str]:
    """Give the last word's nominative and gender: the singular, if a spelling has that."""
    forms = [usual, *[it[-1] for it in spellings if it[-1] != usual]]
    if _is_adjective(usual) or not (first := read_noun(usual.removeprefix("-"))):
        word = min(forms, key=len)
        if _is_adjective(word) and not _is_name(word, kb):
            return word[:-1], "p"
        is_genitive = word.endswith("s") and not _is_name(word, kb) and _is_title(word[:-1], kb)
        return word[:-1] if is_genitive else word, "n" if word.endswith("ieren") else ""
    for form in forms:
        if (noun := read_noun(form.removeprefix("-"))) and noun.nominative == first.lemma:
            break
    else:
        noun = first
    return "-" * usual.startswith("-") + noun.nominative, noun.gender


def _is_adjective(noun: str) -> bool:
    return noun.endswith("en") and bool(_ADJECTIVE_AS_NOUN.search(noun))


def _is_name(word: str, kb: KnowledgeBase) -> bool:
    return kb.exact_names.row(word_key(word)) >= 0


def _is_title(phrase: str, kb: KnowledgeBase) -> bool:
    key = word_key(phrase) if phrase.isalpha() else exact_key(phrase)
    row = kb.exact_names.row(key)
    return row >= 0 and bool(kb.exact_names.is_title[row])
