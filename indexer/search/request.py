"""What a reader asks for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from indexer.errors import UsageError

# A filter by a label of any of the collection's vocabularies.
SUBJECT = "subject"
# A catalogue's own column is the facet "column:NAME".
COLUMN = "column:"
# Filters by a whole title and by a whole name, and so kinds of completion too.
TITLE, AUTHOR = "title", "author"
# "year" puts the newest first, and "added" the most recently indexed.
Sort = Literal["relevance", "year", "oldest", "title", "added"]
SORTS: tuple[Sort, ...] = get_args(Sort)
MAX_HITS = 10_000
MAX_FACET_VALUES = 1_000
MAX_FILTERS = 100


@dataclass(frozen=True, slots=True)
class SearchRequest:
    """Any string is a valid query. An empty one lists the documents, last indexed first."""

    query: str = ""
    # Values by facet name. All labels must hold, and any one value of a metadata facet. A tree's
    # facet lists the children of its last label here, so its labels are a path down the tree.
    filters: Mapping[str, Sequence[str]] = field(default_factory=dict)
    limit: int = 10
    offset: int = 0
    # The facets to count, by default all. "column" stands for all of the catalogue's columns.
    facets: Sequence[str] | None = None
    facet_size: int = 10
    # The language in which labels are named, where their scheme has it.
    reader_lang: str | None = None
    # Whether quotes, a minus, AND, OR, NOT, brackets, fields and * have their meaning.
    operators: bool = True
    # False keeps the text out of matching, ranking, snippets and suggestions.
    full_text: bool = True
    sort: Sort = "relevance"
    # Sizes by facet name, for those that differ from `facet_size`.
    facet_sizes: Mapping[str, int] = field(default_factory=dict)
    # Count each metadata facet without its own filter, to show the values that could be added.
    other_values: bool = False

    def __post_init__(self) -> None:
        _check_range("limit", self.limit, 0, MAX_HITS)
        _check_range("offset", self.offset, 0, 2**31 - 1 - MAX_HITS)
        for size in (self.facet_size, *self.facet_sizes.values()):
            _check_range("facet size", size, 1, MAX_FACET_VALUES)
        if self.sort not in SORTS:
            raise UsageError(f"Hits are sorted by {', '.join(SORTS)}, not by {self.sort!r}.")
        _check_range("number of filters", sum(map(len, self.filters.values())), 0, MAX_FILTERS)


def _check_range(name: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise UsageError(f"The {name} must be between {low} and {high:,}, not {value}.")
