import datetime
import gzip

import openpyxl
import pytest

from indexer.documents.identifiers import identifiers_in
from indexer.documents.options import ReadOptions
from indexer.documents.sources import read_documents
from indexer.documents.tables import read_table
from indexer.documents.tree import GivenSubject
from tests.documents.making import read

ZOTERO = (
    "Key,Item Type,Publication Year,Author,Title,DOI,Abstract Note,Manual Tags\n"
    'K7Q2,thesis,2019,"Reed, Alda",A survey,10.5555/W3T,Wetlands store peat.,Bogs; Birds\n'
)


def test_zotero_needs_no_options(tmp_path):
    [record] = read(tmp_path, "a.csv", ZOTERO)
    assert (record.id, record.year, record.text) == ("K7Q2", 2019, "Wetlands store peat.")
    assert record.identifiers == ["doi:10.5555/w3t"]
    assert record.subjects == [GivenSubject("Bogs"), GivenSubject("Birds")]


def test_dspace_needs_no_options(tmp_path):
    [record] = read(
        tmp_path,
        "a.csv",
        "id,dc.contributor.author,dc.date.accessioned,dc.date.issued,dc.description.abstract[en],"
        "dc.description.provenance[en],dc.identifier.uri,dc.language.iso,dc.subject[en],"
        "dc.subject.ddc,dc.title[de],dc.title[en]\n"
        '5d1c,"Reed, Alda::a1::600||Fenn, Oda",2024-01-01,2020-05,Dunes move.,Submitted,'
        "http://hdl.example.org/123/42,en_US,Coasts; sandy||Sand,551,Dünen,Dunes\n",
    )
    assert (record.title, record.text, record.year) == ("Dunes", "Dunes move.", 2020)
    assert (record.authors, record.identifiers) == (["Reed, Alda", "Fenn, Oda"], ["handle:123/42"])
    assert record.subjects == [("Coasts; sandy", "", ""), ("Sand", "", ""), ("551", "", "ddc")]


def test_a_table_that_format_1_read_keeps_its_ids(tmp_path):
    (tmp_path / "a.csv").write_text(ZOTERO)
    stored = {"id_column": None, "title_column": None, "text_columns": [], "facet_columns": []}
    options = ReadOptions.from_json(ReadOptions.from_json(stored).to_json())
    [record] = read_documents(tmp_path / "a.csv", options)
    assert (record.id, record.text) == ("5afda8b70250d99d", "Wetlands store peat.")


@pytest.mark.parametrize(
    ("cell", "subjects"),
    [
        ('["https://e.org/1", 75.7, "Art, Greek"]', ["https://e.org/1", "75.7", "Art, Greek"]),
        ('"<https://e.org/1> <https://e.org/2>"', ["https://e.org/1", "https://e.org/2"]),
        ('"Art, Greek; 75.7|Art, Greek"', ["Art, Greek", "75.7"]),
        ('[{"uri": "https://e.org/1"}, {"label": "Art"}, null]', ["https://e.org/1", "Art"]),
    ],
)
def test_subjects_are_uris_notations_or_labels_and_never_text(tmp_path, cell, subjects):
    source = f'{{"text": "Vases.", "keywords": "pots", "subjects": {cell}}}'
    [record] = read(tmp_path, "a.jsonl.gz", gzip.compress(source.encode()))
    expected = [GivenSubject(uri=it) if "://" in it else GivenSubject(it) for it in subjects]
    assert (record.subjects, record.text) == (expected, "Vases.")


def test_all_text_columns_count_once(tmp_path):
    [record] = read(tmp_path, "a.csv", "description,abstract,summary\nSluices.,Mills.,Mills.\n")
    assert record.text == "Mills.\n\nSluices."


def test_a_table_with_no_text_column_says_so(tmp_path, caplog):
    read(tmp_path, "a.jsonl", '{"title": "A"}\n{"title": "B", "abstract": "C"}')
    assert not caplog.text
    [record] = read(tmp_path, "a.csv", "title,blurb\nMills,Water mills.\n")
    assert record.title == "Mills" and "no text column among title, blurb" in caplog.text


def test_named_columns_of_author_year_url_and_subjects(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text('text,Wer,Wann,Wo,Inhalt\nSand,"Liu R., Adler D.G.",1998,https://e.org,Geo\n')
    options = ReadOptions(
        author_column="wer", year_column="wann", url_column="wo", subject_columns=("Inhalt",)
    )
    [record] = read_documents(path, options)
    assert (record.authors, record.year) == (["Liu R.", "Adler D.G."], 1998)
    assert (record.url, record.text, record.subjects) == (
        "https://e.org",
        "Sand",
        [("Geo", "", "")],
    )
    [failure] = read_documents(path, ReadOptions(year_column="jahr"))
    assert 'no column "jahr"' in failure.reason


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Stock")
    for row in (
        [],
        [None, "Stock list"],
        [None, "ID", "Title", "Date", "ISBN", "Subjects"],
        [None, 7, "Größe", datetime.date(1999, 5, 1), 9783161484100, 75.7],
        [],
        [None, 990014830510206441, "Rounded"],
    ):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    record, failure = read_documents(tmp_path / "a.xlsx")
    assert (record.id, record.title, record.year) == ("7", "Größe", 1999)
    assert (record.identifiers, record.subjects) == (["isbn:9783161484100"], [("75.7", "", "")])
    assert failure.reason.startswith("line 6: a spreadsheet has rounded the id")
    assert [row.line for row in read_table(tmp_path / "a.xlsx", ["id"])] == [4, 6]
    [failure] = read(tmp_path, "b.xlsx", (tmp_path / "a.xlsx").read_bytes()[:900])
    assert "not a spreadsheet that can be read" in failure.reason


@pytest.mark.parametrize(
    ("value", "kind", "found"),
    [
        ("https://doi.org/10.1000/A%28b%29", "", ["doi:10.1000/a(b)"]),
        ("(doi:10.1000/x).", "doi", ["doi:10.1000/x"]),
        (
            "3-16-148410-x (pbk.) 978-3-16-148410-0",
            "isbn",
            ["isbn:316148410X", "isbn:9783161484100"],
        ),
        ("urn:isbn:9783161484100", "", ["isbn:9783161484100"]),
        ("03064530 (ISSN)", "", ["issn:0306-4530"]),
        ("https://nbn-resolving.org/urn:nbn:de:1-2", "", ["urn:nbn:de:1-2"]),
        ("1234567890", "", []),
    ],
)
def test_identifiers_have_one_spelling(value, kind, found):
    assert identifiers_in(value, kind) == found
