"""The fields that a reader may search."""

from dataclasses import dataclass

from indexer.search.request import SearchRequest
from indexer.store.word_fields import IN_AUTHORS, IN_LABELS, IN_TEXT, IN_TITLE


@dataclass(frozen=True, slots=True)
class Scope:
    words: tuple[str, ...]  # a word in any of these fields makes a hit
    supporting: tuple[str, ...]  # and in these it only raises one
    concepts: str
    spellings: tuple[str, ...]  # the marks of the values in the field `spellings`


FULL_TEXT = Scope(
    ("words",), ("title_words", "label_words"), "concepts", (IN_TEXT, IN_TITLE, IN_AUTHORS)
)
LABELS_ONLY = Scope(
    ("title_words", "label_words"), (), "label_concepts", (IN_TITLE, IN_LABELS, IN_AUTHORS)
)


def scope_of(request: SearchRequest) -> Scope:
    return FULL_TEXT if request.full_text else LABELS_ONLY
