import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexer.language.keys import extend_keys
from indexer.language.tokens import TOKEN, base_form, join_tokens, terms
from indexer.language.vocabulary import Vocabulary, name_keys, token_forms


def test_names_with_signs_stay_whole():
    tokens = TOKEN.findall("The U.S. uses C++, C# and AT&T’s 3.5 real-time lines.")
    assert tokens[1:9] == ["U.S.", "uses", "C++", ",", "C#", "and", "AT&T’s", "3.5"]
    assert join_tokens(tokens[9:12]) == "real-time lines"


@given(st.text())
def test_tokens_hold_every_visible_character_in_order(text):
    assert "".join(TOKEN.findall(text)) == "".join(text.split())


@given(st.text(min_size=1).filter(str.strip), st.sampled_from(["en", "de", "ltg"]))
def test_a_name_has_the_keys_that_spotting_computes(name, lang):
    forms = token_forms(TOKEN.findall(name), lang)
    for column, key in zip(("exact", "base"), name_keys(name, lang), strict=True):
        keys = np.zeros(1, np.uint64)
        for word in forms[column]:
            keys = extend_keys(keys, np.array([word]))
        assert int(keys[0]) == key


@pytest.mark.parametrize(
    ("lang", "a", "b"),
    [
        ("en", "Mobile Phones", "mobile phone"),
        ("en", "real-time studies", "real time study"),
        ("en", "Parkinson’s", "Parkinson"),
        ("de", "künstlichen Intelligenz", "Künstliche Intelligenz"),
        ("de", "Häusern", "Haus"),
        ("de", "Ergebnisse", "Ergebnis"),
        ("de", "Mu\u0308hle", "Mühlen"),
    ],
)
def test_inflections_share_a_base_key(lang, a, b):
    assert name_keys(a, lang)[1] == name_keys(b, lang)[1]
    assert name_keys(a, lang)[0] != name_keys(b, lang)[0]


def test_derived_words_keep_their_own_base():
    assert base_form("mining", "en") != base_form("mines", "en")


def test_terms_are_stems_of_content_words():
    assert terms("The 3 studies of computing", "en") == ["studi", "comput"]


@given(st.lists(st.text() | st.text("aB1.-'’ \n\u00a0\u00ad\u0301²"), max_size=4))
def test_scanning_by_chunks_finds_the_same_tokens(texts):
    vocabulary = Vocabulary("en")
    scanned = vocabulary.scan_many(texts)
    for row, text in enumerate(texts):
        assert [vocabulary.forms[number] for number in scanned[row]] == TOKEN.findall(text)
