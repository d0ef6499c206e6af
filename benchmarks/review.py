"""Review: the queue on 90,452 records, a change across a result, and the sheet.

    python -m benchmarks.review

It uses the collections of `benchmarks.scale` and `benchmarks.search`, and undoes its changes.
"""

import csv
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks.scale import large_library
from benchmarks.search import catalogue, query_texts
from indexer.api.library import Library
from indexer.store.corrections import REVIEWED, Change
from indexer.store.deciding import Decider
from indexer.store.label_input import LabelReader

REVIEWED_RECORDS, CALLS, SHEET_ROWS = 5_000, 40, 20_000


def report(title: str, call: Callable[[int], object]) -> None:
    """The process's CPU time leaves out a server's, so the time on the clock stands beside it."""
    cpu, clock = [], []
    for number in range(-1, CALLS):
        start = time.process_time(), time.perf_counter()
        call(number)
        cpu.append(1000 * (time.process_time() - start[0]))
        clock.append(1000 * (time.perf_counter() - start[1]))
    spread = f"{median(cpu[1:]):.0f} ms of CPU, at most {max(cpu[1:]):.0f}"
    print(f"{title}: {spread}; {median(clock[1:]):.0f} ms on the clock", flush=True)


@contextmanager
def timed(title: str) -> Iterator[None]:
    start = time.process_time()
    yield
    print(f"{title}: {time.process_time() - start:.1f} CPU seconds", flush=True)


def reviews(library: Library) -> Iterator[Change]:
    """Accept each label as often as its weight says, and reject it otherwise."""
    chance, schemes = random.Random(0), library.schemes()
    for entry in islice(library.documents(), REVIEWED_RECORDS):
        reader, decisions = LabelReader(entry, schemes), [REVIEWED]
        for label in entry.meaning.labels:
            decide = reader.accept if chance.random() < label.probability else reader.reject
            decisions += decide((label.scheme, label.address))
        yield Change.of(entry, decisions)


def queue(library: Library) -> None:
    queries, review = query_texts("tibsid"), library.review
    change = Decider(library.collection, tuple).write_bulk(list(reviews(library)))
    print(f"{library.collection.count():,} records, {change.reviewed:,} of them reviewed")
    report("the queue", lambda n: review.queue(offset=n + 1))
    report("the queue of a search", lambda n: review.queue(queries[n]))
    tops = [top.value for top in library.facets()]
    report("the queue of a filter", lambda n: review.queue(category=tops[n % len(tops)]))
    records = review.queue(limit=CALLS + 1).records
    shown = [[(x.scheme, x.address) for x in it.labels if x.is_shown] for it in records]

    def decide(n: int) -> None:
        library.correct(records[n].id, accept=shown[n][::2], reject=shown[n][1::2], reviewed=True)

    report("the decisions on one record", decide)
    for record, labels in zip(records, shown, strict=True):
        library.correct(record.id, undo=labels, reviewed=False)
    review.undo(change.id)


def bulk(library: Library) -> None:
    hits = library.search("Entwicklung", limit=0).total
    with timed(f"adding a tag to {hits:,} hits"):
        change = library.review.correct_all("Entwicklung", add="benchmark")
    with timed("undoing it"):
        library.review.undo(change.id)


def sheet(library: Library) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with timed(f"the sheet of {library.collection.count():,} records"):
            library.export(path := Path(folder, "sheet.csv"), "review")
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.reader(file))
        for number, row in enumerate(rows[1 : SHEET_ROWS + 1]):
            row[-1] = "reject" if number % 2 else "accept"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        with timed(f"loading its {len(rows) - 1:,} rows, {SHEET_ROWS:,} of them decided"):
            change = library.review.load_sheet(path)
    library.review.undo(change.id)


if __name__ == "__main__":
    queue(large_library())
    bulk(catalogue())
    sheet(catalogue())
