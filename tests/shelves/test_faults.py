"""However a build is stopped or crossed, readers have one whole bookshelf."""

import shutil
from contextlib import suppress
from itertools import count
from types import SimpleNamespace

import pytest

from indexer.api import open_library
from indexer.engine.embedded.index import EmbeddedIndex
from indexer.errors import IndexerError
from indexer.shelves import shelving
from indexer.shelves.settings import ShelfSettings
from tests.shelves.support import fill, paths, topical_records
from tests.store.faults import Killed, at_write
from tests.store.support import JAZZ, state_of, tags

NEW = ShelfSettings(shelf_size=10, seed=1)


@pytest.fixture(autouse=True, params=["overlaid", "rewritten"])
def way_of_writing(request, monkeypatch):
    if request.param == "rewritten":
        monkeypatch.setattr(EmbeddedIndex, "takes_overlays", lambda _: False)


def seen(library):
    """What readers can ask, through a handle that has cached nothing."""
    with open_library(library.collection.name) as reader:
        if not reader.shelves.exists():
            return None
        return paths(reader), reader.shelves.show(depth=None), reader.search(shelf="1").total


def stored(library):
    return state_of(library), dict(library.collection.store("shelves").items())


@pytest.fixture
def rewind(tmp_path):
    engine, saved = tmp_path / "home/engine", tmp_path / "saved"

    def rewind():
        if saved.exists():
            shutil.rmtree(engine)
            shutil.copytree(saved, engine)
        else:
            shutil.copytree(engine, saved)

    return rewind


@pytest.mark.parametrize("has_one", [False, True])
def test_stopped_before_any_one_write(stocked, rewind, has_one, monkeypatch):
    monkeypatch.setattr(shelving, "_BATCH", 30)
    if has_one:
        stocked.shelves.build()
    rewind()
    old = seen(stocked)
    stocked.shelves.build(NEW)
    new, clean = seen(stocked), stored(stocked)
    assert old != new
    for number in count():
        rewind()
        with suppress(Killed), at_write(number):
            stocked.shelves.build(NEW)
            break
        now = seen(stocked)
        assert now in (old, new), number
        if now == new:  # then any run deletes the old one
            stocked.shelves.step().finish()
            assert stored(stocked) == clean, number
        stocked.shelves.build(NEW)
        assert stored(stocked) == clean, number
    assert number > 5


@pytest.mark.parametrize("write", [0, 4, 5])
def test_changes_during_a_build_are_kept_and_shelved(stocked, write):
    def meanwhile():
        stocked.add_text(JAZZ, id="added")
        stocked.remove("jazz-en-0-0")
        stocked.correct("jazz-en-0-1", add="staff pick")

    stocked.shelves.build()
    with at_write(write, meanwhile):
        stocked.shelves.build(NEW)
    placed = paths(stocked)
    assert len(placed) == 80 and "jazz-en-0-0" not in placed
    assert placed["added"][0] == placed["jazz-en-0-1"][0]
    assert "staff pick" in tags(stocked, "jazz-en-0-1")


def test_a_build_during_an_indexing_run(stocked, tmp_path, monkeypatch):
    stocked.shelves.build()
    before, step = stocked.shelves.names().build, stocked.shelves.step()

    def crossed(entries):
        step.apply(entries)
        with open_library(jobs=1) as other:
            other.shelves.build(NEW)

    crossing = SimpleNamespace(apply=crossed, finish=step.finish)
    monkeypatch.setattr(stocked.shelves, "step", lambda: crossing)
    fill(stocked, tmp_path, topical_records(1, seed=1), "later.jsonl")
    assert stocked.shelves.names().build != before and len(paths(stocked)) == 84


def test_of_two_builds_the_later_counts(stocked):
    stocked.shelves.build(NEW)
    expected = seen(stocked)
    later = at_write(2, lambda: stocked.shelves.build(NEW))
    with later, pytest.raises(IndexerError, match="later"):
        stocked.shelves.build()
    assert seen(stocked) == expected


def test_going_back_to_an_earlier_bookshelf_restores_its_labels(stocked):
    labels = []
    for settings in (None, NEW, None):
        stocked.shelves.build(settings)
        labels.append([entry.shelf_labels for entry in stocked.documents()])
    assert labels[0] == labels[2] != labels[1]
