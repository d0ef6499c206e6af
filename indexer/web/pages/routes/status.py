"""What the collection holds, what it is tagged with, and what is not in it as it should be."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Request
from starlette.responses import Response

from indexer.errors import NotFoundError
from indexer.web.pages.addresses import Address
from indexer.web.pages.messages import refusal
from indexer.web.pages.paging import PageNumber, Paging
from indexer.web.pages.rendering import redirect, render
from indexer.web.visitor import Managed, Visiting

router = APIRouter()
_ROWS = 50


@router.get("/status")
def status(
    request: Request,
    visitor: Visiting,
    failed: PageNumber = 1,
    needs_ocr: PageNumber = 1,
    withdrawn: PageNumber = 1,
    show: str = "",
    waiting: bool = False,
) -> Response:
    """`show` is a withdrawn id to turn to. `waiting`: a restored file comes with the next run."""
    state = visitor.status()
    if show in state.withdrawn:
        withdrawn = state.withdrawn.index(show) // _ROWS + 1
    lists: dict[str, tuple[list[Any], int]] = {
        "failed": ([it for it in state.failed if not it.is_scan], failed),
        "needs_ocr": ([it for it in state.failed if it.is_scan] + state.needs_ocr, needs_ocr),
        "withdrawn": (state.withdrawn, withdrawn),
    }
    here = Address.of(request, lists)
    pagings = {
        name: Paging(here, number, len(items), _ROWS, name)
        for name, (items, number) in lists.items()
    }
    shown = {name: items[pagings[name].shown] for name, (items, _) in lists.items()}
    shown["withdrawn"] = [visitor.library.withdrawn(id) for id in shown["withdrawn"]]
    try:
        wikis, missing = visitor.wikis(), None
    except NotFoundError as error:
        wikis, missing = {}, refusal(request, error) if visitor.access.manage else None
    values = {"pagings": pagings, "shown": shown, "wikis": wikis, "missing": missing}
    return render(request, "status", status=state, is_waiting=waiting, **values)


@router.post("/resolve")
def resolve(library: Managed, id: str, same: Annotated[bool, Form()]) -> Response:
    library.resolve(id, same=same)
    return redirect("/status")
