import shutil

import pytest

from indexer.api import ReadOptions
from tests.store.support import JAZZ, SUN, counts, found, ids, records, write


@pytest.fixture
def data(tmp_path):
    return write(tmp_path / "data", {"a.jsonl": records(1, 2, 3), "b.jsonl": records(4)})


def file_of(library, id):
    return library.get(id).source["file"]


def test_records_are_added_changed_and_removed_one_by_one(any_library, data):
    assert counts(any_library.index(data)) == {"added": 4}
    write(data, {"a.jsonl": [*records(5, 3), *records(1, text=JAZZ)]})
    expected = {"added": 1, "updated": 1, "removed": 1, "unchanged": 2}
    assert counts(any_library.index(data)) == expected
    assert ids(any_library) == ["1", "3", "4", "5"]
    (data / "a.jsonl").unlink()
    assert counts(any_library.index(data)) == {"removed": 3, "unchanged": 1}


def test_an_unchanged_file_is_not_parsed(library, data, monkeypatch):
    library.index(data)
    monkeypatch.setattr("indexer.documents.sources.read_documents", None)
    assert counts(library.index(data)) == {"unchanged": 4}


def test_records_move_between_files_in_both_directions(library, data):
    library.index(data)
    library.correct("4", add="mine")
    write(data, {"a.jsonl": records(1, 4), "b.jsonl": [*records(2), *records(3, text=JAZZ)]})
    assert counts(library.index(data)) == {"moved": 2, "updated": 1, "unchanged": 1}
    assert [file_of(library, id)[-7] for id in "1234"] == ["a", "b", "b", "a"]
    assert found(library, tag="mine") == ["4"]
    assert counts(library.index(data)) == {"unchanged": 4}


def test_a_renamed_file_keeps_its_records(library, data):
    library.index(data / "a.jsonl")
    (data / "a.jsonl").rename(data / "c.jsonl")
    assert counts(library.index(data / "c.jsonl")) == {"moved": 3}
    assert counts(library.index(data)) == {"added": 1, "unchanged": 3}


def test_a_repeated_id_is_reported_and_never_overwrites(library, data):
    library.index(data / "b.jsonl")
    write(data, {"a.jsonl": [*records(1), *records(1, 4, text=JAZZ)]})
    for paths in (data, data, data / "a.jsonl"):
        reasons = {problem.id: problem.reason for problem in library.index(paths).failed}
        assert "a.jsonl, line 2: repeated id" in reasons["1"]
        assert "data/b.jsonl" in reasons["4"]
        assert not found(library, "saxophone")
    write(data, {"b.jsonl": records(5)})
    library.index(data)
    assert found(library, "saxophone") == ["4"]
    assert [problem.id for problem in library.status().failed] == ["1"]


def test_a_file_on_an_absent_drive_keeps_its_ids(library, data, tmp_path):
    library.index(data)
    shutil.rmtree(data)
    other = write(tmp_path / "other", {"c.jsonl": records(1, text=JAZZ)})
    assert counts(library.index(other)) == {"failed": 1}
    assert library.get("1").document.text.startswith(SUN)


@pytest.mark.parametrize("content", [[*records(1), '{"id": "2", "te'], "", b"\x00\x01\x02" * 99])
def test_a_file_that_cannot_be_read_in_full_loses_no_record(library, data, content):
    library.index(data)
    write(data, {"a.jsonl": content, "b.jsonl": [*records(4), *records(3, text=JAZZ)]})
    for _ in range(2):
        report = library.index(data)
        assert {problem.id for problem in report.failed} == {"data/a.jsonl", "3"}
        assert ids(library) == ["1", "2", "3", "4"]
    write(data, {"a.jsonl": records(1)})
    assert counts(library.index(data)) == {"removed": 1, "updated": 1, "unchanged": 2}


def test_a_failed_record_with_an_id_keeps_only_itself(library, data):
    library.index(data)
    write(data, {"a.jsonl": [*records(1), {"id": "2", "text": ""}]})
    assert counts(library.index(data)) == {"failed": 1, "removed": 1, "unchanged": 2}
    assert ids(library) == ["1", "2", "4"]


def test_a_large_removal_needs_confirmation(library, data):
    write(data, {"a.jsonl": records(*range(10, 412), text="")})
    library.index(data, confirm=True)
    write(data, {"a.jsonl": records(*range(10, 312), text="")})
    assert counts(library.index(data))["removed"] == 100
    write(data, {"a.jsonl": records(*range(10, 211), text="")})
    for _ in range(2):
        report = library.index(data)
        assert (report.ok, report.documents, report.unconfirmed[0].count) == (False, 303, 101)
    assert library.index(data, confirm=True).documents == 202


def test_columns_are_remembered_for_their_file_once_they_have_worked(library, tmp_path):
    folder = write(tmp_path / "data", {"list.csv": f"Nr;Words;Branch\r\n7;{SUN};North\r\n"})
    assert not library.index(folder).ok
    columns = ReadOptions(id_column="nr", text_columns=("words",))
    assert library.index(folder, columns=columns).ok
    assert not library.index(folder, columns=ReadOptions(id_column="misspelt")).ok
    report = library.index(folder, columns=ReadOptions(facet_columns=("Branch",)))
    assert counts(report) == {"updated": 1}
    write(folder, {"list.csv": f"Branch;Nr;Words\r\nNorth;7;{SUN}\r\nSouth;8;{JAZZ}\r\n"})
    assert counts(library.index(folder)) == {"added": 1, "unchanged": 1}
    (folder / "list.csv").rename(folder / "renamed.csv")
    assert counts(library.index(folder)) == {"moved": 2}
    assert library.get("8").document.facets == {"branch": ["South"]}
