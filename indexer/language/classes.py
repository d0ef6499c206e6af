"""Word classes, named as in Universal Dependencies, and what a spelling says about its class."""

from enum import IntEnum
from typing import NamedTuple


class WordClass(IntEnum):
    NOUN = 0
    ADJ = 1
    VERB = 2
    ADV = 3
    DET = 4
    ADP = 5
    PRON = 6
    AUX = 7
    CONJ = 8
    NUM = 9
    PUNCT = 10
    X = 11


class Ending(IntEnum):
    NONE = 0
    S = 1
    PAST = 2
    ING = 3


NEVER = -20.0


class ClassPrior(NamedTuple):
    """A spelling's class unless it is a verb, and the log odds, out of context, that it is one."""

    word_class: WordClass
    verb_odds: float = NEVER
    ending: Ending = Ending.NONE
    can_be_noun: bool = False
    is_listed: bool = False  # a German noun that the list has, and so hardly a name
