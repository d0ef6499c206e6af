"""What is read of a document, and batches of such texts."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from indexer.arrays import Bools, Ints, Keys, Ragged
from indexer.batches import batches
from indexer.documents.tree import Document
from indexer.language.detection import UNKNOWN, detect_language
from indexer.subjects.words import Parts, Spellings, Words

BATCH_TEXTS, BATCH_CHARACTERS = 1024, 1_500_000
_MAX_CHARACTERS = 40_000
_WHOLE_CHARACTERS = 5000  # a longer text may have front and back matter
_TITLE_WORDS, _TITLE_CHARACTERS = 8, 250


class Text(NamedTuple):
    lang: str
    title: str
    body: str


def text_of(document: Document, languages: Sequence[str]) -> Text:
    """Take the title, or else the first words, and a bounded part of the body.

    `languages` are the vocabulary's, which decide where the text is too short to tell.
    """
    title, body = document.title, document.text
    if len(body) > _WHOLE_CHARACTERS and document.blocks:
        from indexer.documents.body import body_blocks

        body = "\n\n".join(map(document.text_of, body_blocks(document)))
    if len(body) > _MAX_CHARACTERS:  # half from the beginning, half from all over the rest
        half, piece = _MAX_CHARACTERS // 2, _MAX_CHARACTERS // 20
        starts = range(half, len(body), -((half - len(body)) // 10))
        body = "\n\n".join([body[:half], *(body[at : at + piece] for at in starts)])
    if not title:
        title, _, rest = body.partition("\n")
        if not rest or len(title) > _TITLE_CHARACTERS:
            title = " ".join(body.split(None, _TITLE_WORDS)[:_TITLE_WORDS])
        else:
            body = rest
    lang = document.lang or detect_language(f"{title}\n{body}", tuple(languages))
    return Text(languages[0] if lang == UNKNOWN else lang, title, body)


class Batch:
    """Texts in one language. The arrays have an item for each content word, in order."""

    def __init__(self, texts: Sequence[Text], main_lang: str, known_words: Keys) -> None:
        """`known_words` are the sorted stems of the vocabulary's names."""
        self.texts, self.size, self.lang = texts, len(texts), texts[0].lang
        self.words = words = Words([it for text in texts for it in text[1:]], self.lang)
        self.forms = words.forms
        self.text_of: Ints = words.texts // 2
        self.in_title: Bools = words.texts % 2 == 0
        self.lengths = np.bincount(self.text_of, minlength=self.size)
        self.ranks: Ints = (
            np.arange(len(self.forms)) - (self.lengths.cumsum() - self.lengths)[self.text_of]
        )
        self._main_lang, self._known_words = main_lang, known_words

    @cached_property
    def main_stems(self) -> Spellings:
        """The forms' stems in the vocabulary's main language."""
        is_main = self.lang == self._main_lang
        return self.words.stems if is_main else self.words.stems_in(self._main_lang)

    @cached_property
    def parts(self) -> Parts:
        return self.main_stems.parts(self._known_words)

    @cached_property
    def grams(self) -> Ragged:
        return self.words.surfaces.grams()


def by_language(texts: Sequence[Text]) -> Iterator[list[int]]:
    """Give the numbers of the texts for each batch."""
    numbers: dict[str, list[int]] = {}
    for number, text in enumerate(texts):
        numbers.setdefault(text.lang, []).append(number)
    for same in numbers.values():
        yield from batches(same, BATCH_TEXTS, lambda it: len(texts[it].body), BATCH_CHARACTERS)
