"""Searching one commit of a tantivy index."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from operator import neg
from typing import Any

import tantivy

from indexer.engine.embedded.facets import Counts, FacetCounter
from indexer.engine.embedded.overlays import OverlayReader, leading_values
from indexer.engine.embedded.queries import translate, weighted_terms
from indexer.engine.embedded.schema import to_record
from indexer.engine.mappings import Mapping
from indexer.engine.queries import ID_KEY, Hit, OneOf, Query, Record, Results, Search, Terms

_SPARE_HITS = 4
_MANY_HITS, _KEPT_COUNTS = 5_000, 200

Ranked = list[tuple[Any, tantivy.DocAddress]]


class Snapshot:
    def __init__(
        self, index: tantivy.Index, mapping: Mapping, overlays: Sequence[OverlayReader] = ()
    ) -> None:
        self.searcher = index.searcher()
        self._schema = index.schema
        self._mapping, self._overlays = mapping, overlays
        self._last_counted: tuple[Query, tantivy.Query] | None = None
        self._kept_counts: dict[str, list[Counts]] = {}
        self._kept_totals: dict[tuple[object, ...], int] = {}

    def search(self, search: Search) -> Results:
        if isinstance(search.query, OneOf) and search.count and not (search.limit or search.facets):
            return Results(self._holders(search.query), columns=[[] for _ in search.columns])
        query = self._counted_query(search) if search.facets else self._translate(search.query)
        total, ranked = (
            self._rank(query, search, ID_KEY) if search.limit or search.count else (0, [])
        )
        results = Results(total)
        if search.facets:
            hits = total if search.count else search.known_total
            results.facets = self._facets(query, search, hits)
        results.scores = [0.0 if search.sort else score for score, _ in ranked]
        addresses = [address for _, address in ranked]
        if search.columns:
            read = self.searcher.fast_field_values
            results.columns = [read(name, addresses) for name in search.columns]
        else:
            records = self._load(addresses, search.fields)
            results.hits = [
                Hit(record["id"], score, record)
                for score, record in zip(results.scores, records, strict=True)
            ]
        return results

    def _holders(self, query: OneOf) -> int:
        """Every search asks for some of these numbers, and mostly for the same ones."""
        key = query.field, *query.values
        if (total := self._kept_totals.get(key)) is None:
            if len(self._kept_totals) >= _KEPT_COUNTS:
                self._kept_totals.clear()
            total, _ = self._rank(self._translate(query), Search(query, 0), ID_KEY)
            self._kept_totals[key] = total
        return total

    def _counted_query(self, search: Search) -> tantivy.Query:
        """Facets are often counted among the same hits again."""
        last = self._last_counted
        if last is None or last[0] is not search.query:
            last = self._last_counted = search.query, self._translate(search.query)
        return last[1]

    def _facets(self, query: tantivy.Query, search: Search, hits: int | None) -> list[Counts]:
        """Counts of very many hits are kept: every visitor opens the same few overviews."""
        if hits is None or hits < _MANY_HITS:
            return self._count(query, search, hits)
        key = repr((search.query, search.facets))
        if (counts := self._kept_counts.get(key)) is None:
            if len(self._kept_counts) >= _KEPT_COUNTS:
                self._kept_counts.clear()
            counts = self._count(query, search, hits)
            self._kept_counts[key] = counts
        return list(map(list, counts))

    def top_numbers(self, query: Terms, field: str, limit: int) -> list[int]:
        native = weighted_terms(query, self._schema)
        size = limit + limit // 4 + _SPARE_HITS
        # tantivy breaks ties by place on disk, so fetch until the last tie is whole.
        while len(hits := self.searcher.search(native, size, False).hits) == size:
            if hits[limit - 1][0] != hits[-1][0]:
                break
            size *= 4
        if not hits or not limit:
            return []
        scores, addresses = zip(*hits, strict=True)
        end = bisect_right(scores, -scores[:limit][-1], key=neg)
        numbers: list[Any] = self.searcher.fast_field_values(field, list(addresses[:end]))
        return [it[1] for it in sorted(zip(map(neg, scores), numbers, strict=False))[:limit]]

    def get(self, ids: Iterable[str], fields: Sequence[str] | None) -> dict[str, Record]:
        return {record["id"]: record for record in self._load(self._addresses(list(ids)), fields)}

    def segments_of(self, ids: list[str]) -> set[int]:
        return {address.segment_ord for address in self._addresses(ids)}

    def _addresses(self, ids: list[str]) -> list[tantivy.DocAddress]:
        query = translate(OneOf("id", ids), self._schema)
        return [hit[1] for hit in self.searcher.search(query, len(ids) + 1, count=False).hits]

    def scan(self, query: Query, fields: Sequence[str] | None) -> Iterator[Record]:
        hits = self.searcher.search(
            self._translate(query),
            self.searcher.num_docs + 1,
            count=False,
            order_by_field="id",
            order=tantivy.Order.Asc,
        ).hits
        return self._load((hit[1] for hit in hits), fields)

    def _translate(self, query: Query) -> tantivy.Query:
        for overlay in self._overlays[::-1]:
            query = overlay.widened(query)
        return translate(query, self._schema)

    def _count(self, query: tantivy.Query, search: Search, hits: int | None) -> list[Counts]:
        overlaid = {overlay.field for overlay in self._overlays}
        plain = [facet for facet in search.facets if facet.field not in overlaid]
        counter = FacetCounter(self.searcher, self._schema, self._mapping, query, hits)
        counts = iter(counter.count(plain))
        return [
            leading_values(facet, self._overlaid_counts(facet.field, query, hits))
            if facet.field in overlaid
            else next(counts)
            for facet in search.facets
        ]

    def _overlaid_counts(self, field: str, query: tantivy.Query, hits: int | None) -> Counter[str]:
        """A filter by the overlay is slow to run, so the query runs only once if it can."""
        keys = self._keys(query, hits)
        counts = Counter[str]()
        if self.searcher.terms_with_prefix(field, "", None, 1):
            counts.update(dict(self.searcher.terms_with_prefix(field, "", query, None)))
        for overlay in (it for it in self._overlays if it.field == field):
            own = self._keys(translate(overlay.own_values, self._schema), None) if counts else ()
            counts += overlay.count(keys, but=own)
        return counts

    def _keys(self, query: tantivy.Query, hits: int | None) -> list[Any]:
        unscored = tantivy.Query.const_score_query(query, 0)
        found = self.searcher.search(unscored, (hits or self.searcher.num_docs) + 1, False).hits
        return self.searcher.fast_field_values(ID_KEY, [x for _, x in found])

    def _load(
        self, addresses: Iterable[tantivy.DocAddress], fields: Sequence[str] | None
    ) -> Iterator[Record]:
        overlays = [x for x in self._overlays if fields is None or x.field in fields]
        for address in addresses:
            record = to_record(self._mapping, self.searcher.doc(address), fields)
            for overlay in overlays:
                overlay.join(record)
            yield record

    def _rank(self, query: tantivy.Query, search: Search, tie_field: str) -> tuple[int, Ranked]:
        """tantivy breaks ties by place on disk, so fetch until the page's last tie is whole."""
        records = self.searcher.num_docs
        end = min(search.offset + search.limit, records) if search.limit else 0
        order = tantivy.Order.Asc if search.sort and not search.descending else tantivy.Order.Desc
        size, total = end + _SPARE_HITS, 0
        while True:
            counting = search.count and not total
            found = self.searcher.search(query, size, counting, search.sort, 0, order)
            hits = found.hits
            total = found.count if counting else total  # type: ignore[attr-defined]
            if not end or len(hits) < size or hits[end - 1][0] != hits[-1][0]:
                break
            if not search.sort and hits[0][0] == 0:  # filters alone: all hits are one tie
                found = self.searcher.search(query, end, False, tie_field, 0, tantivy.Order.Asc)
                return total, [(0.0, address) for _, address in found.hits[search.offset :]]
            size = min(size * 16, records + 1)
        return total, self._break_ties(hits, tie_field)[search.offset : end]

    def _break_ties(self, hits: Ranked, tie_field: str) -> Ranked:
        places = {key: place for place, (key, _) in enumerate(hits)}
        if len(places) == len(hits):
            return hits
        ties = self.searcher.fast_field_values(tie_field, [address for _, address in hits])
        order = sorted(zip((places[key] for key, _ in hits), ties, range(len(hits)), strict=True))
        return [hits[place] for _, _, place in order]
