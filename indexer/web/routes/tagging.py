"""Tagging without storing."""

from fastapi import Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from indexer.api.library import Library
from indexer.errors import IndexerError
from indexer.tagging.result import Tagging
from indexer.web.routes.common import Json, api_router
from indexer.web.routes.submissions import Submission, Submitted, as_request_body, read_submission
from indexer.web.visitor import Managed

router = api_router("Tagging")


class ToTag(Submitted):
    explain: bool = Field(False, description="Add the query rounds and the semantic graph.")


@router.post("/tag", response_model=Tagging, openapi_extra=as_request_body(ToTag))
async def tag(library: Managed, request: Request) -> Json:
    """Give the tags, articles and categories of a text or a file. Nothing is stored."""
    return await run_in_threadpool(_tag, library, await read_submission(ToTag, request))


def _tag(library: Library, sent: Submission[ToTag]) -> Json:
    fields, name = sent.fields, sent.file_name
    if name is None:
        document = library.read_text(fields.text, title=fields.title, lang=fields.lang)
    else:
        document = library.read_file(name, sent.data, title=fields.title, lang=fields.lang)
    document.id = name or ""
    tagging = library.tag(document, fields.explain)
    if tagging.wiki is None and not library.wikis():
        raise IndexerError(
            "No knowledge base is installed. Get one with `indexer wiki fetch simple`."
        )
    return Json(tagging)
