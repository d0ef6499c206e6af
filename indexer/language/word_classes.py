"""Word classes in context, and the runs of adjectives and nouns that make noun phrases.

English has a word list, and German its capitals. In other languages any content word may be a noun.
"""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Bools, Floats, Ints
from indexer.language import english
from indexer.language.classes import ClassPrior, Ending, WordClass
from indexer.language.stopwords import function_word_classes
from indexer.language.tokens import is_word

Forms = NDArray[Any]  # rows of a Vocabulary's table
NOUN, ADJ, VERB = int(WordClass.NOUN), int(WordClass.ADJ), int(WordClass.VERB)
_ACRONYMS = ("US", "U.S.", "IT", "WHO", "CAN")  # not the function words that they spell
_NOUN = ClassPrior(WordClass.NOUN, can_be_noun=True)
_GERMAN_ADJECTIVE = re.compile(
    r"(isch|lich|ig|bar|los|haft|sam|iv|al|ell|[elu]ar|är|ös|nd|il|nt|ern|ex|eu|oß)(er|st)?e[mnrs]?$"
)
_GERMAN_ADVERB = re.compile(r"(isch|lich|ig|bar|los|haft|sam|iv|al|ell|weise|mals|nd)$")


def read_token(token: str, folded: str, lang: str) -> ClassPrior:
    """Give what a token's spelling says about its class. `folded` is `fold(token)`."""
    if not is_word(token):
        return ClassPrior(WordClass.PUNCT)
    letters = token.removeprefix("-")
    word_class = function_word_classes(lang).get(folded)
    if word_class and letters not in _ACRONYMS:
        return ClassPrior(WordClass[word_class])
    if not any(map(str.isalpha, folded)):
        return ClassPrior(WordClass.NUM)
    if lang == "en" and folded == "using":
        return ClassPrior(WordClass.ADP)
    if lang == "en" and not (len(letters) < 4 and letters.isupper()):
        return english.word_prior(folded)
    return _german_prior(letters) if lang == "de" else _NOUN


def _german_prior(word: str) -> ClassPrior:
    adjective = _GERMAN_ADJECTIVE.search(word, 2)
    if not word.islower():
        # At the start of a sentence or title, the capital may belong to an adjective.
        if adjective:
            return ClassPrior(WordClass.ADJ, can_be_noun=True)
        if word.endswith("ung"):
            return _NOUN._replace(ending=Ending.ING)
        return _NOUN._replace(ending=Ending.S) if word.endswith(("en", "ern", "te")) else _NOUN
    if adjective or word.endswith(("er", "es", "em")):
        return ClassPrior(WordClass.ADJ)
    if _GERMAN_ADVERB.search(word):
        return ClassPrior(WordClass.ADV)
    if word.endswith(("e", "en")):
        return ClassPrior(WordClass.ADJ, 1.0, Ending.PAST)
    return ClassPrior(WordClass.VERB if word.endswith(("t", "ln", "rn")) else WordClass.ADV)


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
        odds += english.neighbour_odds(forms["context"], forms["ending"], text_starts)
        odds -= 3.0 * (forms["capital"] & ~sentence_starts(forms))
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
    ends_run = np.ones(len(forms), bool)
    ends_run[:-1] = classes[1:] > ADJ
    classes[ends_run & (classes == ADJ) & forms["can_be_noun"]] = NOUN
    return classes, odds


def phrase_breaks(forms: Forms, classes: Ints, lang: str) -> Bools:
    """Mark the tokens that cannot continue a noun phrase from the token before."""
    breaks = np.ones(len(forms), bool)
    breaks[1:] = (classes[1:] > ADJ) | (classes[:-1] > ADJ)
    if lang != "en":
        # English alone strings nouns together; "dem Leser Beispiele" is two phrases.
        breaks[1:] |= (classes[:-1] == NOUN) & ~forms["tied"][1:]
    return breaks
