"""A document's broad field rests on its text, not only on the categories that it shows."""

import pytest

from indexer.documents.plain import parse_text
from indexer.labels.label import Correction
from indexer.labels.schemes import Schemes
from indexer.labels.wikipedia import WikiSet
from indexer.store.entry import Entry
from indexer.tagging.result import Tagging, WikiLabel
from tests.needs import EXAMPLES

STARS = (EXAMPLES / "library/lives-of-stars.txt").read_text("utf-8")
JAZZ = (EXAMPLES / "library/listening-to-jazz.md").read_text("utf-8")


@pytest.fixture
def schemes(example_wikis):
    return Schemes(WikiSet(["en"], example_wikis.get))


def entry_of(schemes, text, categories=(), corrections=(), cut=0.5):
    find = schemes.categories.find
    labels = [WikiLabel(title, "", x, find(title, "en").wikidata) for title, x in categories]
    tagging = Tagging("a", "en", "", "wiki", categories=labels)
    entry = Entry(parse_text(text), tagging, corrections=list(corrections))
    entry.relabel(schemes, cut)
    return entry


def paths(entry):
    return entry.describe()["category_paths"]


@pytest.mark.parametrize(
    ("text", "expected"), [(STARS, [["Science"]]), (JAZZ, [["Arts"]]), ("Xyzzy plugh.", [])]
)
def test_the_text_alone_gives_a_field_or_none(schemes, text, expected):
    assert paths(entry_of(schemes, text)) == expected


def test_a_category_under_the_cut_enters_no_path(schemes):
    assert paths(entry_of(schemes, STARS, [("Planets", 0.2)])) == [["Science"]]


def test_a_higher_cut_keeps_the_field(schemes):
    entry = entry_of(schemes, STARS, [("Stars", 0.6)])
    assert paths(entry) == [["Science", "Astronomy", "Stars"]]
    entry.recut(schemes, 0.9)
    assert paths(entry) == [["Science"]]


def test_a_rejected_field_is_gone(schemes):
    rejection = Correction("category", "reject", "Science")
    assert paths(entry_of(schemes, STARS, corrections=[rejection])) == []
