import pytest
import Stemmer
from hypothesis import given
from hypothesis import strategies as st

from indexer.language.search_terms import ANALYSES, analysis_of, terms_for, title_key
from indexer.language.text_terms import text_terms
from indexer.language.tokens import WORD
from indexer.store.identifiers import identifier_key


@pytest.mark.parametrize("analysis", ["en", "de", "neutral"])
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


@pytest.mark.parametrize(
    ("lang", "pairs"),
    [
        ("en", "child:children woman:women chairman:chairmen mouse:mice bias:biased"),
        ("en", "diagnosis:diagnoses thesis:theses stimulus:stimuli surplus:surpluses"),
        ("de", "Thema:Themen Auto:Autos Ministerium:Ministerien Museum:Museen Virus:Viren"),
        ("de", "Prinzip:Prinzipien Risiko:Risiken Akku:Akkus Chip:Chips Algorithmus:Algorithmen"),
        ("de", "Preis:Preise Haus:Häuser Zeitraum:Zeiträume Partei:Parteien Praxis:Praxen"),
        ("fr", "cheval:chevaux général:générales"),
        ("ru", "книга:книги"),
        ("nb", "bil:bilene"),
        ("fi", "talo:talossa"),
    ],
)
def test_inflections_share_a_term(lang, pairs):
    terms = terms_for(analysis_of(lang))
    assert [x for x in pairs.split() if len({terms[word] for word in x.split(":")}) > 1] == []


def test_short_words_keep_their_endings():
    assert terms_for("en")["thesis"] != terms_for("en")["these"]
    assert terms_for("de")["Roma"] != terms_for("de")["Rom"]


def test_every_language_of_snowball_is_stemmed():
    assert all(Stemmer.Stemmer(analysis) for analysis in ANALYSES[:-1])
    assert len(ANALYSES[:-1]) >= len({x for x in Stemmer.algorithms() if "porter" not in x})


@pytest.mark.parametrize(
    ("analysis", "text", "words"),
    [
        ("de", "Klimaschutzgesetz", "Klima Schutz Gesetze Klimaschutz Schutzgesetz"),
        ("de", "Arbeitsmarktpolitik, Schulbuchverlag", "Arbeitsmarkt Schule Schulbuch"),
        ("en", "Müller's e-mail from København to Łódź", "Muller email Kobenhavn Lodz"),
        ("fr", "générales", "generales"),
    ],
)
def test_a_text_also_holds_parts_and_plainer_spellings(analysis, text, words):
    held = text_terms(text, analysis).terms.split()
    assert [word for word in words.split() if terms_for(analysis)[word] not in held] == []


@given(st.text(), st.sampled_from(["en", "de", "tr"]))
def test_a_text_has_the_terms_of_its_words_in_order(text, analysis):
    expected = terms_for(analysis).of_words(WORD.findall(text))
    assert text_terms(text, analysis).in_order.split() == expected.split()


@pytest.mark.parametrize(
    "spellings",
    [
        ("9780306406157", "978-0-306-40615-7", "ISBN 0-306-40615-2", "isbn:0306406152"),
        ("10.1000/Ab", "doi:10.1000/ab", "https://doi.org/10.1000/AB"),
    ],
)
def test_an_identifier_has_one_key(spellings):
    assert len(set(map(identifier_key, spellings))) == 1
    assert identifier_key(spellings[0]) != identifier_key(spellings[0] + "1")


def test_title_keys_ignore_typography_but_not_an_exclusion():
    assert title_key("The Who: a history.") == title_key('"the who - a History"')
    assert title_key("Phones, mobile") != title_key("phones -mobile")
    assert title_key("???") != title_key("!!!")


@given(st.text(), st.sampled_from(ANALYSES))
def test_terms_fit_a_servers_tokenizer(text, analysis):
    assert all(len(term) <= 250 for term in " ".join(text_terms(text * 30, analysis)).split())
