"""Precision, recall, F1 and nDCG of tagging against labelled records."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from indexer.language.tokens import stem
from indexer.tagging.result import Tagging

# How many labels of each kind are compared.
DEFAULT_PLACES = {"tags": 10, "articles": 10, "categories": 5}
SUBJECT_PLACES = 5


@dataclass(frozen=True, slots=True)
class Score:
    """Means over the records that have labels of this kind, from 0 to 1."""

    kind: str
    k: int
    records: int
    precision: float
    recall: float
    f1: float
    ndcg: float


class _Result(NamedTuple):
    right: int
    wanted: int
    ndcg: float


class Scoreboard:
    def __init__(self, k: int | None = None) -> None:
        self._k = k
        self._results: dict[str, list[_Result]] = {kind: [] for kind in DEFAULT_PLACES}

    def add(self, tagging: Tagging, labels: dict[str, list[str]]) -> None:
        found = {
            "tags": [tag.text for tag in tagging.tags],
            "articles": [article.title for article in tagging.articles],
            "categories": [category.title for category in tagging.categories],
        }
        for kind, given in labels.items():
            normal: Callable[[str, str], str] = _stems if kind == "tags" else _plain
            if wanted := {normal(label, tagging.lang) for label in given}:
                self._add(kind, [normal(label, tagging.lang) for label in found[kind]], wanted)

    def add_subjects(self, tagging: Tagging, subjects: dict[str, list[str]]) -> None:
        """`subjects` are URIs, by vocabulary."""
        for vocab, uris in subjects.items():
            self._add(vocab, [it.uri for it in tagging.subjects if it.vocab == vocab], set(uris))

    def _places(self, kind: str) -> int:
        return self._k or DEFAULT_PLACES.get(kind, SUBJECT_PLACES)

    def _add(self, kind: str, found: list[str], wanted: set[str]) -> None:
        k = self._places(kind)
        places = [found.index(label) for label in wanted.intersection(found[:k])]
        ndcg = _gain(places) / _gain(range(min(k, len(wanted))))
        self._results.setdefault(kind, []).append(_Result(len(places), len(wanted), ndcg))

    def scores(self) -> list[Score]:
        """Give a score for each kind of label. A place left empty counts as a miss."""
        return [
            Score(
                kind=kind,
                k=(k := self._places(kind)),
                records=len(results),
                precision=fmean(it.right / k for it in results),
                recall=fmean(it.right / it.wanted for it in results),
                f1=fmean(2 * it.right / (it.wanted + k) for it in results),
                ndcg=fmean(it.ndcg for it in results),
            )
            for kind, results in self._results.items()
            if results
        ]


def _gain(places: Iterable[int]) -> float:
    return sum(1 / math.log2(place + 2) for place in sorted(places))


def _stems(phrase: str, lang: str) -> str:
    return " ".join(stem(word, lang) for word in re.findall(r"\w+", phrase.lower()))


def _plain(title: str, _: str) -> str:
    return re.sub(r"[^\w+#]|_", "", title.casefold())
