"""Single documents: reading, adding, withdrawing and correcting."""

from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Query, Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response, StreamingResponse

from indexer.api.correcting import Suggestion
from indexer.api.library import Library
from indexer.labels.label import Correction
from indexer.store.entry import Entry
from indexer.store.label_input import Named
from indexer.tagging.result import Chain, SectionTopic, Subject, Tag, WikiLabel
from indexer.web.downloads import send_original
from indexer.web.routes.common import Body, Json, Text, api_router, with_example
from indexer.web.routes.submissions import Submission, Submitted, as_request_body, read_submission
from indexer.web.visitor import Managed, Visiting

router = api_router("Documents")


@dataclass(slots=True)
class DocumentView:
    """A document with its labels after corrections. What is closed to the caller is empty."""

    id: str
    title: str
    lang: str
    format: str
    authors: list[str]
    year: int | None
    record_id: str | None
    url: str | None
    file: str | None
    metadata: dict[str, str]
    tags: list[Tag]
    articles: list[WikiLabel]
    categories: list[WikiLabel]
    subjects: list[Subject]
    category_paths: list[list[str]]
    corrections: list[Correction]
    themes: list[str]
    shelf: list[str]
    chains: list[Chain]
    sections: list[SectionTopic]
    wiki: str | None
    indexed_at: str
    reviewed_at: str | None
    text: str | None


class NewDocument(Submitted):
    authors: list[Text] | Text = Field(default_factory=list, description="A list, or one name.")
    year: int | None = None
    url: Text = ""
    subjects: list[Text] | Text = Field(default_factory=list, description="Labels or URIs.")
    id: Text = Field("", description="By default one is made from the content.")
    replace: bool = Field(False, description="Replace the upload that has this id.")
    restore: bool = Field(False, description="If this upload is withdrawn, lift the withdrawal.")


class KindAndTitle(Body):
    kind: Text
    title: Text


class Corrections(Body):
    """A label is "words", "KIND:Name" as in "article:Jazz", or its kind and title."""

    model_config = with_example(add=["field notes", "article:Climate change"])

    add: list[Text | KindAndTitle] = Field(default_factory=list)
    reject: list[Text | KindAndTitle] = Field(default_factory=list)
    undo: list[Text | KindAndTitle] = Field(default_factory=list)
    accept: list[Text | KindAndTitle] = Field(default_factory=list)
    reviewed: bool | None = Field(None, description="Mark the document as reviewed, or as not.")


@router.get("/documents/{id:path}", response_model=DocumentView)
def get_document(visitor: Visiting, id: str, text: bool = True) -> Json:
    """Give a document. To list documents, search with no query."""
    return Json(_view(visitor.get(id, text), with_text=text and visitor.access.text))


@router.post(
    "/documents",
    status_code=201,
    response_model=DocumentView,
    openapi_extra=as_request_body(NewDocument),
)
async def add_document(library: Managed, request: Request) -> Json:
    """Tag and store a text or a file. The same thing sent twice is one document."""
    entry = await run_in_threadpool(_add, library, await read_submission(NewDocument, request))
    return Json(_view(entry), 201, {"location": f"/api/documents/{quote(entry.id, safe='')}"})


def _add(library: Library, sent: Submission[NewDocument]) -> Entry:
    fields = sent.fields
    options = fields.model_dump(exclude={"text"}, exclude_defaults=True)
    if sent.file_name is None:
        return library.add_text(fields.text, **options)
    return library.add_file(sent.file_name, sent.data, **options)


@router.delete("/documents/{id:path}", status_code=204)
def remove_document(library: Managed, id: str, erase: bool = False) -> None:
    """Withdraw a document; its file is untouched. With `erase`, none of its text is kept."""
    library.remove(id, erase=erase)


@router.post(
    "/restore/{id:path}",
    response_model=DocumentView,
    responses={202: {"description": "No text was kept: the next `indexer index` brings it back."}},
)
def restore_document(library: Managed, id: str) -> Response:
    """Take back a withdrawal."""
    entry = library.restore(id)
    return Json(_view(entry)) if entry else Response(status_code=202)


@router.get(
    "/originals/{id:path}",
    response_class=StreamingResponse,
    responses={200: {"content": {"application/pdf": {}, "application/octet-stream": {}}}},
)
def get_original(visitor: Visiting, id: str) -> Response:
    """Give the file or the upload that a document was read from."""
    return send_original(visitor.open_original(id))


@router.post("/corrections/{id:path}", response_model=DocumentView)
def correct_labels(library: Managed, id: str, body: Corrections) -> Json:
    """Accept, add or reject labels, or undo that: all of them, or on an error none."""
    labels = {name: named_labels(it) for name, it in body if name != "reviewed"}
    return Json(_view(library.correct(id, **labels, reviewed=body.reviewed)))


@router.get("/labels", response_model=list[Suggestion])
def suggest_labels(
    library: Managed,
    prefix: str = "",
    kind: str = "article",
    lang: str = "",
    limit: Annotated[int, Query(ge=1, le=100)] = 10,
) -> Json:
    """Complete a label for a correction from the names that its kind knows."""
    return Json(library.suggest_labels(prefix, kind, lang or None, limit))


def named_labels(labels: list[str | KindAndTitle]) -> list[Named]:
    return [it if isinstance(it, str) else (it.kind, it.title) for it in labels]


def _view(entry: Entry, with_text: bool = False) -> dict[str, Any]:
    return entry.describe() | {
        "shelf": entry.shelf_labels,
        "chains": entry.tagging.chains,
        "sections": entry.tagging.sections,
        "text": entry.document.text if with_text else None,
    }
