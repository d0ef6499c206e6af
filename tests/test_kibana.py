"""Kibana cannot run here: a stand-in takes its import API, and a real server its queries."""

import json
import os
import threading
from email import message_from_bytes
from fnmatch import fnmatch
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from typer.testing import CliRunner

from indexer.api import open_library
from indexer.api.kibana import install_kibana, saved_objects
from indexer.cli.main import app
from indexer.errors import EngineError, UsageError
from tests.labels.planets import Planets
from tests.needs import EXAMPLES
from tests.servers import own_prefix


class ImportApi(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        self.server.paths.append(self.path)
        status, answer = self.server.answer or self.store(body)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def store(self, body):
        if self.headers["authorization"] not in ("ApiKey right", "Basic dXNlcjpyaWdodA=="):
            return 401, {"message": f"unable to authenticate {self.headers['authorization']}"}
        form = message_from_bytes(
            f"content-type: {self.headers['content-type']}\n\n".encode() + body
        )
        [part] = form.get_payload()
        if not (self.headers["kbn-xsrf"] and part.get_filename().endswith(".ndjson")):
            return 400, {"message": "bad request"}
        objects = {item["id"]: item for item in map(json.loads, part.get_payload().splitlines())}
        clashes = objects.keys() & self.server.objects if "overwrite=false" in self.path else ()
        if not clashes:
            self.server.objects |= objects
        errors = [{"id": id, "error": {"type": "conflict"}} for id in clashes]
        return 200, {"success": not errors} | ({"errors": errors} if errors else {})

    def log_message(self, *_):
        pass


@pytest.fixture
def kibana(monkeypatch):
    monkeypatch.setenv("INDEXER_API_KEY", "right")
    with HTTPServer(("127.0.0.1", 0), ImportApi) as server:
        server.objects, server.paths, server.answer = {}, [], None
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_an_edited_dashboard_is_kept_and_a_deleted_panel_comes_back(kibana):
    first = CliRunner().invoke(app, ["kibana", kibana.url])
    assert list(kibana.objects.values()) == saved_objects("library")
    dashboard = first.stdout.strip().removeprefix(f"{kibana.url}/app/dashboards#/view/")
    kibana.objects[dashboard] = "edited"
    del kibana.objects["topic-indexer-documents-library.tags"]
    assert install_kibana(kibana.url).installed == ["visualization Tags (library)"]
    assert "topic-indexer-documents-library.tags" in kibana.objects
    assert install_kibana(kibana.url).installed == []
    assert kibana.objects[dashboard] == "edited"
    assert install_kibana(kibana.url, overwrite=True).kept == []
    assert kibana.objects[dashboard]["type"] == "dashboard"


@pytest.mark.parametrize(("path", "space"), [("/k", "team"), ("/k/s/team/app/home", None)])
def test_space_collection_prefix_and_password(kibana, monkeypatch, path, space):
    monkeypatch.setenv("INDEXER_API_KEY", "wrong")
    monkeypatch.setenv("INDEXER_PREFIX", "ours-")
    done = install_kibana(kibana.url.replace("//", "//user:right@") + path, "theses", space)
    assert kibana.paths == ["/k/s/team/api/saved_objects/_import?overwrite=false"]
    assert done.dashboard_url.startswith(f"{kibana.url}/k/s/team/app/")
    view = kibana.objects["team.ours-documents-theses.view"]
    assert view["attributes"]["title"] == "ours-documents-theses"
    assert "library" not in json.dumps(kibana.objects)


def test_refusals_name_their_cause(kibana, monkeypatch):
    monkeypatch.setenv("INDEXER_API_KEY", "wrong")
    with pytest.raises(EngineError, match=r"401: unable to authenticate ApiKey \*\*\*"):
        install_kibana(kibana.url)
    kibana.answer = 200, {"success": False, "errors": [{"id": "x", "error": {"type": "unknown"}}]}
    with pytest.raises(EngineError, match="refused x"):
        install_kibana(kibana.url)
    kibana.answer = 200, "<html>Sign in</html>"
    with pytest.raises(EngineError, match="not an answer of Kibana's API"):
        install_kibana(kibana.url)
    with pytest.raises(UsageError):
        install_kibana(kibana.url, space="../other")


def attributes(kind):
    return [item["attributes"] for item in saved_objects("library") if item["type"] == kind]


def test_every_reference_leads_somewhere():
    objects = saved_objects("library")
    references = [reference for item in objects for reference in item["references"]]
    linked = {(reference["type"], reference["id"]) for reference in references}
    assert linked == {(item["type"], item["id"]) for item in objects if item["type"] != "dashboard"}
    names = {reference["name"] for reference in references}
    for panel in json.loads(attributes("dashboard")[0]["panelsJSON"]):
        assert f"{panel['panelIndex']}:{panel['panelRefName']}" in names


@pytest.fixture(scope="module")
def ask(server_url, example_home):
    """Send plain requests to an indexed collection, as Kibana does."""
    with own_prefix(server_url) as connection:
        with open_library(home=example_home, jobs=1, schemes=[Planets()]) as library:
            library.index([EXAMPLES / "library", EXAMPLES / "library-de"])
            library.add_text("Herr Müller ist auf der Straße, und die Häuser sind alt.", id="de")
            library.add_text("The report of Mueller is on the walking of dogs.", id="en")
            library.add_text("pages upon pages\n\n" * 150_000 + "needle", id="huge", lang="la")
        alias = f"{os.environ['INDEXER_PREFIX']}documents-library"
        yield lambda path, body=None: connection.request("POST", f"/{alias}/{path}", body).body


def test_each_field_fits_and_each_aggregation_runs(ask):
    fields = ask("_field_caps?fields=*")["fields"]
    controls = json.loads(attributes("dashboard")[0]["controlGroupInput"]["panelsJSON"])
    counted = [control["explicitInput"]["fieldName"] for control in controls.values()]
    panels = [json.loads(item["visState"]) for item in attributes("visualization")]
    assert [panel["type"] for panel in panels] == [
        *["tagcloud"] * 3,
        *["table"] * 3,
        "tagcloud",
        "table",
        "table",
    ]
    for terms in (panel["aggs"][1]["params"] for panel in panels):
        counted.append(terms["field"])
        aggs = {"panel": {"terms": {"field": terms["field"], "size": terms["size"]}}}
        assert ask("_search", {"size": 0, "aggs": aggs})["aggregations"]["panel"]["buckets"]
    assert all(fields[name]["keyword"]["aggregatable"] for name in counted)
    hidden = [
        entry["value"] for entry in json.loads(attributes("index-pattern")[0]["sourceFilters"])
    ]
    for name in (*counted, *attributes("search")[0]["columns"]):
        assert name in fields
        assert not any(fnmatch(name, pattern) for pattern in hidden)


def test_the_documents_panel_fetches_no_text(ask):
    hidden = [it["value"] for it in json.loads(attributes("index-pattern")[0]["sourceFilters"])]
    fields = ask("_field_caps?fields=*")["fields"]
    shown = [x for x in fields if x[0] != "_" and not any(fnmatch(x, it) for it in hidden)]
    query = {"multi_match": {"query": "needle", "lenient": True}}
    body = {"query": query, "fields": shown, "_source": {"excludes": hidden}}
    hits = ask("_search", body)["hits"]["hits"]
    assert hits[0]["fields"]["id"] == ["huge"] and len(json.dumps(hits)) < 20_000
    panel = json.loads(attributes("search")[0]["kibanaSavedObjectMeta"]["searchSourceJSON"])
    assert panel["highlightAll"] is False  # a highlight would be the whole text


def test_a_click_on_a_category_leads_to_its_subcategories(ask):
    body = {
        "query": {"match_phrase": {"category_level_1": "Technology"}},
        "aggs": {"next": {"terms": {"field": "category_level_2", "size": 100}}},
        "size": 0,
    }
    buckets = ask("_search", body)["aggregations"]["next"]["buckets"]
    assert "Technology > Telecommunications" in [bucket["key"] for bucket in buckets]


@pytest.mark.parametrize(
    ("words", "ids"),
    [
        ("Müller", {"de", "en"}),
        ("Mueller", {"de", "en"}),
        ("Strasse", {"de"}),
        ("Haus AND Müller", {"de"}),
        ("dog AND walked", {"en"}),
    ],
)
def test_the_analyzers_join_spellings_and_inflections(ask, words, ids):
    hits = ask("_search", {"query": {"query_string": {"query": words}}})["hits"]["hits"]
    assert {hit["_source"]["id"] for hit in hits} == ids


def test_a_plain_search_finds_a_document_by_a_synonym(ask):
    assert "cellphone" not in (EXAMPLES / "library/mobile-phones.md").read_text().lower()
    hits = ask("_search", {"query": {"query_string": {"query": "cellphone"}}})["hits"]["hits"]
    assert any(hit["_source"]["id"].endswith("mobile-phones.md") for hit in hits)


def test_kibanas_highlighter_takes_millions_of_characters(ask):
    body = {
        "query": {"multi_match": {"query": "needle", "lenient": True}},
        "highlight": {"fields": {"*": {}}, "fragment_size": 2**31 - 1},
        "_source": False,
    }
    answer = ask("_search", body)
    assert answer["_shards"]["failed"] == 0
    assert answer["hits"]["hits"][0]["highlight"]["text"][0].endswith("<em>needle</em>")
