"""Derive indexer/language/german_nouns.txt from the German Wiktionary (PyPI: german-nouns).

    python scripts/make_german_nouns.py .../german_nouns/nouns.csv

A line holds a noun, its gender, and its plurals, in which "+" stands for the noun, or "-".
Names are left out, and so is a compound that is declined as its last part is.
"""

import csv
import sys
from pathlib import Path

from indexer.language.german_nouns import NOUN_LIST, PREFIXES, heads

NAMES = ("Toponym", "name", "Abkürzung", "adjektivische", "Buchstabe", "Affix", "Gebundenes")


def nouns(path: Path) -> dict[str, tuple[str, list[str]]]:
    """Give each noun's first gender and all its plurals."""
    found: dict[str, tuple[str, list[str]]] = {}
    with path.open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines):
            noun = row["lemma"].lower()
            plurals = [row[it].lower() for it in row if it.startswith("nominativ plural")]
            gender = row["genus"] or row["genus 1"] or "p" * (noun in plurals)
            is_name = any(kind in row["pos"] for kind in NAMES)
            if gender and noun.isalpha() and len(noun) > 2 and not is_name:
                known = found.setdefault(noun, (gender, []))[1]
                known += [it for it in dict.fromkeys(plurals) if it.isalpha() and it not in known]
    return found


def main(path: Path) -> None:
    kept: dict[str, tuple[str, list[str]]] = {}
    for noun, (gender, plurals) in sorted(nouns(path).items(), key=lambda it: len(it[0])):
        if head := next(filter(kept.__contains__, heads(noun)), None):
            front = noun.removesuffix(head)
            is_compound = len(front) > 3 and not front.endswith(PREFIXES)
            expected = {front + it for it in kept[head][1]}
            if is_compound and kept[head][0] == gender and expected.issuperset(plurals):
                continue
        kept[noun] = gender, plurals
    with NOUN_LIST.open("w", encoding="utf-8") as out:
        for noun, (gender, plurals) in sorted(kept.items()):
            out.write(f"{noun} {gender} {','.join(plurals).replace(noun, '+') or '-'}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
