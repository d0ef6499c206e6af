import numpy as np

from indexer.search.ranking import EXACT_BONUS, Candidates, ranked_places, rescored
from indexer.store.sketches import similarities, sketch_columns, sketches_of
from indexer.wiki.term_weights import TermWeights

ICE = "glacier melt ice snow valley"
TEXTS = [ICE, ICE + " lake", "piano jazz", "planet orbit", "virus cell", "bank loan", ICE + " rock"]


def columns_of(texts):
    rows = [sketch_columns(it).values() for it in sketches_of(TermWeights(texts, "en", None))]
    return list(zip(*rows, strict=True))


def test_sketches_give_the_cosine_of_the_texts():
    cosines = similarities(columns_of(["glaciers melt", "the glacier grows", "piano", ""]))
    shared, own = np.log(4.4 / 2), np.log(4.4 / 1)
    assert np.allclose(cosines[0], [0, shared / (shared + own), 0, 0])


def test_a_hit_like_the_best_ones_rises_and_none_falls_below_its_own_score():
    scores = [10, 9, 6, 5.8, 5.6, 5.4, 5.2]
    new = rescored(scores, columns_of(TEXTS))
    assert set(np.argsort(-new).tolist()[:3]) == {0, 1, 6}
    assert (new >= scores).all()


def test_a_title_stays_first():
    assert (
        rescored([EXACT_BONUS + 1, 9, 9, 9, 9, 9, 9], columns_of(["x", *[ICE] * 6])).argmax() == 0
    )


def test_near_misses_follow_the_full_matches_whatever_they_score():
    places = ranked_places(Candidates([1, 2], [3.0, 2.0]), Candidates([3], [9.0]))
    assert [(x.key, x.partial) for x in places] == [(1, False), (2, False), (3, True)]
