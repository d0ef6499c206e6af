"""Signing in and out, choosing a language, and the page that errors get."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request
from starlette.responses import Response

from indexer.web import credentials
from indexer.web.pages.addresses import link, local_or_home
from indexer.web.pages.messages import error_message
from indexer.web.pages.rendering import own_address, previous_address, redirect, render
from indexer.web.pages.texts import LANGUAGE_COOKIE, texts_of
from indexer.web.problems import Problem

router = APIRouter()
Field = Annotated[str, Form()]
_YEAR = 365 * 24 * 3600


@router.get("/sign-in")
def sign_in_form(request: Request, next: str = "/", unsaved: str = "") -> Response:
    """`unsaved` is the area of the site whose form was sent with no sign-in."""
    if request.state.access.manage:
        return redirect(local_or_home(next))
    return render(request, "sign_in", next=local_or_home(next), unsaved=unsaved, is_wrong=False)


@router.post("/sign-in")
def sign_in(
    request: Request, token: Field = "", next: Field = "/", unsaved: Field = ""
) -> Response:
    next = local_or_home(next)
    if credentials.sign_in(request, response := redirect(next), token):
        return response
    again = link("/sign-in", next=next, unsaved=unsaved)
    return render(
        request, "sign_in", 400, next=next, unsaved=unsaved, is_wrong=True, own_address=again
    )


@router.post("/sign-out")
def sign_out(request: Request) -> Response:
    credentials.sign_out(request, response := redirect("/"))
    return response


@router.post("/language")
def choose_language(lang: Annotated[Literal["en", "de"], Form()], next: Field = "/") -> Response:
    response = redirect(local_or_home(next))
    response.set_cookie(LANGUAGE_COOKIE, lang, max_age=_YEAR, httponly=True, samesite="lax")
    return response


def error_page(request: Request, problem: Problem) -> Response:
    if problem.status == 403:
        return render(request, "refused", 403, problem=problem)
    area, back = request.scope["path"].split("/")[1], previous_address(request)
    # saving.js asks for the token on the spot, and sends the form again.
    if problem.status == 401 and area != "sign-in" and "x-in-place" not in request.headers:
        if request.method != "GET":
            return redirect(link("/sign-in", next=back, unsaved=area))
        # After a download the browser would still show the sign-in page.
        is_from_page = area == "api" and back != "/"
        return redirect(link("/sign-in", next=back if is_from_page else own_address(request)))
    message = error_message(texts_of(request), problem)
    values = {"problem": problem, "message": message, "back": back, "is_download": area == "api"}
    return render(request, "error", problem.status, **values)
