"""Searching and browsing."""

import asyncio
from typing import Annotated

from fastapi import Query, Request
from starlette.types import ASGIApp, Receive, Scope, Send

from indexer.api.search import MAX_COMPLETIONS
from indexer.search.request import SearchRequest
from indexer.search.results import Completion, FacetValue, SearchResult
from indexer.web.routes.common import Json, api_router
from indexer.web.routes.search_options import (
    LikeText,
    Options,
    SearchOptions,
    as_parameters,
    from_query,
)
from indexer.web.visitor import Visiting, Visitor, visitor_of

router = api_router("Search")


@router.get("/search", response_model=SearchResult, openapi_extra=as_parameters(SearchOptions))
async def search(request: Request) -> Json:
    """Find documents by their words and by the concepts that the query names.

    All labels must hold, and any one value of each other filter.
    """
    visitor, options = visitor_of(request), from_query(SearchOptions, request)
    # Not Starlette's threads, all of which may be held by writers waiting for an indexing run.
    return await asyncio.get_running_loop().run_in_executor(None, _search, visitor, options)


class SearchShortcut:
    """Middleware that calls the commonest route directly, for a third less work around it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_search = scope.get("path") == "/api/search" and scope.get("method") == "GET"
        answer = await search(Request(scope)) if is_search else self._app
        await answer(scope, receive, send)


@router.post("/search", response_model=SearchResult)
def search_by_post(visitor: Visiting, options: SearchOptions) -> Json:
    """The same, for a query that is too long for an address."""
    return _search(visitor, options)


def _search(visitor: Visitor, options: SearchOptions) -> Json:
    request = SearchRequest(options.q, operators=options.operators, **options.keywords())
    return Json(visitor.search(request))


@router.get("/facets", response_model=list[FacetValue])
def browse_categories(
    visitor: Visiting, category: str = "", reader_lang: str = "", kind: str = "category"
) -> Json:
    """List the tops of a kind's tree, or a label's children, with their numbers of documents."""
    return Json(visitor.facets(kind, category or None, reader_lang or None))


@router.get("/complete", response_model=list[Completion])
def complete(
    visitor: Visiting,
    prefix: str = "",
    kind: Annotated[list[str] | None, Query(description="By default all kinds.")] = None,
    limit: Annotated[int, Query(ge=1, le=MAX_COMPLETIONS)] = 10,
    reader_lang: str = "",
) -> Json:
    """List the collection's labels, authors and titles that start so."""
    return Json(visitor.complete(prefix, kind, limit, reader_lang or None))


@router.get("/similar/{id:path}", response_model=SearchResult, openapi_extra=as_parameters(Options))
def similar(visitor: Visiting, request: Request, id: str) -> Json:
    """Find the documents that share the most with this one's main chain."""
    return Json(visitor.similar(id, **from_query(Options, request).keywords()))


@router.post("/similar", response_model=SearchResult)
def similar_to_text(visitor: Visiting, options: LikeText) -> Json:
    """Find the documents that share the most with a text's main chain."""
    return Json(visitor.similar_to_text(options.text, **options.keywords()))
