"""What the public can learn about an embargoed text, and about the server."""

import json
import re

import pytest

from indexer.api import ReadOptions
from indexer.web.access import Access, DeniedError
from indexer.web.visitor import Visitor
from tests.needs import EXAMPLES
from tests.web.serving import BEARER, TOKEN, ids, ok, problem, serving

THESIS = "theses/thesis.md"
SECRET, PHRASE = "quixotically", '"then quixotically forgotten"'
TEXT = (EXAMPLES / "library" / "rising-seas.md").read_text("utf-8")
TEXT += f"\n\n## And {SECRET} so\n\nIt was seen and then {SECRET} forgotten.\n"
NEED_NO_TOKEN = {"health", "api_info"}
LABELS = {"search", "search_by_post", "browse_categories", "complete", "similar", "status"}
LABELS |= {"similar_to_text", "get_document", "show_shelves", "get_placement"}
BODIES = {
    "similar_to_text": {"text": f"Climate change raises the sea level, {SECRET}."},
    "search_by_post": {"q": "climate"},
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("private") / "theses").mkdir()
    (folder / "thesis.md").write_text(TEXT, "utf-8")
    (folder / "ice.txt").write_text("Climate change melts the glaciers, and the sea level rises.")
    (folder / "unreadable.pdf").write_bytes(b"%PDF-1.4")
    record = {"id": "record", "text": "Jazz is music.", "fulltext": TEXT, "faculty": "Arts"}
    record |= {"scan": str(folder / "scan.pdf"), "url": (folder / "scan.pdf").as_uri()}
    record |= {"Borrower address": "1 Sample Street", "ISBN": "9780306406157", "Room": "B2"}
    (folder / "records.jsonl").write_text(json.dumps(record))
    return folder


@pytest.fixture(scope="module")
def library(new_library, folder):
    with new_library() as library:
        library.index(folder, columns=ReadOptions(facet_columns=("faculty",)))
        library.correct(THESIS, reject="tag:a withheld name")
        library.shelves.build()
        yield library


@pytest.fixture(scope="module")
def public(library):
    with serving(library, token=TOKEN, public=True) as client:
        yield client


def call_everything(client, id):
    """Give the answer of each operation in the API's description, by its name."""
    answers = {}
    for path, operations in ok(client.get("/api/openapi.json"))["paths"].items():
        for method, operation in operations.items():
            name = operation["operationId"]
            value = "wiki-articles" if "project" in path else "x" if "changes" in path else id
            address = re.sub("{.*}", value, path)
            answers[name] = client.request(method, address, json=BODIES.get(name, {}))
    return answers


@pytest.mark.parametrize(
    ("settings", "opened"),
    [
        ({}, set()),
        ({"public": True}, LABELS),
        ({"public": True, "public_text": True}, LABELS | {"get_original"}),
    ],
)
def test_each_setting_opens_these_operations_and_no_path(library, folder, settings, opened):
    with serving(library, token=TOKEN, **settings) as client:
        answers = call_everything(client, THESIS)
        others = [
            *call_everything(client, "record").values(),
            *call_everything(client, "x").values(),
        ]
    statuses = {name: answer.status_code for name, answer in answers.items()}
    assert statuses == {name: 200 if name in opened | NEED_NO_TOKEN else 401 for name in statuses}
    everything = "".join(answer.text for answer in [*answers.values(), *others])
    closed = [
        str(folder.parent),
        str(library.workspace.home),
        "127.0.0.1",
        "unreadable",
        "withheld",
        "Sample Street",
    ]
    assert [it for it in closed if it in everything] == []
    assert (SECRET in everything) == ("public_text" in settings)


def test_the_public_sees_metadata_and_labels(public):
    whole = ok(public.get(f"/api/documents/{THESIS}", headers=BEARER))
    assert SECRET in whole["text"] and SECRET in str(whole["sections"]) and whole["corrections"]
    closed = {"text": None, "chains": [], "sections": [], "corrections": [], "file": None}
    assert ok(public.get(f"/api/documents/{THESIS}")) == whole | closed


@pytest.mark.parametrize("settings", [{}, {"public_text": True}, {"public_columns": ("Room",)}])
def test_only_bibliographic_and_named_columns_are_public(library, settings):
    expected = {"faculty": "Arts", "isbn": "9780306406157"}
    expected |= {"room": "B2"} if "public_columns" in settings else {}
    with serving(library, token=TOKEN, public=True, **settings) as client:
        assert ok(client.get("/api/documents/record"))["metadata"] == expected
        page = client.get("/document?id=record").text
    assert "9780306406157" in page and "Sample Street" not in page


def test_a_rejected_label_heads_no_chain_section_graph_or_round(library):
    name = library.get(THESIS).tagging.chains[0].label

    def shown(client):
        document = ok(client.get(f"/api/documents/{THESIS}"))
        pages = [client.get(f"/document?id={THESIS}&view={x}").text for x in ("graph", "rounds")]
        views = [re.search('id="content".*id="similar"', page, re.S)[0] for page in pages]
        sections = [section["label"] for section in document["sections"]]
        pattern = f"""[>"'] ?{name} ?[<"']"""
        return [
            bool(re.search(pattern, str(x), re.I)) for x in (document["chains"], sections, *views)
        ]

    with serving(library, token=TOKEN, public=True, public_text=True) as client:
        assert shown(client) == [True] * 4
        library.correct(THESIS, reject=name)
        assert shown(client) == [False] * 4
        library.correct(THESIS, undo=name)
        assert shown(client) == [True] * 4


def test_the_text_is_not_matched_quoted_or_suggested(public):
    def both(query):
        ask = {"url": "/api/search", "params": {"q": query}}
        return ok(public.get(**ask)), ok(public.get(**ask, headers=BEARER))

    for query in (SECRET, PHRASE, f"climate {PHRASE}"):
        assert [found["total"] for found in both(query)] == [0, 1]
    excluding = [[hit["id"] for hit in it["hits"]] for it in both(f"climate -{SECRET}")]
    assert [THESIS in found for found in excluding] == [True, False]
    assert [found["did_you_mean"] for found in both("quixoticaly")] == [None, SECRET]
    for found, has_text in zip(both("climate change"), (False, True), strict=True):
        hit = next(hit for hit in found["hits"] if hit["id"] == THESIS)
        assert bool(hit["snippet"]) == (hit["position"] is not None) == has_text
    assert ok(public.get("/api/complete?prefix=quixot")) == []


def test_likeness_to_a_pasted_text_does_not_probe_the_text(public):
    ask = {"url": "/api/similar", "json": {"text": SECRET}}
    assert ids(public.post(**ask)) == [] and ids(public.post(**ask, headers=BEARER)) == [THESIS]


def test_a_client_cannot_ask_for_the_text(public):
    assert "full_text" in problem(public.get("/api/search?full_text=true"), 400)


def test_the_token_shows_the_failed_files_and_the_folders(public, folder):
    whole, open = (ok(public.get("/api/status", headers=it)) for it in (BEARER, {}))
    assert whole["failed"][0]["id"] == "theses/unreadable.pdf" and open["failed"] == []
    assert whole["roots"] == {"theses": str(folder)} and open["documents"] == 3


def test_an_explanation_needs_the_text(library):
    assert Visitor(library, Access(labels=True, text=True)).explain(THESIS).explanation.rounds
    with pytest.raises(DeniedError):
        Visitor(library, Access(labels=True)).explain(THESIS)
