"""Annif's REST API, so that its clients need only another address."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Form, HTTPException, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from indexer.api.projects import (
    Project,
    Projects,
    ProjectVocabulary,
    ScoredLanguage,
    ScoredSubject,
    Submitted,
)
from indexer.errors import UsageError
from indexer.web.routes.common import Json, Text, api_router
from indexer.web.visitor import Managed

router = api_router("Annif", "/v1")
_MAX_BATCH = 256  # Annif's own limit is 32


async def _projects(library: Managed) -> Projects:
    return library.projects


AllProjects = Annotated[Projects, Depends(_projects)]


class Cutoff(BaseModel):
    """Other fields, such as Annif's other `metadata_*`, are ignored."""

    limit: int = Field(10, ge=0)
    threshold: float = Field(0.0, ge=0, le=1)
    language: str = Field("", description="Of the labels. By default the project's.")


class OneText(Cutoff):
    model_config = ConfigDict(json_schema_extra={"required": ["text"]})

    # FastAPI takes an empty field for a missing one, so `_require_text` tells them apart.
    text: str = Field("", examples=["Warmer seas melt the ice of the glaciers."])
    metadata_title: str = ""


async def _require_text(_: Managed, request: Request) -> None:
    if "text" not in await request.form():
        raise UsageError("The form field `text` is missing.")


class BatchDocument(BaseModel):
    text: Text
    document_id: Text | None = None
    metadata: dict[str, Text] = Field(default_factory=dict, description="`title` is read.")


class GivenUri(BaseModel):
    uri: Text


class IndexedDocument(BaseModel):
    text: Text | None = None
    metadata: dict[str, Text] = Field(default_factory=dict)
    subjects: list[GivenUri] | None = None


class LanguageQuestion(BaseModel):
    text: Text
    languages: list[Annotated[str, Field(pattern="^[a-z]{2,3}$")]] = Field(
        min_length=1, max_length=5
    )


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
class VocabularyList:
    vocabs: list[ProjectVocabulary]


@dataclass(slots=True)
class DetectedLanguages:
    results: list[ScoredLanguage]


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
    """Each vocabulary is one, and each knowledge base gives NAME-articles and NAME-categories."""
    return Json(ProjectList(projects.all()))


@router.get("/vocabs", response_model=VocabularyList)
def list_vocabs(projects: AllProjects) -> Json:
    return Json(VocabularyList(projects.vocabularies()))


@router.get("/projects/{project_id}", response_model=Project)
def show_project(projects: AllProjects, project_id: str) -> Json:
    return Json(projects.get(project_id))


@router.post(
    "/projects/{project_id}/suggest",
    response_model=Suggested,
    dependencies=[Depends(_require_text)],
)
def suggest(projects: AllProjects, project_id: str, form: Annotated[OneText, Form()]) -> Json:
    """Suggest subjects for a text."""
    text = Submitted(form.text, form.metadata_title)
    return Json(Suggested(*_suggest(projects, project_id, [text], form)))


@router.post("/projects/{project_id}/suggest-batch", response_model=list[SuggestedFor])
def suggest_batch(
    projects: AllProjects, project_id: str, batch: Batch, cutoff: Annotated[Cutoff, Query()]
) -> Json:
    """Suggest subjects for several texts."""
    texts = [Submitted(it.text, it.metadata.get("title", "")) for it in batch.documents]
    lists = _suggest(projects, project_id, texts, cutoff)
    pairs = zip(lists, batch.documents, strict=True)
    return Json([SuggestedFor(results, it.document_id) for results, it in pairs])


@router.post("/projects/{project_id}/learn", status_code=204)
def learn(projects: AllProjects, project_id: str, documents: list[IndexedDocument]) -> Response:
    """Let a vocabulary learn from texts and their subjects, at once."""
    given = [
        Submitted(it.text, it.metadata.get("title", ""), [subject.uri for subject in it.subjects])
        for it in documents
        if it.text is not None and it.subjects is not None
    ]
    if not projects.learn(project_id, given):
        raise HTTPException(403, f'The project "{project_id}" cannot learn; only a vocabulary can.')
    return Response(status_code=204, media_type="application/json")


@router.post("/detect-language", response_model=DetectedLanguages)
def detect_language(projects: AllProjects, question: LanguageQuestion) -> Json:
    """Give each candidate language's share of the text's words."""
    return Json(DetectedLanguages(projects.detect_language(question.text, question.languages)))


def _suggest(
    projects: Projects, id: str, texts: list[Submitted], cutoff: Cutoff
) -> list[list[ScoredSubject]]:
    return [
        [subject for subject in subjects if subject.score >= cutoff.threshold][: cutoff.limit]
        for subjects in projects.suggest(id, texts, cutoff.language)
    ]
