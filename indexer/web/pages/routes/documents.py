"""A stored document: reading it, correcting its labels, withdrawing it."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Request
from starlette.responses import Response

from indexer.errors import UsageError
from indexer.web.pages.addresses import document_link, link
from indexer.web.pages.document_view import SIMILAR_DOCUMENTS, Viewing, ViewOptions, view_of
from indexer.web.pages.messages import refusal
from indexer.web.pages.rendering import redirect, render
from indexer.web.visitor import Managed, Visiting, Visitor

router = APIRouter()


@router.get("/document")
def document(request: Request, visitor: Visiting, id: str, options: Viewing) -> Response:
    return _page(request, visitor, id, options)


@router.post("/document")
def correct(
    request: Request,
    visitor: Visiting,
    id: str,
    options: Viewing,
    change: Annotated[Literal["add", "accept", "reject", "undo"], Form()],
    kind: Annotated[str, Form()],
    label: Annotated[str, Form()] = "",
) -> Response:
    labels: dict[str, Any] = {change: [(kind, label)]}
    try:
        visitor.library.correct(id, **labels)
    except UsageError as error:
        refused = {"kind": kind, "label": label, "reason": refusal(request, error)}
        return _page(request, visitor, id, replace(options, edit=True), refused)
    return redirect(f"/document?{request.url.query}")


@router.post("/withdraw")
def withdraw(library: Managed, id: str) -> Response:
    library.remove(id)
    return redirect(f"{link('/status', show=id)}#withdrawn")


@router.post("/restore")
def restore(library: Managed, id: str) -> Response:
    entry = library.restore(id)  # under another id if its file has moved
    return redirect(document_link(entry.id) if entry else "/status?waiting=1")


def _page(
    request: Request,
    visitor: Visitor,
    id: str,
    options: ViewOptions,
    refused: dict[str, str] | None = None,
) -> Response:
    entry = visitor.get(id)
    view = view_of(entry, document_link(id), options, lambda: visitor.explain(id))
    return render(
        request,
        "document",
        400 if refused else 200,
        **view,
        schemes=visitor.schemes(),
        is_draft=False,
        editing=options.edit and visitor.access.manage,
        refused=refused,
        similar=visitor.similar(id, limit=SIMILAR_DOCUMENTS).hits,
        shelf_address=visitor.shelf_address,
        placement=visitor.placement(id) if entry.shelf else None,
    )
