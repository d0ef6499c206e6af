import random

import pytest

from indexer.documents import ocr
from indexer.documents.sources import read_documents
from tests.documents.making import column, line, pdf, picture_of, read, texts
from tests.needs import need

PROSE = [
    "The river carries sand from the hills to the sea,",
    "where the tide spreads it along the shore.",
]


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("stored", ["in order", "row by row", "last column first", "shuffled"])
def test_columns_are_read_in_order_however_they_are_stored(tmp_path, count, stored):
    wording = [
        [f"words of {name} column, row {row}" for row in "abcdefgh"]
        for name in ("one", "two", "six")
    ][:count]
    columns = [column(lines, 60 + 170 * at) for at, lines in enumerate(wording)]
    groups = {"row by row": zip(*columns, strict=True), "last column first": columns[::-1]}
    drawn = [text for group in groups.get(stored, columns) for text in group]
    drawn.insert(0, line("A title that runs across all of the columns", 100, 160, 18))
    if stored == "shuffled":
        random.Random(0).shuffle(drawn)
    [document] = read(tmp_path, "a.pdf", pdf([drawn]))
    assert texts(document) == [
        document.title,
        " ".join(text for lines in wording for text in lines),
    ]


def test_a_table_is_read_by_rows(tmp_path):
    rows = [("Sand", "fine", "12"), ("Gravel", "coarse", "40"), ("Clay", "finest", "7")]
    drawn = [
        line(cell, 72 + 150 * x, 300 + 14 * y)
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
    ]
    [document] = read(tmp_path, "a.pdf", pdf([column(PROSE) + drawn]))
    assert " ".join(document.text.split()).endswith("Sand fine 12 Gravel coarse 40 Clay finest 7")


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ("It is all of the infor-", "mation that we have.", "information"),
        ("It is one of the well-", "known results that we have.", "well-known"),
        ("It is the data-", "base of the data-base group.", "the data-base of"),
        ("It is one of the Anglo-", "Saxon laws that we have.", "Anglo-Saxon"),
        ("It is from the years 1990-", "1995, and that is all.", "1990-1995"),
        ("Das ist die Ein-", "und Ausgabe der Daten.", "Ein- und Ausgabe"),
        ("Das ist der Bestand der Stadt-", "bibliothek und mehr.", "Stadtbibliothek"),
    ],
)
def test_hyphens_at_line_ends(tmp_path, first, second, joined):
    [document] = read(tmp_path, "a.pdf", pdf([column([first, second])]))
    assert joined in document.text


def test_margins_are_dropped_and_a_word_is_mended_across_pages(tmp_path):
    bodies = [["This is the start of all the infor-"], ["mation that we have on sand."], PROSE]
    pages = [
        [line("Journal of Rivers 12", 72, 40), *column(body), line(f"- {number} -", 300, 760)]
        for number, body in enumerate(bodies, 41)
    ]
    [document] = read(tmp_path, "a.pdf", pdf(pages))
    assert texts(document) == [f"{bodies[0][0][:-1]}{bodies[1][0]}", " ".join(PROSE)]
    assert [block.page for block in document.blocks] == [1, 3]


def test_fonts_give_headings_and_a_title_in_place_of_junk(tmp_path):
    page = [
        line("Sand on the Move", 72, 100, 20), line("1 Rivers", 72, 170, 13, True), *column(PROSE),
        line("1.1 Deltas", 72, 260, bold=True), *column(PROSE, y=272),
        line("Figure 1: A delta.", 72, 340), line("References", 72, 400), *column(PROSE, y=412),
        line("1", 72, 700, 6), line("Measured in spring.", 75, 703, 8),
    ]  # fmt: skip
    info = "/Title(10811.exe)/Author(River Board)/CreationDate(D:20110304120000)"
    [document] = read(tmp_path, "a.pdf", pdf([page], info))
    headings = [(document.text_of(b), b.level) for b in document.blocks if b.kind == "heading"]
    assert headings[1:] == [("1 Rivers", 1), ("1.1 Deltas", 2), ("References", 1)]
    assert texts(document, "image") == ["Figure 1: A delta."]
    assert texts(document, "footnote") == ["1 Measured in spring."]
    assert (document.title, document.authors, document.year) == ("Sand on the Move", [], None)
    assert document.metadata == {"created": "2011-03-04", "file author": "River Board"}


def test_bookmarks_give_headings_that_no_font_shows(tmp_path):
    names = ["Rivers", "Deltas", "Dunes"]
    pages = [column([name, *PROSE]) for name in names]
    [document] = read(
        tmp_path, "a.pdf", pdf(pages, bookmarks=list(zip(names, range(3), strict=True)))
    )
    assert texts(document, "heading") == names


def test_a_page_that_is_set_sideways(tmp_path):
    [document] = read(tmp_path, "a.pdf", pdf([["0 1 -1 0 700 0 cm\n", *column(PROSE)]]))
    assert texts(document) == [" ".join(PROSE)]


@pytest.fixture
def mixed(tmp_path):
    scan = picture_of(pdf([[line("Die Größe der Bücher ist verschieden.", 72, 200, 16)]]))
    (tmp_path / "mixed.pdf").write_bytes(pdf([column(PROSE), scan, []]))
    return tmp_path / "mixed.pdf"


def test_only_the_scanned_page_goes_through_tesseract(mixed):
    need(ocr.ocr_available(), "Tesseract is not installed")
    progress = []
    [document] = read_documents(mixed, on_progress=lambda: progress.append(1))
    assert texts(document) == [" ".join(PROSE), "Die Größe der Bücher ist verschieden."]
    assert (document.pages_needing_ocr, len(progress)) == ([], 3)


def test_a_scan_that_lies_on_its_side(tmp_path):
    need(ocr.ocr_available(), "Tesseract is not installed")
    scan = picture_of(
        pdf([[line(text, 72, 100 + 20 * row, 16) for row, text in enumerate(PROSE * 4)]]), turns=1
    )
    [document] = read(tmp_path, "a.pdf", pdf([scan]))
    assert " ".join(texts(document)) == " ".join(PROSE * 4)


def test_without_tesseract_the_scanned_page_is_listed(mixed, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    [document] = read_documents(mixed)
    assert (texts(document), document.pages_needing_ocr) == ([" ".join(PROSE)], [2])


def test_a_page_that_tesseract_cannot_finish_in_time_is_listed(mixed, monkeypatch):
    need(ocr.ocr_available(), "Tesseract is not installed")
    ocr._installed_languages()
    monkeypatch.setattr(ocr, "OCR_PAGE_SECONDS", 0)
    [document] = read_documents(mixed)
    assert (texts(document), document.pages_needing_ocr) == ([" ".join(PROSE)], [2])


def test_a_book_of_two_thousand_pages(tmp_path):
    pages = [[*column(PROSE), line(number, 300, 760)] for number in range(1, 2001)]
    [document] = read(tmp_path, "a.pdf", pdf(pages))
    assert texts(document) == [" ".join(PROSE)] * 2000


def locked(user_password):
    """Encrypt an empty-looking PDF by the standard handler, revision 2, with copying forbidden."""
    from hashlib import md5

    from pdfminer.arcfour import Arcfour
    from pdfminer.pdfdocument import PDFStandardSecurityHandler

    padding, owner = PDFStandardSecurityHandler.PASSWORD_PADDING, bytes(32)
    forbidding = (-64).to_bytes(4, "little", signed=True)
    key = md5((user_password + padding)[:32] + owner + forbidding + b"id").digest()[:5]
    content = "".join(column(PROSE)).encode()
    sealed = Arcfour(md5(key + b"\5\0\0\0\0").digest()[:10]).encrypt(content)
    user = Arcfour(key).encrypt(padding)
    entry = (
        f"/ID[(id)(id)]/Encrypt<</Filter/Standard/V 1/R 2/P -64/O<{owner.hex()}>/U<{user.hex()}>>>"
    )
    return (
        pdf([column(PROSE)]).replace(content, sealed).replace(b"/Root", entry.encode() + b"/Root")
    )


def test_restrictions_do_not_matter_but_a_password_does(tmp_path):
    assert read(tmp_path, "a.pdf", locked(b""))[0].text == " ".join(PROSE)
    assert read(tmp_path, "b.pdf", locked(b"secret"))[0].reason == "password-protected"
