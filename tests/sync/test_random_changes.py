"""After any changes and any stopped runs, a whole run leaves exactly what the files hold."""

import json
import random
from contextlib import suppress

import pytest

from indexer.api import open_library
from tests.store.faults import Killed, at_write
from tests.store.support import counts, write

FOLDERS = ["one", "one/deep", "two"]


def change_something(dice, top):
    folder = top / dice.choice(FOLDERS)
    file, other = folder / f"{dice.randrange(3)}.txt", top / dice.choice(FOLDERS) / "0.txt"
    match dice.randrange(5):
        case 0:
            file.write_text(f"Text {dice.randrange(6)}.")
        case 1 if file.exists():
            file.replace(other)
        case 2:
            dice.choice([file, folder / "list.jsonl"]).unlink(missing_ok=True)
        case _:
            ids = dice.sample(range(8), dice.randint(1, 4))
            rows = [{"id": str(id), "text": f"Record {dice.randrange(2)}."} for id in ids]
            write(folder, {"list.jsonl": rows})


def on_disk(top):
    """Give each id the files that hold it, with their texts."""
    held = {}
    for path in top.rglob("*.*"):
        file = path.relative_to(top).as_posix()
        if path.suffix == ".txt":
            held[file] = [(file, path.read_text())]
        for row in map(json.loads, path.read_text().splitlines() * (path.suffix == ".jsonl")):
            held.setdefault(row["id"], []).append((file, row["text"]))
    return held


@pytest.mark.parametrize("seed", range(4))
def test_random_changes(tmp_path, seed):
    dice, library = random.Random(seed), open_library(jobs=1)
    top = write(tmp_path / "top", {f"{folder}/cover.png": "x" for folder in FOLDERS})
    roots = [top / "one", top / "two"]
    library.index(roots)
    for _ in range(10):
        for _ in range(2):
            for _ in range(4):
                change_something(dice, top)
            with suppress(Killed), at_write(dice.randrange(14)):
                library.index(top / dice.choice(FOLDERS))
        report, held = library.index(roots, confirm=True), on_disk(top)
        stored = {e.id: (e.source["file"], e.document.text) for e in library.documents(text=True)}
        assert stored.keys() == held.keys()
        assert all(stored[id] in held[id] for id in held)
        assert len(report.failed) == sum(len(places) - 1 for places in held.values())
        assert counts(library.index(roots, dry_run=True)).keys() <= {"unchanged", "failed"}
