"""The bookshelf."""

from functools import partial
from typing import Annotated

from fastapi import Query
from pydantic import Field

from indexer.api.shelves import Placement, Shelf
from indexer.errors import NotFoundError
from indexer.shelves.settings import ShelfSettings
from indexer.web.jobs import Working
from indexer.web.routes.common import Body, Json, api_router, with_example
from indexer.web.routes.jobs import STARTED, Background, answer_work
from indexer.web.visitor import Managed, Visiting

router = api_router("Bookshelf")


class ShelfOptions(Body):
    """As the options of `indexer shelves build`."""

    model_config = with_example(seed=0)

    tau1: float | None = Field(None, gt=0, le=1)
    tau2: float | None = Field(None, ge=0, le=1)
    shelf_size: int | None = Field(None, ge=1, le=10**9)
    max_cells: int | None = Field(None, ge=4, le=100)
    seed: int | None = Field(None, ge=0, lt=2**32)


@router.get("/shelves", response_model=Shelf)
def show_shelves(
    visitor: Visiting,
    cell: Annotated[str, Query(description="An address, id or label. By default the top.")] = "",
    depth: Annotated[int, Query(ge=0, le=100, description="The levels below it.")] = 1,
    typical: Annotated[int, Query(ge=0, le=10, description="Documents for each cell.")] = 3,
) -> Json:
    """Give a cell and those below it. To list its documents, search with `shelf`."""
    return Json(visitor.shelf(cell, depth=depth, typical=typical))


@router.get("/placements/{id:path}", response_model=Placement)
def get_placement(visitor: Visiting, id: str) -> Json:
    """Give the cells from the top down to a document's shelf."""
    if placement := visitor.placement(id):
        return Json(placement)
    raise NotFoundError(f'"{id}" is on no shelf.')


@router.post("/shelves/build", response_model=Shelf, responses=STARTED)
def build_shelves(
    library: Managed,
    jobs: Working,
    options: ShelfOptions | None = None,
    background: Background = False,
) -> Json:
    """Train the bookshelf and give its whole tree. Until it is done, the old one counts."""
    settings = ShelfSettings(**options.model_dump(exclude_none=True) if options else {})
    return answer_work(jobs, "shelves", partial(library.shelves.build, settings), background)
