from urllib.parse import quote

import pytest

from tests.web.serving import ids, ok, problem

SEAS = "library/rising-seas.md"


def test_a_search_gives_what_the_library_gives(client, example_library):
    found = ok(client.get("/api/search", params={"q": "climate change"}))
    own = example_library.search("climate change")
    assert [hit["id"] for hit in found["hits"]] == [hit.id for hit in own.hits]
    assert found["facets"] == own.to_json()["facets"]
    hit = next(hit for hit in found["hits"] if hit["id"] == SEAS)
    assert hit["snippet"] and hit["highlights"] and hit["why"]
    assert ok(client.post("/api/search", json={"q": "climate change"})) == found


def test_a_german_query_finds_english_documents(client):
    assert SEAS in ids(client.get("/api/search", params={"q": "Klimawandel"}))


def test_each_facet_count_is_the_hits_of_its_filter(client):
    facets = ok(client.get("/api/search", params={"facet_size": 2}))["facets"]
    assert all(facets[name] for name in ("category", "tag", "article", "lang", "format", "shelf"))
    for name, values in facets.items():
        for value in values:
            found = ok(client.get("/api/search", params={name: value["value"], "facets": ""}))
            assert (found["total"], found["facets"]) == (value["count"], {})


def test_repeated_labels_all_hold_and_any_value_of_metadata_will_do(client):
    english, german = (ids(client.get(f"/api/search?limit=99&lang={x}")) for x in ("en", "de"))
    both = ids(client.get("/api/search?limit=99&lang=en&lang=de&sort=title"))
    assert english and german and sorted(both) == sorted(english + german)
    assert ids(client.get("/api/search?article=Jazz"))
    assert ids(client.get("/api/search?article=Jazz&article=Climate change")) == []


def test_pages_follow_each_other(client):
    pages = [ids(client.get(f"/api/search?limit=5&offset={at}")) for at in (0, 5, 10)]
    assert [id for page in pages for id in page] == ids(client.get("/api/search?limit=14"))


def test_categories_are_drilled_into(client):
    top = next(it for it in ok(client.get("/api/facets")) if it["label"] == "Technology")
    children = ok(client.get("/api/facets", params={"category": top["value"]}))
    assert top["has_children"] and 0 < children[0]["count"] <= top["count"]
    assert "Nowhere" in problem(client.get("/api/facets?category=Nowhere"), 404)


def test_completion_by_kind_and_language(client):
    found = ok(client.get("/api/complete?prefix=klima&kind=article&reader_lang=de"))
    assert {it["kind"] for it in found} == {"article"}
    assert "Klimawandel" in [it["label"] for it in found]


def test_similar_documents(client):
    found = ids(client.get(f"/api/similar/{quote(SEAS, safe='')}?lang=de"))
    assert found[0] == "library-de/gletscher-im-klimawandel.md"
    pasted = {"text": "Jazz musicians improvise on the saxophone and the trumpet.", "limit": 1}
    assert ids(client.post("/api/similar", json=pasted)) == ["library/listening-to-jazz.md"]
    problem(client.get("/api/similar/none"), 404)


@pytest.mark.parametrize("query", ['"', "-", "a:(b AND", "\0", "*", "jazz " * 1500])
def test_any_string_is_a_query(client, query):
    assert "total" in ok(client.get("/api/search", params={"q": query}))


def test_half_a_character_and_a_whole_book_are_queries(client):
    headers = {"content-type": "application/json"}
    assert ids(client.post("/api/search", content=rb'{"q": "jazz \ud83d"}', headers=headers))
    assert ids(client.post("/api/search", json={"q": "Jazz is music. " * 10_000}))


@pytest.mark.parametrize(
    ("query", "named"),
    [("limit=-1", "limit"), ("tags=x", "tags"), ("facets=size", "facets"), ("year=soon", "soon")],
)
def test_a_wrong_parameter_is_named(client, query, named):
    assert named in problem(client.get(f"/api/search?{query}"), 400)


def test_a_wrong_body_or_route_is_a_problem(client):
    as_json = {"content-type": "application/json"}
    assert "JSON" in problem(client.post("/api/search", content="{", headers=as_json), 400)
    assert "Content-Type" in problem(client.post("/api/search", data={"q": "jazz"}), 400)
    problem(client.post("/api/search", content="[" * 100_000, headers=as_json), 400)
    problem(client.get("/api/nothing"), 404)
    problem(client.put("/api/health"), 405)
