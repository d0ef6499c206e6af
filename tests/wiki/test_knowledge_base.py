import json
import pickle
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexer.arrays import find_sorted
from indexer.errors import FormatVersionError, IndexerError
from indexer.language.keys import MAX_NAME_TOKENS
from indexer.language.vocabulary import Vocabulary, name_keys
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.spotting import find_names
from indexer.wiki.store import Store, Strings
from indexer.wiki.tables import KeyTable, find_keys
from indexer.wiki.titles import alphabetical_order, starting_with


@pytest.fixture
def copy(example_wikis, tmp_path):
    return shutil.copytree(example_wikis["en"].path, tmp_path / "copy")


def test_titles_addresses_and_completions(example_wikis):
    kb = example_wikis["en"]
    phone = kb.concept("mobile_phone")
    assert kb.url(phone) == "https://en.example.org/wiki/Mobile_phone"
    assert phone in kb.complete("MOBILE P")
    assert kb.complete("mobile phone", 1) == [phone]
    counts = kb.inlink_counts[kb.complete("s", 5)].tolist()
    assert counts == sorted(counts, reverse=True) and len(counts) == 5
    for odd in ("zzz", "\ud800", "x" * 99):
        assert (kb.concept(odd), kb.complete(odd), kb.concept_by_wikidata(odd)) == (None, [], None)


def test_workers_are_sent_the_path_only(example_wikis):
    kb = example_wikis["en"]
    kb.senses("Java")
    assert len(sent := pickle.dumps(kb)) < 1000
    assert pickle.loads(sent).senses("Java") == kb.senses("Java")


def test_an_unknown_format_is_refused_with_the_step_to_take(copy):
    manifest = copy / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 99}))
    with pytest.raises(FormatVersionError, match=r"format 99.*indexer wiki build"):
        KnowledgeBase(copy)


def test_a_damaged_table_is_named(copy):
    table = copy / "titles.values.npy"
    table.write_bytes(table.read_bytes()[:-10])
    with pytest.raises(IndexerError, match=r"titles\.values\.npy is missing or damaged"):
        KnowledgeBase(copy).title(0)


WORDS = ["mobile", "Mobile", "phones", "phone", "climate", "change", "solar", "System", "the", ","]


@given(st.lists(st.sampled_from(WORDS), max_size=30))
def test_spotting_equals_trying_every_phrase(example_wikis, words):
    kb, vocabulary = example_wikis["en"], Vocabulary("en")
    expected = []
    for length in range(1, MAX_NAME_TOKENS + 1):
        for start in range(len(words) - length + 1):
            keys = np.array(name_keys(" ".join(words[start : start + length]), "en"), np.uint64)
            if (base := kb.base_names.find(keys)[1]) >= 0:
                expected.append((start, length, kb.exact_names.find(keys)[0], base))
    numbers = vocabulary.number(words)
    assert list(zip(*find_names(kb, vocabulary.table[numbers]), strict=True)) == expected


def test_many_keys_are_found_as_few_are():
    chance = np.random.default_rng(0)
    known = np.unique(chance.integers(0, 2**64, 500, np.uint64))
    keys = chance.choice(known, 20_000) ^ chance.integers(0, 2, 20_000, np.uint64)
    assert (find_keys(known, keys) == find_sorted(known, keys)).all()


@pytest.mark.parametrize(("count", "top"), [(0, 1), (1, 2**64), (200_000, 2**64), (5000, 2**50)])
def test_buckets_find_what_a_plain_search_finds(tmp_path, count, top):
    chance, store = np.random.default_rng(0), Store(tmp_path)
    known = np.unique(chance.integers(0, top, count, np.uint64))
    store.save("names.keys", known)
    ends = np.array([0, 2**64 - 1], np.uint64)
    keys = np.concatenate([known[::-1], known ^ np.uint64(1), ends.repeat(500)])
    table, expected = KeyTable(store, "names"), find_sorted(known, keys)
    assert (table.find(keys) == expected).all()
    assert list(map(table.row, keys[::50].tolist())) == expected[::50].tolist()


TITLES = st.tuples(st.sampled_from(["", "a" * 22]), st.text("aAbßé", max_size=4)).map("".join)


@given(st.lists(TITLES), TITLES)
def test_prefix_search_equals_a_scan(titles, prefix):
    strings = Strings.of(titles)
    found = starting_with(strings, alphabetical_order(strings), prefix)
    expected = [title for title in titles if title.casefold().startswith(prefix.casefold())]
    assert sorted(strings.take(found)) == sorted(expected)
