"""A source that the product has never heard of works everywhere, with no other edit."""

import io
from contextlib import suppress
from dataclasses import fields, replace
from itertools import count

import pytest

from indexer.api import Document, Failure, Listing, Source, open_library
from indexer.documents.tree import GivenSubject
from indexer.errors import UsageError
from indexer.sources.records import holding_of
from tests.sources.notebook import Notebook
from tests.store.faults import Killed, at_write
from tests.store.support import JAZZ, STARS, SUN, counts, found, ids
from tests.web.serving import ok, serving


@pytest.fixture
def notebook():
    notebook = Notebook()
    notebook.write("sun", SUN, "yellow")
    notebook.write("jazz", JAZZ, "blue")
    return notebook


def test_it_is_indexed_faceted_corrected_exported_and_shown(any_library, notebook, docs, tmp_path):
    library = any_library
    assert counts(library.sync(notebook)) == {"added": 2}
    assert found(library, article="Saxophone") == ["jazz"]
    assert found(library, filters={"column:colour": "yellow"}) == ["sun"]
    assert {it.label for it in library.search().facets["column:colour"]} == {"yellow", "blue"}
    library.correct("jazz", add="mine")
    notebook.write("jazz", f"{JAZZ} Swing.")
    notebook.write("stars", STARS)
    notebook.tear_out("sun")
    assert counts(library.sync(notebook)) == {"added": 1, "updated": 1, "removed": 1}
    assert (notebook.cursors, found(library, "swing", tag="mine")) == ([None, 2], ["jazz"])
    assert library.index(docs, prune=True).documents == 5
    assert counts(library.sync(notebook)) == {"unchanged": 2}
    for format in ("csv", "dc", "marcxml"):
        library.export(out := io.BytesIO(), format)
        assert b"Note jazz" in out.getvalue()
    with serving(library) as client:
        assert "Note jazz" in client.get("/search", params={"q": "swing"}).text
        assert "mine" in client.get("/document", params={"id": "jazz"}).text
        assert ok(client.get("/api/status"))["sources"] == ["notebook"]
    library.export(backup := tmp_path / "backup.jsonl")
    with open_library("copy", jobs=1) as copy:
        copy.import_file(backup)
        assert copy.sync(notebook).ok and ids(copy) == ids(library)
        assert found(copy, "swing", tag="mine") == ["jazz"]


def test_what_was_passed_over_or_lost_comes_again(notebook):
    library = open_library(jobs=1)
    library.sync(notebook)
    library.remove("sun", erase=True)
    notebook.write("sun", f"{SUN} Later.")
    assert counts(library.sync(notebook)) == {"withdrawn": 1, "unchanged": 1}
    library.restore("sun")
    library.sync(notebook)
    library.collection.index.drop()
    assert library.sync(notebook).documents == 2
    assert (found(library, "later"), notebook.cursors) == (["sun"], [None, 2, None, None])


def test_a_withdrawn_text_under_a_new_id_is_held_back_until_that_is_deleted(notebook):
    library = open_library(jobs=1)
    library.sync(notebook)
    library.remove("sun")
    notebook.log.append(replace(notebook.log[0], id="again"))
    assert [it.id for it in library.sync(notebook).questions] == ["again"]
    notebook.tear_out("again")
    assert library.sync(notebook).ok and ids(library) == ["jazz"]


def test_a_kill_at_any_write_loses_no_change(notebook):
    library = open_library(jobs=1)
    notebook.tear_out("sun")
    notebook.write("jazz", STARS)
    for number in count():
        library.drop()
        with suppress(Killed), at_write(number):
            library.sync(notebook)
            break
        assert library.sync(notebook).ok
        assert [(it.id, it.document.text) for it in library.documents(True)] == [("jazz", STARS)]
    assert {1, 2, 3} <= set(notebook.cursors)


class Shelf(Source):
    name = "shelf"

    def __init__(self, *changes):
        self._changes = changes

    def changes(self, cursor):
        return [Listing(), *self._changes]


def test_a_listing_removes_the_rest_unless_that_may_be_an_accident():
    library, books = open_library(jobs=1), [Document(f"{n}", f"Book {n}") for n in range(6)]
    library.sync(Shelf(*books))
    assert counts(library.sync(Shelf(*books[1:]))) == {"removed": 1, "unchanged": 5}
    for accident in ([], books[5:], [*books[2:], Failure("shelf", "the line is down")]):
        report = library.sync(Shelf(*accident))
        assert (report.ok, report.documents) == (False, 5)


def test_a_bad_record_fails_alone_and_a_bad_name_is_refused(docs):
    library = open_library(jobs=1)
    bad = [Document("", "No id"), Document("empty"), Document("x" * 500, "Long"), Document(7, "7")]
    report = library.sync(Shelf(*bad, Document("good", "A\ntitle\x00", "A lone \ud800.")))
    assert (counts(report), library.get("good").document.title) == (
        {"added": 1, "failed": 4},
        "A title",
    )
    library.index(docs)
    for name in ("", "docs"):
        (shelf := Shelf()).name = name
        with pytest.raises(UsageError):
            library.sync(shelf)


@pytest.mark.parametrize(
    "name", sorted({it.name for it in fields(Document)} - {"blocks", "line", "vectors"})
)
def test_a_change_to_any_field_is_a_change(name):
    record = Document("1", "Title", "Text")
    values = {list: [GivenSubject("other")], dict: {"a": "other"}}
    changed = replace(record, **{name: values.get(type(getattr(record, name)), "other")})
    assert holding_of(changed, Shelf()) != holding_of(record, Shelf())
