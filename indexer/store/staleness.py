"""How many documents are due to be tagged anew, known without reading any.

For each language, the ledger's store has a stamp and the number of documents with another one.
When the profile gives a new stamp, no document has it yet, so all of that language are stale.
"""

from collections.abc import Mapping
from typing import Any

from indexer.engine.queries import OneOf
from indexer.store.collection import Collection
from indexer.store.profile import Profile


class StaleCounts:
    """Exact after each run. In between, a stale document that was replaced may still count."""

    def __init__(self, collection: Collection, profile: Profile) -> None:
        self._collection, self._profile = collection, profile
        self._store = collection.store("ledger")

    def total(self, documents_by_lang: Mapping[str, int]) -> int:
        counts = self._current(documents_by_lang)
        return sum(min(counts.get(lang, n), n) for lang, n in documents_by_lang.items())

    def add(self, changes: Mapping[str, int]) -> None:
        """Change each language's count. Call it, if only with 0, before storing documents."""
        counts = self._current(changes)

        def changed(key: str, stored: list[Any] | None) -> list[Any]:
            stamp = self._profile.stamp(lang := key.removeprefix("stale/"))
            is_current = stored and stored[0] == stamp
            count = stored[1] if stored and is_current else self._documents_in(lang)
            return [stamp, max(0, count + changes[lang])]

        if keys := [f"stale/{lang}" for lang, n in changes.items() if n or lang not in counts]:
            self._store.update_many(keys, changed)

    def put(self, counts: Mapping[str, int]) -> None:
        old, stamp = self._current(counts), self._profile.stamp
        self._store.put_many(
            {f"stale/{lang}": [stamp(lang), n] for lang, n in counts.items() if n != old.get(lang)}
        )

    def _current(self, by_lang: Mapping[str, int]) -> dict[str, int]:
        """Give those of the languages' counts that were made for the present stamp."""
        stored = self._store.get_many(f"stale/{lang}" for lang in by_lang)
        pairs = ((key.removeprefix("stale/"), value) for key, value in stored.items())
        return {lang: n for lang, (stamp, n) in pairs if stamp == self._profile.stamp(lang)}

    def _documents_in(self, lang: str) -> int:
        return self._collection.count(OneOf("lang", [lang]))
