"""Dublin Core, OAI-PMH, RIS and its relatives, BibTeX, and markup in records."""

import pytest
from lxml import etree

from indexer.documents.record_markup import without_markup
from indexer.documents.records import read_oai_record
from indexer.documents.tree import Deletion
from indexer.documents.walking import walk
from indexer.errors import DocumentError
from tests.documents.catalogues import BOOK, as_xml, record
from tests.documents.making import read

DC = """<oai_dc:dc xmlns:oai_dc="urn:oai_dc" xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:title>Moving dunes</dc:title>
<dc:creator>Köhler, Ida</dc:creator><dc:creator>Fenn, O.</dc:creator>
<dc:date>2018-03-01T10:00:00Z</dc:date><dc:date>2020</dc:date><dc:language>en_US</dc:language>
<dc:description>&lt;p&gt;Dunes move with the wind.&lt;/p&gt;</dc:description>
<dc:subject>Coasts; Sand</dc:subject><dc:identifier>1234-5679</dc:identifier>
<dc:identifier>https://doi.org/10.5555/d_1</dc:identifier></oai_dc:dc>"""
RIS = """TY  - JOUR
T1  - Moving
dunes
AU  - Köhler, Ida
AU  - Fenn, O.
PY  - 2020///
AB  - Dunes move

with the wind.
N2  - Dunes move
KW  - Coasts
Sand
N1  - A note
that goes on
LA  - English
DO  - http://dx.doi.org/10.5555/d_1
ER  -
"""
WEB_OF_SCIENCE = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Kohler, I
AF Köhler, Ida
   Fenn, O.
TI Moving
   dunes
LA English
DE Coasts;
   Sand
AB Dunes move with the wind.
PY 2020
DI 10.5555/d_1
ER

EF"""
MEDLINE = """PMID- 123
DP  - 2020 Jun
TI  - Moving
      dunes
LID - S01 [pii]
LID - 10.5555/d_1 [doi]
AB  - Dunes move with
      the wind.
FAU - Köhler, Ida
AU  - Köhler I
FAU - Fenn, O.
LA  - eng
MH  - *Coasts/growth &
      development
OT  - Sand
"""
ENDNOTE = """%0 Journal Article
%T Moving dunes
%A Köhler, Ida
%A Fenn, O.
%D 2020
%X Dunes move with the wind.
%K Coasts
Sand
%G English
%R 10.5555/d_1
"""
BIBTEX = r"""% Encoding: UTF-8
@String{mv = "Moving"}
@Article{Koehler2020,
  Author = {K{\"o}hler, Ida and
            Fenn, O. and others},
  title = mv # " {d}unes", date = {2020-06}, langid = "english",
  abstract = {{Dunes \emph{move} with the~wind.}}, keywords = {Coasts, Sand},
  doi = {10.5555/d\_1}, note = {a}, note = {b},
}
@Comment{jabref-meta: databaseType:biblatex;}
"""
TABLE = (
    "PT\tAU\tAF\tTI\tLA\tDE\tID\tAB\tPY\tDI\n"
    "J\tKohler, I\tKöhler, Ida; Fenn, O.\tMoving dunes\tEnglish\tCoasts\tSand\t"
    "Dunes move with the wind.\t2020\t10.5555/d_1\t\n"
)


def oai(number, metadata):
    status = "" if metadata else ' status="deleted"'
    header = f"<header{status}><identifier>oai:e.org:{number}</identifier></header>"
    return f"<record>{header}<metadata>{metadata}</metadata></record>"


def response(*records):
    start = '<?xml version="1.0"?><OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">'
    return f"{start}<ListRecords>{''.join(records)}</ListRecords></OAI-PMH>"


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\n")])
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.xml", f"<records>{DC}</records>"),
        ("a.xml", response(oai(1, ""), oai(2, DC))),
        ("a.ris", RIS),
        ("a.ris", RIS.replace("  -", " -")),
        ("a.ris", RIS.replace("  -", "\xa0 –")),
        ("a.txt", f"Provider: Example\nDatabase: Example\n\n{RIS}"),
        ("savedrecs.txt", WEB_OF_SCIENCE),
        ("savedrecs.txt", TABLE),
        ("a.txt", MEDLINE),
        ("a.enw", ENDNOTE),
        ("a.bib", BIBTEX),
    ],
)
def test_one_article_in_every_format(tmp_path, name, source, encoding, line_end):
    [article] = read(tmp_path, name, source.replace("\n", line_end).encode(encoding))
    assert (article.title, article.text) == ("Moving dunes", "Dunes move with the wind.")
    assert article.authors == ["Köhler, Ida", "Fenn, O."]
    assert (article.year, article.lang) == (2020, "en")
    assert [subject.label for subject in article.subjects] == ["Coasts", "Sand"]
    assert "doi:10.5555/d_1" in article.identifiers


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.ris", RIS.replace("ER  -\n", "") + "TY  - BOOK\nER  -\n" + RIS + RIS[:40]),
        ("a.bib", BIBTEX + "@book{open, title = {Sand\n" + BIBTEX + "@book{cut, title"),
        ("a.xml", response(oai(1, DC), oai(2, "<mods/>")) + response(oai(3, DC), oai(4, DC))[:-60]),
    ],
)
def test_a_bad_record_fails_alone(tmp_path, name, source):
    first, second, third, fourth = read(tmp_path, name, source)
    assert first.title == third.title == "Moving dunes"
    assert second.reason.startswith("record 2: ") and fourth.reason.startswith("record 4: ")


def test_a_key_that_recurs_loses_no_reference(tmp_path):
    first, second = read(tmp_path, "a.bib", "@book{Li, title={Sand}} @book{Li, title={Clay}}")
    assert first.id == "Li" != second.id and second.title == "Clay"


def test_an_oai_record_is_a_document_or_a_deletion():
    marc = as_xml(record(*BOOK), namespace=True)
    source = response(oai(1, DC), oai(2, marc), oai(3, ""), oai(4, "<mods/>"))
    *records, other = etree.fromstring(source.encode())[0]
    article, book, deletion = map(read_oai_record, records)
    assert (article.id, article.record_id, article.year) == ("oai:e.org:1", "oai:e.org:1", 2020)
    assert (book.id, book.record_id, book.year) == ("oai:e.org:2", "b1", 1998) and book.marc
    assert isinstance(deletion, Deletion) and deletion.id == "oai:e.org:3"
    with pytest.raises(DocumentError, match="neither MARC 21 nor Dublin Core"):
        read_oai_record(other)


def test_other_xml_and_prose_are_not_records(tmp_path):
    [failure] = read(tmp_path, "page.xml", "<page><header/><title>Sand</title></page>")
    assert "no MARC or Dublin Core" in failure.reason
    [essay] = read(tmp_path, "essay.txt", f"{'A reference looks like this. ' * 9}\n\n{RIS}")
    assert essay.format == "text"
    (tmp_path / "dc.xml").write_text(DC)
    (tmp_path / "emptied.xml").write_text("")
    assert walk(tmp_path).unsupported == ["page.xml"]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("<jats:p>K&ouml;ln &amp;amp; CO<inf>2</inf></jats:p><p>B</p>", "Köln & CO2\n\n\n\nB"),
        (r"The \emph{Schr\"odinger} case, $\alpha$ at 5\%", "The Schrödinger case, α at 5%"),
        ("Using the <p> element", None),
        (r"a<b and c>d, AT&T; <a@b.org>, $5 or $6_000, C:\temp\it, don\'t", None),
    ],
)
def test_markup(source, text):
    assert without_markup(source) == (text or source)
