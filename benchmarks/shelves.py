"""The bookshelf: its top level beside MiniSom and LSA + k-means, its speed, and a large library.

    python -m benchmarks.shelves [quality | vectors | records | scale [COLLECTION]]

It runs on the server in INDEXER_URL, or else embedded, and keeps its collections for the next run.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.data import WIKIS, gold, run_peer, scorer
from benchmarks.exports import NAME, with_records
from benchmarks.scale import large_library
from benchmarks.search import milliseconds, write_lines
from indexer.api.library import Library, open_library
from indexer.shelves import som, space
from indexer.shelves.bookshelf import TrainingSet, train_bookshelf
from indexer.shelves.candidates import Candidates
from indexer.shelves.cells import ROOT, path_to
from indexer.shelves.hierarchy import grow_hierarchy
from indexer.shelves.settings import ShelfSettings

SETS = ("bbc", "10kgnad-de", "20newsgroups")
SEEDS = range(5)


def indexed(name: str) -> Library:
    records = gold(f"topics/{name}")
    library = open_library(f"benchmark-{name}", wikis=WIKIS[records[0]["lang"]])
    if not library.collection.exists():
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / f"{name}.jsonl"
            library.index(write_lines(path, records, ("id", "lang", "title", "text")))
    return library


def command(library: Library, *arguments: str) -> tuple[str, float]:
    """Run `indexer shelves`, and give what it printed and its CPU seconds."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    words = ["shelves", *arguments, "--json", "--collection", library.collection.name]
    printed = subprocess.check_output(
        [sys.executable, "-m", "indexer", *words], text=True, stderr=subprocess.DEVNULL
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return printed, sum(after[:2]) - sum(before[:2])


def nmi(records: list[dict], ids: Sequence[str], cells: Sequence[object]) -> float:
    found = [{"id": id, "path": [cell]} for id, cell in zip(ids, cells, strict=True)]
    return 100 * scorer().shelves(records, found)


def timed(work: Callable[..., Any], *arguments: object) -> tuple[Any, float]:
    started = time.process_time()
    return work(*arguments), time.process_time() - started


def named_truly(library: Library) -> float:
    """Give the share of cells in which most documents have the first name as a label or a noun."""
    cells, found = library.shelves.names(), {}
    for document in map(Candidates, library.documents(text=True)):
        for cell in path_to(cells.shelf_among(document.entry.shelf) or ROOT):
            for text, *_ in cells.by_id[cell].names[:1]:
                found.setdefault(cell, []).append(
                    document.has_label(text) or document.has_noun(text)
                )
    return float(np.mean([np.mean(own) > 0.5 for own in found.values()]))


def records() -> None:
    """Time a build on 20,000 catalogue records."""
    seconds = []
    for release in with_records():
        cost = release.run("shelves", "build", "--seed", new_seed(), "--collection", NAME, jobs=())
        seconds.append(cost.seconds)
        print(f"{release.name}: {cost.seconds:.1f} CPU s", flush=True)
    for other in seconds[1:]:
        print(f"{other / seconds[0]:.1f} times as fast")


def new_seed() -> str:
    """A repeated build would find nothing to rewrite."""
    return str(time.time_ns() % 1000)


def quality() -> None:
    for name in SETS:
        library, records = indexed(name), gold(f"topics/{name}")
        summary, whole = command(library, "build")
        paths = [json.loads(line) for line in command(library, "show")[0].splitlines()]
        peer = json.loads(run_peer("run_minisom", "\n".join(map(json.dumps, records))))
        ids = [record["id"] for record in records]
        sizes = np.unique([line["path"][-1] for line in paths], return_counts=True)[1]
        print(
            f"{name}: NMI {100 * scorer().shelves(records, paths):.1f}, "
            f"MiniSom {nmi(records, ids, peer['minisom']):.1f}, "
            f"LSA + k-means {nmi(records, ids, peer['kmeans']):.1f}\n  {summary.strip()}\n"
            f"  documents on a shelf: median {np.median(sizes):.0f}, {sizes.min()} to {sizes.max()}"
        )
        documents, reading = timed(TrainingSet, list(library.documents(text=True)))
        wikis, settings = library.collection.wikis(), ShelfSettings()
        views, fitting = timed(
            lambda x=documents.features, y=wikis: space.fit_space(x, y, 0).views(x)
        )
        maps, growing = timed(grow_hierarchy, views, settings)
        error = som.topographic_error(views.broad, maps[ROOT].prototypes)
        print(
            f"  topographic error {error:.3f}, MiniSom {peer['topographic_error']:.3f}\n"
            f"  CPU seconds: all maps {growing:.2f}, MiniSom's one {peer['seconds']:.2f}, "
            f"ratio {growing / peer['seconds']:.2f}; with our vectors ({fitting:.2f}) "
            f"{(growing + fitting) / peer['seconds']:.2f}\n"
            f"  reading the texts {reading:.1f}; the whole command {whole:.1f}\n"
            f"  cells in which most documents have the first name: {named_truly(library):.0%}"
        )


def vectors() -> None:
    """What each part of the document vectors adds, over several seeds."""
    variants = {
        "words": ([1, 0, 0], False),
        "words, concepts, categories": (space.KIND_WEIGHTS, False),
        "concepts and categories alone": ([0.01, 1, 1], False),
        "all, with the wiki's word vectors": (space.KIND_WEIGHTS, True),
    }
    for name in SETS:
        library, records = indexed(name), gold(f"topics/{name}")
        documents = TrainingSet(library.documents(text=True))
        for title, (weights, with_wiki) in variants.items():
            wikis, scores = library.collection.wikis() if with_wiki else {}, []
            with patch.object(space, "KIND_WEIGHTS", np.array(weights, np.float32)):
                for seed in SEEDS:
                    shelves = train_bookshelf(documents, wikis, ShelfSettings(seed=seed)).shelves
                    scores.append(nmi(records, documents.ids, [path_to(x)[0] for x in shelves]))
            print(f"{name}, {title}: NMI {np.mean(scores):.1f}, the lowest {min(scores):.1f}")


def scale(collection: str | None = None) -> None:
    library = open_library(collection) if collection else large_library()
    started = time.perf_counter()
    summary, seconds = command(library, "build", "--seed", new_seed())
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"{summary.strip()}\nbuild: {time.perf_counter() - started:.0f} s, {seconds:.0f} CPU s")
    print(f"peak memory, with the index's mapped files: {megabytes:.0f} MB")
    tops = [cell.id for cell in library.shelves.show().children]
    runs: dict[str, tuple[Callable[[str], object], Sequence[str]]] = {
        "the top map": (library.shelves.show, [ROOT] * 6),
        "a map below it": (library.shelves.show, tops),
        "a cell's documents": (lambda cell: library.search(shelf=cell), tops),
    }
    for title, (run, cells) in runs.items():
        print(f"{title}: {milliseconds([run], cells)[0]:.0f} ms")
    print(f"shelves show --json: {command(library, 'show')[1]:.1f} CPU s")


if __name__ == "__main__":
    threadpool_limits(1)  # waiting threads would count as CPU time
    part, *arguments = sys.argv[1:] or ["quality"]
    {"quality": quality, "vectors": vectors, "records": records, "scale": scale}[part](*arguments)
