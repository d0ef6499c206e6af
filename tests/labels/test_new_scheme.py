"""A scheme that the product has never heard of works everywhere, with no other edit."""

import csv
import html
import io
import json
import re
from contextlib import ExitStack

import pymarc
import pytest

from indexer.api import open_library, tag_text
from indexer.errors import UsageError
from tests.labels.planets import BASE, Planets
from tests.servers import own_prefix
from tests.store.support import JAZZ, found, write
from tests.web.serving import ok, serving

FILES = {
    "red.txt": "Mars is a planet. A telescope shows Mars, and Mars is red. Venus is not.",
    "giant.txt": "Jupiter is a planet of the Solar System. Jupiter has moons.",
    "jazz.txt": JAZZ,
}
RED, GIANT, MUSIC = (f"docs/{name}" for name in FILES)


@pytest.fixture(params=["embedded", "server"])
def library(request, home_with_wikis, tmp_path):
    with ExitStack() as stack:
        if request.param == "server":
            stack.enter_context(own_prefix(request.getfixturevalue("server_url")))
        library = stack.enter_context(open_library(jobs=1, schemes=[Planets()]))
        assert library.index(write(tmp_path / "docs", FILES)).added == 3
        yield library


def planets(library, id):
    return [label.name for label in library.get(id).meaning.of("planets")]


def exported(library, format, **options):
    library.export(out := io.BytesIO(), format, **options)
    return out.getvalue()


def counts(values):
    return [(value.label, value.count) for value in values]


def test_it_is_indexed_cut_and_faceted(library):
    assert [planets(library, id) for id in (RED, GIANT, MUSIC)] == [["Mars"], ["Jupiter"], []]
    assert counts(library.search().facets["planets"]) == [
        ("Giant planets", 1),
        ("Rocky planets", 1),
    ]
    assert counts(library.search(planets="Rocky planets").facets["planets"]) == [("Mars", 1)]
    assert counts(library.facets("Giant planets", kind="planets")) == [("Jupiter", 1)]
    assert found(library, subject="Rocky planets") == found(library, planets=BASE + "Mars") == [RED]
    assert found(library, subject="Venus") == []
    assert counts(library.complete("ro", ["planets"])) == [("Rocky planets", 1)]


def test_it_is_corrected(library):
    library.correct(RED, reject="planets:Mars", add="planets:venus")
    library.correct(MUSIC, add=[("planets", BASE + "Jupiter")])
    assert planets(library, RED) == ["Venus"] and found(library, planets="Mars") == []
    assert found(library, planets="Giant planets") == [GIANT, MUSIC]
    with pytest.raises(UsageError, match="Did you mean: Jupiter"):
        library.correct(RED, add="planets:Jupitr")
    library.index(retag=True)
    library.correct(RED, undo="planets:Mars")
    assert planets(library, RED) == ["Venus", "Mars"]


def test_it_is_exported_and_imported(library, tmp_path):
    rows = csv.DictReader(io.StringIO(exported(library, "csv", min_weight=0).decode("utf-8-sig")))
    assert [row["planets"] for row in rows] == ["Jupiter", "", "Mars | Venus"]
    assert b"<dc:subject>Jupiter</dc:subject>" in exported(library, "dc")
    record = pymarc.parse_xml_to_array(io.BytesIO(exported(library, "marcxml")))[-1]
    [field] = [field for field in record.get_fields("650") if field["2"] == "planets"]
    assert (field["a"], field["0"]) == ("Mars", BASE + "Mars")
    (backup := tmp_path / "backup.jsonl").write_bytes(exported(library, "jsonl"))
    assert json.loads(backup.read_text().splitlines()[-1])["subjects"] == [
        {"vocab": "planets", "uri": BASE + "Mars", "label": "Mars", "notation": None, "weight": 0.6}
        | {"origin": "suggested"}
    ]
    with open_library("copy", schemes=[Planets()]) as copy:
        copy.import_file(backup)
        assert found(copy, planets="Rocky planets") == [RED]


def test_it_is_on_the_pages_and_in_the_apis(library):
    with serving(library) as client:

        def follow(page, text):
            links = re.findall(r'href="(/search[^"]*)"[^>]*>(?:<span>)?([^<]*)', page)
            address = next(href for href, name in links if name == text and "planets=" in href)
            return client.get(html.unescape(address)).text

        hits = follow(follow(client.get("/").text, "Rocky planets"), "Mars")
        assert "red.txt" in hits and "giant.txt" not in hits
        assert "giant.txt" in follow(client.get("/document", params={"id": GIANT}).text, "Jupiter")
        change = {"change": "add", "kind": "planets", "label": "Venus"}
        client.post(f"/document?id={MUSIC}&edit=1", data=change)
        assert ok(client.get("/api/search?planets=Venus"))["hits"][0]["id"] == MUSIC
        assert ok(client.get("/api/labels?kind=planets&prefix=ju"))[0]["title"] == "Jupiter"
        answer = ok(client.post("/v1/projects/planets/suggest", data={"text": "Venus rises."}))
        assert [subject["uri"] for subject in answer["results"]] == [BASE + "Venus"]


def test_it_is_tagged_without_a_collection(home_with_wikis):
    subjects = tag_text(FILES["red.txt"], schemes=[Planets()], min_weight=0.1).subjects
    assert [subject.label for subject in subjects] == ["Mars", "Venus"]
