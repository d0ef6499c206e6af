"""The query tree, and what a search asks and answers. Both engines give it the same meaning.

Text comes already split into tokens, so both engines see the same ones. Terms and Phrase
score by BM25. The other leaves are filters, and score nothing. A server may refuse a query of more
than 1,024 scoring terms.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from xxhash import xxh3_64_intdigest

Record = dict[str, Any]
Value = str | int

# An integer field that the engine adds to every record with an id. It breaks ties.
ID_KEY = "id_key"


def id_key(record_id: str) -> int:
    return xxh3_64_intdigest(record_id.encode("utf-8", "surrogatepass")) >> 1


@dataclass(slots=True)
class Terms:
    """Any of these tokens of a text field, taken as they are, each with its weight."""

    field: str
    terms: Sequence[str]
    weights: Sequence[float]


@dataclass(slots=True)
class Phrase:
    """These tokens of a text field side by side."""

    field: str
    terms: Sequence[str]
    boost: float = 1.0


@dataclass(slots=True)
class OneOf:
    """The field holds at least one of these exact values."""

    field: str
    values: Sequence[Value]


@dataclass(slots=True)
class Prefix:
    """A keyword field holds a value that starts so, or a text field such a token."""

    field: str
    prefix: str


@dataclass(slots=True)
class Range:
    """An integer field holds a value between these, inclusive. With neither, any value."""

    field: str
    low: int | None = None
    high: int | None = None


@dataclass(slots=True)
class Constant:
    """What the query matches, with this score in place of its own."""

    query: "Query"
    score: float


@dataclass(slots=True)
class Bool:
    """The sum of `must` and `should`. `Bool()` matches everything.

    With no `must`, one of `should` has to match, whether or not there is a filter.
    """

    must: Sequence["Query"] = ()
    should: Sequence["Query"] = ()
    filter: Sequence["Query"] = ()
    must_not: Sequence["Query"] = ()
    boost: float = 1.0


Query = Terms | Phrase | OneOf | Prefix | Range | Constant | Bool
EVERYTHING = Bool()


@dataclass(slots=True)
class Facet:
    """Exact counts of the hits for a keyword or integer field's commonest values."""

    field: str
    limit: int = 10
    prefix: str = ""  # only the keywords that start so
    values: Sequence[Value] | None = None  # or only these; integers must be under 2**53
    exact: bool = True  # without it, quicker: counts may be too low, and close values missed
    # It may save a later request. Where that would cost less, the answer has no values.
    in_advance: bool = False
    # A hit is known to hold a value with the prefix. Its count may be given wrongly, and a server
    # takes the commonest value in a sample of those hits.
    name_only: bool = False


@dataclass(slots=True)
class Search:
    """Hits come best first, or in the order of `sort`. Ties are in the order of ID_KEY."""

    query: Query
    limit: int = 10
    offset: int = 0  # of any depth
    fields: Sequence[str] | None = ()  # top-level fields to load beside "id"; None is all
    facets: Sequence[Facet] = ()
    sort: str | None = None  # a keyword or number field with one value; records without come last
    descending: bool = False
    count: bool = True  # without it `total` is 0, and the engine may skip hopeless records
    known_total: int | None = None  # helps an engine to choose how to count facets
    # Integer fields with one value, to give in place of hits. No stored record is then read.
    columns: Sequence[str] = ()


@dataclass(slots=True)
class Hit:
    id: str
    score: float  # 0 under `sort`
    record: Record


@dataclass(slots=True)
class Results:
    total: int
    hits: list[Hit] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)
    columns: list[list[Any]] = field(default_factory=list)  # a list for each; None if missing
    # For each Facet asked, (value, count): commonest first, ties in the order of the values.
    facets: list[list[tuple[Any, int]]] = field(default_factory=list)
