"""How well and how fast files are read: `python -m benchmarks.documents`."""

import json
import re
import subprocess
import tempfile
import time
import unicodedata
from collections import Counter, deque
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.data import SHARED, gold
from indexer.documents.plain import parse_text
from indexer.documents.sources import read_documents
from indexer.documents.tree import Document, Failure

FILES = SHARED / "files"


def manifest() -> list[dict[str, Any]]:
    return list(map(json.loads, (FILES / "manifest.jsonl").read_text("utf-8").splitlines()))


def read(name: str) -> Document:
    document = next(read_documents(FILES / name))
    assert isinstance(document, Document), document
    return document


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", unicodedata.normalize("NFKC", text).lower()))


def pdfs_with_text() -> list[dict[str, Any]]:
    return [entry for entry in manifest() if entry.get("pdftotext_words")]


def pdf_recalls() -> dict[str, tuple[int, int]]:
    """Give the words found and wanted. pdftotext's headers and page numbers count as wanted."""
    recalls = {}
    for entry in pdfs_with_text():
        command = ["pdftotext", FILES / entry["file"], "-"]
        wanted = words(subprocess.check_output(command, encoding="utf-8"))
        found = wanted & words(read(entry["file"]).text)
        recalls[entry["file"]] = found.total(), wanted.total()
    return recalls


def web_page_scores() -> dict[str, float]:
    scores = {}
    for entry in manifest():
        if "text" in entry:
            wanted, found = words(entry["text"]), words(read(entry["file"]).text)
            scores[entry["file"]] = 2 * (wanted & found).total() / (wanted + found).total()
    return scores


def snippet_accuracy() -> float:
    """Give the share of snippets that are present, or absent, as the German pages' gold asks."""
    right = []
    for entry in manifest():
        if "with" in entry:
            text = " ".join(read(entry["file"]).text.split())
            right += [snippet.strip() in text for snippet in entry["with"]]
            right += [snippet.strip() not in text for snippet in entry["without"]]
    return mean(right)


def cpu_seconds(work: Callable[[Any], object], inputs: list[Any]) -> float:
    start = time.process_time()
    for item in inputs:
        work(item)
    return time.process_time() - start


def marc_speeds(count: int = 10_000) -> None:
    """Compare reading into documents with pymarc's parsing alone, on repeated real records."""
    import pymarc

    catalogues = SHARED / "catalogues"
    records = list(pymarc.MARCReader((catalogues / "traject-test_data.utf8.mrc").read_bytes()))
    repeats = count // len(records)
    binary = b"".join(record.as_marc() for record in records) * repeats
    xml = b"<collection>%b</collection>" % (b"".join(map(pymarc.record_to_xml, records)) * repeats)
    peers: dict[str, tuple[bytes, Callable[[Path], object]]] = {
        "a.mrc": (binary, lambda path: deque(pymarc.MARCReader(path.read_bytes()), 0)),
        "a.xml": (xml, lambda path: pymarc.map_xml(id, str(path))),
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, (data, peer) in peers.items():
            (path := Path(folder, name)).write_bytes(data)
            ours = cpu_seconds(lambda path: deque(read_documents(path), 0), [path])
            theirs, total = cpu_seconds(peer, [path]), repeats * len(records)
            print(f"MARC records a second, {name}: {total / ours:.0f}, pymarc {total / theirs:.0f}")


def main() -> None:
    from pdfminer.high_level import extract_text

    results = [next(read_documents(FILES / entry["file"])) for entry in manifest()]
    failures = [result for result in results if isinstance(result, Failure)]
    print(f"read {len(results) - len(failures)} of {len(results)} files")
    for failure in failures:
        print(f"  {Path(failure.id).name}: {failure.reason}")

    recalls = pdf_recalls()
    each = {name: found / wanted for name, (found, wanted) in recalls.items()}
    found, wanted = map(sum, zip(*recalls.values(), strict=True))
    print(f"PDF word recall: {found / wanted:.3f} of all words, {mean(each.values()):.3f} a file")
    for name in sorted(each, key=each.__getitem__)[:3]:
        print(f"  {name}: {each[name]:.3f}")
    print(f"web page word F1: {mean(web_page_scores().values()):.3f}")
    print(f"German web page snippets right: {snippet_accuracy():.3f}")

    names = [entry["file"] for entry in pdfs_with_text()]
    pages = sum(entry["pages"] for entry in pdfs_with_text())
    ours, peer = cpu_seconds(read, names), cpu_seconds(extract_text, [FILES / n for n in names])
    print(f"PDF pages a second: {pages / ours:.0f}, pdfminer.six {pages / peer:.0f}", end="")
    print(f" ({peer / ours:.1f} times)")

    texts = [record["text"] for record in gold("keyphrases/semeval2010")]
    speed = sum(len(text.split()) for text in texts) / cpu_seconds(parse_text, texts)
    print(f"hard-wrapped text: {speed / 1e6:.1f} million words a second")
    marc_speeds()


if __name__ == "__main__":
    main()
