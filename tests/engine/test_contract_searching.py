"""Every engine's answers, against a slow and obvious search in Python."""

import math
import random
from collections import Counter

import pytest

from indexer.engine.queries import (
    EVERYTHING,
    ID_KEY,
    Bool,
    Constant,
    Facet,
    OneOf,
    Phrase,
    Prefix,
    Range,
    Search,
    Terms,
    id_key,
)
from indexer.engine.server import sampling, searching
from tests.engine.support import BOOKS

ODD_TAGS = ['a.* "b" (c) \\ #@<1-2>', "a.x\nb", "Ärger > Öl", "Ärger > Öl > 😀", "12", "1.5"]


def make_records():
    dice = random.Random(0)
    records = []
    for number in range(600):
        words = dice.choices("abcdefgh", range(8, 0, -1), k=dice.randint(1, 12))
        tags = [f"t{dice.randrange(400)}" for _ in range(4)] + dice.sample(ODD_TAGS, 1)
        record = {"id": f"d{number}", "words": " ".join(words), "tags": tags, "big": 2**62 + number}
        if number % 5:
            record |= {"year": dice.randint(-3, 9), "title": dice.choice(["x", "Y", "é", "z"])}
        records.append(record)
    return records


RECORDS = make_records()
MEAN_LENGTH = sum(len(record["words"].split()) for record in RECORDS) / len(RECORDS)
HOLDING = Counter(word for record in RECORDS for word in set(record["words"].split()))


def bm25(terms, record):
    words = record["words"].split()
    count = sum(words[at : at + len(terms)] == list(terms) for at in range(len(words)))
    idf = sum(math.log((len(RECORDS) + 1) / (HOLDING[term] + 0.5)) for term in terms)
    norm = 1.2 * (0.25 + 0.75 * len(words) / MEAN_LENGTH)
    return idf * 2.2 * count / (count + norm) if count and terms else None


def values(record, field):
    value = record.get(field, [])
    return set(value) if isinstance(value, list) else {value}


def score(query, record):
    """None is no match."""

    def matches(queries):
        return [found for part in queries if (found := score(part, record)) is not None]

    match query:
        case Terms(field, terms, weights):
            found = matches(Phrase(field, [t], w) for t, w in zip(terms, weights, strict=True))
            return sum(found) if found else None
        case Phrase(_, terms, boost):
            return (found := bm25(terms, record)) and boost * found
        case OneOf(field, wanted):
            return 0 if values(record, field) & set(wanted) else None
        case Prefix(field, prefix):
            return 0 if any(value.startswith(prefix) for value in values(record, field)) else None
        case Range(field, low, high):
            low, high = -math.inf if low is None else low, math.inf if high is None else high
            return 0 if any(low <= value <= high for value in values(record, field)) else None
        case Constant(inner, constant):
            return constant if matches([inner]) else None
    needed = [*query.must, *query.filter]
    if len(matches(needed)) < len(needed) or matches(query.must_not):
        return None
    if query.should and not query.must and not matches(query.should):
        return None
    return query.boost * sum(matches([*query.must, *query.should]))


def word(term, weight=1.0):
    return Terms("words", [term], [weight])


@pytest.fixture(scope="module")
def books(engine):
    books = engine.index("books", BOOKS)
    for start in range(0, len(RECORDS), 150):
        assert books.write(RECORDS[start : start + 150]) == []
    return books


QUERIES = [
    EVERYTHING,
    Terms("words", ["a", "g", "unknown", "h"], [0.5, 1, 1, 3]),
    Terms("words", ["h", "h"], [1, 0.5]),
    Terms("words", [], []),
    Phrase("words", ["a", "b"], 2),
    Phrase("words", ["h"], 2),
    Phrase("words", []),
    OneOf("tags", ["t1", ODD_TAGS[0]]),
    OneOf("year", [0, -3]),
    OneOf("tags", []),
    OneOf("year", range(5, 2000)),
    *(Prefix("tags", prefix) for prefix in ("a.", 'a.* "b" (c) \\', "Ärger > Öl >", "")),
    *(Range("year", *bounds) for bounds in ((0, 3), (None, -1), (7, None), (None, None), (3, 0))),
    Constant(word("h"), 4),
    Bool(must=[word("a"), word("b")], should=[word("h")], boost=3),
    Bool(should=[word("g"), word("h")], filter=[Range("year", 0)]),
    Bool(should=[word("g"), OneOf("year", [1])], must_not=[word("a")]),
    Bool(should=[Constant(OneOf("year", [1]), 2), Bool(must_not=[word("a")])], boost=2),
    Bool(filter=[word("g")]),
    Bool(must_not=[word("a")]),
]


@pytest.mark.parametrize("query", QUERIES, ids=repr)
def test_matches_scores_and_counts(books, query):
    expected = {r["id"]: found for r in RECORDS if (found := score(query, r)) is not None}
    facets = [Facet("tags", 25), Facet("year", 4)]
    everything, best = books.search_many(
        [Search(query, 1000, facets=facets), Search(query, 7, offset=3, count=False)]
    )
    assert everything.total == len(expected)
    assert {hit.id: hit.score for hit in everything.hits} == pytest.approx(expected, rel=1e-4)
    assert everything.hits == sorted(everything.hits, key=lambda h: (-h.score, id_key(h.id)))
    assert [hit.id for hit in best.hits] == [hit.id for hit in everything.hits[3:10]]
    assert everything.facets == [counts(facet, expected) for facet in facets]
    assert [record["id"] for record in books.scan(query, [])] == sorted(expected)


def counts(facet, ids=None):
    found = Counter(
        value
        for record in RECORDS
        if ids is None or record["id"] in ids
        for value in values(record, facet.field)
        if (facet.values is None or value in facet.values) and str(value).startswith(facet.prefix)
    )
    return sorted(found.items(), key=lambda pair: (-pair[1], pair[0]))[: facet.limit]


@pytest.mark.parametrize(
    "prefix",
    [
        "",
        "t1",
        "a.",
        'a.* "',
        'a.* "b" (c) \\ #@<',
        "Ärger > ",
        "no",
        pytest.param("é" * 3000, id="long"),
    ],
)
def test_facets_and_completion_by_prefix(books, prefix):
    facet = Facet("tags", 12, prefix)
    assert books.search(Search(EVERYTHING, 0, facets=[facet])).facets == [counts(facet)]
    assert books.complete("tags", prefix, 12) == counts(facet)


def test_naming_the_commonest_value_with_a_prefix(books):
    facets = [Facet("tags", 1, prefix, name_only=True) for prefix in ("t17", "t399", "t39")]
    query = Range("year", 7)
    ids = {record["id"] for record in RECORDS if record.get("year", 0) >= 7}
    facets = [facet for facet in facets if counts(facet, ids)]
    found = books.search(Search(query, 0, facets=facets)).facets
    assert [it[0][0] for it in found] == [counts(facet, ids)[0][0] for facet in facets] != []


def test_facets_of_chosen_values_and_of_any_size(books):
    facets = [
        Facet("tags", 9, values=["t7", "12", ODD_TAGS[0], "absent"]),
        Facet("tags", 9, values=[]),
        Facet("tags", 0),
        Facet("tags", 100_000),
        Facet("year", 2, values=[value for value, _ in counts(Facet("year", 9))[::2]] + [-7]),
    ]
    assert books.search(Search(EVERYTHING, 0, facets=facets)).facets == list(map(counts, facets))


def test_a_facet_finds_the_leader_that_no_part_of_the_index_ranks_first(engine):
    books = engine.index("uneven", BOOKS)
    rare = [f"rare{number}" for number in range(300)]
    for part, (shared, own) in enumerate([(20, 21), (20, 22), (1, 0)]):
        tags = [["shared"]] * shared + [[f"own{part}"]] * own + [[f"{part}{t}" for t in rare]] * 2
        books.write({"id": f"{part}/{n}", "tags": tags} for n, tags in enumerate(tags + [[]] * 50))
    facets = [Facet("tags", 2), Facet("tags", 4), Facet("tags", 1, exact=False)]
    two, four, [(rough, _)] = books.search(Search(EVERYTHING, 0, facets=facets)).facets
    assert (two, rough) == ([("shared", 41), ("own1", 22)], "shared")
    assert four == [*two, ("own0", 21), ("0rare0", 2)]


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("field", ["year", "title"])
def test_sorting_puts_missing_values_last(books, field, descending):
    ordered = sorted(RECORDS, key=lambda record: id_key(record["id"]))
    expected = sorted(
        (record for record in ordered if field in record),
        key=lambda record: record[field],
        reverse=descending,
    ) + [record for record in ordered if field not in record]
    pages = books.search_many(
        [Search(EVERYTHING, 70, at, sort=field, descending=descending) for at in range(0, 700, 70)]
    )
    assert [hit.id for page in pages for hit in page.hits] == [r["id"] for r in expected]


def test_columns_stand_in_for_hits(books):
    hits, columns = books.search_many(
        [
            Search(word("h"), 30, fields=["big", "year"]),
            Search(word("h"), 30, columns=[ID_KEY, "big", "year"]),
        ]
    )
    assert (columns.hits, columns.scores) == ([], hits.scores)
    assert columns.columns == [
        [id_key(hit.id) for hit in hits.hits],
        [hit.record["big"] for hit in hits.hits],
        [hit.record.get("year") for hit in hits.hits],
    ]
    assert books.count(OneOf(ID_KEY, columns.columns[0])) == 30


def test_top_numbers_break_ties_by_the_number(books):
    queries = [word("h"), word("unknown"), Terms("words", ["a", "f"], [1, 0.3])]
    ranked = [
        sorted((-found, r["big"]) for r in RECORDS if (found := score(query, r)) is not None)
        for query in queries
    ]
    assert books.top_numbers(queries, "big", 20) == [[big for _, big in r[:20]] for r in ranked]
    assert books.top_numbers([], "big", 20) == []


def test_document_frequencies(books):
    terms = ["h", "unknown", "a", "1.5", *(f"w{number}" for number in range(2000))]
    assert books.document_frequencies("words", terms) == [HOLDING[term] for term in terms]


def test_paging_is_stable_past_ten_thousand_hits(engine):
    books = engine.index("many", BOOKS)
    books.write({"id": str(n), "words": "a" + " b" * (n % 3)} for n in range(10_200))
    expected = sorted(map(str, range(10_200)), key=lambda id: (int(id) % 3, id_key(id)))
    for offset, limit in ((9_990, 20), (10_190, 20), (0, 10**9), (10**12, 5)):
        page = books.search(Search(word("a"), limit, offset))
        assert page.total == 10_200
        assert [hit.id for hit in page.hits] == expected[offset : offset + limit]


@pytest.mark.parametrize("is_flat", [False, True])
def test_the_leaders_among_very_many_hits_are_exact(engine, name, monkeypatch, is_flat):
    """A server looks for them in a sample, and counts all values if that leaves a doubt."""
    monkeypatch.setattr(sampling, "SAMPLE", 700)
    monkeypatch.setattr(sampling, "MANY_HITS", 1000)
    verdicts, are_leaders = [], sampling.are_leaders
    monkeypatch.setattr(
        sampling, "are_leaders", lambda *x: verdicts.append(are_leaders(*x)) or verdicts[-1]
    )
    dice = random.Random(0)
    draw = (lambda: dice.randrange(500)) if is_flat else lambda: int(dice.paretovariate(0.7))
    records = [{"id": str(n), "big": list({draw() for _ in range(5)})} for n in range(1500)]
    (index := engine.index(name, BOOKS)).write(records)
    wanted = Counter(value for record in records for value in record["big"])
    found = index.search(Search(EVERYTHING, 0, facets=[Facet("big", 3)], known_total=1500)).facets
    assert found == [sorted(wanted.items(), key=lambda x: (-x[1], x[0]))[:3]]
    assert verdicts == [not is_flat] * engine.description.startswith("server")
    index.drop()


def test_facets_that_a_server_counts_side_by_side_are_the_same(books, monkeypatch):
    facets = [Facet("tags", 5, prefix) for prefix in ("", "t1", "t2", "Ä")] + [Facet("year", 3)]
    search = Search(EVERYTHING, 2, facets=facets, known_total=len(RECORDS))
    together = books.search(search)
    monkeypatch.setattr(searching, "_PARTED_HITS", 1)
    assert books.search(search) == together
    assert all(together.facets)
