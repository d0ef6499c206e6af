"""Having jobs done by the workers, and storing what they give."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import PurePath

from indexer.batches import WRITE_BYTES, WRITE_COUNT, batches
from indexer.documents.formats import format_of
from indexer.documents.limits import READ_SECONDS
from indexer.store.collection import Collection
from indexer.store.preparation import Job, Outcome, Preparer, start_preparer
from indexer.store.steps import Apply, Step
from indexer.store.writing import Prepared, Writer
from indexer.sync.state import RunState
from indexer.workers import Lost, Workers, core_count

_TASK_COUNT, _TASK_BYTES = 32, 100_000
_TASKS_AHEAD = 12  # a job; enough to keep the workers busy while a batch is being written
_WRITE_SECONDS = 10  # the most work that a kill undoes, unless one file takes longer
_SAFE_BYTES = 2_000_000

Task = list[Job]


class Crew:
    """Starts no process and loads nothing until there is a job.

    `get_ready` is then called once, and gives the steps that every new record goes through.
    """

    def __init__(
        self,
        state: RunState,
        open_collection: Callable[[], Collection],
        get_ready: Callable[[], Sequence[Step]],
        jobs: int | None,
        on_documents: Callable[[int], object],
    ) -> None:
        self._state, self._open_collection = state, open_collection
        self._get_ready, self._on_documents = get_ready, on_documents
        self._jobs = jobs or core_count()
        self._writer = Writer(state.collection, state.profile.wikis)
        self.steps: Sequence[Step] = ()

    def close(self) -> None:
        if "_workers" in vars(self):
            self._workers.close()

    def do(self, jobs: Iterator[Job]) -> None:
        batch: list[tuple[str, Prepared]] = []
        size, began = 0, time.monotonic()
        for job, outcome in self._outcomes(jobs):
            if isinstance(outcome, str):
                self._state.fail(job.holding.id, outcome, job.holding.file)
            elif outcome:
                batch.append((job.action, outcome))
                size += outcome.holding.size
            is_late = time.monotonic() - began > _WRITE_SECONDS
            if batch and (len(batch) >= WRITE_COUNT or size >= WRITE_BYTES or is_late):
                self._store(batch)
                batch, size, began = [], 0, time.monotonic()
        if batch:
            self._store(batch)

    def _outcomes(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, Outcome]]:
        for task, result in self._results(
            batches(jobs, _TASK_COUNT, lambda job: job.size, _TASK_BYTES)
        ):
            if isinstance(result, Lost):  # find the one that is to blame
                alone = [result] if len(task) == 1 else [self._workers.call([job]) for job in task]
                result = [one.reason if isinstance(one, Lost) else one[0] for one in alone]
            self._on_documents(len(task))
            yield from zip(task, result, strict=True)

    def _results(self, tasks: Iterator[Task]) -> Iterator[tuple[Task, list[Outcome] | Lost]]:
        first = list(islice(tasks, 2))
        if len(first) > 1 and self._jobs > 1:
            yield from self._workers.map(chain(first, tasks), ahead=_TASKS_AHEAD, ordered=False)
            return
        for task in chain(first, tasks):
            is_safe = all(map(_needs_no_isolation, task))
            yield task, self._preparer(task) if is_safe else self._workers.call(task)

    @cached_property
    def _applies(self) -> list[Apply]:
        self.steps = self._get_ready()
        return [step.apply for step in self.steps]

    @cached_property
    def _preparer(self) -> Preparer:
        return Preparer(self._state.collection, self._state.profile, self._applies)

    @cached_property
    def _workers(self) -> Workers[Task, list[Outcome]]:
        start = partial(start_preparer, self._open_collection, self._state.profile, self._applies)
        return Workers(start, self._jobs, time_limit=READ_SECONDS)

    def _store(self, batch: list[tuple[str, Prepared]]) -> None:
        state, writer = self._state, self._writer
        state.save_notes()
        store = writer.store_retagged if batch[0][0] == "retagged" else writer.store
        refused = store([prepared for _, prepared in batch])
        for action, prepared in batch:
            holding = prepared.holding
            if holding.id in refused:
                state.fail(holding.id, refused[holding.id], holding.file)
            else:
                state.note_stored(action, holding)


def _needs_no_isolation(job: Job) -> bool:
    """Our own code reads plain text, in linear time, and a small one cannot exhaust the memory."""
    is_parsed = job.document or job.action == "retagged"
    return job.size < _SAFE_BYTES and bool(is_parsed or format_of(PurePath(job.path)) == "text")
