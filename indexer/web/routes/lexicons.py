"""Thematic lexicons. Their example sentences quote the documents, so none of this is public."""

import io
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import Depends, Query
from pydantic import Field
from starlette.responses import Response, StreamingResponse

from indexer.api.growth import Growth
from indexer.api.lexicons import Theme
from indexer.lexicons.settings import LexiconSettings
from indexer.lexicons.terms import Decision, Member, Proposal, Seed
from indexer.progress import OnProgress
from indexer.web.downloads import send_file
from indexer.web.jobs import Working
from indexer.web.routes.common import Body, Json, Text, api_router, with_example
from indexer.web.routes.jobs import STARTED, Background, answer_work
from indexer.web.visitor import Managed

router = api_router("Lexicons", "/api/lexicons")
_EXPORTS = {"csv": ("csv", "text/csv"), "skos": ("rdf", "application/rdf+xml")}


async def _part(
    limit: Annotated[int, Query(ge=1, le=10**6)] = 100,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> slice:
    return slice(offset, offset + limit)


Part = Annotated[slice, Depends(_part)]


class GrowOptions(Body):
    """As the options of `indexer lexicon grow`. None of them can name a file on the server."""

    model_config = with_example(seeds={"glacier": ["climate"], "jazz": ["music"]}, dry_run=True)

    seeds: dict[Text, list[Text]] | None = Field(
        None,
        description="Themes by term. They replace the stored seeds, which are the default.",
    )
    add: bool = Field(False, description="Keep the stored seeds too.")
    categories: list[Text] = Field(default_factory=list, description="Each as THEME=Category.")
    terms: list[Text] | None = Field(None, description="Judge only these.")
    learner: Literal["ridge", "boosting"] | None = None
    rounds: int | None = Field(None, ge=1, le=10_000)
    committee: int | None = Field(None, ge=1, le=1000)
    threshold: float | None = Field(None, ge=0, le=1)
    limit: int | None = Field(None, ge=1, le=10**6)
    lang: str | None = Field(None, pattern="^[a-z]{2,3}$")
    dry_run: bool = False


class Review(Body):
    term: Text
    action: Literal["accept", "reject", "undo"]
    themes: list[Text] = Field(default_factory=list, description="By default all that it has.")


@dataclass(slots=True)
class Reviewed:
    term: str
    themes: list[str]


@router.get("", response_model=list[Theme])
def list_themes(library: Managed) -> Json:
    """List the themes, with their numbers of terms."""
    return Json(library.lexicons.themes())


@router.get("/terms", response_model=list[Member])
def list_terms(library: Managed, part: Part, theme: str = "") -> Json:
    """List the seeds and the accepted and proposed terms, of one theme or of all."""
    return Json(library.lexicons.members(theme)[part])


@router.get("/proposals", response_model=list[Proposal])
def list_proposals(library: Managed, part: Part, theme: str = "") -> Json:
    """List the terms that wait for review, the likeliest first."""
    return Json(library.lexicons.proposals(theme)[part])


@router.get("/doubts", response_model=list[Seed])
def list_doubtful_seeds(library: Managed, part: Part, theme: str = "") -> Json:
    """List the seeds that nobody has reviewed by difficulty: wrong entries come first."""
    return Json(library.lexicons.doubtful_seeds(theme)[part])


@router.get("/decisions", response_model=list[Decision])
def list_decisions(library: Managed, part: Part) -> Json:
    """List what people have accepted and rejected."""
    return Json(library.lexicons.decisions()[part])


@router.post("/decisions", response_model=Reviewed)
def review_term(library: Managed, review: Review) -> Json:
    """Accept or reject a term, or forget what was decided. Gives the themes that it now has."""
    lexicons, term = library.lexicons, review.term
    if review.action == "undo":
        return Json(Reviewed(term, lexicons.undo(term)))
    decide = lexicons.accept if review.action == "accept" else lexicons.reject
    return Json(Reviewed(term, decide(term, review.themes)))


@router.post("/grow", response_model=Growth, responses=STARTED)
def grow_lexicons(
    library: Managed, jobs: Working, options: GrowOptions, background: Background = False
) -> Json:
    """Run one round with this collection as the corpus."""
    inputs: dict[str, Any] = options.model_dump(
        include={"seeds", "add", "categories", "terms", "dry_run"}
    )
    settings = LexiconSettings(**options.model_dump(exclude=set(inputs), exclude_none=True))

    def grow(report: OnProgress) -> Growth:
        return library.lexicons.grow(settings=settings, on_progress=report, **inputs)

    return answer_work(jobs, "dry-run" if options.dry_run else "lexicons", grow, background)


@router.get(
    "/export",
    response_class=StreamingResponse,
    responses={200: {"content": {media_type: {} for _, media_type in _EXPORTS.values()}}},
)
def export_lexicons(
    library: Managed,
    format: Literal["csv", "skos"] = "csv",
    proposed: Annotated[bool, Query(description="Include the unreviewed terms.")] = True,
    base_uri: Annotated[str, Query(description="Starts the addresses in SKOS.")] = "",
) -> Response:
    """Give the lexicons as CSV or as SKOS in RDF/XML."""
    library.lexicons.export(out := io.BytesIO(), format, proposed=proposed, base_uri=base_uri)
    size, (ending, media_type) = out.tell(), _EXPORTS[format]
    out.seek(0)
    return send_file(out, size, f"lexicons.{ending}", media_type)
