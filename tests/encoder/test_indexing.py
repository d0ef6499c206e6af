import json
import shutil
import subprocess
import sys

import pytest

from indexer.api import open_library
from indexer.encoder import model
from indexer.errors import NotFoundError, UsageError
from tests.store.support import JAZZ, STARS, SUN, counts, write

PIANO = "The piano has keys, strings and hammers."


def vectors(library):
    return {entry.id: entry.document.vectors for entry in library.documents(text=True)}


def test_vectors_are_computed_once(any_library, docs, english, encoded, tmp_path):
    library, table = any_library, {"id": "1", "title": "Pianos", "text": PIANO}
    write(docs, {"table.jsonl": [table]})
    library.index(docs, encoder=english.name)
    first = vectors(library)
    assert len(first) == 4 and all(first.values()) and library.status().encoder == english.name
    encoded.clear()

    library.correct("docs/sun.txt", reject=["Solar power"])
    assert counts(library.index(retag=True)) == {"retagged": 4}
    library.explain("docs/sun.txt")
    library.remove("docs/jazz.txt")
    library.restore("docs/jazz.txt")
    write(docs, {"table.jsonl": [table | {"year": 1999}]})
    assert library.index(docs).updated == 1
    assert vectors(library) == first

    library.export(tmp_path / "backup.jsonl")
    with open_library("copy", jobs=1) as copy:
        copy.import_file(tmp_path / "backup.jsonl")
        assert copy.status().encoder == english.name and not copy.status().retag_due
        copy.index(retag=True)
        assert vectors(copy) == first

    (docs / "sky/stars.txt").rename(docs / "stars.txt")
    assert library.index(docs).moved == 1
    assert encoded == []


def test_only_the_changed_passage_of_a_long_file_is_encoded_again(
    library, english, encoded, tmp_path
):
    def book(last):
        parts = [f"{it} " * n for it, n in ((SUN, 45), (JAZZ, 45), (last, 35))]
        return write(tmp_path / "books", {"book.txt": "\n\n".join(["A book", *parts])})

    library.index(book(STARS), encoder=english.name)
    assert len(encoded) == 4
    encoded.clear()
    library.index(book(STARS.replace("Jupiter", "Neptune")))
    assert len(encoded) == 1 and "Neptune" in encoded[0]


def test_an_encoder_is_added_changed_and_forgotten(library, docs, english, multilingual):
    library.index(docs)
    assert counts(library.index(encoder=english.name, dry_run=True)) == {"retagged": 3}
    assert library.status().encoder is None
    for version in (english, multilingual):
        assert counts(library.index(encoder=version.name)) == {"retagged": 3}
        assert version.fingerprint in library.add_text(PIANO).document.vectors
        assert all(version.fingerprint in it for it in vectors(library).values())
        library.remove(library.add_text(PIANO).id, erase=True)
    assert counts(library.index(forget_encoder=True)) == {"retagged": 3}
    assert not any(vectors(library).values())


def test_an_erased_document_leaves_no_vector(library, docs, english, tmp_path):
    library.index(docs, encoder=english.name)
    stored = vectors(library)
    library.remove("docs/sun.txt", erase=True)
    library.export(backup := tmp_path / "backup.jsonl")
    assert stored["docs/jazz.txt"] in backup.read_text()
    assert stored["docs/sun.txt"] not in backup.read_text()


def test_a_missing_model_stops_a_run_and_loses_nothing(library, docs, model_folder, monkeypatch):
    library.index(docs, encoder=model_folder)
    before = vectors(library)
    moved = shutil.move(model_folder, model_folder.with_name("moved"))
    monkeypatch.setattr(model, "_loaded", {})
    assert counts(library.index(docs)) == {"unchanged": 3}
    write(docs, {"piano.txt": PIANO})
    with pytest.raises(NotFoundError, match="does not exist"):
        library.index(docs)
    assert vectors(library) == before
    assert counts(library.index(docs, encoder=moved)) == {"added": 1, "unchanged": 3}


def test_an_import_does_not_mix_encoders(library, docs, english, tmp_path):
    library.index(docs, encoder=english.name)
    library.export(tmp_path / "backup.jsonl")
    with open_library("other", jobs=1) as other:
        other.add_text(PIANO)
        with pytest.raises(UsageError, match="another encoder"):
            other.import_file(tmp_path / "backup.jsonl")


def test_without_the_extra_the_error_says_how_to_install_it(library, docs, monkeypatch):
    monkeypatch.setattr(model, "find_spec", lambda _: None)
    with pytest.raises(NotFoundError, match=r"\[encoder\]"):
        library.index(docs, encoder="any/model")
    assert not library.status().exists


def test_work_that_needs_no_model_does_not_import_it(library, docs, english, tmp_path):
    library.index(docs, encoder=english.name)
    script = f"""
import json, sys
from indexer.api import open_library
library = open_library(jobs=1)
library.index({str(docs)!r}), library.status(), library.search(), library.facets()
library.similar("docs/sun.txt"), library.correct("docs/sun.txt", reject=["Solar power"])
library.export({str(tmp_path / "backup.jsonl")!r})
open_library("copy").import_file({str(tmp_path / "backup.jsonl")!r})
print(json.dumps(list(sys.modules)))
"""
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    assert "indexer.encoder.vectors" in loaded and "torch" not in loaded
