import json
import shutil

import pytest

from indexer.api import TaggingSettings
from indexer.errors import DocumentError, NotFoundError, UsageError
from tests.store.faults import at_write
from tests.store.support import JAZZ, STARS, SUN, counts, found, ids, records, tags, write

ID = "docs/jazz.txt"


def test_a_withdrawn_document_stays_out_until_restored(any_library, docs):
    library = any_library
    library.index(docs)
    before = library.correct(ID, add="staff pick")
    library.remove(ID)
    library.remove(ID)
    assert counts(library.index(docs)) == {"withdrawn": 1, "unchanged": 2}
    assert (library.status().withdrawn, found(library, "saxophone")) == ([ID], [])
    assert library.restore(ID) == before
    assert counts(library.index(docs)) == {"unchanged": 3}
    for act in (library.restore, library.remove):
        with pytest.raises(NotFoundError):
            act("absent")


def test_it_stays_out_when_its_file_is_edited_or_moved_but_its_twin_stays_in(library, docs):
    library.index(write(docs, {"twin.txt": JAZZ}))
    library.correct(ID, add="staff pick")
    library.remove(ID)
    library.index(write(docs, {"jazz.txt": f"{JAZZ} Revised."}))
    moved = write(docs / "moved", {"jazz.txt": f"{JAZZ} Revised.", "twin.txt": JAZZ})
    (docs / "jazz.txt").unlink()
    (docs / "twin.txt").unlink()
    library.index(docs)
    library.index(write(moved, {"jazz.txt": f"{JAZZ} Edited."}))
    assert found(library, "saxophone") == ["docs/moved/twin.txt"]
    assert library.restore(ID).id == "docs/moved/jazz.txt"
    library.index(docs)
    assert found(library, "edited", tag="staff pick") == ["docs/moved/jazz.txt"]
    assert not library.status().withdrawn


def test_a_restored_record_catches_up_with_its_file_and_the_settings(library, tmp_path):
    data = write(tmp_path / "data", {"a.jsonl": records(1, 2)})
    library.index(data)
    library.remove("1")
    write(data, {"a.jsonl": [*records(1, text=JAZZ), *records(2)]})
    library.index(data, retag=True, settings=TaggingSettings(max_tags=1))
    library.restore("1")
    assert len(tags(library, "1")) == 1
    assert counts(library.index(data)) == {"updated": 1, "unchanged": 1}


def test_an_erased_file_comes_back_from_the_disk_alone(library, docs):
    library.index(docs)
    library.remove(ID, erase=True)
    assert "saxophone" not in str(list(library.collection.store("withdrawn").items()))
    assert library.restore(ID) is None
    assert counts(library.index(docs)) == {"added": 1, "unchanged": 2}


@pytest.mark.parametrize("is_moved", [False, True])
def test_erasing_leaves_no_phrase_in_the_corrections(library, docs, tmp_path, is_moved):
    library.index(docs)
    id, phrases = ID, list(tags(library, ID))[:3]
    accepted, rejected, undone = (f"tag:{it}" for it in phrases)
    library.correct(id, accept=[accepted, undone], reject=rejected, add="staff pick", reviewed=True)
    library.correct(id, undo=undone)
    if is_moved:
        id = f"docs/{(docs / 'jazz.txt').rename(docs / 'new.txt').name}"
        library.index(docs)
    library.remove(id, erase=True)
    library.export(tmp_path / "backup.jsonl")
    end = json.loads((tmp_path / "backup.jsonl").read_bytes().splitlines()[-1])["end"]
    kept = {made["title"] for it in end["corrections"].values() for made in it["decisions"]}
    assert kept == {"staff pick"}
    library.restore(id)
    library.index(docs)
    assert "staff pick" in tags(library, id) and not library.get(id).reviewed_at


def test_an_upload_is_kept_whole_and_no_run_removes_it(any_library, docs):
    library = any_library
    page = f"<html><title>Swing</title><body><p>{JAZZ}</p><!--{'x' * 900_000}--></html>".encode()
    entry = library.add_file("C:\\Users\\..\\swing.html", page)
    assert entry.id.endswith("/swing.html")
    assert library.add_file("swing.html", page).id == entry.id
    library.index(docs, prune=True, retag=True)
    library.remove(entry.id)
    library.restore(entry.id)
    original = library.open_original(entry.id)
    assert (original.stream.read(), original.media_type) == (page, "text/html")
    assert entry.id in found(library, article="Saxophone")
    library.remove(entry.id, erase=True)
    assert not list(library.collection.store("uploads").items())
    assert (len(ids(library)), library.status().withdrawn) == (3, [])


def test_an_upload_keeps_what_was_said_about_it(library, docs):
    said = {"authors": ["Doe, J."], "year": 1999, "url": "https://example.org/1"}
    plain = library.add_text(SUN).id
    id = library.add_text(SUN, subjects=["Energy", "https://example.org/sun"], **said).id
    library.collection.index.drop()
    library.index(docs)
    document = library.get(id).document
    assert {name: getattr(document, name) for name in said} == said and id != plain
    assert document.subjects == [("Energy", "", ""), ("", "https://example.org/sun", "")]
    assert library.add_file("a.md", JAZZ.encode(), authors="Roe").document.authors == ["Roe"]
    with pytest.raises(UsageError, match="not a year"):
        library.add_text(SUN, year=19999)


def test_an_id_that_is_taken_is_never_overwritten_by_accident(library, docs):
    library.index(docs)
    library.add_text(SUN, id="note")
    for id, replace in (("note", False), (ID, True), (" ", False), ("x" * 500, False)):
        with pytest.raises(UsageError):
            library.add_text(STARS, id=id, replace=replace)
    assert library.add_text(STARS, id="note", replace=True, lang="EN").document.text == STARS
    write(docs, {"list.jsonl": records("note")})
    assert "an upload" in library.index(docs).failed[0].reason


def test_a_withdrawn_upload_stays_out_when_it_is_sent_again(library):
    withdrawn = [library.add_text(SUN).id, library.add_text(JAZZ, id="note").id]
    for id in withdrawn:
        library.remove(id)
    for text, options in ((SUN, {}), (STARS, {"id": "note", "replace": True})):
        with pytest.raises(UsageError, match="is withdrawn"):
            library.add_text(text, **options)
    assert sorted(library.status().withdrawn) == sorted(withdrawn)
    assert library.get(library.restore("note").id).document.text == JAZZ
    assert library.add_text(SUN, restore=True).id == withdrawn[0]
    assert not library.status().withdrawn


def test_of_two_uploads_sent_at_once_with_one_id_the_second_is_refused(library):
    with at_write(0, lambda: library.add_text(SUN, id="note")), pytest.raises(UsageError):
        library.add_text(STARS, id="note")
    assert library.open_original("note").stream.read().decode() == SUN
    assert len(list(library.collection.store("uploads").items())) == 2


@pytest.mark.parametrize(("name", "data"), [("a.pdf", b"%PDF-1.4 no more"), ("a.csv", b"id,text")])
def test_a_bad_upload_is_refused_by_name_and_leaves_nothing(library, name, data):
    with pytest.raises(DocumentError, match=name):
        library.add_file(name, data)
    assert not library.status().exists


def test_no_file_but_the_documents_own_is_opened(library, docs, tmp_path):
    library.index(write(docs, {"list.jsonl": records(1)}))
    with library.open_original(ID).stream as stream:
        assert stream.read().decode() == JAZZ
    private = write(tmp_path / "private", {"stars.txt": STARS, "jazz.txt": JAZZ})
    shutil.rmtree(docs / "sky")
    (docs / "sky").symlink_to(private)
    (docs / "jazz.txt").unlink()
    (docs / "jazz.txt").symlink_to(private / "jazz.txt")
    library.remove("docs/sun.txt")
    for id in (ID, "docs/sky/stars.txt", "docs/sun.txt", "1", "docs/../private/jazz.txt"):
        with pytest.raises(NotFoundError):
            library.open_original(id)
