"""First pages as publishers, repositories and universities set them."""

import pytest

from indexer.documents.body import body_blocks
from indexer.documents.plain import parse_text
from tests.documents.making import column, line, package, pdf, read, texts
from tests.documents.test_office import OPEN_DOCUMENT, docx, run

TITLE, NAMES = "Sand transport in tidal rivers", ["Ida Quill", "Olaf Marrowgate"]
PROSE = [
    "The river carries sand from the hills to the sea, and there",
    "the tide spreads it along the shore of the bay, where it is",
    "dried by the sun and then blown inland by the wind, so that",
    "the dunes grow by a few metres in every one of the years.",
]
BODY = [line("Abstract", 72, 380, 12, True), *column(PROSE * 3, y=400)]
HEAD = [line(TITLE, 72, 160, 16), line("Ida Quill and Olaf Marrowgate", 72, 190, 11)]


def raised(x, y, *parts):
    """Draw parts in one line, of which every second one is small and raised."""
    runs = (f"/R {(11, 7)[n % 2]} Tf {4 * (n % 2)} Ts ({it}) Tj" for n, it in enumerate(parts))
    return f"BT {x} {792 - y} Td {' '.join(runs)} 0 Ts ET\n"


@pytest.mark.parametrize(
    ("page", "year", "doi"),
    [
        (
            [
                line("Coastal Sediments 12 (2021) 1990-2001", 200, 40, 7),
                line("Coastal Sediments", 200, 90, 20), HEAD[0],
                raised(72, 190, "Ida Quill", "a,b", ", Olaf Marrowgate", "c"),
                line("Department of Geology, Kiel University", 72, 210, 7),
                line("Received 3 May 2019", 72, 300, 7), *BODY,
                line("https://doi.org/10.5555/j.cs.2020.7", 72, 740, 7),
                line("\xa9 2020 The Authors.", 72, 749, 7),
            ],
            2021, "10.5555/j.cs.2020.7",
        ),
        (
            [
                line("RESEARCH ARTICLE", 72, 90, 22), HEAD[0],
                line("Ida Quill", 72, 190, 12), line("Kiel University", 72, 203),
                line("San Diego", 72, 215), line("Olaf Marrowgate", 72, 250, 12),
                line("Bergen Marine", 72, 263), *BODY,
                line("Copyright 2008 ACM 978-1", 72, 700, 7),
            ],
            2008, None,
        ),
        (
            [
                line("Zeitschrift f\xfcr Geologie", 72, 90, 24), HEAD[0],
                line("IDA QUILL", 72, 190, 12), line("OLAF MARROWGATE", 300, 190, 12),
                line("Received: 2 May 2016 / Published online: 4 June 2017", 72, 230, 8), *BODY,
                line("The data of 1999 are to be found at doi.org/10.5555/data1 too.", 72, 560),
                *column(PROSE, y=572),
            ],
            2017, None,
        ),
        (
            [
                line("University of Kiel", 72, 80, 22), HEAD[0],
                line("A thesis submitted in partial fulfilment of the", 72, 200),
                line("requirements for the degree of master of science", 72, 212),
                line("by", 72, 260), line("Ida Quill, Olaf Marrowgate", 72, 290, 12),
                line("Supervisor:", 72, 400), line("Prof. Dr. Oda Fenn", 72, 420, 12),
                line("Kiel 2015", 72, 600),
            ],
            2015, None,
        ),
        (
            [*HEAD, *BODY, *column(["1 Fenn, Dunes 12 (1987) 33."], y=740)],
            None, None,
        ),
    ],
)  # fmt: skip
def test_title_authors_year_and_doi(tmp_path, page, year, doi):
    [paper] = read(tmp_path, "a.pdf", pdf([page, column(PROSE * 3)], "/Author(IEEE)"))
    assert (paper.title, paper.authors, paper.year) == (TITLE, NAMES, year)
    assert paper.identifiers == ([f"doi:{doi}"] if doi else [])


@pytest.mark.parametrize(
    ("below", "authors"),
    [
        ("Ida M. Quill", ["Ida M. Quill"]),
        ("von Ida van der Quill", ["Ida van der Quill"]),
        ("Mark Brown\nmark.brown@example.org", ["Mark Brown"]),
        ("Ida Quill1*, Olaf Marrowgate2 and Wei Li1,2", [*NAMES, "Wei Li"]),
        ("Annual Report", []),
        ("Methods and Results", []),
        ("Coastal Dunes and Salt Marshes", []),
        ("Technischer Bericht", []),
        ("Chapter 1", []),
        ("Appendix B. Tables", []),
        ("Kiel University", []),
        ("Edited by\nIda M. Quill", []),
    ],
)
def test_a_byline_is_told_from_a_subtitle(tmp_path, below, authors):
    [paper] = read(tmp_path, "a.txt", f"{TITLE}\n\n{below}\n\n{' '.join(PROSE)}")
    assert paper.authors == authors


def test_a_cover_sheet_gives_facts_but_no_tags(tmp_path):
    cover = [
        line("Northmoor Scholar", 72, 80, 24), *HEAD,
        line("Recommended Citation", 72, 300, bold=True),
        line("Quill, I. (2012). Sand transport. doi:10.5555/s1", 72, 320),
        line("Downloaded from the repository on 4 May 2024", 72, 700),
    ]  # fmt: skip
    [paper] = read(tmp_path, "a.pdf", pdf([cover, [HEAD[0], *BODY]]))
    assert (paper.title, paper.authors, paper.year) == (TITLE, NAMES, 2012)
    assert paper.identifiers == ["doi:10.5555/s1"] and "repository" in paper.text
    assert {block.page for block in body_blocks(paper)} == {2}


@pytest.mark.parametrize(
    "mark",
    [
        "BT /B 50 Tf 0.7 0.7 -0.7 0.7 150 200 Tm (Property of Northmoor) Tj ET\n",
        line("Property of Northmoor", 100, 600, 40),
        line("DRAFT", 100, 60, 40),
    ],
)
def test_watermarks_are_dropped(tmp_path, mark):
    [paper] = read(tmp_path, "a.pdf", pdf([[mark, *HEAD, *BODY], [*column(PROSE), mark]]))
    assert paper.title == TITLE and "Northmoor" not in paper.text and "DRAFT" not in paper.text


@pytest.mark.parametrize("step", [1, 5])
@pytest.mark.parametrize("x", [40, 560])
@pytest.mark.parametrize("stored", ["before", "after", "apart"])
def test_line_numbers_are_dropped(tmp_path, step, x, stored):
    lines = column(PROSE * 6)
    numbers = [line(n, x, 188 + 12 * n) * (n % step == 0) for n in range(1, len(lines) + 1)]
    pairs = zip(*[numbers, lines][:: 1 if stored == "before" else -1], strict=True)
    page = lines + numbers if stored == "apart" else [it for pair in pairs for it in pair]
    [paper] = read(tmp_path, "a.pdf", pdf([page]))
    assert paper.text.split() == " ".join(PROSE * 6).split()


@pytest.mark.parametrize(
    "lines",
    [
        [f"{year} the river rose over its banks" for year in range(1990, 2000)],
        [f"{n} Rivers of the north and south {3 * n}" for n in range(1, 9)],
        [*PROSE, *(f"{n} sand is taken from the bed" for n in range(1, 6)), *PROSE],
    ],
)
def test_other_numbers_stay(tmp_path, lines):
    [paper] = read(tmp_path, "a.pdf", pdf([column(lines)]))
    assert paper.text.split() == " ".join(lines).split()


@pytest.mark.parametrize(
    ("drawn", "text"),
    [
        ("(rivi)-55(`)388(ere)", "rivière"),
        ("(Bru)416(\xa8)-83(cke)", "Brücke"),
        ("(tra)388(\xa8)-55(umen)", "träumen"),
        ("(fa)-55(\xb8)388(cade)", "façade"),
        ("(the `ant' and l\xb4eau)", "the `ant' and l´eau"),
        ("(cost\xadbenefit)", "cost-benefit"),
    ],
)
def test_accents_and_hyphens_as_they_show(tmp_path, drawn, text):
    [paper] = read(tmp_path, "a.pdf", pdf([[f"BT /R 10 Tf 72 600 Td [{drawn}] TJ ET"]]))
    assert paper.text == text


RAISED = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>{}</w:t></w:r>'.format
ODT = (
    f'<office:document-content {OPEN_DOCUMENT} xmlns:style="urn:oasis:names:tc:opendocument:xmlns:'
    'style:1.0"><office:automatic-styles><style:style style:name="T1" style:family="text">'
    '<style:text-properties style:text-position="super 58%"/></style:style>'
    "</office:automatic-styles><office:body><office:text><text:p>ergot<text:span text:style-name="
    '"T1">7</text:span> per km<text:span text:style-name="T1">2</text:span></text:p></office:text>'
    "</office:body></office:document-content>"
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.docx", docx(f"<w:p>{run('ergot')}{RAISED(7)}{run(' per km')}{RAISED(2)}</w:p>")),
        ("a.odt", package({"content.xml": ODT})),
        ("a.rtf", rb"{\rtf1\ansi ergot{\super 7} per km{\super\fs16 2}\par}"),
        ("a.html", "<p>ergot<sup>7</sup> per km<sup>2</sup></p>"),
    ],
    ids=["docx", "odt", "rtf", "html"],
)  # fmt: skip
def test_a_raised_number_is_no_part_of_a_word(tmp_path, name, content):
    assert texts(read(tmp_path, name, content)[0])[0] == "ergot 7 per km2"


def test_so_is_one_in_plain_text():
    assert parse_text("ergot⁷ per km²").text == "ergot ⁷ per km²"
