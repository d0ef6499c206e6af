"""Splitting text into tokens, and the normal forms by which tokens are compared."""

import re
import threading
import unicodedata
from collections.abc import Callable, Sequence

import Stemmer

from indexer.language.stopwords import stop_words

# Python's \w leaves out combining marks, which Indic scripts write their vowels with.
_LETTER = r"[\w\u0300-\u036f\u0900-\u0963\u0966-\u0dff]"
_WORD = (
    rf"(?:[A-Za-z]\.){{2,12}}(?!\w)|\d+(?:[.,]\d+)+{_LETTER}*"
    rf"|{_LETTER}+(?:['’&]{_LETTER}+)*(?:\+\+|(?<=\b[A-Z])#)?"
)
WORD = re.compile(_WORD)
# A word keeps the hyphen that ties it to the one before: "real-time" is "real", "-time".
TOKEN = re.compile(rf"(?:(?<=[\w.])-)?(?:{_WORD})|\S")

# Stands for a dot inside a name, which ends no sentence. Its normal form is the dot.
NAME_DOT = "\u2024"

_NO_SPACE = re.compile(r" (?:(?=-\w|[,.:!?)/])|(?<=[(/] ))")

_IRREGULAR_PLURALS = {
    "analyses": "analysis", "bacteria": "bacterium", "children": "child", "crises": "crisis",
    "criteria": "criterion", "feet": "foot", "fungi": "fungus", "geese": "goose",
    "hypotheses": "hypothesis", "indices": "index", "knives": "knife", "matrices": "matrix",
    "men": "man", "mice": "mouse", "nuclei": "nucleus", "phenomena": "phenomenon",
    "teeth": "tooth", "theses": "thesis", "vertices": "vertex", "wives": "wife",
    "wolves": "wolf", "women": "woman", "news": "news", "series": "series", "species": "species",
    "viruses": "virus", "buses": "bus", "gases": "gas", "movies": "movie", "cookies": "cookie",
    "caches": "cache", "volcanoes": "volcano", "potatoes": "potato", "tomatoes": "tomato",
    "tornadoes": "tornado", "heroes": "hero", "automata": "automaton", "corpora": "corpus",
}  # fmt: skip
_stemmers = threading.local()  # a Snowball stemmer is not thread-safe


def chunk_tokens(chunk: str) -> list[str]:
    """Give `TOKEN.findall` of a text with no spaces, which is mostly a word and a mark."""
    if len(chunk) > 2 and chunk[-1] in ".,;:)" and (word := chunk[:-1]).isalpha():
        return [word, chunk[-1]]
    return TOKEN.findall(chunk)


def is_word(token: str) -> bool:
    return token[len(token) > 1 and token[0] == "-"].isalnum()


def join_tokens(tokens: Sequence[str]) -> str:
    """Write tokens as the text had them."""
    if len(tokens) == 1:
        return tokens[0]
    if all(map(str.isalpha, tokens)):
        return " ".join(tokens)
    text = _NO_SPACE.sub("", " ".join(tokens))
    return text.replace(f" -{NAME_DOT}-", ".").replace(f"{NAME_DOT}-", ".")


def exact_form(token: str) -> str:
    """Drop what is only typography: the tying hyphen, an acronym's dots, a curly apostrophe."""
    if len(token) == 1 and token != NAME_DOT:
        return token
    word = token.removeprefix("-")
    if word.endswith("."):
        word = word.replace(".", "")
    return word if word.isascii() else unicodedata.normalize("NFKC", word).replace("’", "'")


def fold(token: str) -> str:
    return fold_exact(exact_form(token))


def fold_exact(exact: str) -> str:
    return exact.lower().removesuffix("'s")


def stem(folded: str, lang: str) -> str:
    """Apply the language's Snowball stemmer, where there is one."""
    return stemmer(lang)(folded)


def stemmer(lang: str) -> Callable[[str], str]:
    """Give `stem` for one language and this thread."""
    stemmers: dict[str, Callable[[str], str]] = _stemmers.__dict__
    if lang not in stemmers:
        try:
            stemmers[lang] = Stemmer.Stemmer(lang, 0).stemWord
        except KeyError:
            stemmers[lang] = str
    return stemmers[lang]


def base_form(folded: str, lang: str) -> str:
    """Give the form that a noun's inflections share. "Mining" and "mine" stay apart."""
    if lang == "en":
        return _english_singular(folded)
    if lang == "de":
        return _german_base(folded)
    return stem(folded, lang)


def _english_singular(word: str) -> str:
    if word in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[word]
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "sis")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "shes", "ches", "xes")) else word[:-1]


_LONGEST_ENDING = 4
_GERMAN_ENDING = re.compile(r"(?:(?<=...ni)sse[ns]?|(?<=...)(?:e[rl]?[ns]|e[mr]|e|(?<=[^su])s))$")


def _german_base(word: str) -> str:
    if not word.isascii():
        word = word.replace("ä", "a").replace("ö", "o").replace("ü", "u").replace("ß", "ss")
    if word.endswith(("eln", "els")):
        return word[:-1]
    if word.endswith("rinnen"):
        word = word[:-3]
    # Twice, since a word can seem to have an ending of its own: "Probl-em", "Probl-em-e".
    for _ in range(2):
        if not (ending := _GERMAN_ENDING.search(word, len(word) - _LONGEST_ENDING)):
            break
        word = word[: ending.start()]
    return word


def terms(text: str, lang: str) -> list[str]:
    """Give the stems of the text's content words, in order."""
    stops = stop_words(lang)
    folded = map(fold, WORD.findall(text))
    return [stem(word, lang) for word in folded if is_term(word, stops)]


def is_term(folded: str, stops: frozenset[str]) -> bool:
    return 1 < len(folded) <= 60 and folded not in stops and has_letter(folded)


def has_letter(word: str) -> bool:
    return word.isalpha() or any(map(str.isalpha, word))
