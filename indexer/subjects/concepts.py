"""A vocabulary's concepts as a file gives them."""

import re
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from indexer.documents.metadata import language_code


class Kind(IntEnum):
    PREFERRED = 0
    ALTERNATIVE = 1
    HIDDEN = 2
    WIKIPEDIA = 3  # a synonym or translation from a knowledge base


class Name(NamedTuple):
    kind: int
    lang: str  # empty where the file states none
    text: str


@dataclass(slots=True)
class Concept:
    """Other concepts are given by their URIs."""

    uri: str
    names: list[Name] = field(default_factory=list)
    notation: str = ""
    broader: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    mappings: tuple[str, ...] = ()  # the same concept in other vocabularies
    replaced_by: tuple[str, ...] = ()
    is_deprecated: bool = False
    # From a knowledge base: its article's in-links, and the stems that tell it from its homonyms.
    inlinks: int = -1
    context: tuple[str, ...] = ()


def language_of_tag(tag: str | None) -> str:
    """Give "de" for "de-AT". A code that is not known is kept."""
    return language_code(tag) or re.split(r"[^a-z]", tag.lower())[0][:8] if tag else ""
