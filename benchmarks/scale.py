"""A whole catalogue: 90,452 real records, tagged and with GND subjects, and a million copies.

    python -m benchmarks.scale [catalogue] [million]

Linux only. It runs on the server in INDEXER_URL, or else embedded. `catalogue` keeps its
collection for `million`, which is meant for a server, and for `benchmarks.review`.
"""

import lzma
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from statistics import median
from typing import IO, Any

import orjson

from benchmarks.commands import INDEXER, cost_of, install_wikis, stored_bytes
from benchmarks.data import SHARED, gold
from indexer.api import Library, list_vocabularies, load_vocabulary, open_library, train_vocabulary
from indexer.batches import WRITE_COUNT, batches
from indexer.engine.queries import Record
from indexer.labels.tags import tag_id
from indexer.store.records import to_record
from indexer.store.search_fields import id_number, spelling_prefix

NAME, VOCABULARY = "benchmark-scale", "benchmark-gnd"
RECORDS, TRAINING, MILLION = 90_452, 5_000, 1_000_000
CALLS = 20


def large_library() -> Library:
    """Give the collection of all records, and index them if an earlier run has not."""
    library = open_library(NAME)
    if library.collection.count() >= RECORDS:
        return library
    library.drop()
    install_wikis()
    lines = lzma.decompress((SHARED / "gold/subjects/gnd-train.jsonl.xz").read_bytes())
    with tempfile.TemporaryDirectory() as folder:
        if VOCABULARY not in [it.name for it in list_vocabularies()]:
            load_vocabulary(SHARED / "gold/subjects/gnd.tsv", VOCABULARY, lang="de")
            (few := Path(folder, "a.jsonl")).write_bytes(b"\n".join(lines.split(b"\n")[:TRAINING]))
            train_vocabulary(VOCABULARY, few)
        (path := Path(folder, "catalogue.jsonl")).write_bytes(lines)
        _index(library, [*INDEXER, "index", path, "--collection", NAME, "--vocab", VOCABULARY])
    return library


def _index(library: Library, command: Sequence[Any]) -> None:
    began, peaks = time.perf_counter(), [0.0] * 5
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while megabytes := _megabytes(process.pid):
        fifth = min(4, 5 * library.collection.count() // RECORDS)
        peaks[fifth] = max(peaks[fifth], megabytes)
        time.sleep(1)
    seconds, cpu = time.perf_counter() - began, cost_of(process).seconds
    print(f"index, {library.collection.count():,} records: {seconds:.0f} s, {cpu:.0f} CPU s")
    print("peak MB of all processes in each fifth of the run:", *map(round, peaks))
    if size := stored_bytes(library.workspace.home, NAME):
        print(f"on disk: {size / RECORDS / 1000:.1f} KB a record")
    again = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    print(f"a second run: {cost_of(again).seconds:.1f} CPU s", flush=True)


def _megabytes(pid: int) -> float:
    """Leave out mapped files, which the system shares between processes and evicts at will."""
    with suppress(OSError, IndexError):  # it has ended
        status = Path(f"/proc/{pid}/status").read_text()
        children = [p.read_text().split() for p in Path(f"/proc/{pid}/task").glob("*/children")]
        own = int(status.split("RssAnon:")[1].split()[0]) / 1000
        return own + sum(_megabytes(int(child)) for some in children for child in some)
    return 0


def report(title: str, call: Callable[[Any], object], given: Iterable[Any], before=None) -> None:
    """Time a call on the clock for each argument but the first, which loads what it needs."""
    times = []
    for argument in islice(given, CALLS + 1):
        if before:
            before()
        began = time.perf_counter()
        call(argument)
        times.append(1000 * (time.perf_counter() - began))
    print(f"  {title}: {median(times[1:]):.0f} ms, at most {max(times[1:]):.0f}", flush=True)


def answers(library: Library) -> None:
    subjects, questions = (
        [query["text"] for query in gold(f"search/{name}.queries")] for name in ("tibsid", "cisi")
    )
    tops, review = [value.value for value in library.facets()], library.review
    ids = [record.id for record in review.queue(limit=CALLS + 1).records]
    uris = [uri for record in gold("subjects/gnd-test") for uri in record["subjects"]]
    undone = iter(ids)

    def write() -> None:
        library.correct(next(undone), undo="benchmark", reviewed=False)

    print(f"{library.collection.count():,} records, median of {CALLS}")
    report("a search for a subject's name", library.search, subjects)
    report("a question", library.search, questions)
    report("a subject's records", lambda uri: library.search(subject=uri), uris)
    report("a top category's records", lambda top: library.search(category=top), tops)
    report("a category's children", library.facets, tops)
    report("completion", library.complete, (text[:3] for text in subjects))
    report("similar records", library.similar, ids)
    report("the review queue", lambda offset: review.queue(offset=offset), count(1))
    report("the review queue of a search", review.queue, subjects)
    report("a correction", lambda id: library.correct(id, add="benchmark", reviewed=True), ids)
    report("an empty query, after a correction", library.search, [""] * len(ids), write)
    report("an empty query, again", library.search, [""] * len(ids))


def catalogue() -> None:
    answers(large_library())


def million() -> None:
    """The copies are written to the engine as they are, so this times the engine alone."""
    original, large = large_library(), open_library(f"{NAME}-million")
    if large.collection.count() < MILLION:
        large.drop()
        large.collection.swap_profile(large.collection.profile(), original.collection.profile())
        with tempfile.TemporaryFile() as file:
            for entry in original.documents(text=True):
                pickle.dump((to_record(entry), [tag.name for tag in entry.meaning.of("tag")]), file)
            began = time.perf_counter()
            for batch in batches(islice(_copies(file), MILLION), WRITE_COUNT):
                large.collection.index.write(batch)
        print(f"writing {MILLION:,} records: {time.perf_counter() - began:.0f} s", flush=True)
    answers(large)


def _copies(file: IO[bytes]) -> Iterator[Record]:
    """Repeat the records under new ids. A copy has an author, a year, and half of its tags new."""
    for number in count():
        turn, row = divmod(number, RECORDS)
        if not row:
            file.seek(0)
        record, tags = pickle.load(file)
        names = [f"{tag} {turn}" if n % 2 else tag for n, tag in enumerate(tags)]
        spelled = {id_number(tag_id(name)): name for name in names}
        details = orjson.loads(bytes(record["details"]))
        details["document"]["id"] = id = f"{record['id']}-{turn}"
        yield record | {
            "id": id,
            "details": details,
            "authors": [f"Author {number // 2}"],
            "year": 1950 + number % 75,
            "recency": number,
            "tag_ids": list(spelled),
            "tag_spellings": [spelling_prefix(key) + name for key, name in spelled.items()],
        }


if __name__ == "__main__":
    for part in sys.argv[1:] or ["catalogue"]:
        {"catalogue": catalogue, "million": million}[part]()
