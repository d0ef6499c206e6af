"""The pieces behind the pages."""

import random
from itertools import combinations
from string import Formatter

import pytest
from jinja2 import nodes

from indexer.documents.plain import parse_text
from indexer.documents.tree import Block, Document
from indexer.labels.scheme import Wording
from indexer.labels.schemes import Schemes
from indexer.labels.wikipedia import WikiSet
from indexer.language.stopwords import LANGUAGES
from indexer.lexicons.scheme import ThemeScheme
from indexer.store.entry import Entry
from indexer.tagging.result import Chain, Explanation, SectionTopic, Tagging
from indexer.web.pages import drafts
from indexer.web.pages.addresses import link, local_or_home
from indexer.web.pages.graph import draw
from indexer.web.pages.messages import SENTENCES
from indexer.web.pages.paging import Paging
from indexer.web.pages.rendering import environment
from indexer.web.pages.text_parts import PART_LENGTH, TextPart
from indexer.web.pages.texts import FORMAT_NAMES, LANGUAGE_NAMES, OWN_LABELS, texts_in


def english_texts():
    for scheme in (*Schemes(WikiSet((), None)), ThemeScheme(None)):
        yield from scheme.wording
    yield Wording("", "").prompt
    yield from SENTENCES
    templates = environment("en")
    for name in templates.list_templates():
        source = templates.loader.get_source(templates, name)[0]
        for call in templates.parse(source).find_all(nodes.Call):
            if getattr(call.node, "name", "") == "t" or getattr(call.node, "attr", "") == "count":
                yield from (it.value for it in call.args if isinstance(it, nodes.Const))


def test_german_has_every_text_with_the_same_fields():
    german = texts_in("de").translations
    assert set(german) == {
        *english_texts(),
        *LANGUAGE_NAMES.values(),
        *FORMAT_NAMES.values(),
        *OWN_LABELS,
    }
    assert set(LANGUAGES) <= set(LANGUAGE_NAMES)
    for pair in german.items():
        one, other = ({part[1] for part in Formatter().parse(text)} - {None} for text in pair)
        assert one == other, pair
    assert texts_in("de").count(1234, "{n} page", "{n} pages") == "1.234 Seiten"


@pytest.mark.parametrize(
    "target", ["//example.org", "/\\example.org", "/\t/example.org", "x:y", ""]
)
def test_a_return_address_stays_on_this_site(target):
    assert local_or_home(target) == "/"
    assert local_or_home("/search?q=a+b") == "/search?q=a+b"


def test_paging():
    paging = Paging(link("/search", q="a&b"), 5, 200)
    assert paging.steps() == [1, None, 4, 5, 6, None, 10] and paging.shown == slice(80, 100)
    assert [str(paging.link(n)) for n in (1, 2)] == ["/search?q=a%26b", "/search?q=a%26b&page=2"]


@pytest.mark.parametrize("unit", ["A short paragraph.\n\n", "endless line ", "x"])
def test_the_parts_are_bounded_and_hold_the_whole_text(unit):
    document = parse_text(unit * (5 * PART_LENGTH // len(unit)), "Title")
    count = TextPart(document, 1, None, []).count
    parts = [
        "".join(it.text for it in TextPart(document, number, None, []).passages())
        for number in range(1, count + 1)
    ]
    assert max(map(len, parts)) <= 2 * PART_LENGTH
    assert "".join(parts) == "".join(map(document.text_of, document.blocks))


def test_whole_words_are_lit_and_found_in_later_parts():
    text = "C++ and sea\nlevel, not the season. " + "other " * PART_LENGTH + "sea"
    document = Document(text=text, blocks=[Block("paragraph", 0, len(text))])
    reading = TextPart(document, 1, None, ["sea", "sea level", "C++"])
    assert [run for run, is_lit in reading.runs(text[:40]) if is_lit] == ["C++", "sea\nlevel"]
    assert reading.next_mention() == len(text) - 3


def test_a_long_outline_keeps_its_chapters():
    document = parse_text("Some words.\n\n" * 20_000)
    sections = [SectionTopic(f"{n}", None, 100 * n, 2 if n % 100 else 1) for n in range(2000)]
    outline = TextPart(document, 11, None, []).outline(sections)
    assert [it.heading for it in outline] == [f"{n}" for n in range(0, 2000, 100)]


@pytest.mark.parametrize("sizes", [[1], [2], [30], [9, 9, 9, 9, 9, 9], [2] * 12])
def test_no_names_overlap_in_the_graph(sizes):
    chance = random.Random(0)
    groups = [
        [f"{c}.{n} " + "x" * chance.randrange(30) for n in range(s)] for c, s in enumerate(sizes)
    ]
    edges = [
        (a, b, 0.5) for terms in groups for a, b in combinations(terms, 2) if chance.random() < 0.4
    ]
    chains = [Chain(terms[0], 1, terms, []) for terms in groups]
    drawing = draw(Tagging("", "en", "", chains=chains, explanation=Explanation(edges=edges)))
    assert len(drawing.nodes) + drawing.left_out == sum(sizes)
    assert all(0 < it.x < drawing.width and 0 < it.y < drawing.height for it in drawing.nodes)
    for a, b in combinations(drawing.nodes, 2):
        assert abs(a.y - b.y) > 40 or abs(a.x - b.x) > 3.5 * len(a.name + b.name)


def test_drafts_are_forgotten_by_number_and_by_age(monkeypatch):
    kept, entry = drafts.Drafts(), Entry(Document(), Tagging("", "en", ""))
    keys = [kept.keep(drafts.Draft(b"x", "", entry, [])) for _ in range(drafts.MAX_DRAFTS + 1)]
    assert kept.get(keys[0]) is None and kept.get(keys[1])
    monkeypatch.setattr(drafts, "KEPT_SECONDS", -1)
    assert kept.get(keys[-1]) is None
