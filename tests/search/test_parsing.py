import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.language.tokens import WORD
from indexer.search.parsing import MAX_CHARACTERS, parse_query

AWKWARD = st.lists(
    st.sampled_from([*'"“”„«»-- \t\n\0\\*:()+\ud800é气', "word", "AND", "3.5", "U.S."])
).map("".join)


@pytest.mark.parametrize(
    ("query", "words", "phrases", "excluded"),
    [
        ("solar power", ["solar", "power"], [], []),
        ('cheap "solar power" -wind', ["cheap"], [("solar", "power")], [("wind",)]),
        ("„saurer Regen“ -“acid rain”", [], [("saurer", "Regen")], [("acid", "rain")]),
        ("e-mail -off-shore", ["e", "mail"], [], [("off", "shore")]),
        ("cold - very -5 degrees", ["cold", "very", "5", "degrees"], [], []),
        ('a 12" record', ["a", "12", "record"], [], []),
        ('"" -"" Kli\xadma', ["Klima"], [], []),
    ],
)
def test_operators(query, words, phrases, excluded):
    parsed = parse_query(query)
    assert [list(x) for x in (parsed.words, parsed.phrases, parsed.excluded)] == [
        words,
        phrases,
        excluded,
    ]


def test_what_is_excluded_names_no_concept():
    assert WORD.findall(parse_query('jazz -"free jazz" -piano').wanted_text) == ["jazz"]


def test_plain_language_and_pasted_pages_have_no_operators():
    assert parse_query('"a b" -c', operators=False).words == ("a", "b", "c")
    page = parse_query('She said "no" -and left. ' * 40)
    assert not page.phrases and not page.excluded and len(page.words) == 200


@settings(max_examples=500)
@given(st.text() | AWKWARD)
def test_any_string_parses_into_words_that_an_engine_can_take(query):
    parsed = parse_query(query)
    assert parsed.text.encode() is not None and "\0" not in parsed.text
    assert all(parsed.phrases) and all(parsed.excluded)
    kept = [*parsed.words, *(x for words in (*parsed.phrases, *parsed.excluded) for x in words)]
    assert sorted(kept) == sorted(WORD.findall(parsed.text))


def test_only_the_beginning_of_an_endless_query_is_read():
    assert len(parse_query('-"a ' * 1_000_000).text) <= MAX_CHARACTERS
    assert max(map(len, parse_query("a." * 9999).text.split())) == 300
