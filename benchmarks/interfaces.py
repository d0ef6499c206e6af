"""Each feature through the command line, Python and HTTP, and how fast the command starts.

    python -m benchmarks.interfaces [startup] [features]

It runs on the server in INDEXER_URL, or else embedded. Times are medians, by the clock.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

from benchmarks.data import SHARED, WIKIS, gold, peer_python
from benchmarks.http_search import served
from benchmarks.indexing import own_collection, timed_index
from indexer.api import Library, load_vocabulary, open_library, remove_vocabulary, suggest_subjects

INDEXER = Path(sys.executable).with_name("indexer")
SIZES = (20, 1046)  # BBC articles
RECORDS = "news.jsonl"
SEEDS = {
    "sport": ["match", "coach", "champion", "player", "game", "team"],
    "economy": ["market", "bank", "profit", "price", "company", "growth"],
}


def run(*command: object) -> None:
    subprocess.run(list(map(str, command)), capture_output=True, check=True)


def medians(calls: list[Callable[[], object]], rounds: int) -> list[float]:
    """Give milliseconds. The calls take turns, so that a busy moment hits all alike."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(rounds):
        for call, its_times in zip(calls, times, strict=True):
            began = time.perf_counter()
            call()
            its_times.append(1000 * (time.perf_counter() - began))
    return list(map(statistics.median, times))


def startup() -> None:
    calls = [partial(run, INDEXER, "--help"), partial(run, sys.executable, "-c", "import typer")]
    ours, theirs = medians(calls, 21)
    print(f"indexer --help {ours:.0f} ms, import typer {theirs:.0f} ms: {ours / theirs:.2f}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "news.txt")
        path.write_text(gold("topics/bbc")[0]["text"], "utf-8")
        tag = partial(run, INDEXER, "tag", path, "--wiki", WIKIS["en"])
        tag()  # builds the knowledge base, if this is its first use
        ours, theirs = medians([tag, partial(run, peer_python().with_name("yake"), "-i", path)], 15)
    print(f"indexer tag {ours:.0f} ms, yake {theirs:.0f} ms: {ours / theirs:.2f}")


def _request(connection: HTTPConnection, path: str, body: object = None) -> None:
    headers = {"Content-Type": "application/json"}
    data = None if body is None else json.dumps(body)
    address = path if path.startswith("/") else f"/api/{path}"
    connection.request("GET" if body is None else "POST", address, data, headers)
    response = connection.getresponse()
    answer = response.read()
    assert response.status == 200, answer


def _print_row(name: str, calls: list[Callable[[], object]], rounds: int = 3) -> None:
    times = [medians([call], rounds)[0] for call in calls]
    print(f"  {name:14}", *(f"{ms:10,.1f}" for ms in times), flush=True)


def _features(library: Library, folder: Path, http: HTTPConnection, record: dict) -> None:
    def row(name: str, arguments: list, call: Callable, *request: object, rounds: int = 3) -> None:
        command = partial(run, INDEXER, *arguments, "--collection", library.collection.name)
        http.close()  # the server lets an idle connection go; the first request opens a new one
        over_http = [partial(_request, http, *request)] if request else []
        _print_row(name, [command, call, *over_http], rounds)

    id, text = record["id"], record["text"]
    (text_file := folder / "a.txt").write_text(text, "utf-8")
    seeds = {term: [theme] for theme, terms in SEEDS.items() for term in terms}
    lines = (json.dumps({"term": term, "themes": themes}) for term, themes in seeds.items())
    (seed_file := folder / "seeds.jsonl").write_text("\n".join(lines))

    row("index, again", ["index", folder / RECORDS], partial(library.index, folder / RECORDS))
    row("tag", ["tag", text_file], partial(library.tag, text), "tag", {"text": text})
    row("search", ["search", "market"], partial(library.search, "market"), "search?q=market")
    row("similar", ["search", "--like", id], partial(library.similar, id), f"similar/{id}")
    row("facets", ["facets"], library.facets, "facets")
    row("status", ["status"], library.status, "status")
    correct, request = partial(library.correct, id, add="pick"), {"add": ["pick"]}
    row("correct", ["correct", id, "--add", "pick"], correct, f"corrections/{id}", request)
    row("review queue", ["review", "--limit", 10], library.review.queue, "review")
    row("export", ["export"], partial(library.export, os.devnull))
    marcxml = partial(library.export, os.devnull, "marcxml")
    row("export MARCXML", ["export", "--format", "marcxml"], marcxml)
    _import(library, folder / "backup.jsonl")
    row("shelves build", ["shelves", "build"], library.shelves.build, "shelves/build", {}, rounds=1)
    row("shelves show", ["shelves", "show"], library.shelves.show, "shelves")
    grow, request = partial(library.lexicons.grow, seeds), {"seeds": seeds}
    row("lexicon grow", ["lexicon", "grow", seed_file], grow, "lexicons/grow", request, rounds=1)
    with _own_vocabulary() as name:
        address, request = f"/v1/projects/{name}/suggest-batch", {"documents": [{"text": text}]}
        arguments = ["suggest", name, text_file]
        row("suggest", arguments, lambda: list(suggest_subjects(name, text_file)), address, request)


def _import(library: Library, backup: Path) -> None:
    """Each call fills a new collection."""
    library.export(backup)
    name = library.collection.name
    with open_library(f"{name}-a") as first, open_library(f"{name}-b") as second:
        command = partial(run, INDEXER, "import", backup, "--collection", first.collection.name)
        try:
            _print_row("import", [command, partial(second.import_file, backup)], rounds=1)
        finally:
            first.drop()
            second.drop()


@contextmanager
def _own_vocabulary() -> Iterator[str]:
    """Load STW, untrained, and give its name."""
    name = load_vocabulary(SHARED / "gold/subjects/stw-skos.ttl", f"benchmark-{os.getpid()}").name
    try:
        yield name
    finally:
        remove_vocabulary(name)


def features() -> None:
    for size in SIZES:
        records = gold("topics/bbc")[:size]
        with own_collection() as (library, folder):
            (path := folder / RECORDS).write_text("\n".join(map(json.dumps, records)))
            seconds, _ = timed_index(library, path)
            print(f"{size:,} documents, indexed in {seconds:.1f} s; ms by CLI, Python, HTTP")
            with served(library) as (http, _):
                _features(library, folder, http, records[0])


if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parts = {part.__name__: part for part in (startup, features)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()
