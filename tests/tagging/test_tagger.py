import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexer.documents.plain import parse_text
from indexer.documents.sources import read_documents
from indexer.tagging.result import Tagging
from indexer.wiki.sections import SectionSearch
from tests.needs import EXAMPLES
from tests.tagging.texts import example, texts, titles


def test_the_three_lists(tagger):
    tagging = tagger.tag(example("mobile-phones"))
    assert (tagging.tags[0].text, tagging.tags[0].article) == ("mobile phone", "Mobile phone")
    assert tagging.tags[0].category == "Mobile phones"
    assert "Mobile phone" in titles(tagging.articles[:2])
    assert tagging.categories[0].title == "Mobile phones"
    for labels in (tagging.tags, tagging.articles, tagging.categories, tagging.chains):
        weights = [label.weight for label in labels]
        assert weights == sorted(weights, reverse=True)
        assert 0 < weights[-1] <= weights[0] <= 1


def test_noun_phrases_outside_the_wiki_are_tags(tagger):
    tags = {tag.text: tag.article for tag in tagger.tag(example("rising-seas")).tags}
    assert tags["harbour town"] is None


@pytest.mark.parametrize(
    ("text", "meant", "not_meant"),
    [
        (
            "The virus spread by email. This malware stole a password from each computer.",
            "Computer virus",
            "Virus",
        ),
        (
            "The virus causes an infection, and a vaccine trains the immune system against it.",
            "Virus",
            "Computer virus",
        ),
    ],
)
def test_context_chooses_the_sense(tagger, text, meant, not_meant):
    concepts = tagger.tag(parse_text(text)).concepts
    assert meant in concepts
    assert not_meant not in concepts


def test_a_defined_abbreviation_counts_toward_its_concept(tagger):
    uses = " The SLR is slow. Towns fear the SLR. We measured the SLR."
    opening = "The violin is old. Coasts face sea level rise"
    defined = tagger.tag(parse_text(f"{opening} (SLR).{uses}"))
    undefined = tagger.tag(parse_text(f"{opening} again.{uses}"))
    assert defined.concepts["Sea level rise"] > undefined.concepts["Sea level rise"]
    assert texts(defined.tags)[0] == "sea level rise"


def test_german_compounds_and_inflections_count(tagger):
    text = "Die Gletscherschmelze ist eine Folge des Klimawandels und der Treibhausgase."
    tagging = tagger.tag(parse_text(text))
    assert {"Gletscher", "Klimawandel", "Treibhausgas"} <= set(tagging.concepts)
    assert "Klimawandel" in texts(tagging.tags)


def test_a_text_on_two_themes_yields_both(tagger):
    tagging = tagger.tag(example("library-annual-report"))
    first, second = (set(chain.terms) for chain in tagging.chains[:2])
    assert {"Solar power", "Orchestra"} <= first | second
    assert ("Solar power" in first) != ("Orchestra" in first)
    assert {"Renewable energy", "Musical instruments"} <= set(titles(tagging.categories))
    labels = {section.heading: section.label for section in tagging.sections}
    energy, music = (first, second) if "Solar power" in first else (second, first)
    assert labels["Solar panels and a heat pump"] in energy
    assert labels["Concerts in the reading room"] in music


def test_a_page_with_no_topic_has_low_topicality(tagger):
    jumble = "Try a violin. Ask about Mars. Forgot your password? Order a vaccine or some coal."
    assert tagger.tag(parse_text(jumble)).topicality < 0.3
    assert tagger.tag(example("lives-of-stars")).topicality > 0.6


def test_the_paragraph_window_bounds_a_chain(tagger_with):
    filler = "\n\n".join(["Nothing of note is said here."] * 5)
    document = parse_text(
        f"We saw the planet Mars.\n\n{filler}\n\nWe saw Jupiter and the telescope."
    )

    def joined(window):
        chains = tagger_with(paragraph_window=window).tag(document).chains
        return any({"Mars", "Jupiter"} <= set(chain.terms) for chain in chains)

    assert joined(6)
    assert not joined(5)


def test_the_network_distance_bounds_a_chain(tagger_with):
    def edges(distance):
        tagger = tagger_with(network_distance=distance, communities="none")
        return len(tagger.analyse([example("lives-of-stars")], "en").chains.edges.weights)

    assert 0 == edges(1) < edges(2) < edges(3)


def test_no_two_tags_are_near_duplicates(tagger):
    text = "Solar cells are cheap. A solar cell is thin. Solar-cell makers sell SOLAR CELLS."
    same = [tag for tag in texts(tagger.tag(parse_text(text)).tags) if len(tag) in (10, 11)]
    assert [tag.lower()[:5] for tag in same].count("solar") == 1


def test_blocking(tagger_with):
    document = example("mobile-phones")
    tagging = tagger_with(
        blocked_tags=("Mobile Phones",), blocked_articles=("Cellular network",)
    ).tag(document)
    assert "mobile phone" not in texts(tagging.tags)
    assert "Cellular network" not in [*titles(tagging.articles), *tagging.concepts]
    tagging = tagger_with(blocked_categories=("Telephony",)).tag(document)
    assert not {"Telephony", "Mobile phones"} & set(titles(tagging.categories))
    assert "Telecommunications" in titles(tagging.categories)


def test_a_language_with_no_wiki_is_named_and_left_untagged(tagger):
    french = parse_text("Le soleil est une étoile qui se trouve dans la galaxie avec les planètes.")
    documents = [example("rising-seas"), french, example("planeten-beobachten")]
    taggings = tagger.tag_many(documents)
    assert [(it.lang, it.wiki, bool(it.tags)) for it in taggings] == [
        ("en", "wiki", True),
        ("fr", None, False),
        ("de", "wiki-de", True),
    ]


def test_a_result_depends_on_the_text_alone(tagger, tagger_with):
    document = example("island-power")
    alone = tagger_with().tag(document)
    document.metadata, document.authors = {"subject": "Jazz"}, ["Orchestra"]
    assert tagger.tag_many([example("rising-seas"), document])[1] == alone


def test_a_result_does_not_depend_on_its_batch(tagger):
    paths = sorted(EXAMPLES.glob("library*/*"))
    documents = [document for path in paths for document in read_documents(path)]
    documents[1:1] = [parse_text(""), parse_text("", "Mars"), parse_text("of the")]
    alone = [tagger.tag(document, explain=True) for document in documents]
    assert {it.lang for it in alone if it.tags} == {"en", "de"}
    assert tagger.tag_many(documents, explain=True) == alone
    assert tagger.tag_many(documents[::-1], explain=True) == alone[::-1]


def test_short_forms_do_not_reach_the_next_document(tagger):
    defining = parse_text("We heard Johann Bach. Coasts face sea level rise (SLR)")
    using = parse_text("(GW) The SLR is slow, said Bach. Towns fear the SLR.")
    assert tagger.tag_many([defining, using, defining])[1] == tagger.tag(using)


def test_a_batch_sends_its_queries_together(tagger, monkeypatch):
    requests, ask = [], SectionSearch._ask
    monkeypatch.setattr(SectionSearch, "_ask", lambda *it: requests.append(it[1]) or ask(*it))
    tagger.tag_many([example("rising-seas"), parse_text("Mars is a planet.")] * 10)
    assert len(requests) <= 2 and sum(map(len, requests)) >= 20


def test_a_result_survives_json(tagger):
    tagging = tagger.tag(example("rising-seas"), explain=True)
    tagging.explanation.edges = [list(edge) for edge in tagging.explanation.edges]
    assert Tagging.from_json(json.loads(json.dumps(tagging.to_json()))) == tagging


PIECES = [*"()-.:¶\n", "\n\n", "Sun", "SUN", "the", "of", "Mars", "Sonne", "solar", "A", "1", "x@y"]
ANY_TEXT = st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map(" ".join)


@given(ANY_TEXT, ANY_TEXT, st.sampled_from(["en", "de"]))
def test_any_text_gives_valid_json(tagger, text, title, lang):
    document = parse_text(text, title)
    document.lang = lang
    tagging = tagger.tag(document, explain=True)
    assert json.loads(json.dumps(tagging.to_json(), allow_nan=False))["lang"] == lang
    assert all(tag.text.strip() and 0 <= tag.weight <= 1 for tag in tagging.tags)


@given(st.lists(st.tuples(ANY_TEXT, ANY_TEXT), max_size=4), st.sampled_from(["en", "de"]))
def test_any_texts_are_tagged_together_as_alone(tagger, pairs, lang):
    documents = [replace(parse_text(text, title), lang=lang) for text, title in pairs]
    assert tagger.tag_many(documents, True) == [tagger.tag(it, True) for it in documents]


def test_a_bare_title_gets_the_language_whose_wiki_knows_its_words(tagger):
    bare = [parse_text("", title) for title in ("Gletscher, Sonne, Mond", "Glaciers, Sun, Moon")]
    assert [tagging.lang for tagging in tagger.tag_many(bare)] == ["de", "en"]
