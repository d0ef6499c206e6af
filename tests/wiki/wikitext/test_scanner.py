from functools import partial

import mwparserfromhell
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.wikitext import PIECES
from indexer.wiki.dumps.export import Site, page_runs, parse_pages, read_site
from indexer.wiki.kinds import LinkType
from indexer.wiki.wikitext.scanner import Scanner
from indexer.workers import Lost, Workers

SCANNER = Scanner(Site("dewiki", "de", "", True, {6: "Datei", 14: "Kategorie", 100: "Portal"}))


@pytest.mark.parametrize(
    ("wikitext", "shown"),
    [
        ("A '''[[bus]]es''' and [[Tram|''trams'']].", "A buses and trams."),
        ("a<ref name=x>[[B]] c</ref><ref name=y /> d<REF>e</Ref >", "a d"),
        ("a <!-- b --> c <!-- never closed", "a c"),
        ("a <ref>never closed", "a never closed"),
        ("<nowiki>[[a]] {{b}}</nowiki>", "[[a]] {{b}}"),
        ("a {{box|b={{c|[[D]]}}}} e", "a e"),
        ("{{lang|fr|la [[Mer|mer]]}} {{convert|5|km|mi}} {{lang-la|mare}}", "la mer 5 km mare"),
        (
            "{{val|1.5|0.1|e=3|u=m|up=s}}, {{Val|7|(2)}} {{val|5|ul=kg}}",
            "1.5±0.1×10^3 m/s, 7(2) 5 kg",
        ),
        (
            "built {{circa|1850}}, {{c.}} 1900, {{fl.|1200|1250}}",
            "built c. 1850, c. 1900, fl. 1200–1250",
        ),
        ("{{chem|H|2|O}} and {{CO2}} in {{chem2|CH4}}", "H2O and CO2 in CH4"),
        ("{{frac|2}} {{frac|3|4}} {{sfrac|1|2|3}} {{frac}}", "1/2 3/4 1 2/3 /"),
        ("{{flag|Peru}}, {{flag|Chile|name=CL}}, {{USA}}{{flagicon|Cuba}}{{TOC}}", "Peru, CL, USA"),
        ("{{convert|5|to|10|km|mi}} {{formatnum:3003}} {{US$|4}}", "5 to 10 km 3003 US$ 4"),
        (
            "{{As of|2010|5}}, {{HMS|Beagle|1820}} {{birth date|1809|2|12}}",
            "As of 2010, HMS Beagle 1809-2-12",
        ),
        (
            "({{enS|lake}}) {{Bruch|1|3}} auf {{Höhe|395|DE-NHN}}, {{§|90|bgb}}",
            "(lake) 1/3 auf 395 m, § 90",
        ),
        ("a{{citation needed|date=May}}{{sfn|Smith|2000}} b", "a b"),
        ("{{quote|author=A|text=To be}}", "To be"),
        ("a [[Datei:B.jpg|mini|c [[D]] [http://e f]]] [[Bild:G.PNG|h]] [[Image:I]] j", "a j"),
        ("a\n{| class=x\n! b\n|-\n| [[C]]\n|}\nd", "a d"),
        ("a [https://example.org/b c d] https://example.org e", "a c d e"),
        ("a[[Kategorie:B|key]][[fr:C]] [[:Kategorie:D|d]] [[wikt:e|e]]", "a d e"),
        ("AT&amp;T&nbsp;x &lt;b&gt; a&notb Sil&shy;be", "AT&T x <b> a&notb Silbe"),
        ("a<br/>b H<sub>2</sub>O <math>x</math> __NOTOC__ 1 < 2", "a b H2O 1 < 2"),
        ("a\n* [[B]]\n* [[C]] is d", "a * C is d"),
        ("a\n== B ==\nc\n== Weblinks ==\nd\n=== E ===\nf\n== G ==\nh", "a B c G h"),
        ("== Siehe auch ==\n* [[A]], b", ""),
    ],
)
def test_text_is_what_a_reader_sees(wikitext, shown):
    assert " ".join(SCANNER.scan(wikitext).sections).split() == shown.split()


def test_links_have_types_and_only_some_are_prose():
    page = SCANNER.scan(
        "{{box|[[A]]}} [[b]]s\n== X ==\n{{Main|C|l1=c}}{{Portal|D}} [[E|e]]{{See also|F}}\n"
        "<gallery>\nG.jpg|[[G]]\n</gallery>\n== See also ==\n* [[H]]\n[[category: i_j|k]]"
    )
    assert page.links == [
        ("A", "A", LinkType.LEAD, False),
        ("b", "bs", LinkType.LEAD, True),
        ("C", "C", LinkType.MAIN, False),
        ("Portal:D", "Portal:D", LinkType.BODY, False),
        ("E", "e", LinkType.BODY, True),
        ("F", "F", LinkType.SEE_ALSO, False),
        ("G", "G", LinkType.BODY, False),
        ("H", "H", LinkType.SEE_ALSO, False),
    ]
    assert page.categories == ["I j"]


def test_entries_are_links_that_begin_an_item():
    page = SCANNER.scan("* ''[[A]]'', by [[B]]\n* c of [[D]]\n{{dab}}\n== See also ==\n* [[E]]")
    assert (page.entries, page.is_disambiguation) == (["A"], True)
    assert not SCANNER.scan("{{Disambiguation needed}}{{Italic disambiguation}}").is_disambiguation


@pytest.mark.parametrize(
    ("target", "title"),
    [
        (" mobile_phone  #History", "Mobile phone"),
        (":portal : music", "Portal:Music"),
        ("Caf%C3%A9", "Café"),
        ("Cafe\u0301 &amp; bar", "Café & bar"),
        ("ß", "ß"),
        ("Star Trek: the film", "Star Trek: the film"),
    ],
)
def test_targets_become_titles(target, title):
    assert SCANNER.title(target) == title


@given(st.text(st.characters(min_codepoint=9, max_codepoint=127), max_size=5))
def test_plain_titles_need_no_further_work(target):
    assert SCANNER.title(target) == SCANNER.title(f"{target} ")


def oracle_targets(scanner, wikitext):
    code = mwparserfromhell.parse(wikitext, skip_style_tags=True)
    notes = code.filter_tags(matches=lambda tag: str(tag.tag).lower() == "ref")
    in_notes = {id(link) for note in notes for link in note.contents.filter_wikilinks()}
    links = (link for link in code.filter_wikilinks() if id(link) not in in_notes)
    return {scanner.title(str(link.title)) for link in links if ":" not in link.title}


WORDS = st.text("abcé", min_size=1, max_size=4)
WELL_FORMED = st.recursive(
    WORDS | WORDS.map("[[{}]]".format) | st.tuples(WORDS, WORDS).map("[[{0[0]}|{0[1]}]]".format),
    lambda inner: st.tuples(
        st.sampled_from(["%s", "{{t|x=%s}}", "<b>%s</b>", "<ref>%s</ref>", "{{small|%s}}"]),
        st.lists(inner, min_size=1, max_size=3).map(" ".join),
    ).map(lambda pair: pair[0] % (pair[1].replace("ref>", "i>") if "ref" in pair[0] else pair[1])),
)


@given(WELL_FORMED)
def test_links_agree_with_mwparserfromhell(wikitext):
    found = {SCANNER.title(link[0]) for link in SCANNER.scan(wikitext).links}
    assert found == oracle_targets(SCANNER, wikitext)


def test_links_of_real_pages_agree_with_mwparserfromhell(shared):
    path = shared / "wiki/as-published/enwiki-2016-head.xml.bz2"
    site = read_site(path)
    scanner, agreed, expected = Scanner(site), 0, 0
    for page in list(parse_pages(next(page_runs(path, 1, int)), path, site))[:80]:
        oracle = oracle_targets(scanner, page.text)
        agreed += len(oracle & {scanner.title(link[0]) for link in scanner.scan(page.text).links})
        expected += len(oracle)
    assert expected > 2000
    assert agreed / expected > 0.99


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.characters(min_codepoint=32, codec="utf-8")))
def test_any_markup_gives_storable_text(pieces):
    page = SCANNER.scan("".join(pieces))
    titles = [SCANNER.title(link[0]) for link in page.links]
    text = "".join([*page.sections, *page.categories, *titles, *(link[1] for link in page.links)])
    assert b"\0" not in text.encode()


def test_unclosed_and_nested_markup_at_the_size_limit_does_not_hang():
    """At a megabyte, any of these would take many minutes in quadratic time."""
    pairs = [
        *((piece, "") for piece in ("[[", "{{", "<ref>", "<!--", "<b ", "[[File:a|", "[//", "=")),
        ("{{nowrap|a", "}}"),
        ("{{main|[[a]]", "}}"),
        ("[[File:a|", "]]"),
        ("{{small|", "a|"),
    ]
    pages = [f"\n{a * (n := 10**6 // len(a + b))}x{b * n}" for a, b in pairs]
    with Workers(partial(getattr, SCANNER, "scan"), 1, time_limit=120) as workers:
        assert not [page[:20] for page, result in workers.map(pages) if isinstance(result, Lost)]
