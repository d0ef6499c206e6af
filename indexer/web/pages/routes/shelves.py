"""The bookshelf: a map of cells, each of which opens into a smaller map or a shelf."""

from functools import partial

from fastapi import APIRouter, Request
from starlette.responses import Response

from indexer.api.shelves import Shelf
from indexer.search.request import SearchRequest
from indexer.shelves.cells import ADDRESS, ELSEWHERE, ShelfGoneError
from indexer.web.jobs import JobStarter, Working
from indexer.web.pages.addresses import link
from indexer.web.pages.paging import PageNumber
from indexer.web.pages.rendering import redirect, render
from indexer.web.pages.routes.browse import page_of_hits
from indexer.web.visitor import Managed, Visiting

router = APIRouter()


@router.get("/shelves")
def shelves(request: Request, visitor: Visiting, shelf: str = "", page: PageNumber = 1) -> Response:
    job = JobStarter(request).latest("shelves") if visitor.access.manage else None
    if not visitor.has_shelves():
        total = visitor.search(SearchRequest(limit=0, facets=())).total
        return render(request, "no_shelves", total=total, job=job)
    try:
        cell, is_gone = visitor.shelf(shelf, typical=2), False
    except ShelfGoneError:
        cell, is_gone = visitor.shelf(typical=2), True
    result = paging = None
    if cell.id and not cell.children:
        search = SearchRequest(filters={"shelf": [cell.id]}, facets=())
        result, paging = page_of_hits(visitor, search, link("/shelves", shelf=cell.address), page)
    # All that lies under one cell of the top map has that cell's colour.
    colour = int(cell.breadcrumbs[0][0]) - 1 if cell.id else None
    return render(
        request,
        "shelves",
        404 if is_gone else 200,
        shelf=cell,
        is_gone=is_gone,
        has_moved=bool(ADDRESS.fullmatch(shelf)) and shelf != cell.address and not is_gone,
        elsewhere=next((it for it in (cell, *cell.children) if it.id == ELSEWHERE), None),
        address_of=visitor.shelf_address,
        job=job,
        rows=_rows(cell),
        colour=colour,
        result=result,
        paging=paging,
    )


@router.post("/shelves")
def build(library: Managed, jobs: Working) -> Response:
    jobs.start("shelves", partial(library.shelves.build, None))
    return redirect("/shelves")


def _rows(shelf: Shelf) -> list[list[Shelf | None]]:
    """Give the map, less any row or column that is wholly empty."""
    cells = {(cell.row, cell.column): cell for cell in shelf.children if cell.id != ELSEWHERE}
    rows, columns = sorted({row for row, _ in cells}), sorted({column for _, column in cells})
    if len(columns) > len(rows) and len(columns) > 4:  # a page has more room downward
        return [[cells.get((row, column)) for row in rows] for column in columns]
    return [[cells.get((row, column)) for column in columns] for row in rows]
