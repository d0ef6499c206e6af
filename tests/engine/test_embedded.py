"""Several processes on one embedded index, kills, full disks and foreign files."""

import json
import random
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from itertools import chain

import pytest

from indexer.engine.embedded import facets
from indexer.engine.opening import embedded_engine
from indexer.engine.queries import Facet, Range, Search
from indexer.errors import EngineError, FormatVersionError
from tests.engine.support import BOOKS

OPENING = f"""
import pathlib, sys
from indexer.engine.opening import embedded_engine
engine = embedded_engine(pathlib.Path(sys.argv[1]))
books, store = engine.index("books", {BOOKS!r}), engine.store("store")
"""


@pytest.fixture
def books(tmp_path):
    return embedded_engine(tmp_path).index("books", BOOKS)


@pytest.fixture
def store(tmp_path):
    return embedded_engine(tmp_path).store("store")


def start(home, code):
    command = [sys.executable, "-u", "-c", OPENING + code, home]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def test_writers_wait_for_each_other_while_a_reader_sees_whole_commits(tmp_path, books, store):
    code = """
for _ in range(15):
    books.update("ab", lambda id, old: {"id": id, "year": old["year"] + 1})
    store.update("count", lambda old: (old or 0) + 1)
"""
    books.write({"id": id, "year": 0} for id in "ab")
    with start(tmp_path, code) as first, start(tmp_path, code) as second:
        while first.poll() is None or second.poll() is None:
            a, b = books.scan()
            assert a["year"] == b["year"]
            time.sleep(0.005)
    assert (first.returncode, second.returncode) == (0, 0)
    assert [record["year"] for record in books.scan()] == [30, 30]
    assert store.get("count") == 30


@pytest.mark.parametrize("size", [5, 60])
def test_a_killed_writer_loses_nothing_acknowledged_and_blocks_nobody(tmp_path, books, store, size):
    code = """
for batch in range(store.get("next") or 0, 10**6):
    books.write({"id": f"{batch}/{n}", "words": "a b c"} for n in range(SIZE))
    store.put("next", batch + 1)
    print(batch + 1)
"""
    dice = random.Random(0)
    for _ in range(6):
        with start(tmp_path, code.replace("SIZE", str(size))) as writer:
            acknowledged = writer.stdout.readline()
            time.sleep(dice.uniform(0, 0.1))
            writer.kill()
            batches = int((acknowledged + writer.stdout.read()).split()[-1])
        assert books.count() in (size * batches, size * (batches + 1))
        assert store.get("next") in (batches, batches + 1)
    assert books.write([{"id": "last"}]) == []


def test_small_commits_merge_only_small_segments_and_leave_no_files(tmp_path, books):
    def segments():
        listed = json.loads((folder / "meta.json").read_bytes())["segments"]
        return {x["segment_id"].replace("-", ""): x["max_doc"] for x in listed}

    folder, dice = tmp_path / "engine/books", random.Random(0)
    years = {str(number): 0 for number in range(200)}
    books.write({"id": id, "year": 0, "body": dice.randbytes(6000).hex()} for id in years)
    (large,) = segments()
    for year in range(1, 41):
        changed, removed = (str(number) for number in dice.sample(range(60), 2))
        books.write([{"id": changed, "year": year}], delete=[removed])
        years[changed] = year
        years.pop(removed, None)
        assert {x["id"]: x["year"] for x in books.scan(fields=["year"])} == years
    assert segments()[large] == 200
    assert len(segments()) < 9
    assert {path.name[:32] for path in folder.glob("*.idx")} == set(segments())
    assert len(list(folder.glob(f"{large}.*.del"))) == 1
    for batch in range(7):  # tantivy's own merge cleans up after ours
        books.write({"id": f"{batch}/{number}"} for number in range(60))
    assert large not in segments()
    assert {path.name[:32] for path in folder.glob("*.idx")} == set(segments())


@pytest.mark.parametrize("parts", [1, 5])
def test_every_way_of_counting_facets_is_exact(books, monkeypatch, parts):
    """The limits are lowered, so that a small index takes the ways of a large one."""
    for name in ("_FEW_HITS", "_FEW_HITS_IN_SEGMENTS", "_RECORDS_PER_VALUE", "_RECORDS_PER_LOOKUP"):
        monkeypatch.setattr(facets, name, 2)
    monkeypatch.setattr(facets, "_MANY_HITS", 400)
    monkeypatch.setattr(facets, "_MAX_NAMED", 300)
    dice, odd = random.Random(0), ["", " ", 'a"\\', "a\tb\n", "a'*:(", "\\", "AND", "é" * 3000]

    def tag():
        flat, steep = dice.randrange(900), int(dice.paretovariate(0.6))
        return dice.choice([f"a{steep}", f"a{steep}", f"b{flat}", f"c{flat % 5}", odd[flat % 8]])

    records = [
        {"id": str(n), "tags": list({tag() for _ in range(6)}), "year": dice.randint(-300, 300)}
        for n in range(1000)
    ]
    for part in range(parts):
        books.write(records[part::parts])
    books.write(delete=[record["id"] for record in records[:100]])
    chosen = [*odd, *(f"{letter}{n}" for letter in "ab" for n in range(40))]
    asked = [
        *(Facet("tags", limit, prefix) for limit in (1, 3, 30) for prefix in ("", *"abcd", "b89")),
        *(Facet("tags", limit, values=chosen) for limit in (2, 20, 90)),
        *(Facet("year", limit, values=x) for limit in (2, 70) for x in (None, range(-50, 50))),
    ]
    for low in (-300, -50, 250, 299):
        hits = [record for record in records[100:] if record["year"] >= low]
        found = books.search(Search(Range("year", low), 0, facets=asked)).facets
        for facet, counts in zip(asked, found, strict=True):
            held = (x["tags"] if facet.field == "tags" else [x["year"]] for x in hits)
            wanted = Counter(
                value
                for value in chain.from_iterable(held)
                if str(value).startswith(facet.prefix) and value in (facet.values or [value])
            )
            assert counts == sorted(wanted.items(), key=lambda x: (-x[1], x[0]))[: facet.limit]


def test_a_full_disk_is_named_and_harms_nothing(tmp_path, books, store):
    code = """
import os, resource
from indexer.errors import EngineError
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))
large = os.urandom(200_000).hex()
for write in (
    lambda: books.write([{"id": "a", "body": large}], delete=["b"]),
    lambda: store.put("a", large),
    lambda: engine.index("built", "sections").build({"terms": large[n:n+9]} for n in range(99999)),
):
    try:
        write()
    except EngineError as error:
        print(error)
books.write([{"id": "c"}])
"""
    books.write([{"id": "a"}, {"id": "b"}])
    store.put("a", 1)
    with start(tmp_path, code) as writer:
        messages = writer.stdout.read().splitlines()
    assert [str(tmp_path) in message for message in messages] == [True] * 3
    assert "File too large" in messages[0]
    assert "bytes free" in messages[2]
    assert list(books.scan()) == [{"id": "a"}, {"id": "b"}, {"id": "c"}]
    assert store.get("a") == 1
    assert not embedded_engine(tmp_path).index("built", "sections").exists()


def test_a_reader_follows_an_index_that_was_dropped_and_made_again(tmp_path, books):
    books.write([{"id": "old"}])
    assert books.count() == 1
    other = embedded_engine(tmp_path).index("books", BOOKS)
    other.drop()
    other.write([{"id": "new"}])
    assert list(books.scan()) == [{"id": "new"}]


def test_unknown_format_versions_are_refused(tmp_path, books, store):
    books.write()
    store.put("a", 1)
    (tmp_path / "engine/books/format.json").write_text(json.dumps({"format": 99}))
    with closing(sqlite3.connect(tmp_path / "engine/store.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    for act in (books.count, books.write, lambda: store.get("a"), lambda: store.put("a", 2)):
        with pytest.raises(FormatVersionError, match=r"version 99.*the release that wrote it"):
            act()


@pytest.mark.parametrize("pattern", ["meta.json", "format.json", "*.term", "*.store"])
def test_a_damaged_index_is_named(tmp_path, books, pattern):
    books.write([{"id": "a"}])
    next((tmp_path / "engine/books").glob(pattern)).write_bytes(b"cut short")
    with pytest.raises(EngineError, match=r"Cannot read the index .*books"):
        books.count()


def test_reading_makes_no_file_and_imports_little(tmp_path):
    code = "books.exists(); store.get('a'); print(*sys.modules)"
    with start(tmp_path, code) as reader:
        modules = set(reader.stdout.read().split())
    assert "tantivy" in modules
    assert not modules & {"numpy", "elasticsearch", "opensearchpy", "urllib3", "filelock"}
    assert list(tmp_path.iterdir()) == []
