"""Long work, in a thread of the server. One job runs at a time, which bounds the memory."""

import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event, Lock, Thread
from typing import Annotated, Any, Literal

from fastapi import Depends
from starlette.exceptions import HTTPException
from starlette.requests import Request

from indexer.progress import OnProgress
from indexer.web.access import Access
from indexer.web.problems import Problem, problem_of

Work = Callable[[OnProgress], Any]
_KEPT = 10


@dataclass(slots=True)
class Job:
    """`done` and `total` count the documents of the phase; the total is 0 if it is unknown."""

    id: str
    kind: str
    state: Literal["running", "done", "failed"] = "running"
    phase: str = ""
    done: int = 0
    total: int = 0
    result: Any = None  # what the request would have answered without `background`
    problem: Problem | None = None


class Jobs:
    """The latest jobs of one server. They end with it, so their work must be safe to interrupt."""

    def __init__(self) -> None:
        self._jobs: deque[Job] = deque(maxlen=_KEPT)
        self._busy = Lock()

    def all(self) -> list[Job]:
        """Give the newest first."""
        return list(self._jobs)

    def latest(self, kind: str) -> Job | None:
        return next((job for job in self.all() if job.kind == kind), None)

    def start(self, kind: str, work: Work, access: Access, wait: bool = False) -> Job:
        """Return when the work first reports progress, or with `wait` when it has ended.

        What it raises until then is raised here, so bad input is refused with its request.
        """
        if not self._busy.acquire(blocking=False):
            raise HTTPException(409, "Something else is being trained. Try again after it.")
        job, may_return = Job(secrets.token_hex(6), kind), Event()
        errors: list[Exception] = []

        def report(phase: str, done: int, total: int) -> None:
            if not job.phase:
                self._jobs.appendleft(job)
            job.phase, job.done, job.total = phase, done, total
            if not wait:
                may_return.set()

        def run() -> None:
            try:
                job.result = work(report)
            except Exception as error:
                job.problem = problem_of(error, access)
                errors.extend(() if may_return.is_set() else [error])
            finally:
                self._busy.release()
                job.state = "failed" if job.problem else "done"
                may_return.set()

        Thread(target=run, name=f"job-{kind}", daemon=True).start()
        may_return.wait()
        if errors:
            raise errors[0]
        if not job.phase:
            self._jobs.appendleft(job)
        return job


class JobStarter:
    """A server's jobs, as one request of somebody who may manage the collection uses them."""

    def __init__(self, request: Request) -> None:
        self._jobs: Jobs = request.app.state.jobs
        self._access: Access = request.state.access
        self._access.require("manage")
        self.all, self.latest = self._jobs.all, self._jobs.latest

    def start(self, kind: str, work: Work, wait: bool = False) -> Job:
        return self._jobs.start(kind, work, self._access, wait)


# A handler's parameter: `def build(library: Managed, jobs: Working)`.
Working = Annotated[JobStarter, Depends(JobStarter)]
