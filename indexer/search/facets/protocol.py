"""What every facet can do."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from indexer.engine.protocol import Index
from indexer.engine.queries import Facet, Query, Search
from indexer.search.results import FacetValue

Counts = list[tuple[Any, int]]
# Counts among the same hits once more, at the cost of a request.
Recount = Callable[[list[Facet]], list[Counts]]


@dataclass(slots=True)
class FacetMemory:
    """What earlier searches met. It saves requests, and never changes a count."""

    children: dict[tuple[str, ...], tuple[str, ...]] = field(default_factory=dict)  # by parent
    shelved: bool = False


class SearchFacet(ABC):
    """One facet in one request. Its filters are set before it is counted."""

    @abstractmethod
    def filter(self, value: str) -> tuple[Query, str]:
        """Give the query for a filter's value, and the value's label."""

    @abstractmethod
    def requests(self, size: int) -> list[Facet]:
        """Give what the engine must count for the `size` commonest values."""

    @abstractmethod
    def values(self, counts: list[Counts], recount: Recount) -> list[FacetValue]:
        """Turn the answers to `requests` into values, the commonest first."""


def recount_among(index: Index, hits: Query) -> Recount:
    return lambda facets: index.search(Search(hits, 0, facets=facets, count=False)).facets
