"""Fuzz the wikitext scanner for time that grows faster than the page.

    python -m benchmarks.wikitext [ROUNDS]

Each page repeats a few random pieces of markup, alone or followed by as many of a few others.
"""

import random
import sys
import time

from indexer.wiki.dumps.export import Site
from indexer.wiki.wikitext.scanner import Scanner

PIECES = (
    "[[", "]]", "[", "]", "{{", "}}", "{|", "|}", "|", "=", "==", "\n", "\n*", "\n:", "\n=", " ",
    "''", "<", ">", "<!--", "-->", "<ref>", "<ref ", "</ref>", "</ref", "<nowiki>", "</nowiki>",
    "<gallery>", "</gallery>", "<br", "<b", "&", "&#", ";", "__", "A", "a", "1", "-", ":", "#", "%",
    ".png", "File:", "Category:", "de:", "http://", "{{lang|", "{{nowrap|", "{{main|", "[[a]]",
    "{{flag|", "{{val|", "{{frac|", "{{convert|", "to|", "name=", "{{formatnum:",
)  # fmt: skip
SMALL, FACTOR = 500, 16
SCANNER = Scanner(Site("wiki", "en", "", True, {}))


def _seconds(parts: list[str], repeats: int) -> float:
    before, first, middle, second, after = parts
    page = before + first * repeats + middle + second * repeats + after
    started = time.process_time()
    for link in SCANNER.scan(page).links:
        SCANNER.title(link[0])
    return time.process_time() - started


def _growth(parts: list[str], repeats: int) -> float:
    """Give 1 for linear time. Times too short to measure count as a tenth of a millisecond."""
    return _seconds(parts, repeats * FACTOR) / max(_seconds(parts, repeats), 1e-4) / FACTOR


def main(rounds: int) -> None:
    chance, faults = random.Random(0), 0
    for _ in range(rounds):
        parts = ["".join(chance.choices(PIECES, k=chance.randint(0, 3))) for _ in range(5)]
        if all(_growth(parts, repeats) > 3 for repeats in (SMALL, SMALL, 2 * SMALL)):
            faults += 1
            print(f"{_growth(parts, SMALL):.0f} times linear: {parts}", flush=True)
    print(f"{faults} of {rounds} patterns grow faster than the page")
    sys.exit(faults > 0)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
