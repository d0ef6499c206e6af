"""What the collection holds, what it is tagged with, and what could not be read."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from indexer.errors import NotFoundError
from indexer.web.pages.addresses import Address
from indexer.web.pages.messages import refusal
from indexer.web.pages.paging import PageNumber, Paging
from indexer.web.pages.rendering import render
from indexer.web.visitor import Visiting

router = APIRouter()
_ROWS = 50


@router.get("/status")
def status(
    request: Request,
    visitor: Visiting,
    failed: PageNumber = 1,
    needs_ocr: PageNumber = 1,
    withdrawn: PageNumber = 1,
) -> Response:
    state = visitor.status()
    pages = {"failed": failed, "needs_ocr": needs_ocr, "withdrawn": withdrawn}
    here = Address.of(request, pages)
    pagings = {
        name: Paging(here, number, len(getattr(state, name)), _ROWS, name)
        for name, number in pages.items()
    }
    try:
        wikis, missing = visitor.wikis(), None
    except NotFoundError as error:
        wikis, missing = {}, refusal(request, error) if visitor.access.manage else None
    return render(request, "status", status=state, pagings=pagings, wikis=wikis, missing=missing)
