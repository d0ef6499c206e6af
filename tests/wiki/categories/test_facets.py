import shutil

import numpy as np
import pytest

from indexer.wiki.categories import adoption, placing
from indexer.wiki.categories.facets import facet_paths
from indexer.wiki.categories.tree import TREE
from indexer.wiki.knowledge_base import KnowledgeBase
from tests.needs import EXAMPLES
from tests.wiki.made_up import build_from


def paths_of(kb, weights, tops=None):
    graph = kb.categories
    likely = tops and np.array([tops.get(graph.title(top), 0.01) for top in graph.tops])
    found = facet_paths(graph, [(graph.find(title), x) for title, x in weights.items()], likely)
    assert [weight for _, weight in found] == sorted((w for _, w in found), reverse=True)
    assert all(0 < weight <= 1 for _, weight in found)
    return [" > ".join(map(graph.title, path)) for path, _ in found]


def test_a_path_leads_from_the_top(example_wikis):
    assert paths_of(example_wikis["en"], {"Mobile phones": 0.9}) == [
        "Technology > Telecommunications > Telephony > Mobile phones"
    ]
    assert paths_of(example_wikis["en"], {}) == []


def test_the_other_labels_choose_between_paths(example_wikis):
    kb = example_wikis["en"]
    with_stars = paths_of(kb, {"Stars": 0.7, "Planets": 0.7, "Spaceflight": 0.5})
    assert "Science > Astronomy > Spaceflight" in with_stars
    assert "Technology > Spaceflight" not in with_stars
    with_radio = paths_of(kb, {"Telecommunications": 0.7, "Internet": 0.7, "Spaceflight": 0.3})
    assert "Technology > Spaceflight" in with_radio
    assert "Science > Astronomy > Spaceflight" not in with_radio


@pytest.mark.parametrize(("weight", "filed"), [(0.1, False), (0.9, True)])
def test_only_a_heavy_label_is_filed_against_the_text(example_wikis, weight, filed):
    paths = paths_of(example_wikis["en"], {"Stars": 1.0, "Vocal music": weight}, {"Science": 0.9})
    assert ("Arts > Music > Vocal music" in paths) == filed


def test_a_likely_top_is_a_path_by_itself(example_wikis):
    kb, tops = example_wikis["en"], {"Science": 0.9, "Arts": 0.5}
    assert paths_of(kb, {}, tops) == ["Science", "Arts"]
    assert paths_of(kb, {"Vocal music": 0.4}, tops) == ["Science", "Arts > Music > Vocal music"]


def test_missing_parents_are_inferred_when_most_are_missing(tmp_path, monkeypatch):
    monkeypatch.setattr(placing, "LARGE_GRAPH", 0)
    kb = build_from(tmp_path / "kb", EXAMPLES / "wiki.xml")
    graph, written = kb.categories, kb.store.ragged("categories.written_parents")
    # Only the edges to the tops stay.
    kept = np.isin(written.values, graph.tops)
    offsets, values = np.append(0, kept.cumsum())[written.offsets], written.values[kept]
    kb.store.save("categories.written_parents", type(written)(offsets, values))
    shutil.rmtree(kb.path / TREE)
    kb = KnowledgeBase(kb.path)
    assert paths_of(kb, {"Music theory": 1.0}) == ["Arts > Music > Music theory"]
    assert paths_of(kb, {"Climate change": 1.0})[0].startswith("Environment > ")


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("American rock singers", {"American", "American rock", "Rock", "Rock singers", "Singers"}),
        ("Rivers of Spain", {"Rivers", "Of Spain"}),
        ("FC Barcelona players", {"FC Barcelona", "Players"}),
    ],
)
def test_a_parent_by_name_is_no_place_and_no_piece_of_a_proper_name(title, names):
    assert set(adoption._shorter_names(title)) == names
