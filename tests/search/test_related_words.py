"""Cognates, compounds and senses, which need the word statistics of a real Wikipedia."""

from types import SimpleNamespace

import pytest

from indexer.language.keys import word_key
from indexer.language.tokens import stem
from indexer.search import topics
from indexer.search.related_words import cognate, compound_parts
from indexer.tagging.concepts import NamedConcept


class Wiki:
    """Each of its words is in five articles."""

    article_count = 100

    def __init__(self, lang, words):
        rows = {word_key(stem(word, lang)): 0 for word in words.split()}
        self.lang = lang
        self.terms = SimpleNamespace(row=lambda key: rows.get(key, -1), article_frequency=[5])


GERMAN = Wiki("de", "demokratie qualität kraft stadt entwicklung physik")
ENGLISH = Wiki("en", "democracy quality craft physics mary cooky photovoltaic")


@pytest.mark.parametrize(
    ("word", "english"),
    [
        *(("demokratie", "democracy"), ("qualitäten", "quality"), ("physik", "physics")),
        *(("fotovoltaik", "photovoltaics"), ("kraft", None), ("marie", None), ("cookie", None)),
    ],
)
def test_only_words_from_latin_and_greek_have_cognates(word, english):
    assert cognate(GERMAN, ENGLISH, word) == english


def test_cognates_work_both_ways():
    assert cognate(ENGLISH, GERMAN, "democracy") == "demokratie"


def test_a_compound_is_split_into_known_words():
    assert compound_parts(GERMAN, "stadtentwicklung") == ("stadt", "entwicklung")
    assert compound_parts(GERMAN, "demokratie") == ()


@pytest.mark.parametrize(
    ("holders", "chosen"),
    [([0, 40, 90], ["Association football"]), ([900, 1, 0], []), ([0, 0, 0], [])],
)
def test_other_senses_count_if_the_collection_holds_them(holders, chosen):
    titles = ["Soccer", "Association football", "College soccer"]
    kb = Wiki("en", "")
    kb.senses = lambda name: [(0, 0.6), (1, 0.3), (2, 0.04)]
    kb.title, kb.wikidata = titles.__getitem__, lambda concept: None
    commonest = topics.article_topic(kb, 0, 0.3)
    found = topics._other_senses(
        kb, NamedConcept(0, 0.3, "soccer"), commonest, lambda terms: holders[: len(terms)]
    )
    assert [topic.id for topic in found] == [f"title:{title}" for title in chosen]
