import io

import pymarc
import pytest
from annif_client import AnnifClient

from indexer.api import (
    load_vocabulary,
    open_library,
    remove_vocabulary,
    train_vocabulary,
    vocabulary_gaps,
)
from indexer.api.workspace import Workspace
from indexer.errors import NotFoundError, UsageError
from indexer.tagging.settings import TaggingSettings
from tests.labels.planets import Planets
from tests.store.support import found, write
from tests.subjects.support import BASE, CATALOGUE, PREFIXES, load_example, weights
from tests.web.serving import TOKEN, ok, problem, serving

BIRDS = "Owls and falcons hunt mice at dusk, and nest in old barns."
LIKE_BIRDS = "Falcons nest on towers and hunt pigeons; owls prefer barns."
WIND = "Wind turbines on the hill. Wind power feeds the grid of the island."
FILES = {"birds.txt": BIRDS, "wind.txt": WIND}
RECORDS = "id,title,abstract,subjects\nr1,Solar panels,Solar power from roofs.,Jazz; Knitting\n"


def indexed(library, folder, files=FILES):
    load_example()
    assert library.index(write(folder / "docs", files), vocabs="topics").ok
    return library


def subjects(library, id):
    return {label.name: label.origin for label in library.get(id).meaning.of("topics")}


def marc(library):
    library.export(out := io.BytesIO(), "marcxml")
    return pymarc.parse_xml_to_array(io.BytesIO(out.getvalue()))


def test_facets_filters_completion_and_explanation(any_library, tmp_path):
    library = indexed(any_library, tmp_path)
    assert [it.label for it in library.search().facets["topics"]] == ["Energy"]
    for name in (BASE + "wind-power", "Windkraft", "renewable energy", "Energy"):
        assert found(library, subject=name) == ["docs/wind.txt"]
    assert [it.title for it in library.suggest_labels("global w", "topics", "en")] == [
        "Climate change"
    ]
    [reason, *_] = library.explain("docs/wind.txt").explanation.subjects
    assert reason.label == "Wind power" and "Wind turbines" in reason.words
    tags = [gap.tag.lower() for gap in vocabulary_gaps("topics")]
    assert "owls" in tags and not {"wind turbines", "wind power"} & set(tags)


def test_catalogued_subjects_stay_apart_and_are_never_overwritten(library, tmp_path):
    indexed(library, tmp_path, {"records.csv": RECORDS})
    assert subjects(library, "r1") == {"Jazz": "catalogued", "Solar power": "suggested"}
    [record] = marc(library)
    ours = {it["0"]: it for it in record.get_fields("650") if it.get("2") == "topics"}
    assert "8" in ours[BASE + "solar-power"] and "8" not in ours[BASE + "jazz"]
    library.index(retag=True, settings=TaggingSettings(min_weight=1, blocked_subjects=("Jazz",)))
    assert subjects(library, "r1") == {"Jazz": "catalogued"}


def test_a_classification_goes_to_084_and_a_blocked_class_nowhere(library, tmp_path):
    text = """:a skos:prefLabel "Wind power"@en ; skos:notation "62.1" ; skos:broader :b .
    :b skos:prefLabel "Engineering"@en ; skos:notation "62" ; skos:broader :a ."""
    load_vocabulary(write(tmp_path, {"v.ttl": PREFIXES + text}) / "v.ttl", "classes", code="udc")
    library.index(write(tmp_path / "docs", {"wind.txt": WIND}), vocabs="classes")
    assert found(library, subject="62") == ["docs/wind.txt"]
    field = marc(library)[0]["084"]
    assert (field["a"], field["2"], field["0"]) == ("62.1", "udc", BASE + "a")
    library.index(retag=True, settings=TaggingSettings(blocked_subjects=("62.1",)))
    assert found(library, subject="62.1") == []


def test_the_collection_remembers_its_vocabulary_and_the_version(library, tmp_path):
    indexed(library, tmp_path)
    library.correct("docs/birds.txt", add="topics:Environment")
    load_example()
    assert (library.status().vocabs, library.status().retag_due) == (["topics"], 0)
    train_vocabulary("topics", CATALOGUE)
    assert library.status().retag_due == 2 == library.index().retagged
    remove_vocabulary("topics")
    assert found(library, "owls") == ["docs/birds.txt"]
    for change in (
        lambda: library.index(tmp_path / "docs"),
        lambda: library.add_text(WIND),
        lambda: library.correct("docs/wind.txt", add="breeze"),
    ):
        with pytest.raises(NotFoundError, match="vocab load FILE --name topics"):
            change()
    assert library.index(forget_vocabs="topics").retagged == 2
    assert subjects(library, "docs/wind.txt") == {}
    with pytest.raises(UsageError, match="no subjects of"):
        library.index(forget_vocabs="topics")
    load_example()
    assert library.index(vocabs="topics").retagged == 2
    assert subjects(library, "docs/birds.txt") == {"Environment": "added"}
    assert "Environment" in weights(LIKE_BIRDS)


def test_a_programs_own_scheme_is_remembered_too(library, docs):
    library.index(docs)
    with open_library(jobs=1, schemes=[Planets()]) as own:
        assert own.index(docs).retagged == 3
    with open_library(jobs=1, schemes=[Planets("2")]) as later:
        assert later.status().retag_due == 3
    with pytest.raises(NotFoundError, match='"planets"'):
        library.index(docs)


def test_decisions_count_at_once_and_are_taken_back(any_library, tmp_path):
    library, like_wind = indexed(any_library, tmp_path), "The island's grid runs on wind turbines."
    before, other = weights(like_wind)["Wind power"], weights("Jazz in New Orleans")

    def is_learned():
        return weights(LIKE_BIRDS).get("Environment", 0) > 0.5

    library.correct("docs/wind.txt", reject="topics:Wind power")
    assert weights(like_wind)["Wind power"] < before / 3
    library.correct("docs/birds.txt", add="topics:Environment")
    assert is_learned() and weights("Jazz in New Orleans") == other
    assert library.index(tmp_path / "docs").unchanged == 2 and is_learned()
    library.correct("docs/wind.txt", undo="topics:Wind power")
    assert weights(like_wind)["Wind power"] == before
    library.remove("docs/birds.txt")
    assert not is_learned()
    library.restore("docs/birds.txt")
    assert is_learned()
    (tmp_path / "docs" / "birds.txt").unlink()
    library.index(tmp_path / "docs", confirm=True)
    assert not is_learned()


def test_catalogued_subjects_teach_and_an_erased_record_is_forgotten(library, tmp_path):
    indexed(library, tmp_path, {"records.csv": CATALOGUE.read_text("utf-8")})
    text = "Variables, loops and functions for beginners"

    def similar():
        reasons = library.tag(text, explain=True).explanation.subjects
        return {record for reason in reasons for record in reason.records}

    assert weights(text)["Programming languages"] > 0.3 and "b16" in similar()
    assert train_vocabulary("topics", collection="library").training.records == 38
    assert "b16" in similar()
    library.remove("b16")
    assert "b16" not in similar()
    library.restore("b16")
    assert "b16" in similar()
    library.correct("b16", add="topics:Computing")
    decisions = Workspace().vocabulary("topics").suggester.decisions
    assert [row.id for row in decisions.rows()] == ["b16"]
    library.remove("b16", erase=True)
    assert "b16" not in similar() and decisions.rows() == []
    library.correct("b17", add="topics:Computing")
    library.drop()
    assert decisions.rows() == []


def test_the_page_gives_the_reasons_and_the_public_sees_no_other_record(library, tmp_path):
    load_example()
    train_vocabulary("topics", CATALOGUE)
    indexed(library, tmp_path)
    address, record = "/document?id=docs/wind.txt&view=subjects", "Harvesting the breeze"
    with serving(library, token=TOKEN, public=True, public_text=True) as api:
        page = api.get(address).text
        assert "Wind turbines · " in page and record not in page
        assert record in api.get(address, headers={"Authorization": f"Bearer {TOKEN}"}).text


def test_annifs_api(library, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving(library) as api:
        annif = AnnifClient(f"{api.url}/v1/")
        load_example()
        vocab = {"vocab_id": "topics", "languages": ["en", "de"], "size": 27, "loaded": True}
        assert (
            annif.get_project("topics")["vocab"] == vocab == ok(api.get("/v1/vocabs"))["vocabs"][0]
        )
        assert annif.suggest("topics", "Die Windkraft und das Netz")[0]["label"] == "Wind power"
        suggest = "/v1/projects/topics/suggest"
        form = {"text": "An essay.", "metadata_title": "Wind turbines", "language": "de"}
        assert ok(api.post(suggest, data=form))["results"][0]["label"] == "Windenergie"
        problem(api.post(suggest, data=form | {"language": "fi"}), 400)
        taught = [{"text": BIRDS, "subjects": [{"uri": BASE + "environment"}, {"uri": "urn:x"}]}]
        assert annif.learn("topics", taught).status_code == 204
        assert annif.suggest("topics", LIKE_BIRDS)[0]["label"] == "Environment"
        annif.learn("topics", [{"text": BIRDS, "subjects": []}])
        assert annif.suggest("topics", LIKE_BIRDS) == []
        problem(api.post("/v1/projects/wiki-articles/learn", json=taught), 403)
        question = {"text": "Die Eulen jagen nachts.", "languages": ["en", "de"]}
        assert ok(api.post("/v1/detect-language", json=question))["results"][0]["language"] == "de"
        problem(api.post("/v1/detect-language", json=question | {"languages": ["xx"]}), 400)


def test_an_unreadable_vocabulary_is_no_concern_of_a_collection_without_it(
    library, tmp_path, caplog
):
    load_example()
    (library.workspace.vocabularies.folder / "topics" / "vocabulary.json").write_text(
        '{"format": 0}'
    )
    assert library.index(write(tmp_path / "docs", FILES)).ok
    library.correct("docs/wind.txt", add="staff pick")
    library.remove("docs/birds.txt")
    assert "topics" not in caplog.text
    assert not list(library.workspace.usable_vocabularies()) and "has format 0" in caplog.text


@pytest.mark.parametrize("is_loaded", [True, False])
def test_a_backup_keeps_the_vocabulary(library, tmp_path, is_loaded):
    indexed(library, tmp_path).correct("docs/birds.txt", add="topics:Jazz")
    library.export(tmp_path / "backup.jsonl")
    if not is_loaded:
        remove_vocabulary("topics")
    with open_library("copy") as copy:
        assert not copy.import_file(tmp_path / "backup.jsonl").failed
        assert found(copy, "falcons") == ["docs/birds.txt"]
        if not is_loaded:
            load_example()
        assert found(copy, subject="Jazz") == ["docs/birds.txt"]
        assert not copy.status().retag_due
        assert copy.index(tmp_path / "docs", retag=True).ok
        assert all(subjects(copy, f"docs/{it}") == subjects(library, f"docs/{it}") for it in FILES)


def test_marc_is_not_written_without_the_vocabulary_that_knows_its_fields(library, tmp_path):
    indexed(library, tmp_path)
    remove_vocabulary("topics")
    with pytest.raises(NotFoundError, match="not loaded here"):
        marc(library)
    assert library.export(io.BytesIO(), "marcxml", schemes="tag") == len(FILES)
