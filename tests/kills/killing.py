"""Running the `indexer` command so that it gets SIGKILL just before one of its steps.

A step is whatever changes stored data: making, renaming or deleting a file in the data folder, a
commit in SQLite or tantivy, a request that writes to the server, and the second half of a bulk.
"""

import multiprocessing
import os
import re
import signal
import sqlite3
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import tantivy

from indexer.engine.server.connection import Connection

_FILE_EVENTS = ("os.mkdir", "os.rename", "os.remove", "os.rmdir")
_WRITING = os.O_WRONLY | os.O_RDWR
_ONE_OF_MANY = re.compile(r"[0-9a-f]{32}.*|[^/]*\.npy")
_READING = re.compile(r"/_(m?search|mget|termvectors)\b")
_BULK_ACTION = re.compile(rb'^\{"(?:index|create|delete)":\{"_id"', re.MULTILINE)

# A fork of a process that has done the imports starts in a tenth of the time.
_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.kills.preloaded"])


def run(arguments, kill_at=None):
    """Give the steps that the command reached, and whether it was killed before the last one.

    `kill_at` is that step's number, or a pattern of its name.
    """
    reader, writer = _CONTEXT.Pipe(duplex=False)
    given = [str(it) for it in arguments], dict(os.environ), kill_at, writer
    (process := _CONTEXT.Process(target=_command, args=given)).start()
    writer.close()
    steps = []
    with reader, suppress(EOFError):
        while True:
            steps.append(reader.recv())
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL), steps[-3:]
    return steps, bool(process.exitcode)


def _command(arguments, environment, kill_at, pipe):
    from indexer.cli.main import main

    def step(name, before_dying=lambda: None):
        pipe.send(name)
        if re.search(kill_at, name) if isinstance(kill_at, str) else next(numbers) == kill_at:
            before_dying()
            os.kill(os.getpid(), signal.SIGKILL)

    numbers = count()
    os.environ.clear()
    os.environ.update(environment)
    for module in [it for name, it in sys.modules.items() if name.startswith("indexer.")]:
        if hasattr(module, "WRITE_COUNT"):  # so that a few documents make several batches
            module.WRITE_COUNT = 4
    _watch_files(step, os.environ["INDEXER_HOME"])
    _watch_commits(step)
    _watch_requests(step)
    sys.argv[1:] = arguments
    main()


def _watch_files(step, home):
    def audit(event, arguments):
        if not (event in _FILE_EVENTS or (event == "open" and arguments[2] & _WRITING)):
            return
        path = str(arguments[0])
        is_ours = path.startswith(home) or (event != "open" and "/" not in path)  # as in rmtree
        is_idle = path.endswith((".lock", ".queue")) or (
            event == "os.mkdir" and Path(path).exists()
        )
        if is_ours and not is_idle:
            names.append(f"{event} {_ONE_OF_MANY.sub('*', path.removeprefix(home))}")
            if names[-3:-1] != [names[-1]] * 2:  # the third of a series is no new case
                step(names[-1])

    names = []
    sys.addaudithook(audit)


def _watch_commits(step):
    connect, commit = sqlite3.connect, tantivy.IndexWriter.commit

    def traced(path, *arguments, **options):
        def trace(statement):
            if statement == "COMMIT" and connection.total_changes:
                step(f"commit {str(path).rpartition('/')[2]}")

        connection = connect(path, *arguments, **options)
        if ".sqlite" in str(path):
            connection.set_trace_callback(trace)
        return connection

    def committed(writer):
        step("commit in tantivy")
        stamp = commit(writer)
        step("merge in tantivy")
        return stamp

    sqlite3.connect, tantivy.IndexWriter.commit = traced, committed


def _watch_requests(step):
    send = Connection.send

    def sent(self, method, target, body=None, *arguments, **options):
        name = f"{method} {target.partition('?')[0].replace(os.environ['INDEXER_PREFIX'], '')}"
        if method != "GET" and not _READING.search(target):
            step(name)
        starts = [it.start() for it in _BULK_ACTION.finditer(body)] if "/_bulk" in name else ()
        if len(starts) > 1:
            half = body[: starts[len(starts) // 2]]
            step(f"{name}, half done", lambda: send(self, method, target, half))
        return send(self, method, target, body, *arguments, **options)

    Connection.send = sent
