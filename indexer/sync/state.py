"""What the stages of one run share."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from indexer.documents.walking import is_excluded, normal_name
from indexer.store.collection import Collection
from indexer.store.ledger import Holding, Ledger, Problem, Table
from indexer.store.profile import Profile
from indexer.store.roots import Roots, is_away, is_gone
from indexer.store.withdrawals import Withdrawal, Withdrawals
from indexer.sync.request import IndexReport, IndexRequest
from indexer.sync.scopes import Scope, id_and_above
from indexer.sync.survey import Survey


class RunState:
    def __init__(
        self,
        collection: Collection,
        profile: Profile,
        request: IndexRequest,
        scopes: Sequence[Scope],
        report: IndexReport,
    ) -> None:
        self.collection, self.profile, self.request = collection, profile, request
        self.scopes, self.report = scopes, report
        self.roots = Roots(profile.roots)
        self.ledger = Ledger(collection)
        self.withdrawals = {w.holding.id: w for w in Withdrawals(collection).all()}
        self.survey = Survey(self.ledger.holdings(), (w.holding for w in self.withdrawals.values()))
        self.catalogue_paths = {file.path for file in profile.catalogues.values()}
        self.is_away = cache(is_away)
        self._scope_of = {id: scope for scope in scopes for id in scope.ids}

        self.tables = dict(self.ledger.tables())
        self.tables_read: dict[str, Table] = {}  # as they will be once all is stored
        self.opened_tables: set[str] = set()
        self.tables_in_doubt: set[str] = set()  # a record that was not seen may still be there
        self.emptied_tables: set[str] = set()
        self.failed_records: set[str] = set()  # still in their files, but unreadable
        self.unfinished_files: set[str] = set()
        # Written along with the next batch, which saves a commit for each.
        self._new_tables: dict[str, Table | None] = {}
        self._new_signatures: list[Holding] = []

    def fail(self, id: str, reason: str, file: str = "") -> None:
        self.report.failed.append(Problem(id, reason, file))
        self.unfinished_files.add(file)

    def done(self, action: str, id: str) -> None:
        self.report.count(action)
        self.request.on_change(action, id)

    def note_stored(self, action: str, holding: Holding) -> None:
        if action == "retagged":
            self.survey.restamp(holding)
        else:
            self.survey.put(holding)
        self.done(action, holding.id)

    def scope_of(self, file: str) -> Scope | None:
        return next(filter(None, map(self._scope_of.get, id_and_above(file))), None)

    def locate(self, holding: Holding) -> Path:
        return self.roots.locate(holding.file, holding.place)

    def is_left_out(self, path: Path, scope: Scope) -> bool:
        relative = normal_name(path.relative_to(scope.root_path).as_posix())
        return str(path) in self.catalogue_paths or is_excluded(relative, self.profile.excludes)

    def is_deleted(self, path: Path) -> bool:
        """Tell that the file is gone, and not merely out of reach."""
        return is_gone(path) and (self.request.prune or not self.is_away(path.parent))

    def keep_withdrawn(self, old_id: str, holding: Holding) -> None:
        """Note the new content or the new path of a withdrawn file."""
        old = self.withdrawals[old_id]
        new = Withdrawal(holding, old.first_id, old.moves + (holding.id != old_id))
        self.withdrawals[holding.id] = new
        self.survey.put(holding, withdrawn=True)
        if not self.request.dry_run:
            Withdrawals(self.collection).follow(old_id, new)

    def open_table(self, file: str) -> None:
        """Stop trusting a file's signature before any of its records changes."""
        if file in self.opened_tables:
            return
        self.opened_tables.add(file)
        self._new_tables[file] = replace(self.tables.get(file, Table()), whole=False)

    def note_signature(self, holding: Holding) -> None:
        self._new_signatures.append(holding)
        if len(self._new_signatures) >= 5000:
            self.save_notes()

    def save_notes(self) -> None:
        if not self.request.dry_run:
            self.ledger.put_tables(self._new_tables)
            self.ledger.amend(self._new_signatures, "signature")
        self._new_tables, self._new_signatures = {}, []
