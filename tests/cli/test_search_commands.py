import json

import pytest
from typer.testing import CliRunner

from indexer.api.library import open_library
from indexer.cli.main import app
from indexer.errors import DocumentError, UsageError
from tests.subjects.support import load_example

PHONES = (
    "Mobile phones join a cellular network. A mobile phone needs a SIM card and a base station."
)


@pytest.fixture
def run(home_with_wikis):
    with open_library(jobs=1) as library:
        library.add_text(PHONES, title="Phones <b>", id="phones")
        library.add_text(
            "The violin and the piano play in an orchestra.", title="Music", id="music"
        )
    return lambda *arguments: CliRunner().invoke(
        app, list(map(str, arguments)), catch_exceptions=False
    )


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_search_prints_hits_for_people_and_for_programs(run):
    shown = run("search", "mobile", "phones", "--category", "technology").stdout
    assert shown.startswith("1 document · category Technology\n\n 1. Phones <b>\n")
    assert "Why: has mobile, phones; about Mobile phone" in shown
    (answer,) = lines(run("search", "mobile phones", "--json"))
    assert (answer["id"], answer["total"], answer["hits"][0]["snippet"]) == (None, 1, PHONES)
    assert answer["facets"]["category"][0]["label"] == "Technology"


def test_a_file_of_queries_has_no_operators(run, tmp_path):
    path = tmp_path / "queries.jsonl"
    path.write_text('{"id": 7, "text": "-violin"}\n{"id": "empty", "text": ""}\n')
    answers = lines(run("search", "--queries", path, "--json"))
    assert [(x["id"], [hit["id"] for hit in x["hits"]]) for x in answers] == [
        ("7", ["music"]),
        ("empty", []),
    ]
    path.write_text('{"id": 1, "query": "violin"}')
    with pytest.raises(DocumentError, match=r'queries\.jsonl: line 1 has no "text"'):
        run("search", "--queries", path)
    with pytest.raises(UsageError):
        run("search", "violin", "--queries", path)


def test_facets_lists_children_and_a_wrong_label_is_named(run):
    tops = {x["category"]: (x["count"], x["has_children"]) for x in lines(run("facets", "--json"))}
    assert tops == {"Arts": (1, True), "Technology": (1, True)}
    assert "Telecommunications ›" in run("facets", "Technology").stdout
    assert "alike: Technology" in run("search", "--category", "Tecnology").stderr


def test_a_column_or_value_that_no_document_has_is_named(run, tmp_path):
    (tmp_path / "a.csv").write_text("id,title,faculty\n1,Stars,Physics\n")
    run("index", tmp_path / "a.csv", "--facet-column", "faculty", "--jobs", 1)
    assert "commonest: Physics" in run("search", "--column", "faculty=Fysics").stderr
    assert "are facets: faculty" in run("search", "--column", "facult=Physics").stderr
    assert "No document has the format 'pdf'" in run("search", "--format", "pdf").stderr


def test_a_subject_that_no_vocabulary_has_is_told_from_an_unused_one(run, tmp_path):
    (tmp_path / "a.csv").write_text("id,title,subjects\n1,Wool,Knitting\n")
    load_example()
    run("index", tmp_path / "a.csv", "--vocab", "topics", "--jobs", 1)
    assert "vocabularies have no subject" in run("search", "--subject", "Knitting").stderr
    assert "Wool" in run("search", 'subject:"Knitting"').stdout
    assert "No document has the subject" in run("search", "--subject", "Jazz").stderr
