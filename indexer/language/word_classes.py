"""Word classes in context, and the runs of adjectives and nouns that make noun phrases.

English has a word list, and German its capitals. In other languages any content word may be a noun.
"""

import re
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Bools, Floats, Ints
from indexer.language import english
from indexer.language.classes import NEVER, ClassPrior, Ending, WordClass
from indexer.language.german_nouns import read_noun
from indexer.language.stopwords import function_word_classes
from indexer.language.tokens import has_letter, is_word

Forms = NDArray[Any]  # rows of a Vocabulary's table
NOUN, ADJ, VERB = int(WordClass.NOUN), int(WordClass.ADJ), int(WordClass.VERB)
_ACRONYMS = ("US", "U.S.", "IT", "WHO", "CAN")  # not the function words that they spell
_MEASURE = re.compile(r"\d[\d.,]*[a-zµ]{1,3}")  # such as "60m" or "19th"
# Abbreviations that point to other parts of a text, or to other texts.
_ABBREVIATIONS = "cf fig figs eq eqn eqs pp vol ibid viz resp vgl abb ebd bzw hrsg"
_REFERENCES = frozenset(_ABBREVIATIONS.split())
_NOUN = ClassPrior(WordClass.NOUN, can_be_noun=True)
_CAPITALISED_ADJECTIVE = ClassPrior(WordClass.ADJ, can_be_noun=True)
_VERB_OR_ADJECTIVE = ClassPrior(WordClass.ADJ, 1.0, Ending.PAST)
_PRIORS = {it.name: ClassPrior(it) for it in WordClass}
_LONGEST_ENDING = 8  # of the next two patterns
_GERMAN_ADJECTIVE = re.compile(
    r"(isch|lich|ig|bar|los|haft|sam|iv|al|ell|[elu]ar|är|ös|nd|il|nt|ern|ex|eu|oß)(er|st)?e[mnrs]?$"
)
GERMAN_ADVERB = re.compile(r"(isch|lich|ig|bar|los|haft|sam|iv|al|ell|weise|mals|nd)$")


def read_token(token: str, folded: str, lang: str) -> ClassPrior:
    """Give what a token's spelling says about its class. `folded` is `fold(token)`."""
    is_plain = token.isalpha()
    if not is_plain and not is_word(token):
        return _PRIORS["PUNCT"]
    letters = token.removeprefix("-")
    word_class = function_word_classes(lang).get(folded)
    if word_class and letters not in _ACRONYMS:
        return _PRIORS[word_class]
    if token != letters and letters[0].isdigit():  # the number is the head of "IL-6"
        return ClassPrior(WordClass.NUM, can_be_noun=True)
    if not has_letter(folded) or (not is_plain and _MEASURE.fullmatch(letters)):
        return _PRIORS["NUM"]
    if folded in _REFERENCES and not letters.isupper() and letters not in ("fig", "figs"):
        return _PRIORS["X"]
    if lang == "de":
        return _german_prior(letters)
    if lang == "en" and folded == "using":
        return _PRIORS["ADP"]
    if lang == "en" and not (len(letters) < 4 and letters.isupper()):
        return english.word_prior(folded)
    return _NOUN


def _german_prior(word: str) -> ClassPrior:
    adjective = _GERMAN_ADJECTIVE.search(word, max(2, len(word) - _LONGEST_ENDING))
    if not word.islower():
        if noun := read_noun(word):
            # "Dynamischen" ends in "Mischen" by chance.
            is_doubtful = bool(adjective) and noun.head != word.lower()
            return _listed_prior(is_doubtful, noun.gender == "p", word.endswith("ung"))
        # At the start of a sentence or title, the capital may belong to an adjective.
        return _CAPITALISED_ADJECTIVE if adjective else _NOUN
    if adjective or word.endswith(("er", "es", "em")):
        return _PRIORS["ADJ"]
    if GERMAN_ADVERB.search(word, len(word) - _LONGEST_ENDING):
        return _PRIORS["ADV"]
    if word.endswith(("e", "en")):
        return _VERB_OR_ADJECTIVE
    return _PRIORS["VERB" if word.endswith(("t", "ln", "rn")) else "ADV"]


@cache
def _listed_prior(is_doubtful: bool, is_plural: bool, is_action: bool) -> ClassPrior:
    ending = Ending.S if is_plural else Ending.ING if is_action else Ending.NONE
    return ClassPrior(WordClass.ADJ if is_doubtful else WordClass.NOUN, NEVER, ending, True, True)


def sentence_starts(forms: Forms) -> Bools:
    """Mark the first token, and each that follows a mark after which a capital is usual."""
    starts = np.ones(len(forms), bool)
    starts[1:] = forms["sentence_end"][:-1]
    return starts


def classify(forms: Forms, lang: str, text_starts: Ints | None = None) -> tuple[Ints, Floats]:
    """Give each token its class, and the log odds that it is a verb.

    For several texts that each end in BREAK, `text_starts` gives their first tokens.
    """
    classes, odds, tied = forms["word_class"].copy(), forms["verb_odds"].copy(), forms["tied"]
    if lang == "en":
        odds = english.verb_odds(forms, forms["capital"] & ~sentence_starts(forms), text_starts)
    elif lang == "de":
        # "die neuen Regeln": between a determiner or preposition and a noun stands an adjective.
        leads = (classes == int(WordClass.DET)) | (classes == int(WordClass.ADP))
        odds[1:-1] -= 3.0 * (leads[:-2] & forms["capital"][2:])
    compound = tied.copy()
    compound[:-1] |= tied[1:]
    odds[compound] = -6.0
    classes[odds > 0] = VERB
    # Each part of "state-of-the-art" or "3-dimensional" belongs to the phrase.
    classes[compound & (classes > ADJ)] = ADJ
    classes[tied & (forms["word_class"] == int(WordClass.NUM)) & forms["can_be_noun"]] = NOUN
    ends_run = np.ones(len(forms), bool)
    ends_run[:-1] = classes[1:] > ADJ
    classes[ends_run & (classes == ADJ) & forms["can_be_noun"]] = NOUN
    return classes, odds


def phrase_breaks(forms: Forms, classes: Ints, lang: str) -> Bools:
    """Mark the tokens that cannot continue a noun phrase from the token before."""
    breaks = np.ones(len(forms), bool)
    breaks[1:] = (classes[1:] > ADJ) | (classes[:-1] > ADJ)
    if lang == "en":
        # After a noun, a participle is as likely a verb: "IL-6 predicted failure".
        ending = forms["ending"]
        verbal = (ending[1:-1] == int(Ending.PAST)) & (classes[:-2] == NOUN)
        verbal |= (ending[1:-1] == int(Ending.ING)) & (ending[:-2] == int(Ending.S))
        verbal &= ~forms["tied"][1:-1] & ~forms["tied"][2:] & ~forms["capital"][1:-1]
        breaks[1:-1] |= verbal
        breaks[2:] |= verbal
    else:
        # English alone strings nouns together; "dem Leser Beispiele" is two phrases.
        joined = forms["tied"][1:]
        if lang == "de":  # but a name or a loan is one: "Marie Curie", "Open Access"
            are_listed = forms["is_listed"][:-1] & forms["is_listed"][1:]
            joined = joined | (forms["capital"][1:] & ~are_listed & (classes[1:] == NOUN))
        breaks[1:] |= (classes[:-1] == NOUN) & ~joined
    return breaks
