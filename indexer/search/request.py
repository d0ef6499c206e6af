"""What a reader asks for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from indexer.errors import UsageError

# A filter by a label of any of the collection's vocabularies.
SUBJECT = "subject"
# A catalogue's own column is the facet "column:NAME".
COLUMN = "column:"
MAX_HITS = 10_000
MAX_FACET_VALUES = 1_000
MAX_FILTERS = 100


@dataclass(frozen=True, slots=True)
class SearchRequest:
    """Any string is a valid query. An empty one lists the documents, newest first."""

    query: str = ""
    # Values by facet name. All of them must hold. A tree's facet lists the children of its
    # last label here, so its labels are a reader's path down the tree.
    filters: Mapping[str, Sequence[str]] = field(default_factory=dict)
    limit: int = 10
    offset: int = 0
    # The facets to count, by default all. "column" stands for all of the catalogue's columns.
    facets: Sequence[str] | None = None
    facet_size: int = 10
    # The language in which labels are named, where their scheme has it.
    reader_lang: str | None = None
    # Whether quotes make a phrase and a leading minus excludes.
    operators: bool = True
    # False keeps the text out of matching, ranking, snippets and suggestions.
    full_text: bool = True

    def __post_init__(self) -> None:
        _check_range("limit", self.limit, 0, MAX_HITS)
        _check_range("offset", self.offset, 0, 2**31 - 1 - MAX_HITS)
        _check_range("facet size", self.facet_size, 1, MAX_FACET_VALUES)
        _check_range("number of filters", sum(map(len, self.filters.values())), 0, MAX_FILTERS)


def _check_range(name: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise UsageError(f"The {name} must be between {low} and {high:,}, not {value}.")
