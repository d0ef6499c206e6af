"""Reviewing the lexicons' proposed terms and doubtful seeds."""

import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, UploadFile
from starlette.responses import Response

from indexer.api.lexicons import Lexicons
from indexer.errors import DocumentError, UsageError
from indexer.spans import pieces
from indexer.web.pages.addresses import Address
from indexer.web.pages.paging import PAGE_SIZE, PageNumber, Paging
from indexer.web.pages.rendering import redirect, render
from indexer.web.training import training
from indexer.web.visitor import Managed

router = APIRouter()
View = Literal["proposals", "seeds", "terms", "decisions"]
Themes = Annotated[tuple[str, ...], Form()]
_TERMS_A_PAGE = 300


@router.get("/lexicons")
def review(
    request: Request,
    library: Managed,
    view: View = "proposals",
    theme: str = "",
    page: PageNumber = 1,
    last: str = "",
) -> Response:
    """`last` is the term just decided, which can be taken back."""
    lexicons = library.lexicons
    if not (themes := lexicons.themes()):
        return render(request, "no_lexicons", total=library.collection.count())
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
def grow(library: Managed, seeds: UploadFile | None = None) -> Response:
    with training(library):
        lexicons = library.lexicons
        learnt = _grow_from(lexicons, seeds) if seeds else lexicons.grow().learnt
    if not learnt:
        raise UsageError("Too few of the seeds occur in the collection to learn from. Add more.")
    return redirect("/lexicons")


def _grow_from(lexicons: Lexicons, seeds: UploadFile) -> bool:
    name = seeds.filename or ""
    ending = next((it for it in (".jsonl", ".tsv") if name.lower().endswith(it)), ".csv")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"seeds{ending}")
        path.write_bytes(seeds.file.read())
        try:
            return lexicons.grow(path).learnt
        except DocumentError as error:
            raise DocumentError(str(error).replace(str(path), name)) from None


def _with_term(sentence: str, term: str) -> Iterator[tuple[str, bool]]:
    """Mark a term in its example, where its words may have other endings."""
    stems = (re.escape(word[: max(4, len(word) - 1)]) for word in term.split())
    pattern = r"(?<!\w)" + r"\w{0,4}\W+".join(stems) + r"\w{0,4}(?!\w)"
    return pieces(sentence, [it.span() for it in re.finditer(pattern, sentence, re.IGNORECASE)])
