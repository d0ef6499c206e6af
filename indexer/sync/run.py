"""One indexing run, from the paths to the report. Killed anywhere, the next run finishes it."""

import os
import sqlite3
import stat
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path

from indexer.batches import batches
from indexer.documents.walking import normal_name, os_cause
from indexer.errors import IndexerError
from indexer.store.collection import Collection
from indexer.store.ledger import Ledger, Problem
from indexer.store.preparation import Job, needs_ocr
from indexer.store.profile import Profile, WikiVersion
from indexer.store.progress import Progress
from indexer.store.staleness import StaleCounts
from indexer.store.status import status_of
from indexer.store.steps import Step
from indexer.store.withdrawals import Withdrawals
from indexer.sync import choices, planning, removal
from indexer.sync.catalogues import Catalogues
from indexer.sync.following import follow_files
from indexer.sync.request import IndexReport, IndexRequest
from indexer.sync.scopes import Placing, Scope, real_paths
from indexer.sync.state import RunState
from indexer.sync.working import Crew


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

    def __call__(self) -> IndexReport:
        report = IndexReport(self.collection.name, self.request.dry_run)
        paths = self._usable_paths(report)
        if (
            paths
            or self.request.retag
            or self.request.vocabs
            or status_of(self.collection).retag_due
        ):
            profile, scopes, catalogues = self._begin(paths, report)
            self.announce(profile)
            try:
                state = RunState(self.collection, profile, self.request, scopes, report)
                with closing(state.survey):
                    self._bring_in_step(state, catalogues)
            except sqlite3.Error as error:
                raise IndexerError(f"Cannot use a temporary file: {error}") from error
        report.failed = list(dict.fromkeys(report.failed))
        report.documents = self.collection.count()
        if report.dry_run:
            report.documents += report.added - report.removed
        return report

    def _usable_paths(self, report: IndexReport) -> list[Path]:
        usable = []
        for given, path in zip(self.request.paths, real_paths(self.request.paths), strict=True):
            cause = _fault(path)
            if cause is None or (self.request.prune and not os.path.lexists(path)):
                usable.append(path)
            else:
                report.failed.append(Problem(normal_name(str(given)), cause))
        return usable

    def _begin(
        self, paths: list[Path], report: IndexReport
    ) -> tuple[Profile, list[Scope], Catalogues]:
        """Settle all that can be refused before anything is written."""
        collection, request = self.collection, self.request
        collection.profile()  # a wrong address or key is met before a long build, not after it
        wikis, spare_wikis = self.choose_wikis()
        while True:
            profile = deepcopy(before := collection.profile())
            choices.choose_tagging(profile, request, wikis, is_empty=not collection.count())
            for wiki in profile.wikis.values():
                collection.open_wiki(wiki)
            collection.all_schemes(profile)
            placing = Placing(profile, Ledger(collection), paths)
            scopes = placing.scopes(request.root)
            choices.choose_excludes(profile, request, scopes)
            choices.choose_catalogue(profile, request, scopes)
            catalogues = Catalogues(profile, scopes)
            if request.dry_run or collection.swap_profile(before, profile):
                break
        report.notes += placing.notes
        for path in set(paths).difference(scope.path for scope in scopes):
            report.failed.append(Problem(normal_name(str(path)), "nothing was indexed from there"))
        return replace(profile, wikis=spare_wikis | profile.wikis), scopes, catalogues

    def _bring_in_step(self, state: RunState, catalogues: Catalogues) -> None:
        is_real = not self.request.dry_run
        _mend(state)
        progress = Progress(self.progress)
        crew = Crew(state, self.open_collection, self.get_ready, self.jobs, progress.on_documents)
        do = crew.do if is_real else lambda jobs: _pretend(state, jobs)
        with closing(crew), closing(progress):
            progress.begin("Indexing", lambda: planning.count_files(state))
            do(planning.plan(state, catalogues, progress.on_file))
            progress.close()
            state.save_notes()
            removal.doom_the_gone(state)
            if is_real:
                follow_files(state)  # first, so that no reader finds a document uncorrected
            removal.remove_the_doomed(state)
            if _count_stale(state):
                progress.begin("Tagging anew")
                do(planning.plan_retagging(state))
                _count_stale(state)
        catalogues.report_to(state.report)
        _sum_up(state)
        if is_real:
            removal.close_tables(state)
            _record_problems(state)
            self._finish(state.profile, crew.steps)

    def _finish(self, used: Profile, steps: Sequence[Step]) -> None:
        def retagged(profile: Profile) -> None:
            profile.retagging &= profile.generation != used.generation

        if used.retagging:
            self.collection.change_profile(retagged)
        for step in steps:
            step.finish()


def _fault(path: Path) -> str | None:
    try:
        mode = path.stat().st_mode
    except OSError as error:
        return os_cause(error)
    is_ordinary = stat.S_ISDIR(mode) or stat.S_ISREG(mode)
    return None if is_ordinary else "not a file or a folder; save it to a file first"


def _mend(state: RunState) -> None:
    """Notice documents that the index has lost, as when it was deleted on the server."""
    collection, is_real = state.collection, not state.request.dry_run
    if collection.count() < state.survey.count_settled():
        stored = collection.index.scan(fields=()) if collection.exists() else ()
        for batch in batches(state.survey.unsettle_all_but(record["id"] for record in stored)):
            if is_real:
                state.ledger.amend(batch, "pending")
    if is_real:
        if not collection.exists():
            collection.index.write()
        Withdrawals(collection).purge(state.survey.half_withdrawn)


def _count_stale(state: RunState) -> int:
    counts = state.survey.count_stale(state.profile.stamp)
    if not state.request.dry_run:
        StaleCounts(state.collection, state.profile).put(counts)
    return sum(counts.values())


def _pretend(state: RunState, jobs: Iterator[Job]) -> None:
    for job in jobs:
        stamp = state.profile.stamp(job.holding.lang)
        state.note_stored(job.action, job.holding._replace(stamp=stamp))


def _sum_up(state: RunState) -> None:
    report = state.report
    report.unchanged = max(0, report.unchanged - report.retagged)
    for holding in state.survey.awaiting_ocr():
        if state.scope_of(holding.file):
            report.needs_ocr.append(
                Problem(holding.id, needs_ocr(holding.ocr), holding.file, "ocr")
            )
    languages = state.survey.languages().items()
    report.untagged = {lang: n for lang, n in languages if lang and lang not in state.profile.wikis}


def _record_problems(state: RunState) -> None:
    """Those of the files that this run covered replace the earlier ones."""
    report = state.report
    now = {problem for problem in (*report.failed, *report.needs_ocr) if problem.file}
    earlier = {problem for problem in state.ledger.problems() if state.scope_of(problem.file)}
    state.ledger.put_problems(now - earlier, earlier - now)
