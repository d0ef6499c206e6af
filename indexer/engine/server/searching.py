"""Running searches on a server: in batches, to any depth, with exact counts on any shards."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import orjson

from indexer.engine.mappings import Mapping
from indexer.engine.queries import (
    EVERYTHING,
    Facet,
    Hit,
    OneOf,
    Query,
    Record,
    Results,
    Search,
    Terms,
)
from indexer.engine.server import sampling
from indexer.engine.server.connection import Connection, require_whole
from indexer.engine.server.queries import Json, facet_body, search_body, source, translate

WINDOW = 10_000  # a server's limit for `from` plus `size`
SCAN_PAGE_BYTES = 8_000_000
_RUNNERS_UP = 100
_PARTED_HITS, _PARTS = 10_000, 4
_LARGE_INDEX, _SIZE_KEPT_SECONDS = 20_000, 600  # records; there nothing is counted in advance
# Score with all shards' statistics, and on the same replicas each time, so that paging is stable.
_HEADER = b'{"search_type":"dfs_query_then_fetch","preference":"topic-indexer"}\n'
_STATUS = ("status", "error", "timed_out", "_shards")
_HITS = ("hits.total", "hits.hits.sort", "hits.hits._source", "hits.hits.fields", "aggregations")
_ONLY_ORDER = {"stored_fields": "_none_", "track_total_hits": False}


class Searcher:
    def __init__(self, connection: Connection, alias: str, mapping: Mapping) -> None:
        self._connection, self._mapping = connection, mapping
        self._alias = alias
        self._shards = 0
        self._size, self._size_due = 0, 0.0
        kept = ",".join(f"responses.{part}" for part in (*_STATUS, *_HITS))
        self._target = f"/{alias}/_msearch?filter_path={kept}"

    def run(self, bodies: Sequence[Json]) -> list[Json]:
        if not bodies:
            return []
        lines = b"".join(_HEADER + orjson.dumps(body) + b"\n" for body in bodies)
        reply = self._connection.request("POST", self._target, lines, check=self._check)
        return list(reply.body["responses"])

    def search_many(self, searches: Sequence[Search]) -> list[Results]:
        bodies = [self._body(self._worth_asking(search)) for search in searches]
        parted = list(map(_parts, bodies, searches))
        replies = iter(self.run([part for parts in parted for part in parts]))
        answers = [_joined(list(islice(replies, len(parts)))) for parts in parted]
        return list(map(self._results, searches, bodies, answers))

    def _body(self, search: Search) -> Json:
        body, hits = search_body(search), search.known_total or 0
        for place, facet in enumerate(search.facets):
            if self._is_sampled(facet, hits):
                body["aggs"][str(place)] = sampling.sample_body(facet, hits)
        return body

    def _is_sampled(self, facet: Facet, hits: int) -> bool:
        is_open = 0 < facet.limit <= sampling.MAX_LIMIT and facet.values is None
        field = self._mapping.fields[facet.field]
        return hits > sampling.MANY_HITS and is_open and field.type == "long" and field.indexed

    def _worth_asking(self, search: Search) -> Search:
        if not any(facet.in_advance for facet in search.facets):
            return search
        if (now := time.monotonic()) >= self._size_due:
            self._size = self.search_many([Search(EVERYTHING, 0)])[0].total
            self._size_due = now + _SIZE_KEPT_SECONDS
        if self._size < _LARGE_INDEX:
            return search
        facets = [replace(x, limit=0) if x.in_advance else x for x in search.facets]
        return replace(search, facets=facets)

    def top_numbers(self, queries: Sequence[Terms], field: str, limit: int) -> list[list[int]]:
        common = _ONLY_ORDER | {"size": limit, "sort": ["_score", field]}
        answers = self.run([common | {"query": translate(query)} for query in queries])
        return [[hit["sort"][1] for hit in _hits(answer)] for answer in answers]

    def scan(self, query: Query, fields: Sequence[str] | None) -> Iterator[Record]:
        """Page by id, which needs no state on the server and so outlives its restart."""
        body: Json = {"query": translate(query), "sort": ["id"], "track_total_hits": False}
        body |= {"_source": source(fields), "size": 50}
        while True:
            hits = _hits(self.run([body])[0])
            page_bytes = len(orjson.dumps(hits))
            yield from (hit["_source"] for hit in hits)
            if len(hits) < body["size"]:
                return
            fitting = len(hits) * SCAN_PAGE_BYTES // page_bytes
            size = max(1, min(fitting, 8 * len(hits), WINDOW))
            body |= {"search_after": hits[-1]["sort"], "size": size}

    def document_frequencies(self, field: str, terms: Sequence[str]) -> list[int]:
        """Ask each shard for the statistics of a made-up document that holds the terms."""
        if not terms:
            return []
        self._shards = self._shards or self.run([_ONLY_ORDER | {"size": 0}])[0]["_shards"]["total"]
        body = {"doc": {field: list(terms)}, "fields": [field], "term_statistics": True}
        counts: Counter[str] = Counter()
        for shard in range(self._shards):
            target = f"/{self._alias}/_termvectors?preference=_shards:{shard}"
            target += "&filter_path=found,term_vectors.*.terms.**.doc_freq"
            vectors = self._connection.request("POST", target, body).body.get("term_vectors", {})
            for term, statistics in vectors.get(field, {}).get("terms", {}).items():
                counts[term] += statistics["doc_freq"]
        return [counts[term] for term in terms]

    def _check(self, reply: Any) -> None:
        for answer in reply["responses"]:
            if "error" in answer:
                raise self._connection.refusal(answer.get("status", 500), answer)
            require_whole(answer)

    def _results(self, search: Search, body: Json, answer: Json) -> Results:
        hits = self._deep_hits(body) if _deep(body) else _hits(answer)
        results = Results(answer["hits"]["total"]["value"] if search.count else 0)
        results.scores = [0.0 if search.sort else hit["sort"][0] for hit in hits]
        results.columns = [
            [hit.get("fields", {}).get(name, [None])[0] for hit in hits] for name in search.columns
        ]
        if not search.columns:
            results.hits = [
                Hit(hit["_source"]["id"], score, hit["_source"])
                for hit, score in zip(hits, results.scores, strict=True)
            ]
        for place, facet in enumerate(search.facets):
            counts = answer["aggregations"].get(str(place))
            if counts and facet.name_only:
                results.facets.append(_commonest_in(facet, _hits(counts["sample"])))
            elif counts and self._is_sampled(facet, total := search.known_total or 0):
                results.facets.append(self._leaders(facet, body["query"], total, counts["sample"]))
            else:
                results.facets.append(self._exact(facet, body["query"], counts) if counts else [])
        return results

    def _deep_hits(self, body: Json) -> list[Json]:
        skipping = _ONLY_ORDER | {"query": body["query"], "sort": body["sort"]}
        loading = body | {"from": 0, "aggs": {}, "track_total_hits": False}
        after: Json = {}
        found: list[Json] = []
        for step, count in ((skipping, body["from"]), (loading, body["size"])):
            for done in range(0, count, WINDOW):
                size = min(WINDOW, count - done)
                hits = _hits(self.run([step | after | {"size": size}])[0])
                if step is loading:
                    found += hits
                if len(hits) < size:
                    return found
                after = {"search_after": hits[-1]["sort"]}
        return found

    def _exact(self, facet: Facet, query: Json, counts: Json) -> list[tuple[Any, int]]:
        """Each shard sends only its commonest values. Ask for more until the sums are certain."""
        wider = replace(facet, limit=facet.limit + _RUNNERS_UP)
        shard_size = wider.limit
        while facet.exact and not _certain(counts, facet.limit):
            shard_size = min(20 * shard_size, 2**31 - 1)
            counts = self._aggregate(query, facet_body(wider, shard_size))
        return [(it["key"], it["doc_count"]) for it in counts["buckets"][: facet.limit]]

    def _leaders(self, facet: Facet, query: Json, hits: int, sample: Json) -> list[tuple[Any, int]]:
        contenders = sampling.contenders(facet, sample)
        counts = []
        if contenders.values:
            having = translate(OneOf(facet.field, contenders.values))
            counts = self._count(contenders, {"bool": {"filter": [query, having]}})
        is_sure = sampling.are_leaders(counts, facet, hits, sample)
        return counts if is_sure else self._count(facet, query)

    def _count(self, facet: Facet, query: Json) -> list[tuple[Any, int]]:
        counts = self._aggregate(query, facet_body(facet, facet.limit + _RUNNERS_UP))
        return self._exact(facet, query, counts)

    def _aggregate(self, query: Json, aggregation: Json) -> Json:
        answer: Json = self.run([_counting(query, {"it": aggregation})])[0]["aggregations"]["it"]
        return answer


def _parts(body: Json, search: Search) -> list[Json]:
    """Spread the facets of many hits over several searches, which a server runs side by side."""
    first = body | {"from": 0, "size": 0} if _deep(body) else body
    if (search.known_total or 0) < _PARTED_HITS:
        return [first]
    facets = list(body["aggs"].items())
    own, *others = (dict(facets[n::_PARTS]) for n in range(_PARTS))
    return [first | {"aggs": own}, *(_counting(body["query"], it) for it in others if it)]


def _counting(query: Json, aggregations: Json) -> Json:
    return {"query": query, "size": 0, "track_total_hits": False, "aggs": aggregations}


def _joined(answers: list[Json]) -> Json:
    counts = {name: it for part in answers for name, it in part.get("aggregations", {}).items()}
    return answers[0] | {"aggregations": counts}


def _commonest_in(facet: Facet, hits: list[Json]) -> list[tuple[Any, int]]:
    values = (value for hit in hits for value in hit["fields"][facet.field])
    counts = Counter(sorted(value for value in values if value.startswith(facet.prefix)))
    return counts.most_common(facet.limit)


def _certain(counts: Json, limit: int) -> bool:
    """Tell whether the leaders' counts are whole, and no count that is too low can reach them."""
    if not (error := counts["doc_count_error_upper_bound"]):
        return True
    buckets = [(it["doc_count"], it["doc_count_error_upper_bound"]) for it in counts["buckets"]]
    leaders, others = buckets[:limit], [*buckets[limit:], (buckets[-1][0], error)]
    is_clear = all(not own or count + own < leaders[-1][0] for count, own in others)
    return is_clear and not any(own for _, own in leaders)


def _deep(body: Json) -> bool:
    return bool(body["from"] + body["size"] > WINDOW)


def _hits(answer: Json) -> list[Json]:
    return list(answer.get("hits", {}).get("hits", ()))
