from contextlib import closing, nullcontext
from itertools import chain
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexer.arrays import Ragged
from indexer.engine.opening import open_engine
from indexer.engine.queries import Terms
from indexer.language.keys import word_key
from indexer.language.tokens import terms
from indexer.wiki.section_terms import append_packed
from indexer.wiki.sections import SectionSearch, section_index
from indexer.wiki.store import Store, offsets_of
from tests.servers import own_prefix


@pytest.fixture(params=["embedded", "server"])
def engine(request, tmp_path):
    on_server = request.param == "server"
    with (
        own_prefix(request.getfixturevalue("server_url")) if on_server else nullcontext(),
        closing(open_engine(tmp_path)) as engine,
    ):
        yield engine


def query(kb, text):
    keys = np.array([word_key(term) for term in terms(text, kb.lang)], np.uint64)
    return kb.terms.find(keys), np.ones(len(keys), np.float32)


def test_sections_load_on_first_use_and_again_once_dropped(example_wikis, engine):
    kb = example_wikis["en"]
    search, index = SectionSearch(kb, engine), section_index(engine, kb.content_hash)
    for _ in range(2):
        jazz, nothing, virus = search.candidates(
            [query(kb, text) for text in ("jazz improvisation", "", "computer virus")], 10
        )
        assert "Jazz" in map(kb.title, jazz[:3])
        assert "Computer virus" in map(kb.title, virus[:3])
        assert len(nothing) == 0
        assert len(set(jazz)) == len(jazz) <= 10
        index.drop()


def test_each_section_is_one_record(example_wikis, engine):
    kb = example_wikis["en"]
    SectionSearch(kb, engine).load()
    jazz = kb.concept("Jazz")
    tokens = list(map(str, kb.article_terms[jazz]))
    asked = Terms("terms", tokens, [1.0] * len(tokens))
    (hits,) = section_index(engine, kb.content_hash).top_numbers([asked], "article", 500)
    assert hits.count(jazz) == (kb.store.array("section_concepts") == jazz).sum() > 1


POSTINGS = st.dictionaries(st.integers(0, 2**31 - 1) | st.integers(0, 11), st.integers(1, 255))


@given(st.lists(st.lists(POSTINGS, max_size=3), min_size=1, max_size=2))
def test_packed_sections_come_back_as_records(tmp_path_factory, blocks):
    store, sections = Store(tmp_path_factory.mktemp("packed")), list(chain(*blocks))
    store.save("section_concepts", np.arange(len(sections)))
    for block in blocks:
        terms, counts = (
            np.array([*chain(*map(of, block))], int) for of in (dict.keys, dict.values)
        )
        append_packed(store, Ragged(offsets_of(np.array([*map(len, block)], int)), terms), counts)
    search = SectionSearch(SimpleNamespace(store=store, content_hash="0"), Mock())
    assert list(search._records()) == [
        {"article": number, "terms": " ".join(str(t) for t in it for _ in range(min(it[t], 12)))}
        for number, it in enumerate(sections)
    ]
