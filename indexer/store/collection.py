"""A named set of documents in an engine, with the stores that belong to it."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from indexer.batches import batches
from indexer.engine.protocol import Engine, Index, Store, checked_name
from indexer.engine.queries import EVERYTHING, Query, Record
from indexer.errors import EngineError, NotFoundError
from indexer.labels.scheme import Scheme
from indexer.labels.schemes import Schemes
from indexer.labels.wikipedia import WikiSet
from indexer.store import records
from indexer.store.entry import Entry
from indexer.store.formats import FORMAT
from indexer.store.profile import Profile, WikiVersion
from indexer.wiki.knowledge_base import KnowledgeBase

if TYPE_CHECKING:
    from indexer.tagging.suggesters import Suggesters

# Stores that other packages fill. An export carries them as they are.
FEATURE_STORES = ("shelves", "lexicons")
_STORES = (*FEATURE_STORES, "ledger", "corrections", "withdrawn", "uploads")
_PROFILES = "collections"  # one store for the whole engine
_REWRITE_COUNT = 500
_KEPT_SCHEMES = 16
_log = logging.getLogger("indexer")

OpenWiki = Callable[[str, str], KnowledgeBase]  # by name and content hash
# Gives the schemes that a collection has besides tags, articles and categories: with those named.
OpenSchemes = Callable[["Collection", Sequence[str]], Sequence[Scheme]]
# Gives the present versions of those named that are at hand, and of a program's own schemes.
SchemeVersions = Callable[[Iterable[str]], dict[str, str]]


class Collection:
    """Making one writes nothing, and threads may share it.

    One that an earlier release wrote is upgraded when its documents are first needed.
    """

    def __init__(
        self,
        engine: Engine,
        name: str,
        open_wiki: OpenWiki,
        open_schemes: OpenSchemes,
        versions: SchemeVersions,
        upgrade_features: Callable[["Collection"], None] = lambda _: None,
    ) -> None:
        self._upgrade_features = upgrade_features
        self.engine = engine
        self.name = checked_name(name)
        self.last_seen = Profile()  # costs no request to look at
        self._open_wiki, self._open_schemes = cache(open_wiki), open_schemes
        self._versions = versions
        self._profiles = engine.store(_PROFILES)
        self._stores: dict[str, Store] = {}
        self._schemes = lru_cache(_KEPT_SCHEMES)(self._make_schemes)

    @cached_property
    def index(self) -> Index:
        index = self._documents
        stored = self._profiles.get(self.name)
        self._profile_from(stored)  # refuses a later format
        if not stored or stored["format"] < FORMAT:
            try:
                index.upgrade(self._upgraded)
                if stored:  # last, so that an upgrade that was cut short is taken up again
                    upgraded = copy(self)
                    upgraded.index = index
                    self._upgrade_features(upgraded)
                    self._profiles.update(self.name, lambda it: self._profile_from(it).to_json())
            except (EngineError, OSError) as error:
                raise EngineError(
                    f'The collection "{self.name}" is from an earlier release. It must be upgraded '
                    f"once, which needs the right to write, and that failed: {error}"
                ) from error
        return index

    @property
    def _documents(self) -> Index:
        return self.engine.index(f"documents-{self.name}", "documents")

    def _upgraded(self, stored: Iterable[Record]) -> Iterator[Record]:
        _log.warning('Upgrading the collection "%s". That happens once.', self.name)
        return map(records.to_record, map(records.from_record, stored))

    def store(self, kind: str) -> Store:
        if kind not in self._stores:
            self._stores[kind] = self.engine.store(f"{kind}-{self.name}")
        return self._stores[kind]

    def exists(self) -> bool:
        return self.index.exists()

    def has_shelves_or_lexicons(self) -> bool:
        """Lexicons can be grown before there is any document."""
        return any(next(self.store(kind).items(), None) for kind in FEATURE_STORES)

    def require(self) -> None:
        if not self.exists():
            raise NotFoundError(
                f'There is no collection "{self.name}" in the {self.engine.description}. '
                "Make it with `indexer index PATH`, or name another with --collection."
            )

    def profile(self) -> Profile:
        """Read it afresh. A collection that does not exist yet has the defaults."""
        return self._profile_from(self._profiles.get(self.name))

    def change_profile(self, change: Callable[[Profile], object]) -> Profile:
        """Alter the profile in place, atomically. `change` may run more than once."""

        def changed(stored: dict[str, Any] | None) -> dict[str, Any]:
            change(profile := self._profile_from(stored))
            return profile.to_json()

        return self._update_profile(changed)

    def swap_profile(self, old: Profile, new: Profile) -> bool:
        """Store `new` unless somebody has changed the profile since it was `old`."""
        stored = self._profiles.get(self.name) if old == new else None
        if stored and stored.get("vocabs", {}) == new.vocabs:
            return True
        wanted = new.to_json()
        return (
            self._update_profile(lambda it: wanted if self._profile_from(it) == old else it) == new
        )

    def _update_profile(self, change: Callable[[Any], Any]) -> Profile:
        self.index.exists()  # upgrades it, since the profile's format stands for the whole
        return self._profile_from(self._profiles.update(self.name, change))

    def _profile_from(self, stored: dict[str, Any] | None) -> Profile:
        place = f'The collection "{self.name}"'
        profile = Profile.from_json(stored, place) if stored else Profile()
        profile.vocabs |= self._versions(profile.vocabs)
        self.last_seen = profile
        return profile

    def schemes(self, profile: Profile | None = None) -> Schemes:
        """Give the schemes for this profile or the stored one: one object for equal ones."""
        profile = profile or self.profile()
        wikis, at_hand = profile.wikis.items(), self._versions(profile.vocabs).items()
        return self._schemes(tuple(wikis), profile.settings.blocked_categories, tuple(at_hand))

    def all_schemes(self, profile: Profile) -> Schemes:
        """`schemes`, for work that gives labels. Raises NotFoundError if one is not at hand."""
        schemes = self.schemes(profile)
        for name in (name for name in profile.vocabs if name not in schemes):
            raise NotFoundError(
                f'The collection "{self.name}" has subjects of "{name}", which is not loaded here. '
                f"Load it with `indexer vocab load FILE --name {name}` or, if it is a program's "
                f"own, use that program. `indexer index --forget-vocab {name}` goes on without it."
            )
        return schemes

    def _make_schemes(
        self,
        wikis: tuple[tuple[str, WikiVersion], ...],
        blocked: tuple[str, ...],
        others: tuple[tuple[str, str], ...],
    ) -> Schemes:
        versions = dict(wikis)
        opened = WikiSet(versions, lambda lang: self.open_wiki(versions[lang]))
        return Schemes(opened, self._open_schemes(self, [name for name, _ in others]), blocked)

    def new_tagger(self, profile: Profile) -> "Suggesters":
        from indexer.tagging.suggesters import Suggesters

        return Suggesters(self.all_schemes(profile), self.engine, profile.settings, profile.encoder)

    def wikis(self) -> dict[str, KnowledgeBase]:
        """Open the knowledge bases that the documents were tagged with, by language."""
        return {lang: self.open_wiki(wiki) for lang, wiki in self.profile().wikis.items()}

    def open_wiki(self, wiki: WikiVersion) -> KnowledgeBase:
        try:
            return self._open_wiki(wiki.name, wiki.hash)
        except NotFoundError:
            raise NotFoundError(
                f'The collection "{self.name}" was tagged with the knowledge base "{wiki.name}" '
                f"({wiki.hash[:12]}), which is not installed here. Build it from the same dump, "
                "or change to another with `indexer index --retag --wiki WIKI`."
            ) from None

    def count(self, query: Query = EVERYTHING) -> int:
        return self.index.count(query) if self.exists() else 0

    def get(self, ids: Iterable[str], light: bool = False) -> dict[str, Entry]:
        """Give those of the documents that exist. Light entries have no text."""
        found = self.index.get(ids, records.LIGHT if light else records.STORED)
        return {id: records.from_record(record) for id, record in found.items()}

    def entry(self, id: str, light: bool = False) -> Entry:
        self.require()
        if entry := self.get([id], light).get(id):
            return entry
        raise NotFoundError(f'The collection "{self.name}" has no document "{id}".')

    def scan(self, query: Query = EVERYTHING, light: bool = False) -> Iterator[Entry]:
        fields = records.LIGHT if light else records.STORED
        return map(records.from_record, self.index.scan(query, fields) if self.exists() else ())

    def rewrite(
        self,
        ids: Iterable[str],
        change: Callable[[Entry], Entry | None],
        at_once: int = _REWRITE_COUNT,
    ) -> None:
        """Change entries without losing another writer's change or reviving a removed one.

        `change` gives None to leave an entry alone, and may run more than once for it.
        """

        def changed(_: str, record: Record | None) -> Record | None:
            entry = change(records.from_record(record)) if record else None
            return records.to_record(entry) if entry else None

        for batch in batches(ids, at_once):
            if rejected := self.index.update(batch, changed):
                raise EngineError(f'"{rejected[0].id}" was not stored: {rejected[0].reason}')

    def drop(self) -> None:
        """Delete everything, people's work included."""
        self._documents.drop()
        for kind in _STORES:
            self.store(kind).drop()
        self._profiles.put(self.name, None)


def stored_profiles(engine: Engine) -> Iterator[tuple[str, Profile, bool]]:
    """Give each collection's name and profile, and whether it has the current format.

    One from a later release gets an empty profile.
    """
    for name, stored in engine.store(_PROFILES).items():
        profile = Profile.from_json(stored, name) if stored["format"] <= FORMAT else Profile()
        yield name, profile, stored["format"] == FORMAT
