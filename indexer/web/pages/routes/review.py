"""Reviewing records one at a time, and changing a whole search result."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Form, Query, Request, UploadFile
from starlette.responses import Response

from indexer.api.library import Library
from indexer.errors import DocumentError, UsageError
from indexer.search.request import SearchRequest
from indexer.web.pages.addresses import Address
from indexer.web.pages.messages import refusal
from indexer.web.pages.refinements import Refinements, filter_names
from indexer.web.pages.rendering import redirect, render
from indexer.web.pages.texts import texts_of
from indexer.web.routes.review import load_upload
from indexer.web.routes.search_options import Options
from indexer.web.visitor import Managed, visitor_of

router = APIRouter()
Field = Annotated[str, Form()]
Count = Annotated[int, Query(ge=0, le=10**9)]
_AHEAD = 10  # records in a page, so that the next is there before the last is saved
_DECISION = "decide:"  # starts a field's name, which goes on as KIND:LABEL
_LISTED_CHANGES = 30


@dataclass(frozen=True, slots=True)
class Scope:
    """The search and the kinds of label that an address is about."""

    search: SearchRequest
    address: Address
    schemes: list[str]

    def values(self, request: Request, library: Library) -> dict[str, Any]:
        """Give what both pages show of it."""
        schemes, t = library.schemes(), texts_of(request)
        search = SearchRequest(filters=self.search.filters, limit=0, facets=(), reader_lang=t.lang)
        result, shelf_address = library.search(search), visitor_of(request).shelf_address
        active = Refinements(self.address, search, result, schemes, t, shelf_address).active()
        return {"here": self.address, "q": self.search.query, "active": active, "schemes": schemes}


def _scope(request: Request, library: Managed, q: str = "") -> Scope:
    names = filter_names(library.schemes())
    here = Address.of(request, ("q", *names, "scheme", "order"))
    filters = Options.model_validate({name: here.values(name) for name in names}).keywords()
    return Scope(SearchRequest(q, filters["filters"]), here, here.values("scheme"))


async def _fields(request: Request, library: Managed) -> list[tuple[str, str]]:
    return [(name, it) for name, it in (await request.form()).multi_items() if isinstance(it, str)]


Scoped = Annotated[Scope, Depends(_scope)]


@router.get("/review")
def queue(
    request: Request,
    library: Managed,
    scope: Scoped,
    order: Literal["uncertainty", "newest"] = "uncertainty",
    skip: Count = 0,
    first: str = "",
) -> Response:
    """`skip` records of the queue were passed over. `first` is an id to review before the queue."""
    if not library.collection.exists():
        return redirect("/")
    review, chosen = library.review, scope.schemes
    found = review.queue(scope.search, order=order, limit=_AHEAD, offset=skip, schemes=chosen)
    records = [review.record(first, chosen)] if first else []
    records += [record for record in found.records if record.id != first]
    schemes, names = library.schemes(), review.scheme_names(chosen)
    languages = {record.lang for record in records} or {"en"}
    covered = {x: [name for name in names if schemes[name].covers(x)] for x in languages}
    values = {"queue": found, "records": records, "order": order, "skip": skip, "first": first}
    offered = [
        name
        for name in review.scheme_names()
        if name in chosen or any(map(schemes[name].covers, languages))
    ]
    values |= {"names": names, "covered": covered, "offered": offered}
    return render(request, "review", **values, **scope.values(request, library))


@router.post("/review")
def decide(
    request: Request,
    library: Managed,
    scope: Scoped,
    fields: Annotated[list[tuple[str, str]], Depends(_fields)],
    skip: Count = 0,
) -> Response:
    """Take a record's decisions. `finish` ends its review, and may decide the `shown` rest."""
    form = dict(fields)
    finish, id = form.get("finish"), form.get("record", "")
    rest = [label for name, label in fields if name == "shown" and finish != "leave"]
    decisions = dict.fromkeys(rest, finish) if finish else {}
    for name, decision in fields:
        if name.startswith(_DECISION) and (
            decision != "undo" or name[len(_DECISION) :] not in decisions
        ):
            decisions[name.removeprefix(_DECISION)] = decision
    if "label" in form:
        decisions[f"{form.get('kind')}:{form['label']}"] = form.get("change", "")
    labels: dict[str, Any] = {"accept": [], "reject": [], "undo": []}
    for label, decision in decisions.items():
        if decision not in labels:
            raise UsageError("A decision is accept, reject or undo.")
        kind, _, name = label.partition(":")
        labels[decision].append((kind, name))
    library.correct(id, **labels, reviewed=finish != "undo" if finish else None)
    return redirect(scope.address.set(skip=skip or None, first=None if finish else id))


@router.get("/review/bulk")
def bulk(
    request: Request, library: Managed, scope: Scoped, done: str = "", unchanged: bool = False
) -> Response:
    """`done` is the id of the change just made."""
    if not library.collection.exists():
        return redirect("/")
    return _bulk_page(request, library, scope, 200, done=done, unchanged=unchanged)


@router.post("/review/bulk")
def change_all(
    request: Request,
    library: Managed,
    scope: Scoped,
    change: Annotated[Literal["add", "reject", "undo", "load"], Form()],
    kind: Field = "",
    label: Field = "",
    id: Field = "",
    sheet: UploadFile | None = None,
) -> Response:
    try:
        if change == "undo":
            if any(it.id == id for it in library.review.bulk_changes()):
                library.review.undo(id)
            return redirect(scope.address)
        labels: dict[str, Any] = {change: [(kind, label)]}
        if change == "load" and sheet:
            made = load_upload(library, sheet)
        else:
            made = library.review.correct_all(scope.search, **labels if change != "load" else {})
    except (DocumentError, UsageError) as error:
        refused = {"form": kind or "load", "label": label, "reason": refusal(request, error)}
        return _bulk_page(request, library, scope, 400, refused=refused)
    return redirect(scope.address.set(done=made.id, unchanged=None if made.id else 1))


def _bulk_page(
    request: Request, library: Library, scope: Scope, code: int, **values: object
) -> Response:
    review, schemes = library.review, library.schemes()
    languages = library.wikis().keys() or ["en"]
    names = [x for x in review.scheme_names() if any(map(schemes[x].covers, languages))]
    blank = {"done": "", "unchanged": False, "refused": None, "names": names}
    values = blank | values | scope.values(request, library)
    total, changes = review.queue(scope.search, limit=0).total, review.bulk_changes()
    return render(
        request, "review_bulk", code, **values, total=total, changes=changes[:_LISTED_CHANGES]
    )
