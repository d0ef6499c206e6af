import csv
import io

import pymarc
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from indexer.exports.spreadsheet import safe_cell
from tests.store.support import JAZZ, write

TITLE = '=HYPERLINK("x") <x>Jazz</x> & Müller'


@pytest.fixture
def exported(library, docs):
    row = {"path": "jazz.txt", "id": "B-17", "title": TITLE, "author": "City Archive", "year": 1999}
    write(docs, {"list.jsonl": [row], "jazz.txt": JAZZ})
    library.index(docs, metadata=docs / "list.jsonl")
    library.correct("docs/jazz.txt", add=["@staff", "article:Telescope"], reject="saxophone")

    def export(format):
        out = io.BytesIO()
        assert library.export(out, format) == 3
        assert b"axophone" not in out.getvalue()
        return out.getvalue()

    return export


def test_csv_opens_as_text_in_a_spreadsheet(exported):
    row = next(csv.DictReader(io.StringIO(exported("csv").decode("utf-8-sig"))))
    assert (row["id"], row["title"], row["year"]) == ("docs/jazz.txt", f"'{TITLE}", "1999")
    assert row["tags"].startswith("'@staff | ")
    assert exported("csv").startswith(b"\xef\xbb\xbf")


@given(st.text('=+-@;,"\t\r\n a1'))
def test_no_cell_is_a_formula_whichever_delimiter_the_spreadsheet_expects(text):
    csv.writer(line := io.StringIO(), quoting=csv.QUOTE_ALL).writerow(["id", safe_cell(text)])
    for delimiter in ",;\t":
        for row in csv.reader(io.StringIO(line.getvalue()), delimiter=delimiter):
            assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)


def test_dublin_core(exported):
    record = etree.fromstring(exported("dublin-core"))[0]

    def values(name):
        return [it.text for it in record.iter(f"{{http://purl.org/dc/elements/1.1/}}{name}")]

    assert (values("title"), values("identifier")) == ([TITLE], ["B-17", "docs/jazz.txt"])
    assert (values("creator"), values("format")) == (["City Archive"], ["text/plain"])
    assert {"@staff", "Telescope", "Jazz"} <= set(values("subject"))


def test_marc_marks_what_the_machine_made_and_only_that(exported):
    record, *others = pymarc.parse_xml_to_array(io.BytesIO(exported("marcxml")), strict=True)
    assert [it["001"].data for it in (record, others[0])] == ["B-17", "docs/sky/stars.txt"]
    assert record["245"]["a"] == TITLE
    assert {(len(it["008"].data), it["008"].data[35:38]) for it in (record, *others)} == {
        (40, "eng")
    }
    subjects = record.get_fields("650", "653")
    assert [field["a"] for field in subjects if not field.get("8")] == ["Telescope", "@staff"]
    links = sorted(field["8"] for field in subjects if field.get("8"))
    assert links == sorted({field["8"] for field in record.get_fields("883")})
    jazz = next(f for f in subjects if (f["a"], f.get("2")) == ("Jazz", "wikipedia/en"))
    assert jazz["0"].endswith("/Jazz")
    assert pymarc.Record(record.as_marc())["245"]["a"] == TITLE
