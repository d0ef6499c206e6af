import csv
import threading

import pytest
from lxml import etree

from indexer.errors import EngineError
from indexer.lexicons.seed_files import read_seeds
from tests.needs import EXAMPLES
from tests.web.serving import ids, ok, problem, serving


@pytest.fixture(scope="module")
def library(new_library):
    with new_library() as library:
        library.index(EXAMPLES / "library")
        yield library


@pytest.fixture(scope="module")
def api(library):
    with serving(library) as client:
        yield client


def test_building_and_browsing_the_bookshelf(api):
    assert "no bookshelf" in problem(api.get("/api/shelves"), 404)
    built = ok(api.post("/api/shelves/build"))
    assert built["count"] == sum(cell["count"] for cell in built["children"]) == 10
    assert ok(api.post("/api/shelves/build", json={"seed": 0}))["children"] == built["children"]

    cell = ok(api.get("/api/shelves?typical=1"))["children"][0]
    shelved = ids(api.get("/api/search", params={"shelf": cell["id"]}))
    assert len(shelved) == cell["count"] and cell["typical"][0]["id"] in shelved
    assert ok(api.get("/api/shelves", params={"cell": cell["label"]}))["id"] == cell["id"]
    assert ok(api.get(f"/api/placements/{shelved[0]}"))["labels"] == [cell["label"]]
    assert "tau1" in problem(api.post("/api/shelves/build", json={"tau1": 0}), 400)


def ended(api, started):
    for thread in threading.enumerate():
        if thread.name.startswith("job-"):
            thread.join()
    return ok(api.get(started.headers["location"]))


def test_a_job_reports_its_progress_runs_alone_and_keeps_its_outcome(api, library, monkeypatch):
    def failing(settings, report):
        report("Reading", 3, 10)
        assert may_go_on.wait(60)
        raise EngineError("The disk is full.")

    may_go_on = threading.Event()
    with monkeypatch.context() as patch:
        patch.setattr(library.shelves, "build", failing)
        started = api.post("/api/shelves/build?background=true")
    job = ok(api.get("/api/jobs"))[0]
    assert started.status_code == 202 and job == started.json()
    assert [job[x] for x in ("state", "phase", "done", "total")] == ["running", "Reading", 3, 10]
    problem(api.post("/api/shelves/build"), 409)
    problem(api.post("/api/lexicons/grow", json={}), 409)
    may_go_on.set()
    assert ended(api, started)["problem"]["detail"] == "The disk is full."
    assert ended(api, api.post("/api/shelves/build?background=true"))["result"]["count"] == 10
    assert "no seeds" in problem(api.post("/api/lexicons/grow?background=true", json={}), 400)
    problem(api.get("/api/jobs/unknown"), 404)


def test_growing_reviewing_and_exporting_lexicons(api):
    def review(action, term, *themes):
        body = {"action": action, "term": term, "themes": themes}
        return ok(api.post("/api/lexicons/decisions", json=body))["themes"]

    run = {"seeds": dict(read_seeds(EXAMPLES / "seeds.csv")), "threshold": 0.2}
    assert ok(api.post("/api/lexicons/grow", json=run | {"dry_run": True}))["terms"]
    assert ok(api.get("/api/lexicons")) == []
    assert ok(api.post("/api/lexicons/grow", json=run))["rounds"][0]["documents"] == 10
    themes = [theme["name"] for theme in ok(api.get("/api/lexicons"))]
    assert len(themes) == 5 and ids(api.get("/api/search", params={"theme": themes[0]}))
    assert ok(api.get("/api/lexicons/doubts?limit=1"))[0]["example"]

    first, second, third = ok(api.get("/api/lexicons/proposals?limit=3"))
    assert ok(api.get("/api/lexicons/proposals?limit=1&offset=2")) == [third]
    assert set(review("accept", first["term"])) == set(first["themes"])
    assert review("reject", second["term"]) == []
    assert ok(api.get("/api/lexicons/proposals?limit=1")) == [third]
    assert len(ok(api.get("/api/lexicons/decisions"))) == 2
    members = ok(api.get("/api/lexicons/terms", params={"theme": first["themes"][0]}))
    assert [it["term"] for it in members if it["status"] == "accepted"] == [first["term"]]

    table = api.get("/api/lexicons/export?proposed=false").content.decode("utf-8-sig")
    terms = {row["term"] for row in csv.DictReader(table.splitlines())}
    assert first["term"] in terms and terms.isdisjoint([second["term"], third["term"]])
    skos = etree.fromstring(api.get("/api/lexicons/export?format=skos").content)
    assert len(skos.findall("{*}Collection")) == 5
    assert set(review("undo", second["term"])) == set(second["themes"])


@pytest.mark.parametrize("field", ["seeds", "terms", "corpora"])
def test_a_run_cannot_name_a_file_on_the_server(api, field):
    body = {field: str(EXAMPLES / "seeds.csv")}
    assert field in problem(api.post("/api/lexicons/grow", json=body), 400)
