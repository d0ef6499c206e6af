import platform
import shutil
from pathlib import Path

import pytest

from indexer.errors import UsageError
from indexer.sources import scopes
from tests.store.support import JAZZ, STARS, SUN, counts, ids, records, write


def test_two_folders_of_one_name_are_two_roots(library, tmp_path):
    north = write(tmp_path / "north/docs", {"a.txt": SUN, "b.txt": STARS})
    south = write(tmp_path / "south/docs", {"a.txt": JAZZ})
    library.index(north)
    north.rename(north.with_name("unmounted"))
    assert counts(library.index(south)) == {"added": 1}
    assert ids(library) == ["docs-2/a.txt", "docs/a.txt", "docs/b.txt"]


def test_ids_stay_whichever_of_file_folder_and_parent_comes_first(library, tmp_path):
    top = write(tmp_path / "top", {"in/a.txt": SUN, "in/deep/b.txt": JAZZ, "c.txt": STARS})
    library.index(top / "in/a.txt")
    assert counts(library.index(top)) == {"added": 2, "unchanged": 1}
    assert counts(library.index(top / "in")) == {"unchanged": 2}
    assert ids(library) == ["in/a.txt", "top/c.txt", "top/in/deep/b.txt"]
    (top / "in/a.txt").unlink()
    assert counts(library.index(top, confirm=True)) == {"removed": 1, "unchanged": 2}


@pytest.mark.parametrize(("new", "given"), [("mnt/renamed", ""), ("mnt/docs", "sky")])
def test_a_root_at_another_mount_path_is_known_by_its_files(library, docs, tmp_path, new, given):
    write(docs, {"list.jsonl": records(1)})
    library.index(docs)
    (tmp_path / "mnt").mkdir()
    moved = docs.rename(tmp_path / new)
    assert set(counts(library.index(moved / given))) == {"unchanged"}
    assert library.status().roots == {"docs": str(moved)}
    assert counts(library.index(moved)) == {"unchanged": 4}


def test_a_copy_beside_its_original_is_a_root_of_its_own_unless_told(library, docs, tmp_path):
    library.index(docs)
    copy = shutil.copytree(docs, tmp_path / "copy")
    assert counts(library.index(copy, dry_run=True)) == {"added": 3}
    assert counts(library.index(copy, root="docs")) == {"unchanged": 3}
    assert library.status().roots == {"docs": str(copy)}


def test_a_new_root_can_be_named_but_not_named_twice(library, docs):
    library.index(docs, root="theses")
    assert ids(library)[0] == "theses/jazz.txt"
    for paths, name in ((docs, "other"), (docs, "a/b"), ([docs, docs / "sky"], "theses")):
        with pytest.raises(UsageError):
            library.index(paths, root=name)


def test_a_file_moved_to_another_root_leaves_the_first(library, docs, tmp_path):
    other = write(tmp_path / "other", {"x.txt": f"{JAZZ} More."})
    library.index([docs, other])
    (docs / "sun.txt").rename(other / "sun.txt")
    assert counts(library.index(other)) == {"moved": 1, "unchanged": 1}
    assert "docs/sun.txt" not in ids(library)


def test_a_copy_of_a_file_on_an_absent_drive_removes_nothing(library, docs, tmp_path):
    library.index(docs)
    shutil.rmtree(docs)
    assert library.index(write(tmp_path / "backup", {"sun.txt": SUN})).documents == 4


def test_another_machines_folder_of_the_same_path_removes_nothing(library, docs, monkeypatch):
    library.index(docs)
    monkeypatch.setattr(platform, "node", lambda: "second")
    assert counts(library.index(docs)) == {"unchanged": 3}
    monkeypatch.setattr(platform, "node", lambda: "third")
    shutil.rmtree(docs)
    with pytest.raises(UsageError, match="on second"):
        library.index(write(docs, {"other.txt": f"{JAZZ} More."}))
    assert counts(library.index(docs, root="docs", confirm=True)) == {"added": 1, "removed": 2}


def test_letter_case_is_respelled_only_where_the_disk_ignores_it(docs, monkeypatch):
    wrong = docs / "SKY/Stars.txt"
    if not wrong.exists():
        assert scopes.real_paths([wrong]) == [wrong]
        monkeypatch.setattr(Path, "samefile", lambda a, b: str(a).lower() == str(b).lower())
    assert scopes.real_paths([wrong]) == [docs / "sky/stars.txt"]
