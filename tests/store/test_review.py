"""The review queue, and changes across a search result."""

import pytest

from indexer.api import open_library
from indexer.errors import EngineError, NotFoundError, UsageError
from indexer.store import deciding
from indexer.store.corrections import Corrections
from indexer.store.review_fields import uncertainty
from tests.labels.planets import Planets, label_of
from tests.store.support import GERMAN, JAZZ, STARS, SUN, found, records, write

JAZZ_IDS = [f"j{n}" for n in range(8)]


@pytest.fixture
def folder(tmp_path):
    rows = [*records(*JAZZ_IDS, text=JAZZ), *records("sun"), *records("stars", text=STARS)]
    return write(tmp_path / "in", {"all.jsonl": rows, "eis.txt": GERMAN})


def labels(library):
    return {entry.id: (entry.meaning.labels, entry.corrections) for entry in library.documents()}


def test_the_queue_is_by_uncertainty_and_counts_the_reviewed(any_library, folder):
    library = any_library
    library.index(folder)
    waiting = library.review.queue(limit=20).records
    doubts = [round(uncertainty(library.get(record.id)), 6) for record in waiting]
    assert len(waiting) == 11 and doubts == sorted(doubts, reverse=True) and doubts[0] > doubts[-1]
    assert library.review.queue(limit=2, offset=3).records == waiting[3:5]

    first, second, third = (("tag", tag.text) for tag in library.get("j0").meaning.tags[:3])
    library.correct("j0", accept=[first, second], reject=[third], add="mine", reviewed=True)
    library.correct("j1", reject=[first])
    queue = library.review.queue("saxophone", lang="en", schemes="tag")
    assert (queue.total, queue.reviewed, queue.share_accepted) == (8, 1, 0.6667)
    assert queue.schemes["tag"].added == 1
    assert sorted(record.id for record in queue.records) == JAZZ_IDS[1:]
    rows = library.review.record("j1", "tag").labels
    assert [(it.label, it.decision, it.is_shown) for it in rows[:2]] == [
        (first[1], "reject", False),
        (second[1], None, True),
    ]
    assert library.review.queue("telescope").share_accepted is None


def test_the_queue_lowers_what_was_rejected_since_indexing(library, folder):
    library.index(folder)
    best = library.review.record("j0", "tag").labels[0]
    for id in JAZZ_IDS[1:]:
        library.correct(id, reject=[("tag", best.label)])
    rows = library.review.record("j0", "tag").labels
    assert rows[0].label != best.label
    assert all(
        it.is_lowered and it.weight < best.weight / 2 for it in rows if it.label == best.label
    )
    reviewed = library.correct("j0", reviewed=True).meaning.tags
    assert [tag.text for tag in reviewed] == [it.label for it in rows if it.is_shown]


def test_a_change_across_a_result_and_its_undo(any_library, folder):
    library = any_library
    library.index(folder)
    library.correct("j0", accept="article:Jazz")
    library.correct("sun", add="article:Jazz")
    before = labels(library)
    asked = {"reject": "article:Jazz", "add": "staff pick"}
    assert library.review.correct_all("saxophone", **asked, dry_run=True).documents == 8
    assert labels(library) == before

    change = library.review.correct_all("saxophone", **asked)
    assert (change.documents, change.accepted, change.rejected) == (8, 8, 8)
    assert (found(library, article="Jazz"), found(library, tag="staff pick")) == (["sun"], JAZZ_IDS)
    assert library.review.correct_all("saxophone", **asked).id == ""
    later = library.review.correct_all(reject="Staff Pick")
    assert [it.id for it in library.review.bulk_changes()] == [later.id, change.id]
    library.review.undo(later.id)
    library.correct("j1", reject="article:Jazz")
    library.review.undo(change.id)
    assert "j1" not in found(library, article="Jazz")
    library.correct("j1", undo="article:Jazz")
    assert labels(library) == before and library.review.bulk_changes() == []
    with pytest.raises(NotFoundError, match="undone already"):
        library.review.undo(change.id)


def test_a_label_is_added_in_each_language_that_has_it(library, folder):
    library.index(folder)
    assert library.review.correct_all(add="article:Mobile phone").documents == 11
    assert library.get("in/eis.txt").corrections[0].title == "Mobiltelefon"
    with pytest.raises(UsageError, match="Did you mean: Telescope"):
        library.review.correct_all(lang="en", add=["fine", "article:Telesc"])
    assert not found(library, tag="fine")


def test_an_undo_finds_a_moved_file_and_works_after_an_import(library, folder, tmp_path):
    library.index(folder)
    change = library.review.correct_all(lang="de", add="Eis")
    (folder / "eis.txt").rename(folder / "moved.txt")
    library.index(folder)
    library.export(tmp_path / "backup.jsonl")
    (copy := open_library("copy", jobs=1)).import_file(tmp_path / "backup.jsonl")
    assert copy.review.undo(change.id).documents == 1
    copy.index(folder)
    assert not copy.get("in/moved.txt").corrections


def test_a_change_that_fails_midway_says_so_and_can_be_undone(library, folder, monkeypatch):
    library.index(folder)
    before, record, calls = labels(library), Corrections.record, []

    def failing(*arguments):
        calls.append(1)
        if len(calls) == 2:
            raise EngineError("The disk is full.")
        record(*arguments)

    monkeypatch.setattr(deciding, "_AT_ONCE", 4)
    monkeypatch.setattr(Corrections, "record", failing)
    with pytest.raises(EngineError, match="Only the first 4 documents") as raised:
        library.review.correct_all(add="pick")
    library.review.undo(str(raised.value).split('"')[1])
    assert labels(library) == before


class CataloguedPlanets(Planets):
    def catalogued(self, subjects, lang):
        return [label_of(subject.label) for subject in subjects]


def test_a_record_s_own_subjects_are_apart_and_never_decided_on(home_with_wikis, tmp_path):
    rows = [
        {"id": id, "text": f"{SUN} Mars, Mars, Venus, Venus."} for id in ("own", "plain", "late")
    ]
    rows[0]["subjects"] = "Mars"
    library = open_library(schemes=[CataloguedPlanets()], jobs=1)
    library.index(folder := write(tmp_path / "in", {"all.jsonl": rows}))
    record = library.review.record("own")
    assert (record.catalogued, record.labels[0].label) == (["Mars"], "Venus")
    assert "Mars" not in [it.label for it in record.labels if it.scheme == "planets"]
    with pytest.raises(UsageError, match="came with the record"):
        library.correct("own", reject="planets:Mars")
    assert not library.correct("own", accept="planets:Mars").corrections
    assert library.review.correct_all(reject="planets:Mars").documents == 2
    rows[2]["subjects"] = "Mars"
    library.index(write(folder, {"all.jsonl": rows}))
    assert found(library, planets="Mars") == ["late", "own"]
