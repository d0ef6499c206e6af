import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.language.search_terms import terms_for
from indexer.language.tokens import WORD
from indexer.search.occurrences import Haystack
from indexer.search.query_terms import Word
from indexer.search.snippets import LENGTH, best_snippet, locate
from indexer.spans import pieces

FILLER = "Nothing of note happened on that long day. " * 20


def snippet_of(text, *queries, analysis="en"):
    words = [Word(query, terms_for(analysis).of_text(query).split()) for query in queries]
    return best_snippet(Haystack(text, analysis), words)


def marked(snippet):
    return [run for run, lit in pieces(snippet.text, snippet.highlights) if lit]


@pytest.mark.parametrize(
    ("analysis", "query", "text", "expected"),
    [
        ("en", "study", "He studies. Studying, not a studio.", ["studies", "Studying"]),
        ("en", "Mueller", "By Müller and Mueller", ["Müller", "Mueller"]),
        ("en", "mouse", "Many mice", ["mice"]),
        ("en", "email", "Each e-mail", ["e-mail"]),
        ("en", "Kobenhavn", "In København", ["København"]),
        ("en", "art", "A start for the arts", ["arts"]),
        ("en", "solar power", "Solar heat, solar\npowers", ["solar powers"]),
        ("de", "Müller", "Von Mueller und MÜLLER", ["Mueller", "MÜLLER"]),
        ("de", "Strasse", "Die Straße", ["Straße"]),
        ("de", "Klima", "Der Klimawandel im Weltklima", ["Klimawandel", "klima"]),
        ("neutral", "климат", "İ😀 Климат меняется", ["Климат"]),
        ("neutral", "Łódź", "W Łódź", ["Łódź"]),
        ("neutral", "气候", "全球气候变化", ["气候"]),
    ],
)
def test_highlights(analysis, query, text, expected):
    assert marked(snippet_of(text, query, analysis=analysis)) == expected


def test_the_passage_with_the_most_words_is_shown():
    text = f"A glacier. {FILLER}The glacier will melt. {FILLER}Ice will melt."
    snippet = snippet_of(text, "glaciers", "melting", "volcano")
    assert snippet.text.startswith("The glacier will melt.") and snippet.text.endswith("…")
    assert text[snippet.position :].startswith("The glacier")
    assert snippet.found == [0, 1]


def test_a_rare_word_is_found_at_the_end_of_a_book():
    assert marked(snippet_of(FILLER * 5000 + "A day for a zebra.", "day", "zebra"))[-1] == "zebra"


def test_a_phrase_of_common_words_is_found_at_the_end_of_a_book():
    assert marked(snippet_of(FILLER * 500 + "On that day.", "on that day")) == ["On that day"]


def test_a_place_has_a_heading_and_a_page():
    text, landmarks = "Lead. One. Body.", {"headings": [[6, 9]], "pages": [[0, 1], [11, 2]]}
    assert [locate(text, landmarks, at) for at in (0, 6, 12)] == [(None, 1), ("One", 1), ("One", 2)]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(["bee", "Bees", "been", "é", "😀", "x" * 90, " ", "\n\n", ". ", "\t"]))
)
def test_highlights_are_the_query_word_wherever_the_text_is_cut(parts):
    text = " ".join(parts)
    snippet = snippet_of(text, "bee")
    assert len(snippet.text) <= 2 * LENGTH and "\n" not in snippet.text
    assert set(marked(snippet)) <= {"bee", "Bees"}
    assert bool(marked(snippet)) == bool({"bee", "Bees"} & set(WORD.findall(text)))
