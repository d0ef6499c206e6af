"""Search: ranking beside BM25, and speed beside the engine's own plain query.

    python -m benchmarks.search [quality] [speed] [scale]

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
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks.data import WIKIS, gold, scorer
from benchmarks.plain_search import plain_search
from indexer.api.library import Library, open_library
from indexer.labels.tags import tag_id
from indexer.store.entry import Entry
from indexer.store.records import to_record

RANKING_SETS = ("cranfield", "cisi")
QUERIES = 300
LARGE, BATCH = 200_000, 5_000


def write_lines(path: Path, records: Sequence[dict], names: Sequence[str]) -> Path:
    lines = (json.dumps({name: record.get(name, "") for name in names}) for record in records)
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def opened(name: str) -> Library:
    """A kept collection goes on with the knowledge base that tagged it."""
    kept = open_library(f"benchmark-{name}")
    return (
        kept if kept.collection.exists() else open_library(f"benchmark-{name}", wikis=WIKIS["en"])
    )


def indexed(name: str, gold_set: str) -> Library:
    library = opened(name)
    if not library.collection.exists():
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / f"{name}.jsonl"
            library.index(write_lines(path, gold(gold_set), ("id", "title", "text")))
    return library


def quality() -> None:
    for name in RANKING_SETS:
        library, queries = indexed(name, f"search/{name}.docs"), gold(f"search/{name}.queries")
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


def milliseconds(runs: Sequence[Callable[[str], object]], queries: Sequence[str]) -> list[float]:
    """Warm up on half of the queries and time the others once each, so that no cache helps."""
    times: list[list[float]] = [[] for _ in runs]
    for number, query in enumerate(queries):
        for place in sorted(range(len(runs)), reverse=number % 2 == 0):
            start = time.perf_counter()
            runs[place](query)
            times[place].append(1000 * (time.perf_counter() - start))
    return [median(series[len(queries) // 2 :]) for series in times]


def compare(title: str, library: Library, queries: Sequence[str]) -> None:
    ours, plain = milliseconds([library.search, plain_search(library)], queries)
    print(f"{title}: {ours:.2f} ms, the engine's plain query {plain:.2f} ms, {ours / plain:.2f}x")


def speed() -> None:
    news = indexed("bbc", "topics/bbc")
    compare("bbc, keywords", news, keyword_queries(news))
    for name in RANKING_SETS:
        questions = [query["text"] for query in gold(f"search/{name}.queries")]
        compare(f"{name}, questions", indexed(name, f"search/{name}.docs"), questions)


def copies(entries: Sequence[Entry]) -> Iterator[dict]:
    """Repeat the news under new ids, cut off at a few places, each copy with some new tags."""
    originals = [
        to_record(replace(x, document=replace(x.document, text=x.document.text[:cut], blocks=[])))
        for cut in (500, 800, 1100)
        for x in entries
    ]
    for number in range(LARGE):
        turn, row = divmod(number, len(originals))
        record, name = originals[row], {"id": str(number)}
        details = record["details"] | {"document": record["details"]["document"] | name}
        tags = record.get("tags", [])
        tags = tags[:8] + [f"{tag} {turn}" for tag in tags[8:]]
        own = {"tags": tags, "tag_ids": list(map(tag_id, tags)), "recency": number}
        yield record | name | own | {"details": details}


def large_library() -> Library:
    large = opened("large")
    if not large.collection.exists():
        entries = list(indexed("bbc", "topics/bbc").documents(text=True))
        large.add_text(entries[0].document.text, id="0")
        records = copies(entries)
        while batch := list(islice(records, BATCH)):
            large.collection.index.write(batch)
    return large


def scale() -> None:
    news, large = indexed("bbc", "topics/bbc"), large_library()
    keywords = keyword_queries(news)[:160]
    compare(f"{LARGE:,} documents, keywords", large, keywords)
    tops = [value.value for value in large.facets()]
    others: dict[str, tuple[Callable[[str], object], Sequence[str]]] = {
        "question": (large.search, [query["text"] for query in gold("search/cisi.queries")[:20]]),
        "first page": (large.search, [""] * 10),
        "hits from 15,000": (lambda query: large.search(query, offset=15_000), ["people"] * 6),
        "top categories": (large.facets, [""] * 10),
        "a category's children": (large.facets, tops),
        "completion": (large.complete, [query[:3] for query in keywords]),
        "similar": (large.similar, [str(number) for number in range(20)]),
    }
    for title, (run, given) in others.items():
        print(f"{LARGE:,} documents, {title}: {milliseconds([run], given)[0]:.1f} ms")


if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for part in sys.argv[1:] or ("quality", "speed"):
        {"quality": quality, "speed": speed, "scale": scale}[part]()
