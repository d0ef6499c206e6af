"""Search: ranking beside BM25, and speed beside the engine's own plain query.

    python -m benchmarks.search [quality] [speed]

It runs on the server in INDEXER_URL, or else embedded, and keeps its collections for the next run.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median

from benchmarks.data import WIKIS, gold, scorer
from benchmarks.plain_search import plain_search
from indexer.api.library import Library, open_library

# For each set of queries, its documents.
RANKING_SETS = {
    "cranfield": "search/cranfield.docs",
    "cisi": "search/cisi.docs",
    "tibsid": "subjects/gnd-test",
}
QUERIES = 300
CATALOGUE = 20_000


def write_lines(path: Path, records: Sequence[dict], names: Sequence[str]) -> Path:
    lines = (json.dumps({x: record[x] for x in names if x in record}) for record in records)
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def opened(name: str) -> Library:
    """A kept collection goes on with the knowledge bases that tagged it."""
    kept = open_library(f"benchmark-{name}")
    return (
        kept
        if kept.collection.exists()
        else open_library(kept.collection.name, wikis=[*WIKIS.values()])
    )


def indexed(name: str, gold_set: str, size: int | None = None) -> Library:
    """A record's own subjects are left out, since they are the answers to tibsid's queries."""
    library = opened(name)
    if not library.collection.exists():
        with tempfile.TemporaryDirectory() as folder:
            path, records = Path(folder) / f"{name}.jsonl", gold(gold_set)[:size]
            library.index(write_lines(path, records, ("id", "title", "text", "lang")))
    return library


def catalogue() -> Library:
    return indexed("catalogue", "subjects/gnd-train", CATALOGUE)


def query_texts(name: str) -> list[str]:
    return [query["text"] for query in gold(f"search/{name}.queries")]


def workloads() -> Iterator[tuple[str, Library, list[str]]]:
    news = indexed("bbc", "topics/bbc")
    yield "bbc, keywords", news, keyword_queries(news)
    for name, documents in RANKING_SETS.items():
        yield name, indexed(name, documents), query_texts(name)
    yield f"{CATALOGUE:,} records, subjects", catalogue(), query_texts("tibsid")
    yield f"{CATALOGUE:,} records, questions", catalogue(), query_texts("cisi")


def quality() -> None:
    for name, documents in RANKING_SETS.items():
        library, queries = indexed(name, documents), gold(f"search/{name}.queries")
        with tempfile.TemporaryDirectory() as folder:
            path = write_lines(Path(folder) / "queries.jsonl", queries, ("id", "text"))
            command = ["search", "--json", "--queries", path, "--collection", f"benchmark-{name}"]
            printed = subprocess.check_output([sys.executable, "-m", "indexer", *command])
        plain = plain_search(library)
        ours = [json.loads(line) for line in printed.splitlines()]
        theirs = [{"id": x["id"], "hits": plain(x["text"])} for x in queries]
        scores = [100 * scorer().search(queries, found) for found in (ours, theirs)]
        print(f"{name}: nDCG@10 {scores[0]:.1f}, the engine's BM25 {scores[1]:.1f}")


def keyword_queries(library: Library) -> list[str]:
    """Take tags of the collection's documents, as a reader who knows the subject might type."""
    tags = {tag.text for entry in library.documents() for tag in entry.meaning.tags[:2]}
    return random.Random(0).sample(sorted(tags), 2 * QUERIES)


def clock_for(library: Library, *others: int) -> Callable[[], float]:
    """Embedded, add up the CPU time of this process and the others. A server's cannot be read."""
    if library.collection.engine.url:
        return time.perf_counter
    clocks = [~pid << 3 | 2 for pid in (os.getpid(), *others)]  # as Linux numbers them
    return lambda: sum(map(time.clock_gettime, clocks))


def milliseconds(
    runs: Sequence[Callable[[str], object]],
    queries: Sequence[str],
    clock: Callable[[], float] = time.perf_counter,
) -> list[float]:
    """Warm up on half of the queries and time the others once each, so that no cache helps."""
    times: list[list[float]] = [[] for _ in runs]
    for number, query in enumerate(queries):
        for place in sorted(range(len(runs)), reverse=number % 2 == 0):
            start = clock()
            runs[place](query)
            times[place].append(1000 * (clock() - start))
    return [median(series[len(queries) // 2 :]) for series in times]


def compare(title: str, library: Library, queries: Sequence[str]) -> None:
    ours, plain = milliseconds([library.search, plain_search(library)], queries, clock_for(library))
    print(f"{title}: {ours:.2f} ms, the engine's plain query {plain:.2f} ms, {ours / plain:.2f}x")


def speed() -> None:
    for workload in workloads():
        compare(*workload)


if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for part in sys.argv[1:] or ("quality", "speed"):
        {"quality": quality, "speed": speed}[part]()
