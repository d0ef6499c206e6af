"""Writing a tag as people would: without a sentence's capital or a German case ending."""

from functools import cached_property
from itertools import repeat

import numpy as np

from indexer.arrays import Bools, Ints, ranges, sort_with_order
from indexer.language.tokens import join_tokens
from indexer.language.word_classes import ADJ
from indexer.segments import Segments
from indexer.tagging.keyphrases.candidates import Phrases
from indexer.tagging.keyphrases.german_spelling import in_nominative
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.text.recasing import usual_case
from indexer.wiki.knowledge_base import KnowledgeBase

_OCCURRENCES_READ = 12
_POSSESSIVES = ("'s", "'S", "’s", "’S")


def spell_phrases(text: TextBatch, phrases: Phrases, rows: Ints, kb: KnowledgeBase) -> list[str]:
    """Give the usual spelling of these distinct phrases."""
    by_phrase, starts = _telling_occurrences(text, phrases, rows)
    written = text.tokens(starts, phrases.lengths[rows][by_phrase.owner])
    capitals, found = _Capitals(text, kb), []
    firsts, words = phrases.starts[rows], Segments.of_sizes(phrases.lengths[rows])
    if text.lang == "de":
        adjectives = words.split((text.classes[ranges(firsts, words.sizes)] == ADJ).tolist())
        return list(map(in_nominative, by_phrase.split(written), adjectives, repeat(kb)))
    for spellings, start, running in zip(
        by_phrase.split(written),
        firsts.tolist(),
        text.running[starts[by_phrase.offsets[:-1]]].tolist(),
        strict=True,
    ):
        usual = max(spellings, key=spellings.count) if len(spellings) > 2 else spellings[0]
        phrase = join_tokens(usual if running else capitals.unforced(start, list(usual)))
        found.append(phrase[:-2] if phrase.endswith(_POSSESSIVES) else phrase)
    return found


def _telling_occurrences(text: TextBatch, phrases: Phrases, rows: Ints) -> tuple[Segments, Ints]:
    """Give the starts of each phrase's first occurrences: those inside a sentence, if any is."""
    index = np.full(len(phrases.keys), -1)
    index[rows] = np.arange(len(rows))
    occurrences = (index[phrases.phrase] >= 0).nonzero()[0]
    owner, order = sort_with_order(index[phrases.phrase[occurrences]])
    by_phrase, starts = Segments(owner, len(rows)), phrases.occurrence_starts[occurrences[order]]
    early, running = by_phrase.ranks < _OCCURRENCES_READ, text.running[starts]
    running |= text.lang == "de"  # where a tag starts with a capital anyway
    kept = early & (running | (by_phrase.sum(early & running) == 0)[owner])
    return by_phrase.subset(kept), starts[kept]


class _Capitals:
    """Undoes the capitals that a heading or the start of a sentence forces on words."""

    def __init__(self, text: TextBatch, kb: KnowledgeBase) -> None:
        self._text, self._kb = text, kb

    def unforced(self, start: int, tokens: list[str]) -> list[str]:
        """Take each word's case from its uses inside sentences, or else from the wiki."""
        text = self._text
        shouted = "".join(tokens).isupper() and len("".join(tokens)) > 5
        if not text.in_heading[start] and not shouted and any(map(str.istitle, tokens[1:])):
            return tokens  # a name, as in "New York"
        words, (common, acronym) = [], self._usage
        for term, token in zip(text.term[start:][: len(tokens)].tolist(), tokens, strict=True):
            word = usual_case(token, self._kb) if shouted and not acronym[term] else token
            is_forced = word.istitle() and len(word) > 1 and common[term]
            words.append(word.lower() if is_forced else word)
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
