import numpy as np
import pytest

from indexer.segments import Segments, Squares
from indexer.wiki.neighbours import LINK_WEIGHTS, direct_links, shared_neighbours
from indexer.wiki.relatedness import related, relatedness_matrix, relations
from tests.wiki.made_up import built


@pytest.fixture
def kb(example_wikis):
    return example_wikis["en"]


def one_set(concepts):
    return Squares(Segments.of_sizes(np.array([len(concepts)])))


def relation_matrices(kb, concepts):
    """Give relatedness and distance, with the rows in the given order."""
    squares, places = one_set(concepts), concepts.argsort().argsort()
    found = relations(kb, np.sort(concepts), squares)
    return [squares.matrices(it)[0][np.ix_(places, places)] for it in found]


def test_the_matrix_is_symmetric_and_bounded(kb):
    concepts = np.array([*range(kb.concept_count - 1, -1, -1), 3])
    scores = relatedness_matrix(kb, concepts)
    distances = relation_matrices(kb, concepts[:-1])[1]
    assert scores.dtype == np.float32
    assert scores.min() >= 0 and scores.max() <= 1
    assert np.allclose(scores, scores.T, atol=1e-6) and (distances == distances.T).all()
    same = concepts[:, None] == concepts
    assert ((scores == 1) == same).all() and ((distances == 0) == same[:-1, :-1]).all()
    assert np.median(scores) < 0.05
    assert relatedness_matrix(kb, np.array([], int)).shape == (0, 0)


def test_a_pair_scores_the_same_in_any_company(kb):
    concepts = np.arange(kb.concept_count)
    whole = relatedness_matrix(kb, concepts)
    few = concepts[::-7]
    assert np.allclose(relatedness_matrix(kb, few), whole[np.ix_(few, few)], atol=1e-5)


def test_links_and_neighbours_agree_with_plain_sets(kb):
    concepts, graph = np.arange(kb.concept_count), kb.categories
    links = np.zeros((len(concepts),) * 2)
    for concept in concepts:
        at = slice(*kb.links.offsets[concept : concept + 2])
        links[concept, kb.links[concept]] = [LINK_WEIGHTS[kind] for kind in kb.link_types[at]]
    assert np.allclose(direct_links(kb, concepts, one_set(concepts)), (links + links.T).ravel())
    around = [
        {
            *kb.links[c],
            *kb.inlinks[c],
            *(-1 - k for k in graph.of_article[c] if graph.is_subject[k]),
        }
        for c in concepts
    ]
    expected = np.array([[bool(a & b) for a in around] for b in around])
    apart = ~np.eye(len(concepts), dtype=bool)
    shared = shared_neighbours(kb, concepts, one_set(concepts)).reshape(apart.shape)
    assert ((shared > 0) == expected)[apart].all()


def test_link_types_and_distances(tmp_path):
    pages = {
        "Start": "Words.\n== More ==\nAlso [[Alpha]].\n== See also ==\n* [[Beta]]",
        **dict.fromkeys(["Alpha", "Beta", "Gamma"], ""),
    }
    kb = built(tmp_path, pages)
    scores, distances = relation_matrices(kb, np.array([*map(kb.concept, pages)]))
    assert scores[0, 2] > scores[0, 1] > scores[0, 3]
    assert distances[1].tolist() == [1, 0, 2, 3]


def test_terms_titles_and_senses(kb):
    assert related(kb, "vaccine", "virus") > 3 * related(kb, "vaccine", "jazz")
    assert related(kb, "Mercury (planet)", "Mars") > 3 * related(kb, "Mercury (element)", "Mars")
    assert related(kb, "Sun", "star") == related(kb, "star", "Sun")
    assert related(kb, "Jazz", "jazz") == 1


@pytest.mark.parametrize("unknown", ["xqzzy", "xqzzy jazz", "", "the", "()"])
def test_the_unknown_is_unrelated(kb, unknown):
    assert related(kb, unknown, "jazz") == 0


def test_a_german_compound_counts_as_its_parts(example_wikis):
    kb = example_wikis["de"]
    assert related(kb, "Planetenteleskop", "Mars") > related(kb, "Planetenteleskop", "Musik") > 0
