from dataclasses import replace

import numpy as np
import pytest

from indexer.documents.plain import parse_text
from indexer.labels.wikipedia import ArticleScheme, CategoryScheme
from indexer.tagging.topics.entries import opens_as_entry
from tests.needs import EXAMPLES
from tests.tagging.texts import example, titles

NAMES = sorted(path.stem for path in (EXAMPLES / "library").iterdir())


def shown(labels, scheme):
    return [label.title for label in labels if label.weight >= scheme.cut]


def test_a_passing_mention_is_a_concept_but_no_article(tagger):
    document = example("how-vaccines-work")
    text = f"{document.text}\n\nThe author plays the violin."
    tagging = tagger.tag(parse_text(text, document.title))
    assert "Violin" in tagging.concepts
    assert "Vaccine" in shown(tagging.articles, ArticleScheme)
    assert "Violin" not in shown(tagging.articles, ArticleScheme)
    assert shown(tagging.categories, CategoryScheme)[0] == "Immunology"


def test_a_text_on_nothing_that_the_wiki_knows_gets_no_labels(tagger):
    text = "The committee met on Tuesday. Its treasurer asked about the parking permits."
    tagging = tagger.tag(parse_text(text, "Minutes of the meeting"))
    assert shown(tagging.articles, ArticleScheme) == tagging.categories == []


@pytest.mark.parametrize("threshold", [0.5, 0.8, 0.95])
def test_only_hits_that_hold_and_accepted_articles_nominate(tagger_with, threshold):
    analysis = tagger_with(article_threshold=threshold).analyse(list(map(example, NAMES)), "en")
    queries, rounds, articles = analysis.queries, analysis.rounds, analysis.candidates["articles"]
    accepted = articles.probabilities >= ArticleScheme.cut
    expected = set(zip(articles.by_document.owner[accepted], articles.ids[accepted], strict=True))
    for query, span in enumerate(rounds.by_query.spans):
        weights = rounds.weights[rounds.fewest_tags[query] - 1 : queries.tags.sizes[query], span]
        holding = rounds.articles[span][(weights >= threshold).any(axis=0)]
        expected |= {(queries.by_document.owner[query], article) for article in holding}
    voters = analysis.voters
    assert set(zip(voters.by_document.owner, voters.articles, strict=True)) == expected
    assert len(expected) < len(rounds.articles)
    assert analysis.category_votes.by_candidate.sizes.min() > 0


def test_no_category_comes_from_queries_that_nothing_holds(tagger_with):
    document = example("lives-of-stars")
    assert not tagger_with(linked_categories=False, article_threshold=1).tag(document).categories


def test_voters_that_meet_higher_up_nominate_the_hypernym(tagger, example_wikis):
    graph, analysis = (
        example_wikis["en"].categories,
        tagger.analyse([example("island-power")], "en"),
    )
    votes, ids = analysis.category_votes, analysis.candidates["categories"].ids
    broader = ids[votes.by_candidate.sum(votes.is_direct) == 0]
    assert len(broader)
    for category in broader:
        assert len(np.intersect1d(graph.descendants(category), ids)) > 2


def test_a_word_within_a_longer_name_can_be_an_article(tagger):
    text = "A neutron star is dense. This neutron star spins, as each neutron star does."
    tagging = tagger.tag(parse_text(text, "Neutron stars"))
    assert "Star" in titles(tagging.articles) and "Star" not in tagging.concepts


@pytest.mark.parametrize(
    ("lang", "title", "text", "expected"),
    [
        ("en", "Jupiter", "Jupiter is the largest planet.", True),
        ("en", "Ada Lovelace", "Augusta Ada King (1815 to 1852) was a mathematician.", True),
        ("de", "Gletscher", "Ein Gletscher ist eine Masse aus Eis.", True),
        ("en", "Jupiter", "We saw Jupiter on Monday.", False),
        ("en", "Jupiter in winter", "This book is a guide to Jupiter in winter.", False),
        ("en", "", "", False),
    ],
)
def test_entries_are_known_by_their_opening(tagger, lang, title, text, expected):
    document = replace(parse_text(text, title), lang=lang)
    assert opens_as_entry(tagger.analyse([document], lang).text).tolist() == [expected]
