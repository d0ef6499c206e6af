"""A document that a client sends: a text as JSON or in a form, or a file in a form."""

from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from fastapi.exceptions import RequestValidationError
from pydantic import Field, ValidationError
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request

from indexer.errors import UsageError
from indexer.web.routes.common import Body, Text
from indexer.web.settings import MAX_TEXT_BYTES

_JSON, _FORMS = "application/json", ("multipart/form-data", "application/x-www-form-urlencoded")
_REPEATABLE = ("authors", "subjects")


class Submitted(Body):
    text: Annotated[Text, Field(examples=["Warmer seas melt the ice of the glaciers."])] = ""
    title: Text = ""
    lang: Text = Field("", description="A code such as en or de. By default it is detected.")


Fields = TypeVar("Fields", bound=Submitted)


@dataclass(frozen=True, slots=True)
class Submission(Generic[Fields]):
    fields: Fields
    file_name: str | None = None
    data: bytes = b""


async def read_submission(model: type[Fields], request: Request) -> Submission[Fields]:
    """One route takes both kinds of body, which FastAPI's parameters cannot say."""
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    name, data = None, b""
    if media_type == _JSON:
        given = await _json(request)
    elif media_type in _FORMS:
        async with request.form(max_files=1, max_part_size=MAX_TEXT_BYTES) as form:
            given = {key: value for key, value in form.items() if value != ""}
            given |= {key: it for key in _REPEATABLE if len(it := form.getlist(key)) > 1}
            if isinstance(file := given.get("file"), UploadFile):
                name, data = file.filename or "", await given.pop("file").read()
    else:
        raise HTTPException(415, f"Send {_JSON}, or a file as {_FORMS[0]}.")
    try:
        fields = model.model_validate(given)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None
    if (name is not None) == bool(fields.text) and (fields.text or not fields.title):
        raise UsageError("Send either `text` or a `file`.")
    return Submission(fields, name, data)


async def _json(request: Request) -> Any:
    try:
        return await request.json()
    except (ValueError, RecursionError):
        raise UsageError("The body is not valid JSON in UTF-8.") from None


def as_request_body(model: type[Submitted]) -> dict[str, Any]:
    """Describe for OpenAPI what `read_submission` reads."""
    schema = model.model_json_schema()
    others = {name: it for name, it in schema["properties"].items() if name != "text"}
    upload = schema | {"properties": {"file": {"type": "string", "format": "binary"}, **others}}
    content = {
        _JSON: {"schema": schema},
        _FORMS[0]: {"schema": upload | {"required": ["file"]}},
    }
    return {"requestBody": {"required": True, "content": content}}
