"""The first page, and search."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.responses import Response

from indexer.labels.scheme import Scheme
from indexer.search.request import MAX_FACET_VALUES, SORTS, SearchRequest
from indexer.search.results import FacetValue, SearchResult
from indexer.web.pages.addresses import Address
from indexer.web.pages.paging import PAGE_SIZE, PageNumber, Paging
from indexer.web.pages.refinements import (
    LISTED,
    Refinements,
    default_sort,
    filter_names,
    telling_tags,
    year_range,
)
from indexer.web.pages.rendering import redirect, render
from indexer.web.pages.texts import language_of, texts_in
from indexer.web.routes.search_options import Options
from indexer.web.visitor import Visiting, Visitor

router = APIRouter()
_RECENT, _CLOUD, _SUBJECTS, _SUBCATEGORIES = 6, 48, 12, 3


@dataclass(frozen=True, slots=True)
class Tree:
    """The top of one scheme's tree."""

    scheme: Scheme
    largest: list[tuple[FacetValue, list[FacetValue]]]  # tops, with their largest children
    further: list[FacetValue]


@router.get("/")
def home(request: Request, visitor: Visiting) -> Response:
    lang = language_of(request)
    overview = visitor.search(
        SearchRequest(limit=PAGE_SIZE, facets=("tag", "lang"), facet_size=_CLOUD, reader_lang=lang)
    )
    if not overview.total:
        return render(request, "empty", has_wikis=bool(visitor.wikis()))
    schemes = visitor.schemes()
    # A library's own classification comes before Wikipedia's categories.
    in_order = dict.fromkeys(scheme for scheme in (*schemes.others, *schemes) if scheme.has_tree)
    trees = [_tree(visitor, scheme, lang) for scheme in in_order]
    return render(
        request,
        "home",
        overview=overview,
        trees=[tree for tree in trees if tree.largest],
        tags=telling_tags(overview, schemes),
        recent=overview.hits[:_RECENT],
    )


def _tree(visitor: Visitor, scheme: Scheme, lang: str) -> Tree:
    def largest_children(top: FacetValue) -> list[FacetValue]:
        """Ask as the search page does, so that the two agree."""
        within = SearchRequest("", {name: [top.value]}, 0, facets=[name], reader_lang=lang)
        return visitor.search(within).facets[name][:_SUBCATEGORIES] if top.has_children else []

    tops = visitor.facets(name := scheme.name, None, lang)
    return Tree(
        scheme, [(top, largest_children(top)) for top in tops[:_SUBJECTS]], tops[_SUBJECTS:]
    )


@router.get("/search")
def search(
    request: Request,
    visitor: Visiting,
    q: str = "",
    page: PageNumber = 1,
    whole: Annotated[str, Query(description="The facet to list in full.")] = "",
    first: Annotated[str | None, Query(alias="from")] = None,
    last: Annotated[str | None, Query(alias="to")] = None,
) -> Response:
    names = filter_names(schemes := visitor.schemes())
    here, lang = Address.of(request, ("q", "sort", *names)), language_of(request)
    if first is not None or last is not None:  # the form for a range of years
        return redirect(here.set(year=year_range((first or "").strip(), (last or "").strip())))
    given = {name: here.values(name) for name in names}
    sort = (here.values("sort") or [default_sort(q)])[0]
    options = Options.model_validate(given | {"reader_lang": lang}).keywords()
    # One value more than is listed tells whether there are more.
    options |= {"facet_size": LISTED + 1, "sort": sort if sort in SORTS else default_sort(q)}
    sizes = dict.fromkeys(("year", whole), MAX_FACET_VALUES)
    asked = SearchRequest(q, facet_sizes=sizes, other_values=True, **options)
    result, paging = page_of_hits(visitor, asked, here, page)
    return render(
        request,
        "search",
        q=q,
        here=here,
        result=result,
        paging=paging,
        refinements=Refinements(
            here, asked, result, schemes, texts_in(lang), visitor.shelf_address
        ),
        schemes=schemes,
    )


def page_of_hits(
    visitor: Visitor, search: SearchRequest, here: Address, page: int
) -> tuple[SearchResult, Paging]:
    """A page past the end gives the last one."""
    result = visitor.search(replace(search, limit=PAGE_SIZE, offset=(page - 1) * PAGE_SIZE))
    paging = Paging(here, page, result.total + result.near_misses)
    if paging.current < page:
        return page_of_hits(visitor, search, here, paging.current)
    return result, paging
