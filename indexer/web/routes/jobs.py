"""Long work that runs in the background."""

from typing import Annotated, Any

from fastapi import Query

from indexer.errors import NotFoundError
from indexer.web.jobs import Job, JobStarter, Work, Working
from indexer.web.routes.common import Json, api_router

router = api_router("Jobs")
Background = Annotated[bool, Query(description="Answer at once, with a job to ask about.")]
STARTED: dict[int | str, dict[str, Any]] = {202: {"model": Job}}  # for a route's `responses`


def answer_work(jobs: JobStarter, kind: str, work: Work, background: bool) -> Json:
    """Answer with the work's result, or in the background with its job."""
    job = jobs.start(kind, work, wait=not background)
    return Json(job, 202, {"location": f"/api/jobs/{job.id}"}) if background else Json(job.result)


@router.get("/jobs", response_model=list[Job])
def list_jobs(jobs: Working) -> Json:
    """List the last ten jobs since the server started, the newest first."""
    return Json(jobs.all())


@router.get("/jobs/{id:path}", response_model=Job)
def get_job(jobs: Working, id: str) -> Json:
    """Give a job's progress, and once it has ended its result or its problem."""
    for job in jobs.all():
        if job.id == id:
            return Json(job)
    raise NotFoundError("There is no such job. The server forgets them when it stops.")
