"""Accepted labels, the reviewed state, and labels that sink because they are often rejected."""

import pytest

from indexer.api import open_library, tag_text
from indexer.errors import UsageError
from indexer.store.lowering import Tally
from tests.store.support import JAZZ, SUN, records, write

ID = "docs/jazz.txt"


def origins(entry, scheme):
    return {label.name: label.origin for label in entry.meaning.of(scheme)}


def weights(labels):
    return {it.title: it.weight for it in labels.articles}


def test_an_accepted_label_outlasts_a_tagging_that_lacks_it(any_library, docs):
    any_library.index(docs)
    before = any_library.get(ID)
    entry = any_library.correct(ID, accept=["article:Jazz", "article:Telescope"], reviewed=True)
    assert origins(entry, "article").items() >= {"Jazz": "accepted", "Telescope": "added"}.items()
    assert entry.changed_at >= entry.reviewed_at > before.changed_at > before.reviewed_at == 0
    any_library.index(write(docs, {"jazz.txt": f"{SUN} Rewritten."}))
    later = any_library.get(ID)
    assert origins(later, "article")["Jazz"] == "accepted"
    assert later.reviewed_at == entry.reviewed_at
    undone = any_library.correct(ID, undo="Jazz", reviewed=False)
    assert "Jazz" not in origins(undone, "article") and not undone.reviewed_at
    assert undone.changed_at > later.changed_at
    with pytest.raises(UsageError, match="has no label"):
        any_library.correct(ID, accept="never there")


def test_the_reviewed_state_follows_its_file_and_is_in_backups(library, docs, tmp_path):
    library.index(docs)
    at = library.correct(ID, reviewed=True).reviewed_at
    (docs / "jazz.txt").rename(docs / "music.txt")
    library.index(docs)
    library.index(write(docs, {"jazz.txt": f"{SUN} Unrelated."}), retag=True)
    library.export(whole := tmp_path / "whole.jsonl")
    (cut := tmp_path / "cut.jsonl").write_text("".join(whole.read_text().splitlines(True)[:-1]))
    for backup in (whole, cut):
        copy = open_library(backup.stem, jobs=1)
        copy.import_file(backup)
        copy.index(retag=True)
        reviewed = {it.id: it.reviewed_at for it in copy.documents() if it.reviewed_at}
        assert reviewed == {"docs/music.txt": at}


def test_one_rejection_or_a_mostly_accepted_label_loses_nothing():
    assert {Tally(*counts).factor(0.9) for counts in ((0, 1), (30, 10), (6, 6))} == {1}
    factors = [Tally(*counts).factor(0.5) for counts in ((0, 2), (10, 30), (0, 10), (0, 34))]
    assert factors == pytest.approx([0.8, 0.56, 0.31, 0.11], abs=0.01)
    # A label of weight 0.2 that is accepted one time in five does as it should.
    assert Tally(5, 20).factor(0.2) == 1 > Tally(5, 20).factor(0.9)


def test_an_often_rejected_label_sinks_until_that_is_undone(any_library, tmp_path):
    library, ids = any_library, [str(n) for n in range(10)]
    folder = write(tmp_path / "in", {"old.jsonl": records(*ids, text=JAZZ)})
    library.index(folder)
    raw = library.tag(JAZZ)
    tag, usual = raw.tags[0].text, weights(raw)["Jazz"]
    labels = [("tag", tag), ("article", "Jazz")]
    library.correct("0", reject=labels)
    assert library.tag(JAZZ) == raw
    for id in ids[1:]:
        library.correct(id, reject=labels)

    library.index(write(folder, {"new.txt": JAZZ}))
    upload = library.add_text(JAZZ)
    for shown in (library.get("in/new.txt").meaning, upload.meaning, tag_text(JAZZ)):
        assert shown.tags[0].text != tag and weights(shown).get("Jazz", 0) < usual / 2
    assert weights(tag_text(JAZZ, min_weight=0))["Jazz"] == pytest.approx(usual * 0.3, abs=0.01)
    assert tag_text(JAZZ, collection="other").tags[0].text == tag

    for id in ids:
        library.correct(id, undo=labels)
    assert library.tag(JAZZ) == raw
    assert library.get(upload.id).meaning.tags[0].text == tag
