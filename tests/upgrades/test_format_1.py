"""What the first release stored opens whole. scripts/make_upgrade_fixture.py made the archive."""

import io
import json
import os
import tarfile
from dataclasses import asdict
from pathlib import Path

import pytest

from indexer.api import list_collections, open_library
from indexer.labels.tags import TagScheme
from indexer.labels.wikipedia import ArticleScheme, CategoryScheme
from indexer.tagging.settings import TaggingSettings
from tests.servers import own_prefix
from tests.store.support import found

SEAS, STARS = "files/rising-seas.md", "files/lives-of-stars.txt"
LISTS = {"tags": TagScheme, "articles": ArticleScheme, "categories": CategoryScheme}
SAME = ("id", "title", "text", "authors", "year", "metadata", "themes", "indexed_at", "file")


def unpack(folder):
    with tarfile.open(Path(__file__).with_name("format-1.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    return folder


def load_indices(connection, folder):
    dump = (folder / "server.json").read_text()
    indices = json.loads(dump.replace("topic-indexer-fixture-", os.environ["INDEXER_PREFIX"]))
    for name, stored in indices.items():
        connection.request("PUT", f"/{name}", stored["index"])
        pairs = stored["records"].items()
        lines = [x for id, record in pairs for x in ({"index": {"_id": id}}, record)]
        body = "".join(json.dumps(line) + "\n" for line in lines).encode()
        assert not connection.request("POST", f"/{name}/_bulk?refresh=true", body).body["errors"]


@pytest.fixture
def folder(tmp_path):
    return unpack(tmp_path)


@pytest.fixture(params=["embedded", "server"])
def engine(request, folder):
    """Gives the engine's name, and on a server a connection, with the old collection in place."""
    if request.param == "embedded":
        yield "embedded", None
        return
    with own_prefix(request.getfixturevalue("server_url")) as connection:
        load_indices(connection, folder)
        yield "server", connection


def lines(data):
    return [json.loads(line) for line in data.splitlines()]


def names(line):
    tags = [tag["text"] for tag in line["tags"]]
    return tags, *([label["title"] for label in line[it]] for it in ("articles", "categories"))


def decisions(line):
    return [(it["kind"], it["action"], it["title"]) for it in line["corrections"]]


def assert_cut(entry, before):
    """The default cuts hold at once, and each document keeps its broad facets."""
    shown = entry.describe()
    for field, scheme in LISTS.items():
        weights = [label["weight"] for label in shown[field]]
        assert min(weights[scheme.least_shown + len(entry.corrections) :], default=1) >= scheme.cut
        passing = [x for x in before[field] if x["weight"] ** 2 >= scheme.cut]
        assert len(weights) >= max(len(passing), min(scheme.least_shown, len(before[field])))
    paths, categories = shown["category_paths"], names(shown)[2]
    assert all(len(path) == 1 or path[-1] in categories for path in paths)
    is_as_stored = not entry.corrections  # an import works out a corrected document anew
    if is_as_stored:
        assert {x[0] for x in paths} >= {x[0] for x in before["category_paths"]} - {"Other"}
    for part in ("tagging", "meaning")[: 1 + is_as_stored]:
        squares = {name: x * x for name, x in before["entry"][part]["concepts"].items()}
        assert getattr(entry, part).concepts == pytest.approx(squares, abs=1e-4)


def assert_whole(library, folder, name):
    old = lines((folder / f"{name}.jsonl").read_bytes())
    expected = json.loads((folder / "expected.json").read_text())[name]
    library.export(out := io.BytesIO(), min_weight=0)
    for before, after in zip(old, lines(out.getvalue()), strict=True):
        assert [after[field] for field in SAME] == [before[field] for field in SAME]
        assert (names(after), decisions(after)) == (names(before), decisions(before))
        for field in LISTS:
            squares = [label["weight"] ** 2 for label in before[field]]
            assert [label["weight"] for label in after[field]] == pytest.approx(squares, abs=1e-4)
        assert_cut(library.get(before["id"]), before)
        assert after.get("upload") == before.get("upload")
    assert library.collection.profile().settings == TaggingSettings()
    assert library.status().withdrawn == expected["withdrawn"]
    assert list(map(asdict, library.lexicons.decisions())) == expected["decisions"] != []
    assert [(x.name, x.seeds, x.accepted) for x in library.lexicons.themes()] == [
        (x["name"], x["seeds"], x["accepted"]) for x in expected["themes"]
    ]
    placements = list(map(asdict, library.shelves.placements()))
    assert placements == expected["shelves"]
    assert found(library, tag="staff pick") == [SEAS] and SEAS in found(library, "global warming")
    assert "r2" in found(library, category="Technology") and "r2" in found(library, theme="music")
    assert found(library, filters={"column:faculty": "Physics"}) == ["r1"]
    with library.open_original("memo").stream as upload:
        assert upload.read().startswith(b"The trumpet")
    assert "Solar cells" in library.get(library.restore("withdrawn-note").id).document.text
    if not library.restore(STARS):  # a backup has no text of a withdrawn file
        library.index(folder / "files", root="files")
    assert library.get(STARS).meaning.tags[0].text == "kept while withdrawn"


def test_a_collection_opens_whole(folder, engine):
    assert list_collections()[0]["documents"] is None
    with open_library(jobs=1) as library:
        assert_whole(library, folder, engine[0])
    assert list_collections()[0]["documents"] == 14


def test_a_backup_opens_whole(folder, engine):
    with open_library("restored", jobs=1) as library:
        assert not library.import_file(folder / f"{engine[0]}.jsonl").failed
        assert_whole(library, folder, engine[0])


def test_indexing_goes_on_with_the_old_knowledge_base(folder, engine):
    with open_library(jobs=1) as library:
        corrections = library.get(SEAS).corrections
        assert library.status().retag_due == 12
        report = library.index(folder / "files", root="files")
        assert (report.updated, report.retagged) == (8, 4)  # files are read anew
        assert (report.withdrawn, report.added, report.removed) == (3, 0, 0)
        assert report.ok and library.status().retag_due == 0
        assert library.get(SEAS).corrections == corrections
        assert "Climate change" in [label.title for label in library.get(SEAS).meaning.articles]


@pytest.mark.parametrize("is_imported", [False, True])
@pytest.mark.parametrize("is_seen_first", [False, True])
def test_old_withdrawals_and_corrections_follow_edited_files(folder, is_imported, is_seen_first):
    with open_library("restored" if is_imported else "library", jobs=1) as library:
        if is_imported:
            library.import_file(folder / "embedded.jsonl")
        withdrawn = [id for id in library.status().withdrawn if id.startswith("files/")]
        if is_seen_first:
            library.index(folder / "files", root="files")
        for id in (*withdrawn, SEAS):
            (folder / id).write_text((folder / id).read_text() + "\nOne more line.\n")
            (folder / id).rename(folder / id.replace("/", "/new-"))
        report = library.index(folder / "files", root="files")
        assert (report.added, report.removed, report.withdrawn, len(withdrawn)) == (1, 1, 3, 2)
        assert found(library, tag="staff pick") == [SEAS.replace("/", "/new-")]
        # Where format 1 kept no text and the file was never read again, only a person can tell.
        assert len(report.questions) == (0 if is_seen_first else 2 if is_imported else 1)
