"""Retake the manual's screenshots: python -m scripts.make_screenshots

It needs the research data, the extra `test` and Chromium. The records are TIB-SID's. It leaves the
vocabularies `gnd` and `field` and the collection `screenshots` in the data folder, to use again.
"""

import json
import tempfile
from pathlib import Path

from benchmarks.data import SHARED, WIKIS, gold
from indexer.api import Library, load_vocabulary, open_library, train_vocabulary
from tests.web.browser import chromium
from tests.web.serving import serving

IMAGES = Path(__file__).parents[1] / "docs" / "images"
QUERY = "machine learning"
TRAINED, INDEXED = 5000, 600
# A vocabulary's file, and the records' column that has its subjects.
VOCABULARIES = {"gnd": ("gnd.tsv", "subjects"), "field": ("tib-classes.csv", "classes")}


def write_records(path: Path, records: list[dict], subjects: str | None = None) -> Path:
    rows = (
        {name: it[name] for name in ("id", "lang", "title", "text")}
        | ({"subjects": it[subjects]} if subjects else {})
        for it in records
    )
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return path


def fill(library: Library, folder: Path) -> None:
    known = gold("subjects/gnd-train")[:TRAINED]
    for name, (file, column) in VOCABULARIES.items():
        load_vocabulary(SHARED / "gold/subjects" / file, name, lang="de")
        train_vocabulary(name, write_records(folder / "known.jsonl", known, column), jobs=1)
    english = (it for it in gold("subjects/gnd-test") if it["lang"] == "en")
    new = [it for it in english if " und " not in it["text"]][:INDEXED]  # some abstracts are German
    library.index(write_records(folder / "new.jsonl", new), vocabs=list(VOCABULARIES))
    library.shelves.build()


def main() -> None:
    with open_library("screenshots", wikis=WIKIS["en"], jobs=1) as library:
        if not library.collection.exists():
            with tempfile.TemporaryDirectory() as folder:
                fill(library, Path(folder))
        addresses = {
            "search": f"/search?q={QUERY}",
            "review": f"/review?q={QUERY}",
            "document": f"/document?id={library.search(QUERY).hits[2].id}",
            "shelves": "/shelves",
        }
        with serving(library) as client, chromium() as browser:
            size = {"width": 1200, "height": 800}
            page = browser.new_page(base_url=client.url, locale="en-GB", viewport=size)
            for name, address in addresses.items():
                page.goto(address, wait_until="networkidle")
                if name == "review":
                    page.wait_for_selector(".rows > li:focus")
                page.screenshot(path=IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
