"""Trying a text or a file, and adding it to the collection."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, UploadFile
from starlette.responses import Response

from indexer.api.library import Library
from indexer.documents.formats import ENDINGS
from indexer.errors import DocumentError, UsageError
from indexer.web.pages.addresses import Address, document_link
from indexer.web.pages.document_view import SIMILAR_DOCUMENTS, Viewing, view_of
from indexer.web.pages.drafts import Draft
from indexer.web.pages.messages import refusal
from indexer.web.pages.rendering import redirect, render
from indexer.web.visitor import Managed, Visiting, Visitor

router = APIRouter()
_ENDINGS = [ending for ending, format in ENDINGS.items() if format != "records"]
# What is compared with the collection. More would only make a book wait to be tagged twice.
_COMPARED_LENGTH = 200_000


@router.get("/try")
def form(request: Request, library: Managed) -> Response:
    return _form(request, library)


@router.post("/try")
def try_out(
    request: Request,
    visitor: Visiting,
    library: Managed,
    text: Annotated[str, Form()] = "",
    title: Annotated[str, Form()] = "",
    file: UploadFile | None = None,
) -> Response:
    name = file.filename if file else None
    if bool(name) == bool(text.strip()):
        problem = "both" if name else "neither"
        return _form(request, library, 400, problem=problem, text=text, title=title)
    try:
        draft = _draft(visitor, file.file.read() if file and name else text, name or "", title)
    except (DocumentError, UsageError) as error:
        reason = refusal(request, error)
        return _form(request, library, 422, problem="unread", reason=reason, text=text, title=title)
    return redirect(f"/try/{request.app.state.drafts.keep(draft)}")


@router.get("/try/{key}")
def tried(request: Request, library: Managed, key: str, options: Viewing) -> Response:
    if not (draft := request.app.state.drafts.get(key)):
        return _form(request, library, 410, problem="expired")
    view = view_of(draft.entry, Address(f"/try/{key}"), options, lambda: draft.entry.tagging)
    absent = {"editing": False, "refused": None, "placement": None, "schemes": library.schemes()}
    return render(request, "document", **view, **absent, is_draft=True, similar=draft.similar)


@router.post("/try/{key}")
def add(request: Request, library: Managed, key: str) -> Response:
    if not (draft := request.app.state.drafts.get(key)):
        return _form(request, library, 410, problem="expired")
    if isinstance(draft.content, bytes):
        entry = library.add_file(draft.entry.id, draft.content, title=draft.title)
    else:
        entry = library.add_text(draft.content, title=draft.title)
    return redirect(document_link(entry.id))


def _draft(visitor: Visitor, content: str | bytes, name: str, title: str) -> Draft:
    library = visitor.library
    if isinstance(content, bytes):
        document = library.read_file(name, content, title=title)
    else:
        document = library.read_text(content, title=title)
    document.id = name
    compared = document.text[:_COMPARED_LENGTH] or document.title
    similar = visitor.similar_to_text(compared, limit=SIMILAR_DOCUMENTS).hits
    return Draft(content, title, library.preview(document, explain=True), similar)


def _form(request: Request, library: Library, code: int = 200, **values: object) -> Response:
    blank = {"problem": None, "text": "", "title": "", "own_address": "/try"}
    has_wikis = bool(library.wikis())
    return render(request, "try", code, **blank | values, endings=_ENDINGS, has_wikis=has_wikis)
