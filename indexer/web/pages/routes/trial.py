"""Trying a text or some files, and adding them to the collection."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, UploadFile
from starlette.responses import Response

from indexer.api.library import Library
from indexer.documents.formats import ENDINGS
from indexer.errors import DocumentError, UsageError
from indexer.store.entry import Entry
from indexer.sync.copies import Copy
from indexer.web.pages.addresses import Address, document_link, link
from indexer.web.pages.document_view import SIMILAR_DOCUMENTS, Viewing, view_of
from indexer.web.pages.drafts import Draft, Unread
from indexer.web.pages.messages import refusal
from indexer.web.pages.rendering import redirect, render
from indexer.web.settings import MAX_FILES
from indexer.web.visitor import Managed, Visiting, Visitor

router = APIRouter()
_ENDINGS = [ending for ending, format in ENDINGS.items() if format != "records"]
# What is compared with the collection. More would only make a book wait to be tagged twice.
_COMPARED_LENGTH = 200_000
Keys = Annotated[list[str], Query(alias="draft", default_factory=list, max_length=MAX_FILES)]


@router.get("/try")
def form(request: Request, library: Managed, keys: Keys) -> Response:
    """With the keys of several drafts, it lists those."""
    if not keys:
        return _form(request, library)
    drafts = {key: request.app.state.drafts.get(key) for key in keys}
    if not all(drafts.values()):
        return _form(request, library, 410, problem="expired")
    read = {key: it for key, it in drafts.items() if isinstance(it, Draft)}
    copies = {key: _copies(library, draft) for key, draft in read.items()}
    return render(request, "tried_files", drafts=drafts, copies=copies)


@router.post("/try")
def try_out(
    request: Request,
    visitor: Visiting,
    library: Managed,
    text: Annotated[str, Form()] = "",
    title: Annotated[str, Form()] = "",
    file: list[UploadFile] | None = None,
) -> Response:
    files, drafts = [it for it in file or () if it.filename], request.app.state.drafts
    if bool(files) == bool(text.strip()):
        problem = "both" if files else "neither"
        return _form(request, library, 400, problem=problem, text=text, title=title)
    if files[1:] and title.strip():
        return _form(request, library, 400, problem="one title", title=title)
    keys = []
    for name, content in ((it.filename, it.file.read()) for it in files) if files else [("", text)]:
        try:
            keys.append(drafts.keep(_draft(visitor, content, name or "", title)))
        except (DocumentError, UsageError) as error:
            reason = refusal(request, error)
            if not files[1:]:
                values = {"problem": "unread", "reason": reason, "text": text, "title": title}
                return _form(request, library, 422, **values)
            keys.append(drafts.keep(Unread(reason)))
    return redirect(link("/try", draft=keys) if keys[1:] else f"/try/{keys[0]}")


@router.post("/try/all")
def add_all(request: Request, library: Managed, keys: Keys) -> Response:
    """Add those that are new to the collection. The list then shows each as held."""
    for draft in map(request.app.state.drafts.get, keys):
        if isinstance(draft, Draft) and not _copies(library, draft):
            _add(library, draft)
    return redirect(link("/try", draft=keys))


@router.get("/try/{key}")
def tried(request: Request, library: Managed, key: str, options: Viewing) -> Response:
    if not isinstance(draft := request.app.state.drafts.get(key), Draft):
        return _form(request, library, 410, problem="expired")
    view = view_of(draft.entry, Address(f"/try/{key}"), options, lambda: draft.entry.tagging)
    view |= {"editing": False, "refused": None, "placement": None, "schemes": library.schemes()}
    copies = _copies(library, draft)
    return render(request, "document", **view, is_draft=True, similar=draft.similar, copies=copies)


@router.post("/try/{key}")
def add(
    request: Request, library: Managed, key: str, anyway: Annotated[bool, Form()] = False
) -> Response:
    """A copy of a held or withdrawn document is added only `anyway`, once the page has said so."""
    if not isinstance(draft := request.app.state.drafts.get(key), Draft):
        return _form(request, library, 410, problem="expired")
    if not anyway and _copies(library, draft):
        return redirect(f"/try/{key}")
    return redirect(document_link(_add(library, draft, restore=anyway).id))


def _add(library: Library, draft: Draft, restore: bool = False) -> Entry:
    if isinstance(draft.content, bytes):
        return library.add_file(draft.entry.id, draft.content, title=draft.title, restore=restore)
    return library.add_text(draft.content, title=draft.title, restore=restore)


def _copies(library: Library, draft: Draft) -> list[Copy]:
    return library.copies_of(draft.entry, draft.content)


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
