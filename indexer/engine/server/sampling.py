"""Finding an integer field's commonest values among very many hits.

A server takes a second to count a million records' tags, nearly all of which are rare. So the
commonest in a random sample of the hits are found first, and only those are counted in full.
"""

from dataclasses import replace
from math import sqrt

from indexer.engine.queries import ID_KEY, Facet
from indexer.engine.server.queries import Json, facet_body

SAMPLE, MANY_HITS = 12_000, 36_000
MAX_LIMIT = 100
_KEYS = 2**63  # an ID_KEY is a hash under this
_DEVIATIONS = 5  # a leader is that far under its expected count less than once in a million times

Counts = list[tuple[int, int]]


def sample_body(facet: Facet, hits: int) -> Json:
    named = Facet(facet.field, 4 * facet.limit + 40)
    in_sample = {"range": {ID_KEY: {"lt": _KEYS * SAMPLE // hits}}}
    return {"filter": in_sample, "aggs": {"sample": facet_body(named, 4 * named.limit)}}


def contenders(facet: Facet, sample: Json) -> Facet:
    return replace(facet, values=[bucket["key"] for bucket in sample["buckets"]])


def are_leaders(counts: Counts, facet: Facet, hits: int, sample: Json) -> bool:
    """Tell from the best contenders' exact counts whether the sample can have missed no leader."""
    if len(counts) < facet.limit:
        return False
    expected = counts[-1][1] * SAMPLE / hits
    unnamed: int = sample["buckets"][-1]["doc_count"] + sample["doc_count_error_upper_bound"]
    return unnamed < expected - _DEVIATIONS * sqrt(expected)
