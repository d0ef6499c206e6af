"""The query tree and searches as request bodies, the same for Elasticsearch and OpenSearch."""

from collections.abc import Sequence
from typing import Any

from indexer.engine.queries import (
    ID_KEY,
    Bool,
    Constant,
    Facet,
    OneOf,
    Phrase,
    Prefix,
    Query,
    Range,
    Search,
    Terms,
)

Json = dict[str, Any]
_NOTHING: Json = {"match_none": {}}
_SAMPLE = 25  # hits


def translate(query: Query) -> Json:
    match query:
        case Terms(field, terms, weights):
            should = [
                {"term": {field: {"value": term, "boost": weight}}}
                for term, weight in zip(terms, weights, strict=True)
            ]
            return {"bool": {"should": should}} if should else _NOTHING
        case Phrase(field, terms, boost):
            phrase = {"query": " ".join(terms), "boost": boost}
            return {"match_phrase": {field: phrase}}
        case OneOf(field, values):
            return _unscored({"terms": {field: list(values)}})
        case Prefix(field, prefix):
            return _unscored({"prefix": {field: prefix}})
        case Range(field, None, None):
            return _unscored({"exists": {"field": field}})
        case Range(field, low, high):
            return _unscored({"range": {field: {"gte": low, "lte": high}}})
        case Constant(inner, score):
            return {"constant_score": {"filter": translate(inner), "boost": score}}
        case Bool():
            return _boolean(query)


def _unscored(query: Json) -> Json:
    return {"bool": {"filter": query}}


def _boolean(query: Bool) -> Json:
    clauses: Json = {
        name: list(map(translate, parts))
        for name in ("must", "should", "filter", "must_not")
        if (parts := getattr(query, name))
    }
    if query.should and not query.must:
        clauses["minimum_should_match"] = 1
    elif not (query.must or query.filter):
        clauses["filter"] = {"match_all": {}}
    return {"bool": clauses | {"boost": query.boost}}


def source(fields: Sequence[str] | None) -> Json:
    return {"excludes": [ID_KEY]} if fields is None else {"includes": ["id", *fields]}


def search_body(search: Search) -> Json:
    direction = "desc" if search.descending else "asc"
    first = {search.sort: {"order": direction, "missing": "_last"}} if search.sort else "_score"
    body = {
        "query": translate(search.query),
        "sort": [first, ID_KEY],
        "from": search.offset if search.limit else 0,
        "size": search.limit,
        "track_total_hits": search.count,
        "aggs": {
            str(place): _sample(facet)
            if facet.name_only
            else facet_body(facet, 2 * facet.limit + 20)
            for place, facet in enumerate(search.facets)
            if facet.limit and (facet.values is None or facet.values)
        },
    }
    if search.columns:
        return body | {"stored_fields": "_none_", "docvalue_fields": list(search.columns)}
    return body | {"_source": source(search.fields)}


def _sample(facet: Facet) -> Json:
    """Counting would number all of the field's values anew after each write."""
    hits = {"size": _SAMPLE, "sort": [ID_KEY], "stored_fields": "_none_"}
    sample = {"top_hits": hits | {"docvalue_fields": [facet.field]}}
    return {"filter": {"prefix": {facet.field: facet.prefix}}, "aggs": {"sample": sample}}


def facet_body(facet: Facet, shard_size: int) -> Json:
    terms: Json = {
        "field": facet.field,
        "size": facet.limit,
        "shard_size": shard_size,
        "show_term_doc_count_error": True,
    }
    if facet.values is not None:
        terms["include"] = list(facet.values)
    elif facet.prefix:
        # In Lucene's regular expressions all between quotes is literal.
        terms["include"] = '\\"'.join(f'"{part}"' for part in facet.prefix.split('"')) + ".*"
    return {"terms": terms}
