"""The library as one visitor may use it. Handlers of the API and the pages reach it only so."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, TypeVar

from fastapi import Depends
from starlette.requests import Request

from indexer.api.library import Library
from indexer.api.shelves import Placement, Shelf
from indexer.errors import NotFoundError
from indexer.labels.schemes import Schemes
from indexer.search.request import SearchRequest
from indexer.search.results import Completion, FacetValue, SearchResult
from indexer.shelves.cells import Cells
from indexer.sources.originals import Original
from indexer.store.entry import Entry
from indexer.store.status import Status
from indexer.tagging.result import Tagging
from indexer.web.access import Access
from indexer.web.public import public_entry, public_url
from indexer.wiki.knowledge_base import KnowledgeBase

T = TypeVar("T")


class Visitor:
    """Each method raises DeniedError, or leaves out what is closed to this visitor.

    A collection that is not made yet reads as an empty one.
    """

    def __init__(self, library: Library, access: Access) -> None:
        self._library, self.access = library, access

    @property
    def library(self) -> Library:
        """Give the whole library, to those who may manage it."""
        self.access.require("manage")
        return self._library

    def search(self, request: SearchRequest) -> SearchResult:
        request = replace(request, full_text=self.access.text)
        return self._shown(self._read(lambda it: it.search(request), SearchResult(0)))

    def similar(self, id: str, **options: Any) -> SearchResult:
        self.access.require("labels")
        return self._shown(self._library.similar(id, **options | {"full_text": self.access.text}))

    def similar_to_text(self, text: str, **options: Any) -> SearchResult:
        options["full_text"] = self.access.text
        result = self._read(lambda it: it.similar_to_text(text, **options), SearchResult(0))
        return self._shown(result)

    def facets(
        self, kind: str, parent: str | None = None, reader_lang: str | None = None
    ) -> list[FacetValue]:
        return self._read(lambda it: it.facets(parent, reader_lang, kind=kind), [])

    def schemes(self) -> Schemes:
        self.access.require("labels")
        return self._library.schemes()

    def complete(
        self,
        prefix: str,
        kinds: Sequence[str] | None,
        limit: int = 10,
        reader_lang: str | None = None,
    ) -> list[Completion]:
        return self._read(lambda it: it.complete(prefix, kinds, limit, reader_lang), [])

    def get(self, id: str, text: bool = True) -> Entry:
        self.access.require("labels")
        entry = self._library.get(id, text=text and self.access.text)
        entry.tagging = entry.shown_tagging()
        if self.access.manage:
            return entry
        return public_entry(entry, self.access.text, self.access.columns)

    def explain(self, id: str) -> Tagging:
        self.access.require("text")
        tagging = self._library.explain(id)
        if self.access.manage or not tagging.explanation:
            return tagging
        # The similar records may be of training files or other collections, which are not open.
        reasons = [replace(it, records=[]) for it in tagging.explanation.subjects]
        return replace(tagging, explanation=replace(tagging.explanation, subjects=reasons))

    def open_original(self, id: str) -> Original:
        self.access.require("text")
        return self._library.open_original(id)

    def has_shelves(self) -> bool:
        return self._read(lambda it: it.shelves.exists(), False)

    def shelf(self, id: str = "", *, depth: int | None = 1, typical: int = 3) -> Shelf:
        empty = Shelf("", "", 0, 0, 0, 0, 0, [])
        return self._read(lambda it: it.shelves.show(id, depth=depth, typical=typical), empty)

    def shelf_address(self, id: str) -> str:
        """Give what a link to a cell holds, so that it outlasts the next build."""
        return self._cells.address(id) if self._cells else id

    @cached_property
    def _cells(self) -> Cells | None:
        return self._read(lambda it: it.shelves.names(), None)

    def placement(self, id: str) -> Placement | None:
        return self._read(lambda it: it.shelves.placement(id), None)

    def wikis(self) -> dict[str, KnowledgeBase]:
        """Give the knowledge bases by language. Their `path` is not for the public."""
        return self._read(lambda it: it.wikis(), {})

    def status(self) -> Status:
        """The public gets the counts and the knowledge bases, but no file and no engine."""
        self.access.require("labels")
        whole = self._library.status()
        if self.access.manage:
            return whole
        counts = Status(whole.collection, "", whole.exists, whole.documents)
        return replace(counts, languages=whole.languages, wikis=whole.wikis)

    def check_engine(self) -> None:
        """Raise if the engine does not answer. Anybody may ask."""
        self._library.collection.profile()

    def _shown(self, result: SearchResult) -> SearchResult:
        for hit in () if self.access.manage else result.hits:
            hit.url = public_url(hit.url)
        return result

    def _read(self, read: Callable[[Library], T], if_empty: T) -> T:
        self.access.require("labels")
        try:
            return read(self._library)
        except NotFoundError:
            if self._library.collection.exists():
                raise
            return if_empty


def visitor_of(request: Request) -> Visitor:
    return Visitor(request.app.state.library, request.state.access)


async def _visitor(request: Request) -> Visitor:
    """FastAPI would send a plain function to another thread."""
    return visitor_of(request)


async def _library(request: Request) -> Library:
    return visitor_of(request).library


# A handler's parameter: `def home(visitor: Visiting)`, `def remove(library: Managed, id: str)`.
Visiting = Annotated[Visitor, Depends(_visitor)]
Managed = Annotated[Library, Depends(_library)]
