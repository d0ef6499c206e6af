import numpy as np

from indexer.documents.plain import parse_text
from indexer.tagging.text.themes import theme_starts
from tests.tagging.texts import example, texts


def test_a_change_of_vocabulary_starts_a_theme():
    random = np.random.default_rng(0)
    first, second = random.integers(1, 80, 300), random.integers(70, 150, 500)
    idf = np.ones(150)
    assert theme_starts(second, idf) == []
    [start] = theme_starts(np.concatenate([first, second]), idf)
    assert abs(start - 300) < 15


def test_the_second_of_two_joined_texts_gets_its_tags(tagger):
    joined = parse_text(f"{example('rising-seas').text}\n\n{example('lives-of-stars').text}")
    assert {"climate change", "neutron star"} <= set(texts(tagger.tag(joined).tags[:10]))
