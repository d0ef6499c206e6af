import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from indexer.language.tokens import TOKEN
from indexer.language.vocabulary import token_forms
from indexer.lexicons import corpus as corpora
from indexer.lexicons.candidates import candidate_terms
from indexer.lexicons.corpus import Corpus, Text
from indexer.lexicons.matching import TermMatcher
from indexer.lexicons.usage import Usage
from tests.lexicons.support import corpus_of

WORDS = st.sampled_from(["red", "fox", "den"])


@given(st.lists(st.lists(WORDS, min_size=1, max_size=4), max_size=5), st.lists(WORDS, max_size=20))
def test_matching_finds_what_a_plain_search_does(terms, words):
    matcher = TermMatcher([" ".join(term) for term in terms], "en")
    found = set(zip(*matcher.find(token_forms(words, "en")["base"]), strict=True))
    assert found == {
        (row, start, len(term))
        for row, term in zip(matcher.rows, terms, strict=True)
        for start in range(len(words))
        if words[start : start + len(term)] == term
    }


def test_a_term_is_a_bag_of_documents_whatever_its_inflection():
    corpus = corpus_of(
        "Solar Cells are cheap.", "A solar cell, and a solar\n\ncell.", "Prison cells."
    )
    usage = Usage(corpus, ["solar cell", "cell", "cells", "wind"])
    assert usage.passage_counts.tolist() == [2, 3, 3, 0] and set(usage.bags.data) == {1}
    assert (usage.mentions.terms == 0).sum() == 2


def test_an_example_is_one_sentence_as_written():
    text = (
        'Heading\n\nIt was late. She played the "old"\nflute (twice) for us. We left. '
        + "la " * 200
    )
    usage = Usage(corpus_of(text + "oboe " + "la " * 200), ["flute", "oboe", "harp"])
    flute, oboe, harp = (example.sentence for example in usage.examples(np.arange(3)))
    assert (flute, harp) == ('She played the "old" flute (twice) for us.', "")
    assert oboe.startswith("… la") and oboe.endswith("la …") and "oboe" in oboe and len(oboe) < 300


@given(st.text("ab .!¶\n-ü", max_size=400))
def test_every_word_of_any_text_has_its_sentence(text):
    corpus = corpus_of(text)
    for position in corpus.forms["word"][corpus.tokens].nonzero()[0][:20]:
        assert corpus.sentence_at(position)


def test_a_book_is_cut_into_passages_and_loses_no_word():
    book = "\n\n".join(f"Paragraph {number} has some words." for number in range(3000))
    corpus = corpus_of(book)
    assert len(corpus.passages) > 10
    assert corpus.forms["word"][corpus.tokens].sum() == len(TOKEN.findall(book.replace(".", "")))


def test_a_huge_corpus_is_sampled_the_same_in_any_order(monkeypatch):
    monkeypatch.setattr(corpora, "MAX_CHARACTERS", 2000)
    texts = [f"Report number {number}." for number in range(1000)]
    corpus = corpus_of(*texts)
    assert corpus.passages == corpus_of(*texts[::-1]).passages
    assert 50 < len(corpus.passages) < 120 and corpus.share_read < 0.15


def test_one_language_is_read():
    texts = [
        Text("de", "", "Eins"),
        Text("en", "", "One"),
        Text("en", "Two", ""),
        Text("und", "", "3"),
    ]
    corpus = Corpus(texts)
    assert (corpus.lang, corpus.documents, corpus.left_out) == ("en", 3, {"de": 1})
    assert Corpus(texts, "de").left_out == {"en": 2}


def test_candidates_are_nouns_and_set_phrases():
    text = "The wind turbine turns quickly. We saw a wind turbine in Norway, and big wind turbines."
    assert set(candidate_terms(corpus_of(text), None, False)) == {"wind", "turbine", "wind turbine"}
    assert "Norway" in candidate_terms(corpus_of(text), None, with_names=True)
    german = corpus_of(
        "Die Gletscher schmelzen schnell, und der Gletscher fehlt dem Dorf.", lang="de"
    )
    assert set(candidate_terms(german, None, False)) == {"Gletscher", "Dorf"}
