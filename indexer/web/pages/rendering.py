"""From a template and its values to a response."""

from functools import cache, partial
from pathlib import Path
from urllib.parse import quote

import xxhash
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from indexer.spans import pieces
from indexer.web.pages import addresses, proportions
from indexer.web.pages.assets import assets_path
from indexer.web.pages.messages import cause_message, error_message
from indexer.web.pages.texts import INTERFACE_LANGUAGES, language_of, texts_in


@cache
def environment(lang: str) -> Environment:
    """With one for each language, macros can translate without being handed a context."""
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        t=texts_in(lang),
        assets=assets_path(),
        interface_languages=INTERFACE_LANGUAGES,
        link=addresses.link,
        document_link=addresses.document_link,
        item_id=_element_id,
        cause_message=partial(cause_message, texts_in(lang)),
        error_message=partial(error_message, texts_in(lang)),
        pieces=pieces,
        sized=proportions.sized,
        spines=proportions.spines,
    )
    templates.filters["path_segment"] = lambda text: quote(text, safe="")
    templates.tests["web_address"] = addresses.is_web_address
    return templates


def render(request: Request, template: str, code: int = 200, /, **values: object) -> Response:
    common = {"access": request.state.access, "own_address": own_address(request)}
    page = environment(language_of(request)).get_template(f"{template}.html")
    return HTMLResponse(page.render(common | values), code)


def redirect(target: object) -> Response:
    """Answer a form, so that Back and Reload do not send it again."""
    return RedirectResponse(str(target), 303)


def own_address(request: Request) -> str:
    """Give where to return to after signing in or choosing a language."""
    if request.method != "GET":
        return previous_address(request)
    query = request.scope["query_string"].decode("latin-1")
    return quote(request.scope["path"]) + (f"?{query}" if query else "")


def previous_address(request: Request) -> str:
    """Give the page of this site from which the request was made, or else the first page."""
    host, slash, path = request.headers.get("referer", "").partition("://")[2].partition("/")
    return addresses.local_or_home(slash + path) if host == request.headers.get("host") else "/"


def _element_id(*parts: str) -> str:
    """Name an item by what it is, so that it has the same id in a later version of the page."""
    return "item-" + xxhash.xxh3_64_hexdigest(repr(parts).encode())
