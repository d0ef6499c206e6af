"""Operators, fields, identifiers, orders and completion, on both engines."""

import json
import shutil
from contextlib import ExitStack

import pytest

from indexer.api.library import open_library
from indexer.documents.options import ReadOptions
from indexer.errors import UsageError
from indexer.spans import pieces
from tests.servers import own_prefix

RECORDS = [
    {"id": "a", "title": "Digital libraries", "author": "Müller, Jürgen", "year": 2005,
     "text": "Children borrow books by e-mail. " * 20 + "It then was quite so.",
     "isbn": "0-306-40615-2", "subjects": "Ausleihe; Public services", "room": "North"},
    {"id": "b", "title": "Ärzte and their maps", "author": "Jones, Ada", "year": 1999,
     "text": "Village libraries lend maps of København to the government.",
     "doi": "10.5555/XK7q2", "room": "South"},
    {"id": "c", "title": "The phones of Jones", "author": "Smith, Zoë", "year": 2020,
     "text": "Phones with 3G send email on education. ISBN 978-1-23-456789-7", "room": "East"},
    {"id": "d", "title": "Beschluss", "lang": "de",
     "text": "Das Thema des Tages ist das Klimaschutzgesetz und seine Qualität."},
    {"id": "e", "title": "Chevaux", "lang": "fr", "text": "Les chevaux sont dans les prés."},
]  # fmt: skip
FILE = "Kranichzug_2019.txt"


@pytest.fixture(scope="module", params=["embedded", "server"])
def library(request, example_home, tmp_path_factory):
    folder = tmp_path_factory.mktemp("catalogue")
    (folder / "records.jsonl").write_text("\n".join(map(json.dumps, RECORDS)))
    (folder / FILE).write_text("Viele Vögel rasten\n\nSie sind im Herbst auf den Feldern am See.")
    home = shutil.copytree(example_home, folder / "home", symlinks=True)
    with ExitStack() as stack:
        stack.enter_context(pytest.MonkeyPatch.context()).delenv("INDEXER_URL", raising=False)
        if request.param == "server":
            stack.enter_context(own_prefix(request.getfixturevalue("server_url")))
        library = stack.enter_context(open_library(home=home, jobs=1))
        paths = [folder / "records.jsonl", folder / FILE]
        assert not library.index(paths, columns=ReadOptions(facet_columns=("room",))).failed
        yield library


def matches(library, query="", **options):
    """Give the full matches' ids as letters in order, with f for the file."""
    result = library.search(query, **options)
    ids = ["f" if hit.id.endswith(FILE) else hit.id for hit in result.hits if not hit.partial]
    assert len(ids) == result.total
    return "".join(ids)


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        *(("child", "a"), ("email", "ac"), ("e-mail", "ac"), ("Kobenhavn", "b")),
        *(("Themen", "d"), ("Klimaschutz", "d"), ("cheval", "e"), ("Kranichzug", "f")),
        *(("maps phones", ""), ("maps OR education", "bc"), ("maps or phones", "")),
        *(("libraries NOT digital", "b"), ("education -3G", ""), ("NOT libraries", "cdef")),
        ("(maps OR books) AND libraries -village", "a"),
        ("village AND libraries AND lend AND maps AND phones", ""),
        *(("librar*", "ab"), ("educati*", "c"), ("Müll*", "a"), ("libraries -digi*", "b")),
        *(("jones", "bc"), ("title:jones", "c"), ("author:jones", "b"), ("author:muller", "a")),
        *(("title:(maps OR phone*)", "bc"), ('title:"digital library"', "a")),
        *(("year:1999", "b"), ("year:2000-", "ac"), ("libraries year:..2000", "b")),
        *(("Ausleihe", "a"), ('subject:"public services"', "a"), ("subject:ausl*", "a")),
        *(("9780306406157", "a"), ("ISBN 0306406152", "a"), ("isbn:0-306-40615-2", "a")),
        *(("9781234567897", "c"), ("https://doi.org/10.5555/xk7q2", "b"), (FILE, "f")),
        *(("id:e", "e"), ("10.5555/xk7q2 OR 978-0-306-40615-7", "ab")),
    ],
)
def test_a_query_finds_just_these_and_says_why(library, query, wanted):
    assert "".join(sorted(matches(library, query))) == wanted
    if not query.startswith(("year:", "NOT")):
        assert all(hit.why for hit in library.search(query).hits)


@pytest.mark.parametrize(
    ("query", "kind", "values"),
    [
        ("author:mueller", "author", ["Müller, Jürgen"]),
        ("subject:Ausleihe", "label", ["Ausleihe"]),
        ("doi:10.5555/xk7q2", "identifier", ["10.5555/xk7q2"]),
        ("Kranichzug", "identifier", [FILE]),
    ],
)
def test_reasons(library, query, kind, values):
    assert [(x.kind, x.values) for x in library.search(query).hits[0].why] == [(kind, values)]


def test_a_truncated_word_is_marked(library):
    (hit,) = library.search("educ*").hits
    assert [run for run, lit in pieces(hit.snippet, hit.highlights) if lit] == ["education"]


def test_a_near_miss_meets_the_conditions(library):
    assert [(x.id, x.partial) for x in library.search("maps phones year:1999").hits] == [
        ("b", True)
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("goverment", "government"), ("Qualiät", "Qualität"), ("author:Smiht", "author:Smith")],
)
def test_did_you_mean(library, typed, meant):
    assert library.search(typed).did_you_mean == meant


@pytest.mark.parametrize("query", ["quite*", "qui* OR wa*", '"then was"', "quitte"])
def test_no_operator_reaches_a_closed_text(library, query):
    result = library.search(query)
    assert result.total or result.did_you_mean
    closed = library.search(query, full_text=False)
    assert not (closed.hits or closed.did_you_mean)
    assert matches(library, f"digital NOT ({query})", full_text=False) == "a"


def test_metadata_is_searched_where_the_text_is_closed(library):
    for query in ("digi*", "author:müller", "subject:Ausleihe", "9780306406157", "year:2005"):
        assert matches(library, query, full_text=False) == "a"
    assert library.complete("quite") == []


def test_orders(library):
    assert matches(library, sort="year")[:3] == "cab"
    assert matches(library, sort="oldest")[:3] == "bac"
    assert matches(library, "-Vögel", sort="title") == "bdeac"
    assert [x.id for x in library.search("libraries", sort="year", offset=1, limit=1).hits] == ["b"]
    with pytest.raises(UsageError, match="colour"):
        library.search(sort="colour")


def test_any_value_of_a_metadata_facet_will_do(library):
    rooms = {"column:room": ["North", "South"]}
    assert matches(library, year=["1999", "2010-"], sort="year") == "cb"
    assert matches(library, lang=["de", "fr"], format="record", sort="title") == "de"
    assert matches(library, filters=rooms, author=["Jones, Ada", "Smith, Zoë"]) == "b"
    for other_values, counted in ((False, 2), (True, 3)):
        facets = library.search(filters=rooms, other_values=other_values).facets
        assert (len(facets["column:room"]), len(facets["year"])) == (counted, 2)


@pytest.mark.parametrize(
    ("typed", "kind", "label"),
    [
        *((x, "author", "Müller, Jürgen") for x in ("mull", "muell", "Müll", "jurgen mü")),
        *((x, "title", "Ärzte and their maps") for x in ("arzte a", "Aerz", "their ma")),
    ],
)
def test_completion_of_authors_and_titles(library, typed, kind, label):
    (offered,) = library.complete(typed, [kind])
    assert (offered.kind, offered.label) == (kind, label) and offered in library.complete(typed)
    assert library.search(filters={kind: offered.value}).total == offered.count == 1
