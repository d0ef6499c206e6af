"""`indexer search` and `indexer facets`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from indexer.cli import options
from indexer.cli.output import note, print_json, print_line
from indexer.errors import UsageError
from indexer.search.request import Sort

if TYPE_CHECKING:
    from indexer.api.library import Library
    from indexer.search.results import SearchResult


def _filter(name: str, metavar: str, condition: str) -> Any:
    return typer.Option(f"--{name}", metavar=metavar, help=f"Only documents {condition}.")


_QUERY_HELP = 'Words, "a phrase", -excluded, librar*, title:word, AND, OR, NOT. None: all.'
Values = list[str] | None
ReaderLang = Annotated[
    str | None,
    typer.Option("--labels", metavar="CODE", help="Name labels in this language."),
]


@options.grouped("jobs")
def search(
    common: options.Common,
    query: Annotated[
        Values,
        typer.Argument(metavar="[QUERY]", help=_QUERY_HELP),
    ] = None,
    queries: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="JSON Lines or CSV with id and text; no operators."),
    ] = None,
    like: Annotated[
        str | None, typer.Option(metavar="ID", help="Find documents like this one.")
    ] = None,
    tag: Annotated[Values, _filter("tag", "TAG", "with this tag")] = None,
    article: Annotated[Values, _filter("article", "TITLE", "about this article")] = None,
    category: Annotated[Values, _filter("category", "TITLE", "in or below this category")] = None,
    shelf: Annotated[Values, _filter("shelf", "CELL", "on or below this shelf")] = None,
    theme: Annotated[Values, _filter("theme", "THEME", "with this theme")] = None,
    subject: Annotated[
        Values, _filter("subject", "SUBJECT", "with this or a narrower subject")
    ] = None,
    lang: Annotated[Values, _filter("lang", "CODE", "in this language")] = None,
    format: Annotated[Values, _filter("format", "FORMAT", "of this format")] = None,
    author: Annotated[Values, _filter("author", "NAME", "by this author")] = None,
    year: Annotated[Values, _filter("year", "YEAR", "of this year, or 1990-1999")] = None,
    column: Annotated[Values, _filter("column", "NAME=VALUE", "with this catalogue value")] = None,
    sort: Annotated[
        Sort, typer.Option(help="The order. By year, the newest come first.")
    ] = "relevance",
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="Hits to show.")] = 10,
    offset: Annotated[int, typer.Option(min=0, metavar="N", help="Hits to skip.")] = 0,
    labels: ReaderLang = None,
) -> None:
    """Search by words and by meaning. All labels must hold, and any one value of other filters."""
    if sum(given is not None for given in (query or None, queries, like)) > 1:
        raise UsageError("Give only one of a query, --queries and --like.")
    filters = {"tag": tag, "article": article, "category": category, "shelf": shelf, "theme": theme}
    filters |= {"lang": lang, "format": format, "author": author, "year": year, "subject": subject}
    filters |= _column_filters(column or [])
    asked = {"filters": filters, "limit": limit, "offset": offset, "reader_lang": labels}
    asked["sort"] = sort
    rows = _read_queries(queries) if queries else []
    library = common.open()
    for query_id, text in rows:
        if not common.as_json:
            print_line(f"Query {query_id}: {' '.join(text.split())[:200]}")
        # An empty query lists every document, which answers no question.
        result = library.search(text or "?", operators=False, **asked)
        _show(query_id, result, offset, common.as_json)
    if like is not None:
        _show(None, library.similar(like, **asked), offset, common.as_json)
    elif not queries:
        result = library.search(" ".join(query or []), **asked)
        _show(None, result, offset, common.as_json)
        if not result.total:
            _suggest_labels(library, result)


@options.grouped("jobs")
def facets(
    common: options.Common,
    category: Annotated[
        str | None, typer.Argument(metavar="[CATEGORY]", help="Default: the top of the tree.")
    ] = None,
    kind: Annotated[
        str, options.option("--kind", "NAME", "The tree: category, or a vocabulary.")
    ] = "category",
    labels: ReaderLang = None,
) -> None:
    """List categories or subjects with their numbers of documents."""
    from indexer.cli.hits import show_categories

    children = common.open().facets(category, labels, kind=kind)
    if not common.as_json:
        show_categories(kind, category, children)
        return
    for child in children:
        fields = {"count": child.count, "has_children": child.has_children, "value": child.value}
        print_json({"category": child.label, **fields})


def _column_filters(pairs: list[str]) -> dict[str, Values]:
    filters: dict[str, Values] = {}
    for name, values in options.values_by_name(pairs, "--column", "faculty=Physics").items():
        facet = f"column:{name.lower()}"
        filters[facet] = [*(filters.get(facet) or []), *values]
    return filters


def _read_queries(path: Path) -> list[tuple[str, str]]:
    from indexer.api.views import read_table

    rows = read_table(path, required=["text"], optional=["id"])
    if not rows:
        note(f"{path} holds no queries.")
    return [(row.text("id") or str(number), row.text("text")) for number, row in enumerate(rows, 1)]


def _show(query_id: str | None, result: "SearchResult", offset: int, as_json: bool) -> None:
    from indexer.cli.hits import show_result

    if as_json:
        print_json({"id": query_id, **result.to_json()})
    else:
        show_result(result, offset)


def _suggest_labels(library: "Library", result: "SearchResult") -> None:
    """Tell a value that no document has from one that only these hits lack."""
    for used in result.filters:
        if not library.search(filters={used.facet: used.value}, limit=0, facets=()).total:
            if used.facet == "subject" and not _is_concept(library, used.value):
                note(
                    f"The collection's vocabularies have no subject {used.value!r}. To look in the "
                    'records\' own headings too, search for subject:"WORDS".'
                )
                continue
            hint = _alternatives(library, used.facet, used.value)
            note(f"No document has the {used.facet} {used.value!r}.{hint}")


def _is_concept(library: "Library", name: str) -> bool:
    return any(it.is_controlled and it.ids(name) for it in library.schemes().others)


def _alternatives(library: "Library", facet: str, value: str) -> str:
    if facet in library.schemes():
        lead = "Some that start alike"
        names = [x.label for x in library.complete(value[:3], [facet], 5)]
    elif facet in (counted := library.search(limit=0).facets) or not facet.startswith("column:"):
        lead, names = "The commonest", [x.label for x in counted.get(facet, ())]
    else:
        lead = "The columns that are facets"
        names = [name.removeprefix("column:") for name in counted if name.startswith("column:")]
    return f" {lead}: {', '.join(names)}." if names else ""


def register(app: typer.Typer) -> None:
    app.command()(search)
    app.command()(facets)
