"""Keeping the lexicons in step with the documents. Nothing heavy is loaded until it is needed."""

import logging
from collections.abc import Callable
from collections.abc import Collection as Many
from dataclasses import dataclass

from indexer.batches import batches
from indexer.errors import EngineError
from indexer.lexicons import tracing
from indexer.lexicons.storage import LexiconStorage
from indexer.lexicons.terms import OWN, Lexicon, Member
from indexer.store.collection import Collection
from indexer.store.steps import Apply, Edit, versions_of

_log = logging.getLogger("indexer")


@dataclass
class LexiconStep:
    """Serves one run or edit. `open_collection` gives another collection of the same engine."""

    collection: Collection
    storage: LexiconStorage
    open_collection: Callable[[str], Collection]
    _applied: Lexicon | None = None  # by which the run's documents got their themes

    @property
    def apply(self) -> Apply:
        from indexer.lexicons.themes import ThemeAssigner

        self._applied = self._applied or self.storage.load()
        return ThemeAssigner(self._applied)

    def finish(self) -> None:
        now = self._change(self._requote)
        if self._applied:
            self._write_themes(self._applied.members(), now)

    def before_edit(self, edit: Edit) -> None:
        def without_documents(lexicon: Lexicon) -> bool:
            # Examples that were read from files have no source, and may be these documents'.
            entries = (x for ids in batches(edit.ids) for x in self.collection.get(ids).values())
            lexicon.sources |= tracing.trace(tracing.untraced(lexicon), entries, OWN)
            return self._requote(lexicon, edit.ids)

        if edit.removes:
            self._change(without_documents)

    def after_edit(self, edit: Edit) -> None:
        if edit.removes:  # a run may have stored its results meanwhile
            self._change(self._requote)

    def current(self) -> Lexicon:
        """Give the lexicon less what quotes documents that are gone. Store that, if allowed to."""
        try:
            return self._change(self._requote)
        except (EngineError, OSError) as error:  # a reader need not have the right to write
            _log.debug("The lexicons are corrected in memory only: %s", error)
        self._migrate(lexicon := self.storage.load())
        self._requote(lexicon)
        return lexicon

    def _change(self, change: Callable[[Lexicon], bool]) -> Lexicon:
        """Migrate, change and store the lexicon, and update the facet for the terms that went."""
        before: list[Member] | None = None

        def changed(lexicon: Lexicon) -> bool:
            nonlocal before
            old = Lexicon(dict(lexicon.seeds), dict(lexicon.proposals), lexicon.decisions)
            before = old.members() if self._migrate(lexicon) | change(lexicon) else None
            return before is not None

        now = self.storage.change(changed)
        if before is not None:
            self._write_themes(before, now)
        return now

    def _migrate(self, lexicon: Lexicon) -> bool:
        if not lexicon.has_sources:
            tracing.migrate(lexicon, self.collection, self._existing)
            return True
        return False

    def _requote(self, lexicon: Lexicon, leaving: Many[str] = ()) -> bool:
        """Replace the examples whose documents have changed or left. Tell if there were any."""
        changed = False
        for name in sorted({source.collection for source in lexicon.sources.values()}):
            if not (collection := self._existing(name)):
                continue
            sources = {key: x for key, x in lexicon.sources.items() if x.collection == name}
            gone = set(leaving if name == OWN else ())
            versions = versions_of(collection, {x.id for x in sources.values()} - gone)
            if keys := [key for key, x in sources.items() if versions.get(x.id) != x.version]:
                from indexer.lexicons.requoting import Requoter

                requoter, changed = Requoter(lexicon, collection, gone), True
                for key in keys:
                    requoter.requote(key)
        return changed

    def _existing(self, name: str) -> Collection | None:
        collection = self.collection if name == OWN else self.open_collection(name)
        return collection if collection.exists() else None

    def _write_themes(self, before: list[Member], now: Lexicon) -> None:
        if changed := set(now.members()) ^ set(before):
            from indexer.lexicons.themes import write_themes

            write_themes(self.collection, now, sorted({member.term for member in changed}))
