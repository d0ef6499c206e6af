"""A cut file or an absent drive loses nothing, and ordinary deletions need no answer."""

import json
import shutil

import pytest

from indexer.api import open_library
from tests.store.support import JAZZ, SUN, counts, ids, records, write


def table(count):
    rows = (f"r{n},Title {n},Text number {n}.\n" for n in range(count))
    return "".join(["id,title,text\n", *rows])


def lines(count):
    return "".join(json.dumps(row) + "\n" for row in records(*range(count), text=""))


def asked(report):
    return [(it.root, it.count, it.total) for it in report.unconfirmed]


@pytest.fixture
def library():
    """With no knowledge base, which is quicker."""
    return open_library(jobs=1)


@pytest.mark.parametrize(("name", "make"), [("a.csv", table), ("a.jsonl", lines)])
@pytest.mark.parametrize(("before", "after"), [(90, 1), (90, 44), (3, 1)])
def test_most_of_a_file_goes_only_with_a_yes(library, tmp_path, name, make, before, after):
    others = [{"id": f"other {n}", "text": "Other."} for n in range(200)]
    data = write(tmp_path / "data", {name: make(before), "others.jsonl": others})
    library.index(data)
    write(data, {name: make(after), "others.jsonl": others[1:]})
    for paths in (data, data, data / name):
        report = library.index(paths)
        assert (report.ok, asked(report)) == (False, [(f"data/{name}", before - after, before)])
    assert report.documents == 199 + before
    assert library.index(data, confirm=True).documents == 199 + after


ROWS = [
    {
        "id": "12",
        "title": "Über Sonne",
        "text": "Licht wird zu Strom.",
        "year": "1999",
        "shelf": "A 1",
    },
    {"id": "1", "title": "Jazz", "text": '"Swing, and\nblues."', "year": "2004", "shelf": "B 22"},
    {"id": "123", "title": "Stars", "text": "A planet or two.", "year": "2019", "shelf": "C 333"},
]


@pytest.mark.parametrize(
    "columns", ["id,title,text,year,shelf", "title,shelf,text,id", "title,text", "id,text,year"]
)
def test_a_table_cut_at_any_byte_changes_no_record(library, tmp_path, columns):
    rows = [columns, *(",".join(row[name] for name in columns.split(",")) for row in ROWS)]
    whole = "".join(f"{row}\r\n" for row in rows).encode()
    library.index(data := write(tmp_path / "data", {"a.csv": whole}))
    before = {entry.id: entry.document for entry in library.documents(text=True)}
    for size in range(len(whole)):
        report = library.index(write(data, {"a.csv": whole[:size]}))
        now = {entry.id: entry.document for entry in library.documents(text=True)}
        assert all(before.get(id) == document for id, document in now.items()), size
        if now != before:  # between two rows, a cut looks like a deleted row
            assert (whole[:size].decode().strip().endswith(rows[2]), report.removed) == (True, 1)
            library.index(write(data, {"a.csv": whole}))


def test_a_table_that_never_ends_in_a_line_break_can_be_edited(library, tmp_path):
    data = write(tmp_path / "data", {"a.csv": table(4).strip()})
    library.index(data)
    write(data, {"a.csv": table(4).strip() + " Longer."})
    assert counts(library.index(data)) == {"updated": 1, "unchanged": 3}
    write(data, {"a.csv": table(3) + "r9,New,Brief."})
    assert counts(library.index(data)) == {"added": 1, "removed": 1, "unchanged": 3}
    write(data, {"a.csv": table(3) + "r9,New,Br"})
    assert (
        "line 5: the file ends within a row" in library.index(data, confirm=True).failed[0].reason
    )
    write(data, {"a.csv": table(3) + "r9,New,Br\n"})
    assert counts(library.index(data)) == {"updated": 1, "unchanged": 3}


@pytest.mark.parametrize("stray", ["notes.txt", "core.dump"])
@pytest.mark.parametrize(
    ("mount", "names"),
    [
        ("", ["a.txt"]),
        ("", ["a.txt", "b.txt", "c.txt"]),
        ("", ["a.txt", "in/b.txt", "in/c.txt"]),
        ("", ["a.jsonl"]),
        ("nas", ["a.txt", "b.txt"]),
    ],
)
def test_a_stray_file_in_a_mount_point_removes_nothing(library, tmp_path, mount, names, stray):
    top = write(tmp_path / "top", {f"{n}.txt": f"Local {n}." for n in range(5) if mount})
    write(
        top / mount, {name: records(1, 2) if "json" in name else f"{SUN} {name}" for name in names}
    )
    library.index(top)
    before = ids(library)
    shutil.rmtree(top / mount)
    report = library.index([write(top / mount, {stray: JAZZ}), top], prune="in/b.txt" not in names)
    assert (report.ok, report.removed, report.unconfirmed[0].root) == (
        False,
        0,
        f"top/{mount}".strip("/"),
    )
    assert set(before) <= set(ids(library))


@pytest.mark.parametrize("files", [2, 3])
def test_deleting_one_of_a_few_files_just_works(library, tmp_path, files):
    top = write(tmp_path / "top", {f"{n}.txt": f"Text {n}." for n in range(files)})
    library.index(top)
    (top / "0.txt").unlink()
    report = library.index(top)
    assert (report.ok, report.removed) == (True, 1)


def test_a_deleted_table_of_many_records_needs_a_yes(library, tmp_path):
    top = write(tmp_path / "top", {"a.csv": table(90), "b.txt": SUN, "c.txt": JAZZ})
    library.index(top)
    (top / "a.csv").unlink()
    assert asked(library.index(top)) == [("top/a.csv", 90, 90)]
