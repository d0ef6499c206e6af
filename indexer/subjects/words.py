"""The words of many texts as flat arrays, and keys for words, their parts and their n-grams."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, count, repeat
from typing import NamedTuple

import numpy as np

from indexer.arrays import Bools, Ints, Keys, Ragged, lengths_of, ranges
from indexer.language.stopwords import stop_words
from indexer.language.tokens import base_form, chunk_tokens, fold, is_word, stemmer
from indexer.wiki.store import offsets_of
from indexer.wiki.tables import find_keys

GRAM = 4
MIN_PART, MIN_ROOT, MAX_ENDING = 4, 6, 2
_MAX_LETTERS = 48
_BASE = 0x9E3779B97F4A7C15
_SOFT_C, _ACCENTS = re.compile("c(?=[eiy])"), re.compile("[\u0300-\u036f]")
_RESPELLINGS = (("c", "k"), ("ph", "f"), ("th", "t"), ("y", "i"), ("ß", "ss"))
# How far a mark moves the next word away from the last.
_GAPS = dict.fromkeys(".!?¶", 12) | dict.fromkeys(",;:()[]/|–—", 1)
# Stop words that turn a name into its opposite: "Nicht erneuerbare Energie".
_NEGATIONS = frozenset(
    ("no", "non", "not", "without", "nicht", "ohne", "ei", "inte", "ikke", "niet")
)
_SQUARES_AT_ONCE = 600_000


def respelled(text: str) -> str:
    """Level the spellings in which languages differ: "physics" and "Physik" both start "fisik"."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFD", text))
    text = _SOFT_C.sub("z", text)
    for old, new in _RESPELLINGS:
        text = text.replace(old, new)
    return text


class Parts(NamedTuple):
    """Known words inside longer ones."""

    words: Ints
    known: Ints  # rows of the table of known words
    starts: Ints  # in letters, from the start of the word
    ends: Ints


class Spellings:
    """Lower-case words without spaces, respelled. Any stretch of one has a key at once."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        text = respelled(" ".join(("", *words, "")))
        letters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
        spaces = (letters == ord(" ")).nonzero()[0]
        self._starts, self.lengths = spaces[:-1] + 1, np.diff(spaces) - 1
        powers = np.full(len(letters), _BASE, np.uint64).cumprod()
        self._sums = np.append(np.uint64(0), (powers * letters).cumsum())
        self._inverses = np.full(len(letters), pow(_BASE, -1, 2**64), np.uint64).cumprod()
        self.keys = self._key(self._starts, self._starts + self.lengths)

    def _key(self, starts: Ints, ends: Ints) -> Keys:
        keys: Keys = (self._sums[ends] - self._sums[starts]) * self._inverses[starts]
        return keys * np.uint64(_BASE)  # so that the first letter reaches the high bits too

    def with_suffixes(self, suffixes: "Spellings") -> Keys:
        """Give the key of each word with each suffix, a row for each word."""
        keys: Keys = np.outer(np.uint64(_BASE) ** self.lengths.astype(np.uint64), suffixes.keys)
        return keys + self.keys[:, None]

    def grams(self, size: int = GRAM) -> Ragged:
        """Give each word's n-grams, with the spaces around it, as 32-bit keys."""
        counts = np.maximum(self.lengths + 3 - size, 0)
        starts = ranges(self._starts - 1, counts)
        return Ragged(offsets_of(counts), short_keys(self._key(starts, starts + size)))

    def roots(self) -> tuple[Ints, Keys, Ints]:
        """Give long words with and without their last letters: the word, the key, how many are cut.

        Two words with a root in common differ in an ending that the stemmer does not know.
        """
        counts = np.clip(self.lengths - MIN_ROOT + 1, 0, MAX_ENDING + 1)
        words, cuts = np.arange(len(counts)).repeat(counts), ranges(np.zeros_like(counts), counts)
        starts = self._starts[words]
        return words, self._key(starts, starts + self.lengths[words] - cuts), cuts

    def parts(self, known: Keys) -> Parts:
        """Find the sorted `known` keys inside compounds.

        A short part counts only if the rest of the word is known too, but for linking letters.
        """
        words = (self.lengths > MIN_PART).nonzero()[0]
        pieces = np.array_split(words, 1 + int((self.lengths**2).sum()) // _SQUARES_AT_ONCE)
        return Parts._make(
            map(np.concatenate, zip(*(self._parts(it, known) for it in pieces), strict=True))
        )

    def _parts(self, words: Ints, known: Keys) -> Parts:
        counts = self.lengths[words] - MIN_PART + 1
        words, starts = words.repeat(counts), ranges(np.zeros_like(counts), counts)
        may_start = (starts == 0) | (starts >= MIN_PART - 1)
        words, starts = words[may_start], starts[may_start]
        counts = self.lengths[words] - starts - MIN_PART + (starts > 0)
        ends = ranges(starts + MIN_PART, counts)
        words, starts = words.repeat(counts), starts.repeat(counts)
        at = self._starts[words]
        rows = find_keys(known, self._key(at + starts, at + ends))
        words, rows, starts, ends, at = (it[rows >= 0] for it in (words, rows, starts, ends, at))
        opens, closes = np.zeros((2, len(self._sums) + 2), bool)
        opens[at + starts] = closes[at + ends] = True
        is_first, is_last = starts == 0, ends >= self.lengths[words] - 1
        left = is_first | np.any([closes[at + starts - link] for link in range(4)], axis=0)
        right = is_last | np.any([opens[at + ends + link] for link in range(4)], axis=0)
        # Three unknown letters before it are rather a prefix: "Dia-gnosis", "Ver-sicherung".
        at_an_end = is_first | (is_last & (starts >= MIN_PART))
        kept = (left & right) | (at_an_end & (ends - starts > MIN_PART + 1))
        return Parts(words[kept], rows[kept], starts[kept], ends[kept])


def short_keys(keys: Keys) -> Ints:
    return (keys >> np.uint64(32)).astype(np.uint32)


class Words:
    """The content words of texts in one language. A form is a distinct spelling."""

    def __init__(self, texts: Sequence[str], lang: str) -> None:
        self.lang = lang
        # Cutting at spaces first leaves the tokeniser only the distinct pieces.
        pieces = [text.replace("\n\n", " ¶ ").split() for text in texts]
        distinct, numbers = _numbered(chain.from_iterable(pieces))
        split = list(map(_tokens, distinct))
        spelled, token_numbers = _numbered(chain.from_iterable(split))
        by_piece = Ragged(offsets_of(lengths_of(split)), token_numbers)
        piece_of, places = by_piece.select(numbers)
        tokens = token_numbers[places]
        text_of = np.arange(len(texts)).repeat(lengths_of(pieces))[piece_of]

        stops = stop_words(lang)
        folded = [_content_word(token, stops) for token in spelled]
        is_content = lengths_of(folded) > 0
        steps = np.array([_GAPS.get(token, 0) for token in spelled], np.intp) + is_content
        kept = is_content[tokens]
        # The capital in "Vitamin A" is a word, but not the one in "A vitamin".
        is_initial = np.array([len(x) == 1 and x in stops for x in folded], bool)[tokens]
        is_initial[1:] &= ~kept[:-1] | (np.diff(text_of) > 0)
        kept &= ~is_initial
        self.forms: Ints = (is_content.cumsum() - 1)[tokens[kept]]
        self.texts: Ints = text_of[kept]
        self.places: Ints = (steps[tokens].cumsum() + 100 * text_of)[kept]  # neighbours differ by 1
        self.spelled = [token for token, word in zip(spelled, folded, strict=True) if word]
        self._folded = list(filter(None, folded))
        self.is_capital: Bools = np.array(
            [it.lstrip("-")[0].isupper() for it in self.spelled], bool
        )
        self.is_upper: Bools = np.array([it.isupper() for it in self.spelled], bool)

    @cached_property
    def surfaces(self) -> Spellings:
        return Spellings(self._folded)

    @cached_property
    def stems(self) -> Spellings:
        return self.stems_in(self.lang)

    def stems_in(self, lang: str) -> Spellings:
        """Stem the forms as if they were in this language, which finds the words that it shares."""
        words, stem = self._folded, stemmer(lang)
        singulars = map(base_form, words, repeat("en")) if self.lang == "en" != lang else words
        return Spellings([stem(it) or word for it, word in zip(singulars, words, strict=True)])


def _numbered(items: Iterable[str]) -> tuple[list[str], Ints]:
    numbers: dict[str, int] = defaultdict(count().__next__)
    array = np.fromiter(map(numbers.__getitem__, items), np.intp)
    return list(numbers), array


def _tokens(piece: str) -> Sequence[str]:
    if piece.isalpha():
        return (piece,)
    return chunk_tokens(piece[: 10 * _MAX_LETTERS])


def _content_word(token: str, stops: frozenset[str]) -> str:
    """Give the token in lower case, or nothing for a mark or a stop word. "IT" is not "it"."""
    if token.isalpha() and token.isascii():
        folded = token.lower()[:_MAX_LETTERS]
    else:
        folded = fold(token).replace(" ", "")[:_MAX_LETTERS] if is_word(token) else ""
    return "" if folded in stops and not (token.isupper() or folded in _NEGATIONS) else folded
