"""A cache of everything that depends on a token's spelling alone.

A text becomes an array of token numbers, and each property is then one array look-up.
"""

import re
import threading
from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate, chain, count, islice

import numpy as np

from indexer.arrays import Ints, Ragged, ranges
from indexer.language.english import context_of
from indexer.language.keys import phrase_key, word_key
from indexer.language.stopwords import foreign_stop_words, stop_words
from indexer.language.tokens import (
    NAME_DOT,
    TOKEN,
    base_form,
    exact_form,
    fold,
    is_term,
    is_word,
    stem,
)
from indexer.language.vague_words import names_a_field, vague_bases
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
        self.stems: list[str] = []
        self.table = np.zeros(4096, FORM)
        self._numbers: dict[str, int] = {}
        self._chunks: defaultdict[str, int] = defaultdict(count().__next__)
        self._chunk_offsets, self._chunk_tokens = array("q", [0]), array("q")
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
        """Give `scan` of each text as a row, several times as fast.

        No token spans white space, so each distinct chunk between spaces is scanned only once.
        """
        numbers: list[int] = []
        ends, number_of = [0], self._chunks.__getitem__
        for text in texts:
            numbers += map(number_of, text.split())
            ends.append(len(numbers))
        self._scan_new_chunks()
        chunks = np.fromiter(numbers, np.intp, len(numbers))
        offsets = np.frombuffer(self._chunk_offsets, np.int64)
        starts, stops = offsets[chunks], offsets[chunks + 1]
        tokens = np.frombuffer(self._chunk_tokens, np.int64)[ranges(starts, stops - starts)]
        return Ragged(np.concatenate([[0], (stops - starts).cumsum()])[ends], tokens)

    def _scan_new_chunks(self) -> None:
        new = len(self._chunks) + 1 - len(self._chunk_offsets)
        chunks = list(islice(reversed(self._chunks), new))[::-1]
        tokens = [[chunk] if chunk.isalpha() else _chunk_tokens(chunk) for chunk in chunks]
        numbers = self.number(list(chain.from_iterable(tokens)))
        ends = accumulate(map(len, tokens), initial=len(self._chunk_tokens))
        self._chunk_tokens.extend(numbers.tolist())
        self._chunk_offsets.extend(islice(ends, 1, None))
        self._characters += sum(map(len, chunks))

    def number(self, tokens: list[str]) -> Ints:
        """Give each token's row in `table`, `forms` and `stems`, adding the new ones."""
        numbers = self._numbers
        if new := [token for token in dict.fromkeys(tokens) if token not in numbers]:
            self._add(new)
        return np.fromiter(map(numbers.__getitem__, tokens), np.intp, len(tokens))

    def _add(self, tokens: list[str]) -> None:
        start, end = len(self.forms), len(self.forms) + len(tokens)
        if end > len(self.table):
            self.table = np.resize(self.table, 2 * end)
        rows = []
        for token in tokens:
            exact, folded = exact_form(token), fold(token)
            base = base_form(folded, self.lang)
            term = stem(folded, self.lang) if is_term(folded, self._stops) else ""
            self.stems.append(term)
            prior = read_token(token, folded, self.lang)
            rows.append(
                (
                    word_key(exact),
                    word_key(base),
                    word_key(term) if term else 0,
                    is_word(token),
                    folded in self._stops,
                    token in self._foreign,
                    exact[0].isupper(),
                    len(exact) > 1 and exact.isupper(),
                    len(token) > 1 and token[0] == "-",
                    token in _SENTENCE_ENDS,
                    base in self._vague,
                    names_a_field(folded, self.lang),
                    min(len(exact), 255),
                    *prior,
                    context_of(folded, prior),
                )
            )
        self.table[start:end] = rows
        self.forms += tokens
        self._numbers.update(zip(tokens, range(start, end), strict=True))


def _chunk_tokens(chunk: str) -> list[str]:
    """Give the tokens, with the dot of ".NET" or "Node.js" tied to its neighbours."""
    if "." not in chunk[:-2] or not (name := _DOTTED_NAME.fullmatch(chunk)):
        return TOKEN.findall(chunk)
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
    tokens = TOKEN.findall(name)
    return (
        phrase_key([word_key(exact_form(token)) for token in tokens]),
        phrase_key([word_key(base_form(fold(token), lang)) for token in tokens]),
    )
