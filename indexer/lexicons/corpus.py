"""A corpus as one array of tokens, cut into passages: the "documents" of a term's bag."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

import numpy as np

from indexer.arrays import Ints
from indexer.language.detection import UNKNOWN
from indexer.language.keys import word_key
from indexer.language.sentences import sentence_spans
from indexer.language.vocabulary import BREAK, thread_vocabulary
from indexer.language.word_classes import Forms
from indexer.lexicons.terms import OWN, Citation
from indexer.store.entry import Entry
from indexer.store.steps import version_of

MAX_CHARACTERS = 150_000_000  # a larger corpus is sampled
_PASSAGE_CHARACTERS = 8000
_TOKENS_AT_ONCE = 500_000
_EXAMPLE_REACH = 140


class Text(NamedTuple):
    lang: str
    title: str
    body: str
    source: Citation | None = None

    @classmethod
    def of(cls, entry: Entry, collection: str = OWN) -> Self:
        source = Citation(collection, entry.id, version_of(entry))
        return cls(entry.tagging.lang, entry.document.title, entry.document.text, source)


_Passage = tuple[str, str, Citation | None]  # with its language before it


class Corpus:
    """The texts in one language: `lang`, or else the commonest. Copies of a passage count once."""

    def __init__(self, texts: Iterable[Text], lang: str | None = None) -> None:
        languages: Counter[str] = Counter()
        sample, self.share_read = _sample(_passages(texts, languages))
        known = (code for code, _ in languages.most_common() if code != UNKNOWN)
        self.lang = lang or next(known, UNKNOWN)
        self.documents = sum(languages[code] for code in {self.lang, UNKNOWN})
        self.left_out = {x: n for x, n in languages.items() if x not in (self.lang, UNKNOWN)}
        sample = [passage for passage in sample if passage[0] in (self.lang, UNKNOWN)]
        self.passages = [text for _, text, _ in sample]
        self.sources = [source for *_, source in sample]  # by passage
        self.vocabulary = thread_vocabulary(self.lang)  # which assigning the themes then reuses
        rows = [self.vocabulary.scan(f"{text} {BREAK}").astype(np.int32) for text in self.passages]
        self.tokens: Ints = np.concatenate([np.zeros(0, np.int32), *rows])
        self.offsets: Ints = np.cumsum([0, *map(len, rows)])
        self.forms: Forms = self.vocabulary.table[: len(self.vocabulary.forms)]

    def stretches(self) -> Iterator[tuple[int, Forms]]:
        """Give runs of whole passages, small enough to work on, and where each starts."""
        wanted = np.arange(0, len(self.tokens), _TOKENS_AT_ONCE)
        cuts = np.unique([*self.offsets[self.offsets.searchsorted(wanted)], len(self.tokens)])
        for start, end in zip(cuts[:-1].tolist(), cuts[1:].tolist(), strict=True):
            yield start, self.forms.take(self.tokens[start:end])

    def passage_at(self, positions: Ints) -> Ints:
        return self.offsets.searchsorted(positions, "right") - 1

    def sentence_at(self, position: int) -> str:
        """Give the sentence that holds a token, on one line, and cut short if it is long."""
        passage = int(self.offsets.searchsorted(position, "right")) - 1
        text, at = self.passages[passage], 0
        forms = self.vocabulary.forms
        for token in self.tokens[self.offsets[passage] : position].tolist():
            at = text.index(forms[token], at) + len(forms[token])
        at = text.index(forms[self.tokens[position]], at)
        before = text[max(0, at - _EXAMPLE_REACH) : at].rpartition(BREAK)[2]
        around = before + text[at : at + _EXAMPLE_REACH].partition(BREAK)[0]
        spans = sentence_spans(around, self.lang)
        start, end = next((span for span in spans if span[1] > len(before)), (0, len(around)))
        words = around[start:end].split()
        if start == 0 and len(before) == _EXAMPLE_REACH:
            words[0] = "…"
        if len(around) - len(before) == _EXAMPLE_REACH and not around[end:].strip():
            words[-1] = "…"
        return " ".join(words)


def _passages(texts: Iterable[Text], languages: Counter[str]) -> Iterator[_Passage]:
    for lang, title, body, source in texts:
        languages[lang] += 1
        text = body if body.startswith(title) else f"{title}\n\n{body}"
        text = text.replace("\n\n", f" {BREAK} ")
        start = 0
        while start < len(text):
            end = start + _PASSAGE_CHARACTERS
            if end < len(text):
                middle = (start + end) // 2
                cuts = (text.rfind(mark, middle, end) for mark in (BREAK, ". ", " "))
                end = next((cut + 1 for cut in cuts if cut > 0), end)
            yield lang, text[start:end], source
            start = end


def _sample(passages: Iterable[_Passage]) -> tuple[list[_Passage], float]:
    """Keep the passages with the lowest hashes that fit, in the order of those hashes."""
    kept: dict[int, _Passage] = {}
    share, size = 1.0, 0
    for passage in passages:
        if (key := word_key(passage[1])) < share * 2**64 and key not in kept:
            kept[key] = passage
            size += len(passage[1])
        while size > MAX_CHARACTERS:
            share *= 0.8
            kept = {key: value for key, value in kept.items() if key < share * 2**64}
            size = sum(len(text) for _, text, _ in kept.values())
    return [kept[key] for key in sorted(kept)], share
