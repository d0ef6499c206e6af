"""Withdrawals and corrections follow a document to its copies and edited versions, and no other."""

import base64
import io
import json
import random
import shutil
from contextlib import suppress
from itertools import count

import pytest

from indexer.api import Document, open_library
from indexer.errors import NotFoundError
from indexer.store.fingerprints import HashedText
from indexer.store.ledger import Holding
from tests.needs import EXAMPLES
from tests.store.faults import Killed, at_write
from tests.store.support import JAZZ, SUN, counts, found, ids, start, write

TEXTS = [path.read_text() for path in sorted((EXAMPLES / "library").iterdir())]
SECRET, OTHER, THIRD = TEXTS[:3]
LINE = "\n\nA line that somebody added later.\n"
ID = "docs/a.txt"


def reworded(text, every):
    return " ".join("changed" if n % every == 3 else x for n, x in enumerate(text.split(" ")))


def letter(number):
    dice = random.Random(number)
    name, amount = "".join(dice.sample("abcdefghiklmnop", 7)), dice.randrange(10**6)
    return f"Dear {name},\n\n{SECRET}\n\nYou owe {amount} for order {number}."


def questions(report):
    return [(it.id, it.resembles, it.about) for it in report.questions]


@pytest.fixture
def library():
    """With no knowledge base, which is quicker."""
    return open_library(jobs=1)


@pytest.fixture
def docs(tmp_path):
    return write(tmp_path / "docs", {"a.txt": SECRET, "b.txt": OTHER, "c.txt": THIRD})


def rename(docs, text, name="new.txt"):
    (docs / "a.txt").unlink()
    return write(docs, {name: text})


@pytest.mark.parametrize("erase", [False, True])
@pytest.mark.parametrize(
    "text", [SECRET + LINE, reworded(SECRET, 50), SECRET.upper()], ids=["line", "words", "case"]
)
def test_a_withdrawal_follows_a_renamed_and_edited_file(library, docs, text, erase):
    library.index(docs)
    library.correct(ID, add="mine")
    library.remove(ID, erase=erase)
    rename(docs, text)
    for _ in range(2):
        report = library.index(docs)
        assert (counts(report), report.ok) == ({"withdrawn": 1, "unchanged": 2}, True)
    library.restore(ID)
    library.index(docs)
    assert found(library, tag="mine") == ["docs/new.txt"]
    assert library.get("docs/new.txt").document.text.split()[-1] == text.split()[-1]


def test_copies_stay_out_in_any_format_and_come_back_with_the_original(any_library, docs):
    library = any_library
    library.index(docs)
    library.correct(ID, add="mine")
    library.remove(ID)
    page = "<html><body>" + "".join(f"<p>{it}</p>" for it in SECRET.split("\n\n"))
    copies = {"copy.txt": SECRET, "longer.txt": SECRET + LINE, "page.html": page}
    assert counts(library.index(write(docs, copies))) == {"withdrawn": 4, "unchanged": 2}
    assert library.status().withdrawn == [ID]
    assert library.restore("docs/copy.txt") is None
    assert counts(library.index(docs)) == {"added": 1, "withdrawn": 3, "unchanged": 2}
    assert library.restore(ID).id == ID
    assert library.index(docs).documents == 6
    assert {ID, "docs/page.html"} <= set(found(library, tag="mine"))


def test_a_restored_file_comes_back_though_its_twin_stays_withdrawn(library, docs):
    library.index(write(docs, {"twin.txt": SECRET}))
    for id in (ID, "docs/twin.txt"):
        library.remove(id, erase=True)
    library.restore(ID)
    assert counts(library.index(docs)) == {"added": 1, "withdrawn": 1, "unchanged": 2}


def test_it_follows_the_drift_of_a_withdrawn_file_and_into_another_file(library, docs):
    library.index(docs)
    library.remove(ID)
    library.index(write(docs, {"a.txt": TEXTS[3]}))
    library.index(write(docs, {"b.txt": SECRET + LINE, "new.txt": TEXTS[3] + LINE}))
    assert ids(library) == ["docs/c.txt"]


@pytest.mark.parametrize("same", [False, True])
def test_an_uncertain_file_is_held_back_until_a_person_says(library, docs, same):
    library.index(docs)
    library.remove(ID)
    rename(docs, reworded(SECRET, 10))
    asked = [("docs/new.txt", ID, "withdrawal")]
    for _ in range(2):
        report = library.index(docs, confirm=True)
        assert (report.ok, report.documents, questions(report)) == (False, 2, asked)
    assert questions(library.status()) == asked
    library.resolve("docs/new.txt", same=same)
    report = library.index(docs)
    assert (report.ok, report.documents, report.questions) == (True, 2 if same else 3, [])
    with pytest.raises(NotFoundError):
        library.resolve("docs/new.txt", same=same)


def test_a_question_goes_with_its_file_or_its_likeness(library, docs):
    library.index(docs)
    library.remove(ID)
    library.index(write(docs, {"x.txt": reworded(SECRET, 10), "y.txt": reworded(SECRET, 11)}))
    (docs / "x.txt").unlink()
    report = library.index(write(docs, {"y.txt": TEXTS[3]}))
    assert (report.ok, report.added, library.status().questions) == (True, 1, [])


def test_the_command_line_asks_and_takes_the_answer(library, docs):
    library.index(docs)
    library.remove(ID)
    run = start("index", rename(docs, reworded(SECRET, 10)))
    assert "indexer resolve docs/new.txt --same" in run.communicate()[1] and run.returncode == 1
    assert (
        "brings docs/new.txt in" in start("resolve", "docs/new.txt", "--different").communicate()[0]
    )
    assert library.index(docs).added == 1


@pytest.mark.parametrize("is_deleted", [False, True])
def test_letters_from_one_template_are_not_taken_for_each_other(library, tmp_path, is_deleted):
    docs = write(tmp_path / "docs", {f"{n}.txt": letter(n) for n in range(8)})
    library.index(docs)
    library.remove("docs/0.txt")
    library.correct("docs/1.txt", add="mine")
    for name in ("0.txt", "1.txt") if is_deleted else ():
        (docs / name).unlink()
    report = library.index(write(docs, {f"{n}.txt": letter(n) for n in range(8, 20)}))
    assert (report.added, report.questions) == (12, [])
    assert found(library, tag="mine") == ([] if is_deleted else ["docs/1.txt"])
    report = library.index(write(docs, {"x.txt": letter(0) + LINE, "y.txt": letter(1) + LINE}))
    assert (report.added, report.questions) == (1, [])
    assert "docs/y.txt" in found(library, tag="mine")


def test_corrections_follow_a_renamed_and_edited_file_and_a_copy(any_library, docs):
    library = any_library
    library.index(docs)
    library.correct(ID, add="mine")
    library.index(rename(docs, reworded(SECRET, 50)))
    assert found(library, tag="mine") == ["docs/new.txt"]
    shutil.copy(docs / "new.txt", docs / "copy.txt")
    library.index(write(docs, {"a.txt": TEXTS[3]}))
    assert found(library, tag="mine") == ["docs/copy.txt", "docs/new.txt"]


@pytest.mark.parametrize("same", [False, True])
def test_uncertain_corrections_wait_for_an_answer(library, docs, same):
    library.index(docs)
    library.correct(ID, add="mine")
    (docs / "a.txt").unlink()
    library.index(docs)
    report = library.index(write(docs, {"new.txt": reworded(SECRET, 10)}))
    assert (report.ok, questions(report)) == (True, [("docs/new.txt", ID, "corrections")])
    assert not found(library, tag="mine")
    library.resolve("docs/new.txt", same=same)
    assert not library.index(docs).questions
    assert found(library, tag="mine") == ["docs/new.txt"] * same


ROWS = [
    {"title": "Power from the sun", "text": f"{SUN} {OTHER[:300]}", "year": 2001},
    {"title": "A short history of jazz", "text": JAZZ, "year": 2002},
    {"title": "Annual report", "year": 2019},
    {"title": "Introduction to physics", "year": 1990},
]


def id_of(library, row):
    documents = (entry.document for entry in library.documents())
    return next(it.id for it in documents if (it.title, it.year) == (row["title"], row["year"]))


@pytest.mark.parametrize("number", [0, 1])
@pytest.mark.parametrize("edit", ["text", "title", "year", "id"])
def test_both_follow_an_edited_record_with_no_id(library, tmp_path, number, edit):
    data = write(tmp_path / "data", {"a.jsonl": ROWS})
    library.index(data)
    library.remove(id_of(library, ROWS[number]))
    library.correct(id_of(library, ROWS[1 - number]), add="mine")
    rows = [
        row | {edit: 2010 if edit == "year" else f"{row.get(edit, n)} two"}
        for n, row in enumerate(ROWS[:2])
    ]
    report = library.index(write(data, {"a.jsonl": [*rows, *ROWS[2:]]}))
    assert counts(report) == {"added": 1, "removed": 1, "withdrawn": 1, "unchanged": 2}
    assert (report.ok, found(library, tag="mine")) == (True, [id_of(library, rows[1 - number])])


def test_a_record_whose_text_is_rewritten_is_held_back(library, tmp_path):
    library.index(data := write(tmp_path / "data", {"a.jsonl": ROWS}))
    library.remove(id_of(library, ROWS[0]))
    report = library.index(write(data, {"a.jsonl": [ROWS[0] | {"text": THIRD}, *ROWS[1:]]}))
    assert (report.documents, len(report.questions)) == (3, 1)


@pytest.mark.parametrize(
    ("old", "new", "is_held"),
    [
        ("Glaciars", "Glaciers", True),
        ("Polar galciers today", "Polar glaciers today", True),
        ("Glacier melt", "Glaciermelt", True),
        ("Gletscherkunde", "Gletscherkunde: eine Einführung für das Studium", True),
        ("Polar glaciers", "Polar sea glaciers", True),
        ("Polar glaciers", "Alpine glaciers", False),
        ("Yearbook 2018", "Yearbook 2019", False),
    ],
)
def test_a_short_title_with_one_edit_is_held_back(library, tmp_path, old, new, is_held):
    row = {"title": old, "year": 1999}
    library.index(data := write(tmp_path / "data", {"a.jsonl": [row, *ROWS]}))
    library.remove(id_of(library, row))
    report = library.index(write(data, {"a.jsonl": [row | {"title": new}, *ROWS]}))
    assert (report.added, len(report.questions)) == ((0, 1) if is_held else (1, 0))


def test_short_records_that_differ_in_little_are_different(library, tmp_path):
    library.index(data := write(tmp_path / "data", {"a.jsonl": ROWS}))
    library.remove(id_of(library, ROWS[2]))
    library.correct(id_of(library, ROWS[3]), add="mine")
    titles = [
        "Annual report",
        "Annual report 2",
        "Introduction to physics 2",
        "Introduction to art",
    ]
    more = [{"title": title, "year": 2020} for title in titles]
    report = library.index(write(data, {"a.jsonl": [*more, *ROWS]}))
    assert (report.added, report.questions, len(found(library, tag="mine"))) == (4, [], 1)


def test_a_record_that_left_long_ago_is_not_taken_for_a_new_one(library, tmp_path):
    def volume(number):
        return {
            "title": f"Proceedings of the tenth conference on solar power, in Oslo, part {number}"
        }

    library.index(data := write(tmp_path / "data", {"a.jsonl": [volume(1), *ROWS]}))
    library.remove(next(it.id for it in library.documents() if "Oslo" in it.document.title))
    library.index(write(data, {"a.jsonl": ROWS}))
    report = library.index(write(data, {"a.jsonl": [volume(2), *ROWS]}))
    assert (report.added, report.questions) == (1, [])


def test_a_backup_carries_it_all_but_no_erased_text(library, docs, tmp_path):
    library.index(docs)
    library.remove(ID, erase=True)
    library.correct("docs/b.txt", add="mine")
    (docs / "b.txt").unlink()
    library.index(docs)
    library.export(out := io.BytesIO())
    (withdrawal,) = json.loads(out.getvalue().splitlines()[-1])["end"]["withdrawn"]
    stored = json.dumps(withdrawal).encode() + base64.b64decode(withdrawal[4][0][-1])
    assert not [word for word in SECRET.split() if len(word) > 8 and word.encode() in stored]
    restored = open_library("restored", jobs=1)
    restored.import_file(write(tmp_path, {"backup.jsonl": out.getvalue()}) / "backup.jsonl")
    restored.index(write(rename(docs, SECRET + LINE), {"back.txt": OTHER + LINE}))
    assert (ids(restored), found(restored, tag="mine")) == (
        ["docs/back.txt", "docs/c.txt"],
        ["docs/back.txt"],
    )


def test_a_kill_at_any_write_publishes_nothing_and_detaches_nothing(library, docs, tmp_path):
    library.index(docs)
    library.remove(ID)
    library.correct("docs/b.txt", add="mine")
    (docs / "b.txt").unlink()
    write(rename(docs, SECRET + LINE), {"moved.txt": OTHER + LINE})
    saved = shutil.copytree(engine := tmp_path / "home/engine", tmp_path / "saved")
    for number in count():
        shutil.rmtree(engine)
        shutil.copytree(saved, engine)
        with suppress(Killed), at_write(number):
            library.index(docs)
            break
        assert "docs/new.txt" not in ids(library)
        assert library.index(docs).ok
        assert ids(library) == ["docs/c.txt", "docs/moved.txt"]
        assert found(library, tag="mine") == ["docs/moved.txt"], number
    assert number > 5


def test_stored_fingerprints_stay_valid():
    holding = Holding("", "file", "", "", "")
    taken = [HashedText(Document(text=text), holding).fingerprint() for text in (JAZZ, JAZZ * 5)]
    assert [(it.digest, it.hashes[:2].tolist()) for it in taken] == [
        ("3025becc76e59e0a", [10033, 30294]),
        ("efcffabb5cc14326", [1882540, 2232258]),
    ]
