"""What is withdrawn, erased or rejected is gone from the shelves' names and from the model."""

import io
import json
from base64 import b64decode, b64encode
from contextlib import suppress
from itertools import count
from unittest.mock import patch

import pytest

from indexer.api import open_library
from indexer.errors import EngineError
from indexer.shelves.features import features_of
from indexer.shelves.packing import unpack
from indexer.shelves.settings import ShelfSettings
from indexer.shelves.storage import ShelfStorage
from indexer.store.steps import Edit, keeping_in_step
from tests.shelves.support import TWO_LANGUAGES, fill, paths, topical_records
from tests.shelves.test_faults import rewind  # noqa: F401
from tests.store.faults import Killed, at_write
from tests.store.support import JAZZ, STARS, write

SECRET = "docs/zorblax.txt"
FILES = {
    "zorblax.txt": "The zorblax ate a quibnik. A zorblax hides each quibnik. We fear the zorblax.",
    "orchard.txt": "The orchard has a pear tree. A gardener prunes the orchard and picks a pear.",
    **{f"jazz{n}.txt": f"{JAZZ} {'Jazz is played at night. ' * n}" for n in range(3)},
    **{f"stars{n}.txt": f"{STARS} {'A planet moves. ' * n}" for n in range(3)},
}
JAZZ_IDS = [f"docs/jazz{n}.txt" for n in range(3)]


def shelve(library, tmp_path):
    library.index(write(tmp_path / "docs", FILES))
    library.shelves.build()
    (_, label), *_ = library.shelves.show(paths(library)[SECRET][0]).breadcrumbs
    assert "zorblax" in label.lower()
    # So that its cell has a record left to show the name.
    library.add_text("The quibnik is small.", id="neighbour")
    assert paths(library)["neighbour"] == paths(library)[SECRET]
    assert "zorblax" in str(library.get("neighbour").shelf_labels).lower()
    return library


@pytest.fixture
def shelved(library, tmp_path):
    return shelve(library, tmp_path)


def records_labels(library):
    return {entry.id: entry.shelf_labels for entry in library.documents()}


def shown(library):
    """All that names a shelf, through a handle that has cached nothing, in lower case."""
    in_records = records_labels(library)
    with open_library(library.collection.name) as reader:
        labels = [cell.label for cell in reader.shelves.names().by_id.values()]
        facets = reader.search("").facets.get("shelf")
    return f"{labels} {facets} {list(in_records.values())}".lower()


def stored_cells(library):
    items = library.collection.store("shelves").items()
    return b"".join(b64decode(x["data"]) for key, x in items if "/cells" in key).decode().lower()


def assert_records_agree(library):
    placements = library.shelves.placements()
    labels = {x.id: [f"{c} {y}" for c, y in zip(x.path, x.labels, strict=True)] for x in placements}
    assert records_labels(library) == labels


def model(library):
    return unpack(ShelfStorage(library.collection.store("shelves")).current()[1]).space


def test_a_withdrawn_documents_words_go_and_it_returns_to_its_shelf(any_library, tmp_path):
    library = shelve(any_library, tmp_path)
    before = paths(library)
    library.remove(SECRET)
    assert "zorblax" not in shown(library) + stored_cells(library).replace(SECRET, "")
    assert "quibnik" in library.shelves.placement("neighbour").labels[0].lower()
    library.restore(SECRET)
    assert paths(library) == before
    assert_records_agree(library)


def test_a_name_goes_with_the_last_rejection_and_returns_with_an_undo(any_library, tmp_path):
    library = shelve(any_library, tmp_path)
    before = library.shelves.placement(JAZZ_IDS[0]).labels[0]
    name = before.partition(", ")[0].lower()
    for id in JAZZ_IDS:
        assert library.shelves.placement(id).labels[0] == before
        library.correct(id, reject=name)
    assert name not in shown(library)
    assert_records_agree(library)
    for id in JAZZ_IDS:
        library.correct(id, undo=name)
    assert library.shelves.placement(JAZZ_IDS[0]).labels[0] == before
    assert_records_agree(library)


def test_a_rejected_tag_does_not_return_as_a_noun_in_a_new_build(shelved):
    shelved.correct(SECRET, reject="tag:zorblax")
    assert "zorblax" not in shown(shelved)
    shelved.shelves.build(ShelfSettings(seed=1))
    assert "zorblax" not in shown(shelved)


def test_a_cell_that_loses_every_name_gets_another(shelved):
    rejected = []
    for _ in range(2):
        rejected += shelved.shelves.placement(JAZZ_IDS[0]).labels[0].lower().split(", ")
        for id in JAZZ_IDS:
            shelved.correct(id, reject=[f"tag:{name}" for name in rejected])
        label = shelved.shelves.placement(JAZZ_IDS[0]).labels[0].lower()
        assert label[0].isalpha() and not set(label.split(", ")) & set(rejected)


def test_many_documents_leave_in_one_edit(shelved):
    name = shelved.shelves.placement(JAZZ_IDS[0]).labels[0].partition(", ")[0].lower()
    with keeping_in_step([shelved.shelves.step()], Edit("withdraw", JAZZ_IDS)):
        assert name not in shown(shelved)
    assert name in shown(shelved)  # the edit was never written


@pytest.mark.parametrize("withdrawn_first", [False, True])
def test_nothing_stored_holds_an_erased_document(any_library, tmp_path, withdrawn_first):
    library = shelve(any_library, tmp_path)
    keys = {x.id: set(features_of([x])[0].keys) for x in library.documents(text=True)}
    del keys["neighbour"]  # it came after the build
    own, before = keys.pop(SECRET).difference(*keys.values()), model(library)
    assert own and own <= set(before.keys)
    if withdrawn_first:
        library.remove(SECRET)
    library.remove(SECRET, erase=True)
    assert "zorblax" not in shown(library) + stored_cells(library)
    assert set(before.keys) - set(model(library).keys) == own
    folders = {key.rpartition("/")[0] for key, _ in library.collection.store("shelves").items()}
    assert len(folders) == 3  # the pointer's, and one of each part
    library.add_text(JAZZ, id="later")
    assert paths(library)["later"] == paths(library)[JAZZ_IDS[0]]


def test_erasing_a_lone_document_drops_its_landmark_and_erasing_all_breaks_nothing(shelved):
    before = len(model(shelved).landmarks)
    shelved.remove("docs/orchard.txt", erase=True)
    assert len(model(shelved).landmarks) == before - 1
    for id in paths(shelved):
        shelved.remove(id, erase=True)
    assert len(model(shelved).keys) == 0
    shelved.add_text(JAZZ, id="later")
    assert list(paths(shelved)) == ["later"]


def test_erasing_discards_a_killed_build(shelved):
    with suppress(Killed), at_write(4):
        shelved.shelves.build(ShelfSettings(seed=1, max_cells=5))
    assert ShelfStorage(shelved.collection.store("shelves")).current_and_staged()[1]
    shelved.remove(SECRET, erase=True)
    assert "zorblax" not in shown(shelved) + stored_cells(shelved)
    assert_records_agree(shelved)


@pytest.mark.parametrize("edited", [False, True])
def test_a_deleted_or_rewritten_file(shelved, tmp_path, edited):
    (tmp_path / SECRET).unlink()
    shelved.index(write(tmp_path / "docs", {"zorblax.txt": JAZZ} if edited else {}))
    assert "zorblax" not in shelved.shelves.placement("neighbour").labels[0].lower()
    assert "zorblax" not in shown(shelved)
    shelved.index(write(tmp_path / "docs", FILES))
    assert_records_agree(shelved)


def test_a_moved_file_keeps_its_names(shelved, tmp_path):
    before = shelved.shelves.placement(SECRET).labels
    (tmp_path / SECRET).rename(tmp_path / "docs/moved.txt")
    shelved.index(tmp_path / "docs")
    assert shelved.shelves.placement("docs/moved.txt").labels == before


@pytest.mark.parametrize("action", ["reject", "withdraw", "erase"])
def test_killed_before_any_one_write(shelved, rewind, action):  # noqa: F811
    def edit(library):
        if action == "reject":
            library.correct(SECRET, reject="zorblax")
        else:
            library.remove(SECRET, erase=action == "erase")

    def has_happened():
        entry = shelved.collection.get([SECRET]).get(SECRET)
        return not entry or entry.corrections

    rewind()
    for number in count():
        rewind()
        # A real kill runs no `finally`.
        no_finally = patch("indexer.store.steps.catch_up")
        with open_library(jobs=1) as library, no_finally, suppress(Killed), at_write(number):
            edit(library)
            break
        assert not (has_happened() and "zorblax" in shown(shelved)), number
        with open_library(jobs=1) as library:
            if not has_happened():
                edit(library)
            assert "zorblax" not in shown(library), number
            assert_records_agree(library)
    assert number > 4


def test_a_rejection_during_a_build_is_not_lost(shelved):
    with at_write(0, lambda: shelved.correct(SECRET, reject="zorblax")):
        shelved.shelves.build(ShelfSettings(seed=1))
    assert "zorblax" not in shown(shelved)


def store_in_format_1(library):
    storage = ShelfStorage(store := library.collection.store("shelves"))
    cells, packed = storage.current()
    rows = json.dumps([cell.to_row()[:5] for cell in cells.by_id.values()]).encode()
    store.drop()
    store.put("pointer", {"format": 1, "current": cells.build, "staged": cells.build})
    for part, data in (("cells", rows), ("model", packed)):
        store.put(f"{cells.build}/{part}/00000", {"of": 1, "data": b64encode(data).decode()})
    library.collection.engine.store("collections").update("library", lambda x: x | {"format": 1})


def test_format_1_keeps_its_names_in_two_languages(library, tmp_path):
    records = [x for lang, own in TWO_LANGUAGES.items() for x in topical_records(12, own, lang)]
    fill(library, tmp_path, records).shelves.build(ShelfSettings(shelf_size=6))
    before = library.shelves.show(depth=None)
    store_in_format_1(library)
    with open_library() as upgraded:
        assert upgraded.shelves.show(depth=None) == before


def test_format_1_loses_what_was_erased_before_the_upgrade(shelved):
    store_in_format_1(shelved)
    shelved.collection.index.write(delete=[SECRET])
    size = len(model(shelved).keys)
    with open_library() as upgraded:
        upgraded.status()
    assert "zorblax" not in shown(shelved) + stored_cells(shelved)
    assert len(model(shelved).keys) < size


def test_a_cell_that_was_emptied_is_named_by_its_next_document(shelved):
    for id in (SECRET, "neighbour"):
        shelved.remove(id)
    shelved.restore("neighbour")
    assert "quibnik" in shelved.shelves.placement("neighbour").labels[0].lower()


@pytest.mark.parametrize("is_behind", [False, True])
def test_an_export_needs_no_right_to_write(shelved, is_behind, caplog):
    if is_behind:  # as after a killed run
        shelved.collection.index.write(delete=[SECRET])
    with at_write(0, refuse, times=99):
        assert shelved.export(io.BytesIO()) == len(paths(shelved))
    assert ("catch up" in caplog.text) == is_behind


def refuse():
    raise EngineError("read-only")
