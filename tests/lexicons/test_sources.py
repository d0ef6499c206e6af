"""What is withdrawn, erased or deleted is gone from the lexicons' examples and proposals."""

import io
import json
import shutil
from contextlib import suppress
from itertools import count
from unittest.mock import patch

import pytest

from indexer.api import open_library
from indexer.engine.embedded.store import EmbeddedStore
from indexer.errors import EngineError
from tests.lexicons.support import LIBRARY, SEEDS
from tests.shelves.test_faults import rewind  # noqa: F401
from tests.store.faults import Killed, at_write
from tests.store.support import write

JAZZ = "docs/listening-to-jazz.md"


@pytest.fixture
def docs(tmp_path):
    return shutil.copytree(LIBRARY, tmp_path / "docs")


@pytest.fixture
def grown(library, docs):
    library.index(docs)
    library.lexicons.grow(SEEDS)
    return library


def examples(library):
    items = [*library.lexicons.proposals(), *library.lexicons.doubtful_seeds()]
    return {item.term: item.example for item in items}


def jazz_examples(library):
    text = " ".join((LIBRARY / "listening-to-jazz.md").read_text().split())
    found = {term: x for term, x in examples(library).items() if x and x.strip("… ") in text}
    assert {"saxophone", "trumpet"} <= found.keys()
    return found


def stored(library):
    return json.dumps(dict(library.collection.store("lexicons").items()), ensure_ascii=False)


def assert_gone(library, quotes):
    """The store is read first: a reader would mend it."""
    held = stored(library)
    library.lexicons.export(out := io.BytesIO())
    held += out.getvalue().decode() + json.dumps(examples(library), ensure_ascii=False)
    assert "saxophone" not in held.lower() and "trumpet" in examples(library)
    assert [x for x in quotes.values() if json.dumps(x, ensure_ascii=False)[1:-1] in held] == []


def test_a_withdrawn_document_goes_and_a_run_after_its_return_finds_it(any_library, docs):
    library = any_library
    library.index(docs)
    library.lexicons.grow(SEEDS)
    before = library.lexicons.proposals(), library.lexicons.doubtful_seeds()
    quotes, themes = jazz_examples(library), library.get(JAZZ).themes
    library.remove(JAZZ)
    assert_gone(library, quotes)
    library.restore(JAZZ)
    library.lexicons.grow()
    assert library.get(JAZZ).themes == themes
    assert (library.lexicons.proposals(), library.lexicons.doubtful_seeds()) == before


def test_a_term_that_another_document_has_stays_with_its_sentence(grown):
    grown.add_text("Nothing else. She sold two saxophones on Monday.", id="other", lang="en")
    grown.remove(JAZZ)
    assert examples(grown)["saxophone"] == "She sold two saxophones on Monday."
    grown.remove("other")
    assert "saxophone" not in examples(grown)


def test_erasing_keeps_what_people_accepted(grown):
    quotes = jazz_examples(grown)
    grown.lexicons.accept("cello")
    grown.remove(JAZZ, erase=True)
    assert_gone(grown, quotes)
    assert JAZZ not in stored(grown)
    assert "cello" in [member.term for member in grown.lexicons.members("music")]


@pytest.mark.parametrize("text", [None, "Now it is about nothing."])
def test_a_deleted_or_rewritten_file(grown, docs, text):
    library, quotes = grown, jazz_examples(grown)
    (docs.parent / JAZZ).unlink()
    library.index(write(docs.parent, {JAZZ: text}) / "docs" if text else docs)
    assert_gone(library, quotes)


def test_a_withdrawn_file_is_not_read_as_a_corpus(library, docs):
    library.index(docs)
    library.lexicons.grow(SEEDS, docs)
    quotes = jazz_examples(library)
    library.remove(JAZZ)
    assert_gone(library, quotes)
    assert library.lexicons.grow(SEEDS, docs).rounds[0].documents == library.collection.count()
    assert_gone(library, quotes)


def test_files_outside_the_collection_are_left_alone(library):
    library.add_text("A saxophone lay on the table.", id="a")
    library.lexicons.grow(SEEDS, LIBRARY)
    before = examples(library)
    library.remove("a", erase=True)
    assert examples(library) == before


def test_a_corpus_that_is_another_collection(grown):
    with open_library("words") as other:
        other.lexicons.grow(SEEDS, "collection:library")
        quotes = jazz_examples(other)
        grown.remove(JAZZ, erase=True)
        other.lexicons.step().finish()
        assert_gone(other, quotes)


def test_an_imported_copy_follows_its_own_documents(grown, tmp_path):
    quotes = jazz_examples(grown)
    grown.export(tmp_path / "backup.jsonl")
    with open_library("copy", jobs=1) as copy:
        copy.import_file(tmp_path / "backup.jsonl")
        copy.remove(JAZZ)
        assert_gone(copy, quotes)
    assert jazz_examples(grown) == quotes


def test_a_withdrawal_during_a_run(grown):
    quotes = jazz_examples(grown)
    grown.lexicons.grow(SEEDS, on_round=lambda _: grown.remove(JAZZ))
    assert_gone(grown, quotes)


def test_killed_before_any_one_write(grown, rewind):  # noqa: F811
    quotes = jazz_examples(grown)
    rewind()
    for number in count():
        rewind()
        # A real kill runs no `finally`.
        with patch("indexer.store.steps.catch_up"), suppress(Killed), at_write(number):
            grown.remove(JAZZ)
            break
        if not grown.collection.get([JAZZ]):
            assert_gone(grown, quotes)
    assert number > 3


def store_in_format_1(library):
    store = library.collection.store("lexicons")
    now = store.get("grown")
    store.put("grown", {"format": 1, "seeds": now["seeds"], "proposals": now["proposals"]})


@pytest.mark.parametrize("erased", ["before the upgrade", "after it"])
@pytest.mark.parametrize("from_files", [False, True])
def test_format_1(library, docs, from_files, erased):
    library.index(docs)
    library.lexicons.grow(SEEDS, docs if from_files else None)
    before, quotes = examples(library), jazz_examples(library)
    store_in_format_1(library)
    if erased == "after it":
        assert examples(library) == before
        store_in_format_1(library)
        library.remove(JAZZ, erase=True)
    else:
        library.collection.index.write(delete=[JAZZ])
        with patch.object(EmbeddedStore, "update_many", side_effect=EngineError("read-only")):
            assert "saxophone" not in examples(library)
        library.lexicons.step().finish()
    assert_gone(library, quotes)


def test_format_1_from_files_outside_the_collection_opens_whole(library):
    library.add_text("A saxophone lay on the table.", id="a")
    library.lexicons.grow(SEEDS, LIBRARY)
    before = examples(library)
    store_in_format_1(library)
    assert examples(library) == before
