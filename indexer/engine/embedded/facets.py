"""Exact facet counts from tantivy, in few passes over the hits.

Counting is quick, but reading each counted keyword is not. So segments first name only their
commonest values, and more are read only where that leaves the leaders in doubt.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import tantivy

from indexer.engine.mappings import Mapping
from indexer.engine.queries import Facet

Counts = list[tuple[Any, int]]
_ALL = 100_000_000
_MAX_LIMIT = 1000  # beyond it, walking the dictionary stays clear of tantivy's limit on buckets
# So few hits have too few values to be worth two passes. For keywords, the second pass reads
# the whole dictionary.
_FEW_HITS = {"keyword": 2_000, "integer": 300, "long": 300}
_MORE_INTEGERS = 4  # are named than keywords, since they need no decoding


def count_facets(
    searcher: tantivy.Searcher,
    mapping: Mapping,
    query: tantivy.Query,
    facets: Sequence[Facet],
    hits: int | None,
) -> list[Counts]:
    found: dict[int, Counts] = {}
    asked: dict[int, tuple[Facet, int]] = {}  # with the number of values that a segment names
    for place, facet in enumerate(facets):
        field = mapping.fields[facet.field]
        keyword, named = field.type == "keyword", _leaders(facet)
        if hits == 0 or not facet.limit or facet.in_advance or facet.values in ([], ()):
            found[place] = []
        elif facet.values is not None:
            asked[place] = facet, _ALL
        elif keyword and (facet.prefix or facet.limit > _MAX_LIMIT):
            found[place] = _by_prefix(searcher, query, facet)
        elif facet.exact and hits is not None and hits <= _FEW_HITS[field.type]:
            asked[place] = facet, _ALL
        else:
            asked[place] = facet, named if keyword else named * _MORE_INTEGERS
    while asked:
        requests = {str(place): _request(*ask) for place, ask in asked.items()}
        answers, answered, asked = searcher.aggregate(query, requests), asked, {}
        for place, (facet, _) in answered.items():
            answer = answers[str(place)]
            counts = _counts(answer["buckets"])
            found[place] = counts[: facet.limit]
            error = answer.get("doc_count_error_upper_bound", 0) if facet.exact else 0
            if error and (again := _recount(facet, counts, error, searcher.num_segments)):
                asked[place] = again, _ALL
    return [found[place] for place in range(len(facets))]


def _by_prefix(searcher: tantivy.Searcher, query: tantivy.Query, facet: Facet) -> Counts:
    """Running the query takes far longer than seeing that there is nothing to choose from."""
    stored = searcher.terms_with_prefix(facet.field, facet.prefix, None, 2)
    if len(stored) <= facet.name_only:
        return stored
    return searcher.terms_with_prefix(facet.field, facet.prefix, query, facet.limit)


def _leaders(facet: Facet) -> int:
    return 4 * facet.limit + 60


def _request(facet: Facet, segment_size: int) -> dict[str, Any]:
    if numbers := sorted({x for x in facet.values or () if isinstance(x, int)}):
        ranges = [{"key": str(x), "from": x, "to": x + 1} for x in numbers]
        return {"range": {"field": facet.field, "ranges": ranges}}
    size = facet.limit if segment_size == _ALL else _leaders(facet)
    terms: dict[str, Any] = {"field": facet.field, "size": size, "segment_size": segment_size}
    if facet.values is not None:
        terms["include"] = list(facet.values)
    return {"terms": terms}


def _counts(buckets: list[dict[str, Any]]) -> Counts:
    if buckets and ("from" in buckets[0] or "to" in buckets[0]):
        # tantivy adds the ranges between those that were asked for.
        own = (x for x in buckets if x["doc_count"] and x["key"].lstrip("-").isdecimal())
        counts = [(int(x["key"]), x["doc_count"]) for x in own]
    else:
        counts = [(x["key"], x["doc_count"]) for x in buckets]
    return sorted(counts, key=lambda pair: (-pair[1], pair[0]))


def _recount(facet: Facet, counts: Counts, error: int, segments: int) -> Facet | None:
    """Give what to count in full, when any value's count may be up to `error` too low."""
    least = counts[facet.limit - 1][1]
    if counts[-1][1] + error >= least:  # a value that was not named might be a leader
        return replace(facet, exact=False)
    if segments == 1:
        return None
    contenders = [value for value, count in counts if count + error >= least]
    return replace(facet, values=contenders, exact=False)
