"""The state of the server and of its collection."""

from dataclasses import dataclass
from typing import Literal

from indexer.store.status import Status
from indexer.web.routes.common import Json, api_router
from indexer.web.visitor import Visiting

router = api_router("Status")


@dataclass(slots=True)
class Health:
    status: Literal["ok"]


@router.get("/health", response_model=Health, openapi_extra={"security": []})
def health(visitor: Visiting) -> Json:
    """Tell that the search engine answers, or else give 503. It needs no token."""
    visitor.check_engine()
    return Json(Health("ok"))


@router.get("/status", response_model=Status)
def status(visitor: Visiting) -> Json:
    """Give the counts and knowledge bases, and with the token the folders and the failed files."""
    return Json(visitor.status().to_json())
