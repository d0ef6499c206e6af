import pytest
import requests
from annif_client import AnnifClient

from indexer.api.wikis import build_wiki
from tests.needs import EXAMPLES
from tests.web.serving import TOKEN, ok, problem, serving

SEAS = (EXAMPLES / "library" / "rising-seas.md").read_text("utf-8")
SUGGEST = "/v1/projects/wiki-articles/suggest"


@pytest.fixture(scope="module")
def api(new_library):
    """Knowledge bases, and no collection."""
    with new_library() as library, serving(library) as client:
        yield client


@pytest.fixture
def annif(api, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return AnnifClient(f"{api.url}/v1/")


def test_each_knowledge_base_gives_two_projects(annif):
    assert annif.api_info.keys() == {"title", "version"}
    projects = {project["project_id"]: project for project in annif.projects}
    assert list(projects) == [
        f"{name}-{kind}" for name in ("wiki", "wiki-de") for kind in ("articles", "categories")
    ]
    german = annif.get_project("wiki-de-categories")
    assert german == projects["wiki-de-categories"]
    assert german["language"] == "de" and german["is_trained"] and german["backend"]["backend_id"]
    with pytest.raises(ValueError, match="'wiki-tags' not found"):
        annif.get_project("wiki-tags")


@pytest.mark.parametrize("project", ["wiki-articles", "wiki-categories"])
def test_suggestions_with_a_limit_and_a_threshold(annif, project):
    results = annif.suggest(project, SEAS)
    assert "Climate change" in [result["label"] for result in results]
    assert all(list(result) == ["uri", "label", "notation", "score"] for result in results)
    assert len({result["uri"] for result in results}) == len(results) <= 10
    scores = [result["score"] for result in results]
    assert scores == sorted(scores, reverse=True) and 0 < scores[-1] < scores[0] <= 1
    assert annif.suggest(project, SEAS, limit=2) == results[:2]
    assert annif.suggest(project, SEAS, threshold=scores[1]) == results[:2]


def test_a_limit_above_the_usual_number_of_articles(annif):
    assert len(annif.suggest("wiki-articles", SEAS, limit=50)) > 10


def test_a_batch_equals_single_calls(annif):
    documents = [{"text": SEAS, "document_id": "a"}, {"text": ""}, {"text": "Jazz and blues."}]
    found = annif.suggest_batch("wiki-articles", documents, limit=3)
    assert [it["document_id"] for it in found] == ["a", None, None]
    assert [it["results"] for it in found] == [
        annif.suggest("wiki-articles", it["text"], limit=3) for it in documents
    ]
    assert found[0]["results"] and found[1]["results"] == []


def test_the_text_is_read_in_the_projects_language(annif):
    assert annif.suggest("wiki-de-articles", "Klimawandel")[0]["label"] == "Klimawandel"


def test_wrong_calls_get_annifs_statuses(api):
    assert "text" in problem(api.post(SUGGEST, data={"limit": 1}), 400)
    assert "threshold" in problem(api.post(SUGGEST, data={"text": "a", "threshold": 2}), 400)
    assert '"en"' in problem(api.post(SUGGEST, data={"text": "a", "language": "fi"}), 400)
    problem(api.post("/v1/projects/none-articles/suggest", data={"text": "a"}), 404)
    assert ok(api.post(SUGGEST, data={"text": "Jazz", "metadata_title": "x"}))["results"]


def test_a_form_field_may_hold_a_book(api):
    assert ok(api.post(SUGGEST, data={"text": SEAS + " " * 1_200_000}))["results"]


def test_the_token_goes_in_the_address_and_a_new_wiki_shows_at_once(bare_library, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving(bare_library, token=TOKEN) as api:
        annif = AnnifClient(api.url.replace("//", f"//annif:{TOKEN}@") + "/v1/")
        assert annif.projects == []
        build_wiki(EXAMPLES / "wiki-de.xml", home=bare_library.workspace.home, jobs=1)
        assert annif.suggest("wiki-de-articles", "Der Klimawandel lässt die Gletscher schmelzen.")
        with pytest.raises(requests.HTTPError, match="401"):
            AnnifClient(f"{api.url}/v1/").suggest("wiki-de-articles", "Gletscher")


def test_a_label_that_keeps_being_rejected_sinks(new_library):
    with new_library() as library, serving(library) as client:

        def scores():
            results = ok(client.post(SUGGEST, data={"text": SEAS, "limit": 100}))["results"]
            return {it["label"]: it["score"] for it in results}

        usual = scores()
        for n in range(6):
            library.correct(library.add_text(f"{SEAS} {n}").id, reject="article:Sea level rise")
        now = scores()
    assert now.pop("Sea level rise") < usual.pop("Sea level rise") / 2
    assert now == usual
