"""Exact facet counts from tantivy, in few passes over the hits.

Counting is quick, but reading each counted keyword is not, and neither is walking a dictionary. So
segments first name only their commonest values, and the contenders are then counted one by one.
"""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import tantivy

from indexer.engine.mappings import Field, Mapping
from indexer.engine.queries import Facet, Value

Counts = list[tuple[Any, int]]
# Yields the aggregations for one pass over the hits, and is sent their answers.
Counting = Generator[list[dict[str, Any]], list[dict[str, Any]], Counts]

_ALL = 100_000_000
_MAX_LIMIT = 1000  # beyond it, walking the dictionary stays clear of tantivy's limit on buckets
_MAX_NAMED = 5000
# So few hits have too few values to be worth two passes.
_FEW_HITS, _FEW_HITS_IN_SEGMENTS = 300, 1500
_FEW_HITS_TO_READ = 600  # all of whose values are sooner read than chosen ones are sought
_MANY_HITS = 10_000  # have so many values that naming more is tried before naming all
_MORE_INTEGERS = 4  # are named than keywords, since they need no decoding
_FEW_STORED = 8  # values with a prefix, which are counted in the pass that other facets need too
# Counting chosen values one by one saves a walk through the dictionary, which grows with the index.
_MAX_ONE_BY_ONE, _RECORDS_PER_VALUE = 64, 300
_MAX_LOOKED_UP, _RECORDS_PER_LOOKUP = 500, 100


@dataclass(slots=True)
class FacetCounter:
    searcher: tantivy.Searcher
    schema: tantivy.Schema
    mapping: Mapping
    query: tantivy.Query
    hits: int | None  # their number, if it is known

    def count(self, facets: Sequence[Facet]) -> list[Counts]:
        """All facets share each pass, since running the query can take longer than counting."""
        found: list[Counts] = [[] for _ in facets]
        running: list[tuple[int, Counting, Any]] = [
            (place, self._counting(facet), None)
            for place, facet in enumerate(facets)
            if self.hits != 0 and facet.limit and not facet.in_advance
        ]
        while True:
            requests: dict[str, Any] = {}
            waiting = []
            for place, counting, answered in running:
                try:
                    own = {f"{place}_{n}": it for n, it in enumerate(counting.send(answered))}
                except StopIteration as done:
                    found[place] = done.value[: facets[place].limit]
                else:
                    requests |= own
                    waiting.append((place, counting, own))
            if not waiting:
                return found
            answers = self.searcher.aggregate(self.query, requests)
            running = [(place, it, [answers[x] for x in own]) for place, it, own in waiting]

    def _counting(self, facet: Facet) -> Counting:
        field = self.mapping.fields[facet.field]
        if facet.values is not None:
            return self._of_values(field, facet.values, facet.limit)
        is_too_long = field.type == "keyword" and facet.limit > _MAX_LIMIT
        if is_too_long or field.embedded == "terms" or not field.column:
            return self._by_dictionary(field, facet)
        return self._by_leaders(field, facet)

    def _by_dictionary(self, field: Field, facet: Facet) -> Counting:
        walk = self.searcher.terms_with_prefix
        if facet.limit <= _MAX_LIMIT:
            stored = walk(field.name, facet.prefix, None, _FEW_STORED + 1)
            if len(stored) <= facet.name_only:
                return stored
            if len(stored) <= _FEW_STORED:
                return (yield from self._of_each(field, [value for value, _ in stored]))
        return walk(field.name, facet.prefix, self.query, facet.limit)

    def _by_leaders(self, field: Field, facet: Facet) -> Counting:
        is_whole = self.searcher.num_segments == 1  # then no named value's count is too low
        for size, segment_size in self._sizes(field, facet):
            terms = {"field": field.name, "size": size, "segment_size": segment_size}
            (answer,) = yield [{"terms": terms}]
            counts = named = _counts(answer["buckets"])
            error = answer.get("doc_count_error_upper_bound", 0)  # by which a count may be too low
            if facet.prefix:
                counts = [pair for pair in named if pair[0].startswith(facet.prefix)]
                if len(counts) < facet.limit and (error or len(named) == size):  # crowded out
                    return (yield from self._by_dictionary(field, facet))
            if not (error and facet.exact):
                return counts
            least, error = counts[facet.limit - 1][1], 0 if is_whole else error
            if named[-1][1] + error < least:  # else a value that was not named might be a leader
                break
        if is_whole:
            return counts
        contenders = [value for value, count in counts if count + error >= least]
        return (yield from self._of_each(field, contenders))

    def _sizes(self, field: Field, facet: Facet) -> Iterable[tuple[int, int]]:
        """Give how many values are to be named in all, and by each segment, for each attempt."""
        is_keyword, hits = field.type == "keyword", self.hits or self.searcher.num_docs
        several = self.searcher.num_segments > 1
        size = 4 * facet.limit + 60 if several or facet.prefix else 2 * facet.limit + 10
        if hits > (_FEW_HITS_IN_SEGMENTS if is_keyword and several else _FEW_HITS):
            named = size if is_keyword or not several else size * _MORE_INTEGERS
            yield size, named
            if hits > _MANY_HITS:
                yield min(4 * size, _MAX_NAMED), 16 * named
        yield size if facet.prefix else facet.limit, _ALL

    @property
    def _lookups(self) -> int:
        """So many values are sooner looked up than the dictionary is walked."""
        return min(_MAX_LOOKED_UP, self.searcher.num_docs // _RECORDS_PER_LOOKUP)

    def _of_values(self, field: Field, values: Sequence[Value], limit: int) -> Counting:
        is_few = self.hits is not None and self.hits <= _FEW_HITS_TO_READ
        if is_few and len(values) > _FEW_STORED and field.type == "keyword":
            terms = {"field": field.name, "size": _MAX_NAMED, "segment_size": _ALL}
            (answer,), wanted = (yield [{"terms": terms}]), set(values)
            if len(answer["buckets"]) < _MAX_NAMED:
                return _counts([x for x in answer["buckets"] if x["key"] in wanted])
        if len(values) > self._lookups or not field.indexed:
            return (yield from self._of_each(field, values))
        # A value's frequency in the whole index limits its count, so most need no counting.
        frequency = self.searcher.doc_freq
        held = _commonest_first((x, n) for x in set(values) if (n := frequency(field.name, x)))
        counts = yield from self._of_each(field, [value for value, _ in held[: 2 * limit]])
        least = counts[limit - 1][1] if len(counts) >= limit else 0
        if rest := [value for value, most in held[2 * limit :] if most >= least]:
            counts = _commonest_first(counts + (yield from self._of_each(field, rest)))
        return counts

    def _of_each(self, field: Field, values: Sequence[Value]) -> Counting:
        if not values:
            return []
        if field.indexed and self.hits == self.searcher.num_docs and len(values) <= self._lookups:
            each = (tantivy.Query.term_query(self.schema, field.name, x, "basic") for x in values)
            totals = (self.searcher.search(x, 1).count for x in each)  # type: ignore[attr-defined]
            return _commonest_first((x, n) for x, n in zip(values, totals, strict=True) if n)
        worth = min(_MAX_ONE_BY_ONE, _FEW_STORED + self.searcher.num_docs // _RECORDS_PER_VALUE)
        if field.indexed and len(values) <= worth:
            answers = yield [{"filter": f'{field.name}:"{_escaped(x)}"'} for x in values]
            pairs = zip(values, answers, strict=True)
            return _commonest_first((x, it["doc_count"]) for x, it in pairs if it["doc_count"])
        if field.type == "keyword":
            terms = {"field": field.name, "size": len(values), "segment_size": _ALL}
            (answer,) = yield [{"terms": terms | {"include": list(values)}}]
            return _counts(answer["buckets"])
        ranges = [{"key": str(x), "from": x, "to": x + 1} for x in sorted(set(map(int, values)))]
        (answer,) = yield [{"range": {"field": field.name, "ranges": ranges}}]
        # tantivy adds the ranges between those that were asked for.
        own = (x for x in answer["buckets"] if x["doc_count"] and x["key"].lstrip("-").isdecimal())
        return _commonest_first((int(x["key"]), x["doc_count"]) for x in own)


def _escaped(value: Value) -> str:
    return str(value).replace("\\", "\\\\").replace('"', '\\"')


def _counts(buckets: list[dict[str, Any]]) -> Counts:
    return _commonest_first([(bucket["key"], bucket["doc_count"]) for bucket in buckets])


def _commonest_first(counts: Iterable[tuple[Any, int]]) -> Counts:
    return sorted(counts, key=lambda pair: (-pair[1], pair[0]))
