"""Whatever stops a run, what was acknowledged stays, and a rerun ends as a clean run does."""

import os
import random
import resource
import shutil
import signal
import subprocess
from contextlib import suppress
from itertools import count

import pytest

from indexer.api import TaggingSettings, open_library
from indexer.errors import EngineError, FormatVersionError
from indexer.sources import folders
from indexer.sync import execution, preparation
from tests.store.faults import Killed, at_write
from tests.store.support import JAZZ, SUN, found, ids, records, start, state_of, tags, write
from tests.test_workers import is_running, wait_until


@pytest.fixture
def rewind(library, docs, home_with_wikis, tmp_path):
    """Makes a collection whose files have changed in every way. Gives a way back to that point."""
    write(docs, {"a.jsonl": records(1, 2, 3), "b.jsonl": records(4), "old.txt": f"{SUN} Old."})
    library.index(docs)
    for id in ("docs/jazz.txt", "docs/sun.txt", "2"):
        library.correct(id, add="staff pick")
    library.remove("docs/sky/stars.txt")
    (docs / "jazz.txt").rename(docs / "music.txt")
    (docs / "sky").rename(docs / "night")
    (docs / "old.txt").unlink()
    write(docs, {"a.jsonl": records(1, 5), "b.jsonl": records(2, 4), "sun.txt": f"{SUN} New."})
    engine = home_with_wikis / "engine"
    saved = shutil.copytree(engine, tmp_path / "saved")

    def rewind():
        shutil.rmtree(engine)
        shutil.copytree(saved, engine)

    return rewind


ACTS = {
    "index": lambda library, docs: library.index(docs),
    "retag": lambda library, _: library.index(retag=True, settings=TaggingSettings(max_tags=2)),
    "correct": lambda library, _: library.correct("1", add="more", reject="solar power"),
    "remove": lambda library, _: library.remove("1"),
    "restore": lambda library, _: library.restore("docs/sky/stars.txt"),
    "upload": lambda library, _: library.add_text(JAZZ, id="typed"),
}


@pytest.mark.parametrize("name", ACTS)
def test_stopped_before_any_one_write(library, docs, rewind, name, monkeypatch):
    monkeypatch.setattr(execution, "WRITE_COUNT", 4)
    ACTS[name](library, docs)
    clean = state_of(library)
    for number in count():
        rewind()
        with suppress(Killed), at_write(number):
            ACTS[name](library, docs)
            break
        assert {"2", "docs/sun.txt"} <= set(found(library, tag="staff pick"))
        ACTS[name](library, docs)
        assert state_of(library) == clean, number
    assert number > 2


def test_a_file_deleted_after_a_kill_leaves_no_orphan(library, docs):
    for number in count():
        library.drop()
        write(docs, {"brief.txt": f"{SUN} Brief."})
        with suppress(Killed), at_write(number):
            library.index(docs)
            break
        (docs / "brief.txt").unlink()
        assert library.index(docs).documents == 3, number
    assert number > 2


def test_an_interrupted_run_resumes(library, docs, monkeypatch):
    def interrupt(action, id):
        if id == "3":
            raise KeyboardInterrupt

    monkeypatch.setattr(execution, "WRITE_COUNT", 4)
    write(docs, {"a.jsonl": records(*range(10))})
    with pytest.raises(KeyboardInterrupt):
        library.index(docs / "a.jsonl", on_change=interrupt)
    report = library.index(docs / "a.jsonl")
    assert (report.unchanged, report.added) == (4, 6)


@pytest.mark.parametrize(("command", "writes"), [("index", 12), ("correct", 2)])
def test_killed_at_random_points(library, docs, rewind, command, writes):
    arguments = [docs] if command == "index" else ["1", "--add", "more", "--reject", "solar power"]
    ACTS[command](library, docs)
    clean, dice, statuses = state_of(library), random.Random(8), set()
    for _ in range(4):
        rewind()
        point = dice.randrange(writes), dice.uniform(0.0001, 0.01)
        process = start(*point, command, *arguments, module="tests.store.faults")
        process.communicate()
        statuses.add(process.returncode)
        assert {"2", "docs/sun.txt"} <= set(found(library, tag="staff pick"))
        ACTS[command](library, docs)
        assert state_of(library) == clean, point
    assert -signal.SIGALRM in statuses


@pytest.mark.parametrize(
    ("command", "room"), [("index", 0), ("index", 20_000), ("correct", 0), ("correct", 20_000)]
)
def test_a_disk_with_no_room(library, docs, rewind, command, room):
    noise = " ".join(map(str, random.Random(1).sample(range(10**9), 6000)))
    write(docs, {"long.txt": f"{SUN} {noise}"})
    library.add_text(f"{SUN} {noise}", id="long")
    arguments = [docs] if command == "index" else ["long", "--add", "more"]

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    before = state_of(library)["entries"]
    process = start(command, *arguments, preexec_fn=limit)
    message = process.communicate()[1]
    assert (process.returncode, "Traceback" in message) == (1, False)
    assert "Error: Cannot" in message
    assert state_of(library)["entries"] == before
    assert library.index(docs).ok
    assert (command == "correct") == ("The correction was not stored" in message)
    assert not found(library, tag="more")
    assert found(library, tag="staff pick") == ["2", "docs/music.txt", "docs/sun.txt"]


def test_several_processes_fill_one_collection_while_it_is_corrected(any_library, tmp_path):
    library = any_library
    library.add_text(JAZZ, id="typed")
    paths = [
        write(tmp_path / f"{n}/docs", {"a.txt": SUN, "r.jsonl": records("both", *range(n, 90, 3))})
        for n in range(3)
    ]
    runs = [start("index", folder, "--jobs", 1) for folder in paths]
    for number in range(5):
        library.correct("typed", add=f"pick {number}")
    messages = "".join(run.communicate()[1] for run in runs)
    assert sorted(run.returncode for run in runs) == [0, 1, 1], messages
    assert messages.count("repeated id") == 2
    files = ["docs/a.txt", "docs-2/a.txt", "docs-3/a.txt"]
    assert ids(library) == sorted([*files, *map(str, range(90)), "both", "typed"])
    assert tags(library, "typed")[:5] == [f"pick {number}" for number in range(5)]
    assert library.index(paths).unchanged == 94


def test_two_runs_that_write_different_versions_leave_it_to_the_next(library, docs):
    def overtake():
        library.index(write(docs, {"sun.txt": f"{SUN} Third."}))

    for number in count():
        library.index(write(docs, {"sun.txt": SUN}))
        with at_write(number, overtake):
            library.index(write(docs, {"sun.txt": f"{SUN} Second."}))
        library.index(docs)
        if (text := library.get("docs/sun.txt").document.text).endswith("Second."):
            break
        assert text.endswith("Third.")
    assert number > 2
    assert text == (docs / "sun.txt").read_text()


def test_ctrl_c_leaves_no_worker(library, tmp_path):
    folder = write(tmp_path / "docs", {"a.jsonl": records(*range(20_000))})

    def workers():
        listing = subprocess.run(["ps", "-Ao", "ppid=,pid="], capture_output=True, text=True)
        pairs = map(str.split, listing.stdout.splitlines())
        return [pid for parent, pid in pairs if parent == str(run.pid)]

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start("index", folder, "--jobs", 2, preexec_fn=as_in_a_terminal) as run:
        try:
            wait_until(lambda: len(workers()) == 2)
            pids = workers()
        finally:
            run.send_signal(signal.SIGINT)
        assert run.communicate()[1].strip().endswith("goes on from there.")
    assert run.returncode != 0
    assert not any(map(is_running, pids))


def start_fragile_preparer(*arguments):
    read = folders.read_file

    def fragile(path, options):
        if path.name.endswith("crash.md"):
            os.kill(os.getpid(), signal.SIGSEGV)
        if path.name.endswith("bug.md"):
            raise ZeroDivisionError("a parser's own fault")
        return read(path, options)

    folders.read_file = fragile
    return preparation.start_preparer(*arguments)


def test_a_file_that_crashes_its_parser_fails_alone(library, docs, monkeypatch):
    monkeypatch.setattr(execution, "start_preparer", start_fragile_preparer)
    report = library.index(write(docs, {"crash.md": SUN, "bug.md": SUN}))
    bug, crash = (problem.reason for problem in library.status().failed)
    assert (report.added, "ZeroDivisionError" in bug, "crashed" in crash) == (3, True, True)


def test_an_engine_that_fails_stops_the_run_and_blames_no_file(library, docs, monkeypatch):
    def down(*_):
        raise EngineError("the server is down")

    monkeypatch.setattr("indexer.wiki.sections.SectionSearch.candidates", down)
    with pytest.raises(EngineError):
        library.index(docs)
    assert not library.status().failed


@pytest.mark.parametrize("name", [*ACTS, "status", "search", "export"])
def test_an_unknown_format_version_is_refused(library, docs, name):
    library.index(write(docs, {"a.jsonl": records(1)}))
    library.remove("docs/sky/stars.txt")
    library.workspace.engine.store("collections").update("library", lambda it: it | {"format": 99})
    acts = ACTS | {
        "status": lambda library, _: library.status(),
        "search": lambda library, _: library.search("sun"),
        "export": lambda library, docs: library.export(docs / "out.jsonl"),
    }
    with pytest.raises(FormatVersionError, match=r"version 99.*the release that wrote it"):
        acts[name](open_library(), docs)
    assert ids(library) == ["1", "docs/jazz.txt", "docs/sun.txt"]
