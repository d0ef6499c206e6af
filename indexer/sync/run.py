"""One run, from a source to the report. Killed anywhere, the next run finishes it."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import chain, groupby

from indexer.batches import batches
from indexer.errors import IndexerError, UsageError
from indexer.sources.protocol import Source
from indexer.sources.records import id_fault
from indexer.sources.uploads import UnfinishedUploads
from indexer.store.collection import Collection
from indexer.store.ledger import Problem, needs_ocr
from indexer.store.profile import Profile, WikiVersion
from indexer.store.staleness import StaleCounts
from indexer.store.status import open_questions
from indexer.store.steps import Step
from indexer.store.withdrawals import Withdrawals
from indexer.sync import removal
from indexer.sync.choices import choose_tagging
from indexer.sync.execution import Executor
from indexer.sync.plan import Planner, plan_retagging
from indexer.sync.preparation import Job
from indexer.sync.progress import Progress
from indexer.sync.request import IndexReport, IndexRequest
from indexer.sync.state import RunState


@dataclass(frozen=True)
class Run:
    collection: Collection
    request: IndexRequest
    # Gives those asked for, and those to adopt if their language turns up. It may build them.
    choose_wikis: Callable[[], tuple[dict[str, WikiVersion], dict[str, WikiVersion]]]
    open_collection: Callable[[], Collection]  # for the workers, so picklable
    get_ready: Callable[[], Sequence[Step]] = tuple  # called before the first document
    announce: Callable[[Profile], object] = lambda _: None
    jobs: int | None = None
    progress: bool = False

    def __call__(self, source: Source) -> IndexReport:
        report = IndexReport(self.collection.name, self.request.dry_run)
        profile = self._begin(source)
        self.announce(profile)
        try:
            state = RunState(self.collection, profile, self.request, source, report)
            with closing(state.inventory):
                self._sync(state)
        except sqlite3.Error as error:
            raise IndexerError(f"Cannot use a temporary file: {error}") from error
        report.failed = list(dict.fromkeys(report.failed))
        report.documents = self.collection.count()
        if report.dry_run:
            report.documents += report.added - report.removed
        return report

    def _begin(self, source: Source) -> Profile:
        """Settle all that can be refused before anything is written."""
        collection, request = self.collection, self.request
        # A wrong address or key is met before a long build, not after it.
        _check_name(source, collection.profile())
        wikis, spare_wikis = self.choose_wikis()
        while True:
            profile = deepcopy(before := collection.profile())
            choose_tagging(profile, request, wikis, is_empty=not collection.count())
            for wiki in profile.wikis.values():
                collection.open_wiki(wiki)
            collection.all_schemes(profile)
            source.prepare(profile)
            if request.dry_run or collection.swap_profile(before, profile):
                return replace(profile, wikis=spare_wikis | profile.wikis)

    def _sync(self, state: RunState) -> None:
        is_real = not self.request.dry_run
        _mend(state)
        progress = Progress(self.progress)
        executor = Executor(
            state, self.open_collection, self.get_ready, self.jobs, progress.on_documents
        )
        with closing(executor), closing(progress):
            progress.begin("Indexing", state.source.count_items)
            _store_changes(state, Planner(state, progress.on_file), executor)
            progress.close()
            _remove_the_rest(state, executor)
            if _count_stale(state):
                progress.begin("Tagging anew")
                executor.execute(plan_retagging(state))
                _count_stale(state)
        _sum_up(state)
        if is_real:
            _save_cursors(state)
            _record_problems(state)
            self._end_retagging(state.profile)

    def _end_retagging(self, used: Profile) -> None:
        def retagged(profile: Profile) -> None:
            profile.retagging &= profile.generation != used.generation

        if used.retagging:
            self.collection.change_profile(retagged)


def _check_name(source: Source, profile: Profile) -> None:
    if source.kind != "external":
        return
    if cause := id_fault(source.name):
        raise UsageError(f"A source's name is like an id, and {cause}.")
    if (root := source.name.partition("/")[0]) in profile.roots:
        raise UsageError(f'The source needs another name: "{root}" is a folder\'s.')


def _mend(state: RunState) -> None:
    """Notice documents that the index has lost, as when it was deleted on the server."""
    collection, is_real = state.collection, not state.request.dry_run
    if collection.count() < state.inventory.count_settled():
        stored = collection.index.scan(fields=()) if collection.exists() else ()
        for batch in batches(state.inventory.unsettle_all_but(record["id"] for record in stored)):
            for holding in batch:
                state.distrust_cursor(holding.file)
            state.save_notes()
            if is_real:
                state.ledger.amend(batch, "pending")
    if is_real:
        if not collection.exists():
            collection.index.write()
        Withdrawals(collection).purge(state.inventory.half_withdrawn)


def _store_changes(state: RunState, planner: Planner, executor: Executor) -> None:
    def catch_up() -> None:
        executor.store_waiting()
        if state.deleted:
            executor.recognition.before_removal()
            removal.remove_deleted(state)

    steps = chain(planner.plan(state.source), planner.plan(UnfinishedUploads(state.collection)))
    for are_jobs, group in groupby(steps, lambda step: isinstance(step, Job)):
        if are_jobs:
            executor.execute(step for step in group if isinstance(step, Job))
            continue
        for _checkpoint in group:
            catch_up()
            state.note_cursor(state.source.name, state.visits[state.source.name].cursor)
            state.save_notes()
            state.inventory.round += 1
    catch_up()
    state.save_notes()


def _remove_the_rest(state: RunState, executor: Executor) -> None:
    """Corrections move first, so that no reader finds a document without them."""
    recognition, is_real = executor.recognition, not state.request.dry_run
    if is_real:
        recognition.corrections.follow_lookalikes()
    removal.mark_removals(state)
    if next(state.inventory.marked(is_moved=False), None):
        recognition.before_removal()
    if is_real:
        recognition.corrections.follow_moves()
        recognition.withdrawals.note_the_gone()
    removal.remove_marked(state)


def _count_stale(state: RunState) -> int:
    counts = state.inventory.count_stale(state.profile.stamp)
    if not state.request.dry_run:
        StaleCounts(state.collection, state.profile).put(counts)
    return sum(counts.values())


def _sum_up(state: RunState) -> None:
    report, covers = state.report, state.source.covers
    report.unchanged = max(0, report.unchanged - report.retagged)
    report.needs_ocr = [
        Problem(it.id, needs_ocr(it.ocr), it.file, "ocr")
        for it in state.inventory.awaiting_ocr()
        if covers(it.file)
    ]
    report.questions = [
        it
        for it in open_questions(state.collection, state.withdrawals.values())
        if (known := state.inventory.get(it.id)) and covers(known.holding.file)
    ]
    languages = state.inventory.languages().items()
    report.untagged = {lang: n for lang, n in languages if lang and lang not in state.profile.wikis}


def _save_cursors(state: RunState) -> None:
    for name, visit in state.visits.items():
        is_spoilt = visit.awaits_success and name in state.failed_files
        state.note_cursor(
            name, replace(visit.cursor, is_trusted=False) if is_spoilt else visit.cursor
        )
    state.save_notes()


def _record_problems(state: RunState) -> None:
    """Those of the files that this run covered replace the earlier ones."""
    report, covers = state.report, state.source.covers
    now = {problem for problem in (*report.failed, *report.needs_ocr) if problem.file}
    earlier = {it for it in state.ledger.problems() if covers(it.file)}
    solved = {it for it in earlier - now if it.id not in state.unsolved}
    state.ledger.put_problems(now - earlier, solved)
    stored, counts = state.ledger.omissions(), state.omissions
    changed = (it for it in {*stored, *counts} if covers(it.file) and stored.get(it) != counts[it])
    state.ledger.put_omissions({it: counts[it] for it in changed})
