import os
import shutil
import unicodedata
from dataclasses import replace

import pytest

from indexer.sources import folders, roots
from indexer.sync import plan
from tests.store.support import JAZZ, STARS, SUN, counts, found, ids, state_of, write

ALL = ["docs/jazz.txt", "docs/sky/stars.txt", "docs/sun.txt"]


def test_a_second_run_brings_the_collection_in_step(any_library, docs):
    library = any_library
    assert counts(library.index(docs)) == {"added": 3}
    assert found(library, "saxophone") == ["docs/jazz.txt"]
    assert counts(library.index(docs)) == {"unchanged": 3}
    write(docs, {"sun.txt": f"{SUN} Batteries store it.", "new.txt": f"{JAZZ} Swing."})
    (docs / "jazz.txt").unlink()
    (docs / "sky").rename(docs / "night")
    assert counts(library.index(docs)) == {"added": 1, "updated": 1, "moved": 1, "removed": 1}
    assert ids(library) == ["docs/new.txt", "docs/night/stars.txt", "docs/sun.txt"]
    assert found(library, "batteries") == ["docs/sun.txt"]


def test_an_unchanged_file_is_not_opened_but_a_disguised_edit_is_seen(library, docs, monkeypatch):
    monkeypatch.setattr(roots, "_SETTLING_NS", 0)
    library.index(docs)
    hashed, file_hash = [], roots.file_hash
    monkeypatch.setattr(roots, "file_hash", lambda p: hashed.append(p.name) or file_hash(p))
    before = (docs / "sun.txt").stat()
    write(docs, {"sun.txt": SUN.replace("wind", "wave")})
    os.utime(docs / "sun.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    os.utime(docs / "jazz.txt")
    assert counts(library.index(docs)) == {"updated": 1, "unchanged": 2}
    assert counts(library.index(docs)) == {"unchanged": 3}
    assert hashed == ["jazz.txt", "sun.txt"]


def test_a_moved_file_is_not_read_again(library, docs, monkeypatch):
    library.index(docs)
    before = library.get("docs/sun.txt")
    (docs / "sun.txt").rename(docs / "sky/solar.txt")
    monkeypatch.setattr("indexer.sources.folders.read_file", None)
    assert counts(library.index(docs)) == {"moved": 1, "unchanged": 2}
    assert library.get("docs/sky/solar.txt").meaning == before.meaning


def test_a_copy_is_a_document_of_its_own(library, docs):
    library.index(docs)
    shutil.copy(docs / "sun.txt", docs / "copy.txt")
    assert counts(library.index(docs)) == {"added": 1, "unchanged": 3}


def test_only_what_lies_under_the_given_paths_is_removed(library, docs):
    write(docs, {"sky/moon.txt": f"{STARS} The Moon.", "skyline/city.txt": f"{JAZZ} A city."})
    write(docs, {"skyline/keep.png": "x"})
    library.index(docs)
    for name in ("sun.txt", "sky/moon.txt", "skyline/city.txt"):
        (docs / name).unlink()
    assert counts(library.index(docs / "sky")) == {"removed": 1, "unchanged": 1}
    assert counts(library.index(docs / "jazz.txt")) == {"unchanged": 1}
    assert counts(library.index(docs)) == {"removed": 2, "unchanged": 2}


@pytest.mark.parametrize("folder", [".", "sky"])
@pytest.mark.parametrize("left", [None, [], [".DS_Store", "lost+found/x", "empty/.keep"]])
def test_a_missing_or_empty_folder_removes_nothing(library, docs, folder, left):
    write(docs, {"sky/copy.txt": SUN})
    library.index(docs)
    shutil.rmtree(gone := (docs / folder).resolve())
    if left is not None:
        gone.mkdir()
        write(gone, dict.fromkeys(left, "x"))
    report = library.index(docs)
    assert report.documents == 4
    assert not report.ok
    assert report.failed or list(report.kept) == [str(gone)]
    assert library.index(docs, prune=True).documents == (0 if folder == "." else 2)


def test_an_unreadable_folder_removes_nothing_and_is_listed(library, docs, monkeypatch):
    library.index(docs)
    scandir = os.scandir

    def refusing(path):
        if str(path) == str(docs / "sky"):  # permissions do not stop root, who runs some CI
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refusing)
        assert library.index(docs, prune=True).documents == 3
    assert [p.to_json() for p in library.status().failed] == [
        {"id": "docs/sky", "reason": "permission denied"}
    ]
    assert library.index(docs).ok
    assert not library.status().failed


def test_every_spelling_of_a_path_is_the_same_document(library, docs, monkeypatch):
    library.index(docs)
    (link := docs.with_name("link")).symlink_to(docs)
    monkeypatch.chdir(docs / "sky")
    paths = ["..", ".", f"{docs}/", link, link / "sun.txt", "../sky/../jazz.txt"]
    assert counts(library.index(paths)) == {"unchanged": 3}
    assert counts(library.index(docs.parent / "link/sky")) == {"unchanged": 1}


def test_odd_file_names_get_clean_ids_and_can_be_opened_and_removed(library, docs):
    decomposed, latin = unicodedata.normalize("NFD", "Übung/ä.txt"), os.fsdecode(b"caf\xe9.txt")
    write(docs, {decomposed: f"{SUN} One.", latin: f"{SUN} Two."})
    library.index(docs)
    for id, end in (("docs/Übung/ä.txt", b"One."), ("docs/caf\\xe9.txt", b"Two.")):
        with library.open_original(id).stream as stream:
            assert stream.read().endswith(end)
    (docs / latin).unlink()
    assert counts(library.index(docs)) == {"removed": 1, "unchanged": 4}


def test_hidden_files_lock_files_and_links_are_skipped(library, docs, tmp_path):
    write(docs, {".draft.txt": SUN, "~$sun.txt": SUN, ".git/a.txt": SUN, "photo.jpg": "x"})
    (docs / "secret.txt").symlink_to(write(tmp_path, {"secret.txt": JAZZ}) / "secret.txt")
    report = library.index([docs, docs / "~$sun.txt"])
    assert (ids(library), report.unsupported, report.ok) == (ALL, {".jpg": 1}, True)


def test_excludes_are_remembered_until_dropped(library, docs):
    library.index(docs)
    assert counts(library.index(docs, exclude=[f"{docs}/sky", "j*.txt"]))["removed"] == 2
    assert library.status().excludes == ["/sky", "j*.txt"]
    library.index([docs, docs / "sky", docs / "jazz.txt"])
    assert ids(library) == ["docs/sun.txt"]
    assert counts(library.index(docs, unexclude="j*.txt")) == {"added": 1, "unchanged": 1}


def test_a_dry_run_tells_what_a_real_one_does_and_changes_nothing(library, docs):
    assert counts(library.index(docs, dry_run=True)) == {"added": 3}
    assert not library.status().exists
    assert not library.status().roots
    library.index(docs)
    (docs / "jazz.txt").unlink()
    (docs / "sun.txt").rename(docs / "solar.txt")
    write(docs, {"sky/stars.txt": f"{STARS} More."})
    before, changes = state_of(library), []
    dry = library.index(docs, dry_run=True, exclude="x", on_change=lambda *c: changes.append(c))
    assert (state_of(library), library.status().excludes) == (before, [])
    assert sorted(changes) == [
        ("moved", "docs/solar.txt"), ("removed", "docs/jazz.txt"), ("updated", "docs/sky/stars.txt")
    ]  # fmt: skip
    real = library.index(docs)
    assert (counts(dry), dry.documents) == (counts(real), real.documents)


def test_a_bad_file_is_listed_keeps_its_good_version_and_is_tried_again(library, docs):
    library.index(docs)
    write(docs, {"sun.txt": "", "broken.pdf": b"%PDF-1.4 and nothing else", "new.txt": SUN + "!"})
    for _ in range(2):
        report = library.index([docs, docs / "absent.txt"])
        assert len(report.failed) == 3
        assert [p.id for p in library.status().failed] == ["docs/broken.pdf", "docs/sun.txt"]
    assert library.get("docs/sun.txt").document.text == SUN
    assert "docs/new.txt" in ids(library)
    write(docs, {"sun.txt": JAZZ + "?"})
    (docs / "broken.pdf").unlink()
    assert counts(library.index(docs)) == {"updated": 1, "unchanged": 3}
    assert not library.status().failed


def test_scanned_pages_are_listed_and_read_again_once_there_is_ocr(library, docs, monkeypatch):
    read = folders.read_file

    def partly_scanned(path, _):
        return replace(read(path), pages_needing_ocr=[2, 3, 4, 7] if "sun" in path.name else [])

    with monkeypatch.context() as patch:
        patch.setattr(folders, "read_file", partly_scanned)
        patch.setattr(plan, "ocr_available", lambda: False)
        library.index(docs)
        assert counts(library.index(docs)) == {"unchanged": 3}
    assert "pages 2-4, 7" in library.status().needs_ocr[0].reason
    monkeypatch.setattr(plan, "ocr_available", lambda: True)
    assert counts(library.index(docs)) == {"updated": 1, "unchanged": 2}
    assert not library.status().needs_ocr


def test_documents_that_the_index_has_lost_come_back(any_library, docs):
    any_library.index(docs)
    any_library.add_text(JAZZ, title="Typed in", id="typed")
    any_library.correct("typed", add="kept")
    before = state_of(any_library)
    any_library.collection.index.drop()
    any_library.index(docs)
    assert state_of(any_library) == before
