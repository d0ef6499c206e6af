"""Annif's REST API for suggesting subjects, so that its clients need only another address."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Form, Query, Request
from pydantic import BaseModel, ConfigDict, Field

from indexer.api.projects import Project, Projects, ScoredSubject
from indexer.errors import UsageError
from indexer.web.routes.common import Json, Text, api_router
from indexer.web.visitor import Managed

router = api_router("Annif", "/v1")
_MAX_BATCH = 256  # Annif's own limit is 32


async def _projects(library: Managed) -> Projects:
    return library.projects


AllProjects = Annotated[Projects, Depends(_projects)]


class Cutoff(BaseModel):
    """Other fields, such as Annif's `metadata_*`, are ignored."""

    limit: int = Field(10, ge=0)
    threshold: float = Field(0.0, ge=0, le=1)
    language: str = Field("", description="If given, it must be the project's.")


class OneText(Cutoff):
    model_config = ConfigDict(json_schema_extra={"required": ["text"]})

    # FastAPI takes an empty field for a missing one, so `_require_text` tells them apart.
    text: str = Field("", examples=["Warmer seas melt the ice of the glaciers."])


async def _require_text(_: Managed, request: Request) -> None:
    if "text" not in await request.form():
        raise UsageError("The form field `text` is missing.")


class BatchDocument(BaseModel):
    text: Text
    document_id: Text | None = None


class Batch(BaseModel):
    documents: list[BatchDocument] = Field(max_length=_MAX_BATCH)


@dataclass(slots=True)
class ApiInfo:
    title: str
    version: str


@dataclass(slots=True)
class ProjectList:
    projects: list[Project]


@dataclass(slots=True)
class Suggested:
    results: list[ScoredSubject]


@dataclass(slots=True)
class SuggestedFor(Suggested):
    document_id: str | None


@router.get("/", response_model=ApiInfo, openapi_extra={"security": []})
async def api_info(request: Request) -> Json:
    return Json(ApiInfo("topic-indexer, with Annif's REST API", request.app.version))


@router.get("/projects", response_model=ProjectList)
def list_projects(projects: AllProjects) -> Json:
    """Each knowledge base gives the projects NAME-articles and NAME-categories."""
    return Json(ProjectList(projects.all()))


@router.get("/projects/{project_id}", response_model=Project)
def show_project(projects: AllProjects, project_id: str) -> Json:
    return Json(projects.get(project_id))


@router.post(
    "/projects/{project_id}/suggest",
    response_model=Suggested,
    dependencies=[Depends(_require_text)],
)
def suggest(projects: AllProjects, project_id: str, form: Annotated[OneText, Form()]) -> Json:
    """Suggest subjects for a text in the project's language."""
    return Json(Suggested(*_suggest(projects, project_id, [form.text], form)))


@router.post("/projects/{project_id}/suggest-batch", response_model=list[SuggestedFor])
def suggest_batch(
    projects: AllProjects, project_id: str, batch: Batch, cutoff: Annotated[Cutoff, Query()]
) -> Json:
    """Suggest subjects for several texts."""
    lists = _suggest(projects, project_id, [it.text for it in batch.documents], cutoff)
    pairs = zip(lists, batch.documents, strict=True)
    return Json([SuggestedFor(results, it.document_id) for results, it in pairs])


def _suggest(
    projects: Projects, id: str, texts: list[str], cutoff: Cutoff
) -> list[list[ScoredSubject]]:
    if cutoff.language and cutoff.language != (own := projects.get(id).language):
        raise UsageError(f'The project "{id}" has its labels in "{own}" alone.')
    return [
        [subject for subject in subjects if subject.score >= cutoff.threshold][: cutoff.limit]
        for subjects in projects.suggest(id, texts)
    ]
