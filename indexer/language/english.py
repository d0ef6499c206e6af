"""English word classes: a word list derived from WordNet, endings, and the two neighbours."""

import math
from functools import cache
from pathlib import Path

import numpy as np

from indexer.arrays import Floats, Ints
from indexer.language.classes import NEVER, ClassPrior, Ending, WordClass
from indexer.language.tokens import base_form

WORD_LIST = Path(__file__).with_name("english_words.txt")
_ADJECTIVE_ENDINGS = ("al", "ic", "ive", "ous", "able", "ible", "less", "ful", "ular", "ish")

# How a neighbour shifts the log odds of a verb, for a word with no ending, -s, -ed and -ing.
_BEFORE = {
    "NOUN": (-2.0, -0.7, 1.5, -0.7),
    "plural": (1.5, 0.0, 2.5, 2.0),
    "ADJ": (-3.5, -3.5, -1.5, -2.5),
    "VERB": (-2.0, -3.0, -1.0, 0.0),
    "ADV": (1.5, 2.0, 1.0, 2.0),
    "DET": (-5.0, -4.0, -5.0, -5.0),
    "ADP": (-4.0, -5.0, -3.0, 0.3),
    "of": (-5.0, -5.0, -4.0, -0.7),
    "to": (2.5, -4.0, -2.0, 0.0),
    "PRON": (3.0, 3.0, 3.0, 2.0),
    "AUX": (-1.0, -3.0, 4.0, 4.0),
    "modal": (5.0, -2.0, 2.0, 2.0),
    "CONJ": (-0.5, -1.0, 0.0, 0.0),
    "NUM": (-2.5, -3.0, -1.0, -1.5),
    "PUNCT": (-1.5, -1.5, -0.5, 0.3),
}
_AFTER = {
    "NOUN": (-0.3, 1.0, -1.0, 0.0),
    "plural": (-0.5, 1.5, -1.0, 0.0),
    "ADJ": (0.7, 1.5, 0.0, 1.0),
    "VERB": (-1.0, -1.5, 2.0, -1.0),
    "ADV": (0.5, 0.5, 3.0, 0.5),
    "DET": (3.0, 3.0, 5.0, 4.0),
    "ADP": (0.0, -0.5, 4.0, 0.0),
    "of": (-3.0, -3.0, 3.0, -4.0),
    "to": (0.3, 0.3, 4.0, 1.0),
    "PRON": (1.0, 0.7, 4.0, 1.5),
    "AUX": (-3.0, -4.0, 3.0, -3.0),
    "modal": (-3.0, -4.0, 3.0, -3.0),
    "CONJ": (-0.7, -1.0, 2.0, -1.0),
    "NUM": (1.0, 1.5, 4.0, 2.0),
    "PUNCT": (-1.0, -2.0, 3.0, -1.5),
}
_CONTEXTS = list(_BEFORE)
_BEFORE_TABLE = np.array(list(_BEFORE.values()), np.float32)
_AFTER_TABLE = np.array([_AFTER[name] for name in _CONTEXTS], np.float32)
_MODALS = "can cannot could may might must shall should will would do does did don't doesn't didn't"
_CONTEXT_OF_WORD = {"of": "of", "to": "to"} | dict.fromkeys(_MODALS.split(), "modal")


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
    roots = (root, root + "e", root[:-1], root[:-1] + "y")
    return any(words.get(candidate, "00")[1] != "0" for candidate in roots if len(candidate) > 1)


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
    if word in _CONTEXT_OF_WORD:
        name = _CONTEXT_OF_WORD[word]
    elif prior.verb_odds > 1.5:
        name = "VERB"
    elif prior.ending == Ending.S:
        name = "plural"
    else:
        name = prior.word_class.name
    return _CONTEXTS.index(name if name in _BEFORE else "NOUN")


def neighbour_odds(contexts: Ints, endings: Ints, text_starts: Ints | None) -> Floats:
    """Give what each token's two neighbours add to the log odds that it is a verb."""
    rows = contexts.astype(np.intp) * len(Ending)
    odds = np.zeros(len(contexts), np.float32)
    odds[1:] = _BEFORE_TABLE.take(rows[:-1] + endings[1:])
    if text_starts is not None:
        odds[text_starts] = 0
    odds[:-1] += _AFTER_TABLE.take(rows[1:] + endings[:-1])
    return odds
