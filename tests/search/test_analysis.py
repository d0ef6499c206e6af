import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexer.language.search_terms import ANALYSES, index_terms, terms_for, title_key


@pytest.mark.parametrize("analysis", ANALYSES)
@pytest.mark.parametrize(
    "spellings",
    [
        ("Müller", "Mueller", "MÜLLER", "Mu\u0308ller"),
        ("Straße", "Strasse"),
        ("café", "cafe"),
        ("U.S.A.", "USA"),
        ("ﬁnance", "finance"),
    ],
)
def test_spellings_share_a_term(analysis, spellings):
    assert len({terms_for(analysis).of_text(word) for word in spellings}) == 1


def test_english_words_with_ue_stay_apart():
    assert terms_for("en")["due"] != terms_for("en")["du"]


def test_a_text_also_holds_compound_parts_and_names_without_umlauts():
    german = index_terms("Das Klimaschutzgesetz", "de").split()
    assert {terms_for("de")[part] for part in ("Klima", "Schutz", "Gesetze")} <= set(german)
    assert "muller" in index_terms("Müller", "en").split()


def test_title_keys_ignore_typography_but_not_an_exclusion():
    assert title_key("The Who: a history.") == title_key('"the who - a History"')
    assert title_key("Phones, mobile") != title_key("phones -mobile")
    assert title_key("???") != title_key("!!!")


@given(st.text(), st.sampled_from(ANALYSES))
def test_terms_fit_a_servers_tokenizer(text, analysis):
    assert all(len(term) <= 255 for term in index_terms(text * 30, analysis).split())
