"""A cache of everything that depends on a token's spelling alone.

A text becomes an array of token numbers, and each property is then one array look-up.
"""

import re
import threading
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, compress, count, islice, repeat
from operator import itemgetter

import numpy as np

from indexer.arrays import Ints, Ragged, RaggedBuffer, lengths_of, with_room
from indexer.language.classes import ClassPrior
from indexer.language.english import context_of
from indexer.language.keys import phrase_key, word_key, word_keys
from indexer.language.stopwords import foreign_stop_words, stop_words
from indexer.language.tokens import (
    NAME_DOT,
    TOKEN,
    base_form,
    chunk_tokens,
    exact_form,
    fold,
    fold_exact,
    is_term,
    is_word,
    stemmer,
)
from indexer.language.vague_words import FIELD_ENDINGS, vague_bases
from indexer.language.word_classes import Forms, read_token

MAX_FORMS = 150_000  # most words beyond these come only once
_MAX_TEXT = 10_000_000  # characters in all chunks, which are long in a script with no spaces
BREAK = "¶"  # put between blocks, so that no phrase runs across them
_SENTENCE_ENDS = {".", "!", "?", ":", '"', "“", "„", BREAK}
_DOTTED_NAME = re.compile(
    r"([(\"“]?)([A-Za-z]{3,30})?\.(NET|Net|js|com|org|net|io|(?<!\w\.)[A-Z]{3,5})(-\w+\W*|\W*)"
)
FORM = np.dtype(
    [
        ("exact", np.uint64),  # key of the spelling, with its case and ending
        ("base", np.uint64),  # key shared by all cases and inflections
        ("term", np.uint64),  # key of the stem; 0 for stop words, numbers and punctuation
        ("word", np.bool_),
        ("stop", np.bool_),
        ("foreign", np.bool_),  # a function word of other languages only
        ("capital", np.bool_),
        ("upper", np.bool_),  # two or more letters, all capitals
        ("tied", np.bool_),  # follows a hyphen
        ("sentence_end", np.bool_),
        ("vague", np.bool_),
        ("field", np.bool_),
        ("letters", np.uint8),
        ("word_class", np.int8),  # this and the next four: the spelling's ClassPrior
        ("verb_odds", np.float32),
        ("ending", np.int8),
        ("can_be_noun", np.bool_),
        ("is_listed", np.bool_),
        ("context", np.int8),  # how it bears on its neighbours' classes
    ],
    align=True,
)


class Vocabulary:
    """Numbers the tokens of one language. Not thread-safe: give each thread its own."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.forms: list[str] = []
        self.table = np.zeros(4096, FORM)
        self._numbers: dict[str, int] = {}
        self._chunks: defaultdict[str, int] = defaultdict(count().__next__)
        self._chunk_tokens = RaggedBuffer(np.int32)
        self._characters = 0
        self._stops = stop_words(lang)
        self._foreign = foreign_stop_words(lang)
        self._vague = vague_bases(lang)

    @property
    def full(self) -> bool:
        """Whether the owner should start a new vocabulary before the next text."""
        return max(len(self.forms), len(self._chunks)) > MAX_FORMS or self._characters > _MAX_TEXT

    def scan(self, text: str) -> Ints:
        """Give the numbers of the text's tokens."""
        return self.number(TOKEN.findall(text))

    def scan_many(self, texts: Iterable[str]) -> Ragged:
        """Give `scan` of each text as a row, several times as fast, with "Node.js" as one name.

        No token spans white space, so each distinct chunk between spaces is scanned only once.
        """
        numbers: list[int] = []
        ends, number_of = [0], self._chunks.__getitem__
        for text in texts:
            numbers += map(number_of, text.split())
            ends.append(len(numbers))
        self._scan_new_chunks()
        lengths, tokens = self._chunk_tokens.take(np.fromiter(numbers, np.intp, len(numbers)))
        return Ragged(np.concatenate([[0], lengths.cumsum()])[ends], tokens.astype(np.intp))

    def _scan_new_chunks(self) -> None:
        new = len(self._chunks) - self._chunk_tokens.count
        chunks = list(islice(reversed(self._chunks), new))[::-1]
        tokens = [[chunk] if chunk.isalpha() else _with_name_dots(chunk) for chunk in chunks]
        self._chunk_tokens.extend(
            lengths_of(tokens), self.number(list(chain.from_iterable(tokens)))
        )
        self._characters += sum(map(len, chunks))

    def number(self, tokens: list[str]) -> Ints:
        """Give each token's row in `table` and `forms`, adding the new ones."""
        numbers = np.fromiter(map(self._numbers.get, tokens, repeat(-1)), np.intp, len(tokens))
        if len(missing := (numbers < 0).nonzero()[0]):
            new = list(map(tokens.__getitem__, missing.tolist()))
            self._add(list(dict.fromkeys(new)))
            numbers[missing] = list(map(self._numbers.__getitem__, new))
        return numbers

    def _add(self, tokens: list[str]) -> None:
        start, end, lang = len(self.forms), len(self.forms) + len(tokens), repeat(self.lang)
        self.table = with_room(self.table, end)
        rows = self.table[start:end]
        exact = list(map(exact_form, tokens))
        folded = list(map(fold_exact, exact))
        bases = list(map(base_form, folded, lang))
        priors = list(map(read_token, tokens, folded, lang))
        columns: dict[str, Iterable[object]] = {
            "word": map(is_word, tokens),
            "stop": map(self._stops.__contains__, folded),
            "foreign": map(self._foreign.__contains__, tokens),
            "capital": map(str.isupper, map(itemgetter(0), exact)),
            "upper": map(str.isupper, exact),
            "tied": map(str.startswith, tokens, repeat("-")),
            "sentence_end": map(_SENTENCE_ENDS.__contains__, tokens),
            "vague": map(self._vague.__contains__, bases),
            "field": map(str.endswith, folded, repeat(FIELD_ENDINGS.get(self.lang, ()))),
            "context": map(context_of, folded, priors),
            **dict(zip(ClassPrior._fields, zip(*priors, strict=True), strict=True)),
        }
        for name, values in columns.items():
            rows[name] = np.fromiter(values, FORM[name], len(rows))
        rows["letters"] = lengths_of(exact).clip(max=255)
        rows["upper"] &= rows["letters"] > 1
        rows["tied"] &= lengths_of(tokens) > 1
        rows["exact"], rows["base"] = word_keys(exact), word_keys(bases)
        are_terms = list(map(is_term, folded, repeat(self._stops)))
        stems = list(map(stemmer(self.lang), compress(folded, are_terms)))
        rows["term"][are_terms] = word_keys(stems) * (lengths_of(stems) > 0)
        self.forms += tokens
        self._numbers.update(zip(tokens, range(start, end), strict=True))


def _with_name_dots(chunk: str) -> list[str]:
    """Give the tokens, with the dot of ".NET" or "Node.js" tied to its neighbours."""
    if "." not in chunk[:-2] or not (name := _DOTTED_NAME.fullmatch(chunk)):
        return chunk_tokens(chunk)
    before, front, end, after = name.groups("")
    dot = "-" * bool(front) + NAME_DOT
    return [*before, *filter(None, [front]), dot, f"-{end}", *TOKEN.findall(after)]


_shared = threading.local()


def thread_vocabulary(lang: str) -> Vocabulary:
    """Give this thread's vocabulary. A later call may give a new one, with other numbers."""
    vocabularies: dict[str, Vocabulary] = _shared.__dict__
    if lang not in vocabularies or vocabularies[lang].full:
        vocabularies[lang] = Vocabulary(lang)
    return vocabularies[lang]


def token_forms(tokens: list[str], lang: str) -> Forms:
    """Give each token's row of a vocabulary's table, for callers that need no numbers."""
    vocabulary = thread_vocabulary(lang)
    numbers = vocabulary.number(tokens)
    return vocabulary.table.take(numbers)


def name_keys(name: str, lang: str) -> tuple[int, int]:
    """Give the exact key and the base key under which a name is found in a text."""
    bases = [base_form(fold(token), lang) for token in TOKEN.findall(name)]
    return exact_key(name), phrase_key(list(map(word_key, bases)))


def exact_key(name: str) -> int:
    """Give the first of `name_keys`."""
    return phrase_key([word_key(exact_form(token)) for token in TOKEN.findall(name)])
