"""Indexing: real records, edited ones, the second run, two cores, and a large collection.

python -m benchmarks.indexing [catalogue] [recognition] [again] [cores] [scale]; see --help

Linux only. The timed parts run the `indexer` command, on the engine that INDEXER_URL selects.
"""

import argparse
import json
import lzma
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks.data import SHARED, WIKIS, gold
from indexer.api import Library, build_wiki, open_library
from indexer.documents.sources import read_documents

_FILES = 10_000
_QUERIES = ("mobile phones", "solar power", "climate change", "jazz", "planets and stars")
_EXAMPLES = Path(__file__).parents[1] / "examples"


def made_up_texts(count: int, sentences: int) -> Iterator[str]:
    """Give distinct texts, each a sample of one BBC article's sentences."""
    dice = random.Random(0)
    articles = [record["text"].replace("\n", " ").split(". ") for record in gold("topics/bbc")]
    for number in range(count):
        article = articles[number % len(articles)]
        chosen = dice.sample(article, min(sentences, len(article)))
        yield f"{'. '.join(chosen)}. Report {number}."


@contextmanager
def own_collection(wiki: Path = WIKIS["en"], keep: bool = False) -> Iterator[tuple[Library, Path]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        open_library(f"benchmark-{os.getpid()}", wikis=wiki) as library,
    ):
        library.tag("The knowledge base is built and loaded before any clock starts.")
        try:
            yield library, Path(folder)
        finally:
            if not keep:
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
    began, cpu = time.perf_counter(), _cpu_of_children()
    if start_index(library, path, cores).wait():
        raise SystemExit("indexing failed")
    return time.perf_counter() - began, _cpu_of_children() - cpu


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _write_records(path: Path, records: Iterable[dict[str, Any]]) -> Path:
    with path.open("w") as file:
        for number, record in enumerate(records):
            print(json.dumps({"id": number, **record}), file=file)
    return path


def catalogue(count: int, other: list[str] | None) -> None:
    """`other` is another release's command, and a data folder with its knowledge bases."""
    with open_library() as library:
        installed, home = library.wikis(), library.workspace.home
    for lang in WIKIS.keys() - installed.keys():
        build_wiki(WIKIS[lang])
    releases = [([sys.executable, "-m", "indexer"], home)]
    releases += [([other[0]], Path(other[1]))] if other else []
    name = f"benchmark-{os.getpid()}"
    with tempfile.TemporaryDirectory() as folder:
        path = _write_records(Path(folder, "a.jsonl"), _real_records(count))
        few = _write_records(Path(folder, "few.jsonl"), _real_records(20))
        backup = Path(folder, "backup.jsonl")
        for command, home in releases:
            run = partial(_measured, command, home)
            run("index", few, "--collection", f"{name}-warm")  # loads the wikis' sections
            print(f"{command[-1]}, {count:,} records, one process")
            print(
                "  index: {:.1f} CPU s, {:.0f} MB".format(*run("index", path, "--collection", name))
            )
            paths = [it for it in home.glob("engine/*") if it.stem.endswith(name)]
            size = sum(map(_bytes, paths))
            print(f"  on disk: {size / count / 1000:.1f} KB a record" if size else "  on a server")
            run("export", "--collection", name, "--output", backup)
            imported = run("import", backup, "--collection", f"{name}-copy")
            print("  import: {:.1f} CPU s, {:.0f} MB".format(*imported), flush=True)
            for made in (name, f"{name}-warm", f"{name}-copy"):
                with open_library(made, home=home) as library:
                    library.drop()


def _real_records(count: int) -> Iterator[dict[str, Any]]:
    with lzma.open(SHARED / "gold/subjects/gnd-train.jsonl.xz") as lines:
        yield from map(json.loads, islice(lines, count))


def _measured(command: list[str], home: Path, *arguments: object) -> tuple[float, float]:
    """Give a command's CPU seconds, and its peak resident megabytes with the mapped files."""
    process = subprocess.Popen(
        [*command, *map(str, arguments), "--jobs", "1"],
        env=os.environ | {"INDEXER_HOME": str(home)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{arguments[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def _bytes(path: Path) -> int:
    return sum(map(_bytes, path.iterdir())) if path.is_dir() else path.stat().st_size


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


def scale(documents: int, tag_every: int, keep: bool) -> None:
    with own_collection(_EXAMPLES / "wiki.xml", keep) as (library, folder):
        path = _write_records(folder / "a.jsonl", _tiny_records(documents, tag_every))
        _watch_memory(library, path, documents)
        print("second run: {:.1f} s, {:.1f} CPU s".format(*timed_index(library, path)))
        _latency("search with facets", [partial(library.search, query) for query in _QUERIES] * 4)
        _latency("top categories", [library.facets] * 10)
        _latency("status", [library.status] * 10)
        _latency("correction", [partial(library.correct, f"{n}", add="pick") for n in range(5)])
        for format in ("csv", "jsonl"):
            _latency(f"export as {format}", [partial(library.export, os.devnull, format)])


def _tiny_records(count: int, tag_every: int) -> Iterator[dict[str, str]]:
    """Those that are not to be tagged claim a language with no knowledge base."""
    dice = random.Random(0)
    words = " ".join(p.read_text() for p in sorted((_EXAMPLES / "library").iterdir())).split()
    for number in range(count):
        start = dice.randrange(len(words))
        text = f"{' '.join(words[start : start + 12])} {number}"
        yield {"text": text, "lang": "la" if number % tag_every else "en"}


def _watch_memory(library: Library, path: Path, documents: int) -> None:
    began, cpu, peaks = time.perf_counter(), _cpu_of_children(), [0.0] * 5
    process = start_index(library, path)
    while process.poll() is None:
        fifth = min(4, 5 * library.collection.count() // documents)
        peaks[fifth] = max(peaks[fifth], _megabytes(process.pid))
        time.sleep(0.5)
    seconds, cpu = time.perf_counter() - began, _cpu_of_children() - cpu
    print(f"{library.collection.count():,} documents: {seconds:.0f} s, {cpu:.0f} CPU s")
    print("peak MB of all processes in each fifth of the run:", *map(round, peaks), flush=True)


def _megabytes(pid: int) -> float:
    """Leave out mapped files, which the system shares between processes and evicts at will."""
    with suppress(OSError, IndexError):  # it has just ended
        status = Path(f"/proc/{pid}/status").read_text()
        children = [p.read_text().split() for p in Path(f"/proc/{pid}/task").glob("*/children")]
        own = int(status.split("RssAnon:")[1].split()[0]) / 1024
        return own + sum(_megabytes(int(child)) for some in children for child in some)
    return 0


def _latency(name: str, calls: Sequence[Callable[[], object]]) -> None:
    seconds, cpu = [], time.process_time()
    for call in calls:
        began = time.perf_counter()
        call()
        seconds.append(time.perf_counter() - began)
    cpu = (time.process_time() - cpu) / len(calls)
    print(f"{name}: {statistics.median(seconds):.3f} s, {cpu:.3f} CPU s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["catalogue", "recognition", "again", "cores"])
    parser.add_argument("--records", type=int, default=20_000, help="for catalogue")
    parser.add_argument(
        "--other", nargs=2, metavar=("COMMAND", "HOME"), help="a release to compare"
    )
    parser.add_argument("--documents", type=int, default=200_000, help="for scale")
    parser.add_argument("--tag-every", type=int, default=1, help="for scale: tag only so few")
    parser.add_argument("--keep", action="store_true", help="keep the large collection")
    arguments = parser.parse_args()
    large = partial(scale, arguments.documents, arguments.tag_every, arguments.keep)
    parts: dict[str, Callable[[], None]] = {"again": again, "cores": cores, "scale": large}
    parts["catalogue"] = partial(catalogue, arguments.records, arguments.other)
    parts["recognition"] = recognition
    for part in arguments.parts:
        parts[part]()


if __name__ == "__main__":
    main()
