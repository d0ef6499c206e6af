"""Exporting 20,000 catalogue records, beside an earlier release if one is named; see commands.py.

    python -m benchmarks.exports

It runs on the server in INDEXER_URL, or else embedded, and keeps its collection for the next run.
"""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from benchmarks.commands import Release, install_wikis, releases
from benchmarks.data import gold
from benchmarks.search import write_lines

RECORDS, NAME = 20_000, "benchmark-records"


def with_records() -> list[Release]:
    """Give the releases, each with the collection NAME. An earlier run may have made it."""
    install_wikis()
    for release in (found := releases()):
        command = [*release.command, "status", "--json", "--collection", NAME]
        variables = os.environ | {"INDEXER_HOME": str(release.home)}
        status = subprocess.run(command, env=variables, capture_output=True).stdout
        if not status or json.loads(status)["documents"] != RECORDS:
            with tempfile.TemporaryDirectory() as folder:
                path, given = Path(folder, "a.jsonl"), gold("subjects/gnd-train")[:RECORDS]
                release.run("index", write_lines(path, given, list(given[0])), "--collection", NAME)
    return found


def export(release: Release, format: str, *options: str) -> float:
    """Print what it cost, and give the CPU seconds."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, format)
        arguments = ("--format", format, "--output", path, "--collection", NAME, *options)
        seconds = release.run("export", *arguments).seconds
        headings = path.read_bytes().count(b' tag="6') / RECORDS
    facts = f", {headings:.1f} headings a record" if headings else ""
    print(f"{' '.join([format, *options])}, {release.name}: {seconds:.1f} CPU s{facts}", flush=True)
    return seconds


def main() -> None:
    ours, *others = with_records()
    for format in ("marcxml", "dc", "csv"):
        own = [export(ours, format)]
        if format == "marcxml":  # the first release had no cut, and so wrote more headings
            own.append(export(ours, format, "--min-weight", "0"))
        for seconds in (export(release, format) for release in others):
            print(" and ".join(f"{seconds / it:.1f}" for it in own), "times as fast")


if __name__ == "__main__":
    main()
