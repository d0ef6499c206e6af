import json
import shutil
import signal
import threading
import time

import pytest

from indexer.api import open_library
from indexer.errors import EngineError, UsageError
from indexer.sources import watching
from indexer.sync.run import Run
from tests.store.support import JAZZ, SUN, found, ids, records, start, write


@pytest.fixture
def watch(monkeypatch):
    """Gives a library, and a call that makes runs until a condition holds."""
    monkeypatch.setattr(watching, "REST_SECONDS", 1)
    monkeypatch.setattr(watching, "_TICK_SECONDS", 0.05)
    stop, library = threading.Event(), open_library(jobs=1)
    (timeout := threading.Timer(120, stop.set)).start()

    def begin(paths, **options):
        runs = library.watch(paths, stop=stop, **options)
        return library, lambda holds: next(report for report in runs if holds(report))

    yield begin
    timeout.cancel()


def test_it_follows_additions_edits_moves_and_removals(watch, docs):
    library, until = watch(docs)
    until(lambda report: report.documents == 3)
    library.correct("docs/jazz.txt", add="mine")
    write(docs, {"new/deep/a.jsonl": records(1), "sun.txt": f"{SUN} Batteries."})
    (docs / "jazz.txt").rename(docs / "sky/music.txt")
    (docs / "sky/stars.txt").unlink()
    until(
        lambda _: (
            ids(library) == ["1", "docs/sky/music.txt", "docs/sun.txt"]
            and found(library, "batteries")
        )
    )
    assert found(library, tag="mine") == ["docs/sky/music.txt"]


def test_a_file_that_is_being_copied_waits_and_holds_up_no_other(watch, docs):
    library, until = watch(docs)
    until(lambda report: report.documents == 3)
    done = threading.Event()

    def copy():
        with (docs / "slow.txt").open("w") as file:
            while not done.is_set():
                print("More.", file=file, flush=True)
                time.sleep(0.01)
            print("The end.", file=file)

    (copying := threading.Thread(target=copy)).start()
    try:
        write(docs, {"quick.txt": JAZZ})
        until(lambda _: "docs/quick.txt" in ids(library))
        assert "docs/slow.txt" not in ids(library)
    finally:
        done.set()
        copying.join()
    until(lambda report: report.added)
    assert library.get("docs/slow.txt").document.text.endswith("The end.")


def test_a_replaced_file_or_folder_is_still_followed_and_never_pruned(watch, docs, tmp_path):
    table = write(tmp_path / "data", {"a.jsonl": records(1)}) / "a.jsonl"
    library, until = watch([docs, table], prune=True)
    until(lambda report: report.documents == 4)
    (write(tmp_path, {"draft": records(1, 2)}) / "draft").replace(table)
    until(lambda report: report.documents == 5)
    away = docs.rename(tmp_path / "away")
    assert until(lambda report: not report.ok).documents == 5
    shutil.copytree(away, docs)
    until(lambda report: report.ok and report.unchanged == 5)
    write(docs, {"later.txt": f"{JAZZ} Later."})
    until(lambda _: found(library, "later"))


def test_a_run_that_fails_is_repeated(watch, docs, monkeypatch):
    _, until = watch(docs)
    until(lambda report: report.documents == 3)
    real, faults = Run.__call__, [EngineError("the server is down")]

    def failing_once(*arguments):
        if faults:
            raise faults.pop()
        return real(*arguments)

    monkeypatch.setattr(Run, "__call__", failing_once)
    monkeypatch.setattr("indexer.api.indexing._RETRY_SECONDS", 0)
    write(docs, {"new.txt": "New."})
    assert until(lambda report: report.added) and not faults


def test_the_command_runs_until_ctrl_c(docs, tmp_path):
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start("index", docs, "--watch", "--json", preexec_fn=as_in_a_terminal) as run:
        try:
            assert any(json.loads(line)["documents"] == 3 for line in run.stdout)
        finally:
            run.send_signal(signal.SIGINT)
        assert "Traceback" not in run.communicate()[1]
    assert run.returncode == 0
    assert start("index", tmp_path / "absent", "--watch").wait() == 1
    with pytest.raises(UsageError):
        next(open_library().watch(docs, dry_run=True))
