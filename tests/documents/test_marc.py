import gzip
import json

import pymarc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from indexer.documents.bibliographic.marc import MarcRecord
from indexer.documents.options import ReadOptions
from indexer.documents.sources import read_documents
from indexer.documents.tree import Document
from tests.documents.catalogues import BOOK, as_xml, numbered, record
from tests.documents.making import read
from tests.needs import SHARED

seeded = settings(derandomize=True, deadline=None, max_examples=100)
BINARY, XML = record(*BOOK).as_marc(), as_xml(record(*BOOK))
PREFIXED = XML.replace("<", "<m:").replace("<m:/", "</m:")
MARC8 = BINARY.replace("ö".encode(), b"\xe8o").replace("ü".encode(), b"\xe8u")


def outcomes(results):
    return [getattr(it, "reason", it.id).partition(":")[0] for it in results]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.mrc", BINARY),
        ("a.dat", b"\r\n" + BINARY + b"\r\n\x1a"),
        ("a.mrc.gz", gzip.compress(BINARY)),
        ("a.mrc", MARC8[:9] + b" " + MARC8[10:]),
        ("a.mrc", BINARY[:9] + b" " + BINARY[10:]),
        ("a.mrc", b"00999" + BINARY[5:]),
        ("a.xml", XML),
        ("a.mrc", f"<collection>{as_xml(record(*BOOK), namespace=True)}</collection>"),
        ("a.xml", f'<m:collection xmlns:m="urn:m"><!-- <m:record> -->{PREFIXED}</m:collection>'),
        ("a.xml", f"<sru><record><recordData>{XML}</recordData></record></sru>"),
        ("a.xml", XML.replace("&#252;", "ü").encode("utf-16")),
        (
            "a.xml",
            f'<?xml version="1.0" encoding="ISO-8859-1"?>{XML}'.replace("&#252;", "ü").encode("l1"),
        ),
    ],
)
def test_a_book(tmp_path, name, content):
    [book] = read(tmp_path, name, content)
    assert (book.id, book.title, book.year) == ("b1", "Die Dünen : Sand & Wind", 1998)
    assert (book.authors, book.lang, book.url) == (["Köhler, Ida M."], "de", None)
    assert book.text == "Dünen wandern mit dem Wind.\n\nWandern. Wachsen."
    assert book.identifiers == ["isbn:3161484100"]
    assert book.subjects == [
        ("Sand dunes--Germany", "", "lcsh"),
        ("Düne", "(DE-588)4013221-3", "gnd"),
    ]
    assert "paid" not in str(book.metadata)
    assert MarcRecord.from_text(book.marc).to_binary() == BINARY


def test_column_options_take_tags(tmp_path):
    (tmp_path / "a.mrc").write_bytes(BINARY)
    options = ReadOptions("020$a", "a table's", ("505a",), ("952a",))
    [book] = read_documents(tmp_path / "a.mrc", options)
    assert (book.id, book.facets) == ("3161484100 (pbk.)", {"952a": ["Main"]})
    assert book.title.startswith("Die Dünen") and book.text.startswith("Wandern /")


def test_only_our_own_suggestions_are_not_catalogued_subjects(tmp_path):
    made = record(
        "245 00$aSand",
        "650  7$81\\p$aTheirs$2gnd",
        "650  7$82\\p$aOurs$2gnd",
        "650  7$aAccepted$2gnd",
        "883 0 $81\\p$aanother program",
        "883 0 $82\\p$atopic-indexer$c0.9",
    )
    [book] = read(tmp_path, "a.mrc", made.as_marc())
    assert [subject.label for subject in book.subjects] == ["Theirs", "Accepted"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-9],
        lambda data: data[:30] + b"x" + data[31:],
        lambda data: data.replace(b"Sand", b"S\xe4nd"),
        lambda data: data.replace(b"nam a", b"nam  ").replace(b"Sand", b"S\xfcnd"),
        lambda data: data.replace(b"nam", b"nz "),
        lambda data: b"no record\x1d",
    ],
)
def test_a_bad_binary_record_fails_alone(tmp_path, damage):
    first, second, third = (it.as_marc() for it in numbered(3))
    results = read(tmp_path, "a.mrc", first + damage(second) + third + first[:40])
    assert outcomes(results) == ["n1", "record 2", "n3", "record 4"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text.replace("Sand", "Sand & wind"),
        lambda text: text.replace("Sand", "Sand\x1b"),
        lambda text: text.replace("Sand", "&secret;"),
        lambda text: text.replace("</record>", ""),
        lambda text: text[:-40],
    ],
)
def test_a_bad_xml_record_fails_alone(tmp_path, damage):
    first, second, third = map(as_xml, numbered(3))
    results = read(tmp_path, "a.xml", f"<collection>{first}{damage(second)}{third}")
    assert outcomes(results) == ["n1", "record 2", "n3", "record 4"]
    assert "cut short" in results[-1].reason


def test_records_across_the_blocks_of_a_large_file(tmp_path):
    made = record("245 00$aSand", f"500   $a{'ü' * 4000}")
    assert len(read(tmp_path, "a.mrc", made.as_marc() * 300)) == 300
    results = read(tmp_path, "a.xml", f"<collection>{as_xml(made) * 100}</collection>")
    assert [type(it) for it in results] == [Document] * 100


values = st.text(st.sampled_from("ab ü<>&\"'\n\r字"), min_size=1, max_size=8)


@seeded
@given(st.lists(st.tuples(st.sampled_from(["245", "650", "ITM"]), values, values), min_size=1))
def test_binary_and_xml_agree_with_pymarc(fields):
    made = record("001 x", *(f"{tag} 1 $a{a}$9{b}" for tag, a, b in fields))
    ours = MarcRecord.from_binary(made.as_marc()[:-1])
    assert ours.to_binary() == made.as_marc()
    assert MarcRecord.from_xml(etree.fromstring(ours.to_xml())) == ours


@seeded
@given(st.data())
def test_no_damage_raises(tmp_path_factory, data):
    name, content = data.draw(st.sampled_from([("a.mrc", BINARY), ("a.xml", XML.encode())]))
    at, junk = data.draw(st.integers(0, len(content))), data.draw(st.binary(max_size=3))
    assert read(tmp_path_factory.getbasetemp(), name, content[:at] + junk + content[at + 2 :])


def test_real_catalogues_are_read_whole():
    if not (folder := SHARED / "catalogues").is_dir():
        pytest.skip("needs the research data")
    for entry in map(json.loads, (folder / "manifest.jsonl").read_text().splitlines()):
        documents = list(read_documents(path := folder / entry["file"]))
        assert [bool(it.title) for it in documents] == [True] * entry["records"], path
        if path.suffix in (".mrc", ".marc"):
            theirs = [it.as_dict()["fields"] for it in pymarc.MARCReader(path.read_bytes())]
            written = (MarcRecord.from_text(it.marc).to_binary() for it in documents)
            assert [pymarc.Record(it).as_dict()["fields"] for it in written] == theirs
