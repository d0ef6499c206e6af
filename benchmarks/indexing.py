"""Indexing: real records, edited ones, the second run, and two cores.

    python -m benchmarks.indexing [catalogue] [recognition] [again] [cores]

Linux only. The timed parts run the `indexer` command, on the engine that INDEXER_URL selects.
"""

import json
import lzma
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks.commands import cost_of, install_wikis, releases, stored_bytes
from benchmarks.data import SHARED, WIKIS, gold
from indexer.api import Library, open_library
from indexer.documents.sources import read_documents

_RECORDS, _FILES = 20_000, 10_000


def made_up_texts(count: int, sentences: int) -> Iterator[str]:
    """Give distinct texts, each a sample of one BBC article's sentences."""
    dice = random.Random(0)
    articles = [record["text"].replace("\n", " ").split(". ") for record in gold("topics/bbc")]
    for number in range(count):
        article = articles[number % len(articles)]
        chosen = dice.sample(article, min(sentences, len(article)))
        yield f"{'. '.join(chosen)}. Report {number}."


@contextmanager
def own_collection() -> Iterator[tuple[Library, Path]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        open_library(f"benchmark-{os.getpid()}", wikis=WIKIS["en"]) as library,
    ):
        library.tag("The knowledge base is built and loaded before any clock starts.")
        try:
            yield library, Path(folder)
        finally:
            library.drop()


def start_index(library: Library, path: Path, cores: int | None = None) -> subprocess.Popen[bytes]:
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    wiki = library.wikis()["en"]
    options = [
        "--collection",
        library.collection.name,
        "--wiki",
        f"{wiki.name}@{wiki.content_hash}",
    ]
    return subprocess.Popen(
        [sys.executable, "-m", "indexer", "index", str(path), *options],
        stdout=subprocess.DEVNULL,
        preexec_fn=partial(os.sched_setaffinity, 0, allowed),
    )


def timed_index(library: Library, path: Path, cores: int | None = None) -> tuple[float, float]:
    """Give the seconds on the clock, and the CPU seconds of the command and its workers."""
    began = time.perf_counter()
    cost = cost_of(start_index(library, path, cores))
    return time.perf_counter() - began, cost.seconds


def _write_records(path: Path, records: Iterable[dict[str, Any]]) -> Path:
    with path.open("w") as file:
        for number, record in enumerate(records):
            print(json.dumps({"id": number, **record}), file=file)
    return path


def catalogue() -> None:
    install_wikis()
    name = f"benchmark-{os.getpid()}"
    with tempfile.TemporaryDirectory() as folder:
        path = _write_records(Path(folder, "a.jsonl"), _real_records(_RECORDS))
        few = _write_records(Path(folder, "few.jsonl"), _real_records(20))
        backup = Path(folder, "backup.jsonl")
        for release in releases():
            run = release.run
            run("index", few, "--collection", f"{name}-warm")  # loads the wikis' sections
            print(f"{release.name}, {_RECORDS:,} records, one process")
            print(f"  index: {run('index', path, '--collection', name)}")
            if size := stored_bytes(release.home, name):
                print(f"  on disk: {size / _RECORDS / 1000:.1f} KB a record")
            run("export", "--collection", name, "--output", backup)
            print(f"  import: {run('import', backup, '--collection', f'{name}-copy')}", flush=True)
            for made in (name, f"{name}-warm", f"{name}-copy"):
                with open_library(made, home=release.home) as library:
                    library.drop()


def _real_records(count: int) -> Iterator[dict[str, Any]]:
    with lzma.open(SHARED / "gold/subjects/gnd-train.jsonl.xz") as lines:
        yield from map(json.loads, islice(lines, count))


def recognition(count: int = 1500, chosen: int = 200) -> None:
    """Withdraw records with no id. Then edit half of those, delete the rest, and add others."""
    records = {it["title"].lower(): it for it in _real_records(3 * count)}
    for columns in (["title", "text"], ["title"]):
        rows = [{"id": None} | {name: it[name] for name in columns} for it in records.values()]
        old, new = rows[:count], rows[count : 2 * count]
        dice = random.Random(0)
        edited = [
            row | {columns[-1]: _edited(row[columns[-1]], dice)} for row in old[: chosen // 2]
        ]
        with tempfile.TemporaryDirectory() as folder, open_library(home=folder, jobs=1) as library:
            path = Path(folder, "data", "a.jsonl")
            path.parent.mkdir()
            ids: dict[str, list[str]] = {}
            for name, part in (("withdrawn", old[:chosen]), ("edited", edited), ("new", new)):
                ids[name] = [it.id for it in read_documents(_write_records(path, part))]
            library.index(_write_records(path, old))
            for id in ids["withdrawn"]:
                library.remove(id)
            report = library.index(_write_records(path, [*edited, *old[chosen:], *new]))
            stored, asked = {it.id for it in library.documents()}, {x.id for x in report.questions}
            for name in ("edited", "new"):
                held, published = (len(it.intersection(ids[name])) for it in (asked, stored))
                out = len(ids[name]) - held - published
                print(f"{'+'.join(columns)}, {name}: {out} out, {held} asked, {published} stored")
            library.drop()


def _edited(text: str, dice: random.Random) -> str:
    """Misspell a word, put one in, or add a sentence."""
    words, kind = text.split(), dice.randrange(3)
    place = dice.randrange(len(words))
    words[place] += ("x", " new", "")[kind]
    return " ".join(words) + " With a sentence added." * (kind == 2)


def again() -> None:
    with own_collection() as (library, folder):
        for number, text in enumerate(made_up_texts(_FILES, sentences=2)):
            (folder / f"{number // 100}").mkdir(exist_ok=True)
            (folder / f"{number // 100}/{number}.txt").write_text(text)
        first, second = timed_index(library, folder), timed_index(library, folder)
    for name, one, two in zip(("seconds", "CPU seconds"), first, second, strict=True):
        print(f"{_FILES:,} files, {name}: first run {one:.1f}, second {two:.2f} ({two / one:.1%})")


def cores() -> None:
    results = []
    for count in (1, 2):
        with own_collection() as (library, folder):
            records = ({"text": text} for text in made_up_texts(3000, sentences=20))
            path = _write_records(folder / "a.jsonl", records)
            results.append(timed_index(library, path, count))
        print("3,000 articles on {} core(s): {:.1f} s, {:.1f} CPU s".format(count, *results[-1]))
    print(f"two cores against one: {results[0][0] / results[1][0]:.2f} times")


if __name__ == "__main__":
    parts = {it.__name__: it for it in (catalogue, recognition, again, cores)}
    for part in sys.argv[1:] or parts:
        parts[part]()
