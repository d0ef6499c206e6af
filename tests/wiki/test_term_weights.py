import numpy as np

from indexer.store.sketches import sketches_of
from indexer.wiki.term_weights import TermWeights, sample_of, telling_words

TEXTS = ["Stars and planets: a star's light", "", "the of", "Real-time jazz, jazz and piano"]


def test_a_text_has_the_same_terms_alone_as_among_others(example_wikis):
    together = TermWeights(TEXTS, "en", example_wikis["en"])
    assert together.by_text.sizes.tolist() == [3, 0, 0, 4]
    for text, span, sketch in zip(
        TEXTS, together.by_text.spans, sketches_of(together), strict=True
    ):
        alone = TermWeights([text], "en", example_wikis["en"])
        assert np.array_equal(alone.weights, together.weights[span])
        assert sketches_of(alone) == [sketch]


def test_a_repeated_word_tells_most():
    assert telling_words("A piano, then pianos and jazz", "en", None, 1) == {"piano", "pianos"}


def test_a_long_text_is_sampled_from_end_to_end():
    sample = sample_of("first " * 500_000 + "last " * 500_000)
    assert len(sample) < 1_100_000
    assert {"first", "last"} <= set(sample.split())
