import numpy as np
import pytest

from indexer.api import load_vocabulary, tag_text
from indexer.documents.plain import parse_text
from indexer.encoder.reweighing import SUBJECTS, Reweigher
from indexer.encoder.vectors import encode_documents
from tests.needs import EXAMPLES
from tests.store.support import STARS

TEXT = (EXAMPLES / "library/rising-seas.md").read_text("utf-8")


@pytest.mark.parametrize("kind", ["articles", "categories", SUBJECTS])
def test_a_label_that_fits_the_text_rises_and_one_that_does_not_sinks(english, kind):
    vectors = encode_documents(english, [parse_text(STARS)] * 2)
    ranking = [("Astronomy", 0.4), ("Rugby union", 0.4), ("Planet", 0.001)]
    (fitting, other, unlikely), none = Reweigher(english).weights(kind, vectors, [ranking, []])
    assert fitting > 0.4 > other and unlikely == 0.001 and none == []
    if kind == SUBJECTS:
        assert fitting + other == pytest.approx(0.8, abs=0.005)


def test_a_collection_and_its_tag_command_weigh_all_kinds_of_label(library, docs, english):
    def weights(tagging):
        lists = tagging.articles, tagging.categories, tagging.subjects
        return [[label.weight for label in labels] for labels in lists]

    load_vocabulary(EXAMPLES / "vocabulary.ttl", "topics", lang="en")
    library.index(docs, vocabs="topics")
    plain = library.add_text(TEXT, id="seas").tagging
    library.index(encoder=english.name)
    stored = library.get("seas").tagging
    assert stored.tags == plain.tags
    assert {it.title for it in stored.articles} == {it.title for it in plain.articles}
    tagged = weights(tag_text(TEXT, min_weight=0, jobs=1))
    for before, after, again in zip(weights(plain), weights(stored), tagged, strict=True):
        assert before != after == sorted(after, reverse=True)
        assert np.allclose(after, again, atol=0.02)
