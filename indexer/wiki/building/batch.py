"""What is kept on disk of one run of pages, between reading the dump and counting."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Bools, Ints, Keys, Ragged
from indexer.language.keys import MAX_NAME_TOKENS, extend_keys
from indexer.wiki.store import Strings

# The columns of a Vocabulary's table that the build needs.
FORM = np.dtype(
    [(key, np.uint64) for key in ("exact", "base", "term")]
    + [(flag, np.bool_) for flag in ("word", "stop", "capital")],
)


class BatchRef(NamedTuple):
    path: Path
    pages: slice  # its place among all pages


class NameKeys(NamedTuple):
    exact: Keys  # 0 for what cannot be a name: too long, or without a word
    base: Keys
    prefixes: Ragged  # the base keys of each name's proper prefixes


@dataclass(frozen=True, slots=True)
class Batch:
    """Pages, forms and names are numbered within the batch. Targets are keys of titles."""

    forms: NDArray[Any]  # of FORM
    stem_keys: Keys  # of the terms that no earlier batch of the same worker had
    stems: Strings
    sections: Ragged  # of forms
    section_pages: Ints
    names: Ragged  # of forms: the distinct titles and anchors
    name_texts: Strings
    name_is_lower: Bools
    page_names: Ints
    page_flags: Ints  # how the name stands for the page: a NameFlag
    link_pages: Ints
    link_targets: Keys
    link_names: Ints
    link_types: Ints
    link_in_prose: Bools
    entry_pages: Ints
    entry_targets: Keys

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            for field in fields(self):
                value = getattr(self, field.name)
                plain = isinstance(value, np.ndarray)
                for array in [value] if plain else [getattr(value, f.name) for f in fields(value)]:
                    np.lib.format.write_array_header_1_0(
                        file, np.lib.format.header_data_from_array_1_0(array)
                    )
                    file.write(array.tobytes())  # np.save would hide the cause of a failed write

    @classmethod
    def load(cls, path: Path) -> "Batch":
        with path.open("rb") as file:
            values: list[Any] = [
                field.type(np.load(file), np.load(file))
                if field.type in (Ragged, Strings)
                else np.load(file)
                for field in fields(cls)
            ]
        return cls(*values)

    def token_pages(self) -> Ints:
        return self.section_pages.repeat(np.diff(self.sections.offsets))

    def name_keys(self) -> NameKeys:
        """`vocabulary.name_keys`, for all the names at once."""
        starts, lengths = self.names.offsets[:-1], np.diff(self.names.offsets)
        lengths[lengths > MAX_NAME_TOKENS] = 0
        exact, base = np.zeros((2, len(lengths)), np.uint64)
        has_word = np.zeros(len(lengths), bool)
        so_far = np.zeros(len(self.names.values), np.uint64)
        for place in range(MAX_NAME_TOKENS):
            longer = (lengths > place).nonzero()[0]
            tokens = self.forms.take(self.names.values[starts[longer] + place])
            so_far[starts[longer] + place] = base[longer]
            exact[longer] = extend_keys(exact[longer], tokens["exact"])
            base[longer] = extend_keys(base[longer], tokens["base"])
            has_word[longer] |= tokens["word"]
        return NameKeys(exact * has_word, base * has_word, Ragged(self.names.offsets, so_far))
