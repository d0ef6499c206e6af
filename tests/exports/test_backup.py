import io
import json

import pytest

from indexer.api import open_library
from indexer.errors import (
    DocumentError,
    FormatVersionError,
    IndexerError,
    NotFoundError,
    UsageError,
)
from tests.servers import own_prefix
from tests.store.support import JAZZ, SUN, counts, found, ids, records, state_of, write


@pytest.fixture
def backup(library, docs, tmp_path):
    """A collection with everything that an export must carry."""
    write(docs, {"list.jsonl": records(1, 2), "gone.txt": f"{JAZZ} Gone.", "empty.txt": ""})
    library.index(docs, exclude="drafts")
    library.correct("1", add="staff pick", reject="article:Solar power")
    library.correct("docs/gone.txt", add="staff pick")
    (docs / "gone.txt").unlink()
    library.index(docs)
    library.add_text(f"{SUN} Typed\u2028in.", id="typed")
    library.remove(library.add_text(f"{SUN} Hidden.", id="hidden").id)
    library.remove("2")
    library.collection.store("lexicons").put("note", {"a": 1})
    assert library.export(tmp_path / "backup.jsonl") == 5
    return tmp_path / "backup.jsonl"


def check_restored(copy, library, backup, docs):
    for _ in range(2):
        report = copy.import_file(backup)
        assert (report.imported, report.failed) == (5, [])
        assert state_of(copy) == state_of(library)
    assert copy.collection.store("lexicons").get("note") == {"a": 1}
    assert copy.open_original("typed").stream.read().startswith(SUN.encode())
    assert copy.restore("hidden").id == "hidden"
    report = copy.index(write(docs, {"back.txt": f"{JAZZ} Gone.", "drafts/a.txt": SUN}))
    assert counts(report) == {"added": 1, "unchanged": 4, "withdrawn": 1, "failed": 1}
    assert found(copy, tag="staff pick") == ["1", "docs/back.txt"]


def test_import_restores_everything(library, backup, docs):
    check_restored(open_library("copy", jobs=1), library, backup, docs)


def test_import_is_the_way_to_a_server(library, backup, docs, server_url):
    with own_prefix(server_url), open_library(jobs=1) as copy:
        check_restored(copy, library, backup, docs)


def test_each_line_is_a_document_with_its_corrected_labels(library, backup):
    lines = [json.loads(line) for line in backup.read_bytes().splitlines()]
    assert [line["id"] for line in lines] == ids(library)
    assert lines[0]["tags"][0]["text"] == "staff pick"
    assert "Solar power" not in [article["title"] for article in lines[0]["articles"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_import_needs_no_wiki_and_reads_what_a_windows_shell_saved(backup, tmp_path, encoding):
    backup.write_text(backup.read_text(), encoding, newline="\r\n")
    with open_library(home=tmp_path / "bare") as copy:
        assert not copy.import_file(backup).failed
        assert found(copy, tag="staff pick") == ["1"]


def test_importing_an_old_backup_keeps_later_work(library, backup):
    library.correct("1", add="later", undo="staff pick")
    library.remove("docs/sun.txt")
    library.import_file(backup)
    assert (found(library, tag="later"), found(library, tag="staff pick")) == (["1"], [])
    assert "docs/sun.txt" not in ids(library)


def test_a_cut_or_damaged_export_gives_what_it_has_and_says_so(backup):
    first, second, third, *_ = backup.read_bytes().splitlines(keepends=True)
    backup.write_bytes(first + second.replace(b'"text"', b'"\xff"') + third)
    copy = open_library("copy")
    report = copy.import_file(backup)
    assert ["line 2" in report.failed[0].reason, "incomplete" in report.failed[1].reason] == [1, 1]
    assert (report.imported, found(copy, tag="staff pick")) == (2, ["1"])


def test_what_is_not_a_known_export_is_refused_before_any_write(backup, docs):
    copy = open_library("copy")
    with pytest.raises(DocumentError, match="indexer index"):
        copy.import_file(docs / "list.jsonl")
    backup.write_bytes(backup.read_bytes().replace(b'"indexer_export":2', b'"indexer_export":9'))
    with pytest.raises(FormatVersionError, match="version 9"):
        copy.import_file(backup)
    assert not copy.status().exists


def test_index_points_to_import(backup):
    assert "indexer import" in open_library("copy").index(backup).failed[0].reason


def test_a_collection_with_another_root_of_that_name_is_refused(backup, tmp_path):
    copy = open_library("copy", jobs=1)
    copy.index(write(tmp_path / "elsewhere/docs", {"sun.txt": JAZZ}))
    with pytest.raises(UsageError, match='root "docs"'):
        copy.import_file(backup)


def test_an_edited_export_cannot_point_at_another_file(backup, docs, tmp_path):
    private = write(tmp_path / "private", {"sun.txt": "not for readers"})
    backup.write_text(backup.read_text().replace(str(docs), str(private)))
    (copy := open_library("copy")).import_file(backup)
    with pytest.raises(NotFoundError):
        copy.open_original("docs/sun.txt")


def test_an_empty_collection_makes_the_round_trip(library, tmp_path):
    (tmp_path / "none").mkdir()
    library.index(tmp_path / "none", exclude="drafts")
    assert library.export(tmp_path / "b.jsonl") == 0
    assert not (copy := open_library("copy")).import_file(tmp_path / "b.jsonl").failed
    assert copy.status().excludes == ["drafts"]


def test_lexicons_travel_without_documents_and_overwrite_no_decision(library, tmp_path):
    library.collection.store("lexicons").put_many({"note/a": "old", "note/b": "old"})
    library.export(tmp_path / "b.jsonl")
    (copy := open_library("copy")).collection.store("lexicons").put("note/a", "own")
    copy.import_file(tmp_path / "b.jsonl")
    assert dict(copy.collection.store("lexicons").items()) == {"note/a": "own", "note/b": "old"}


def test_a_failed_export_leaves_the_earlier_one(library, backup, monkeypatch):
    before = backup.read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(IndexerError, match="no space left"):
        library.export(backup, "csv")
    assert backup.read_bytes() == before
    assert not list(backup.parent.glob("*.part"))
    with pytest.raises(UsageError, match="marcxml"):
        library.export(io.BytesIO(), "pdf")


@pytest.mark.parametrize("is_cut", [False, True])
def test_an_old_backup_brings_back_nothing_that_was_erased(library, docs, tmp_path, is_cut):
    library.index(write(docs, {"old.txt": f"{JAZZ} Moved."}))
    library.add_text(f"{SUN} Typed.", id="typed")
    library.add_text(f"{SUN} Hidden.", id="hidden")
    for id in ("docs/sun.txt", "docs/old.txt", "typed", "hidden"):
        library.correct(id, add="mine", reject=f"tag:{library.get(id).meaning.tags[0].text}")
    library.remove("hidden")
    library.add_text(JAZZ, id="zz last")
    library.export(backup := tmp_path / "backup.jsonl")
    if is_cut:
        backup.write_bytes(backup.read_bytes()[:-10])
    (docs / "old.txt").rename(docs / "new.txt")
    library.index(docs)
    for id in ("docs/sun.txt", "docs/new.txt", "typed", "hidden"):
        library.remove(id, erase=True)

    def kept():
        sheets = library.collection.store("corrections").items()
        actions = {made["action"] for _, sheet in sheets for made in sheet["decisions"]}
        uploads = [key for key, _ in library.collection.store("uploads").items()]
        return ids(library), sorted(library.status().withdrawn), uploads, actions

    before = kept()
    library.import_file(backup)
    assert kept() == before and before[-1] == {"add"}
    library.export(newer := tmp_path / "newer.jsonl")
    copy = open_library("copy", jobs=1)
    for path in (newer, backup):
        copy.import_file(path)
    assert ids(copy) == ids(library)
    library.restore("docs/sun.txt")
    library.import_file(backup)
    assert "docs/sun.txt" in ids(library)
