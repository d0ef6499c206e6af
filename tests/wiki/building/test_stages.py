import bz2
import math
import re
from collections import Counter

import numpy as np
import pytest

from indexer.language.keys import word_key
from indexer.language.tokens import terms
from indexer.language.vocabulary import name_keys
from indexer.wiki import section_terms
from indexer.wiki.building import articles, bulk_tokens, links, pruning, stages, tally
from indexer.wiki.building import terms as term_statistics
from indexer.wiki.dumps import compression, export
from indexer.wiki.kinds import LinkType
from tests.needs import EXAMPLES
from tests.wiki.made_up import build_from, built, props_sql, write_dump

TEXTS = {
    "Java (language)": "Java code runs on a [[virtual machine]]. Code, code.",
    "Java": "The island of Java grows [[coffee]] and more coffee.",
    "Coffee": "Coffee from [[Java]] and [[Java]] is no virtual machine.",
    "Virtual machine": "It runs [[Java (language)|Java]] code.",
    "Compiler": "It makes [[Java (language)|Java]] code for a [[VM]].",
    "Tea": "Tea is not coffee.",
}
PAGES = TEXTS | {
    "Empty": "",
    "Link list": "== See also ==\n* [[Coffee]]\n* [[Nowhere]]\n{{Portal|Drinks}}",
    "VM": "#REDIRECT [[V.M. software]]",
    "V.M. software": "#redirect [[virtual_machine]]",
    "Espresso": "#REDIRECT [[Coffee#Kinds]]",
    "Loop": "#REDIRECT [[Loop]]",
    "Brew": "* [[Coffee]], a drink\n* [[Tea]]\n{{disambig}}",
    "Portal:Drinks": "All about [[Tea]].",
    "Talk:Tea": "[[Coffee]] is better.",
}


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    return built(tmp_path_factory.mktemp("wiki"), PAGES)


def row(table, key):
    (found,) = table.find(np.array([key], np.uint64))
    assert found >= 0
    return found


def senses(kb, name):
    return {kb.title(concept): share for concept, share in kb.senses(name)}


def test_pages_without_text_are_concepts_but_not_articles(kb):
    assert (kb.article_count, kb.concept_count) == (6, 9)
    assert [kb.title(c) for c in np.flatnonzero(kb.article_lengths)] == list(TEXTS)
    assert senses(kb, "Empty") == {"Empty": 1}


def test_redirects_are_followed(kb):
    machine = kb.concept("Virtual machine")
    assert kb.concept("vM") == machine
    assert sorted(kb.synonyms(machine)) == ["V.M. software", "VM"]
    assert senses(kb, "espresso") == {"Coffee": 1}
    assert kb.synonyms(kb.concept("Coffee")) == []  # a section's name is no synonym
    assert kb.concept("Loop") is kb.concept("Nowhere") is kb.concept("Talk:Tea") is None


def test_commonness_counts_articles_and_titles(kb):
    assert senses(kb, "Java") == pytest.approx({"Java (language)": 2.25 / 4.25, "Java": 2 / 4.25})
    assert kb.exact_names.link_articles[row(kb.exact_names, name_keys("Java", "en")[0])] == 3


def test_a_disambiguation_page_gives_senses_and_is_none(kb):
    assert senses(kb, "Brew") == {"Coffee": 0.5, "Tea": 0.5}
    assert kb.concept("Brew") is None


def test_link_probability_leans_on_articles_that_link_in_prose(kb):
    names = kb.base_names
    coffee = row(names, name_keys("coffees", "en")[1])
    assert (names.link_articles[coffee], names.text_articles[coffee]) == (2, 3)
    # "Java" links it and "Coffee" does not; "Tea" has no links and "Link list" no prose.
    guess = (2 + 0.3) / (2 + 2 + 2)
    assert names.link_probability[coffee] == pytest.approx((1 + 2 * guess) / (2 + 2))
    assert names.lower_share[coffee] == 1


def test_links_are_typed_and_mirrored(kb):
    source = kb.concept("Link list")
    types = kb.link_types[slice(*kb.links.offsets[source : source + 2])]
    assert dict(zip(map(kb.title, kb.links[source]), types, strict=True)) == {
        "Coffee": LinkType.SEE_ALSO,
        "Portal:Drinks": LinkType.PORTAL,
    }
    concepts = range(kb.concept_count)
    outward = {(a, b) for a in concepts for b in kb.links[a]}
    assert outward == {(a, b) for b in concepts for a in kb.inlinks[b]}
    assert len(outward) == kb.inlink_counts.sum() == 9
    assert kb.senses("Portal:Drinks") == kb.complete("Portal") == []


def test_term_statistics_equal_their_definitions(kb):
    counts = [
        Counter(terms(f"{title.partition('(')[0]} {_shown(text)}", "en"))
        for title, text in TEXTS.items()
    ]
    assert set(kb.terms.texts) == set().union(*counts)
    for stem in kb.terms.texts:
        term, each = row(kb.terms, word_key(stem)), [c[stem] for c in counts if stem in c]
        total = sum(each)
        assert (kb.terms.text(term), kb.terms.article_frequency[term]) == (stem, len(each))
        assert [kb.terms.idf[term], kb.terms.residual_idf[term], kb.terms.entropy[term]] == (
            pytest.approx(
                [
                    math.log(7 / len(each)),
                    math.log(6 / len(each)) + math.log(1 - math.exp(-total / 6)),
                    -sum(n / total * math.log(n / total) for n in each) / math.log(6),
                ],
                abs=1e-5,
            )
        )
    for concept, expected in enumerate(counts):
        held = kb.article_term_counts[slice(*kb.article_terms.offsets[concept : concept + 2])]
        stems = map(kb.terms.text, kb.article_terms[concept])
        assert dict(zip(stems, held, strict=True)) == expected
    assert kb.terms.lower_share[row(kb.terms, word_key("code"))] == pytest.approx(4 / 5)


def _shown(wikitext):
    return re.sub(r"\[\[[^\]]*\|", "", wikitext)


def test_phrases_count_articles(kb):
    keys = [name_keys(phrase, "en")[1] for phrase in ("virtual machines", "code runs", "on a")]
    assert kb.phrases.article_frequency(np.array(keys, np.uint64)).tolist() == [3, 0, 0]


def test_page_props_and_own_templates_mark_pages_in_any_language(tmp_path):
    pages = {
        "Upe": "Iudiņs. [[Kategoreja:Doba]] [[Kategoreja:Slāpta]]",
        "Sola": "* [[Upe]]\n{{ZŠ}}",
        "Pylsāta": "* [[Upe]]",
        "Kolns": "* [[Upe]] ir te.\n{{Kaste}}",
        "Kategoreja:Slāpta": "",
        "Taiss:ZŠ": "#REDIRECT [[Taiss:Škiršona]]",
        "Taiss:Škiršona": "<includeonly>__DISAMBIG__</includeonly>",
        "Taiss:Kaste": "{{#if:{{{1|}}}|__DISAMBIG__}}<noinclude>__DISAMBIG__</noinclude>",
    }
    rows = "(1,'wikibase_item','Q4022',0),(3,'disambiguation','',0),(5,'hiddencat','',0)"
    (tmp_path / "test-page_props.sql").write_text(props_sql(rows))
    kb = built(tmp_path, pages, lang="ltg", namespaces={"Taiss": 10, "Kategoreja": 14})
    assert list(map(kb.title, range(kb.concept_count))) == ["Upe", "Kolns"]
    assert senses(kb, "Sola") == senses(kb, "Pylsāta") == {"Upe": 1}
    assert (kb.wikidata(0), kb.wikidata(1), kb.concept_by_wikidata("Q4022")) == ("Q4022", None, 0)
    (category,) = kb.categories.of_article[0]
    assert kb.categories.url(category) == "https://ltg.example.org/wiki/Kategoreja:Doba"


@pytest.mark.parametrize(
    "pages",
    [{"A": ""}, {"…": "…"}, {"Tea": "Tea."}, {"a b c d e f g h": "[[a b c d e f g h]]"}],
    ids=["no text", "no word", "one word", "no name"],
)
def test_the_smallest_wikis_build(tmp_path, pages):
    kb = built(tmp_path, pages)
    assert kb.concept(*pages) == 0
    assert kb.senses("coffee") == []


def test_a_dump_without_articles_is_refused(tmp_path):
    with pytest.raises(compression.DumpError, match=r"test\.xml holds no articles"):
        built(tmp_path, {"Talk:A": "b", "Category:C": ""})


def test_the_hash_depends_on_the_content_alone(tmp_path, monkeypatch, example_wikis):
    """Parts, compression, a repeated page, workers and the sizes of buffers change nothing."""
    head, *pages = (EXAMPLES / "wiki.xml").read_bytes().split(b"<page>")
    first = b"<page>".join([head, *pages[:100]]) + b"</mediawiki>"
    (tmp_path / "1.xml.bz2").write_bytes(bz2.compress(first))
    (tmp_path / "2.xml").write_bytes(b"<page>".join([head, *pages[99:]]))
    files = [tmp_path / "2.xml", tmp_path / "1.xml.bz2", EXAMPLES / "wiki-page_props.sql"]
    monkeypatch.setattr(compression, "BLOCK_SIZE", 5000)
    monkeypatch.setattr(export, "RUN_SIZE", 40_000)
    monkeypatch.setattr(tally, "ROWS_IN_MEMORY", 700)
    monkeypatch.setattr(bulk_tokens, "MAX_CHUNKS", 100)
    monkeypatch.setattr(stages, "_WORTH_WORKERS", 0)
    for jobs in (1, 2):
        kb = build_from(tmp_path / str(jobs), *files, jobs=jobs)
        assert kb.content_hash == example_wikis["en"].content_hash
        assert (kb.base_names.commonness == example_wikis["en"].base_names.commonness).all()
    assert build_from(tmp_path / "other", *files[:2]).content_hash != kb.content_hash


def test_hubs_and_common_terms_are_capped(tmp_path, monkeypatch):
    monkeypatch.setattr(links, "MAX_INLINKS", 10)
    monkeypatch.setattr(pruning, "MAX_TERM_SECTIONS", 10)
    monkeypatch.setattr(pruning, "SECTIONS_AT_ONCE", 16)
    monkeypatch.setattr(section_terms, "SECTIONS_AT_ONCE", 16)
    monkeypatch.setattr(articles, "PHRASE_SAMPLE", 30)
    monkeypatch.setattr(term_statistics, "LARGE_WIKI", 50)
    pages = {f"Leaf{n}": "[[North]] [[South]] green " + "tea " * (1 + n) for n in range(60)}
    kb = built(tmp_path, pages | {"North": "", "South": ""})
    assert kb.inlink_counts[60:].tolist() == [60, 60]
    assert kb.inlinks[60].tolist() == kb.inlinks[61].tolist() == sorted(set(kb.inlinks[60]))
    assert len(kb.inlinks[60]) == 10
    blocks = section_terms.section_blocks(kb.store)
    sections = [terms[n] for terms, _ in blocks for n in range(len(terms.offsets) - 1)]
    tea = row(kb.terms, word_key("tea"))
    holding = [section for section in range(60) if tea in sections[section]]
    assert 0 < len(holding) <= 10
    assert min(holding) > 30
    assert set(kb.terms.texts) == {"north", "south", "green", "tea"}
    green_tea = np.array([name_keys("green tea", "en")[1]], np.uint64)
    assert kb.phrases.article_frequency(green_tea) == pytest.approx([60])


def test_titles_keep_their_case_where_the_wiki_does(tmp_path):
    dump = write_dump(tmp_path / "a.xml", {"polish": "", "Polish": ""}, case="case-sensitive")
    kb = build_from(tmp_path / "built", dump)
    assert (kb.concept("polish"), kb.concept("Polish")) == (0, 1)


@pytest.mark.parametrize(
    ("dump", "article", "category", "disambiguation_pages"),
    [
        ("enwiki-2016-head", "Alabama", "States of the United States", 8),
        ("dewiki-2017-head", "Kurt Nilsen", "Popsänger", 2),
        ("ltgwiki-2017", "Rēzne", "Mīsti Latgolā", 7),
    ],
)
def test_published_dumps(shared, tmp_path, dump, article, category, disambiguation_pages):
    kb = build_from(tmp_path / "built", shared / f"wiki/as-published/{dump}.xml.bz2")
    assert kb.lang == dump.partition("wiki")[0]
    assert category in map(kb.categories.title, kb.categories.of_article[kb.concept(article)])
    assert kb.manifest.counts["disambiguation_pages"] == disambiguation_pages


def test_a_published_dump_that_ends_early_is_refused(shared, tmp_path):
    with pytest.raises(compression.DumpError, match=r"cut-short\.xml\.bz2 is cut short"):
        build_from(tmp_path / "built", shared / "wiki/as-published/enwiki-2014-cut-short.xml.bz2")
