"""The one process pool: ordered results, and a crash or a hang fails only the task that caused it.

Workers are fresh interpreters. Unlike forks they are safe beside threads, and unlike
multiprocessing's they do not run the caller's script again. Callables must therefore be
importable by name, or be `functools.partial`s of such.
"""

import contextlib
import faulthandler
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import IO, Any, Generic, Self, TypeVar

from indexer.errors import IndexerError
from indexer.memory import collect_seldom

Task = TypeVar("Task")
Result = TypeVar("Result")

_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from indexer.workers import _serve; _serve()"
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_WATCHDOG_STATUS = 1  # what faulthandler exits with
_restart_clock: Callable[[], None] | None = None


@dataclass(frozen=True, slots=True)
class Lost:
    """Stands for the result of a task whose worker crashed or ran out of time."""

    reason: str


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def still_working() -> None:
    """Start the running task's time limit afresh, as after a page. A no-op outside a worker."""
    if _restart_clock:
        _restart_clock()


def stop_clock() -> None:
    """Lift the time limit until `still_working` is called or the next task begins."""
    if _restart_clock:
        faulthandler.cancel_dump_traceback_later()


class Workers(Generic[Task, Result]):
    """Up to `jobs` processes, started on demand and ended when the `with` block is left.

    Each calls `start()` once, and gives its tasks to the callable that this returns. What either
    raises is raised again in the caller. One job with no time limit runs in this process.
    """

    def __init__(
        self,
        start: Callable[[], Callable[[Task], Result]],
        jobs: int | None = None,
        *,
        time_limit: float | None = None,
    ) -> None:
        self.jobs = jobs or core_count()
        self._start, self._time_limit = start, time_limit
        self._in_process = self.jobs == 1 and time_limit is None
        self._handler: Callable[[Task], Result] | None = None
        self._threads = ThreadPoolExecutor(self.jobs)
        self._idle: list[_Process] = []
        self._processes: set[_Process] = set()
        self._closed = False
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def call(self, task: Task) -> Result | Lost:
        """Run one task. Any thread may call this, also while a `map` is under way."""
        if not self._in_process:
            return self._threads.submit(self._run, task).result()
        with self._lock:
            if self._handler is None:
                self._handler = self._start()
            return self._handler(task)

    def map(
        self, tasks: Iterable[Task], *, ahead: int = 3, ordered: bool = True
    ) -> Iterator[tuple[Task, Result | Lost]]:
        """Give each task with its result, drawing at most `ahead` tasks a job early.

        Unless they are `ordered`, one slow task holds up no other.
        """
        if self._in_process:
            yield from ((task, self.call(task)) for task in tasks)
            return
        pending: dict[Future[Result | Lost], Task] = {}

        def finished(keep: int) -> Iterator[tuple[Task, Result | Lost]]:
            while pending:
                awaited = list(islice(pending, 1 if ordered else None))
                timeout = None if len(pending) > keep else 0
                if not (done := wait(awaited, timeout, FIRST_COMPLETED).done):
                    return
                yield from ((pending.pop(it), it.result()) for it in awaited if it in done)

        for task in tasks:
            pending[self._threads.submit(self._run, task)] = task
            yield from finished(keep=ahead * self.jobs)
        yield from finished(keep=0)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._processes:
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        while self._processes:
            self._processes.pop().end()

    def _run(self, task: Task) -> Result | Lost:
        process = self._take_process()
        try:
            result: Result = process.ask(task)
        except _Died:
            return Lost(self._discard(process))
        finally:
            if process in self._processes:
                self._idle.append(process)
        return result

    def _take_process(self) -> "_Process":
        with self._lock:
            if self._closed:
                raise IndexerError("The workers have been stopped.")
            while self._idle:
                if (process := self._idle.pop()).is_alive():
                    return process
            process = _Process(self._time_limit)
            self._processes.add(process)
        try:
            process.ask((self._start, self._time_limit))
        except _Died:
            raise IndexerError(f"A worker could not start: {self._discard(process)}.") from None
        except Exception:
            self._discard(process)
            raise
        return process

    def _discard(self, process: "_Process") -> str:
        with self._lock:
            self._processes.discard(process)
        return process.end()


def map_or_fail(
    start: Callable[[], Callable[[Task], Result]],
    tasks: Iterable[Task],
    jobs: int | None = None,
    ahead: int = 3,
) -> Generator[tuple[Task, Result]]:
    """`Workers.map`, for work that is worthless if any part is lost: that raises IndexerError."""
    with Workers(start, jobs) as workers:
        for task, result in workers.map(tasks, ahead=ahead):
            if isinstance(result, Lost):
                raise IndexerError(f"A worker stopped: {result.reason}. Try fewer --jobs.")
            yield task, result


def map_tasks(
    function: Callable[[Task], Result], tasks: Iterable[Task], jobs: int | None = None
) -> Iterator[Result]:
    """Give the results of `map_or_fail`, for a function that needs no state."""
    return (result for _, result in map_or_fail(always(function), tasks, jobs))


def always(function: Callable[[Task], Result]) -> Callable[[], Callable[[Task], Result]]:
    """Give the `start` of workers that need no state."""
    return partial(_itself, function)


def _itself(function: Any) -> Any:
    return function


class _Died(Exception):
    pass


class _Process:
    """The parent's end of one worker."""

    def __init__(self, time_limit: float | None) -> None:
        self._time_limit = time_limit
        self._asked = time.monotonic()
        # In a session of its own, it does not see Ctrl-C and can be ended with its children.
        self._child = subprocess.Popen(
            [sys.executable, "-c", _BOOT, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_ONE_THREAD | dict(os.environ),
            start_new_session=True,
        )
        assert self._child.stdin and self._child.stdout
        self._requests, self._replies = self._child.stdin, self._child.stdout

    def is_alive(self) -> bool:
        return self._child.poll() is None

    def ask(self, request: object) -> Any:
        self._asked = time.monotonic()
        try:
            _send(self._requests, request)
            reply = _receive(self._replies)
        except (OSError, EOFError):
            raise _Died from None
        result, error = pickle.loads(reply)
        if error:
            raise error
        return result

    def kill(self) -> None:
        if self._child.returncode is None:  # once reaped, its number may be another's
            with contextlib.suppress(OSError):
                _kill_process_group(self._child.pid)

    def end(self) -> str:
        """Reap the worker, and say what it died of."""
        self.kill()
        status = self._child.wait()
        for pipe in (self._requests, self._replies):
            with contextlib.suppress(OSError):
                pipe.close()
        limit = self._time_limit
        if limit and status == _WATCHDOG_STATUS and time.monotonic() - self._asked >= limit:
            return f"it took longer than the limit of {limit:g} seconds"
        if status == -9:
            return "its process was killed, perhaps for lack of memory"
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return f"its process crashed ({cause})"


def _kill_process_group(pid: int) -> None:
    if sys.platform == "win32":
        os.kill(pid, signal.SIGTERM)
    else:
        os.killpg(pid, signal.SIGKILL)


def _send(pipe: IO[bytes], value: object) -> None:
    message = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    pipe.write(len(message).to_bytes(8))
    pipe.write(message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(8))
    if not size or len(message := pipe.read(size)) < size:
        raise EOFError
    return message


def _serve() -> None:
    """The worker's main loop. The first request is how to start, the others are tasks."""
    global _restart_clock
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)  # a library that prints must not garble the replies
    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    collect_seldom()
    handler = None
    while True:
        message = inbox.get()
        still_working()
        try:
            if handler is None:
                start, limit = pickle.loads(message)
                handler, result = start(), None
                # This watchdog needs no interpreter lock, so it also ends a hang in native code.
                watch = partial(faulthandler.dump_traceback_later, exit=True, file=nowhere)
                _restart_clock = partial(watch, limit) if limit else None
            else:
                result = handler(pickle.loads(message))
            stop_clock()
            _send(replies, (result, None))
        except BaseException as error:  # a panic in a Rust extension is no Exception
            stop_clock()
            with contextlib.suppress(BrokenPipeError):
                _send(replies, (None, _picklable(error)))


def _listen(requests: IO[bytes], inbox: queue.SimpleQueue[bytes]) -> None:
    """Pass requests on. The pipe closes when the parent is gone, however it went."""
    try:
        while True:
            inbox.put(_receive(requests))
    except (EOFError, OSError):
        _kill_process_group(os.getpid())


def _picklable(error: BaseException) -> Exception:
    try:
        copy = pickle.loads(pickle.dumps(error))
    except Exception:
        copy = None
    sent = copy if isinstance(copy, Exception) else RuntimeError(f"{type(error).__name__}: {error}")
    sent.add_note("In a worker:\n" + "".join(traceback.format_exception(error)))
    return sent
