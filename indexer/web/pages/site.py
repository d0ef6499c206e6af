"""Adding the pages to the application."""

from fastapi import FastAPI

from indexer.web.pages.assets import Assets, assets_path
from indexer.web.pages.drafts import Drafts
from indexer.web.pages.routes import (
    browse,
    documents,
    lexicons,
    review,
    session,
    shelves,
    status,
    trial,
)


def install(app: FastAPI) -> None:
    app.state.error_page = session.error_page
    app.state.drafts = Drafts()
    for area in (browse, documents, review, trial, shelves, lexicons, status, session):
        app.include_router(area.router, include_in_schema=False)
    app.mount(assets_path(), Assets())
