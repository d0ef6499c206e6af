"""The bookshelf: a map of cells, each of which opens into a smaller map or a shelf."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from indexer.api.shelves import Shelf
from indexer.search.request import SearchRequest
from indexer.web.pages.addresses import link
from indexer.web.pages.paging import PageNumber
from indexer.web.pages.rendering import redirect, render
from indexer.web.pages.routes.browse import page_of_hits
from indexer.web.training import training
from indexer.web.visitor import Managed, Visiting

router = APIRouter()


@router.get("/shelves")
def shelves(request: Request, visitor: Visiting, shelf: str = "", page: PageNumber = 1) -> Response:
    if not visitor.has_shelves():
        total = visitor.search(SearchRequest(limit=0, facets=())).total
        return render(request, "no_shelves", total=total)
    cell = visitor.shelf(shelf, typical=2)
    result = paging = None
    if cell.id and not cell.children:
        search = SearchRequest(filters={"shelf": [cell.id]}, facets=())
        result, paging = page_of_hits(visitor, search, link("/shelves", shelf=cell.id), page)
    # All that lies under one cell of the top map has that cell's colour.
    colour = int(cell.breadcrumbs[0][0]) - 1 if cell.id else None
    return render(
        request,
        "shelves",
        shelf=cell,
        rows=_rows(cell),
        colour=colour,
        result=result,
        paging=paging,
    )


@router.post("/shelves")
def build(library: Managed) -> Response:
    with training(library):
        library.shelves.build()
    return redirect("/shelves")


def _rows(shelf: Shelf) -> list[list[Shelf | None]]:
    """Give the map, less any row or column that is wholly empty."""
    cells = {(cell.row, cell.column): cell for cell in shelf.children}
    rows, columns = sorted({row for row, _ in cells}), sorted({column for _, column in cells})
    if len(columns) > len(rows) and len(columns) > 4:  # a page has more room downward
        return [[cells.get((row, column)) for row in rows] for column in columns]
    return [[cells.get((row, column)) for column in columns] for row in rows]
