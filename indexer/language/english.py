"""English word classes: a word list derived from WordNet, endings, and fitted neighbours."""

import json
import math
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Bools, Floats, Ints
from indexer.language.classes import NEVER, ClassPrior, Ending, WordClass
from indexer.language.tokens import base_form

WORD_LIST = Path(__file__).with_name("english_words.txt")
CONTEXT_WEIGHTS = Path(__file__).with_name("english_context.json")
_ADJECTIVE_ENDINGS = ("al", "ic", "ive", "ous", "able", "ible", "less", "ful", "ular", "ish")

# The places of the tokens that shift a word's log odds of being a verb, and what they can be.
NEIGHBOURS = (-2, -1, 1, 2)
_CONTEXT_WORDS = {
    "of": "of",
    "to": "to",
    "by": "by",
    "modal": "can cannot could may might must shall should will would do does did don't doesn't"
    " didn't",
    "be": "am is are was were be been being",
    "have": "has have had",
    "relative": "that which who",
    "and": "and or",
    "comma": ",",
    "end": ". ! ? : ; ¶",
}
_CONTEXT_OF_WORD = {word: name for name, words in _CONTEXT_WORDS.items() for word in words.split()}
CONTEXTS = [*WordClass.__members__, *_CONTEXT_WORDS, "plural", "past", "-ing", "noun or verb"]


@cache
def _word_list() -> dict[str, str]:
    items = iter(WORD_LIST.read_text("ascii").split())
    return dict(zip(items, items, strict=True))


def guess_shares(word: str) -> str:
    """Give the shares of noun, verb, adjective and adverb for a word that is not in the list."""
    if word.endswith("ly"):
        return "0009"
    return "0090" if len(word) > 5 and word.endswith(_ADJECTIVE_ENDINGS) else "9000"


def _is_inflected_verb(root: str) -> bool:
    words = _word_list()
    for candidate in (root, root + "e", root[:-1], root[:-1] + "y"):
        if len(candidate) > 1 and words.get(candidate, "00")[1] != "0":
            return True
    return False


def _is_compared_adjective(word: str) -> bool:
    root = word.removesuffix("er") if word.endswith("er") else word.removesuffix("est")
    shares = _word_list().get(root, "past") if root != word else "past"
    return shares != "past" and shares[1] == "0" and shares[2] > "5"


def word_prior(word: str) -> ClassPrior:
    """Give the prior of a lower-case word that is no function word."""
    words = _word_list()
    shares, ending = words.get(word), Ending.NONE
    if shares == "past" or (word.endswith("ed") and len(word) > 3 and (shares or "0")[0] < "2"):
        if not shares or shares[1] == "0" or shares == "past":
            return ClassPrior(
                WordClass.ADJ, -1.0 if shares and shares != "past" else 0.5, Ending.PAST
            )
    elif word.endswith("ing") and _is_inflected_verb(word[:-3]):
        return ClassPrior(WordClass.NOUN, -1.0 if shares else 0.5, Ending.ING, True)
    elif not shares and _is_compared_adjective(word):
        return ClassPrior(WordClass.ADJ)
    elif (singular := base_form(word, "en")) != word and (not shares or shares == "9000"):
        listed = words.get(singular, "past")
        shares, ending = ("9000" if listed == "past" else listed[:2] + "00"), Ending.S
    return _prior_of_shares(shares or guess_shares(word), ending)


@cache
def _prior_of_shares(shares: str, ending: Ending) -> ClassPrior:
    noun, verb, adjective, adverb = map(int, shares)
    others = noun + adjective + adverb
    # Even a pure verb leaves the context a chance: specialists turn many verbs into nouns.
    odds = math.log(verb / (others or 0.3)) if verb else NEVER
    if adverb > max(noun, adjective):
        word_class = WordClass.ADV
    else:
        word_class = WordClass.ADJ if adjective > noun else WordClass.NOUN
    return ClassPrior(word_class, odds, ending, noun > 0 or word_class == WordClass.NOUN)


def context_of(word: str, prior: ClassPrior) -> int:
    """Give the row of the neighbour tables that this word selects."""
    name = _CONTEXT_OF_WORD.get(word)
    return CONTEXTS.index(name) if name else _context_of_prior(prior)


@cache
def _context_of_prior(prior: ClassPrior) -> int:
    if prior.ending in (Ending.PAST, Ending.ING):
        name = "past" if prior.ending == Ending.PAST else "-ing"
    elif prior.verb_odds > 1.5:
        name = "VERB"
    elif prior.ending == Ending.S:
        name = "plural"
    else:
        name = "noun or verb" if prior.verb_odds > -1 else prior.word_class.name
    return CONTEXTS.index(name)


@cache
def context_weights() -> dict[str, Floats]:
    """Give tables with a column for each ending. A neighbour's has a row for each context."""
    stored = json.loads(CONTEXT_WEIGHTS.read_text("ascii"))
    return {
        name: np.array([it[x] for x in CONTEXTS] if isinstance(it, dict) else it, np.float32)
        for name, it in stored.items()
    }


def verb_odds(forms: NDArray[Any], capital: Bools, text_starts: Ints | None) -> Floats:
    """Give each token's log odds of being a verb, from its spelling and its neighbours.

    `capital` marks capitals inside a sentence. No token has neighbours in another text.
    """
    odds, weights = forms["verb_odds"].copy(), context_weights()
    at = (odds > NEVER).nonzero()[0]
    endings, contexts = forms["ending"][at], forms["context"]
    bounds = np.append(0 if text_starts is None else text_starts, len(forms))
    text = bounds.searchsorted(at, "right")
    found = weights["spelling"][endings] * odds[at] + weights["capital"][endings] * capital[at]
    for step in NEIGHBOURS:
        inside = (at + step >= bounds[text - 1]) & (at + step < bounds[text])
        context = np.where(inside, contexts.take(at + step, mode="clip"), CONTEXTS.index("end"))
        found += weights[str(step)][context, endings]
    odds[at] = found
    result: Floats = odds
    return result
