import random
import shutil
from statistics import mean

import pytest

from benchmarks import documents as benchmark
from indexer.documents import sources
from indexer.documents.tree import Document, Failure
from tests.documents.making import column, package, pdf, read
from tests.documents.test_office import BOOK, DOCX, ODT
from tests.needs import need


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", b"", "empty"),
        ("a.txt", b" \n", "empty"),
        ("a.md", b"\n", "empty"),
        ("a.txt", b"\0\1\2\0" * 10, "binary"),
        ("a.txt", "Größe ".encode() + "Größe".encode("cp1252"), "save it as UTF-8"),
        ("a.pdf", b"%PDF-1.4 and no more", "damaged"),
        ("a.pdf", b"<!DOCTYPE html><p>Not found", "web page"),
        ("a.doc", b"\xd0\xcf\x11\xe0 and no more", "damaged"),
        ("a.jpg", b"\xff\xd8", "not a format"),
    ],
)
def test_bad_files_are_refused_with_their_cause(tmp_path, name, content, cause):
    [failure] = read(tmp_path, name, content)
    assert failure.id.endswith(name) and cause in failure.reason


def test_a_missing_file_and_a_large_one(tmp_path, monkeypatch):
    assert next(sources.read_documents(tmp_path / "a.pdf")).reason == "no such file or directory"
    monkeypatch.setattr(sources, "MAX_TEXT_BYTES", 10)
    assert read(tmp_path, "a.txt", "x" * 11)[0].reason.startswith("too large")


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.odt", "a.epub", "a.csv", "a.jsonl"])
def test_damage_never_raises(tmp_path, name):
    whole = {
        "a.pdf": pdf([column(["Some words", "and some more"])], "/Title(T)", [("Some", 0)]),
        "a.docx": DOCX, "a.odt": ODT, "a.epub": package(BOOK),
        "a.csv": b'id,title\n1,"a b"\n2,c\n', "a.jsonl": b'{"id": 1e5, "title": "a"}\n',
    }[name]  # fmt: skip
    chance = random.Random(0)
    for _ in range(150):
        damaged = bytearray(whole)
        for _ in range(3):
            damaged[chance.randrange(len(whole))] = chance.randrange(256)
        results = read(tmp_path, name, bytes(damaged))
        assert results and all(isinstance(result, Document | Failure) for result in results)


def test_every_ordinary_file_is_read(shared, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))  # OCR is slow, and has tests of its own
    paths = [shared / "files" / entry["file"] for entry in benchmark.manifest()]
    results = {path.name: next(sources.read_documents(path)) for path in paths}
    assert results.pop("tika-testWORD6.doc").reason.startswith("Word 6")
    assert [result for result in results.values() if isinstance(result, Failure)] == []
    scans = {name: r.pages_needing_ocr for name, r in results.items() if r.pages_needing_ocr}
    assert scans == {"textract-ocr_text.pdf": [1, 2, 3], "ocrmypdf-linn.pdf": [1]}
    assert {r.text for name, r in results.items() if "OptionalHyphen" in name} == {"optionalhyphen"}


def test_pdf_words_against_pdftotext(shared):
    need(shutil.which("pdftotext"), "pdftotext is not installed")
    assert mean(found / wanted for found, wanted in benchmark.pdf_recalls().values()) >= 0.97


def test_web_pages_against_their_gold_text(shared):
    assert mean(benchmark.web_page_scores().values()) >= 0.93
