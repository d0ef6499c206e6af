"""Errors as answers: application/problem+json (RFC 9457) for programs, a page for people."""

import json
import logging
from dataclasses import asdict, dataclass
from http import HTTPStatus

from fastapi.exceptions import RequestValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from indexer.errors import DocumentError, IndexerError, NotFoundError, UsageError
from indexer.shelves.cells import ShelfGoneError
from indexer.web.access import Access, DeniedError

MEDIA_TYPE = "application/problem+json"
_FOR_PROGRAMS = ("api", "v1")
_MAX_DETAIL = 2000
_log = logging.getLogger("indexer")


@dataclass(slots=True)
class Problem:
    """An error, as RFC 9457 describes it. `detail` names the cause."""

    type: str
    title: str
    status: int
    detail: str


async def answer_error(request: Request, error: Exception) -> Response:
    """The pages put a function from a request and a Problem to a Response in `state.error_page`."""
    problem = problem_of(error, request.state.access)
    status = problem.status
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if status == 401:
        headers["www-authenticate"] = "Bearer"
    is_page = request.scope["path"].removeprefix("/").partition("/")[0] not in _FOR_PROGRAMS
    # Browsers send this when they follow a link, such as that to an original file.
    is_person = "application/xhtml+xml" in request.headers.get("accept", "")
    if (is_person or (is_page and status != 403)) and (error_page := request.app.state.error_page):
        page: Response = await run_in_threadpool(error_page, request, problem)
        page.headers.update(headers)
        return page
    return Response(json.dumps(asdict(problem)), status, headers, MEDIA_TYPE)


def problem_of(error: Exception, access: Access) -> Problem:
    status, detail = _status_and_detail(error, access)
    return Problem("about:blank", HTTPStatus(status).phrase, status, detail[:_MAX_DETAIL])


def _status_and_detail(error: Exception, access: Access) -> tuple[int, str]:
    """A message about stored data may name a folder or a server, so the public gets a plain one."""
    match error:
        case HTTPException():
            return error.status_code, error.detail
        case RequestValidationError():
            return 400, " ".join(map(_complaint, error.errors()[:5]))
        case ClientDisconnect():
            return 400, "The request ended early."
        case DeniedError():
            return 401, str(error)
        case UsageError():
            return 400, str(error)
        case DocumentError():
            return 422, str(error)
        case ShelfGoneError():
            return 404, str(error)
        case NotFoundError():
            return 404, str(error) if access.manage else "There is nothing here by that name."
        case IndexerError() | OSError():
            _log.error("%s", error)
            return 503, str(error) if access.manage else "The collection cannot be read just now."
    _log.error("A request failed.", exc_info=error)
    return 500, "This is a fault in the program. The server's log has the details."


def _complaint(error: dict[str, object]) -> str:
    place = error["loc"]
    assert isinstance(place, tuple)
    if error["type"] == "json_invalid":
        return f"The body is not valid JSON, at character {place[-1]}."
    if place == ("body",) and isinstance(error.get("input"), bytes):
        return "Send a JSON object, with the header Content-Type: application/json."
    inner = place[1:] if len(place) > 1 and place[0] in ("body", "query", "path") else place
    return f"{'.'.join(map(str, inner)) or 'body'}: {error['msg']}."
