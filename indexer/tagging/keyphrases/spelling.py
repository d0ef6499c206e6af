"""Writing a tag as people would: without a sentence's capital or a German case ending."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from indexer.arrays import Bools, Ints, sort_with_order
from indexer.language.keys import word_key
from indexer.language.tokens import TOKEN, base_form, fold, join_tokens
from indexer.language.word_classes import ADJ
from indexer.segments import Segments
from indexer.tagging.keyphrases.candidates import Phrases
from indexer.tagging.text.batch import TextBatch
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.titles import without_qualifier

_OCCURRENCES_READ = 12
_POSSESSIVE = re.compile(r"['’][sS]$")
_CASE_ENDING = re.compile(r"(?<=\w\w\w)e[mnrs]?$")
_FEMININE_OR_PLURAL = re.compile(r"(?:ung|eit|schaft|ion|ik|ie|tät|ur|enz|anz|e|en|in|heit)$")


def spell_phrases(
    text: TextBatch, phrases: Phrases, rows: Ints, titles: Sequence[str | None], kb: KnowledgeBase
) -> list[str]:
    """Give the usual spelling of these distinct phrases. `titles` are their articles', if any."""
    by_phrase, starts = _telling_occurrences(text, phrases, rows)
    written = text.tokens(starts, phrases.lengths[rows][by_phrase.owner])
    capitals, found = _Capitals(text), []
    for spellings, start, running, title in zip(
        by_phrase.split(written),
        phrases.starts[rows].tolist(),
        text.running[starts[by_phrase.offsets[:-1]]].tolist(),
        titles,
        strict=True,
    ):
        tokens = list(spellings[0] if len(spellings) < 3 else max(spellings, key=spellings.count))
        if text.lang == "de":
            found.append(_german(text, start, tokens, spellings, title, kb))
        else:
            tokens = tokens if running else capitals.unforced(start, tokens)
            found.append(_POSSESSIVE.sub("", join_tokens(tokens)))
    return found


def _telling_occurrences(text: TextBatch, phrases: Phrases, rows: Ints) -> tuple[Segments, Ints]:
    """Give the starts of each phrase's first occurrences: those inside a sentence, if any is."""
    index = np.full(len(phrases.keys), -1)
    index[rows] = np.arange(len(rows))
    occurrences = (index[phrases.phrase] >= 0).nonzero()[0]
    owner, order = sort_with_order(index[phrases.phrase[occurrences]])
    by_phrase, starts = Segments(owner, len(rows)), phrases.occurrence_starts[occurrences[order]]
    early, running = by_phrase.ranks < _OCCURRENCES_READ, text.running[starts]
    kept = early & (running | (by_phrase.sum(early & running) == 0)[owner])
    return by_phrase.subset(kept), starts[kept]


class _Capitals:
    """Undoes the capitals that a heading or the start of a sentence forces on words."""

    def __init__(self, text: TextBatch) -> None:
        self._text = text

    def unforced(self, start: int, tokens: list[str]) -> list[str]:
        """Take each word's case from its uses inside sentences, or else from the wiki."""
        text = self._text
        shouted = "".join(tokens).isupper() and len("".join(tokens)) > 5
        if not text.in_heading[start] and not shouted and any(map(str.istitle, tokens[1:])):
            return tokens  # a name, as in "New York"
        words = []
        for term, token in zip(text.term[start:][: len(tokens)].tolist(), tokens, strict=True):
            if not (shouted or token.istitle()) or (len(token) == 1 and not shouted):
                words.append(token)
            else:
                common, acronym = self._usage
                words.append(
                    token.lower() if common[term] else token if acronym[term] else token.title()
                )
        return words

    @cached_property
    def _usage(self) -> tuple[Bools, Bools]:
        """Whether each term is a common word, and whether it is an acronym."""
        text, terms = self._text, self._text.terms
        uses, capitals, uppers = (
            np.bincount(text.term[text.running & marked], minlength=len(terms.ids))
            for marked in (True, text.forms["capital"], text.forms["upper"])
        )
        common = np.where(uses > 0, capitals < uses, terms.lower_share > 0.5)
        return common | ~terms.is_stem, (uses > 0) & (uppers == uses)


def _german(
    text: TextBatch,
    start: int,
    tokens: list[str],
    spellings: list[tuple[str, ...]],
    title: str | None,
    kb: KnowledgeBase,
) -> str:
    """Give the article's title if it has the same words, or else the phrase in the nominative."""
    if title and _same_words(TOKEN.findall(name := without_qualifier(title)), tokens):
        return name
    head = min((spelling[-1] for spelling in spellings), key=len)
    tokens[-1] = head = _uninflected(head, kb)
    ending = "e" if _FEMININE_OR_PLURAL.search(head) else None
    for at, token in enumerate(tokens[:-1]):
        if text.classes[start + at] == ADJ and _CASE_ENDING.search(token):
            tokens[at] = _CASE_ENDING.sub(ending or _gendered_ending(token, head), token)
    phrase = join_tokens(tokens)
    return phrase[0].upper() + phrase[1:] if phrase.split()[0].islower() else phrase


def _same_words(name: list[str], tokens: list[str]) -> bool:
    """Whether a title is the tag's words, uninflected: "Lehrer" is not "Lehre"."""
    return len(name) == len(tokens) and all(
        base_form(fold(a), "de") == base_form(fold(b), "de")
        for a, b in zip(name, tokens, strict=True)
    )


def _uninflected(noun: str, kb: KnowledgeBase) -> str:
    """Drop a genitive or dative ending, where the wiki knows the last part without it."""
    for ending in ("es", "s", "n"):
        if not noun.endswith(ending) or noun.endswith(("ss", "us", "is", "en")):
            continue
        for cut in range(len(noun) - 4):
            part = noun[cut:].capitalize()
            if _is_title(part, kb):
                return noun
            if _is_title(part.removesuffix(ending), kb):
                return noun.removesuffix(ending)
    return noun


def _is_title(word: str, kb: KnowledgeBase) -> bool:
    row = kb.exact_names.row(word_key(word))
    return row >= 0 and bool(kb.exact_names.is_title[row])


def _gendered_ending(adjective: str, noun: str) -> str:
    neuter = ("ment", "um", "tem", "chen", "lein", "nis", "ma", "recht", "modell", "werk", "ing")
    if noun.lower().endswith(neuter):
        return "es"
    if noun.endswith(("ismus", "er", "or", "ist", "ling", "and", "ang", "el", "ess", "ich")):
        return "er"
    return adjective[-2:] if adjective.endswith(("es", "er")) else "e"
