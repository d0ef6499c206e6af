"""Write stored data with a release, for the tests that later releases still open it.

    RELEASE_PYTHON scripts/make_upgrade_fixture.py FOLDER SERVER_URL tests/upgrades/format-N.tar.xz

Run it with the interpreter that has the release installed. FOLDER must not exist; its path ends up
in the data. The archive holds the source files, the data folder, the server's indices, a backup,
and `expected.json`, which is what the release itself reads back.
"""

import json
import os
import platform
import shutil
import sys
import tarfile
from dataclasses import asdict
from pathlib import Path

from indexer.api import Library, ReadOptions, open_library
from indexer.engine.server.engine import ServerEngine
from indexer.locations import shipped

EXAMPLES = shipped("examples")
PREFIX = "topic-indexer-fixture-"
RECORDS = """id,title,abstract,author,year,faculty
r1,Wind farms at sea,Wind turbines give renewable energy and electricity.,Energy Board,2019,Physics
r2,The blues,Jazz and the blues are music for the saxophone and the piano.,Music Club,2004,Arts
r3,Moons of Jupiter,A telescope shows the planet Jupiter and its moons.,Sky Club,2011,Physics
"""


def fill(library: Library, files: Path) -> None:
    library.index(files, columns=ReadOptions(facet_columns=("faculty",)))
    library.add_text("A vaccine trains the immune system against a virus.", id="note")
    library.add_file("memo.txt", b"The trumpet and the saxophone play jazz music.", id="memo")
    library.add_text("Solar cells turn sunlight into electricity.", id="withdrawn-note")
    seas = library.get("files/rising-seas.md")
    rejected = [("tag", seas.meaning.tags[0].text), ("category", seas.meaning.categories[0].title)]
    library.correct(seas.id, add=["staff pick", "article:Solar power"], reject=rejected)
    library.correct("r2", add="category:Mobile phones")
    library.correct("files/lives-of-stars.txt", add="kept while withdrawn")
    library.lexicons.grow(EXAMPLES / "seeds.csv", [files])
    first, second = library.lexicons.proposals()[:2]
    library.lexicons.accept(first.term)
    library.lexicons.reject(second.term)
    library.shelves.build()
    for id in ("files/lives-of-stars.txt", "r3", "withdrawn-note"):
        library.remove(id)
    library.remove("files/office-security.txt", erase=True)


def read_back(library: Library, backup: Path) -> dict[str, object]:
    library.export(backup)
    return {
        "withdrawn": library.status().withdrawn,
        "decisions": list(map(asdict, library.lexicons.decisions())),
        "themes": list(map(asdict, library.lexicons.themes())),
        "shelves": list(map(asdict, library.shelves.placements())),
    }


def dump_server(url: str) -> dict[str, object]:
    """Give each index's definition and stored records, and delete it. Sections are derived."""
    request, indices = ServerEngine(url).connection.request, {}
    for name, index in request("GET", f"/{PREFIX}*").body.items():
        hits = request("GET", f"/{name}/_search?size=1000").body["hits"]["hits"]
        request("DELETE", f"/{name}")
        if "sections" not in name:
            settings = {k: v for k, v in index["settings"]["index"].items() if k == "analysis"}
            records = {hit["_id"]: hit["_source"] for hit in hits}
            indices[name] = {"index": index | {"settings": settings}, "records": records}
    return indices


def main(folder: Path, url: str, archive: Path) -> None:
    platform.node = lambda: "example-host"
    os.environ["INDEXER_PREFIX"] = PREFIX
    files = shutil.copytree(EXAMPLES / "library", folder / "files")
    (files / "records.csv").write_text(RECORDS)
    wiki = shutil.copy(EXAMPLES / "wiki.xml", folder)
    shutil.copy(EXAMPLES / "wiki-page_props.sql", folder)
    expected = {}
    for engine, address in (("embedded", None), ("server", url)):
        with open_library(wikis=wiki, url=address, home=folder / "home", jobs=1) as library:
            fill(library, files)
            expected[engine] = read_back(library, folder / f"{engine}.jsonl")
    (folder / "expected.json").write_text(json.dumps(expected))
    (folder / "server.json").write_text(json.dumps(dump_server(url)))
    with tarfile.open(archive, "w:xz") as out:
        for path in sorted([files, folder / "home", *folder.glob("*.json*")]):
            out.add(path, path.name)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), sys.argv[2], Path(sys.argv[3]).absolute())
