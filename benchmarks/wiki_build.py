"""`wiki build`: its speed beside wikipedia2vec's, and how it and tagging scale.

    python -m benchmarks.wiki_build speed
    python -m benchmarks.wiki_build scale [--sizes 1 3 10] [--folder DIR] [--url URL]

`scale` needs Linux and about 12 GB of disk. In a folder given to it, it keeps the dumps and
knowledge bases, and repeats only the tagging. With --url it also tags on that server.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import numpy as np

from benchmarks.data import WIKIS, command_seconds, gold, run_peer
from benchmarks.fitting import as_document
from benchmarks.larger_wiki import write_copies
from indexer.disk import format_size
from indexer.engine.opening import embedded_engine, open_engine
from indexer.engine.protocol import Engine
from indexer.tagging.settings import TaggingSettings
from indexer.tagging.tagger import Tagger
from indexer.wiki.installed import Wikis
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.sections import SectionSearch, section_index

# Rough sizes: the dump's bytes as bz2, and its articles, redirects and categories together.
WIKIPEDIAS = {"Simple English": (0.35e9, 0.5e6), "German": (8e9, 5.6e6), "English": (25e9, 21e6)}
TAGGED = {"inspec": 250, "duc2001": 100, "semeval2010": 20}
Figures = dict[str, float]


def _start_build(dumps: list[Path], home: Path) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", "indexer", "wiki", "build", *dumps, "--name", "measured"]
    environment = os.environ | {"INDEXER_HOME": str(home), "INDEXER_URL": ""}
    return subprocess.Popen(command, env=environment, stdout=sys.stderr)


def _finish(build: subprocess.Popen[bytes]) -> None:
    if build.wait():
        sys.exit("The build failed.")


def speed() -> None:
    with tempfile.TemporaryDirectory() as folder:
        ours = command_seconds(lambda: _finish(_start_build([WIKIS["en"]], Path(folder))))
        print(f"wiki build     {ours:5.0f} CPU seconds, section index included", flush=True)
        theirs = command_seconds(lambda: run_peer("run_wikipedia2vec", "", WIKIS["en"], folder))
    print(f"wikipedia2vec  {theirs:5.0f} CPU seconds; {theirs / ours:.1f} times as long")


def _memory(pid: int) -> np.ndarray:
    """Give the resident bytes of a process and its children: all, and those not backed by files."""
    total = np.zeros(2)
    with suppress(OSError, KeyError):  # it may end at any moment
        lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()[1:]
        sizes = {line.split()[0]: 1024 * int(line.split()[1]) for line in lines}
        total += sizes["Pss:"], sizes["Anonymous:"]
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(map(_memory, map(int, children.read_text().split())))
    return total


def _disk(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                total += Path(parent, name).stat().st_size
    return total


def _measure_build(dumps: list[Path], home: Path) -> Figures:
    peaks = np.zeros(3)

    def watch() -> None:
        build = _start_build(dumps, home)
        while build.poll() is None:
            np.maximum(peaks, [*_memory(build.pid), _disk(home)], out=peaks)
            time.sleep(0.3)
        _finish(build)

    started = time.monotonic()
    figures = {"cpu": command_seconds(watch), "wall": time.monotonic() - started}
    figures |= zip(("memory", "own memory", "peak disk"), peaks.tolist(), strict=True)
    return figures | {
        "knowledge base": _disk(home / "wikis"),
        "section index": _disk(home / "engine"),
    }


def _tagging_speeds(kb: KnowledgeBase, engine: Engine) -> Figures:
    """Give words a second, with the files in the page cache; in wall time on a server."""
    clock = time.perf_counter if engine.url else time.process_time
    SectionSearch(kb, engine).load(progress=True)
    speeds = {}
    for name, count in TAGGED.items():
        records = gold(f"keyphrases/{name}")[:count]
        seconds = []
        for _ in range(3):
            started = clock()
            Tagger([kb], engine, TaggingSettings()).tag_many(map(as_document, records))
            seconds.append(clock() - started)
        speeds[name] = sum(len(record["text"].split()) for record in records) / min(seconds)
    return speeds


def _built(size: int, folder: Path) -> tuple[KnowledgeBase, Figures]:
    home = folder / f"home-{size}"
    if not (saved := home / "figures.json").exists():
        figures = _measure_build(write_copies(WIKIS["en"], folder, size), home)
        saved.write_text(json.dumps(figures))
    return Wikis(home).open("measured"), json.loads(saved.read_text())


def scale(sizes: list[int], folder: Path, url: str | None) -> None:
    builds, first_speeds = {}, {}
    for size in sizes:
        kb, builds[size] = _built(size, folder)
        ratio = builds[size]["cpu"] / builds[sizes[0]]["cpu"]
        print(f"{size} times: {_shown(builds[size])}; {ratio:.1f} times the first's CPU time")
        print(f"  {len(kb.terms):,} terms, {len(kb.base_names):,} names,", end=" ")
        print(f"most in-links {kb.inlink_counts.max():,}")
        home = kb.path.parents[2]
        for engine in [embedded_engine(home), *([open_engine(home, url)] if url else [])]:
            with closing(engine):
                speeds = _tagging_speeds(kb, engine)
                if engine.url:
                    section_index(engine, kb.content_hash).drop()
            first = first_speeds.setdefault(engine.url, speeds)
            shown = (f"{name} {v:,.0f} ({v / first[name]:.2f})" for name, v in speeds.items())
            print(f"  words a second, {engine.url or 'embedded'}:", ", ".join(shown), flush=True)
    if len(sizes) > 1:
        counts = kb.manifest.counts
        _estimate(builds, (kb.concept_count + counts["redirects"] + counts["categories"]) / size)


def _estimate(builds: dict[int, Figures], sample_pages: float) -> None:
    """Extend the line through the two largest runs: memory by pages, all else by bytes."""
    (small, low), (large, high) = sorted(builds.items())[-2:]
    for name, (dump_bytes, pages) in WIKIPEDIAS.items():
        estimate = {}
        for key in high:
            by_pages = "memory" in key
            size = pages / sample_pages if by_pages else dump_bytes / WIKIS["en"].stat().st_size
            estimate[key] = high[key] + (size - large) * (high[key] - low[key]) / (large - small)
        print(f"Estimate for {name}: {_shown(estimate)}")


def _shown(figures: Figures) -> str:
    return ", ".join(
        f"{key} {value:,.0f} s" if key in ("cpu", "wall") else f"{key} {format_size(value)}"
        for key, value in figures.items()
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["speed", "scale"], nargs="?", default="speed")
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 3, 10])
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--url")
    arguments = parser.parse_args()
    if arguments.part == "speed":
        speed()
    else:
        with tempfile.TemporaryDirectory() as temporary:
            kept = arguments.folder or Path(temporary)
            kept.mkdir(parents=True, exist_ok=True)
            scale(arguments.sizes, kept, arguments.url)
