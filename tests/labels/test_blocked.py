"""A blocked branch of categories is on no facet path, wherever the path enters it."""

import pytest

from indexer.documents.plain import parse_text
from indexer.labels import wikipedia
from indexer.labels.label import Correction
from indexer.labels.schemes import Schemes
from indexer.store.entry import Entry
from indexer.tagging.result import Tagging, WikiLabel

ADDED = Correction("category", "add", "Music")


@pytest.mark.parametrize(
    ("path", "corrections", "expected"),
    [
        (["Arts"], [], []),
        (["Music"], [], []),  # as a top that lies under another, and that only the text chose
        (["Music", "Astronomy"], [], [["Other", "Astronomy"]]),
        (["Science", "Music", "Astronomy"], [], [["Science", "Astronomy"]]),
        (["Science", "Astronomy"], [], [["Science", "Astronomy"]]),
        (["Arts", "Music"], [ADDED], [["Other", "Music"]]),
    ],
)
def test_a_blocked_branch_is_on_no_path(example_wikis, monkeypatch, path, corrections, expected):
    kb = example_wikis["en"]
    numbers = tuple(map(kb.categories.find, path))
    monkeypatch.setattr(wikipedia, "facet_paths", lambda *_: [(numbers, 1.0)])
    tagging = Tagging("band", "en", "", categories=[WikiLabel(path[-1], "", 0.9)])

    def paths(blocked):
        entry = Entry(parse_text("The band plays."), tagging, corrections=corrections)
        entry.relabel(Schemes(wikipedia.WikiSet(["en"], example_wikis.get), (), blocked), None)
        return entry.describe()["category_paths"]

    assert paths(()) == [path]
    assert paths(("Arts", "Unknown")) == expected
