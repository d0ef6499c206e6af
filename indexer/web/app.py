"""The web application: the API under /api, Annif's under /v1, and the pages."""

from functools import cache, partial

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from indexer.api.library import Library
from indexer.web.credentials import Credentials
from indexer.web.guard import Guard
from indexer.web.jobs import Jobs
from indexer.web.pages.site import install
from indexer.web.problems import answer_error
from indexer.web.routes import (
    annif,
    docs,
    documents,
    jobs,
    lexicons,
    review,
    search,
    shelves,
    status,
    tagging,
)
from indexer.web.settings import MAX_FILES, MAX_TEXT_BYTES, ServerSettings


def create_app(library: Library, settings: ServerSettings | None = None) -> FastAPI:
    """Make an ASGI application for one collection, which need not exist yet."""
    settings = settings or ServerSettings()
    app = FastAPI(
        title="topic-indexer",
        version="1.0.0",
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        form_limits={"max_part_size": MAX_TEXT_BYTES, "max_files": MAX_FILES},
    )
    app.state.library, app.state.error_page = library, None
    app.state.jobs = Jobs()
    app.state.credentials = Credentials(settings.token)
    app.add_middleware(search.SearchShortcut)
    app.add_middleware(Guard, settings, app.state.credentials)  # the last is the outermost
    # The guard answers all other errors.
    app.add_exception_handler(HTTPException, answer_error)
    app.add_exception_handler(RequestValidationError, answer_error)
    for area in (search, documents, review, tagging, shelves, lexicons, jobs, status, annif, docs):
        app.include_router(area.router)
    app.openapi = cache(partial(docs.describe_api, app))  # type: ignore[method-assign]
    install(app)
    return app
