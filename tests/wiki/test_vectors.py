import numpy as np

from indexer.wiki import vectors_building
from indexer.wiki.vectors_building import NameTerms
from tests.needs import EXAMPLES
from tests.wiki.made_up import build_from, built


def vector_of(kb, text):
    terms = NameTerms(kb)([text]).values
    return kb.term_vectors.direction(np.append(terms, [-1]), np.append(kb.terms.idf[terms], [9.0]))


def test_texts_concepts_and_categories_share_one_space(example_wikis):
    kb = example_wikis["en"]
    vector = vector_of(kb, "antibodies and vaccines against infection")
    graph = kb.categories
    nearest = (graph.vectors.rows(np.arange(graph.count)) @ vector).argmax()
    assert graph.title(nearest) == "Immunology"
    article = (kb.concept_vectors.rows(np.arange(kb.concept_count)) @ vector).argmax()
    assert nearest in graph.of_article[article]
    assert not vector_of(kb, "xqzzy").any()


def test_a_page_without_text_is_placed_by_its_links(tmp_path):
    pages = {
        "Cat": "Whiskers, fur and paws. [[Xq]]",
        "Lion": "Fur, paws and a mane.",
        "Oboe": "Reeds, keys and melody. [[Zq]]",
        "Flute": "Keys, melody and breath.",
        "Xq": "",
        "Zq": "",
    }
    kb = built(tmp_path, pages)
    lion, flute, first, second = kb.concept_vectors.rows([*map(kb.concept, pages)])[[1, 3, 4, 5]]
    assert first @ lion > first @ flute
    assert second @ flute > second @ lion


def test_blocks_do_not_change_the_vectors(example_wikis, tmp_path, monkeypatch):
    monkeypatch.setattr(vectors_building, "BLOCK", 37)
    whole, parts = example_wikis["en"], build_from(tmp_path / "kb", EXAMPLES / "wiki.xml")
    concepts = np.arange(whole.concept_count)
    assert np.allclose(
        whole.concept_vectors.rows(concepts), parts.concept_vectors.rows(concepts), atol=0.02
    )


def test_articles_outside_the_sample_are_folded_in(tmp_path, monkeypatch):
    monkeypatch.setattr(vectors_building, "SAMPLE_ARTICLES", 60)
    monkeypatch.setattr(vectors_building, "MAX_TERMS", 1000)
    kb = build_from(tmp_path / "kb", EXAMPLES / "wiki.xml")
    graph = kb.categories
    music, stars = (
        kb.concept_vectors.rows(graph.members[graph.find(title)])
        for title in ("Music theory", "Stars")
    )
    assert (music @ music.T).min() > (music @ stars.T).max()
    assert not kb.term_vectors.rows(np.arange(len(kb.terms))).any(axis=1).all()
