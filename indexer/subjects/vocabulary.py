"""One edition of a vocabulary: its concepts by number, and finding them by URI, notation or name.

A concept keeps its number in later editions, which is how they keep what was learned.
"""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from indexer.arrays import Ints
from indexer.documents.tree import GivenSubject
from indexer.language.keys import word_key
from indexer.subjects.concepts import Kind, Name
from indexer.subjects.tables import Tables
from indexer.wiki.titles import starting_with

_CONTROL_NUMBER = re.compile(r"\(([^()]+)\)\s*(.+)")
# MARC's codes of those who give out numbers, and the vocabularies that they number.
_AGENCIES = {"DE-588": "gnd", "DLC": "lcsh", "DNLM": "mesh", "OCoLC": "fast", "DE-STW": "stw"}
_MAX_DEPTH = 30


@dataclass(frozen=True, slots=True)
class Edition:
    """What is known of an edition without opening it."""

    languages: list[str]  # of its preferred labels, the main one first
    name_languages: list[str]  # the same, then those of other names
    code: str  # for MARC's $2
    is_classification: bool
    concepts: int  # that can be given
    deprecated: int
    tied: int  # to an article of a knowledge base


def name_key(text: str) -> int:
    return word_key(" ".join(unicodedata.normalize("NFC", text).casefold().split()))


def uri_key(uri: str) -> int:
    """Records write one URI with either of http and https."""
    return word_key(uri.removeprefix("https:").removeprefix("http:").rstrip("/"))


def local_id(uri: str) -> str:
    return uri.rstrip("/").rpartition("/")[2].rpartition("#")[2]


class Vocabulary:
    def __init__(self, name: str, edition: Edition, tables: Tables) -> None:
        self.name, self.edition, self.tables = name, edition, tables
        self.lang = edition.languages[0]
        self.uris, self.notations = tables.strings("uris"), tables.strings("notations")
        self.size = len(self.uris)  # deprecated concepts too
        # Each concept itself, or what replaces it, or -1 if it is deprecated and nothing does.
        self.current: Ints = tables["current"]
        self.broader, self.related = tables.ragged("broader"), tables.ragged("related")
        self._names, self._first_names = tables.strings("names"), tables["names.first"]

    def names(self, concept: int) -> Iterator[Name]:
        """Give its names, the preferred ones first."""
        kinds, languages = self.tables["names.kinds"], self.tables["names.languages"]
        for row in range(self._first_names[concept], self._first_names[concept + 1]):
            lang = self.edition.name_languages[languages[row]]
            yield Name(int(kinds[row]), lang, self._names[row])

    def preferred_rows(self, lang: str) -> Ints:
        """Give each concept's row among the names, in this language if it has one; -1 if none."""
        rows: Ints = self.tables[
            f"preferred.{lang if lang in self.edition.languages else self.lang}"
        ]
        return rows

    def label(self, concept: int, lang: str) -> str:
        row = self.preferred_rows(lang)[concept]
        return self._names[row] if row >= 0 else self.uris[concept]

    def by_uri(self, uri: str) -> int | None:
        """Give the concept itself, even if it is deprecated."""
        return next(iter(self._found("by_uri", uri_key(uri))), None)

    def by_name(self, text: str, lang: str = "") -> list[int]:
        """Give the current concepts with this notation, or else those that the name fits best.

        A preferred label beats another, and then one in this language.
        """
        if concepts := self._current(self._found("by_notation", name_key(text))):
            return concepts
        kinds, languages = self.tables["names.kinds"], self.tables["names.languages"]
        ranked: dict[tuple[int, bool, bool], list[int]] = {}
        for row in self._found("by_name", name_key(text)):
            concept = int(self._first_names.searchsorted(row, "right")) - 1
            if (current := int(self.current[concept])) >= 0:
                kind = int(kinds[row]) if current == concept else max(Kind.HIDDEN, int(kinds[row]))
                is_foreign = self.edition.name_languages[languages[row]] != lang
                ranked.setdefault((kind, is_foreign, self._names[row] != text), []).append(current)
        return list(dict.fromkeys(ranked[min(ranked)])) if ranked else []

    def is_own(self, subject: GivenSubject) -> bool:
        """Tell by the source that a record's subject names whether it may be of this one."""
        source = subject.source.lower().partition("/")[0]
        return source in ("", "local", self.edition.code.partition("/")[0], self.name)

    def resolve(self, subject: GivenSubject, lang: str = "") -> int | None:
        """Give the current concept that a record's subject stands for, if there is just one."""
        found = self._found("by_uri", uri_key(subject.uri or subject.label))
        number = None if found else _CONTROL_NUMBER.fullmatch(subject.uri or subject.label)
        is_own_number = number and _AGENCIES.get(number[1]) == self.edition.code
        if number and is_own_number:
            found = self._found("by_local_id", word_key(number[2].replace(" ", "")))
        # An identifier that is not here names something else, even if its label is here.
        if found or is_own_number or (subject.uri and not number):
            return next(iter(self._current(found)), None)
        if subject.label and self.is_own(subject):
            found = self.by_name(subject.label, lang)
        return found[0] if len(found) == 1 else None

    def complete(self, prefix: str, limit: int) -> list[int]:
        """Give the concepts with a notation or a name that starts so, the shortest first."""
        rows = starting_with(self._names, self.tables["names.order"], prefix)
        rows = rows[self.tables["names.kinds"][rows] != Kind.WIKIPEDIA]
        lengths = self._names.offsets[rows + 1] - self._names.offsets[rows]
        rows = rows[lengths.argsort(kind="stable")[: 20 * limit]]
        named = self._first_names.searchsorted(rows, "right") - 1
        noted = starting_with(self.notations, self.tables["notations.order"], prefix)
        found = [*noted[: limit if prefix.strip() else 0].tolist(), *named.tolist()]
        return self._current(found)[:limit]

    def paths(self, concept: int, limit: int) -> list[list[int]]:
        """Give up to `limit` paths from a top down to the concept, which use every link above it.

        All the paths that there are may be thousands.
        """
        paths: list[list[int]] = []
        pending, used = deque([[concept]]), set[tuple[int, int]]()
        while pending and len(paths) < limit:
            path = pending.popleft()
            while len(path) < _MAX_DEPTH:
                parents = [it for it in self.broader[path[0]].tolist() if it not in path]
                if not parents:
                    break
                new = [it for it in parents if (it, path[0]) not in used] or parents[:1]
                used.update((it, path[0]) for it in new)
                pending += ([it, *path] for it in new[1:])
                path = [new[0], *path]
            paths.append(path)
        return paths

    def _found(self, index: str, key: int) -> list[int]:
        keys, wanted = self.tables[f"{index}.keys"], np.uint64(key)
        span = slice(keys.searchsorted(wanted), keys.searchsorted(wanted, "right"))
        rows: list[int] = self.tables[f"{index}.rows"][span].tolist()
        return rows

    def _current(self, concepts: list[int]) -> list[int]:
        return [it for it in dict.fromkeys(int(self.current[it]) for it in concepts) if it >= 0]
