"""Reviewing: the queue, changes across a search result, and the sheet."""

import tempfile
from pathlib import Path
from typing import Any, Literal

from fastapi import Request, UploadFile
from pydantic import Field
from starlette.responses import Response, StreamingResponse

from indexer.api.library import Library
from indexer.api.review import MAX_RECORDS
from indexer.errors import DocumentError
from indexer.search.request import SearchRequest
from indexer.store.deciding import BulkChange
from indexer.store.review_queue import ReviewQueue
from indexer.web.downloads import send_file
from indexer.web.routes.common import Json, Text, api_router, with_example
from indexer.web.routes.documents import KindAndTitle, named_labels
from indexer.web.routes.search_options import Options, as_parameters, from_query
from indexer.web.visitor import Managed

router = api_router("Review", "/api/review")


class Selection(Options):
    """A search. Its own fields are left out of the filters."""

    q: Text = Field("", description="Any string. An empty one stands for every document.")

    def request(self) -> SearchRequest:
        filters = self.keywords()["filters"]
        own = type(self).model_fields.keys() - Options.model_fields.keys()
        return SearchRequest(self.q, {name: it for name, it in filters.items() if name not in own})


class SheetOptions(Selection):
    scheme: list[Text] = Field(default_factory=list, description="Only these kinds of label.")


class QueueOptions(SheetOptions):
    order: Literal["uncertainty", "newest"] = "uncertainty"
    limit: int = Field(10, ge=0, le=MAX_RECORDS)


class BulkOptions(Selection):
    model_config = with_example(q="glacier", add=["article:Climate change"], dry_run=True)

    add: list[Text | KindAndTitle] = Field(default_factory=list)
    reject: list[Text | KindAndTitle] = Field(default_factory=list)
    dry_run: bool = False


@router.get("", response_model=ReviewQueue, openapi_extra=as_parameters(QueueOptions))
def review_queue(library: Managed, request: Request) -> Json:
    """Give a search's progress and its next unreviewed records. Decide by POST /api/corrections."""
    options = from_query(QueueOptions, request)
    chosen: dict[str, Any] = options.model_dump(include={"order", "limit", "offset"})
    return Json(library.review.queue(options.request(), schemes=options.scheme, **chosen))


@router.get("/changes", response_model=list[BulkChange])
def list_bulk_changes(library: Managed) -> Json:
    """List the bulk changes and loaded sheets that can be undone, the latest first."""
    return Json(library.review.bulk_changes())


@router.post("/changes", response_model=BulkChange)
def correct_all(library: Managed, options: BulkOptions) -> Json:
    """Add labels to all that a search matches in full, and reject labels where they have them."""
    add, reject = named_labels(options.add), named_labels(options.reject)
    search, dry_run = options.request(), options.dry_run
    return Json(library.review.correct_all(search, add=add, reject=reject, dry_run=dry_run))


@router.delete("/changes/{id}", response_model=BulkChange)
def undo_bulk_change(library: Managed, id: str) -> Json:
    """Take back a bulk change, except where somebody has decided anew since."""
    return Json(library.review.undo(id))


@router.get(
    "/sheet",
    response_class=StreamingResponse,
    responses={200: {"content": {"text/csv": {}}}},
    openapi_extra=as_parameters(SheetOptions),
)
def export_sheet(library: Managed, request: Request) -> Response:
    """Give a search's labels as CSV, with an empty column for decisions."""
    options = from_query(SheetOptions, request)
    out = tempfile.TemporaryFile()  # noqa: SIM115 - it is closed once it is sent
    try:
        library.export(out, "review", search=options.request(), schemes=options.scheme)
    except BaseException:
        out.close()
        raise
    size = out.tell()
    out.seek(0)
    return send_file(out, size, "review.csv", "text/csv")


@router.post("/sheet", response_model=BulkChange)
def load_sheet(library: Managed, file: UploadFile, dry_run: bool = False) -> Json:
    """Load a sheet's decisions, from CSV or XLSX. With a bad row, nothing is changed."""
    return Json(load_upload(library, file, dry_run))


def load_upload(library: Library, file: UploadFile, dry_run: bool = False) -> BulkChange:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "sheet")).write_bytes(file.file.read())
        try:
            return library.review.load_sheet(path, dry_run=dry_run)
        except DocumentError as error:
            raise DocumentError(str(error).replace(str(path), file.filename or "sheet")) from None
