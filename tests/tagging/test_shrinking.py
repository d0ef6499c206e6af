from dataclasses import replace

import numpy as np
import pytest

from indexer.documents.plain import parse_text
from indexer.segments import Segments
from indexer.tagging.topics import shrinking
from indexer.wiki.sections import SectionSearch
from tests.needs import EXAMPLES
from tests.tagging.texts import example, titles

NAMES = sorted(path.stem for path in (EXAMPLES / "library").iterdir())


def dense_query(analysis, query):
    """Give a query's tag weights, its term ids, and the share of each tag that each term is."""
    queries = analysis.queries
    shares = np.zeros((len(queries.tags), len(queries.terms)))
    shares[queries.part_tag, queries.part_term] = queries.part_shares
    tags, terms = queries.tags.spans[query], queries.terms.spans[query]
    return (
        queries.tag_weights[tags],
        analysis.text.terms.ids[queries.term[terms]],
        shares[tags, terms],
    )


def literal_loop(tag_weights, term_ids, shares, kb, search, settings):
    """Paper 1's loop as printed: a request to the engine for every round."""

    def weight(article, count):
        start, end = kb.article_terms.offsets[article : article + 2]
        counts = dict(
            zip(kb.article_terms[article], kb.article_term_counts[start:end], strict=True)
        )
        holds = [(n := counts.get(term, 0)) / (n + shrinking.SATURATION) for term in term_ids]
        weights = tag_weights[:count]
        return sum(weights * (shares[:count] @ holds)) / sum(weights)

    count = len(tag_weights)
    while True:
        term_weights = tag_weights[:count] @ shares[:count]
        asked = term_weights > 0
        [found] = search([(term_ids[asked], term_weights[asked])], settings.query_candidates)
        holding = {a for a in found.tolist() if weight(a, count) >= settings.article_threshold}
        if len(holding) >= settings.enough_articles or count <= settings.min_query_tags:
            return count, holding
        count -= 1


@pytest.mark.parametrize("threshold", [0.8, 0.4])
def test_one_shared_request_gives_the_articles_of_the_literal_loop(
    tagger_with, example_wikis, example_engine, threshold
):
    kb, tagger = example_wikis["en"], tagger_with(article_threshold=threshold)
    search, settings, held = SectionSearch(kb, example_engine).candidates, tagger.settings, 0
    analysis = tagger.analyse(list(map(example, NAMES)), "en")
    rounds = analysis.rounds
    for query, span in enumerate(rounds.by_query.spans):
        count = rounds.fewest_tags[query]
        articles = set(rounds.articles[span][rounds.weights[count - 1, span] >= threshold].tolist())
        assert (count, articles) == literal_loop(
            *dense_query(analysis, query), kb, search, settings
        )
        held += len(articles)
    assert held > 5


def test_rounds_stop_once_enough_articles_hold(tagger):
    holds = np.array([[1, 1, 1, 0], [1, 1, 0, 0], [0, 0, 1, 1]], float).T
    by_query = Segments.of_sizes(np.array([3]))
    for enough, fewest_tags in ((1, 3), (2, 2)):
        settings = replace(tagger.settings, enough_articles=enough, min_query_tags=1)
        rounds = shrinking.shrink(by_query, np.arange(3), holds, np.ones((4, 1)), settings)
        assert rounds.fewest_tags.tolist() == [fewest_tags]


def test_each_main_chain_fires_its_own_query(tagger):
    explanation = tagger.tag(example("library-annual-report"), explain=True).explanation
    first_rounds = {round.chain: round for round in reversed(explanation.rounds)}
    assert len(first_rounds) == 2
    assert len({round.tags[0] for round in first_rounds.values()}) == 2
    assert "Solar power" in explanation.category_sources["Renewable energy"]


def test_the_explanation_says_when_nothing_holds(tagger):
    text = "The violin and the glacier. A violin on a glacier."
    assert tagger.tag(parse_text(text), explain=True).explanation.unmatched_chains


def test_the_queries_alone_find_categories_and_nothing_else_does(tagger_with):
    document = example("lives-of-stars")
    assert titles(tagger_with(linked_categories=False).tag(document).categories)[0] == "Stars"
    assert not tagger_with(linked_categories=False, shrinking=False).tag(document).categories
