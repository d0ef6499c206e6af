"""Having jobs done, here or by workers, and storing what they give."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, islice

from indexer.batches import WRITE_BYTES, WRITE_COUNT, batches
from indexer.documents.limits import READ_SECONDS
from indexer.encoder.version import default_jobs
from indexer.store.collection import Collection
from indexer.store.fingerprints import Fingerprint
from indexer.store.steps import Apply, Step
from indexer.store.writing import Prepared, Writer
from indexer.sync.preparation import Job, Outcome, Preparer, start_preparer
from indexer.sync.recognition import Ready, Recognition
from indexer.sync.state import RunState
from indexer.workers import Lost, Workers

_TASK_COUNT, _TASK_BYTES = 400, 450_000  # one of the tagger's batches
_PARSED_PER_TASK = 4  # other parsers are slow, and their work must spread over the workers
_TASKS_AHEAD = 4  # a worker; enough to keep them busy while a batch is being written
_WRITE_SECONDS = 10  # the most work that a kill undoes, unless one file takes longer

Task = list[Job]


class Executor:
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
        self._jobs = jobs or default_jobs(state.profile.encoder)
        self._writer = Writer(state.collection, state.profile.wikis)
        self.recognition = Recognition(state)

    def close(self) -> None:
        if "_workers" in vars(self):
            self._workers.close()

    def execute(self, jobs: Iterable[Job]) -> None:
        """On return, each job is stored, has failed, or waits for `store_waiting`."""
        state = self._state
        if state.request.dry_run:
            for job in (job for job in jobs if job.action != "fingerprint"):
                stamp = state.profile.stamp(job.holding.lang)
                state.note_stored(job.action, job.holding._replace(stamp=stamp))
            return
        for batch in _write_batches(self._ready(jobs)):
            self._store(self.recognition.screen(batch))
            batch.clear()  # or it would stay in memory while the next one grows

    def store_waiting(self) -> None:
        """Decide on the documents that resemble a withdrawn one, and store those that differ."""
        for batch in _write_batches(self.recognition.released()):
            self._store(batch)

    def _ready(self, jobs: Iterable[Job]) -> Iterator[Ready]:
        state = self._state
        for job, outcome in self._outcomes(jobs):
            if job.action == "fingerprint":  # a withdrawn file's faults matter to nobody
                new = replace(state.withdrawals[job.holding.id], holding=job.holding)
                new = new.with_latest(outcome) if isinstance(outcome, Fingerprint) else new
                state.keep_withdrawn(job.holding.id, new)
            elif isinstance(outcome, str):
                state.fail(job.holding.id, outcome, job.holding.file)
            elif isinstance(outcome, Prepared):
                yield Ready(job.action, outcome, job.has_new_text)

    def _outcomes(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, Outcome]]:
        for task, result in self._results(batches(jobs, _TASK_COUNT, _weight, _TASK_BYTES)):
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
            is_risky = any(job.needs_worker for job in task)
            yield task, self._workers.call(task) if is_risky else self._preparer(task)

    @cached_property
    def _applies(self) -> list[Apply]:
        return [step.apply for step in self._get_ready()]

    @cached_property
    def _preparer(self) -> Preparer:
        return Preparer(self._state.collection, self._state.profile, self._applies)

    @cached_property
    def _workers(self) -> Workers[Task, list[Outcome]]:
        start = partial(start_preparer, self._open_collection, self._state.profile, self._applies)
        return Workers(start, self._jobs, time_limit=READ_SECONDS)

    def _store(self, batch: list[Ready]) -> None:
        if not batch:
            return
        state, writer = self._state, self._writer
        state.save_notes()
        store = writer.store_retagged if batch[0].action == "retagged" else writer.store
        refused = store([item.prepared for item in batch])
        for item in batch:
            holding = item.prepared.holding
            if holding.id in refused:
                state.fail(holding.id, refused[holding.id], holding.file)
            else:
                state.note_stored(item.action, holding)


def _weight(job: Job) -> int:
    return max(job.size, _TASK_BYTES // _PARSED_PER_TASK if job.needs_worker else 0)


def _write_batches(items: Iterable[Ready]) -> Iterator[list[Ready]]:
    batch: list[Ready] = []
    size, began = 0, time.monotonic()
    for item in items:
        batch.append(item)
        size += item.prepared.holding.size
        is_late = time.monotonic() - began > _WRITE_SECONDS
        if len(batch) >= WRITE_COUNT or size >= WRITE_BYTES or is_late:
            yield batch
            batch, size, began = [], 0, time.monotonic()
    if batch:
        yield batch
