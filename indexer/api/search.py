"""Searching and browsing a collection."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from indexer.api.context import Context
from indexer.api.wiki_choice import RECHECK_SECONDS
from indexer.engine.queries import Query
from indexer.errors import UsageError
from indexer.labels.wikipedia import CATEGORY
from indexer.search.request import SearchRequest
from indexer.search.results import Completion, FacetValue, SearchResult
from indexer.store.entry import Entry
from indexer.store.profile import Profile

if TYPE_CHECKING:
    from indexer.search.facets.metadata import LoadShelves
    from indexer.search.searcher import Searcher

MAX_COMPLETIONS = 100
_REQUEST_FIELDS = {field.name for field in fields(SearchRequest)}


class Searching:
    """The part of `Library` that readers use.

    `options` are the fields of `SearchRequest`, and filters by their facet's name, each with one
    value or a list: `library.search("phones", category="Technology", limit=5)`.
    """

    def __init__(
        self, context: Context, preview: Callable[[str], Entry], shelves: "LoadShelves"
    ) -> None:
        self._context, self._preview, self._shelves = context, preview, shelves
        self._checked: tuple[float, Searcher] | None = None

    def search(self, query: str | SearchRequest = "", **options: Any) -> SearchResult:
        """Find documents by their words and by the concepts that the query names."""
        request = query if isinstance(query, SearchRequest) else _request(query, options)
        return self._searcher().search(request)

    def full_matches(self, query: str | SearchRequest = "", **options: Any) -> Query:
        """Give the engine's query for all that a search matches in full."""
        request = query if isinstance(query, SearchRequest) else _request(query, options)
        return self._searcher().full_matches(request)

    def facets(
        self, category: str | None = None, reader_lang: str | None = None, *, kind: str = CATEGORY
    ) -> list[FacetValue]:
        """List a tree's tops, or a label's children, with their numbers of documents."""
        return self._searcher().facets(kind, category or "", reader_lang)

    def complete(
        self,
        prefix: str,
        kinds: Sequence[str] | None = None,
        limit: int = 10,
        reader_lang: str | None = None,
    ) -> list[Completion]:
        """List the labels, authors and titles that start so. Nothing is taken from the text."""
        if not 1 <= limit <= MAX_COMPLETIONS:
            raise UsageError(f"The limit must be between 1 and {MAX_COMPLETIONS}, not {limit}.")
        return self._searcher().complete(prefix, kinds, limit, reader_lang)

    def similar(self, document_id: str, **options: Any) -> SearchResult:
        """Find the documents that share the most with this one's main chain."""
        return self._searcher().similar(document_id, _request("", {"facets": ()} | options))

    def similar_to_text(self, text: str, **options: Any) -> SearchResult:
        from indexer.search.parsing import clean

        request = _request("", {"facets": ()} | options)
        if not (text := clean(text)).strip():
            raise UsageError("There is no text to compare with.")
        return self._searcher().similar_to_entry(self._preview(text), request)

    def _searcher(self) -> "Searcher":
        """The profile is read again only now and then, since that costs a request."""
        collection, last, now = self._context.collection, self._checked, time.monotonic()
        is_recent = last and now - last[0] < RECHECK_SECONDS
        if last and is_recent and self._fits(last[1], collection.last_seen):
            return last[1]
        from indexer.search.searcher import Searcher

        collection.require()
        if self._context.choice.values:
            self._context.choice.for_storing()  # refuses a knowledge base that is not its own
        profile = collection.profile()
        if last and self._fits(last[1], profile):
            searcher = last[1]
        else:
            schemes = collection.schemes(profile)
            searcher = Searcher(collection.index, schemes, self._shelves, profile.encoder)
        self._checked = now, searcher
        return searcher

    def _fits(self, searcher: "Searcher", profile: Profile) -> bool:
        schemes = self._context.collection.schemes(profile)
        return searcher.schemes is schemes and searcher.encoder == profile.encoder


def _request(query: str, options: Mapping[str, Any]) -> SearchRequest:
    own = {name: value for name, value in options.items() if name in _REQUEST_FIELDS}
    named = {name: value for name, value in options.items() if name not in own}
    filters: dict[str, list[str]] = {}
    for name, values in (*options.get("filters", {}).items(), *named.items()):
        if values is not None:
            listed = values if isinstance(values, list | tuple) else [values]
            filters.setdefault(name, []).extend(map(str, listed))
    own["filters"] = filters
    return SearchRequest(query, **own)
