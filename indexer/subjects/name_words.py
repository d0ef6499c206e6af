"""The parts of a vocabulary's names, and their words."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from indexer.arrays import Ints, distinct
from indexer.subjects.vocabulary import Vocabulary
from indexer.subjects.words import Words

_QUALIFIER = re.compile(r"\s+[(<]([^()<>]*)[)>]")
_CAPTIONS = re.compile(r"(?<=\w{4})[.;] +(?=[^\W\d])")  # "Photography. Photographic art"
_NAMES_AT_ONCE = 50_000


def caption_of(name: str) -> list[str]:
    """Give the name without its qualifier."""
    return [_QUALIFIER.sub("", name) if "(" in name or "<" in name else name]


def captions_of(name: str) -> list[str]:
    """Give each of the things that a class's caption lists."""
    [plain] = caption_of(name)
    return _CAPTIONS.split(plain) if ". " in plain or "; " in plain else [plain]


def qualifier_of(name: str) -> list[str]:
    return _QUALIFIER.findall(name)


def scanned(
    vocabulary: Vocabulary, rows: Ints, parts_of: Callable[[str], list[str]]
) -> Iterator[tuple[Ints, Words]]:
    """Give the words of these names' parts, a piece at a time, with the row of each part's name.

    A notation in front of a name is left out.
    """
    tables, notations = vocabulary.tables, vocabulary.notations
    languages = tables["names.languages"][rows]
    for number in distinct(languages).tolist():
        own = rows[languages == number]
        for piece in np.array_split(own, 1 + len(own) // _NAMES_AT_ONCE):
            marks = notations.take(tables["names.first"].searchsorted(piece, "right") - 1)
            parts = [
                parts_of(name.removeprefix(f"{notation} ") if notation else name)
                for name, notation in zip(tables.strings("names").take(piece), marks, strict=True)
            ]
            lang = vocabulary.edition.name_languages[number]
            yield piece.repeat(list(map(len, parts))), Words([x for it in parts for x in it], lang)
