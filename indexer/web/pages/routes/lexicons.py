"""Reviewing the lexicons' proposed terms and doubtful seeds."""

import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, UploadFile
from starlette.responses import Response

from indexer.api.growth import Growth, Seeds
from indexer.errors import DocumentError, UsageError
from indexer.progress import OnProgress
from indexer.spans import pieces
from indexer.web.jobs import Working
from indexer.web.pages.addresses import Address, link
from indexer.web.pages.paging import PAGE_SIZE, PageNumber, Paging
from indexer.web.pages.rendering import redirect, render
from indexer.web.visitor import Managed

router = APIRouter()
View = Literal["proposals", "seeds", "terms", "decisions"]
Themes = Annotated[tuple[str, ...], Form()]
_TERMS_A_PAGE = 300


@router.get("/lexicons")
def review(
    request: Request,
    library: Managed,
    jobs: Working,
    view: View = "proposals",
    theme: str = "",
    page: PageNumber = 1,
    last: str = "",
    started: str = "",
) -> Response:
    """`last` is the term just decided, which can be taken back. `started` is a job's id."""
    lexicons, run = library.lexicons, {"job": jobs.latest("lexicons"), "started": started}
    if not (themes := lexicons.themes()):
        return render(request, "no_lexicons", total=library.collection.count(), **run)
    decisions = lexicons.decisions()
    lists: dict[View, Callable[[], Sequence[object]]] = {
        "proposals": lambda: lexicons.proposals(theme),
        "seeds": lambda: lexicons.doubtful_seeds(theme),
        "terms": lambda: lexicons.members(theme),
        "decisions": lambda: [
            x for x in decisions if not theme or theme in x.accepted + x.rejected
        ],
    }
    items, here = lists[view](), Address.of(request, ("view", "theme"))
    paging = Paging(here, page, len(items), _TERMS_A_PAGE if view == "terms" else PAGE_SIZE)
    return render(
        request,
        "lexicons",
        view=view,
        theme=theme,
        themes=themes,
        items=items[paging.shown],
        here=here,
        paging=paging,
        last=next((decision for decision in decisions if decision.term == last), None),
        with_term=_with_term,
        **run,
    )


@router.post("/lexicons")
def decide(
    request: Request,
    library: Managed,
    term: Annotated[str, Form()],
    verdict: Annotated[Literal["accept", "reject", "move", "undo"], Form()],
    offered: Themes = (),
    chosen: Themes = (),
    suggested: Annotated[str, Form()] = "",
) -> Response:
    """Of the offered themes, those that are not accepted are rejected."""
    back = Address.of(request, ("view", "theme", "page"))
    if verdict == "undo":
        library.lexicons.undo(term)
        return redirect(back)
    accepted = {"accept": chosen, "move": (suggested,), "reject": ()}[verdict]
    if rejected := [theme for theme in offered if theme not in accepted]:
        library.lexicons.reject(term, rejected)
    if accepted or not offered:
        library.lexicons.accept(term, accepted)
    return redirect(back.set(last=term))


@router.post("/lexicons/grow")
def grow(
    library: Managed,
    jobs: Working,
    seeds: UploadFile | None = None,
    replace: Annotated[bool, Form()] = False,
    theme: Annotated[str, Form()] = "",
    terms: Annotated[str, Form()] = "",
) -> Response:
    """Grow from the stored seeds, with those of a file or the typed `terms` of one theme."""
    typed = {term: [theme] for term in re.split(r"[\n,;]", terms) if term.strip()}
    if typed and not theme.strip():
        raise UsageError("Name the theme of these seeds.")
    given: Seeds | None = typed or None

    def work(report: OnProgress) -> Growth:
        return library.lexicons.grow(given, add=not replace, on_progress=report)

    # The seeds have been read by the time that the job has started.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "seeds")
        if seeds:
            (given := path).write_bytes(seeds.file.read())
        try:
            job = jobs.start("lexicons", work)
        except DocumentError as error:
            name = seeds.filename if seeds else None
            raise DocumentError(str(error).replace(str(path), name or "")) from None
    return redirect(link("/lexicons", started=job.id))


def _with_term(sentence: str, term: str) -> Iterator[tuple[str, bool]]:
    """Mark a term in its example, where its words may have other endings."""
    stems = (re.escape(word[: max(4, len(word) - 1)]) for word in term.split())
    pattern = r"(?<!\w)" + r"\w{0,4}\W+".join(stems) + r"\w{0,4}(?!\w)"
    return pieces(sentence, [it.span() for it in re.finditer(pattern, sentence, re.IGNORECASE)])
